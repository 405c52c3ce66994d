//! Who the client is on a server: a guest, the player in `TTT_PLAYER`, or the one whose code it keeps.
//!
//! It keeps a file for each server key and name, so a code is shown to no other server. Codes are
//! only ever added to it, and the last counts. A running client holds a lock on the file, so that a
//! second one is a guest, and the two can play each other.

use std::fs::TryLockError;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use ttt_protocol::text::clean;
use ttt_protocol::wire::Name;
use ttt_protocol::wire::club::PlayerCode;
use ttt_server::locked::Locked;
use ttt_server::tls::Fingerprint;
use ttt_server::{cli, import};

use crate::link::Credential;
use crate::private_files;

#[derive(Default)]
pub(crate) enum Identity {
    #[default]
    Guest,
    Given(PlayerCode),
    /// Someone at a terminal, before the server's key is known.
    Named(Name),
    Kept(CodeFile),
}

pub(crate) struct CodeFile {
    path: PathBuf,
    locked: Locked,
    /// `None` while the file has no code to sign in with.
    last: Option<PlayerCode>,
}

impl Identity {
    /// What to sign in with on the server that has `key`. With no key it could be any server.
    pub(crate) fn credential(
        &mut self,
        key: Option<Fingerprint>,
        warnings: &mut Vec<String>,
    ) -> Option<Credential> {
        if let (Self::Named(name), Some(key)) = (&*self, key) {
            let name = name.clone();
            let opened = cli::data_folder()
                .and_then(|folder| self.open(&folder.join("players"), key, &name));
            warnings.extend(
                opened.err().map(|cause| clean(&format!("You play as a guest: {cause:#}"))),
            );
        }
        match self {
            Self::Given(code) => Some(Credential { code: code.clone(), is_given: true }),
            Self::Kept(file) => Some(Credential { code: file.last.clone()?, is_given: false }),
            Self::Guest | Self::Named(_) => None,
        }
    }

    /// Signs in with `code` from the next start on.
    pub(crate) fn keep(&mut self, code: &PlayerCode) -> anyhow::Result<()> {
        let Self::Kept(file) = self else { return Ok(()) };
        if file.last.as_ref() != Some(code) {
            // One write, which starts a line even if the last one was torn.
            let written = (&*file.locked).write_all(format!("\n{code}\n").as_bytes());
            written
                .and_then(|()| file.locked.sync_data())
                .with_context(|| format!("cannot write {}", file.path.display()))?;
            file.last = Some(code.clone());
        }
        Ok(())
    }

    /// The player has been deleted, so the next start makes another, with a code of its own.
    pub(crate) fn start_afresh(&mut self) -> anyhow::Result<()> {
        self.keep(&PlayerCode::random())
    }

    fn open(&mut self, folder: &Path, key: Fingerprint, name: &Name) -> anyhow::Result<()> {
        *self = Self::Guest;
        let path = folder
            .join(private_files::name_for(&format!("{key} {}", name.as_str().to_lowercase())));
        let cannot = || format!("cannot use {}", path.display());
        private_files::make_folder(folder).with_context(cannot)?;
        let file = private_files::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .with_context(cannot)?;
        let locked = match Locked::now(file) {
            Err(TryLockError::WouldBlock) => return Ok(()),
            result => result.with_context(cannot)?,
        };
        let lines: Vec<String> =
            import::lines(locked.try_clone()?).collect::<Result<_, _>>().with_context(cannot)?;
        let last = lines.iter().rfind(|line| !line.trim().is_empty()).map(|line| line.parse());
        let damage = format!(
            "the last line of {} is no sign-in code; mend it, or type signin CODE",
            path.display()
        );
        *self = Self::Kept(CodeFile { path, locked, last: last.clone().and_then(Result::ok) });
        match last {
            None => self.start_afresh(),
            Some(code) => code.map(drop).ok().context(damage),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(
        folder: &Path,
        key: &str,
        name: &str,
    ) -> (Identity, anyhow::Result<Option<PlayerCode>>) {
        let mut identity = Identity::Guest;
        let result = identity.open(folder, key.repeat(26).parse().unwrap(), &name.parse().unwrap());
        let code = identity.credential(None, &mut Vec::new()).map(|it| it.code);
        (identity, result.map(|()| code))
    }

    #[test]
    fn a_code_is_for_one_key_one_name_and_one_client_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let open = |key, name| opened(folder.path(), key, name);
        let (first, code) = open("a", "Ada");
        let code = code.unwrap();
        assert!(code.is_some());
        assert_eq!(open("a", "Ada").1.unwrap(), None);
        assert_ne!(open("q", "Ada").1.unwrap(), code);
        assert_ne!(open("a", "Bo").1.unwrap(), code);
        drop(first);
        assert_eq!(open("a", "ADA").1.unwrap(), code);
    }

    #[test]
    fn a_file_that_an_editor_has_saved_is_read_and_a_damaged_one_makes_no_new_player() {
        let folder = tempfile::tempdir().unwrap();
        let (Identity::Kept(file), Ok(Some(code))) = opened(folder.path(), "a", "Ada") else {
            panic!()
        };
        drop(file.locked);
        let reopened = |text: String| {
            std::fs::write(&file.path, text).unwrap();
            opened(folder.path(), "a", "Ada").1
        };
        let saved = format!(
            "\u{feff}{}\r{} \r\n\r\n",
            PlayerCode::random(),
            code.to_string().to_uppercase()
        );
        assert_eq!(reopened(saved).unwrap(), Some(code.clone()));
        assert!(
            reopened(format!("{code}\nbako-ri"))
                .unwrap_err()
                .to_string()
                .contains("is no sign-in code")
        );
    }
}
