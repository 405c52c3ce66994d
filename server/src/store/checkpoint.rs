//! Copies the write-ahead log into the store's file on a thread of its own, since that waits for
//! the disk.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

use super::{StoreError, files};

/// Bounds what a power cut can lose, and how often the disk is made to sync.
const PAUSE: Duration = Duration::from_millis(500);
/// A log this long is made to start over.
pub(super) const LOG_PAGES: u32 = 128 * 1024;

pub(super) struct Checkpointer {
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
    /// Held for each commit, and by the thread when it needs there to be none.
    turn: Arc<Mutex<()>>,
}

impl Checkpointer {
    pub(super) fn start(store: &Path) -> Result<Self, StoreError> {
        let (db, log) = (files::connect(store, "")?, files::beside(store, files::LOG));
        let ((wake, wakes), turn) = (mpsc::sync_channel(1), Arc::new(Mutex::new(())));
        let shared = turn.clone();
        let thread = thread::Builder::new().name("checkpoint".into()).spawn(move || {
            for () in wakes {
                // A failure loses nothing, since the log stays; a full disk stops the next commit.
                if let Err(error) = checkpoint(&db, &log, &shared) {
                    tracing::warn!(%error, "checkpoint failed");
                }
                thread::park_timeout(PAUSE);
            }
        })?;
        Ok(Self { thread: Some((wake, thread)), turn })
    }

    /// To be held from the start of a transaction to its end.
    pub(super) fn pause(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has a commit copied soon. An idle server makes none, and so the thread sleeps.
    pub(super) fn wake(&self) {
        if let Some((wake, _)) = &self.thread {
            // A full channel already holds the note.
            let _ = wake.try_send(());
        }
    }
}

/// The log starts over only once all of it has been copied, which never happens while commits keep
/// coming. So a long log is copied until little is left, and commits wait for that last little.
fn checkpoint(db: &Connection, log: &Path, turn: &Mutex<()>) -> Result<(), StoreError> {
    // SQLite syncs the log only when it can copy from it, which another program's read prevents.
    File::options().write(true).open(log)?.sync_data()?;
    let copy = || db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get::<_, i64>(1));
    if copy()? >= LOG_PAGES.into() {
        copy()?;
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        copy()?;
    }
    Ok(())
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some((wake, thread)) = self.thread.take() {
            drop(wake);
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}
