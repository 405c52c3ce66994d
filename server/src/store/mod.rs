//! Games on disk, in SQLite.
//!
//! A commit goes to the write-ahead log without waiting for the disk. So it survives the death of
//! the process, and a power cut can lose the last moments but not damage the file.

mod checkpoint;
mod export;
mod rows;
mod schema;

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use ttt_protocol::wire::GameId;

use crate::hall::{Change, SavedRoom};
use checkpoint::{Checkpointer, LOG_PAGES};
pub use export::export;

/// A move rewrites one page, so small pages mean small writes.
const PAGE_BYTES: u32 = 1024;

/// An open store, which no other server can open.
pub struct Store {
    // Dropped in this order, so that the last connection folds the log in before the lock goes.
    checkpointer: Checkpointer,
    db: Connection,
    _lock: File,
}

impl Store {
    /// Opens or makes the store at `path`. A file that is refused is left untouched.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        schema::check_header(path)?;
        let lock = lock(path)?;
        // Without the usual URI flag, so that a path is only ever a path.
        let connect =
            || Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI);
        let mut db = connect()?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        db.pragma_update(None, "page_size", PAGE_BYTES)?;
        // Before the log is turned on, so that the file's own header says whose it is.
        schema::migrate(&mut db)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        db.pragma_update(None, "wal_autocheckpoint", 0)?;
        db.pragma_update(None, "journal_size_limit", 2 * LOG_PAGES * PAGE_BYTES)?;
        Ok(Self { checkpointer: Checkpointer::start(connect()?)?, db, _lock: lock })
    }

    /// The rooms that were open when the last server stopped.
    pub(crate) fn rooms(&self) -> Result<Vec<SavedRoom>, StoreError> {
        rows::read_rooms(&self.db)
    }

    /// Makes all of `changes` last, or none of them.
    pub(crate) fn commit<'a>(
        &mut self,
        changes: impl IntoIterator<Item = &'a Change>,
    ) -> Result<(), StoreError> {
        self.checkpointer.commit(|| {
            // Cached, unlike rusqlite's own transactions. After a failure the store is only dropped,
            // which rolls back.
            self.db.prepare_cached("BEGIN")?.execute([])?;
            changes.into_iter().try_for_each(|change| rows::write(&self.db, change))?;
            self.db.prepare_cached("COMMIT")?.execute([])?;
            Ok(())
        })
    }
}

/// Locks a file beside the store: locking the store itself would get in SQLite's way.
fn lock(path: &Path) -> Result<File, StoreError> {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push("-lock");
    let file = File::options().create(true).append(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Why a store cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StoreError {
    #[error("it is no ttt store; give --db another file")]
    Foreign,
    #[error("it is store version {0}, from a newer release; upgrade ttt-server")]
    Newer(u32),
    #[error("another ttt-server is using it; stop that one, or give --db another file")]
    InUse,
    #[error("room {0} in it is damaged: {1}")]
    Damaged(GameId, String),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Output(io::Error),
}

/// Not as a source, since SQLite's errors repeat themselves in theirs.
impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

#[cfg(test)]
mod tests;
