//! Players, through the real programs: codes, games that wait, and a server that is killed.

use std::process::Command;

use tempfile::TempDir;

use crate::durability::{exported, store};
use crate::harness::{Running, Server, Terminal, binary};

/// Someone at a terminal in line mode, with a home of their own.
fn person(server: &Server, home: &TempDir, flags: &str) -> Terminal {
    Terminal::client(home.path(), &format!("{} --plain {flags}", server.address()))
}

fn code_of(terminal: &mut Terminal) -> String {
    let screen = terminal.press("code\r").shows("Keep it secret").screen().contents();
    screen.lines().find_map(|line| line.strip_prefix("Code: ")).unwrap().to_owned()
}

/// Runs a script as the player with `code`, to its end.
fn script(server: &Server, code: &str, flags: &str, lines: &str) -> Running {
    let mut command = Command::new(binary("ttt-client"));
    command.arg(server.address()).args(flags.split_whitespace()).env("TTT_PLAYER", code);
    let mut script = Running::spawn(&mut command);
    assert_eq!(script.types(lines).finish(), Some(0), "{:#?}", script.stdout.lines);
    script
}

#[test]
fn two_friends_make_a_move_each_time_that_the_server_is_killed() {
    let ((folder, path), homes) = (store(), [TempDir::new().unwrap(), TempDir::new().unwrap()]);
    let mut server = Server::start(&["--db", &path]);
    let mut ada = person(&server, &homes[0], "--name Ada --room tea");
    ada.shows("Waiting for your friend");
    let ada_code = code_of(&mut ada);
    assert_eq!(ada.press("quit\r").finish(), 0);
    server.process.kill();

    server = Server::start(&["--db", &path]);
    let mut bo = person(&server, &homes[1], "--name Bo --room tea");
    bo.shows("You are O, playing against Ada.").shows("This game waits for 30 days");
    let codes = [ada_code, code_of(&mut bo)];
    for (turn, cell) in ["a1", "a2", "b1", "b2"].into_iter().enumerate() {
        server.process.kill();
        server = Server::start(&["--db", &path]);
        let script = script(&server, &codes[turn % 2], "", &format!("continue;{cell};later"));
        assert_eq!(script.count("Error"), 0, "{:#?}", script.stdout.lines);
        assert_eq!(exported(&path)[0].moves.len(), turn + 1);
    }
    let file = folder.path().join("mine.jsonl");
    let lines = format!("c1;download {};quit", file.display());
    assert_eq!(script(&server, &codes[0], "--room tea", &lines).count("Saved 1 game"), 1);

    let record = &exported(&path)[0];
    assert_eq!((&*record.x, &*record.o), ("Ada", "Bo"));
    assert_eq!(record.players.map(|it| (it.x, it.o)), Some((Some(1), Some(2))));
    let saved = std::fs::read_to_string(file).unwrap();
    assert_eq!(serde_json::from_str::<ttt_protocol::Record>(&saved).unwrap(), *record);
    server.process.kill();
    let stored =
        ["", "-wal"].map(|part| std::fs::read(format!("{path}{part}")).unwrap_or_default());
    for code in codes {
        assert!(!stored.concat().windows(code.len()).any(|bytes| bytes == code.as_bytes()));
    }
}

#[test]
fn two_clients_of_one_account_play_each_other_and_the_later_is_a_guest() {
    let (server, home) = (Server::start(&[]), TempDir::new().unwrap());
    let mut first = person(&server, &home, "USER=ada");
    first.shows("Waiting for an opponent");
    let mut second = person(&server, &home, "USER=ada");
    first.shows("You are X, playing against ada (guest).");
    second.shows("You are O, playing against ada.").press("code\r").shows("you are a guest here");
}

#[test]
fn the_full_screen_starts_on_a_game_that_needs_its_player() {
    let (server, home) = (Server::start(&[]), TempDir::new().unwrap());
    let start =
        |flags| Terminal::client(home.path(), &format!("{} --name Ada {flags}", server.address()));
    let mut ada = start("--bot");
    ada.shows("Your turn").press("5").shows("1 b2     2 ");
    ada.press("l").shows("Your games, Ada").shows("against medium bot");
    assert_eq!(ada.press("q").finish(), 0);

    let mut ada = start("");
    ada.shows("your turn, 30 days left").press("\r").shows("Your turn").shows("1 b2");
}

#[test]
fn a_replaced_code_is_kept_and_the_old_one_is_refused() {
    let (server, home) = (Server::start(&[]), TempDir::new().unwrap());
    let mut ada = person(&server, &home, "--name Ada --room tea");
    let old = code_of(ada.shows("Waiting for your friend"));
    ada.press("new code\r").shows("Type it again").press("new code\r").shows("no longer works");
    assert_eq!(ada.press("quit\r").finish(), 0);
    person(&server, &home, "--name Ada --bot").shows("Your name is Ada.");
    person(&server, &home, "--name Ada --bot --guest")
        .shows("Your turn")
        .press("score\r")
        .shows("Ada (guest) 0");
    let mut stale = person(&server, &home, &format!("TTT_PLAYER={old}"));
    assert_eq!(stale.shows("has been replaced").finish(), 1);
}
