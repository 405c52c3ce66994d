//! `ttt-engine puzzles`.

use serde_json::{Value, json};

use crate::harness::{Finished, run};

/// After four moves X can make an open three, which it does at once in one game and misses in the other.
const SOLVED: &str = r#"{"board":"6x5:4","first":"x","x":"","o":"","result":null,"moves":["b3","a1","c3","f1","d3","a3","e3"]}"#;
const MISSED: &str = r#"{"board":"6x5:4","first":"x","x":"","o":"","result":null,"moves":["b3","a1","c3","f1","f5"]}"#;

fn puzzles(args: &[&str], input: &str) -> Finished {
    run("ttt-engine", &[&["puzzles"], args].concat(), input)
}

fn objects(finished: &Finished) -> Vec<Value> {
    finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_built_in_set_is_printed_as_json_and_as_boards() {
    let all = objects(&puzzles(&["--json"], ""));
    assert!(all.len() >= 500);
    assert!(all.iter().all(|it| it["position"].is_string() && it["moves"][0].is_string()));
    assert!(all.iter().all(|it| it["wins_in"].is_u64() && it["difficulty"].is_u64()));
    let boards = puzzles(&[], "").stdout;
    assert!(boards.starts_with("Puzzle 1: "), "{boards}");
    assert_eq!(boards.matches("\nAnswer: ").count(), all.len());
}

#[test]
fn a_puzzle_is_found_once_and_a_bad_game_hides_no_other() {
    let found =
        puzzles(&["--from", "-", "--json"], &format!("{SOLVED}\n{{\"moves\":[\n{MISSED}\n"));
    let position = "O....O/....../.XX.../....../...... x 4";
    let same: Vec<_> =
        objects(&found).into_iter().filter(|it| it["position"] == position).collect();
    assert_eq!(same.len(), 1, "{found:?}");
    assert_eq!((&same[0]["moves"], &same[0]["wins_in"]), (&json!(["d3"]), &json!(2)));
    assert!(found.status == Some(2) && found.stderr.contains("stdin: game 2: "), "{found:?}");
}

#[test]
fn a_game_with_no_puzzle_says_so() {
    let found = puzzles(&["--from", "-"], "b2 a1");
    assert_eq!((found.status, found.stdout.as_str()), (Some(0), ""));
    assert!(found.stderr.contains("no new puzzle"), "{found:?}");
}
