//! The file of a local game that goes on. It gains a line with each move, and its last whole line counts.
//!
//! The client that plays the game holds a lock on its file, which the system drops when that
//! client dies. So a file that can be locked is a game that nobody is playing.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::stored::Stored;
use super::{Opened, journal};

pub(super) struct Unfinished {
    path: PathBuf,
    locked: File,
}

impl Unfinished {
    pub(super) fn create(folder: &Path, game: &Stored) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(format!("{:016x}.jsonl", rand::random::<u64>()));
        let locked = File::options().read(true).append(true).create_new(true).open(&path)?;
        let file = Self { path, locked };
        match file.locked.lock().and_then(|()| file.append(game)) {
            Ok(()) => Ok(file),
            Err(error) => {
                file.discard();
                Err(error)
            }
        }
    }

    /// Takes the game that was left last, of those that are free and that this release can play.
    pub(super) fn newest(folder: &Path) -> Option<Opened> {
        let dated =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter_map(dated).collect();
        files.sort();
        files.into_iter().rev().find_map(|(_, path)| Self::reopen(path))
    }

    pub(super) fn append(&self, game: &Stored) -> io::Result<()> {
        journal::append(&self.locked, game)
    }

    pub(super) fn discard(self) {
        // If the file stays, the game is only offered once more.
        let _ = fs::remove_file(&self.path);
    }

    fn reopen(path: PathBuf) -> Option<Opened> {
        // A game in a folder that has become read-only can still be played on.
        let writable = File::options().read(true).append(true).open(&path);
        let locked = writable.or_else(|_| File::open(&path)).ok()?;
        locked.try_lock().ok()?;
        let text = journal::read_from(&locked).ok()?;
        let last: Value =
            journal::lines(&text).rev().find_map(|it| serde_json::from_str(it).ok())?;
        let opened = Stored::deserialize(last).ok()?.open().ok()?;
        let file = Some(Self { path, locked });
        opened.table.ending.is_none().then_some(Opened { file, ..opened })
    }
}
