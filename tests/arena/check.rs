//! `ttt-engine check`.

use serde_json::json;

use super::{PATIENCE, our_engine, run_json};
use crate::harness::{Finished, run};

const LIMITS: [&str; 4] = ["--time", PATIENCE, "--start-time", PATIENCE];

#[test]
fn best_passes_in_every_position() {
    let (status, report) = run_json(&[&["check", &our_engine("best")], &LIMITS[..]].concat());
    assert_eq!((status, &report["passed"]), (Some(0), &json!(true)));
    assert_eq!((&report["positions"], &report["right"]), (&json!(4520), &json!(4520)));
}

#[test]
fn random_fails_and_is_shown_the_simplest_board() {
    let Finished { status, stdout, .. } = run("ttt-engine", &["check", "random"], "");
    assert_eq!(status, Some(1));
    assert!(stdout.contains("when it could win in 1.\n     a  b  c\n"), "{stdout}");
    assert!(
        stdout.contains("win in 1, when it could draw") && stdout.contains("\nFAIL in "),
        "{stdout}"
    );
}

#[test]
fn a_larger_board_is_sampled() {
    let sample =
        |level| run_json(&[&["check", level, "--board=4", "--positions=20"], &LIMITS[..]].concat());
    let (status, report) = sample("best");
    assert_eq!((status, &report["right"]), (Some(0), &json!(20)));
    assert_eq!(sample("random").0, Some(1));
}

/// The expected counts come from a separate minimax.
#[cfg(unix)]
#[test]
fn illegal_moves_thrown_results_and_slow_wins_are_counted_apart() {
    let (status, report) =
        run_json(&[&["check", &super::shell_bot("echo 1,1")], &LIMITS[..]].concat());
    let counts = ["right", "slow", "thrown", "illegal", "unanswered"]
        .map(|name| report[name].as_u64().unwrap());
    assert_eq!((status, counts), (Some(1), [1203, 120, 560, 2637, 0]));
    assert_eq!(report["findings"][0]["position"], ".../.X./... o 3");
    assert_eq!(report["findings"][0]["right_moves"], json!(["a1", "c1", "a3", "c3"]));
}

#[cfg(unix)]
#[test]
fn a_bot_that_does_not_know_restart_is_not_started_for_each_position() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("starts");
    let bot = super::shell_bot("echo 0,0")
        .replace("*START*)", "RESTART*|INFO*) echo UNKNOWN;; *START*)")
        .replace("'while", &format!("'echo >>\"{}\"; while", log.display()));
    let (_, report) =
        run_json(&[&["check", &bot, "--board=4:3", "--positions=30"], &LIMITS[..]].concat());
    assert_eq!((&report["asked"], &report["unanswered"]), (&json!(30), &json!(0)));
    assert!(std::fs::read(log).unwrap().len() < 10);
}

#[cfg(unix)]
#[test]
fn a_bot_that_keeps_crashing_is_not_asked_for_ever() {
    let (status, report) =
        run_json(&[&["check", &super::shell_bot("exit 1")], &LIMITS[..]].concat());
    assert_eq!(
        (status, &report["asked"], &report["unanswered"]),
        (Some(1), &json!(50), &json!(50))
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_never_gets_ready_fails_without_a_board() {
    let args = [&["check", "sh -c 'echo oops >&2'"], &LIMITS[..]].concat();
    let Finished { status, stdout, .. } = run("ttt-engine", &args, "");
    let expected = "exited before it answered START\n  Its stderr ended with:\n  | oops\n";
    assert!(
        status == Some(1) && stdout.starts_with("FAIL: ") && stdout.ends_with(expected),
        "{stdout}"
    );
}

#[cfg(unix)]
#[test]
fn each_board_is_followed_by_what_the_bot_printed_for_it_alone() {
    // For each move it prints how many marks it was sent, with no line end.
    let bot = super::shell_bot("printf \"saw $((marks))\" >&2; marks=0; echo 1,1").replace(
        "BEGIN*|TURN*|",
        "TURN*) echo saw 1 >&2; echo 1,1;; [0-9]*) marks=$((marks+1));; BEGIN*|",
    );
    let Finished { stdout, .. } = run("ttt-engine", &[&["check", &bot], &LIMITS[..]].concat(), "");
    let boards = Vec::from_iter(stdout.split("\n\n").filter(|part| part.starts_with("As ")));
    assert!(boards.len() > 1, "{stdout}");
    for board in boards {
        let marks = board.split(' ').nth(3).unwrap().matches(['X', 'O']).count();
        assert!(board.ends_with(&format!("ended with:\n  | saw {marks}")), "{board}");
    }
}
