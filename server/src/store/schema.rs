//! Which files are ttt stores, and how each version becomes the next.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::{StoreError, files};

/// "ttt!", in the header field that SQLite keeps for telling applications apart.
const APPLICATION_ID: [u8; 4] = *b"ttt!";
const APPLICATION_ID_OFFSET: usize = 68;
/// The header's byte that is 1 in a file that has never used a log, such as a backup.
const JOURNAL_OFFSET: usize = 18;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// The step at index N turns version N into N + 1. A released step never changes, and each new
/// version needs a fixture.
const MIGRATIONS: &[&str] = &[
    "
    -- One row for each open room. Only these are read at start-up.
    CREATE TABLE rooms (
        id    INTEGER PRIMARY KEY,
        setup TEXT NOT NULL, -- JSON: seats, score, clock and ending
        start TEXT NOT NULL  -- a position
    ) STRICT;
    -- What a move changes in a room, kept apart so that many rooms share a page.
    CREATE TABLE play (
        id    INTEGER PRIMARY KEY,
        moves TEXT NOT NULL, -- cells, each followed by a space
        step  INTEGER NOT NULL,
        x_ms  INTEGER,       -- the clocks as of the last move
        o_ms  INTEGER
    ) STRICT;
    -- One row for each game that will change no more.
    CREATE TABLE games (
        id     INTEGER PRIMARY KEY,
        ended  INTEGER NOT NULL, -- Unix time
        record TEXT NOT NULL     -- JSON: a game record
    ) STRICT;
",
    "
    -- When the game began, in Unix time. It is null for one that began under version 1.
    ALTER TABLE rooms ADD COLUMN started INTEGER;
    ALTER TABLE games ADD COLUMN started INTEGER;
    -- Addresses that are turned away, each until a Unix time.
    CREATE TABLE bans (address TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT;
",
    "
    -- A room becomes one row. Its new columns are null only if its row of play was missing.
    ALTER TABLE rooms ADD COLUMN moves TEXT;
    ALTER TABLE rooms ADD COLUMN step INTEGER;
    ALTER TABLE rooms ADD COLUMN x_ms INTEGER;
    ALTER TABLE rooms ADD COLUMN o_ms INTEGER;
    UPDATE rooms SET (moves, step, x_ms, o_ms) =
        (SELECT moves, step, x_ms, o_ms FROM play WHERE play.id = rooms.id);
    DROP TABLE play;
    -- Moves in the order that they were played. A room's own row lacks those above its step.
    CREATE TABLE latest_moves (
        id   INTEGER PRIMARY KEY,
        room INTEGER NOT NULL, cell TEXT NOT NULL, step INTEGER NOT NULL, x_ms INTEGER, o_ms INTEGER
    ) STRICT;
    -- Every date is a Unix time, and every secret is a hash.
    CREATE TABLE players (
        id           INTEGER PRIMARY KEY AUTOINCREMENT,
        name         TEXT,             -- null while a deleted player's games are being erased
        is_named     INTEGER NOT NULL,
        is_silenced  INTEGER NOT NULL,
        is_suspended INTEGER NOT NULL,
        forget_at    INTEGER           -- null once they have finished a game
    ) STRICT;
    CREATE INDEX players_to_forget ON players (forget_at) WHERE forget_at NOT NULL;
    CREATE INDEX players_restricted ON players (id) WHERE is_silenced OR is_suspended;
    -- The keys by which a name is told from its look-alikes.
    CREATE TABLE names (key TEXT PRIMARY KEY, player INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE INDEX names_by_player ON names (player);
    CREATE TABLE codes (
        code   BLOB PRIMARY KEY,
        player INTEGER NOT NULL,
        state  TEXT NOT NULL -- current, spare or retired
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX codes_by_player ON codes (player, state);
    -- Rooms that wait with nobody connected: the columns of rooms, and two more.
    CREATE TABLE shelf (
        id INTEGER PRIMARY KEY, setup TEXT NOT NULL, start TEXT NOT NULL, started INTEGER,
        moves TEXT NOT NULL, step INTEGER NOT NULL, x_ms INTEGER, o_ms INTEGER,
        word BLOB, closes INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX shelf_by_word ON shelf (word) WHERE word NOT NULL;
    CREATE INDEX shelf_by_date ON shelf (closes);
    CREATE TABLE invitations (
        id         INTEGER PRIMARY KEY, -- that of the room to come
        invitation TEXT NOT NULL,       -- JSON: its maker, word and terms
        word       BLOB NOT NULL,
        closes     INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX invitations_by_word ON invitations (word);
    CREATE INDEX invitations_by_date ON invitations (closes);
    -- Each player's place in a room, on the shelf or in an invitation.
    CREATE TABLE seats (
        room      INTEGER NOT NULL,
        player    INTEGER NOT NULL,
        ticket    BLOB,
        is_listed INTEGER NOT NULL, -- false for a room on the shelf that is done with, for this player
        PRIMARY KEY (room, player)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player, is_listed);
    CREATE INDEX seats_by_ticket ON seats (ticket) WHERE ticket NOT NULL;
    -- The highest number of a room that has had a player. Histories name it, so it is not used again.
    CREATE TABLE last_room (id INTEGER NOT NULL) STRICT;
    INSERT INTO last_room VALUES (0);
    -- Each player's history.
    CREATE TABLE played (
        player    INTEGER NOT NULL,
        is_listed INTEGER NOT NULL, -- false for a game that never got going
        game      INTEGER NOT NULL,
        side      TEXT NOT NULL,
        room      INTEGER NOT NULL,
        word      BLOB,             -- only its first four bytes, which keeps the row small
        is_unseen INTEGER NOT NULL,
        PRIMARY KEY (player, is_listed, game)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX played_unseen ON played (player, room) WHERE is_unseen;
    -- Each player's results, by board and opponent.
    CREATE TABLE tallies (
        player INTEGER NOT NULL,
        board  TEXT NOT NULL,
        rival  ANY NOT NULL, -- a player's id, or the name of a bot or of all guests
        won INTEGER NOT NULL, drawn INTEGER NOT NULL, lost INTEGER NOT NULL,
        last_game INTEGER NOT NULL,
        PRIMARY KEY (player, board, rival)
    ) STRICT, WITHOUT ROWID;
    CREATE TRIGGER keep_player AFTER INSERT ON tallies BEGIN
        UPDATE players SET forget_at = NULL WHERE id = new.player AND forget_at NOT NULL;
    END;
    -- A row for each thing that the host has turned on.
    CREATE TABLE switches (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    -- A row for each season after the first.
    CREATE TABLE seasons (season INTEGER PRIMARY KEY, began INTEGER NOT NULL) STRICT;
    CREATE VIEW this_season AS SELECT ifnull(max(season), 1) FROM seasons;
    -- Glicko-2, as of each player's last game on each board in each season.
    CREATE TABLE ratings (
        player INTEGER NOT NULL, season INTEGER NOT NULL, board TEXT NOT NULL,
        rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL, date INTEGER NOT NULL,
        won INTEGER NOT NULL, drawn INTEGER NOT NULL, lost INTEGER NOT NULL,
        PRIMARY KEY (player, season, board)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX ratings_in_order ON ratings (season, board, rating DESC);
    -- How many players each ladder has.
    CREATE TABLE ladders (
        season INTEGER NOT NULL, board TEXT NOT NULL, players INTEGER NOT NULL,
        PRIMARY KEY (season, board)
    ) STRICT, WITHOUT ROWID;
    CREATE TRIGGER join_ladder AFTER INSERT ON ratings BEGIN
        INSERT INTO ladders VALUES (new.season, new.board, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
    END;
    CREATE TABLE tournaments (
        id        INTEGER PRIMARY KEY,
        charter   TEXT NOT NULL, -- JSON: its word, plan, organiser, phase and time
        word      BLOB NOT NULL,
        organiser INTEGER,       -- null for a guest
        is_over   INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX tournaments_by_word ON tournaments (word);
    CREATE INDEX tournaments_by_organiser ON tournaments (organiser) WHERE organiser NOT NULL;
    CREATE INDEX tournaments_unfinished ON tournaments (id) WHERE NOT is_over;
    CREATE TABLE entries (
        tournament INTEGER NOT NULL,
        number     INTEGER NOT NULL, -- from 0
        entry      TEXT NOT NULL,    -- JSON: name, holder and any break
        player     INTEGER,
        PRIMARY KEY (tournament, number)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX entries_by_player ON entries (player, tournament) WHERE player NOT NULL;
    -- The tournaments' games.
    CREATE TABLE bouts (
        tournament INTEGER NOT NULL,
        number     INTEGER NOT NULL, -- from 1
        bout       TEXT NOT NULL,    -- JSON: its entrants, its room or record, and its result
        PRIMARY KEY (tournament, number)
    ) STRICT, WITHOUT ROWID;
",
];

pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;

/// Refuses a file that holds something else or lies beside another's log, without letting
/// SQLite touch it. A missing or empty file is a store yet to be made.
pub(super) fn check_header(path: &Path) -> Result<(), StoreError> {
    let mut header = Vec::new();
    match File::open(path) {
        Ok(file) => file
            .take((APPLICATION_ID_OFFSET + APPLICATION_ID.len()) as u64)
            .read_to_end(&mut header)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
        Err(error) => return Err(error.into()),
    };
    let is_ours = header.starts_with(SQLITE_MAGIC)
        && header.get(APPLICATION_ID_OFFSET..) == Some(&APPLICATION_ID);
    if !is_ours && !header.is_empty() {
        Err(StoreError::Foreign)
    } else if header.get(JOURNAL_OFFSET) == Some(&1) && files::has_log(&path.canonicalize()?) {
        Err(StoreError::StrayLog)
    } else {
        Ok(())
    }
}

/// Checks the pages that a server uses. So that starting takes no longer as things pile up, of the
/// finished games that is only the way to the last, and the players' tables only in a small store.
pub(super) fn check_pages(db: &Connection) -> Result<(), StoreError> {
    const SMALL: u32 = 2048;
    let pages: u32 = db.pragma_query_value(None, "page_count", |row| row.get(0))?;
    db.query_one("SELECT max(id) FROM games", [], |_| Ok(()))?;
    // Checking the schema's own table checks the list of free pages too.
    let sql = "WITH parts AS MATERIALIZED (
            SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'games'
                AND (? OR name IN ('rooms', 'play', 'latest_moves', 'bans', 'switches'))
            UNION SELECT 'sqlite_schema')
        SELECT count(*) FROM parts, pragma_quick_check(parts.name) WHERE quick_check != 'ok'";
    let faults: u32 = db.query_one(sql, [pages < SMALL], |row| row.get(0))?;
    if faults == 0 { Ok(()) } else { Err(StoreError::Damaged) }
}

/// The store's version, if this release knows it.
pub(super) fn version(db: &Connection) -> Result<u32, StoreError> {
    let found = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found <= VERSION { Ok(found) } else { Err(StoreError::Newer(found)) }
}

/// Brings the store up to this release's version, all at once or not at all. It takes the write
/// lock even with nothing to do, which shows that the store can be written.
pub(super) fn migrate(db: &mut Connection) -> Result<(), StoreError> {
    migrate_to(db, VERSION)
}

/// The same, but no further than version `last`.
pub(super) fn migrate_to(db: &mut Connection, last: u32) -> Result<(), StoreError> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = version(&transaction)?;
    if found < last {
        MIGRATIONS
            .iter()
            .take(last as usize)
            .skip(found as usize)
            .try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
        transaction.pragma_update(None, "user_version", last)?;
    }
    Ok(transaction.commit()?)
}
