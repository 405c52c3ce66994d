//! Writes each kind of change.

use std::fmt::Write;
use std::time::Duration;

use rusqlite::types::Value;
use rusqlite::{Connection, Params, params};
use ttt_protocol::board::PerMark;
use ttt_protocol::wire::club::{Outcome, PlayerId};
use ttt_protocol::wire::{GameId, Name};

use super::StoreError;
use super::notes::Notes;
use crate::hall::records::{DAY, Date, Invitation, Part, Profile, Rival, Switch, Tickets};
use crate::hall::{Change, SavedRoom, SecretHash, name_keys};

/// How long a player who has never finished a game is remembered.
const TRIAL: Date = 30 * DAY;
/// A deleted player's name is taken off this many games at a time.
const ERASED_AT_ONCE: u32 = 50;

pub(super) struct Writer<'a> {
    pub(super) db: &'a Connection,
    pub(super) date: Date,
    pub(super) notes: &'a Notes,
}

impl Writer<'_> {
    pub(super) fn write(&self, change: &Change) -> Result<(), StoreError> {
        match *change {
            Change::Began(ref room) => self.room(room, true)?,
            Change::Changed(ref room) => self.room(room, false)?,
            Change::Seated(room, ref tickets) => self.seats(room, tickets)?,
            Change::Moved { room, cell, step, left } => {
                self.add_move(room, cell, step, milliseconds(left))?;
            }
            Change::Archived(room, ref record) => {
                let sql = "INSERT INTO games (started, ended, record)
                    VALUES ((SELECT started FROM rooms WHERE id = ?), ?, ?)";
                self.run(sql, params![key(room.0), self.date, serde_json::to_string(record)?])?;
            }
            Change::Played(ref part) => self.part(part)?,
            Change::Seen(player, room) => {
                let sql = "UPDATE played INDEXED BY played_unseen SET is_unseen = 0
                    WHERE player = ? AND room = ? AND is_unseen";
                self.run(sql, [key(player.0), key(room.0)])?;
            }
            Change::Shelved { room, word, closes, ref done } => {
                let sql = "REPLACE INTO shelf SELECT *, ?, ? FROM rooms WHERE id = ?";
                self.run(sql, params![word.map(SecretHash::to_bytes), closes, key(room.0)])?;
                self.remove_room(room)?;
                for player in done {
                    let sql = "UPDATE seats SET is_listed = FALSE WHERE room = ? AND player = ?";
                    self.run(sql, [key(room.0), key(player.0)])?;
                }
            }
            Change::Unshelved(room) => {
                let steps = [
                    "REPLACE INTO rooms SELECT id, setup, start, started, moves, step, x_ms, o_ms
                        FROM shelf WHERE id = ?",
                    "DELETE FROM shelf WHERE id = ?",
                    "UPDATE seats SET is_listed = TRUE WHERE room = ? AND NOT is_listed",
                ];
                self.each(&steps, room.0)?;
            }
            Change::Invited(ref invitation) => self.invitation(invitation)?,
            Change::Closed(room) => {
                self.remove_room(room)?;
                let steps =
                    ["DELETE FROM invitations WHERE id = ?", "DELETE FROM seats WHERE room = ?"];
                self.each(&steps, room.0)?;
            }
            Change::Player(ref profile) => self.profile(profile)?,
            Change::Code(player, code) => {
                let sql =
                    "UPDATE codes SET state = 'retired' WHERE player = ? AND state = 'current'";
                self.run(sql, [key(player.0)])?;
                self.run(
                    "REPLACE INTO codes VALUES (?, ?, 'current')",
                    (code.to_bytes(), key(player.0)),
                )?;
            }
            Change::SpareCode(player, code) => {
                self.run(
                    "DELETE FROM codes WHERE player = ? AND state = 'spare'",
                    [key(player.0)],
                )?;
                let sql = "INSERT OR IGNORE INTO codes VALUES (?, ?, 'spare')";
                self.run(sql, (code.to_bytes(), key(player.0)))?;
            }
            Change::Reprieved(player) => {
                self.run(
                    "UPDATE players SET forget_at = ? WHERE id = ?",
                    [self.date + DAY, key(player.0)],
                )?;
            }
            Change::Deleted(player) => self.erase(player)?,
            Change::Switched(switch, true) => {
                self.run("REPLACE INTO switches VALUES (?)", [name_of(switch)])?
            }
            Change::Switched(switch, false) => {
                self.run("DELETE FROM switches WHERE name = ?", [name_of(switch)])?
            }
            Change::Rated { player, rules, glicko, outcome } => {
                self.rating(player, rules, glicko, outcome)?
            }
            Change::NewSeason => self.new_season()?,
            Change::Tournament(id, ref charter) => self.charter(id, charter)?,
            Change::Entered(id, index, ref entry) => self.entry(id, index, entry)?,
            Change::Bout(id, number, ref bout) => self.bout(id, number, bout)?,
            Change::Banned(address, time) => {
                let sql = "REPLACE INTO bans VALUES (?, unixepoch() + ?)";
                self.run(sql, params![address.to_string(), time.as_secs().cast_signed()])?;
                self.run("DELETE FROM bans WHERE until <= unixepoch()", [])?;
            }
        }
        Ok(())
    }

    fn room(&self, room: &SavedRoom, is_new: bool) -> Result<(), StoreError> {
        let SavedRoom { id, setup, game, step, left } = room;
        let moves = game.moves().iter().fold(String::new(), |mut moves, cell| {
            let _ = write!(moves, "{cell} ");
            moves
        });
        let (id, json, (x_ms, o_ms)) =
            (key(id.0), serde_json::to_string(setup)?, milliseconds(*left));
        let sql = "REPLACE INTO rooms VALUES (?1, ?2, ?3,
            ifnull(?4, (SELECT started FROM rooms WHERE id = ?1)), ?5, ?6, ?7, ?8)";
        let (start, started) = (game.start().to_string(), is_new.then_some(self.date));
        self.notes.steps.borrow_mut().insert(id, i64::from(*step));
        self.run(sql, params![id, json, start, started, moves, step, x_ms, o_ms])
    }

    fn remove_room(&self, room: GameId) -> Result<(), StoreError> {
        self.notes.steps.borrow_mut().remove(&key(room.0));
        self.run("DELETE FROM rooms WHERE id = ?", [key(room.0)])
    }

    fn seats(&self, room: GameId, tickets: &Tickets) -> Result<(), StoreError> {
        let steps =
            ["DELETE FROM seats WHERE room = ?", "UPDATE last_room SET id = ?1 WHERE id < ?1"];
        self.each(&steps, room.0)?;
        tickets.iter().try_for_each(|(player, ticket)| {
            let values = (key(room.0), key(player.0), ticket.map(SecretHash::to_bytes));
            self.run("INSERT INTO seats VALUES (?, ?, ?, TRUE)", values)
        })
    }

    fn invitation(&self, invitation: &Invitation) -> Result<(), StoreError> {
        let (id, json) = (key(invitation.room.0), serde_json::to_string(invitation)?);
        let word = SecretHash::of_word(&invitation.word).to_bytes();
        self.run(
            "REPLACE INTO invitations VALUES (?, ?, ?, ?)",
            (id, json, word, invitation.closes),
        )?;
        self.run("REPLACE INTO seats VALUES (?, ?, NULL, TRUE)", [id, key(invitation.maker.0)])
    }

    /// The game is the last that was archived.
    fn part(&self, part: &Part) -> Result<(), StoreError> {
        let (player, word) = (key(part.player.0), part.word.map(SecretHash::to_bytes));
        let side = part.side.to_string().to_lowercase();
        let sql = "INSERT INTO played
            VALUES (?, ?, (SELECT max(id) FROM games), ?, ?, substr(?, 1, 4), ?)";
        self.run(sql, (player, part.is_listed, side, key(part.room.0), word, part.is_unseen))?;
        let [won, drawn, lost] = won_drawn_lost(part.outcome);
        if !(won || drawn || lost) {
            // They must still be known when they come to learn of it.
            let sql = "UPDATE players SET forget_at = ? WHERE id = ? AND forget_at NOT NULL";
            return self.run(sql, [self.date + TRIAL, player]);
        }
        let rival = match &part.rival {
            Rival::Player(rival) => Value::from(key(rival.0)),
            Rival::Named(name) => Value::from(name.to_string()),
        };
        let sql = "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT max(id) FROM games))
            ON CONFLICT DO UPDATE SET
            won = won + ?4, drawn = drawn + ?5, lost = lost + ?6, last_game = excluded.last_game";
        self.run(sql, (player, part.rules.to_string(), rival, won, drawn, lost))
    }

    fn profile(&self, profile: &Profile) -> Result<(), StoreError> {
        let Profile { id, name, is_named, is_silenced, is_suspended } = profile;
        let sql = "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET
            name = ?2, is_named = ?3, is_silenced = ?4, is_suspended = ?5";
        self.run(
            sql,
            (key(id.0), name.as_str(), is_named, is_silenced, is_suspended, self.date + TRIAL),
        )?;
        self.run("DELETE FROM names WHERE player = ?", [key(id.0)])?;
        for name_key in name_keys(name.as_str()) {
            self.run("INSERT OR IGNORE INTO names VALUES (?, ?)", (name_key, key(id.0)))?;
        }
        Ok(())
    }

    /// Forgets a player, and takes their name off some of their games. Their row stays, nameless
    /// and due, until no such game is left.
    fn erase(&self, player: PlayerId) -> Result<(), StoreError> {
        let sql = "UPDATE games SET record = json_set(record, '$.' || side, ?3, '$.players.' || side, NULL)
            FROM (SELECT game, side FROM played WHERE player = ?1 ORDER BY is_listed, game LIMIT ?2)
            WHERE id = game AND json_valid(record)";
        self.run(sql, (key(player.0), ERASED_AT_ONCE, Name::of_deleted().as_str()))?;
        let sql = "DELETE FROM played WHERE player = ?1
            AND (is_listed, game) IN (SELECT is_listed, game FROM played WHERE player = ?1 ORDER BY is_listed, game LIMIT ?2)";
        self.run(sql, (key(player.0), ERASED_AT_ONCE))?;
        self.erase_entries(player)?;
        self.notes.skills.take();
        let steps = [
            "UPDATE ladders SET players = players - 1
                WHERE (season, board) IN (SELECT season, board FROM ratings WHERE player = ?)",
            "DELETE FROM ratings WHERE player = ?",
            "DELETE FROM names WHERE player = ?",
            "DELETE FROM codes WHERE player = ?",
            "DELETE FROM seats WHERE player = ?",
            "DELETE FROM tallies WHERE player = ?",
            "UPDATE players SET name = NULL, forget_at = 0 WHERE id = ?",
            "DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM played WHERE player = ?1)",
        ];
        self.each(&steps, player.0)
    }

    /// Runs statements that each take one number.
    fn each(&self, steps: &[&str], number: u64) -> Result<(), StoreError> {
        steps.iter().try_for_each(|sql| self.run(sql, [key(number)]))
    }

    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<(), StoreError> {
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

/// A number as SQLite holds it.
pub(super) fn key(number: u64) -> i64 {
    number.cast_signed()
}

/// What a game adds to each of those three columns.
pub(super) fn won_drawn_lost(outcome: Outcome) -> [bool; 3] {
    [Outcome::Won, Outcome::Drawn, Outcome::Lost].map(|it| it == outcome)
}

pub(super) fn name_of(switch: Switch) -> &'static str {
    match switch {
        Switch::ClosedDoor => "closed door",
        Switch::HostOrganises => "host organises",
    }
}

fn milliseconds(left: Option<PerMark<Duration>>) -> (Option<i64>, Option<i64>) {
    left.map(|left| (left.x.as_millis() as i64, left.o.as_millis() as i64)).unzip()
}
