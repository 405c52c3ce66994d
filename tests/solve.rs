//! `ttt-engine solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::harness::{Finished, binary, run};

fn solve(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    run("ttt-engine", &[&["solve"], args].concat(), input)
}

fn objects(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn answer(args: &[&str]) -> Value {
    let Finished { status, stdout, stderr } = solve(&[args, &["--json"]].concat(), "");
    assert_eq!((status, stderr.as_str()), (Some(0), ""));
    serde_json::from_str(&stdout).unwrap()
}

#[test]
fn json_has_the_result_and_every_next_board() {
    let expected = json!({
        "position": "XX./.O./XOO o 3", "finished": false, "winner": "x", "best": "c1", "plies": 2,
        "openers": ["x", "o"],
        "moves": [
            {"cell": "c1", "position": "XXO/.O./XOO x 3", "winner": "x", "plies": 2},
            {"cell": "a2", "position": "XX./OO./XOO x 3", "winner": "x", "plies": 2},
            {"cell": "c2", "position": "XX./.OO/XOO x 3", "winner": "x", "plies": 2},
        ],
    });
    assert_eq!(answer(&["xx..o.xoo", "--turn", "o", "--moves"]), expected);
}

#[test]
fn the_exact_rule_is_kept_however_it_is_asked_for() {
    // c1 would win at once, were four in a row not too many.
    let rows = "XX.X/OO.O/XOXO";
    assert_eq!(answer(&[rows, "x", "3"])["plies"], 1);
    for args in [&[rows, "x", "3="][..], &[rows, "-k3="], &[rows, "--board", "4x3:3="]] {
        let answer = answer(&[args, &["--turn=x"]].concat());
        assert_eq!(answer["position"], format!("{rows} x 3="));
        assert_ne!(answer["plies"], 1);
    }
    assert_eq!(answer(&["--board", "4x2:4=", "-k", "3"])["position"], "..../.... x 3=");
}

#[test]
fn any_marks_are_a_fair_question() {
    for (board, winner, openers) in [
        ("XXX/XXX/X..", "x", json!([])),
        ("XXX/OOO/...", "both", json!([])),
        ("OOO/XX./...", "o", json!(["o"])),
    ] {
        let answer = answer(&[board]);
        assert_eq!(
            [&answer["finished"], &answer["winner"], &answer["best"], &answer["openers"]],
            [&json!(true), &json!(winner), &Value::Null, &openers]
        );
    }
    assert!(
        solve(&["XXX/XXX/X.."], "")
            .stdout
            .contains("No real game reaches this position: X has 7 marks and O has 0.")
    );
}

#[test]
fn a_position_may_come_unquoted_or_start_with_a_dash() {
    assert_eq!(answer(&["X.../..../..../....", "x", "3"])["position"], "X.../..../..../.... x 3");
    assert_eq!(answer(&["--X/-O-/---"])["position"], "..X/.O./... x 3");
    assert_eq!(answer(&["-1 0 0 0 1 0 0 0 0"])["position"], "O../.X./... x 3");
    assert_eq!(answer(&["--board", "4", "-k3", "--turn", "o"])["winner"], "o");
}

#[test]
fn people_see_the_board_with_each_moves_result() {
    let expected = "\
Position: X../.../... o 3

      a    b    c
  1  [X]  X6   X6
  2  X6    =   X6
  3  X6   X6   X6

Each move: X or O wins in that many half-moves; = draws; ? is not proved.
3x3, 3 in a row, O to move.
A draw with perfect play; b2 holds it.
";
    let utf16: Vec<u8> =
        "\u{FEFF}X _ _\r\n_ _ _\r\n_ _ _\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve(&["--file", "-", "--moves"], utf16).stdout, expected);
}

#[test]
fn a_limit_that_runs_out_is_an_answer() {
    let answer = answer(&["--board", "gomoku", "--time", "0.01", "--memory", "1"]);
    assert_eq!([&answer["winner"], &answer["best"]], [&json!("unknown"), &Value::Null]);
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_a_bad_line() {
    let input = "board,label\n...../...../...../...../..... x 4,slow\nXX./.Q./XOO,bad\n# next\nXXX/OO./...,won\n";
    let Finished { status, stdout, stderr } = solve(&["--batch", "-", "--json"], input);
    let lines = objects(&stdout);
    assert_eq!(lines.iter().map(|line| &line["line"]).collect::<Vec<_>>(), [2, 3, 5]);
    assert_eq!([&lines[0]["winner"], &lines[2]["winner"]], ["draw", "x"]);
    assert!(lines[1]["error"].as_str().unwrap().contains("in row 2 is no mark"));
    assert_eq!(status, Some(2));
    assert!(stderr.contains("first line 3"), "{stderr}");
    assert!(
        solve(&["--batch", "-"], input)
            .stdout
            .ends_with("Total 3: X 1, O 0, draw 1, unreadable 1\n")
    );
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let mut command = Command::new(binary("ttt-engine"));
    command.args(["solve", "--batch", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, winner) in [("XO./.../...", "x"), (".../.../...", "draw")] {
        writeln!(stdin, "{board}").unwrap();
        assert_eq!(objects(&answers.next().unwrap().unwrap())[0]["winner"], winner);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_input_exits_with_2_and_its_cause() {
    let long = ".".repeat(2 << 20);
    for (args, input, cause) in [
        (&["XX..O.XO"][..], "", "8 cells make no square"),
        (&["5x5:4"], "", "use --board 5x5:4"),
        (&["--board", "101"], "", "sides run from 2 to 26, or to 100 in the solver"),
        (&["--board", "3", "-k", "4"], "", "no line of 4 fits"),
        (&["--board", "3", "--time", "0"], "", "above 0"),
        (&["--board", "3", "--mvoes"], "", "--mvoes"),
        (&["--file", "no-such-file"], "", "can't read no-such-file"),
        (&["--file", "-"], &long, "over 1 MiB"),
        (&["--batch", "-"], "# nothing\n", "there is no board"),
    ] {
        let Finished { status, stdout, stderr } = solve(args, input);
        assert_eq!((status, stdout.as_str()), (Some(2), ""), "{args:?}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_labelled_board_has_its_answer_named_both_ways() {
    let board = include_str!("../server/fixtures/reading/rows-from-bottom.txt");
    let Finished { stdout, stderr, .. } = solve(&["-", "-k", "5"], board);
    assert!(stdout.contains("g8 does it (G2 by the board's own labels)"), "{stdout}");
    assert!(stderr.starts_with("Note: the labels count from the bottom"), "{stderr}");
    let answer = &objects(&solve(&["-", "-k", "5", "--json"], board).stdout)[0];
    assert_eq!([&answer["best"], &answer["best_label"]], ["g8", "G2"]);
}

#[test]
fn a_game_stands_for_its_last_position() {
    let Finished { stdout, stderr, .. } = solve(&["h8h9i8g9j8f10k8g8"], "");
    assert!(stdout.contains("X wins at once; l8 does it."), "{stdout}");
    assert!(stderr.starts_with("Note: the moves were played on 15x15:5"), "{stderr}");
    assert_eq!(answer(&["b2", "d4", "--board", "4:3"])["position"], "..../.X../..../...O x 3");
    assert_eq!(answer(&["(;GM[4]SZ[3];B[bb];W[ca])"])["position"], "..O/.X./... x 3");
    let args = ["--board", "gomoku", "--skip-i", "--json", "h8 h9 j8 g9 k8 f10 l8 g8"];
    let skipping = &objects(&solve(&args, "").stdout)[0];
    assert_eq!([&skipping["best"], &skipping["best_label"]], ["l8", "m8"]);
}

#[test]
fn a_batch_gives_each_note_once() {
    let board = "XXXXXX/....../....../....../....../......\n";
    let Finished { status, stderr, .. } = solve(&["--batch", "-"], board.repeat(3));
    assert_eq!((status, stderr.lines().count()), (Some(0), 1));
    assert!(stderr.starts_with("Note: K was taken as 6"), "{stderr}");
}

#[test]
fn a_batch_of_numbers_in_which_o_always_began_gets_a_note() {
    let swapped = include_str!("../server/fixtures/reading/alphabetical-codes.tsv");
    let Finished { stdout, stderr, .. } = solve(&["--batch", "-"], swapped);
    assert!(stdout.starts_with("2: OOO/XX./... x 3"), "{stdout}");
    assert!(stderr.contains("O would have begun every game"), "{stderr}");
    for usual in ["2,0,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0,0", "1,2,0,0,0,0,0,0,0", "O../.../..."] {
        assert_eq!(solve(&["--batch", "-"], usual).stderr, "");
    }
}

#[test]
fn the_client_starts_from_a_list_of_moves_or_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    std::fs::write(&file, "(;GM[4];B[hh];W[hi];B[ih];W[gi];B[jh];W[fj];B[kh];W[gh])").unwrap();
    for (from, has_note) in [("h8h9i8g9j8f10k8g8", true), (file.to_str().unwrap(), false)] {
        let Finished { stdout, stderr, .. } = run("ttt-client", &["--from", from], "l8\n");
        assert!(stdout.contains("X wins"), "{stdout}");
        assert_eq!(stderr.starts_with("Note: the moves were played on"), has_note, "{stderr}");
    }
}

#[test]
fn the_client_plays_a_list_of_moves_on_the_board_that_is_given() {
    let from = |text, board| run("ttt-client", &["--from", text, "--board", board], "quit\n");
    let Finished { stdout, stderr, .. } = from("b2d4", "4:3");
    assert!(stdout.contains("Position: ..../.X../..../...O x 3"), "{stdout}");
    assert_eq!((stderr, from("h8h9j10", "gomoku").stderr), Default::default());
    let Finished { status, stderr, .. } = from("X../.../...", "gomoku");
    assert!(status == Some(2) && stderr.contains("leave out --board"), "{stderr}");
}

#[test]
fn the_number_of_threads_changes_no_result() {
    for threads in ["1", "3"] {
        assert_eq!(answer(&["--board", "7x4:4", "--threads", threads])["winner"], "draw");
    }
    for args in [&["X../.../...", "--threads", "0"][..], &["--batch", "-", "--threads", "2"]] {
        assert_eq!(solve(args, "").status, Some(2), "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_long_proof_shows_its_progress_and_ctrl_c_says_what_was_settled() {
    let home = tempfile::tempdir().unwrap();
    let words = "solve --board 9x9:5 --time 600 --threads 2";
    let mut terminal = crate::harness::Terminal::start(&binary("ttt-engine"), home.path(), words);
    terminal.shows("positions; O can't win").press("\x03");
    terminal.shows("Unknown").shows("Note: interrupted after").shows("positions; O can't win");
    assert_ne!(terminal.finish(), 0);
}
