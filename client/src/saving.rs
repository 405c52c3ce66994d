//! The `save` and `download` commands. A save that fails leaves every file as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use ttt_protocol::Record;
use ttt_protocol::scene::Dialogue;
use ttt_protocol::text::clean;
use ttt_protocol::text::sentences::count;
use ttt_protocol::wire::club::PastGame;
use ttt_server::advice;

/// Writes the game that is shown to the path that was `typed`, as SGF if that ends in `.sgf`.
/// Returns what to tell the player, or `None` if there is no game.
pub(crate) fn save_shown(
    dialogue: &Dialogue,
    typed: &Path,
    overwrite: bool,
) -> Option<Result<String, String>> {
    let is_sgf = typed.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
    let text =
        if is_sgf { advice::sgf(dialogue)? } else { json_line(&dialogue.shown().record()?)? };
    Some(match write(&text, typed, overwrite) {
        Ok(()) => Ok(format!("Saved the game to {}.", shown(typed))),
        Err(error) => Err(explain(&error, typed, ", and save! replaces a file")),
    })
}

/// A player's games on their way to a new file. They come a page at a time, newest first.
pub(crate) struct Download {
    typed: PathBuf,
    records: Vec<Record>,
}

impl Download {
    pub(crate) fn new(typed: PathBuf) -> Self {
        Self { typed, records: Vec::new() }
    }

    pub(crate) fn add(&mut self, games: &[PastGame]) {
        self.records.extend(games.iter().map(|game| game.record.clone()));
    }

    /// Writes them oldest first, and returns what to tell the player.
    pub(crate) fn save(self) -> Result<String, String> {
        if self.records.is_empty() {
            return Err("you have no finished games here, so nothing was saved".to_owned());
        }
        let text: String = self.records.iter().rev().filter_map(json_line).collect();
        write(&text, &self.typed, false).map_err(|error| explain(&error, &self.typed, ""))?;
        Ok(format!("Saved {} to {}.", count(self.records.len() as u64, "game"), shown(&self.typed)))
    }
}

/// Writes a tournament's standings to a new file, and returns what to tell the user.
pub(crate) fn save_standings(csv: &str, typed: &Path) -> Result<String, String> {
    // Without a byte-order mark, Excel misreads every name that is not ASCII.
    write(&format!("\u{feff}{csv}"), typed, false).map_err(|error| explain(&error, typed, ""))?;
    Ok(format!("Saved the standings to {}.", shown(typed)))
}

fn json_line(record: &Record) -> Option<String> {
    Some(serde_json::to_string(record).ok()? + "\n")
}

fn shown(path: &Path) -> String {
    clean(&path.to_string_lossy())
}

fn write(text: &str, typed: &Path, overwrite: bool) -> io::Result<()> {
    let path = expand(typed);
    if !overwrite || path.symlink_metadata().is_err() {
        create(&path, text)
    } else if path.is_file() {
        replace(&path.canonicalize()?, text)
    } else {
        // A pipe or a device holds nothing to lose, and must stay what it is.
        fs::write(&path, text)
    }
}

fn explain(error: &io::Error, typed: &Path, other_way: &str) -> String {
    let name = shown(typed);
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("file {name} exists; {} is free{other_way}", free_name(typed))
        }
        _ => format!("cannot write {name}: {error}"),
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes a new file beside the old one, and renames it only once it is whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Opening it for writing refuses a read-only file, which a rename would not.
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let new = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    new.as_file().write_all(text.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// The first of `game.json`, `game-2.json` and so on that no file has, for a `wanted` `game.json`.
pub(crate) fn free_name(wanted: &Path) -> String {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let ending = wanted.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let numbered =
        (2_u64..).map(|number| wanted.with_file_name(format!("{stem}-{number}{ending}")));
    let is_free = |name: &PathBuf| expand(name).symlink_metadata().is_err();
    let name = [wanted.to_owned()].into_iter().chain(numbered).find(is_free);
    shown(&name.unwrap_or_default())
}

/// A path as it was `typed`, with `~` for the home folder.
fn expand(typed: &Path) -> PathBuf {
    let at_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or(typed.to_owned(), |(rest, home)| home.join(rest))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use ttt_protocol::board::Game;

    use super::*;

    #[test]
    fn a_download_of_no_games_is_an_error_and_makes_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("games.jsonl");
        assert!(Download::new(file.clone()).save().is_err() && !file.exists());
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_the_links_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        let record = Record::new(&Game::new("X../.../...".parse().unwrap()), "Ada", "Bo");
        write(&json_line(&record).unwrap(), &link, true).unwrap();
        assert_eq!(serde_json::from_slice::<Record>(&fs::read(&file).unwrap()).unwrap(), record);
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
    }
}
