//! Games on disk, in SQLite.
//!
//! A commit goes to the write-ahead log without waiting for the disk. So it survives the death of
//! the process, and a power cut can lose the last moments but not damage the file.

mod checkpoint;
mod copy;
mod error;
mod export;
mod files;
mod lock;
mod rows;
mod schema;

use std::io::ErrorKind;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use ttt_protocol::wire::GameId;

use crate::hall::{Change, SavedRoom};
use checkpoint::{Checkpointer, LOG_PAGES};
pub use copy::backup;
pub use error::StoreError;
pub use export::export;
use lock::Lock;
pub use rows::Damage;

/// A move rewrites one page, so small pages mean small writes.
const PAGE_BYTES: u32 = 1024;
/// How long SQLite waits for another program's lock before it says so.
const LOCK_WAIT: Duration = Duration::from_secs(2);
/// How many such waits a commit sits through: a minute's worth.
const LOCK_WAITS: u32 = 30;

/// An open store, which no other server can open.
pub struct Store {
    // Dropped in this order, so that the last connection folds the log in before the lock goes.
    checkpointer: Checkpointer,
    db: Connection,
    _lock: Lock,
}

impl Store {
    /// Opens or makes the store at `path`. A file that is refused is left untouched.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        schema::check_header(path)?;
        let refuse = |error| match error {
            StoreError::File(error)
                if matches!(
                    error.kind(),
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
                ) =>
            {
                StoreError::ReadOnly
            }
            error => error,
        };
        Self::open_to_write(path).map_err(refuse)
    }

    fn open_to_write(path: &Path) -> Result<Self, StoreError> {
        // SQLite would make the file readable by all, and quietly open a read-only one to read.
        files::open_private(path)?;
        let path = path.canonicalize()?;
        let mut lock = Lock::take(&path)?;
        let mut db = files::connect(&path, "")?;
        db.busy_timeout(LOCK_WAIT)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        db.pragma_update(None, "page_size", PAGE_BYTES)?;
        if schema::version(&db)? == 0 {
            // Before the log is turned on, so that the file's own header says whose it is.
            schema::migrate(&mut db)?;
        }
        schema::check_pages(&db)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        lock.confirm(&db)?;
        schema::migrate(&mut db)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        db.pragma_update(None, "wal_autocheckpoint", 0)?;
        db.pragma_update(None, "journal_size_limit", 2 * LOG_PAGES * PAGE_BYTES)?;
        Ok(Self { checkpointer: Checkpointer::start(&path)?, db, _lock: lock })
    }

    /// The rooms that were open when the last server stopped. A damaged one is logged, and its
    /// rows stay as they are.
    pub(crate) fn rooms(&self) -> Result<Vec<SavedRoom>, StoreError> {
        let warn = |damage| tracing::warn!("{damage}; it is set aside, unchanged");
        let rooms = rows::read_rooms(&self.db)?;
        Ok(rooms.into_iter().filter_map(|room| room.map_err(warn).ok()).collect())
    }

    /// The addresses that are banned, each with its time left. A row that makes no sense bans nobody.
    pub(crate) fn bans(&self) -> Result<Vec<(IpAddr, Duration)>, StoreError> {
        let mut statement = self.db.prepare("SELECT address, until - unixepoch() FROM bans")?;
        let ban = |(address, seconds): (String, u32)| {
            Some((address.parse().ok()?, Duration::from_secs(seconds.into())))
        };
        Ok(statement.query_map([], |row| row.try_into())?.flatten().filter_map(ban).collect())
    }

    /// The highest number of a stored room, sound or not. New rooms must be numbered above it.
    pub(crate) fn last_room(&self) -> Result<GameId, StoreError> {
        let sql = "SELECT ifnull(max(id), 0) FROM rooms WHERE id > 0";
        Ok(GameId(self.db.query_one(sql, [], |row| row.get::<_, i64>(0))?.unsigned_abs()))
    }

    /// Makes all of `changes` last, or none of them.
    pub(crate) fn commit<'a>(
        &mut self,
        changes: impl IntoIterator<Item = &'a Change>,
    ) -> Result<(), StoreError> {
        self.checkpointer.commit(|| {
            // After a failure the store is only dropped, which rolls back.
            self.begin()?;
            changes.into_iter().try_for_each(|change| rows::write(&self.db, change))?;
            self.db.prepare_cached("COMMIT")?.execute([])?;
            Ok(())
        })
    }

    /// Takes the write lock. While another program has it, this blocks, and so play pauses.
    fn begin(&self) -> Result<(), StoreError> {
        // Cached, unlike rusqlite's own transactions.
        let mut begin = self.db.prepare_cached("BEGIN IMMEDIATE")?;
        for _ in 0..LOCK_WAITS {
            match begin.execute([]).map_err(StoreError::from) {
                Err(StoreError::Locked) => {
                    tracing::warn!("play is paused, since another program has locked the store");
                }
                result => return result.map(drop),
            }
        }
        Err(StoreError::Locked)
    }
}

#[cfg(test)]
mod tests;
