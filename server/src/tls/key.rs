//! A server's key, and the file that keeps it.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use rcgen::{CertificateParams, KeyPair};
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use tempfile::NamedTempFile;

use super::{Fingerprint, provider};
use crate::cli;

/// A key, with a certificate that it has signed for itself.
#[derive(Clone)]
pub struct ServerKey {
    /// What clients know it by.
    pub fingerprint: Fingerprint,
    pub(crate) config: Arc<ServerConfig>,
}

impl ServerKey {
    /// A key for this run only.
    pub fn throwaway() -> anyhow::Result<Self> {
        Self::new(&generate()?)
    }

    /// The key in the file at `path`, which is made if it is missing. A new key that cannot be saved
    /// serves all the same, with a warning.
    pub fn kept_at(path: &Path, warn: impl FnOnce(String)) -> anyhow::Result<Self> {
        let name = path.display();
        match cli::read_text(path) {
            Ok(pem) => KeyPair::from_pem(&pem).map_err(Into::into).and_then(|pair| Self::new(&pair)).map_err(|_| {
                anyhow::anyhow!("{name} holds no private key in PKCS #8 PEM; restore it, or move it away to have a new one made")
            }),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                let pair = generate()?;
                if let Err(error) = save(&pair, path) {
                    warn(format!("The server's key will change at its next start, since {name} cannot be saved: {error}"));
                }
                Self::new(&pair)
            }
            Err(error) => Err(error).with_context(|| format!("cannot read the key in {name}")),
        }
    }

    fn new(pair: &KeyPair) -> anyhow::Result<Self> {
        let certificate =
            CertificateParams::new(["ttt".to_owned()])?.self_signed(pair)?.der().clone();
        let fingerprint = Fingerprint::of(&certificate)?;
        let mut config = ServerConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(
                vec![certificate],
                PrivatePkcs8KeyDer::from(pair.serialize_der()).into(),
            )?;
        // No client resumes a session, so that each connection proves the key afresh.
        config.send_tls13_tickets = 0;
        Ok(Self { fingerprint, config: Arc::new(config) })
    }
}

/// On P-256, which every TLS library takes. The crate's default, P-384, is far slower to sign with.
fn generate() -> Result<KeyPair, rcgen::Error> {
    KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
}

/// The file appears whole or not at all, and only its owner can read it.
fn save(pair: &KeyPair, path: &Path) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(pair.serialize_pem().as_bytes())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path).map(drop).map_err(|failure| failure.error)
}
