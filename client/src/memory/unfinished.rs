//! The file of a local game that goes on. It gains a line with each move, and its last whole line counts.
//!
//! The client that plays the game holds a lock on its file, which the system drops when that
//! client dies. So a file that can be locked is a game that nobody is playing.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use ttt_protocol::wire::Table;
use ttt_server::locked::Locked;

use super::stored::Stored;
use super::{Opened, journal};

pub(super) struct Unfinished {
    path: PathBuf,
    locked: Locked,
    /// Whether `locked` is open for writing. A game that has become read-only can still be played on.
    is_writable: bool,
}

impl Unfinished {
    pub(super) fn create(folder: &Path, game: &Stored) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(format!("{:016x}.jsonl", rand::random::<u64>()));
        let file = File::options().read(true).append(true).create_new(true).open(&path)?;
        let locked = Locked::in_turn(file)
            .and_then(|locked| journal::append(&locked, game).map(|()| locked))
            .inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(Self { path, locked, is_writable: true })
    }

    /// Takes the game that was left last, of those that are free and that this release can play.
    pub(super) fn take_newest(folder: &Path) -> Option<Opened> {
        let _turn = wait_for_turn(folder);
        Self::newest(folder)
    }

    /// The game that [`Self::take_newest`] would take, which stays free.
    pub(super) fn look_at_newest(folder: &Path) -> Option<Table> {
        let _turn = wait_for_turn(folder);
        Self::newest(folder).map(|opened| opened.table)
    }

    fn newest(folder: &Path) -> Option<Opened> {
        let dated =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter_map(dated).collect();
        files.sort();
        files.into_iter().rev().find_map(|(_, path)| Self::reopen(path))
    }

    pub(super) fn append(&self, game: &Stored) -> io::Result<()> {
        if self.is_writable {
            journal::append(&self.locked, game)
        } else {
            // Opening it again either works by now, or fails with the true cause.
            journal::append_to(&self.path, game)
        }
    }

    pub(super) fn discard(self) {
        // If the file stays, the game is only offered once more.
        let _ = fs::remove_file(&self.path);
    }

    fn reopen(path: PathBuf) -> Option<Opened> {
        let writable = File::options().read(true).append(true).open(&path);
        let is_writable = writable.is_ok();
        let locked = Locked::now(writable.or_else(|_| File::open(&path)).ok()?).ok()?;
        let lines = journal::lines(locked.try_clone().ok()?).ok()?.map_while(Result::ok);
        let last: Value = lines.filter_map(|line| serde_json::from_str(&line).ok()).last()?;
        let opened = Stored::deserialize(last).ok()?.open().ok()?;
        let file = Some(Self { path, locked, is_writable });
        opened.table.ending.is_none().then_some(Opened { file, ..opened })
    }
}

/// Locks `folder`, where the system can. Clients search it in turn, since a game that one of them
/// has locked only to look at it would seem to another to be in play.
fn wait_for_turn(folder: &Path) -> Option<Locked> {
    File::open(folder).and_then(Locked::in_turn).ok()
}
