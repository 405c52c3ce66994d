//! Prints the stored games, while a server may be running.

use std::io::Write;
use std::path::Path;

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
    let mut db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let snapshot = db.transaction()?;
    if schema::version(&snapshot)? == 0 {
        return Ok(());
    }
    let mut print = |record, ended| -> Result<(), StoreError> {
        writeln!(output, "{}", serde_json::to_string(&Exported { record, ended })?)
            .map_err(StoreError::Output)
    };
    let mut statement = snapshot
        .prepare("SELECT record, strftime('%FT%TZ', ended, 'unixepoch') FROM games ORDER BY id")?;
    for game in statement.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))? {
        let (json, ended) = game?;
        print(serde_json::from_str(&json)?, ended)?;
    }
    for room in rows::read_rooms(&snapshot)?.iter().filter(|room| room.setup.ending.is_none()) {
        let seats = &room.setup.seats;
        print(Record::new(&room.game, seats.x.name.as_str(), seats.o.name.as_str()), None)?;
    }
    output.flush().map_err(StoreError::Output)
}
