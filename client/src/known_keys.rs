//! The keys of the servers that the player has visited: `HOST:PORT KEY`, one a line.
//!
//! Lines are only ever added, so two clients cannot undo each other. A server's last line counts.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use ttt_server::cli;
use ttt_server::tls::Fingerprint;

use crate::Address;

pub(crate) fn file() -> anyhow::Result<PathBuf> {
    Ok(cli::data_folder()?.join("known_servers"))
}

/// A key that is there but cannot be read is an error, rather than a first visit.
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
    let key = text.rsplit(['\n', '\r']).find_map(key_in).map(str::parse).transpose();
    key.map_err(|cause| anyhow!("the line for {server} in {} is damaged: {cause}", file.display()))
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
}
