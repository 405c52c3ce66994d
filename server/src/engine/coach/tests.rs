//! The coach against a minimax that shares nothing with it but the rule book.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Game, Mark, Position};

use super::*;
use crate::engine::{Bot, Opponent};

/// Never used up: every position here is proved at once.
const AMPLE: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Minimax(HashMap<Position, i8>);

impl Minimax {
    /// 1 if the side to move wins, 0 for a draw and -1 if it loses.
    fn value(&mut self, position: &Position) -> i8 {
        if position.is_finished() {
            return -i8::from(position.winner().is_some());
        }
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        // Nothing beats a win, so finding one ends the search.
        let mut value =
            if position.next_positions().any(|(_, next)| next.winner().is_some()) { 1 } else { -1 };
        for (_, next) in position.next_positions() {
            if value == 1 {
                break;
            }
            value = value.max(-self.value(&next));
        }
        self.0.insert(position.clone(), value);
        value
    }

    fn moves(&mut self, position: &Position) -> Vec<(Cell, Assessment)> {
        position.next_positions().map(|(cell, next)| (cell, proved(-self.value(&next)))).collect()
    }

    /// Checks the hint, the assessments and the review at every move of `game`.
    fn confirm(&mut self, game: &Game) {
        let review = review_within(game, AMPLE, |_, _| ());
        let mut notes = review.notes.iter();
        for (ply, &cell) in game.moves().iter().enumerate() {
            let position = game.position_after(ply);
            let (value, moves) = (proved(self.value(&position)), self.moves(&position));
            let right: Vec<Cell> = moves.iter().filter(|m| m.1 == value).map(|m| m.0).collect();
            assert_eq!(assess_moves(&position, AMPLE), moves, "{position}");
            let hint = hint(&position, AMPLE).unwrap();
            assert!(right.contains(&hint.cell) && hint.assessment == value, "{position}: {hint}");
            let for_x = if position.turn() == Mark::X { value } else { value.reversed() };
            assert_eq!(review.course[ply], for_x, "{position}");
            if !right.contains(&cell) {
                let note = notes.next().unwrap();
                let mut better = note.better.clone();
                better.sort();
                assert_eq!((note.ply, note.before, better), (ply, value, right), "{position}");
                assert!(note.proved && note.complete && moves.contains(&(cell, note.after)));
            }
        }
        assert_eq!(notes.next(), None);
    }
}

fn proved(value: i8) -> Assessment {
    let outlook = [Outlook::Losing, Outlook::Drawing, Outlook::Winning][(value + 1) as usize];
    Assessment { outlook, proved: true }
}

fn game(board: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::empty(board.parse().unwrap(), Mark::X));
    for cell in moves.split_whitespace() {
        game.play(cell.parse().unwrap()).unwrap();
    }
    game
}

#[test]
fn every_verdict_on_small_boards_agrees_with_minimax() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // On 4x4:4, a few fixed marks keep the naive search quick.
    for (start, games) in [
        (".../.../... x 3", 40),
        (".../.../... o 3", 5),
        ("X..O/..../.O../..XX o 4", 10),
        ("XX../.XO./..O./O.OX x 4", 10),
        ("..../..../..../.... x 3", 10),
    ] {
        let mut minimax = Minimax::default();
        for _ in 0..games {
            let mut game = Game::new(start.parse().unwrap());
            while let Some(cell) = game.position().legal_moves().choose(&mut rng) {
                game.play(cell).unwrap();
            }
            minimax.confirm(&game);
        }
    }
}

#[test]
fn a_hint_gives_its_reason() {
    for (position, words) in [
        ("XX./OO./...", "c1 completes a1-c1 and wins"),
        ("X../.X./O.. o", "c3 blocks a1-c3"),
        ("XO./.X./..O", " makes two threats"),
        ("XO./.../...", ", and wins in 3"),
        ("X../.../...", "b2 is the only move that holds the draw"),
        (".../.../...", " holds the draw and prepares a trap"),
        ("X../.O./...", "c3 holds the draw and sets a trap: the natural reply, c1, loses"),
        ("XO./XX./..O", "c2 blocks a2-c2, but X can force a win"),
    ] {
        let hint = hint(&position.parse().unwrap(), AMPLE).unwrap().to_string();
        assert!(hint.ends_with(words), "{position}: {hint}");
    }
    assert_eq!(hint(&"XXX/OO./...".parse().unwrap(), AMPLE), None);
}

#[test]
fn threes_in_gomoku_are_named_by_the_threats_they_lead_to() {
    let tactic = |moves, cell: &str| {
        let game = game("gomoku", moves);
        tactic::Tactic::of(game.position(), cell.parse().unwrap()).map(|tactic| tactic.to_string())
    };
    assert_eq!(tactic("h8 a1 i8 o1", "j8").unwrap(), "prepares two threats at g8");
    assert_eq!(tactic("h8 a1 i8 o1 j8", "k8").unwrap(), "stops X from making two threats at g8");
    assert_eq!(tactic("h8 a1 i8 o1 j8 a15", "k8").unwrap(), "makes two threats");
    assert_eq!(tactic("h8 a1 i8 o1 j8", "l8"), None);
}

#[test]
fn a_review_is_worded_by_what_was_lost() {
    let lines = |moves| review_within(&game("3", moves), AMPLE, |_, _| ()).lines().join("\n");
    assert_eq!(
        lines("a1 b1 c1 b2 a2 b3"),
        "At the start, perfect play leads to a draw.\n\
         Move 2, O b1, lost the game; only b2 holds the draw.\n\
         Move 3, X c1, let the win slip to a draw; only a2, b2 and a3 win.\n\
         Move 5, X a2, lost the game; only b3 holds the draw."
    );
    assert!(lines("b2 a1").ends_with(
        "No move changed the result.\nOn the board where play stopped, perfect play leads to a draw."
    ));
    assert!(lines("").ends_with("No move has been played."));
}

#[test]
fn an_estimate_is_never_worded_as_a_proof() {
    // O ignores a four. With no time at all, the search still sees a line that lacks one mark.
    let game = game("gomoku", "h8 g8 i8 a1 j8 o1 k8 a15 l8");
    let mut steps = Vec::new();
    let review = review_within(&game, Duration::ZERO, |done, total| steps.push((done, total)));
    let note = review.notes.last().unwrap();
    assert_eq!(note.to_string(), "Move 8, O a15, probably lost the game; l8 looks better");
    assert_eq!(
        note.punishment(&game.position_after(8)).unwrap(),
        "X's answer, l8, completes h8-l8"
    );
    assert!(!note.proved && review.lines().last().unwrap().contains("mark estimates"));
    assert_eq!(steps, (0..=9).map(|done| (done, 9)).collect::<Vec<_>>());
}

#[test]
fn a_line_that_is_too_long_is_explained_and_never_called_a_threat() {
    let position: Position = "XX.X./OO.../X.O.O x 3=".parse().unwrap();
    assert_eq!(
        hint(&position, AMPLE).unwrap().to_string().split_once(" (").unwrap().1,
        "X at c1 would make 4 in a row, but only exactly 3 wins)"
    );
    let six = "c1".parse().unwrap();
    assert!(!matches!(tactic::Tactic::of(&position, six), Some(tactic::Tactic::Completes(_))));
    let game = Game::replay(position, [six]).unwrap();
    let lines = review_within(&game, AMPLE, |_, _| ()).lines();
    assert!(lines.contains(&"X c1 made 4 in a row, but only exactly 3 wins.".into()), "{lines:?}");
    Minimax::default().confirm(&game);
}

#[test]
fn following_hints_as_x_beats_medium_on_3x3_and_never_loses() {
    let play = |seed| {
        let (mut game, mut medium) = (game("3x3", ""), Bot::new(Level::Medium, seed));
        while let Some(hint) = hint(game.position(), AMPLE) {
            game.play(hint.cell).unwrap();
            if let Ok(reply) = medium.choose(game.position(), Instant::now() + AMPLE) {
                game.play(reply).unwrap();
            }
        }
        game.position().winner()
    };
    let winners: Vec<_> = (0..100).filter_map(play).collect();
    assert!(winners.len() >= 50 && !winners.contains(&Mark::O), "{winners:?}");
}
