//! Keeps a seat's token on disk, so that the same command returns to the game after a crash.
//!
//! A running client holds a lock on its file, which the system drops when the client dies. So a
//! file that can be locked is a seat that nobody is in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ttt_protocol::wire::{RoomWord, Token};
use ttt_server::locked::Locked;

use crate::private_files;

/// What must be the same when the command is run again. The file holds them as two lines.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Secrets {
    pub(crate) token: Token,
    pub(crate) invitation: RoomWord,
}

impl Secrets {
    pub(crate) fn new() -> Self {
        Self { token: Token(rand::random()), invitation: RoomWord::random() }
    }
}

pub(crate) struct SeatFile {
    path: PathBuf,
    /// Whether an earlier run left it.
    pub(crate) is_left_over: bool,
    _locked: Locked,
}

impl SeatFile {
    /// Takes a free seat that was left by the command with this `identity`, or makes a new one.
    pub(crate) fn take(folder: &Path, identity: &str) -> io::Result<(Secrets, Self)> {
        let prefix = private_files::name_for(identity);
        private_files::make_folder(folder)?;
        let left = fs::read_dir(folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
        match left.into_iter().find_map(|entry| Self::reopen(entry.path())) {
            Some(seat) => Ok(seat),
            None => Self::create(folder.join(format!("{prefix}-{:016x}", rand::random::<u64>()))),
        }
    }

    /// The player has left for good.
    pub(crate) fn discard(self) {
        // A file that stays only holds a token that no longer opens anything.
        let _ = fs::remove_file(&self.path);
    }

    fn reopen(path: PathBuf) -> Option<(Secrets, Self)> {
        // NFS locks only a file that is open for writing.
        let file = File::options().read(true).write(true).open(&path).ok()?;
        let file = Locked::now(file).ok()?;
        let text = io::read_to_string(&*file).ok()?;
        let mut lines = text.lines();
        let secrets =
            Secrets { token: lines.next()?.parse().ok()?, invitation: lines.next()?.parse().ok()? };
        Some((secrets, Self { path, is_left_over: true, _locked: file }))
    }

    fn create(path: PathBuf) -> io::Result<(Secrets, Self)> {
        let file = private_files::options().write(true).create_new(true).open(&path)?;
        // Before it is written: another client that locks it first finds it empty, and lets go.
        let file = Locked::in_turn(file)?;
        let secrets = Secrets::new();
        writeln!(&*file, "{}\n{}", secrets.token, secrets.invitation)
            .inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok((secrets, Self { path, is_left_over: false, _locked: file }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_goes_only_to_the_same_command_and_only_when_it_is_free() {
        let folder = tempfile::tempdir().unwrap();
        let take = |identity| SeatFile::take(folder.path(), identity).unwrap();
        let ((first, first_file), (second, second_file)) = (take("a"), take("a"));
        assert_ne!(first, second);
        first_file.discard();
        drop(second_file);
        assert_ne!(take("b").0, second);
        let (secrets, reopened) = take("a");
        assert_eq!(secrets, second);
        writeln!(&*reopened._locked).unwrap(); // As NFS requires of a locked file.
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&reopened.path.metadata().unwrap()) & 0o077,
            0
        );
    }
}
