//! Copies the write-ahead log into the store's file on a thread of its own, since that waits for
//! the disk.

use std::io;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

/// Bounds what a power cut can lose, and how often the disk is made to sync.
const PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Checkpointer {
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

impl Checkpointer {
    pub(super) fn start(db: Connection) -> io::Result<Self> {
        let (wake, wakes) = mpsc::sync_channel(1);
        let thread = thread::Builder::new().name("checkpoint".into()).spawn(move || {
            for () in wakes {
                // A failure loses nothing, since the log stays; a full disk stops the next commit.
                if let Err(error) = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
                    tracing::warn!(%error, "checkpoint failed");
                }
                thread::park_timeout(PAUSE);
            }
        })?;
        Ok(Self { thread: Some((wake, thread)) })
    }

    /// Notes a commit. An idle server makes none, and so the thread sleeps.
    pub(super) fn note_commit(&self) {
        if let Some((wake, _)) = &self.thread {
            // A full channel already holds the note.
            let _ = wake.try_send(());
        }
    }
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
