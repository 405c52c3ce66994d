//! Prints the stored games, while a server may be running.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use rusqlite::Row;
use serde::Serialize;
use ttt_protocol::Record;

use super::rows::{self, Damage};
use super::{StoreError, copy, moves, schema};

#[derive(Serialize)]
struct Exported {
    #[serde(flatten)]
    record: Record,
    /// When the game ended or its room closed, in UTC.
    ended: Option<String>,
}

/// Writes every game as one JSON record a line: those that have ended, oldest first, and then
/// those that are in progress or wait. It is all one moment's state. Returns what had to be left out.
pub fn export(path: &Path, mut output: impl Write) -> Result<Vec<Damage>, StoreError> {
    let (mut db, mut left_out) = (copy::temporary(path)?, Vec::new());
    // The finished games need only version 2, and are printed even if the open rooms are damaged.
    schema::migrate_to(&mut db, 2)?;
    let rooms_ready = schema::migrate(&mut db).and_then(|()| moves::fold_all(&mut db));
    let mut print = |game: Result<Exported, Damage>| match game {
        Ok(game) => {
            writeln!(output, "{}", serde_json::to_string(&game)?).map_err(StoreError::Output)
        }
        Err(damage) => {
            left_out.push(damage);
            Ok(())
        }
    };
    // Each game is looked up afresh, since a scan would end at the first damaged page.
    let mut games = db.prepare(
        "SELECT id, record, strftime('%FT%TZ', started, 'unixepoch') AS began,
        strftime('%FT%TZ', ended, 'unixepoch') FROM games WHERE id > ? ORDER BY id LIMIT 1",
    )?;
    let last: i64 = db.query_one("SELECT ifnull(max(id), 0) FROM games", [], |row| row.get(0))?;
    let mut id = 0;
    while id < last {
        let found = games.query_row([id], |row| Ok((row.get(0)?, read_game(row))));
        let (next, game) = found.unwrap_or_else(|error| (id + 1, Err(error.into())));
        id = next.max(id + 1);
        print(game.map_err(|cause| Damage::new("game", id, &*cause)))?;
    }
    rooms_ready?;
    let shelf =
        "SELECT *, strftime('%FT%TZ', started, 'unixepoch') AS began FROM shelf ORDER BY id";
    for sql in [rows::OPEN_ROOMS, shelf] {
        rows::each_room(&db, sql, |room, row| match room {
            Ok(room) if room.setup.ending.is_some() => Ok(()),
            Ok(room) => {
                let mut record = room.record();
                record.started = row.get("began")?;
                print(Ok(Exported { record, ended: None }))
            }
            Err(damage) => print(Err(damage)),
        })?;
    }
    output.flush().map_err(StoreError::Output)?;
    Ok(left_out)
}

fn read_game(row: &Row<'_>) -> Result<Exported, Box<dyn Error>> {
    Ok(Exported { record: rows::record(row)?, ended: row.get(3)? })
}
