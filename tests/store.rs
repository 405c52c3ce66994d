//! Damage stays local, and backups restore.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rusqlite::Connection;
use tempfile::TempDir;
use ttt_protocol::Record;

use crate::durability::{exported, store};
use crate::harness::{Finished, Running, Server, binary, run};

const ANY_PORT: [&str; 4] = ["--bind", "127.0.0.1", "--port", "0"];

/// Plays `games` to their end, and leaves one more after a move, at b2.
fn play(server: &Server, games: usize) -> Running {
    let mut player = server.client("--hotseat --retry 0");
    for _ in 0..games {
        player.types("a1;a2;b1;b2;c1;rematch");
    }
    player.types("b2;say done").expect("Chat from");
    player
}

/// Leaves the store with what [`play`] plays, by way of `signal`.
fn fill(path: &str, games: usize, signal: &str) {
    let mut server = Server::start(&["--db", path]);
    let _player = play(&server, games);
    server.process.signal(signal);
    server.process.finish();
}

fn sqlite(path: &str, sql: &str) -> Connection {
    let db = Connection::open(path).unwrap();
    db.execute_batch(sql).unwrap();
    db
}

fn backup(path: &str, to: &str) -> Finished {
    run("ttt-server", &["--db", path, "--backup", to], "")
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn chmod(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[track_caller]
fn assert_refused(command: &mut Command, path: &str, cause: &str) {
    let mut server = Running::spawn(command.args(ANY_PORT).args(["--db", path]));
    let error = server.stderr.expect("Error: ");
    assert!(error.contains(cause), "{error}");
    assert_eq!((server.finish(), server.stdout.lines.len()), (Some(1), 0));
}

fn server() -> Command {
    Command::new(binary("ttt-server"))
}

/// Runs `ttt-server` as a user whom permissions bind, which root is not.
struct OrdinaryUser(TempDir);

impl OrdinaryUser {
    fn new() -> Self {
        // A copy, since the build may lie where only root can go.
        let folder = TempDir::new().unwrap();
        let copy = Command::new("cp").arg(binary("ttt-server")).arg(folder.path()).status();
        assert!(copy.unwrap().success());
        chmod(folder.path(), 0o755);
        chmod(folder.path().join("ttt-server"), 0o755);
        Self(folder)
    }

    fn server(&self) -> Command {
        const NOBODY: u32 = 65534;
        let mut command = Command::new(self.0.path().join("ttt-server"));
        if self.0.path().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

#[test]
fn a_damaged_room_is_set_aside_unchanged_and_the_rest_are_served() {
    let (_folder, path) = store();
    let mut server = Server::start(&["--db", &path]);
    let mut sound = server.client("--hotseat");
    sound.types("b2").expect("X plays b2");
    let _damaged = play(&server, 0);
    server.process.kill();
    sqlite(&path, "UPDATE rooms SET moves = 'b2 b2 ', step = 2 WHERE id = 2");

    let mut server = Server::start_on(server.port, &["--db", &path]);
    assert!(server.process.stderr.expect("").contains("room 2 is damaged: move 2, b2, is illegal"));
    sound.types("a1").expect("O plays a1");
    let _newcomer = play(&server, 1);
    let moves =
        sqlite(&path, "").query_one("SELECT moves FROM rooms WHERE id = 2", [], |row| row.get(0));
    assert_eq!(moves, Ok("b2 b2 ".to_owned()));
}

#[test]
fn a_file_that_is_damaged_as_a_whole_is_refused_before_the_banner() {
    let (folder, path) = store();
    fill(&path, 20, "TERM");
    let mut half = fs::read(&path).unwrap();
    half.truncate(half.len() / 2);
    fs::write(&path, &half).unwrap();
    assert_refused(&mut server(), &path, "it is damaged; move it away");
    assert!(fs::read(&path).unwrap() == half);
    assert!(backup(&path, &format!("{path}.copy")).stderr.contains("it is damaged"));
    assert!(names(folder.path()).iter().all(|name| name.starts_with("games.")));
}

#[test]
fn an_export_prints_the_sound_games_and_names_the_others() {
    let (_folder, path) = store();
    fill(&path, 5, "TERM");
    sqlite(
        &path,
        "UPDATE games SET record = '{' WHERE id = 1;
        UPDATE games SET record = CAST(x'ff' AS TEXT) WHERE id = 2;
        UPDATE games SET record = replace(record, 'a2', 'a1') WHERE id = 4",
    );
    let export = run("ttt-server", &["--db", &path, "--export"], "");
    let named: Vec<_> =
        export.stderr.lines().filter_map(|line| line.split(" is ").next()).collect();
    assert_eq!(named, ["Error: game 1", "Error: game 2", "Error: game 4"]);
    assert_eq!((export.status, export.stdout.lines().count()), (Some(1), 3));
}

#[test]
fn a_read_only_store_is_refused_at_the_start() {
    let user = OrdinaryUser::new();
    let cases =
        [("TERM", "games.db"), ("TERM", "."), ("KILL", "games.db-wal"), ("KILL", "games.db-shm")];
    for (signal, read_only) in cases {
        let (folder, path) = store();
        fill(&path, 1, signal);
        let before = names(folder.path());
        before.iter().for_each(|name| chmod(folder.path().join(name), 0o666));
        chmod(folder.path(), 0o777);
        chmod(folder.path().join(read_only), 0o555);
        assert_refused(&mut user.server(), &path, "read-only");
        assert_eq!(names(folder.path()), before);
        chmod(folder.path(), 0o700);
    }
}

#[test]
fn a_stopped_store_exports_from_a_read_only_folder() {
    let user = OrdinaryUser::new();
    for (signal, lacks_index) in [("TERM", false), ("KILL", false), ("KILL", true)] {
        let (folder, path) = store();
        fill(&path, 2, signal);
        if lacks_index {
            fs::remove_file(format!("{path}-shm")).unwrap();
        }
        names(folder.path()).iter().for_each(|name| chmod(folder.path().join(name), 0o444));
        chmod(folder.path(), 0o555);
        let mut export = Running::spawn(user.server().args(["--db", &path, "--export"]));
        assert_eq!((export.finish(), export.count("{")), (Some(0), 3), "{signal}");
        chmod(folder.path(), 0o700);
    }
}

#[test]
fn a_live_store_is_refused_even_with_its_lock_file_deleted() {
    let (_folder, path) = store();
    let mut first = Server::start(&["--db", &path]);
    fs::remove_file(format!("{path}-lock")).unwrap();
    for _ in 0..2 {
        assert_refused(&mut server(), &path, "another ttt-server is using it");
    }
    let _player = play(&first, 1);
    first.process.kill();
    Server::start(&["--db", &path]);
    // A program that only reads keeps no server from starting again.
    let _reader = sqlite(&path, "SELECT 1 FROM games WHERE false");
    Server::start(&["--db", &path]);
    assert_eq!(exported(&path).len(), 2);
}

#[test]
fn play_waits_for_another_programs_write_lock() {
    let (_folder, path) = store();
    let mut server = Server::start(&["--db", &path]);
    let mut player = server.client("--hotseat");
    player.types("b2").expect("X plays b2");
    let other = sqlite(&path, "BEGIN IMMEDIATE");
    player.types("a1");
    while !server.process.stderr.expect("").contains("play is paused") {}
    assert_eq!(exported(&path)[0].moves.len(), 1);
    drop(other);
    player.expect("O plays a1");
    assert_eq!(exported(&path)[0].moves.len(), 2);
}

#[test]
fn a_path_is_never_a_uri_and_a_new_store_is_private() {
    let (folder, name) = (TempDir::new().unwrap(), "file:u.db?mode=memory");
    let in_folder = |flags: &[&str]| {
        let mut command = server();
        command.current_dir(folder.path()).args(["--db", name]).args(flags);
        command
    };
    let server = Server::from(&mut in_folder(&ANY_PORT));
    let _player = play(&server, 1);
    assert!(in_folder(&["--backup", "file:v.db?%41"]).status().unwrap().success());
    let paths: Vec<PathBuf> =
        names(folder.path()).iter().map(|name| folder.path().join(name)).collect();
    let modes: Vec<_> = paths.iter().map(|path| path.metadata().unwrap().mode() & 0o777).collect();
    assert_eq!(modes, [0o600; 6]);
    for name in [name, "file:v.db?%41"] {
        assert_eq!(exported(folder.path().join(name).to_str().unwrap()).len(), 2);
    }
}

#[test]
fn a_backup_of_a_running_server_restores_as_the_manual_says() {
    let ((folder, path), (old, _), (backups, copy)) = (store(), store(), store());
    let mut running = Server::start(&["--db", &path]);
    let mut player = running.client("--hotseat");
    player.types("b2").expect("X plays b2");
    // A reader keeps the games that follow in the log alone.
    let reader = sqlite(&path, "BEGIN; SELECT 1 FROM games WHERE false");
    let _other = play(&running, 20);
    assert_eq!(backup(&path, &copy).status, Some(0));
    let games = exported(&path);
    assert_eq!((games.len(), &exported(&copy)), (22, &games));
    assert_eq!(names(backups.path()), ["games.db"]);
    drop(reader);
    let _later = play(&running, 3);
    assert!(backup(&path, &copy).stderr.contains("that file exists"));
    running.process.kill();

    // Copied over a store that was killed, it would be mixed with that store's log.
    fs::copy(&copy, &path).unwrap();
    assert_refused(&mut server(), &path, "move the -wal and -shm files away");

    for name in names(folder.path()).iter().filter(|name| name.starts_with("games.db")) {
        fs::rename(folder.path().join(name), old.path().join(name)).unwrap();
    }
    assert_eq!(backup(&copy, &path).status, Some(0));
    assert_eq!(exported(&path), games);
    let _restored = Server::start_on(running.port, &["--db", &path]);
    player.types("a1").expect("O plays a1");
}

#[test]
fn a_saved_game_keeps_its_start_across_a_restart_if_the_player_saw_it_begin() {
    let (folder, path) = store();
    let mut server = Server::start(&["--db", &path]);
    let (mut x, _o) = server.pair("--clock 10+0");
    server.process.kill();
    let server = Server::start_on(server.port, &["--db", &path]);
    x.expect("You are X");
    let mut watcher = server.client("--watch=1");
    watcher.expect("Position");
    x.types("resign").expect("O wins");
    let saved = [&mut x, &mut watcher].map(|person| {
        let file = folder.path().join("saved.json");
        person.types(&format!("save! {}", file.display())).expect("Saved");
        let record: Record = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        (record.started.is_some(), record.clock, record.bots)
    });
    assert_eq!(saved, [true, false].map(|saw| (saw, "10+0".parse().ok(), Some(Vec::new()))));
}

#[tokio::test]
async fn a_hangup_stops_the_server_cleanly_unless_it_is_ignored() {
    // With a handler here, children get the usual action even if the tests run under nohup.
    let _handler = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup());
    let (folder, path) = store();
    fill(&path, 1, "HUP");
    assert_eq!(names(folder.path()), ["games.db", "games.db-lock", "games.key"]);

    let mut nohup = Command::new("nohup");
    let server = Server::from(nohup.arg(binary("ttt-server")).args(ANY_PORT).args(["--db", &path]));
    server.process.signal("HUP");
    let _player = play(&server, 1);
    assert_eq!(exported(&path).len(), 4);
}

#[test]
fn a_slow_reader_of_an_export_holds_up_nothing() {
    let (_folder, path) = store();
    fill(&path, 1, "TERM");
    // Far more than a pipe holds.
    let double = "INSERT INTO games (ended, record) SELECT ended, record FROM games;";
    sqlite(&path, &double.repeat(13));
    let running = Server::start(&["--db", &path]);
    let (mut pipe, end) = std::io::pipe().unwrap();
    let mut export = server().args(["--db", &path, "--export"]).stdout(end).spawn().unwrap();
    pipe.read_exact(&mut [0]).unwrap();

    let _player = play(&running, 1);
    // This empties the log only if nobody is reading the store.
    let (db, sql) = (sqlite(&path, ""), "PRAGMA wal_checkpoint(TRUNCATE)");
    let is_held_up = || db.query_one(sql, [], |row| row.get::<_, bool>(0)).unwrap();
    let deadline = std::time::Instant::now() + crate::harness::PATIENCE;
    while is_held_up() {
        assert!(std::time::Instant::now() < deadline);
    }
    assert_eq!(std::io::read_to_string(pipe).unwrap().lines().count(), 8192 + 1);
    assert!(export.wait().unwrap().success());
}
