//! The latest moves of all rooms, as one list.
//!
//! Adding to the end of a list is cheaper than finding a room's row, and the moves of one commit
//! share a page. Most games end, and so are stored whole, before their moves leave the list.

use rusqlite::{Connection, params};
use ttt_protocol::board::Cell;
use ttt_protocol::wire::GameId;

use super::StoreError;
use super::notes::Notes;
use super::writing::{Writer, key};

/// How many moves the list keeps, which is about a megabyte.
pub(super) const KEPT: i64 = 50_000;
/// The oldest leave it this many at a time.
pub(super) const FOLDED_AT_ONCE: i64 = 250;

impl Writer<'_> {
    pub(super) fn add_move(
        &self,
        room: GameId,
        cell: Cell,
        step: u32,
        (x_ms, o_ms): (Option<i64>, Option<i64>),
    ) -> Result<(), StoreError> {
        let sql = "INSERT INTO latest_moves VALUES (NULL, ?, ?, ?, ?, ?)";
        self.run(sql, params![key(room.0), cell.to_string(), step, x_ms, o_ms])?;
        let id = self.db.last_insert_rowid();
        if id % FOLDED_AT_ONCE == 0 { fold(self.db, id - KEPT, self.notes) } else { Ok(()) }
    }
}

/// Empties the list into the rooms' own rows, which must be done before those are read.
pub(super) fn fold_all(db: &mut Connection) -> Result<(), StoreError> {
    let transaction = db.transaction()?;
    fold(&transaction, i64::MAX, &Notes::default())?;
    Ok(transaction.commit()?)
}

/// Takes the moves up to `last` off the list. A room gets those that came after it was last stored.
fn fold(db: &Connection, last: i64, notes: &Notes) -> Result<(), StoreError> {
    let sql = "SELECT id, room, step FROM latest_moves WHERE id <= ? ORDER BY id";
    let leaving: Result<Vec<(i64, i64, i64)>, _> =
        db.prepare_cached(sql)?.query_map([last], |row| row.try_into())?.collect();
    let sql = "UPDATE rooms SET moves = moves || cell || ' ',
        step = latest.step, x_ms = latest.x_ms, o_ms = latest.o_ms
        FROM latest_moves AS latest
        WHERE latest.id = ? AND rooms.id = room AND latest.step > rooms.step";
    for (id, room, step) in leaving? {
        if notes.steps.borrow().get(&room).is_none_or(|&stored| step > stored) {
            db.prepare_cached(sql)?.execute([id])?;
        }
    }
    db.prepare_cached("DELETE FROM latest_moves WHERE id <= ?")?.execute([last])?;
    Ok(())
}
