//! The store's file, and those beside it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

/// SQLite's write-ahead log, which holds the latest commits.
pub(super) const LOG: &str = "-wal";
/// SQLite's index of the log, which is there while any program has the store open.
pub(super) const LOG_INDEX: &str = "-shm";

/// The store's name with `suffix`. SQLite follows links, so `store` must be canonical.
pub(super) fn beside(store: &Path, suffix: &str) -> PathBuf {
    let mut name = store.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn has_log(store: &Path) -> bool {
    beside(store, LOG).metadata().is_ok_and(|log| log.len() > 0)
}

/// Opens a file for writing. A new one is for its owner alone, and SQLite gives the log the same
/// permissions as the store.
pub(super) fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Names a file to SQLite, with every byte escaped so that no path can pass for options.
pub(super) fn uri(path: &Path, options: &str) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{escaped}?{options}")
}

pub(super) fn connect(store: &Path, options: &str) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(uri(store, options), OpenFlags::default())?;
    // On macOS an ordinary sync stops at the disk's cache.
    db.pragma_update(None, "checkpoint_fullfsync", true)?;
    Ok(db)
}
