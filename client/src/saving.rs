//! The `save` and `download` commands. A save that fails leaves every file as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use ttt_protocol::Record;
use ttt_protocol::text::clean;
use ttt_protocol::text::sentences::count;

/// Writes a game's `text` to the path that was `typed`, and returns what to tell the player.
pub(crate) fn save(text: &str, typed: &Path, overwrite: bool) -> Result<String, String> {
    let name = clean(&typed.to_string_lossy());
    write(text, typed, overwrite)
        .map(|()| format!("Saved the game to {name}."))
        .map_err(|error| explain(&error, typed, ", and save! replaces a file"))
}

/// The same for all of a player's games, one a line, in a file that must be new.
pub(crate) fn save_all(records: &[Record], typed: &Path) -> Result<String, String> {
    let (games, name) = (count(records.len() as u64, "game"), clean(&typed.to_string_lossy()));
    write(&json_lines(records), typed, false)
        .map(|()| format!("Saved {games} to {name}."))
        .map_err(|error| explain(&error, typed, ""))
}

/// The records, one a line.
pub(crate) fn json_lines(records: &[Record]) -> String {
    records.iter().filter_map(|record| Some(serde_json::to_string(record).ok()? + "\n")).collect()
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
    let name = clean(&typed.to_string_lossy());
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name} exists; {} is free{other_way}", free_name(typed))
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
    clean(&name.unwrap_or_default().to_string_lossy())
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
    fn a_replaced_file_keeps_its_permissions_and_the_links_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        let record = Record::new(&Game::new("X../.../...".parse().unwrap()), "Ada", "Bo");
        save(&json_lines(std::slice::from_ref(&record)), &link, true).unwrap();
        assert_eq!(serde_json::from_slice::<Record>(&fs::read(&file).unwrap()).unwrap(), record);
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
    }
}
