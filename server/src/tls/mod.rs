//! TLS 1.3 with no authority, as ssh does it: a server is known by its key alone.

mod client;
mod key;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use data_encoding::BASE32_NOPAD;
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::CertificateDer;
use rustls::server::ParsedCertificate;
use sha2::{Digest, Sha256};

pub use client::connect;
pub use key::ServerKey;

/// The first 128 bits of the SHA-256 of a public key (its `SubjectPublicKeyInfo`), in base32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    fn of(certificate: &CertificateDer<'_>) -> Result<Self, rustls::Error> {
        let digest =
            Sha256::digest(ParsedCertificate::try_from(certificate)?.subject_public_key_info());
        Ok(Self(std::array::from_fn(|index| digest[index])))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_NOPAD.encode(&self.0).to_lowercase())
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = BASE32_NOPAD.decode(text.trim().to_uppercase().as_bytes()).unwrap_or_default();
        bytes
            .try_into()
            .map(Self)
            .map_err(|_| "a key is the 26 letters and digits that its server prints")
    }
}

fn provider() -> Arc<CryptoProvider> {
    #[expect(
        deprecated,
        reason = "the provider with post-quantum key exchange has eight times the C to build"
    )]
    let usual = ring::default_provider();
    // It would put P-384 first, which costs over a millisecond for each of a returning crowd.
    let kx_groups = vec![ring::kx_group::X25519, ring::kx_group::SECP256R1];
    Arc::new(CryptoProvider { kx_groups, ..usual })
}

#[cfg(test)]
mod tests {
    use rustls::NamedGroup;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_rustls::TlsAcceptor;

    use super::*;

    #[tokio::test]
    async fn a_handshake_uses_the_quick_curves() {
        let (key, listener) = (ServerKey::throwaway().unwrap(), TcpListener::bind("127.0.0.1:0"));
        let listener = listener.await.unwrap();
        let near = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let far = TlsAcceptor::from(key.config).accept(listener.accept().await.unwrap().0);
        let ((stream, _), _far) = tokio::try_join!(connect(near), far).unwrap();
        let link = stream.get_ref().1;
        assert_eq!(link.negotiated_key_exchange_group().unwrap().name(), NamedGroup::X25519);
        let certificate = ParsedCertificate::try_from(&link.peer_certificates().unwrap()[0]);
        // The length of a P-256 key.
        assert_eq!(certificate.unwrap().subject_public_key_info().len(), 91);
    }
}
