//! The keys of the servers that the player has visited: `HOST:PORT KEY`, one a line.
//!
//! Lines are only ever added, so two clients cannot undo each other. A server's last line counts.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use ttt_server::cli;
use ttt_server::tls::Fingerprint;

use crate::Address;

pub(crate) fn file() -> anyhow::Result<PathBuf> {
    Ok(cli::data_folder()?.join("known_servers"))
}

/// `None` means a first visit, which is believed only if every line can be read: a damaged one may
/// have held this server's key.
pub(crate) fn recall(file: &Path, server: &Address) -> anyhow::Result<Option<Fingerprint>> {
    let text = match cli::read_text(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        text => text
            .with_context(|| format!("cannot read {}; mend that, or give --key", file.display()))?,
    };
    let key_in = |line| {
        let mut words = str::split_whitespace(line);
        (words.next()?.parse().as_ref() == Ok(server)).then(|| words.next().unwrap_or_default())
    };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let key = lines.clone().rev().find_map(key_in).map(str::parse).transpose();
    if let (Ok(None), Some(index)) = (&key, lines.clone().position(is_damaged)) {
        bail!(
            "line {} of {} is damaged, and may have held the key of {server}; mend or delete that line, or give --key",
            index + 1,
            file.display()
        );
    }
    key.map_err(|cause| anyhow!("the line for {server} in {} is damaged: {cause}", file.display()))
}

/// Whether `line` is neither blank, nor a comment, nor a server and its key.
fn is_damaged(line: &str) -> bool {
    let is_sound = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => true,
        [first, ..] if first.starts_with('#') => true,
        [server, key, ..] => {
            server.parse::<Address>().is_ok() && key.parse::<Fingerprint>().is_ok()
        }
        [_] => false,
    };
    // Zeros that a crash has left may start in a comment, and cover the lines after it.
    !is_sound || line.contains('\0')
}

pub(crate) fn remember(file: &Path, server: &Address, key: Fingerprint) -> anyhow::Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    // One write, which starts a line even if an editor left the last one open.
    let line = format!("\n{server} {key}\n");
    Ok(File::options().create(true).append(true).open(file)?.write_all(line.as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_key_of_a_server_counts_however_the_file_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let (file, server) = (folder.path().join("known"), "games.example".parse().unwrap());
        let [old, new] = ["a", "q"].map(|letter| letter.repeat(26).parse().unwrap());
        assert_eq!(recall(&file, &server).unwrap(), None);
        fs::write(&file, format!("\u{feff}Games.Example\t{old} # club\r\nother:4000 junk"))
            .unwrap();
        assert_eq!(recall(&file, &server).unwrap(), Some(old));
        remember(&file, &server, new).unwrap();
        assert_eq!(recall(&file, &server).unwrap(), Some(new));
        assert!(recall(&file, &"other".parse().unwrap()).is_err());
    }

    #[test]
    fn damage_is_never_taken_for_a_first_visit() {
        let folder = tempfile::tempdir().unwrap();
        let (file, server) = (folder.path().join("known"), "games.example".parse().unwrap());
        let key = "a".repeat(26).parse().unwrap();
        let sound = format!("# club\r\nother:4000 {key} later words\r\n");
        fs::write(&file, &sound).unwrap();
        assert_eq!(recall(&file, &server).unwrap(), None);
        for damage in ["\0\0\0\0", "# note\0\0\0", "games.exa", "two words"] {
            fs::write(&file, sound.clone() + damage).unwrap();
            assert!(recall(&file, &server).unwrap_err().to_string().starts_with("line 3 of"));
            remember(&file, &server, key).unwrap();
            assert_eq!(recall(&file, &server).unwrap(), Some(key));
        }
    }
}
