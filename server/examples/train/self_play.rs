//! One game of the search against itself, and what each of its positions teaches.

use anyhow::Context;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::board::{Cell, Game, Mark, Position, Rules};
use ttt_server::engine::search::training::FixedNodes;
use ttt_server::engine::search::{Estimate, Model, POINTS_PER_ODDS};

use crate::network::chance;

/// The side of the board is drawn from these.
const SIDES: [usize; 8] = [15, 15, 15, 15, 15, 20, 20, 11];
/// A game that lasts this long is most likely a draw, and has little more to teach.
const MOST_PLIES: usize = 90;
/// Of this many random openings, the most even one is played.
const OPENINGS: usize = 4;
const OPENING_NODES: u64 = 300;
/// The chance of a random move near the last one. The search judges mostly positions that follow
/// a poor move, so the games must hold some.
const STRAY: f64 = 0.05;
/// How much a position's target owes to the rest of the game, rather than to its own search.
const HINDSIGHT: f32 = 0.8;

/// A game, with a label for each move that was searched.
pub(crate) struct Lesson {
    pub(crate) game: Game,
    pub(crate) labels: Vec<Option<Label>>,
}

/// What the model should have said of a position.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// The mover's expected result, from 0 to 1.
    pub(crate) chance: f32,
    /// The search's move, unless every move loses.
    pub(crate) best: Option<Cell>,
}

pub(crate) fn play(model: &Model, nodes: u64, seed: u64) -> anyhow::Result<Lesson> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let side = SIDES[rng.random_range(0..SIDES.len())];
    let rules = Rules::new(side, side, Rules::GOMOKU.k())?;
    let mut player = FixedNodes::new(model);
    let lead = |game: &Game| player.think(game.position(), OPENING_NODES).map(|it| it.score.abs());
    let openings = (0..OPENINGS).filter_map(|_| opening(rules, &mut rng));
    let mut game = openings.min_by_key(lead).context("no opening fits the board")?;

    let mut estimates = vec![None; game.moves().len()];
    while game.moves().len() < MOST_PLIES
        && let Some(estimate) = player.think(game.position(), nodes)
    {
        let is_open = estimate.nodes >= nodes;
        let last = game.moves().last().filter(|_| is_open && rng.random_bool(STRAY));
        let stray = last.and_then(|&last| cell_near(game.position(), last, 2, &mut rng));
        game.play(stray.unwrap_or(estimate.best))?;
        estimates.push(Some(estimate));
    }
    Ok(Lesson { labels: labels(game.moves(), &estimates), game })
}

/// A few random moves close together, anywhere but on the rim.
fn opening(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let mut game = Game::new(Position::empty(rules, Mark::X));
    let middle = cell_near(game.position(), rules.centre(), rules.width() / 2 - 2, rng)?;
    let reach = rng.random_range(2..=4);
    for _ in 0..rng.random_range(2..=7) {
        game.play(cell_near(game.position(), middle, reach, rng)?).ok()?;
    }
    Some(game)
}

fn cell_near(
    position: &Position,
    middle: Cell,
    reach: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Cell> {
    let is_near = |cell: &Cell| {
        cell.column().abs_diff(middle.column()).max(cell.row().abs_diff(middle.row())) <= reach
    };
    position.legal_moves().filter(is_near).choose(rng)
}

/// Blends each search's score with those that followed it, as far as the next stray move: TD(λ).
fn labels(moves: &[Cell], estimates: &[Option<Estimate>]) -> Vec<Option<Label>> {
    let mut later = None;
    let label = |(&played, estimate): (&Cell, &Option<Estimate>)| {
        let estimate = (*estimate)?;
        let own = chance(estimate.score as f32 / POINTS_PER_ODDS);
        let is_forced = estimate.wins_in().or(estimate.loses_in()).is_some();
        let chance = match later.filter(|_| played == estimate.best && !is_forced) {
            // An only move is played with no search, so its own score says little.
            Some(later) if estimate.nodes == 0 => later,
            Some(later) => own + HINDSIGHT * (later - own),
            None => own,
        };
        later = Some(1.0 - chance);
        Some(Label { chance, best: estimate.loses_in().is_none().then_some(estimate.best) })
    };
    let mut labels: Vec<_> = moves.iter().zip(estimates).rev().map(label).collect();
    labels.reverse();
    labels
}
