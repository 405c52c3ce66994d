//! The store as the hall's [`Records`], for one turn.

use std::cell::OnceCell;

use rusqlite::types::Value;
use rusqlite::{Connection, Params, Row};
use ttt_protocol::Record;
use ttt_protocol::board::Rules;
use ttt_protocol::wire::club::{
    OwnTournament, PastGame, PastId, PlayerId, Rung, Tally, TournamentId,
};
use ttt_protocol::wire::{GameId, Name};

use super::ladder::skill;
use super::notes::Notes;
use super::writing::{Writer, key, name_of};
use super::{StoreError, rows};
use crate::hall::ratings::Skill;
use crate::hall::records::{CodeState, Date, Due, Invitation, Profile, Records, RoomKey, Switch};
use crate::hall::tournament::SavedTournament;
use crate::hall::{Change, SavedRoom, SecretHash};

/// How many waits for another program's lock a turn sits through: a minute's worth.
const LOCK_WAITS: u32 = 30;
/// The most rows in a list that has no pages.
const LISTED: usize = 50;
/// A player's last game in a room is looked for among this many. An index would cost every game a write.
const RECENT: u32 = 500;
/// The ratings that a player is shown in the lobby.
const OWN_RATINGS: usize = 3;
/// Of each kind of thing that is due, this many are dealt with at a time.
const SWEPT: usize = 10;
/// The records in one answer stop at about this size, which leaves room in a frame for the rest.
const PAGE_BYTES: usize = 32 * 1024;

pub(super) struct Ledger<'a> {
    pub(super) db: &'a Connection,
    pub(super) date: Date,
    pub(super) notes: &'a Notes,
    /// Whether the store outlives the process. If not, what only a restart would read is not written.
    pub(super) is_lasting: bool,
    /// The first failure. It ends the server before anything of this turn is committed or told, so
    /// the hall need not handle it.
    pub(super) failure: OnceCell<StoreError>,
}

impl Ledger<'_> {
    /// Takes the write lock. While another program has it, this blocks, and so play pauses.
    fn begin(&self) -> Result<(), StoreError> {
        // Cached, unlike rusqlite's own transactions.
        let mut begin = self.db.prepare_cached("BEGIN IMMEDIATE")?;
        for _ in 0..LOCK_WAITS {
            match begin.execute([]).map_err(StoreError::from) {
                Err(StoreError::Locked) => {
                    tracing::warn!("play is paused, since another program has locked the store");
                }
                result => return result.map(drop),
            }
        }
        Err(StoreError::Locked)
    }

    /// A record, and its size. A damaged page of the finished games costs those games, and does
    /// not stop the server.
    fn finished_game(&self, id: PastId) -> Option<(usize, Record)> {
        let sql = "SELECT record, strftime('%FT%TZ', started, 'unixepoch') AS began FROM games WHERE id = ?";
        let read =
            |row: &Row<'_>| Ok(text(row, "record").map(str::len).zip(rows::record(row).ok()));
        self.db.prepare_cached(sql).ok()?.query_one([key(id.0)], read).ok()?
    }

    /// The first `most` rows that `read` makes sense of.
    pub(super) fn some<T>(
        &self,
        sql: &str,
        values: impl Params,
        most: usize,
        mut read: impl FnMut(&Row<'_>) -> Option<T>,
    ) -> Vec<T> {
        let rows = self.db.prepare_cached(sql).and_then(|mut statement| {
            let rows = statement.query_map(values, |row| Ok(read(row)))?;
            rows.filter_map(Result::transpose).take(most).collect()
        });
        rows.unwrap_or_else(|error| {
            let _ = self.failure.set(error.into());
            Vec::new()
        })
    }

    pub(super) fn one<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> Option<T>,
    ) -> Option<T> {
        self.some(sql, values, 1, read).pop()
    }
}

impl Records for Ledger<'_> {
    fn date(&self) -> Date {
        self.date
    }

    fn write(&self, change: &Change) {
        let is_needed = match change {
            Change::Moved { .. } => self.is_lasting,
            Change::Archived(_, record) => {
                self.is_lasting || record.players.is_some() || record.tournament.is_some()
            }
            _ => true,
        };
        if is_needed && self.failure.get().is_none() {
            let begun = if self.db.is_autocommit() { self.begin() } else { Ok(()) };
            if let Err(error) = begun.and_then(|()| {
                Writer { db: self.db, date: self.date, notes: self.notes }.write(change)
            }) {
                let _ = self.failure.set(error);
            }
        }
    }

    fn player(&self, id: PlayerId) -> Option<Profile> {
        self.one("SELECT * FROM players WHERE id = ?", [key(id.0)], profile)
    }

    fn next_player(&self) -> PlayerId {
        let last = self.one("SELECT seq FROM sqlite_sequence WHERE name = 'players'", [], number);
        PlayerId(last.unwrap_or(0) + 1)
    }

    fn code(&self, code: SecretHash) -> Option<(PlayerId, CodeState)> {
        self.one("SELECT player, state FROM codes WHERE code = ?", [code.to_bytes()], |row| {
            let state = match text(row, "state")? {
                "current" => CodeState::Current,
                "spare" => CodeState::Spare,
                _ => CodeState::Retired,
            };
            Some((PlayerId(number(row)?), state))
        })
    }

    fn owner_of(&self, key: &str) -> Option<PlayerId> {
        self.one("SELECT player FROM names WHERE key = ?", [key], number).map(PlayerId)
    }

    fn find_players(&self, start: &str) -> Vec<Profile> {
        if start.is_empty() {
            let sql = "SELECT * FROM players WHERE is_silenced OR is_suspended ORDER BY id DESC";
            return self.some(sql, [], LISTED, profile);
        }
        let sql = "SELECT players.* FROM names JOIN players ON id = player
            WHERE key >= ?1 AND key < ?1 || char(0x10ffff)";
        self.some(sql, [start], LISTED, profile)
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.one("SELECT 1 FROM switches WHERE name = ?", [name_of(switch)], number).is_some()
    }

    fn rooms_of(&self, player: PlayerId) -> Vec<GameId> {
        let sql = "SELECT room FROM seats WHERE player = ? AND is_listed = TRUE";
        self.some(sql, [key(player.0)], usize::MAX, |row| number(row).map(GameId))
    }

    fn has_seat(&self, player: PlayerId, room: GameId) -> bool {
        let sql = "SELECT 1 FROM seats WHERE room = ? AND player = ?";
        self.one(sql, [key(room.0), key(player.0)], number).is_some()
    }

    fn room_with_ticket(&self, player: PlayerId, ticket: SecretHash) -> Option<GameId> {
        let sql =
            "SELECT room FROM seats INDEXED BY seats_by_ticket WHERE ticket = ? AND player = ?";
        self.one(sql, (ticket.to_bytes(), key(player.0)), number).map(GameId)
    }

    fn shelved(&self, key: RoomKey) -> Option<(SavedRoom, Date)> {
        let (column, value) = matching(key);
        self.one(&format!("SELECT * FROM shelf WHERE {column} = ?"), [value], |row| {
            Some((rows::room(row).ok()?.map_err(rows::set_aside).ok()?, row.get("closes").ok()?))
        })
    }

    fn invitation(&self, key: RoomKey) -> Option<Invitation> {
        let (column, value) = matching(key);
        self.one(&format!("SELECT * FROM invitations WHERE {column} = ?"), [value], invitation)
    }

    fn due(&self) -> Vec<Due> {
        let rooms = self.some("SELECT * FROM shelf WHERE closes <= ?", [self.date], SWEPT, |row| {
            Some(Due::Room(rows::room(row).ok()?.ok()?.id))
        });
        let sql = "SELECT * FROM invitations WHERE closes <= ?";
        let invitations =
            self.some(sql, [self.date], SWEPT, |row| Some(Due::Invitation(invitation(row)?.room)));
        let games = Vec::from_iter(rooms.into_iter().chain(invitations));
        // Players come last, since a game that closes gives its players more time.
        if !games.is_empty() {
            return games;
        }
        let sql = "SELECT id FROM players WHERE forget_at <= ?";
        self.some(sql, [self.date], SWEPT, |row| Some(Due::Player(PlayerId(number(row)?))))
    }

    fn room_of(&self, player: PlayerId, game: PastId) -> Option<GameId> {
        let sql = "SELECT room FROM played WHERE player = ? AND is_listed = TRUE AND game = ?";
        self.one(sql, [key(player.0), key(game.0)], number).map(GameId)
    }

    fn history(&self, player: PlayerId, before: Option<PastId>, count: u32) -> Vec<PastGame> {
        let sql = "SELECT game, side FROM played WHERE player = ? AND is_listed = TRUE AND game < ? ORDER BY game DESC";
        let before = before.and_then(|id| id.0.try_into().ok()).unwrap_or(i64::MAX);
        let mut bytes = 0;
        let games = self.some(sql, [key(player.0), before], count as usize, |row| {
            let (id, you) = (number(row)?, text(row, "side")?.parse().ok()?);
            if bytes >= PAGE_BYTES {
                return Some(None);
            }
            let (size, record) = self.finished_game(PastId(id))?;
            bytes += size;
            Some(Some(PastGame { id: PastId(id), you, is_anothers: false, record }))
        });
        games.into_iter().flatten().collect()
    }

    fn last_played(&self, player: PlayerId, room: RoomKey) -> Option<PastId> {
        let sql = "SELECT game FROM (SELECT * FROM played WHERE player = ?1 AND is_listed = TRUE
                ORDER BY game DESC LIMIT ?2)
            WHERE room = ?3 OR word = substr(?3, 1, 4) ORDER BY game DESC";
        self.one(sql, (key(player.0), RECENT, matching(room).1), number).map(PastId)
    }

    fn unseen(&self, player: PlayerId) -> Vec<(GameId, PastId)> {
        let sql = "SELECT room, game FROM played INDEXED BY played_unseen
            WHERE player = ? AND is_unseen ORDER BY room DESC, game DESC";
        self.some(sql, [key(player.0)], LISTED, |row| {
            Some((GameId(number(row)?), PastId(row.get::<_, i64>(1).ok()?.unsigned_abs())))
        })
    }

    fn tallies(&self, player: PlayerId) -> Vec<Tally> {
        // A player's own tallies are sorted here, since an index would cost every game a write.
        let sql = "SELECT board, won, drawn, lost,
            iif(typeof(rival) = 'text', rival, (SELECT name FROM players WHERE id = rival)) AS name
            FROM tallies WHERE player = ? ORDER BY last_game DESC LIMIT ?";
        self.some(sql, [key(player.0), LISTED as i64], LISTED, |row| {
            let name = text(row, "name").and_then(|name| name.parse().ok());
            Some(Tally {
                rules: text(row, "board")?.parse().ok()?,
                opponent: name.unwrap_or_else(Name::of_deleted),
                won: row.get("won").ok()?,
                drawn: row.get("drawn").ok()?,
                lost: row.get("lost").ok()?,
            })
        })
    }

    fn last_game(&self) -> Option<PastId> {
        self.one("SELECT max(id) FROM games", [], number).map(PastId)
    }

    fn game(&self, id: PastId) -> Option<Record> {
        self.finished_game(id).map(|(_, record)| record)
    }

    fn season(&self) -> u32 {
        self.one("SELECT * FROM this_season", [], |row| row.get(0).ok()).unwrap_or(1).max(1)
    }

    fn skill(&self, player: PlayerId, rules: Rules) -> Option<Skill> {
        let sql = "SELECT rating, deviation, volatility, date FROM ratings
            WHERE player = ? AND season = (SELECT * FROM this_season) AND board = ?";
        let noted = self.notes.skills.borrow().get(&(player, rules)).copied();
        noted.or_else(|| self.one(sql, (key(player.0), rules.to_string()), skill))
    }

    fn skills(&self, player: PlayerId) -> Vec<(Rules, Skill)> {
        let sql = "SELECT * FROM ratings WHERE player = ? AND season = (SELECT * FROM this_season)
            ORDER BY date DESC";
        self.some(sql, [key(player.0)], OWN_RATINGS, |row| {
            Some((text(row, "board")?.parse().ok()?, skill(row)?))
        })
    }

    fn rated_boards(&self, season: u32) -> Vec<Rules> {
        self.boards(season, LISTED)
    }

    fn rungs(&self, rules: Rules, season: u32, most: usize) -> Vec<Rung> {
        self.top_rungs(rules, season, most)
    }

    fn rung(&self, player: PlayerId, rules: Rules, season: u32) -> Option<Rung> {
        self.own_rung(player, rules, season)
    }

    fn next_tournament(&self) -> TournamentId {
        TournamentId(self.one("SELECT max(id) FROM tournaments", [], number).unwrap_or(0) + 1)
    }

    fn unfinished_tournaments(&self) -> Vec<TournamentId> {
        let sql = "SELECT id FROM tournaments INDEXED BY tournaments_unfinished WHERE NOT is_over";
        self.some(sql, [], usize::MAX, |row| number(row).map(TournamentId))
    }

    fn newest_tournament(&self, word: SecretHash) -> Option<TournamentId> {
        self.one("SELECT max(id) FROM tournaments WHERE word = ?", [word.to_bytes()], number)
            .map(TournamentId)
    }

    fn tournament(&self, id: TournamentId) -> Option<SavedTournament> {
        self.whole_tournament(id)
    }

    fn tournaments_of(&self, player: PlayerId) -> Vec<OwnTournament> {
        self.own_tournaments(player)
    }
}

/// The column that `room` is looked for in, and its value there.
fn matching(room: RoomKey) -> (&'static str, Value) {
    match room {
        RoomKey::Number(id) => ("id", key(id.0).into()),
        RoomKey::Word(word) => ("word", word.to_bytes().to_vec().into()),
    }
}

/// The number in the first column.
pub(super) fn number(row: &Row<'_>) -> Option<u64> {
    row.get::<_, i64>(0).ok()?.try_into().ok()
}

pub(super) fn text<'a>(row: &'a Row<'_>, column: &str) -> Option<&'a str> {
    row.get_ref(column).ok()?.as_str().ok()
}

fn invitation(row: &Row<'_>) -> Option<Invitation> {
    serde_json::from_str(text(row, "invitation")?).ok()
}

fn profile(row: &Row<'_>) -> Option<Profile> {
    Some(Profile {
        id: PlayerId(number(row)?),
        name: text(row, "name")?.parse().ok()?,
        is_named: row.get("is_named").ok()?,
        is_silenced: row.get("is_silenced").ok()?,
        is_suspended: row.get("is_suspended").ok()?,
    })
}
