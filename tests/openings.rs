//! Even starts, swap2 and the exact rule, through the real programs.

use std::process::Command;

use crate::harness::{Running, Server, binary, run};

/// A client whose seat our own engine plays.
pub(crate) fn engine_client(server: &Server, level: &str, flags: &str) -> Running {
    let engine = format!("'{}' gomocup --level {level}", binary("ttt-engine").display());
    let mut command = Command::new(binary("ttt-client"));
    command.arg(server.address()).args(["--time", "600", "--engine", &engine]);
    Running::spawn(command.args(flags.split_whitespace()))
}

#[test]
fn a_quick_game_begins_with_marks_and_3x3_says_that_it_has_none() {
    let mut player = Running::client("--board 7x7:4 --opening even");
    let start = player.expect("Position: ");
    assert!(start.contains('X') && start.contains('O'), "{start}");
    let refused = run("ttt-client", &["--opening", "even"], "");
    assert!(
        refused.status == Some(1) && refused.stderr.contains("has no even start"),
        "{refused:?}"
    );
    let refused = run("ttt-client", &["--opening", "swap2", "--board", "4:3"], "");
    assert!(refused.status == Some(2) && refused.stderr.contains("4 or more"), "{refused:?}");
}

#[test]
fn a_script_and_netcat_play_swap2_to_the_end() {
    let server = Server::start(&[]);
    let mut opener = server.client("--room tea --board 7x7:4= --opening swap2");
    opener.types("a1;a7;b1;take x;d1;c1").expect("Waiting");
    let mut guest = server.guest();
    guest.types("room tea", "Your turn: pick a side");
    guest.types("c7;g4", "Your opponent takes X");
    guest.types("e7", "X plays d1");
    guest.types("g7", "X wins: a1 b1 c1 d1");
    assert_eq!((opener.finish(), opener.count("Error")), (Some(0), 0));
}

#[test]
fn speech_names_no_side_before_one_is_picked() {
    let spoken =
        run("ttt-client", &["--speech", "--level=easy", "--board=9:5", "--opening=swap2"], "");
    assert!(spoken.stdout.contains("You are playing against easy bot.\n"), "{}", spoken.stdout);
    assert!(!spoken.stdout.contains("You are X") && !spoken.stdout.contains("You are O"));
}

#[test]
fn a_game_that_is_saved_in_swap2_goes_on_from_the_same_stage() {
    let folder = tempfile::tempdir().unwrap();
    let stages = [("", ": pick a side"), (";a2;b2", ": pick a side"), (";take o", ", O")];
    for (more, task) in stages {
        for name in ["game.json", "game.sgf"] {
            let file = folder.path().join(name).display().to_string();
            let script = format!("e5;e6;f5{more};save! {file};quit;").replace(';', "\n");
            run("ttt-client", &["--hotseat", "--board=9:5", "--opening=swap2"], script);
            let opened = run("ttt-client", &["--open", &file], "quit\n");
            assert!(
                opened.stdout.contains(&format!("Your turn{task}")),
                "{name}{more}: {opened:?}"
            );
        }
    }
}

#[test]
fn an_engine_plays_swap2_against_the_bot_from_either_side() {
    let server = Server::start(&[]);
    for side in ["x", "o"] {
        let mut player = engine_client(
            &server,
            "easy",
            &format!("--level easy --board 6:4 --opening swap2 --as {side}"),
        );
        let counts = (player.finish(), player.count("Error"), player.count("You are "));
        assert_eq!(counts, (Some(0), 0, 2), "{:#?}", player.stdout.lines);
    }
}
