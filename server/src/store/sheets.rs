//! Prints a ladder or a tournament's standings as CSV, while a server may be running.

use std::path::Path;
use std::time::Instant;

use ttt_protocol::board::Rules;
use ttt_protocol::wire::RoomWord;
use ttt_protocol::wire::club::TournamentId;

use super::ledger::{Ledger, number};
use super::{StoreError, copy, schema, today};
use crate::hall::SecretHash;
use crate::hall::records::Records;
use crate::hall::tournament::Tournament;
use crate::sheets;

/// The ladder of one board or of all, in one season or the present one. `None` if there is no such season.
pub fn ladder(
    path: &Path,
    board: Option<Rules>,
    season: Option<u32>,
) -> Result<Option<String>, StoreError> {
    read(path, |ledger| {
        let season = season.unwrap_or(ledger.season());
        if !(1..=ledger.season()).contains(&season) {
            return None;
        }
        let boards = board.map_or_else(|| ledger.boards(season, usize::MAX), |board| vec![board]);
        Some(sheets::ladders(
            boards.into_iter().map(|it| (it, ledger.rungs(it, season, usize::MAX))),
        ))
    })
}

/// The standings of the newest tournament with `word`, if there is one. One in which no game has
/// begun may have been made by a slip, and does not hide an earlier one's results.
pub fn standings(path: &Path, word: &RoomWord) -> Result<Option<String>, StoreError> {
    read(path, |ledger| {
        let sql = "SELECT id FROM tournaments WHERE word = ?
            ORDER BY EXISTS (SELECT 1 FROM bouts WHERE tournament = id) DESC, id DESC LIMIT 1";
        let id = ledger.one(sql, [SecretHash::of_word(word).to_bytes()], number)?;
        let saved = ledger.tournament(TournamentId(id))?;
        Some(sheets::standings(&Tournament::new(saved, Instant::now()).placings(usize::MAX)))
    })
}

fn read<T>(path: &Path, question: impl FnOnce(&Ledger<'_>) -> T) -> Result<T, StoreError> {
    let mut db = copy::temporary(path)?;
    schema::migrate(&mut db)?;
    let (notes, failure) = Default::default();
    let ledger = Ledger { db: &db, date: today(), notes: &notes, is_lasting: false, failure };
    let answer = question(&ledger);
    ledger.failure.into_inner().map_or(Ok(answer), Err)
}
