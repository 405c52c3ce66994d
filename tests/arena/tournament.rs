//! `ttt-engine arena` and `Engine`, with bots that behave.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;
use ttt_protocol::board::{Position, Rules};
use ttt_protocol::{GameResult, Record};
use ttt_server::arena::Engine;
use ttt_server::engine::Opponent;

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
        ("no-such-bot --fast", "there is no program or file named no-such-bot"),
        ("medum", "the levels are random, easy, medium, hard, best"),
        ("bot 'open", "a quotation mark is not closed"),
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
    for (position, answer) in [
        ("X../.../...", "b2"),
        ("XX./.O./...", "c1"),
        ("O../.../... x", "b2"),
        ("..../OO.X/X... o 3", "c2"),
        ("..X/.../...", "b2"),
    ] {
        let position: Position = position.parse().unwrap();
        let cell = engine.choose(&position, Instant::now() + Duration::from_secs(600));
        assert_eq!(cell.unwrap().to_string(), answer, "{position}");
    }
}
