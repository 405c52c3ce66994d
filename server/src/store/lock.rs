//! One server at a time. The lock is on a file beside the store, since on most systems a lock on
//! the store itself would get in SQLite's way.

use std::fs::TryLockError;
use std::io::Write;
use std::path::Path;

use rusqlite::Connection;

use super::{StoreError, files};
use crate::locked::Locked;

pub(super) struct Lock(Locked);

impl Lock {
    pub(super) fn take(store: &Path) -> Result<Self, StoreError> {
        let file = files::open_private(&files::beside(store, "-lock"))?;
        match Locked::now(file) {
            Ok(locked) => Ok(Self(locked)),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// An empty lock file is a new one, and a running server may hold one that was deleted. So it
    /// is trusted, and written to, only once SQLite has found that nothing else has the store open.
    pub(super) fn confirm(&self, db: &Connection) -> Result<(), StoreError> {
        if self.0.metadata()?.len() == 0 {
            // The read comes first, since a log that is opened in exclusive mode stays so.
            let alone = db.execute_batch(
                "SELECT 1 FROM sqlite_schema WHERE false;
                PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT;
                PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE; COMMIT",
            );
            alone.map_err(|error| match error.into() {
                StoreError::Locked => StoreError::OpenElsewhere,
                error => error,
            })?;
            writeln!(&*self.0, "A running ttt-server locks this file.")?;
        }
        Ok(())
    }
}
