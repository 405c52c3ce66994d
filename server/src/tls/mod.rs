//! TLS 1.3 with no authority, as ssh does it: a server is known by its key alone.

mod client;
mod key;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use data_encoding::BASE32_NOPAD;
use rustls::crypto::CryptoProvider;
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
    Arc::new(rustls::crypto::ring::default_provider())
}
