//! Games and players on disk, in SQLite.
//!
//! A commit goes to the write-ahead log without waiting for the disk. So it survives the death of
//! the process, and a power cut can lose the last moments but not damage the file.

mod checkpoint;
mod copy;
mod error;
mod export;
mod files;
mod ladder;
mod ledger;
mod lock;
mod moves;
mod notes;
mod rows;
mod schema;
mod sheets;
mod tournaments;
mod writing;

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::hall::records::{Date, Records};
use crate::hall::{Legacy, SavedRoom};
use checkpoint::{Checkpointer, LOG_PAGES};
pub use copy::backup;
pub use error::StoreError;
pub use export::export;
use ledger::Ledger;
use lock::Lock;
use notes::Notes;
pub use rows::Damage;
pub use sheets::{ladder, standings};

/// A commit rewrites whole pages, so small pages mean small writes.
const PAGE_BYTES: u32 = 1024;
/// SQLite walks through its whole cache after most commits that split a page, and reading a page
/// again from the system's own cache costs less.
const CACHED_PAGES: u32 = 400;
/// How long SQLite waits for another program's lock before it says so.
const LOCK_WAIT: Duration = Duration::from_secs(2);
/// More than there are statements, so that each is prepared once.
const CACHED_STATEMENTS: usize = 128;

/// An open store, which no other server can open.
pub struct Store {
    // Dropped in this order, so that the last connection folds the log in before the lock goes.
    // A store in memory has neither a checkpointer nor a lock.
    checkpointer: Option<Checkpointer>,
    db: Connection,
    _lock: Option<Lock>,
    notes: Notes,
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
        let lock = Lock::take(&path)?;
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
        copy::keep_old_version(&path, schema::version(&db)?);
        schema::migrate(&mut db)?;
        moves::fold_all(&mut db)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        db.pragma_update(None, "synchronous", "NORMAL")?;
        db.pragma_update(None, "wal_autocheckpoint", 0)?;
        db.pragma_update(None, "cache_size", CACHED_PAGES)?;
        // So that a big commit still writes each page only once.
        db.pragma_update(None, "cache_spill", false)?;
        db.pragma_update(None, "journal_size_limit", 2 * LOG_PAGES * PAGE_BYTES)?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let checkpointer = Some(Checkpointer::start(&path)?);
        Ok(Self { checkpointer, db, _lock: Some(lock), notes: Notes::default() })
    }

    /// A store that ends with the process.
    pub(crate) fn in_memory() -> Result<Self, StoreError> {
        let mut db = Connection::open_in_memory()?;
        schema::migrate(&mut db)?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        Ok(Self { checkpointer: None, db, _lock: None, notes: Notes::default() })
    }

    /// What the last server left that the next one keeps in memory.
    pub(crate) fn legacy(&self) -> Result<Legacy, StoreError> {
        let sql = "SELECT max(0, ifnull((SELECT max(id) FROM rooms), 0),
            ifnull((SELECT max(id) FROM shelf), 0), ifnull((SELECT max(id) FROM invitations), 0),
            ifnull((SELECT max(id) FROM last_room), 0))";
        let last_room = self.db.query_one(sql, [], |row| row.get::<_, i64>(0))?.unsigned_abs();
        Ok(Legacy { rooms: self.rooms()?, bans: self.bans()?, last_room })
    }

    /// A damaged room is logged, and its rows stay as they are.
    fn rooms(&self) -> Result<Vec<SavedRoom>, StoreError> {
        let mut rooms = Vec::new();
        rows::each_room(&self.db, rows::OPEN_ROOMS, |room, _| {
            rooms.extend(room.map_err(rows::set_aside));
            Ok::<_, StoreError>(())
        })?;
        Ok(rooms)
    }

    /// A row that makes no sense bans nobody.
    fn bans(&self) -> Result<Vec<(IpAddr, Duration)>, StoreError> {
        let mut statement = self.db.prepare("SELECT address, until - unixepoch() FROM bans")?;
        let ban = |(address, seconds): (String, u32)| {
            Some((address.parse().ok()?, Duration::from_secs(seconds.into())))
        };
        Ok(statement.query_map([], |row| row.try_into())?.flatten().filter_map(ban).collect())
    }

    /// Lets `work` read and write, and then makes all that it wrote last, or none of it.
    /// After a failure the store must only be dropped.
    pub(crate) fn turn<T>(
        &self,
        date: Date,
        work: impl FnOnce(&dyn Records) -> T,
    ) -> Result<T, StoreError> {
        let _pause = self.checkpointer.as_ref().map(Checkpointer::pause);
        let is_lasting = self.checkpointer.is_some();
        let ledger =
            Ledger { db: &self.db, date, notes: &self.notes, is_lasting, failure: OnceCell::new() };
        let result = work(&ledger);
        ledger.failure.into_inner().map_or(Ok(()), Err)?;
        if !self.db.is_autocommit() {
            self.db.prepare_cached("COMMIT")?.execute([])?;
            self.checkpointer.iter().for_each(Checkpointer::wake);
        }
        Ok(result)
    }
}

pub(crate) fn today() -> Date {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs().cast_signed())
}

#[cfg(test)]
mod tests;
