//! Prints the stored games, while a server may be running.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;
use ttt_protocol::Record;

use super::{StoreError, rows, schema};

#[derive(Serialize)]
struct Exported {
    #[serde(flatten)]
    record: Record,
    /// When the game ended or its room closed, in UTC.
    ended: Option<String>,
}

/// Writes every game as one JSON record a line: those that have ended, oldest first, and then
/// those in progress. It is all one moment's state.
pub fn export(path: &Path, mut output: impl Write) -> Result<(), StoreError> {
    path.metadata()?;
    schema::check_header(path)?;
    let store = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // A temporary copy can be migrated, and a slow reader of it holds up nobody.
    let mut copy = Connection::open("")?;
    Backup::new(&store, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    drop(store);
    schema::migrate(&mut copy)?;
    let mut print = |mut record: Record, started, ended| -> Result<(), StoreError> {
        record.started = started;
        writeln!(output, "{}", serde_json::to_string(&Exported { record, ended })?)
            .map_err(StoreError::Output)
    };
    let mut games = copy.prepare(
        "SELECT record, strftime('%FT%TZ', started, 'unixepoch'), strftime('%FT%TZ', ended, 'unixepoch')
        FROM games ORDER BY id",
    )?;
    for game in games.query_map([], |row| <(String, _, _)>::try_from(row))? {
        let (json, started, ended) = game?;
        print(serde_json::from_str(&json)?, started, ended)?;
    }
    let mut started =
        copy.prepare("SELECT strftime('%FT%TZ', started, 'unixepoch') FROM rooms WHERE id = ?")?;
    for room in rows::read_rooms(&copy)?.iter().filter(|room| room.setup.ending.is_none()) {
        print(room.record(), started.query_one([rows::key(room.id)], |row| row.get(0))?, None)?;
    }
    output.flush().map_err(StoreError::Output)
}
