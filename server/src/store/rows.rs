//! Reads rooms and games from their rows.

use std::error::Error;
use std::time::Duration;

use rusqlite::{Connection, Row};
use ttt_protocol::Record;
use ttt_protocol::board::{Cell, Game, PerMark};
use ttt_protocol::text::clean;
use ttt_protocol::wire::GameId;

use crate::hall::{SavedRoom, Setup};

/// Selects the rooms that are in a server's memory.
pub(super) const OPEN_ROOMS: &str =
    "SELECT *, strftime('%FT%TZ', started, 'unixepoch') AS began FROM rooms ORDER BY id";

/// A row that makes no sense, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

impl Damage {
    pub(super) fn new(kind: &str, id: i64, cause: &dyn Error) -> Self {
        Self(format!("{kind} {id} is damaged: {}", clean(&cause.to_string())))
    }
}

/// Reads the rooms that `sql` selects from rooms, or from the shelf.
pub(super) fn each_room<E: From<rusqlite::Error>>(
    db: &Connection,
    sql: &str,
    mut take: impl FnMut(Result<SavedRoom, Damage>, &Row<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut statement = db.prepare(sql)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        take(room(row)?, row)?;
    }
    Ok(())
}

pub(super) fn room(row: &Row<'_>) -> rusqlite::Result<Result<SavedRoom, Damage>> {
    let id = row.get("id")?;
    Ok(read_room(id, row).map_err(|cause| Damage::new("room", id, &*cause)))
}

/// The record in a row of games, with the column `began` for its start in words.
pub(super) fn record(row: &Row<'_>) -> Result<Record, Box<dyn Error>> {
    let mut record: Record = serde_json::from_str(row.get_ref("record")?.as_str()?)?;
    record.game()?;
    record.started = row.get("began")?;
    Ok(record)
}

fn read_room(id: i64, row: &Row<'_>) -> Result<SavedRoom, Box<dyn Error>> {
    let text = |column| row.get::<_, String>(column);
    let time = |column| -> Result<_, Box<dyn Error>> {
        let ms: Option<i64> = row.get(column)?;
        Ok(ms.map(u64::try_from).transpose()?.map(Duration::from_millis))
    };
    let setup: Setup = serde_json::from_str(&text("setup")?)?;
    let moves: Vec<Cell> =
        text("moves")?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let game = Game::replay(text("start")?.parse()?, moves)?;
    game.rules().playable()?;
    if game.position().is_finished() && setup.ending.is_none() {
        return Err("its game is over, but has no result".into());
    }
    let left = time("x_ms")?.zip(time("o_ms")?).map(|(x, o)| PerMark { x, o });
    if left.is_some() != setup.clock.is_some() {
        return Err("its times do not go with its clock".into());
    }
    Ok(SavedRoom { id: GameId(id.try_into()?), setup, game, step: row.get("step")?, left })
}

pub(super) fn set_aside(damage: Damage) {
    tracing::warn!("{damage}; it is set aside, unchanged");
}
