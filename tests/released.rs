//! Today's programs with a release's, which `scripts/check-compat` builds.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value};
use tempfile::TempDir;

use crate::harness::{Running, Server, Terminal, binary};

/// Finds one release's programs by name.
type Release = fn(&str) -> PathBuf;

fn released(name: &str) -> PathBuf {
    // Today's programs may have to be built, which must not happen while an old client waits for them.
    binary(name);
    Path::new(&std::env::var_os("TTT_RELEASED").expect("run scripts/check-compat")).join(name)
}

fn server(release: Release, port: u16, db: &Path) -> Server {
    let mut command = Command::new(release("ttt-server"));
    Server::from(command.args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--db"]).arg(db))
}

fn client(release: Release, server: &Server, flags: &str) -> Running {
    Running::spawn(Command::new(release("ttt-client")).arg(server.address()).args(flags.split(' ')))
}

fn export(release: Release, db: &Path) -> Vec<Map<String, Value>> {
    let output = Command::new(release("ttt-server")).arg("--export").arg("--db").arg(db).output();
    let records = serde_json::Deserializer::from_slice(&output.as_ref().unwrap().stdout);
    records.into_iter().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs the released programs"]
fn old_and_new_clients_play_each_other_on_either_server() {
    for release in [released, binary] {
        let server = server(release, 0, Path::new(":memory:"));
        let mut old = client(released, &server, "--name Old --clock 5+3");
        old.expect("Waiting");
        let mut new = client(binary, &server, "--name New");
        old.types("say hello;a1;b1;c1;rematch;a2;b2");
        new.types("a2;b2;rematch;say again;a1;b1;c1");
        for player in [&mut old, &mut new] {
            assert_eq!(player.finish(), Some(0));
            let counts = ["X wins: a1 b1 c1", "Chat from", "Error"].map(|line| player.count(line));
            assert_eq!(counts, [2, 2, 0], "{:#?}", player.stdout.lines);
        }
    }
}

#[test]
#[ignore = "needs the released programs"]
fn a_store_that_was_killed_exports_and_resumes_whole() {
    let folder = TempDir::new().unwrap();
    let db = folder.path().join("games.db");
    let mut old = server(released, 0, &db);
    let mut ada = client(released, &old, "--name Ada --room tea --clock 10+0");
    ada.expect("Waiting");
    let mut bo = client(released, &old, "--name Bo --room tea");
    ada.types("a1;b1;c1;rematch");
    bo.types("a2;b2;rematch;b2").expect("X plays b2");
    let mut solo = client(released, &old, "--bot --board gomoku");
    solo.types("h8").expect("O plays");
    old.process.kill();

    let (now, then) = (export(binary, &db), export(released, &db));
    assert_eq!((now.len(), then.len()), (3, 3));
    for (now, then) in now.iter().zip(&then) {
        assert!(then.iter().all(|(field, value)| now[field] == *value), "{now:?} {then:?}");
    }

    let _new = server(binary, old.port, &db);
    assert!(solo.expect("Moves: ").starts_with("Moves: X h8, O "));
    solo.types("resign").expect("O wins: X resigned");
    ada.expect("Position: .../.X./... o 3");
    assert_eq!(ada.expect("Your turn"), "Your turn (10:00 left)");
    ada.types("a1;a2");
    bo.types("b1;b3").expect("Score: Bo 1, Ada 1");
    let after = export(binary, &db);
    assert!(after.len() == 3 && after[0] == now[0] && after[2]["reason"] == "line");
}

#[test]
#[ignore = "needs the released programs"]
fn a_seat_file_returns_to_its_game() {
    let (home, server) = (TempDir::new().unwrap(), Server::start(&[]));
    let flags = format!("{} --hotseat --board 4 --name Ada", server.address());
    let mut old = Terminal::start(&released("ttt-client"), home.path(), &flags);
    old.shows("Your turn, X").press("c4\r").shows("Your turn, O");
    drop(old);
    Terminal::client(home.path(), &flags).shows("Your turn, O").shows("1 c4");
}

#[test]
#[ignore = "needs the released programs"]
fn an_old_client_plays_a_player_under_the_rules_that_it_knows() {
    let (home, server) = (TempDir::new().unwrap(), Server::start(&[]));
    let mut new = Terminal::client(
        home.path(),
        &format!("{} --plain --name Ada --room tea", server.address()),
    );
    new.shows("Waiting for your friend");
    let mut old = Terminal::start(
        &released("ttt-client"),
        home.path(),
        &format!("{} --plain --name Ada --room tea", server.address()),
    );
    new.shows("playing against Ada (guest).").press("later\r").shows("cannot wait").press("quit\r");
    old.shows("O wins: X left the game");
}

#[test]
#[ignore = "needs the released programs"]
fn an_old_client_plays_from_an_even_start_and_is_kept_out_of_swap2() {
    let server = server(binary, 0, Path::new(":memory:"));
    let mut waiting =
        ["--room even --board 7x7:4 --opening even", "--room swap --board gomoku --opening swap2"]
            .map(|flags| client(binary, &server, flags));
    waiting.iter_mut().for_each(|new| drop(new.expect("Waiting")));
    assert_eq!(
        client(released, &server, "--room even").expect("Position"),
        waiting[0].expect("Position")
    );
    let mut old = client(released, &server, "--room swap");
    assert_eq!((old.finish(), old.count("You are")), (Some(1), 0));
    // The client of 0.1 shows no words from a server outside a game.
    let has_notices = old.count("The link is") > 0;
    assert_eq!(
        old.count("From the host: That game is played with swap2"),
        usize::from(has_notices)
    );
}
