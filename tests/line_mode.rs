//! Whole games in line mode, with scripts for players.

use ttt_protocol::Record;

use crate::harness::{Running, Server, binary, run};

const EVERY_CELL: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

fn lines_starting<'a>(text: &'a str, starts: &[&str]) -> Vec<&'a str> {
    text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).collect()
}

#[test]
fn each_two_arrivals_get_their_own_game_and_the_odd_one_waits() {
    let server = Server::start(&[]);
    let ((mut x, mut o), (mut x2, mut o2)) = (server.pair(""), server.pair(""));
    server.client("").expect("Waiting");
    x.types("a1;a2;c2;b3;a3");
    o.types("b1;c1;b2;c3");
    x2.types("b2;c1;a2;b1;c3");
    o2.types("a1;a3;c2;b3;a1;b1");
    for (player, result) in
        [(&mut x, "X wins: a1 a2 a3"), (&mut o, "X wins"), (&mut x2, "Draw"), (&mut o2, "Draw")]
    {
        player.expect(result);
        assert_eq!((player.finish(), player.count("Error")), (Some(0), 0));
    }
}

#[test]
fn the_best_bot_punishes_a_poor_game_with_or_without_a_server() {
    let server = Server::start(&[]);
    for args in [&["--level", "best"][..], &[&server.address(), "--bot", "--level", "best"]] {
        let played = run("ttt-client", args, "a1\nb1\na2\nc2\nb3\nc1\na3\nb2\nc3\n");
        assert_eq!(played.status, Some(0), "{played:?}");
        assert_eq!(lines_starting(&played.stdout, &["X wins", "O wins", "Draw"]).len(), 1);
        assert!(played.stdout.contains("\nO wins: "), "{played:?}");
    }
}

#[test]
fn a_seed_repeats_the_bot() {
    let play =
        || run("ttt-client", &["--level", "random", "--seed", "7", "--as", "o"], EVERY_CELL).stdout;
    assert_eq!(play(), play());
}

#[test]
fn the_flags_set_the_board_and_who_starts() {
    let played =
        run("ttt-client", &["--hotseat", "--board", "4:3", "--first", "o"], "b2\na1\nc2\na2\nd2\n");
    let stable = lines_starting(&played.stdout, &["Board", "Position", "O wins"]);
    assert_eq!(
        stable,
        ["Board: 4x4, 3 in a row.", "Position: ..../..../..../.... o 3", "O wins: b2 c2 d2"]
    );
    assert!(played.stdout.contains("  2  X [O][O][O]\n"), "{}", played.stdout);
}

#[test]
fn a_mistyped_cell_gets_its_own_error_and_keeps_the_turn() {
    let typos = [
        &b"\n0\nd9\n\xc3\xa9\n\xff\n1,2\n"[..],
        "7".repeat(30).as_bytes(),
        b"\n",
        &[b'a'; 100_000],
        b"\nb2\nb2\nquit\n",
    ]
    .concat();
    let played = run("ttt-client", &["--hotseat"], typos);
    let errors = lines_starting(&played.stdout, &["Error:"]);
    let causes = [
        "no cell given",
        "1 to 9",
        "off the board",
        "is no cell",
        "is no cell",
        "column first",
        "1 to 9",
        "no cell or command",
        "taken by X",
    ];
    assert_eq!(errors.len(), causes.len(), "{errors:#?}");
    errors.iter().zip(causes).for_each(|(error, cause)| assert!(error.contains(cause), "{error}"));
    assert_eq!(
        (lines_starting(&played.stdout, &["X plays", "O plays"]), played.status),
        (vec!["X plays b2"], Some(0))
    );
}

#[test]
fn the_end_of_input_resigns_a_live_game() {
    let server = Server::start(&[]);
    let (mut x, mut o) = server.pair("");
    assert_eq!(x.finish(), Some(1));
    o.expect("O wins: X left the game");
    assert_eq!(o.finish(), Some(0));
}

#[test]
fn a_script_claims_the_game_of_an_opponent_who_crashed() {
    let server = Server::start(&["--grace", "0.1"]);
    let (mut x, mut o) = server.pair("");
    x.kill();
    o.expect("Connection lost: Ada");
    o.expect("O wins: X did not come back");
    assert_eq!(o.finish(), Some(0));
}

#[test]
fn speech_has_no_grid_and_says_each_move_once() {
    let played =
        run("ttt-client", &["--hotseat", "--speech"], "b2\nrow 2\nboard\nhint\nresign\nreview\n");
    assert_eq!(
        lines_starting(&played.stdout, &["X plays", "Position", "Row"]),
        ["X plays b2", "Row 2: a2 empty, b2 X, c2 empty."]
    );
    assert!(
        !played.stdout.contains(['|', '/', '[']) && !played.stdout.contains("  "),
        "{}",
        played.stdout
    );
}

#[test]
fn the_coach_hints_and_reviews_but_never_helps_against_a_person() {
    let played = run("ttt-client", &["--from", "XX./OO./... x"], "hint\nc1\n");
    assert!(lines_starting(&played.stdout, &["Hint: c1 "]).len() == 1, "{played:?}");
    let played = run("ttt-client", &["--hotseat"], "a1\nb1\nb2\nc3\na3\na2\nc1\nreview\n");
    assert!(
        played.stdout.contains("Move 2, O b1, lost the game; only b2 holds the draw"),
        "{}",
        played.stdout
    );

    let server = Server::start(&[]);
    let (mut x, _o) = server.pair("");
    x.types("hint;review").expect("Error: hints are only");
    x.expect("Error: a review comes after the game");
}

#[test]
fn saving_never_overwrites_silently() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.json");
    let saved = || {
        serde_json::from_str::<Record>(&std::fs::read_to_string(&path).unwrap())
            .unwrap()
            .moves
            .len()
    };
    let mut player = Running::client("--hotseat");
    player.types(&format!("b2;save {}", path.display())).expect("Saved");
    assert!(
        player.types(&format!("a1;save {}", path.display())).expect("Error:").contains("exists")
    );
    assert_eq!(saved(), 1);
    player.types(&format!("save! {}", path.display())).expect("Saved");
    assert_eq!(saved(), 2);
    assert_eq!(run("ttt-engine", &["review", path.to_str().unwrap()], "").status, Some(0));
}

#[test]
fn an_engine_plays_the_seat_with_no_input() {
    let engine = format!("'{}' gomocup --level best", binary("ttt-engine").display());
    let played = run("ttt-client", &["--level", "best", "--engine", &engine], "");
    assert_eq!(
        (played.status, lines_starting(&played.stdout, &["Draw"]).len()),
        (Some(0), 1),
        "{played:?}"
    );

    assert!(played.stdout.contains("Score: ttt-engine 0"), "{played:?}");

    let failed = run("ttt-client", &["--engine", "no-such-program-anywhere"], "");
    assert_eq!((failed.status, failed.stdout.as_str()), (Some(2), ""));
    assert!(failed.stderr.contains("no-such-program-anywhere"));
}

#[test]
fn a_script_may_play_offline_as_fast_as_it_likes() {
    let played = run("ttt-client", &["--hotseat"], "resign\nrematch\n".repeat(1000) + "quit\n");
    assert_eq!(
        (played.status, lines_starting(&played.stdout, &["You are"]).len()),
        (Some(0), 1001)
    );
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_has_its_stderr_shown_line_by_line() {
    let crash = "echo first >&2; echo second >&2; exit 1";
    for (before, status) in [("", 2), ("read -r a; read -r b; echo OK; read -r c;", 1)] {
        let failed = run("ttt-client", &["--engine", &format!("sh -c '{before}{crash}'")], "");
        assert_eq!(failed.status, Some(status));
        assert!(failed.stderr.ends_with("\n  | first\n  | second\n"), "{failed:?}");
        assert_eq!(failed.stdout.contains(&failed.stderr), status == 1, "{failed:?}");
    }
}

#[test]
fn the_bot_keeps_its_level_for_the_next_game() {
    let played = run("ttt-client", &["--level", "hard"], "resign\nbot\nquit\n");
    assert_eq!(
        lines_starting(&played.stdout, &["You are"]),
        ["You are X, playing against hard bot."; 2]
    );
}

#[test]
fn a_script_retries_a_mistake_and_its_lines_are_saved_as_sgf_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    let file = file.to_str().unwrap();
    let script = format!("a1\nb1\nb2\nc3\na3\na2\nc1\nreview\nretry\nb2\nsave {file}\n");
    let first = run("ttt-client", &["--hotseat"], &script);
    assert!(first.stdout.contains("b2 is a better move.\nSolved!"), "{first:?}");
    let again = run("ttt-client", &["--open", file], "branch 1\nmain line\nmove 2\n").stdout;
    assert!(
        again.contains("Trying move 2: O b2") && again.contains("Comment: Move 2, O b1, lost"),
        "{again}"
    );
}
