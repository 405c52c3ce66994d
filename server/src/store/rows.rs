//! Rooms and games as rows.

use std::error::Error;
use std::time::Duration;

use rusqlite::{Connection, Row, ToSql, params};
use ttt_protocol::board::{Cell, Game, PerMark};
use ttt_protocol::text::clean;
use ttt_protocol::wire::GameId;

use super::StoreError;
use crate::hall::{Change, SavedRoom, Setup};

/// A row that makes no sense, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

impl Damage {
    pub(super) fn new(kind: &str, id: i64, cause: &dyn Error) -> Self {
        Self(format!("{kind} {id} is damaged: {}", clean(&cause.to_string())))
    }
}

pub(super) fn write(db: &Connection, change: &Change) -> Result<(), StoreError> {
    let run = |sql, values: &[&dyn ToSql]| db.prepare_cached(sql)?.execute(values).map(drop);
    match change {
        Change::Began(room) | Change::Changed(room) => {
            let SavedRoom { id, setup, game, step, left } = room.as_ref();
            let moves: String = game.moves().iter().map(|cell| format!("{cell} ")).collect();
            let (setup, (x_ms, o_ms)) = (serde_json::to_string(setup)?, milliseconds(*left));
            let sql = "REPLACE INTO rooms VALUES (?1, ?2, ?3,
                iif(?4, unixepoch(), (SELECT started FROM rooms WHERE id = ?1)))";
            let is_new = matches!(change, Change::Began(_));
            run(sql, params![key(*id), setup, game.start().to_string(), is_new])?;
            run(
                "REPLACE INTO play VALUES (?, ?, ?, ?, ?)",
                params![key(*id), moves, step, x_ms, o_ms],
            )?;
        }
        Change::Moved { room, cell, step, left } => {
            let (x_ms, o_ms) = milliseconds(*left);
            let sql =
                "UPDATE play SET moves = moves || ?, step = ?, x_ms = ?, o_ms = ? WHERE id = ?";
            run(sql, params![format!("{cell} "), step, x_ms, o_ms, key(*room)])?;
        }
        Change::Archived(room, record) => {
            let sql = "INSERT INTO games (started, ended, record)
                VALUES ((SELECT started FROM rooms WHERE id = ?), unixepoch(), ?)";
            run(sql, params![key(*room), serde_json::to_string(record)?])?;
        }
        Change::Banned(address, time) => {
            let sql = "REPLACE INTO bans VALUES (?, unixepoch() + ?)";
            run(sql, params![address.to_string(), time.as_secs().cast_signed()])?;
            run("DELETE FROM bans WHERE until <= unixepoch()", params![])?;
        }
        Change::Closed(room) => {
            run("DELETE FROM rooms WHERE id = ?", params![key(*room)])?;
            run("DELETE FROM play WHERE id = ?", params![key(*room)])?;
        }
    }
    Ok(())
}

pub(super) fn read_rooms(db: &Connection) -> rusqlite::Result<Vec<Result<SavedRoom, Damage>>> {
    let mut statement = db.prepare("SELECT * FROM rooms LEFT JOIN play USING (id) ORDER BY id")?;
    let rooms = statement.query_map([], |row| {
        let id = row.get(0)?;
        Ok(read_room(id, row).map_err(|cause| Damage::new("room", id, &*cause)))
    })?;
    rooms.collect()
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

pub(super) fn key(id: GameId) -> i64 {
    id.0.cast_signed()
}

fn milliseconds(left: Option<PerMark<Duration>>) -> (Option<i64>, Option<i64>) {
    left.map(|left| (left.x.as_millis() as i64, left.o.as_millis() as i64)).unzip()
}
