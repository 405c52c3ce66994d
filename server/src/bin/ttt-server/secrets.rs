//! Where a server's password and key come from.

use std::path::{Path, PathBuf};

use ttt_protocol::wire::Password;
use ttt_server::cli::{self, BadInput};
use ttt_server::tls::ServerKey;

#[derive(clap::Args)]
pub(crate) struct SecretFiles {
    /// A file whose one line is the password, without which nobody plays, watches or lists [default: TTT_PASSWORD]
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,

    /// The server's key, which is made if it is missing [default: beside the store, or in your data folder]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
}

impl SecretFiles {
    pub(crate) fn password(&self) -> anyhow::Result<Option<Password>> {
        let Some(path) = &self.password_file else {
            if std::env::var_os("TTT_PASSWORD").is_some_and(|text| text.is_empty()) {
                tracing::warn!(
                    "TTT_PASSWORD is empty, so there is no password and anyone can come in"
                );
            }
            return cli::password_from_environment();
        };
        let read = || -> anyhow::Result<Password> {
            let text = cli::read_text(path)?;
            anyhow::ensure!(!text.trim().contains(['\n', '\r']), "it has more than one line");
            Ok(text.parse()?)
        };
        let blame = |cause| {
            BadInput::new(format!("cannot take a password from {}: {cause}", path.display()))
        };
        Ok(Some(read().map_err(blame)?))
    }

    /// The key of the server on `port`. With no store, port 0 keeps none.
    pub(crate) fn key(&self, store: Option<&Path>, port: u16) -> anyhow::Result<ServerKey> {
        let store = store.map(Path::to_owned).or_else(|| cli::usual_store(port).ok()?);
        match self.key_file.clone().or(store.map(|store| store.with_extension("key"))) {
            Some(path) => ServerKey::kept_at(&path, |warning| tracing::warn!("{warning}")),
            None => ServerKey::throwaway(),
        }
    }
}
