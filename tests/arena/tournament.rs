//! `ttt-engine arena` and `Engine`, with bots that behave.

use std::fs;
use std::time::Duration;

use serde_json::json;
use ttt_protocol::board::{Opening, Position, Rules};
use ttt_protocol::{GameResult, Record};
use ttt_server::arena::Engine;

use super::{PATIENCE, our_engine, run_json};
use crate::harness::{Finished, run};

#[test]
fn each_pair_plays_both_colours_of_each_opening() {
    let engine = our_engine("best");
    let limits = ["--time", PATIENCE, "--start-time", PATIENCE, "--games", "6", "--seed", "1"];
    let (status, report) = run_json(&[&["arena", "random", "best", &engine], &limits[..]].concat());
    assert_eq!((status, &report["forfeits"]), (Some(0), &json!([])));
    let games: Vec<Record> = serde_json::from_value(report["games"].clone()).unwrap();
    assert_eq!(games.len(), 18);
    for [first, second] in games.as_chunks().0 {
        assert_eq!((&first.x, &first.o, first.moves[0]), (&second.o, &second.x, second.moves[0]));
    }
    for record in &games {
        let end = record.game().unwrap().position().clone();
        assert!(end.is_finished());
        assert_eq!(record.result, Some(GameResult::won_by(end.winner())));
    }
    let (top, last) = (&report["players"][0], &report["players"][2]);
    assert_eq!(top["against"][1], json!({"wins": 0, "draws": 6, "losses": 0}));
    assert_eq!((&last["name"], &last["wins"]), (&json!("random"), &json!(0)));
    assert!(last["elo"].as_i64() < Some(0) && last["margin"].as_i64() > Some(0));
}

#[test]
fn a_seed_repeats_a_tournament_however_many_games_run_at_once() {
    let games = |seed, jobs| {
        let args = ["arena", "easy", "easy", "--board", "7:5", "--seed", seed, "--jobs", jobs];
        run_json(&args).1["games"].take()
    };
    assert_eq!(games("1", "1"), games("1", "4"));
    assert_ne!(games("1", "1"), games("2", "1"));
}

#[test]
fn an_even_start_is_played_from_both_sides_and_refused_where_there_is_none() {
    let args = ["arena", "easy", "medium", "--opening=even", "--games=2", "--seed=1"];
    let (_, report) = run_json(&[&args[..], &["--board=7:4="]].concat());
    let [first, second]: [Record; 2] = serde_json::from_value(report["games"].clone()).unwrap();
    assert_eq!((first.opening, first.board.is_exact()), (Some(Opening::Even), true));
    assert!(first.start.is_some() && first.start == second.start && first.x == second.o);

    let Finished { status, stderr, .. } = run("ttt-engine", &args, "");
    assert!(status == Some(2) && stderr.contains("3x3, 3 in a row has no even start"), "{stderr}");
}

#[test]
fn in_swap2_the_points_follow_the_players_when_they_trade_marks() {
    let engine = our_engine("medium");
    let args = ["arena", &engine, "random", "--opening=swap2", "--board=9:5=", "--games=8"];
    let limits = ["--seed=1", "--time", PATIENCE, "--start-time", PATIENCE];
    let (_, report) = run_json(&[&args[..], &limits].concat());
    assert_eq!((&report["forfeits"], &report["players"][0]["wins"]), (&json!([]), &json!(8)));
    let games: Vec<Record> = serde_json::from_value(report["games"].clone()).unwrap();
    for record in &games {
        let winner = if record.result == Some(GameResult::X) { &record.x } else { &record.o };
        assert_eq!((winner, record.opening), (&engine, Some(Opening::Swap2)));
    }
    let has_traded = |(index, record): (usize, &Record)| (record.x == engine) != (index % 2 == 0);
    assert!(games.iter().enumerate().any(has_traded));
}

#[cfg(unix)]
#[test]
fn each_answer_to_swap2board_is_read_or_refused() {
    use ttt_protocol::board::{Mark, Step};

    let three: Position = "XO.../..X../...../...../..... o 4".parse().unwrap();
    let time = Duration::from_secs(600);
    let ask = |answer: &str| {
        let bot = super::shell_bot(&format!("echo {answer}"));
        let mut engine = Engine::start(&bot, three.rules()).unwrap();
        (engine.ask_swap2(&three, time).map_err(|fault| fault.to_string()), engine)
    };
    let place = |name: &str| Step::Place(name.parse().unwrap());
    assert_eq!(ask("swap").0, Ok(vec![Step::Take(Mark::X)]));
    assert_eq!(ask("3, 3 4,4").0, Ok(vec![place("d4"), place("e5")]));
    let (steps, mut engine) = ask("3,3");
    assert_eq!(steps, Ok(vec![Step::Take(Mark::O)]));
    assert_eq!(engine.ask_patiently(&three, time, time).unwrap().to_string(), "d4");
    for (answer, cause) in [
        ("3,3 3,3", "played 3,3, but d4 is taken by O"),
        ("2,2 3,3 4,4", "instead of SWAP, one cell or two"),
        ("UNKNOWN SWAP2BOARD", "answered SWAP2BOARD with \"UNKNOWN"),
    ] {
        let forfeit = ask(answer).0.unwrap_err();
        assert!(forfeit.contains(cause), "{forfeit}");
    }
}

#[test]
fn openings_come_from_a_file_and_records_go_to_one() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("games.jsonl");
    let args = ["arena", "best", "best", "--seed=7", "--time=600", "--openings=-", "--records"];
    let args = [&args[..], &[records.to_str().unwrap()]].concat();
    assert_eq!(
        run("ttt-engine", &args, "a1 b1\r\n0,0\r\n").stdout.lines().take(5).collect::<Vec<_>>(),
        [
            "3x3, 3 in a row: 4 games, 600 s a move, seed 7",
            "",
            "#  Player   Score  Won  Drawn  Lost  Elo  +/-   v1   v2",
            "1  best     50.0%    1      2     1   +0  118    -  2.0",
            "2  best #2  50.0%    1      2     1   +0  118  2.0    -",
        ]
    );
    let saved = fs::read_to_string(&records).unwrap();
    let first_move = |line| serde_json::from_str::<Record>(line).unwrap().moves[0].to_string();
    assert_eq!(saved.lines().map(first_move).collect::<Vec<_>>(), ["a1", "a1", "b2", "b2"]);

    let Finished { status, stderr, .. } = run("ttt-engine", &args, "b2");
    assert!(status == Some(2) && stderr.contains("--overwrite"), "{stderr}");
    assert_eq!(fs::read_to_string(&records).unwrap(), saved);
}

#[test]
fn a_command_that_cannot_start_is_reported_before_any_game() {
    for (command, cause) in [
        ("no-such-bot --fast", "there is no program named no-such-bot"),
        ("medum", "the levels are random, easy, medium, hard, best"),
        ("bot 'open", "leaves a quotation mark open"),
        (" ", "the command is empty"),
    ] {
        let Finished { status, stdout, stderr } =
            run("ttt-engine", &["arena", "easy", command], "");
        assert_eq!((status, stdout.as_str()), (Some(2), ""));
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn an_engine_follows_any_change_of_position_or_board() {
    let mut engine = Engine::start(&our_engine("best"), Rules::CLASSIC).unwrap();
    let time = Duration::from_secs(600);
    for (position, answer) in [
        ("X../.../...", "b2"),
        ("XX./.O./...", "c1"),
        ("O../.../... x", "b2"),
        ("..../OO.X/X... o 3", "c2"),
        ("..X/.../...", "b2"),
    ] {
        let position: Position = position.parse().unwrap();
        let cell = engine.ask_patiently(&position, time, time);
        assert_eq!(cell.unwrap().to_string(), answer, "{position}");
    }
}
