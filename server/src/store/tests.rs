//! The store against the hall, and against files that it must not touch.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Map, Value, json};
use tempfile::TempDir;
use ttt_protocol::wire::Token;

use super::*;
use crate::hall::Change;
use crate::hall::tests::Stage;

impl Store {
    fn commit<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<(), StoreError> {
        let write = |records: &dyn Records| changes.into_iter().for_each(|it| records.write(it));
        self.turn(2_000_000_000, write)
    }
}

/// A store as each version wrote it, and what it exported. Each holds [`evening`], and from
/// version 3 on [`club_night`] too.
const FIXTURES: [(&[u8], &str); schema::VERSION as usize] = [
    (include_bytes!("fixtures/version-1.db"), include_str!("fixtures/version-1.jsonl")),
    (include_bytes!("fixtures/version-2.db"), include_str!("fixtures/version-2.jsonl")),
    (include_bytes!("fixtures/version-3.db"), include_str!("fixtures/version-3.jsonl")),
];

/// A timed rematch in a room, a bot game, a game that one player left, and one that both did.
fn evening() -> Stage {
    evening_on(Stage::new())
}

fn evening_on(mut stage: Stage) -> Stage {
    stage.types(0, "name Zoë ') OR 1=1 --;clock 3+2;room secret-word");
    stage.types(1, "room secret-word");
    stage.plays("a1 a2 b1 b2 c1");
    (0..2).for_each(|who| stage.types(who, "rematch"));
    stage.waits(7.0);
    stage.plays("b2 a1");
    stage.types(2, "board gomoku;bot hard;h8");
    stage.types(3, "play");
    stage.types(4, "play;quit");
    stage.types(5, "bot;b2;quit");
    stage
}

/// Two players with a finished game, a rematch that waits, chat, an invitation, and a rated game
/// of swap2 in a paused tournament.
fn club_night(stage: &mut Stage) {
    for (who, lines) in [(10, "name Ada;room tea"), (11, "name Bo;room tea")] {
        stage.signs_in(who, who);
        stage.types(who, lines);
    }
    let turns = [
        "a1",
        "a2",
        "b1",
        "b2",
        "c1;rematch",
        "rematch;b2;say your turn",
        "later;board 4;room cake",
    ];
    turns.iter().zip([10, 11].into_iter().cycle()).for_each(|(lines, who)| stage.types(who, lines));
    stage.types(12, "board 4;opening swap2;organise cup");
    (10..12).for_each(|who| stage.types(who, "tournament cup"));
    stage.types(12, "add easy;remove easy bot;start");
    stage.waits(1.0);
    stage.types(10, "a1;a2;b1");
    stage.types(11, "take x;resign");
    stage.types(12, "result 1 draw;hold");
    (10..13).for_each(|who| stage.drops(who));
}

fn stage_on(path: &Path) -> Stage {
    Stage::on(crate::Settings::default(), Store::open(path).unwrap())
}

#[test]
#[ignore = "rewrites the newest fixture, which must not change once it is released"]
fn write_the_newest_fixture() {
    let (_folder, path) = scratch();
    club_night(&mut evening_on(stage_on(&path)));
    let name = format!("src/store/fixtures/version-{}", schema::VERSION);
    fs::write(format!("{name}.jsonl"), exported(&path)).unwrap();
    fs::copy(&path, format!("{name}.db")).unwrap();
}

#[test]
fn an_older_store_is_copied_as_it_was_before_it_is_migrated() {
    for (version, (bytes, _)) in (1..).zip(FIXTURES) {
        let (_folder, path) = scratch();
        let copy = files::beside(&path, &format!(".v{version}"));
        fs::write(&path, bytes).unwrap();
        drop(Store::open(&path).unwrap());
        assert_eq!(copy.exists(), version < schema::VERSION);
        if copy.exists() {
            assert_eq!(schema::version(&Connection::open(&copy).unwrap()).unwrap(), version);
            assert_eq!(exported(&copy), exported(&path));
        }
    }
}

#[test]
fn players_and_all_that_waits_for_them_open_whole() {
    let (_folder, path) = scratch();
    fs::write(&path, FIXTURES[2].0).unwrap();
    let mut stage = stage_on(&path);
    stage.signs_in(10, 10);
    stage.types(10, "mine;past;continue;ladder 4;tournament cup;standings;results");
    let heard = stage.heard(10).join("\n");
    for line in [
        "Your name is Ada.",
        "against Bo, 3x3, 3 in a row, your turn",
        "an invitation, 4x4, 4 in a row, not taken yet",
        "Against Bo on 3x3, 3 in a row: won 1, drawn 0, lost 0.",
        "Moves: X b2.",
        "Chat from Bo (X): your turn",
        "1  Ada   1662?",
        "Paused by the organiser.",
        "Game 1: Bo against Ada, drawn, as the organiser ruled.",
    ] {
        assert!(heard.contains(line), "no {line:?} in {heard}");
    }
}

#[test]
fn no_record_names_a_deleted_player_not_even_one_that_was_called_off() {
    let (_folder, path) = scratch();
    let mut stage = stage_on(&path);
    stage.signs_in(0, 0);
    stage.types(0, "name Ada;bot;resign;bot;b2;delete me;delete me");
    let records = exported(&path);
    assert_eq!(records.matches(r#""x":"Deleted player""#).count(), 2, "{records}");
    assert!(!records.contains("Ada") && !records.contains(r#""x":1"#));
}

fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.db");
    (folder, path)
}

fn exported(path: &Path) -> String {
    let mut output = Vec::new();
    assert!(export(path, &mut output).unwrap().is_empty());
    String::from_utf8(output).unwrap()
}

fn objects(lines: &str) -> Vec<Map<String, Value>> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sqlite(path: &Path, sql: &str) {
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_record_keeps_its_own_start_its_clock_and_its_bots() {
    let ((_folder, path), stage) = (scratch(), evening());
    let store = Store::open(&path).unwrap();
    // The games begin a minute apart.
    let mut minutes = 0..;
    for change in &stage.changes {
        store.commit([change]).unwrap();
        if let Change::Began(_) = change {
            let sql = "UPDATE rooms SET started = 60 * ? WHERE started > 3600";
            assert_eq!(store.db.execute(sql, [minutes.next()]), Ok(1));
        }
    }
    let facts = |game: &Map<_, _>| json!([game["started"], game.get("clock"), game["bots"]]);
    assert_eq!(
        objects(&exported(&path)).iter().map(facts).collect::<Value>(),
        json!([
            ["1970-01-01T00:00:00Z", "3+2", []],
            ["1970-01-01T00:03:00Z", null, []],
            ["1970-01-01T00:04:00Z", null, ["o"]],
            ["1970-01-01T00:01:00Z", "3+2", []],
            ["1970-01-01T00:02:00Z", null, ["o"]],
        ])
    );
}

#[test]
fn what_was_committed_comes_back_and_no_secret_is_in_it() {
    let ((_folder, path), stage) = (scratch(), evening());
    let store = Store::open(&path).unwrap();
    stage.changes.iter().for_each(|change| store.commit([change]).unwrap());
    assert_eq!(exported(&path).lines().count(), 5);
    drop(store);

    assert_eq!(Store::open(&path).unwrap().rooms().unwrap(), stage.saved());
    let (bytes, token) = (fs::read(&path).unwrap(), Token([1; 16]));
    let (hex, json) = (token.to_string(), serde_json::to_string(&token).unwrap());
    for secret in [b"secret-word", &token.0[..], hex.as_bytes(), json.as_bytes()] {
        assert!(!bytes.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn a_move_reaches_its_room_once_whenever_it_leaves_the_list_of_latest_moves() {
    let mut stage = Stage::new();
    stage.types(0, "board 4;clock 3+2;hotseat;a1;b1;c1;undo;d4;a2");
    for moment in 0..=stage.changes.len() {
        let (_folder, path) = scratch();
        let store = Store::open(&path).unwrap();
        let (earlier, later) = stage.changes.split_at(moment);
        store.commit(earlier).unwrap();
        // As if other rooms had played so much that the next move pushes all the earlier ones out.
        let sql = "INSERT INTO latest_moves VALUES (?, 0, 'a1', 1, NULL, NULL)";
        store.db.execute(sql, [moves::KEPT + moves::FOLDED_AT_ONCE - 1]).unwrap();
        store.commit(later).unwrap();
        if later.iter().any(|change| matches!(change, Change::Moved { .. })) {
            let oldest =
                store.db.query_one("SELECT min(id) FROM latest_moves", [], |row| row.get(0));
            assert_eq!(oldest, Ok(moves::KEPT + moves::FOLDED_AT_ONCE - 1));
        }
        let while_open = exported(&path);
        drop(store);
        assert_eq!(Store::open(&path).unwrap().rooms().unwrap(), stage.saved());
        assert_eq!(exported(&path), while_open);
    }
}

#[test]
fn a_room_that_a_history_names_keeps_its_number_to_itself() {
    let (_folder, path) = scratch();
    let mut stage = stage_on(&path);
    stage.signs_in(0, 0);
    stage.types(0, "bot;b2;resign;quit");
    drop(stage);
    let legacy = Store::open(&path).unwrap().legacy().unwrap();
    assert_eq!((legacy.rooms.len(), legacy.last_room), (0, 1));
}

#[test]
fn a_store_of_each_version_opens_whole() {
    for (bytes, records) in FIXTURES {
        let (_folder, path) = scratch();
        fs::write(&path, bytes).unwrap();
        let before = exported(&path);
        assert_eq!(before.lines().count(), records.lines().count());
        for (now, then) in objects(&before).iter().zip(objects(records)) {
            assert!(then.iter().all(|(field, value)| now[field] == *value), "{now:?}");
            assert_eq!(now.get("started"), then.get("started"));
        }
        assert!(fs::read(&path).unwrap() == bytes, "an export changed the store");
        assert_eq!(Store::open(&path).unwrap().rooms().unwrap(), evening().saved());
        assert_eq!(exported(&path), before);
        sqlite(&path, "INSERT INTO bans (address, until) VALUES ('127.0.0.1', 0)");
    }
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    type Make<'a> = &'a dyn Fn(&Path);
    let cases: [(Make<'_>, &str); 3] = [
        (&|path| fs::write(path, "shopping list").unwrap(), "no ttt store"),
        (&|path| sqlite(path, "CREATE TABLE rooms (x)"), "no ttt store"),
        (
            &|path| (drop(Store::open(path)), sqlite(path, "PRAGMA user_version = 99")).1,
            "version 99, from a newer release",
        ),
    ];
    for (make, cause) in cases {
        let (_folder, path) = scratch();
        make(&path);
        let before = fs::read(&path).unwrap();
        for error in [Store::open(&path).err().unwrap(), export(&path, Vec::new()).unwrap_err()] {
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert!(fs::read(&path).unwrap() == before);
    }
}

#[test]
fn a_store_has_one_server_at_a_time() {
    let (_folder, path) = scratch();
    let _first = Store::open(&path).unwrap();
    assert!(matches!(Store::open(&path), Err(StoreError::InUse)));
}

#[test]
fn a_room_that_makes_no_sense_is_named_and_the_others_are_kept() {
    let cases = [
        ("UPDATE play SET moves = 'a1 a1 '", "move 2, a1, is illegal: a1 is taken by X"),
        ("UPDATE play SET moves = 'a1 a2 b1 b2 c1 '", "has no result"),
        ("UPDATE play SET x_ms = NULL", "do not go with its clock"),
        ("UPDATE play SET x_ms = -1", "out of range"),
        ("UPDATE play SET step = -1", "out of range"),
        ("UPDATE rooms SET setup = '{}'", "missing field"),
        ("UPDATE rooms SET start = char(27)", ""),
        ("DELETE FROM play", "Null"),
    ];
    for (sql, cause) in cases {
        let (_folder, path) = scratch();
        fs::write(&path, FIXTURES[0].0).unwrap();
        sqlite(&path, &format!("{sql} WHERE id = 1"));
        let named = export(&path, Vec::new()).unwrap().pop().unwrap().to_string();
        assert!(named.starts_with("room 1 is damaged: ") && named.contains(cause), "{named}");
        assert!(!named.contains('\x1b'));
        assert_eq!(Store::open(&path).unwrap().rooms().unwrap(), evening().saved()[1..]);
    }
}

#[test]
fn whichever_page_is_damaged_the_store_is_refused_untouched_or_it_works() {
    let ((_folder, path), stage) = (scratch(), evening());
    let store = Store::open(&path).unwrap();
    let finished = stage.changes.iter().filter(|change| matches!(change, Change::Archived(..)));
    (0..7).for_each(|_| store.commit(finished.clone()).unwrap());
    store.commit(&stage.changes).unwrap();
    // This leaves free pages.
    store.db.execute_batch("DELETE FROM games WHERE id < 10").unwrap();
    drop(store);
    let whole = exported(&path);
    // The last finished game, and the two in progress.
    let last_games = &whole[whole.rmatch_indices('\n').nth(3).unwrap().0..];
    let (sound, page, mut refused) = (fs::read(&path).unwrap(), PAGE_BYTES as usize, 0);
    for start in (0..sound.len()).step_by(page) {
        let ((_folder, path), mut bytes) = (scratch(), sound.clone());
        // The first 100 bytes say whose file it is.
        bytes[start.max(100)..start + page].fill(0xaa);
        fs::write(&path, &bytes).unwrap();
        match Store::open(&path) {
            Ok(store) => {
                assert_eq!(store.rooms().unwrap(), stage.saved());
                let mut output = Vec::new();
                let left_out = export(&path, &mut output).unwrap();
                assert!(output.ends_with(last_games.as_bytes()), "{start}: {left_out:?}");
                assert_eq!(left_out.is_empty(), output == whole.as_bytes());
                (0..8).for_each(|_| store.commit(&stage.changes).unwrap());
            }
            Err(error) => {
                assert!(matches!(error, StoreError::Damaged), "{start}: {error}");
                assert!(fs::read(&path).unwrap() == bytes);
                refused += 1;
            }
        }
    }
    assert!((1..sound.len() / page).contains(&refused));
}

#[test]
fn the_finished_games_can_be_exported_whatever_has_happened_to_the_others() {
    for (version, table) in
        [(1, "rooms"), (1, "play"), (2, "play"), (3, "rooms"), (3, "latest_moves")]
    {
        let ((_folder, path), mut bytes) = (scratch(), FIXTURES[version - 1].0.to_vec());
        fs::write(&path, &bytes).unwrap();
        let whole = exported(&path);
        let finished = whole.split_inclusive('\n').filter(|line| !line.contains(r#""ended":null"#));
        let sql = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
        let root: u32 =
            Connection::open(&path).unwrap().query_one(sql, [table], |row| row.get(0)).unwrap();
        bytes.chunks_mut(PAGE_BYTES as usize).nth(root as usize - 1).unwrap().fill(0xaa);
        fs::write(&path, &bytes).unwrap();
        let mut output = Vec::new();
        assert!(matches!(export(&path, &mut output), Err(StoreError::Damaged)), "{table}");
        assert_eq!(String::from_utf8(output).unwrap(), String::from_iter(finished));
    }
}

#[test]
fn a_commit_gives_up_on_a_lock_that_lasts() {
    let (_folder, path) = scratch();
    let (store, other) = (Store::open(&path).unwrap(), Connection::open(&path).unwrap());
    store.db.busy_timeout(Duration::ZERO).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(matches!(store.commit(&evening().changes), Err(StoreError::Locked)));
}

#[test]
fn a_copy_of_a_stopped_store_is_not_trusted_if_a_server_ran_meanwhile() {
    let (_folder, path) = scratch();
    fs::write(&path, FIXTURES[0].0).unwrap();
    files::open_private(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let result = copy::read(&path, |_| {
        Store::open(&path).unwrap();
        Ok(())
    });
    assert!(matches!(result, Err(StoreError::Changed)));
}
