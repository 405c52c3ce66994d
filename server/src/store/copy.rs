//! Copies of one moment of a store, taken without changing it, whether or not a server is running.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::Backup;
use tempfile::NamedTempFile;

use super::{StoreError, files, schema};

/// Writes a copy of the store that is complete in one new file, or else writes nothing.
pub fn backup(store: &Path, to: &Path) -> Result<(), StoreError> {
    let to = std::path::absolute(to)?;
    let folder = to.parent().unwrap_or(&to);
    std::fs::create_dir_all(folder)?;
    let copy = NamedTempFile::new_in(folder)?;
    // This reads every row, so damaged pages are noticed rather than copied.
    read(store, |db| db.execute("VACUUM INTO ?", [files::uri(copy.path(), "")]).map(drop))?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&to).map(drop).map_err(|failure| match failure.error.kind() {
        ErrorKind::AlreadyExists => StoreError::Exists,
        _ => failure.error.into(),
    })
}

/// Backs up a store of an older `version` that is about to be migrated, so that its host can go back
/// to the last release. A store that cannot be copied is still opened.
pub(super) fn keep_old_version(store: &Path, version: u32) {
    if version < schema::VERSION {
        let to = files::beside(store, &format!(".v{version}"));
        // One from an earlier attempt lacks what was played after going back.
        let _ = std::fs::remove_file(&to);
        match backup(store, &to) {
            Ok(()) => tracing::info!(copy = ?to, "the store is kept as it was before this release"),
            Err(error) => tracing::warn!(%error, "the store is migrated without a copy"),
        }
    }
}

/// A copy that goes when it is closed. It may be read at any pace,
/// whereas a reader of the store itself keeps the log from starting over.
pub(super) fn temporary(store: &Path) -> Result<Connection, StoreError> {
    let mut copy = Connection::open("")?;
    read(store, |db| {
        Backup::new(db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)
    })?;
    Ok(copy)
}

pub(super) fn read(
    store: &Path,
    reader: impl FnOnce(&Connection) -> rusqlite::Result<()>,
) -> Result<(), StoreError> {
    let store = store.canonicalize()?;
    schema::check_header(&store)?;
    let modified = || store.metadata()?.modified();
    let before = modified()?;
    // Even to read, SQLite makes a log and its index, which a read-only folder forbids. So a store
    // that nothing has open is declared unchanging, or with its log is read elsewhere. A server
    // could start meanwhile, which is checked afterwards.
    let is_at_rest = !files::beside(&store, files::LOG_INDEX).exists();
    let elsewhere;
    let db = if !is_at_rest {
        files::connect(&store, "mode=ro")?
    } else if files::has_log(&store) {
        elsewhere = tempfile::tempdir()?;
        let copy = elsewhere.path().join("store");
        for part in ["", files::LOG] {
            let mut to = files::open_private(&files::beside(&copy, part))?;
            io::copy(&mut File::open(files::beside(&store, part))?, &mut to)?;
        }
        files::connect(&copy, "mode=ro")?
    } else {
        files::connect(&store, "mode=ro&immutable=1")?
    };
    schema::version(&db)?;
    let result = reader(&db);
    if is_at_rest && modified()? != before { Err(StoreError::Changed) } else { Ok(result?) }
}
