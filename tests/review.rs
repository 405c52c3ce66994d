//! `ttt-engine review`.

use serde_json::{Value, json};

use crate::harness::{Finished, run};

/// Never used up on 3x3, however busy the machine.
const AMPLE: &str = "--time=3600";

fn review(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    run("ttt-engine", &[&["review", AMPLE], args].concat(), input)
}

#[test]
fn typed_moves_are_reviewed_with_a_board_for_each_mistake() {
    let expected = "\
3x3, 3 in a row, won by X after move 7
At the start, perfect play leads to a draw.

Move 4, O c1, lost the game; only b1, a2, c2 and b3 hold the draw.
     a  b  c
  1  X  * (O)
  2  *  O  *
  3  .  *  X
  X's answer, a3, blocks c1-a3 and makes two threats.
  Try again: ttt-client --from \"X../.O./..X o 3\"
";
    let moves = "a1 b2 c3 c1 a3 a2 b3";
    assert_eq!(review(&moves.split(' ').collect::<Vec<_>>(), "").stdout, expected);
    assert_eq!(review(&[moves], "").stdout, expected);
    assert_eq!(
        review(&["-"], "\u{feff}1. A1 B2\r\n2. C3 C1\r\n3. A3 A2\r\n4. B3 1-0").stdout,
        expected
    );
}

#[test]
fn the_arena_s_games_are_reviewed_all_or_one() {
    let arena = run("ttt-engine", &["arena", "random", "easy", "--games=4", "--json"], "").stdout;
    assert_eq!(review(&["-", "--json"], &arena).stdout.lines().count(), 4);
    let second = review(&["-", "--game=2", "--brief"], &arena).stdout;
    assert!(second.starts_with("game 2: easy (X) against random (O), 3x3"), "{second}");
    assert_eq!(
        review(&["-", "--game=5"], &arena).stderr,
        "Error: there is no game 5; stdin holds 4\n"
    );
    assert!(!review(&["-", "--game=2"], "").stderr.contains("holds"));
}

#[test]
fn json_counts_moves_from_one() {
    let report: Value = serde_json::from_str(&review(&["a1", "b1", "--json"], "").stdout).unwrap();
    let note = &report["notes"][0];
    assert_eq!(
        (&note["move"], &note["cell"], &note["better"]),
        (&json!(2), &json!("b1"), &json!(["b2"]))
    );
    assert_eq!(report["course"][2], json!({"outlook": "winning", "proved": true}));
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_reviewed() {
    let record = |moves: Value| json!({"board": "3", "first": "x", "x": "A\u{1b}[2J", "o": "B", "moves": moves, "result": "o", "reason": "resignation"});
    let input = format!("{}\n{}\n", record(json!(["b2", "b2"])), record(json!(["b2"])));
    let Finished { status, stdout, stderr } = review(&["-"], input);
    assert_eq!(status, Some(2));
    assert_eq!(stderr, "Error: stdin: game 1: move 2, b2, is illegal: b2 is taken by X\n");
    let title =
        "game 2: A[2J (X) against B (O), 3x3, 3 in a row, won by O after move 1 (resignation)\n";
    assert!(stdout.starts_with(title), "{stdout}");
    let Finished { stdout, .. } = review(&["-", "--json"], record(json!(["b2", "b2"])).to_string());
    let error = "move 2, b2, is illegal: b2 is taken by X";
    let report: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(report, json!({"file": "stdin", "game": 1, "error": error}));
}

#[test]
fn a_missing_file_is_not_taken_for_a_move() {
    for name in ["lost", "b2.json", "my game.psq"] {
        let Finished { status, stderr, .. } = review(&[name], "");
        assert!(
            status == Some(2) && stderr.starts_with(&format!("Error: can't read {name}")),
            "{stderr}"
        );
    }
}

#[test]
fn sgf_is_reviewed_with_its_players() {
    let sgf = "(;GM[4]SZ[3]PB[Ada]PW[Bo]RE[B+R];B[aa];W[ba])";
    let Finished { stdout, .. } = review(&["-", "--brief"], sgf);
    assert!(stdout.starts_with("Ada (X) against Bo (O), 3x3, 3 in a row, won by X"), "{stdout}");
    assert_eq!(review(&[sgf, "--brief"], "").stdout, stdout);
}

#[test]
fn swap2_is_reviewed_from_the_position_that_its_opening_left() {
    let sgf = "(;GM[4]RU[6x6:4]ON[swap2]PICK[5];B[bc];W[aa];B[cc];W[fa];B[dc];W[ac];B[ec])";
    let Finished { stdout, .. } = run("ttt-engine", &["review", "-", "--brief", "--time=1"], sgf);
    assert!(stdout.contains("After the opening, X ") && !stdout.contains("Move "), "{stdout}");
}

#[test]
fn columns_that_may_skip_i_get_a_note_and_a_flag() {
    let moves = include_str!("../server/fixtures/reading/skips-i.txt");
    let review = |flags: &[&str]| {
        let args = ["review", "-", "--board=19x19:5", "--time=0.01", "--brief"];
        run("ttt-engine", &[&args, flags].concat(), moves)
    };
    let Finished { stdout, stderr, .. } = review(&[]);
    assert!(stdout.contains("unfinished"), "{stdout}");
    assert!(stderr.starts_with("Note: stdin: X has won if the columns skip I"), "{stderr}");
    assert!(review(&["--skip-i"]).stdout.contains("won by X after move 9"));
}
