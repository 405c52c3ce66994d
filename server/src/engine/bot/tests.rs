use std::collections::{BTreeMap, BTreeSet, HashMap};

use ttt_protocol::board::{Board, Game, Mark, Swap2};

use super::*;

/// A move with all the time that the level wants.
fn unhurried(bot: &mut Bot, position: &Position) -> Cell {
    bot.choose(position, Instant::now() + Duration::from_secs(3600)).unwrap()
}

/// How often `level` picks each cell, over seeds from 0 to `tries`.
fn tally(level: Level, position: &str, tries: u64) -> BTreeMap<String, u64> {
    let position = position.parse().unwrap();
    let mut counts = BTreeMap::new();
    for seed in 0..tries {
        let cell = unhurried(&mut Bot::new(level, seed), &position);
        *counts.entry(cell.to_string()).or_default() += 1;
    }
    counts
}

fn picks(level: Level, position: &str, tries: u64) -> Vec<String> {
    tally(level, position, tries).into_keys().collect()
}

/// A game from the empty board, as its moves and its winner.
fn game(levels: [Level; 2], rules: Rules, seed: u64) -> (Vec<Cell>, Option<Mark>) {
    let mut bots = [0, 1].map(|seat| Bot::new(levels[seat], 2 * seed + seat as u64));
    let (mut position, mut moves) = (Position::empty(rules, Mark::X), Vec::new());
    while !position.is_finished() {
        let cell = unhurried(&mut bots[moves.len() % 2], &position);
        position.play(cell).unwrap();
        moves.push(cell);
    }
    (moves, position.winner())
}

/// Plain minimax, which fills `known` with every position that can follow. A win scores 100 less
/// its length.
fn minimax(position: &Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let replies = position.next_positions().map(|(_, next)| minimax(&next, known));
    let ended = if position.winner().is_some() { -100 } else { 0 };
    let value = replies.map(|reply| reply.signum() - reply).max().unwrap_or(ended);
    known.insert(position.clone(), value);
    value
}

#[test]
fn random_is_uniform_over_the_empty_cells() {
    let counts = tally(Level::Random, "XX./.O./..O x", 10_000);
    assert_eq!(counts.keys().collect::<Vec<_>>(), ["a2", "a3", "b3", "c1", "c2"]);
    // The standard deviation of each count is 40.
    assert!(counts.values().all(|count| count.abs_diff(2_000) < 160), "{counts:?}");
}

#[test]
fn best_wins_fastest_and_loses_slowest_in_the_whole_3x3_tree() {
    let mut known = HashMap::new();
    for first in Mark::ALL {
        assert_eq!(minimax(&Position::empty(Rules::CLASSIC, first), &mut known), 0);
    }
    assert_eq!(known.len(), 2 * 5_478);
    for (position, &value) in known.iter().filter(|(position, _)| !position.is_finished()) {
        let cell = unhurried(&mut Bot::new(Level::Best, 1), position);
        let reply = known[&position.after(cell).unwrap()];
        assert_eq!(reply.signum() - reply, value, "{cell} in {position}");
    }
}

#[test]
fn best_sets_traps_for_medium_on_3x3() {
    assert_eq!(picks(Level::Best, "X../.O./...", 20), ["c3"]);
    let play = |seed| game([Level::Best, Level::Medium], Rules::CLASSIC, seed).1;
    let winners: Vec<_> = (0..100).filter_map(play).collect();
    assert!(winners.len() >= 50 && !winners.contains(&Mark::O), "{winners:?}");
}

#[test]
fn best_picks_at_random_among_equals() {
    assert_eq!(picks(Level::Best, ".../.X./...", 50), ["a1", "a3", "c1", "c3"]);
    assert_eq!(picks(Level::Best, "XX./XOO/.O. x", 50), ["a3", "c1"]);
}

#[test]
fn every_level_but_random_takes_a_win() {
    for &level in &Level::ALL[1..] {
        // c2 wins too, but later.
        assert!(!tally(level, "XXO/OX./O.. x", 50).contains_key("c2"), "{level}");
        assert_eq!(picks(level, "OO./XX./... x", 50), ["c2"], "{level}");
    }
}

#[test]
fn under_the_exact_rule_no_level_takes_a_longer_line_for_a_win_or_a_threat() {
    for &level in &Level::ALL[1..] {
        // c1 would make five, and d3 makes four.
        assert_eq!(picks(level, "XX.XX./O.O.../XXX.../.O.O.O x 4=", 30), ["d3"], "{level}");
    }
    for &level in &Level::ALL[2..] {
        assert_eq!(picks(level, "OO.OO./X.X.../OOO.../.X...X x 4=", 30), ["d3"], "{level}");
    }
}

#[test]
fn every_level_plays_swap2_by_its_rules_from_any_stage() {
    let cells = ["h8", "h9", "j10", "g7", "k6"].map(|name| name.parse::<Cell>().unwrap());
    for (&level, marks) in Level::ALL.iter().flat_map(|level| (0..=5).map(move |n| (level, n))) {
        let empty = Position::empty(Rules::STANDARD, Mark::X);
        let mut game = Game::replay(empty, cells[..marks].iter().copied()).unwrap();
        let actor = Swap2::after(marks).actor();
        let deadline = Instant::now() + Duration::from_millis(10);
        let steps = Bot::new(level, marks as u64).swap2(game.position(), deadline).unwrap();
        for &step in &steps {
            let stage = Swap2::after(game.moves().len());
            assert!(stage.actor() == actor && stage.allows(step), "{level}: {steps:?}");
            if let Step::Place(cell) = step {
                game.play(cell).unwrap();
            }
        }
        let has_passed_on = Swap2::after(game.moves().len()).actor() != actor;
        assert!(has_passed_on || matches!(steps[..], [Step::Take(_)]), "{level}: {steps:?}");
    }
}

#[test]
fn in_swap2_the_bot_takes_the_better_side_and_varies_its_openings() {
    let steps = |cells: &[&str], seed| {
        let cells = cells.iter().map(|name| name.parse().unwrap());
        let game = Game::replay(Position::empty(Rules::GOMOKU, Mark::X), cells).unwrap();
        let deadline = Instant::now() + Duration::from_secs(3600);
        Bot::new(Level::Hard, seed).swap2(game.position(), deadline).unwrap()
    };
    assert_eq!(steps(&["h8", "a1", "i8"], 1), [Step::Take(Mark::X)]);
    assert_eq!(steps(&["a1", "h8", "o15"], 1), [Step::Take(Mark::O)]);
    assert_eq!(steps(&["a1", "h8", "o15", "i8", "a15"], 1), [Step::Take(Mark::O)]);
    assert_ne!(steps(&[], 1), steps(&[], 2));
}

#[test]
fn easy_often_misses_a_threat_and_medium_never() {
    let threat = "XOOO./...../..X../...../.X... x 4";
    assert!((80..140).contains(&tally(Level::Easy, threat, 200)["e1"]));
    assert_eq!(picks(Level::Medium, threat, 200), ["e1"]);
}

#[test]
fn medium_can_be_forked() {
    // Only an edge holds the draw.
    let counts = tally(Level::Medium, "X../.O./..X o", 100);
    assert!(counts["a3"] + counts["c1"] > 50, "{counts:?}");
}

#[test]
fn mistakes_stay_near_the_play() {
    for seed in 0..20 {
        let (moves, _) = game([Level::Easy, Level::Medium], Rules::GOMOKU, seed);
        for (played, cell) in moves.iter().enumerate().skip(1) {
            let near = |other: &Cell| {
                cell.row().abs_diff(other.row()).max(cell.column().abs_diff(other.column())) <= 2
            };
            assert!(moves[..played].iter().any(near), "{cell} in {moves:?}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in [Level::Random, Level::Easy, Level::Medium, Level::Hard].windows(2) {
        let wins_as = |mark: Mark, levels| {
            (0..6).filter(|&seed| game(levels, Rules::GOMOKU, seed).1 == Some(mark)).count()
        };
        let wins = wins_as(Mark::X, [pair[1], pair[0]]) + wins_as(Mark::O, [pair[0], pair[1]]);
        assert!(wins >= 9, "{} won {wins} of 12 against {}", pair[1], pair[0]);
    }
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    for &level in Level::ALL {
        let rules = if level == Level::Best { "4x3:3" } else { "7x7:4" }.parse().unwrap();
        let games = || (0..6).map(|seed| game([level; 2], rules, seed).0).collect::<Vec<_>>();
        assert_eq!(games(), games(), "{level}");
        assert!(BTreeSet::from_iter(games()).len() > 2, "{level}");
    }
}

#[test]
fn best_answers_a_forced_move_without_waiting_for_its_deadline() {
    let mut position = Position::empty(Rules::GOMOKU, Mark::X);
    for cell in ["h8", "g8", "i8", "a1", "j8", "o1", "k8"] {
        position.play(cell.parse().unwrap()).unwrap();
    }
    assert_eq!(picks(Level::Best, &position.to_string(), 1), ["l8"]);
}

#[test]
fn no_level_plays_an_illegal_move_on_any_board() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut boards = vec![(100, 100, 5), (100, 100, 100), (100, 2, 2), (2, 100, 40), (26, 26, 26)];
    for _ in 0..150 {
        let (width, height) = (rng.random_range(2..=26), rng.random_range(2..=26));
        let longest: usize = if rng.random() { width.max(height) } else { width.min(6) };
        boards.push((width, height, rng.random_range(2..=longest)));
    }
    for (width, height, k) in boards {
        let filled = rng.random::<f64>().powi(3);
        let rules = Rules::new(width, height, k).unwrap().exactly(rng.random());
        let board = Board::from_fn(rules, |_| {
            rng.random_bool(filled).then(|| Mark::ALL[rng.random_range(0..2)])
        });
        let position = Position::with_usual_turn(board);
        for &level in Level::ALL {
            let deadline = Instant::now() + Duration::from_millis(rng.random_range(0..3));
            let mut bot = Bot::new(level, 0).memory(rng.random_range(0..2) << 20);
            match bot.choose(&position, deadline) {
                Ok(cell) => assert_eq!(position.check(cell), Ok(()), "{level} in {position}"),
                Err(_) => assert!(position.is_finished(), "{level} in {position}"),
            }
        }
    }
}
