//! Tournaments, in the store.

use rusqlite::Row;
use serde::de::DeserializeOwned;
use ttt_protocol::board::Mark;
use ttt_protocol::wire::Name;
use ttt_protocol::wire::club::{OwnTournament, Phase, PlayerId, TournamentId};

use super::StoreError;
use super::ledger::{Ledger, number};
use super::writing::{Writer, key};
use crate::hall::tournament::{Bout, Charter, Entry, SavedTournament};
use crate::hall::{Holder, SecretHash};

/// How many of a player's tournaments are listed.
const LISTED: usize = 5;

impl Writer<'_> {
    pub(super) fn charter(&self, id: TournamentId, charter: &Charter) -> Result<(), StoreError> {
        let word = SecretHash::of_word(&charter.word).to_bytes();
        let is_over = charter.phase == Phase::Over;
        let json = serde_json::to_string(charter)?;
        let organiser = charter.organiser.player().map(|it| key(it.0));
        let sql = "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET charter = ?2, is_over = ?5";
        self.run(sql, (key(id.0), json, word, organiser, is_over))?;
        // A teacher may never play a game, and must still be known.
        let sql = "UPDATE players SET forget_at = NULL WHERE id = ? AND forget_at NOT NULL AND name NOT NULL";
        self.run(sql, [organiser])
    }

    pub(super) fn entry(
        &self,
        id: TournamentId,
        index: usize,
        entry: &Entry,
    ) -> Result<(), StoreError> {
        let player = entry.holder.key().and_then(|it| it.player()).map(|it| key(it.0));
        let values = (key(id.0), key(index as u64), serde_json::to_string(entry)?, player);
        self.run("REPLACE INTO entries VALUES (?, ?, ?, ?)", values)
    }

    pub(super) fn bout(
        &self,
        id: TournamentId,
        number: u32,
        bout: &Bout,
    ) -> Result<(), StoreError> {
        self.run(
            "REPLACE INTO bouts VALUES (?, ?, ?)",
            (key(id.0), number, serde_json::to_string(bout)?),
        )?;
        let Some(game) = bout.game.filter(|_| bout.is_corrected) else { return Ok(()) };
        let sql =
            "UPDATE games SET record = json_set(record, '$.ruling', ifnull(? ->> '$', 'void'))
            WHERE id = ? AND json_valid(record)";
        self.run(sql, (serde_json::to_string(&bout.result)?, key(game.0)))
    }

    pub(super) fn erase_entries(&self, player: PlayerId) -> Result<(), StoreError> {
        let sql = "UPDATE entries SET player = NULL, entry = json_set(entry, '$.name', ?, '$.holder', json(?))
            WHERE player = ? AND json_valid(entry)";
        self.run(
            sql,
            (Name::of_deleted().as_str(), serde_json::to_string(&Holder::Nobody)?, key(player.0)),
        )
    }
}

impl Ledger<'_> {
    /// A damaged one is logged, and its rows stay as they are.
    pub(super) fn whole_tournament(&self, id: TournamentId) -> Option<SavedTournament> {
        let charter =
            self.one("SELECT charter FROM tournaments WHERE id = ?", [key(id.0)], |row| {
                Some(json(row))
            })?;
        let entries = self
            .list::<Entry>("SELECT entry FROM entries WHERE tournament = ? ORDER BY number", id);
        let bouts =
            self.list::<Bout>("SELECT bout FROM bouts WHERE tournament = ? ORDER BY number", id);
        let saved = || {
            let (entries, bouts) = (entries?, bouts?);
            let is_sound =
                |bout: &Bout| Mark::ALL.iter().all(|&mark| bout.seats[mark] < entries.len());
            bouts.iter().all(is_sound).then_some(SavedTournament {
                id,
                charter: charter?,
                entries,
                bouts,
            })
        };
        saved().or_else(|| {
            tracing::warn!("tournament {} is damaged; it is set aside, unchanged", id.0);
            None
        })
    }

    pub(super) fn own_tournaments(&self, player: PlayerId) -> Vec<OwnTournament> {
        let sql = "SELECT id FROM tournaments WHERE organiser = ?1
            UNION SELECT tournament FROM entries WHERE player = ?1 ORDER BY 1 DESC";
        let own = |id: u64| {
            let Charter { word, plan, phase, .. } =
                self.one("SELECT charter FROM tournaments WHERE id = ?", [key(id)], json)?;
            Some(OwnTournament { id: TournamentId(id), word, plan, phase })
        };
        self.some(sql, [key(player.0)], LISTED, number).into_iter().filter_map(own).collect()
    }

    fn list<T: DeserializeOwned>(&self, sql: &str, id: TournamentId) -> Option<Vec<T>> {
        self.some(sql, [key(id.0)], usize::MAX, |row| Some(json(row))).into_iter().collect()
    }
}

/// What the first column holds.
fn json<T: DeserializeOwned>(row: &Row<'_>) -> Option<T> {
    serde_json::from_str(row.get_ref(0).ok()?.as_str().ok()?).ok()
}
