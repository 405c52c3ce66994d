//! Why a store cannot be used, and what to do about it.

use std::io;

use rusqlite::ErrorCode;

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
    #[error(
        "another ttt-server is using it, or another program has it open; stop that one, or give \
        --db another file"
    )]
    OpenElsewhere,
    #[error("another program holds its write lock; finish the change there, or close that program")]
    Locked,
    #[error(
        "it is read-only, or its folder is, or a -wal, -shm or -lock file beside it; make them \
        writable, or give --db another file"
    )]
    ReadOnly,
    #[error(
        "it is damaged; move it away with its -wal and -shm files, and then restore a backup or \
        start afresh"
    )]
    Damaged,
    #[error(
        "the -wal file beside it was left by the store that it replaced; move the -wal and -shm \
        files away"
    )]
    StrayLog,
    #[error("it changed while it was being read; try again")]
    Changed,
    #[error("that file exists, and a backup replaces nothing; choose another name")]
    Exists,
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Output(io::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            // Not as a source, since SQLite's errors repeat themselves in theirs.
            _ => Self::Sqlite(error),
        }
    }
}
