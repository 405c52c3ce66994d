//! Iterative deepening: ever deeper searches of the moves at hand, until the meter is spent.

use std::cmp::Reverse;

use super::cross::Threats;
use super::grid::Point;
use super::moves::Moves;
use super::score::{DECISIVE, INFINITE, Score, is_forced};
use super::selectivity::{Depth, Node, PLY};
use super::tactics::Situation;
use super::tree::Search;

/// How far from the last score the next is first looked for.
const ASPIRATION: Score = 50;
/// Deeper than any search gets while the game is open.
const MAX_DEPTH: usize = 64;

/// A move at the root.
#[derive(Clone, Copy, Debug)]
struct Choice {
    point: Point,
    /// Exact for the first choice, and otherwise an upper bound.
    score: Score,
}

/// What to do about a move that is the only one worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OnlyMove {
    /// Return it at once, with a rough score.
    Play,
    /// Search it for its score.
    Score,
}

impl Search<'_> {
    /// The best move and its score. `candidates` are the moves to consider when none is forced,
    /// and of equals the earlier wins.
    pub(super) fn deepen(
        &mut self,
        candidates: &[Point],
        only_move: OnlyMove,
    ) -> Option<(Point, Score)> {
        let mut points = match self.field.situation() {
            Situation::Decided(point, score) => return Some((point, score)),
            Situation::MustBlock(block) => vec![block],
            Situation::Threatened => self.ways_to_resist(),
            Situation::Free => candidates.to_vec(),
        };
        points.sort_by_key(|&point| {
            (Reverse(self.field.appeal(point)), candidates.iter().position(|&p| p == point))
        });
        let mut choices: Vec<_> = points.iter().map(|&point| Choice { point, score: 0 }).collect();
        let mut best = Choice { point: *points.first()?, score: self.guess() };
        for plies in 1..=MAX_DEPTH.min(2 * self.field.empty_cells()) {
            if choices.len() == 1 && only_move == OnlyMove::Play || self.meter.is_spent() {
                break;
            }
            let before = best;
            self.aspire(&mut choices, plies as Depth * PLY, &mut best);
            if best.score < -DECISIVE && plies > 1 {
                // All is lost: the move that took longest to refute is the likeliest to be missed.
                best.point = before.point;
            }
            if is_forced(best.score) {
                break;
            }
            choices.retain(|choice| choice.score >= -DECISIVE);
            // The meter may have run out between refuting the favourite and finding another.
            best.point = choices.first().map_or(best.point, |choice| choice.point);
        }
        Some((best.point, best.score))
    }

    /// The defences and fours or, if there are none, the forks, to go down fighting.
    fn ways_to_resist(&self) -> Vec<Point> {
        let mut moves = Moves::default();
        moves.list_threatened(&self.field, true);
        let mut points: Vec<_> = moves.map(|(point, _)| point).collect();
        if points.is_empty() {
            points.extend(self.field.points(self.field.them(), Threats::FORK));
        }
        points
    }

    /// Searches to `depth` in a window round the last score, widening it until the score fits.
    fn aspire(&mut self, choices: &mut [Choice], depth: Depth, best: &mut Choice) {
        let threatened = self.field.situation() == Situation::Threatened;
        let mut margin = if depth < 4 * PLY { 2 * INFINITE } else { ASPIRATION };
        let (mut alpha, mut beta) = (best.score - margin, best.score + margin);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let node = Node { depth, alpha, beta, threatened, tried: 0, score: -INFINITE };
            let score = self.rank(choices, node, best);
            margin *= 3;
            if self.meter.is_spent() || alpha < score && (score < beta || score > DECISIVE) {
                return;
            } else if score <= alpha {
                alpha = score - margin;
            } else {
                beta = score + margin;
            }
        }
    }

    /// Searches each choice, and moves each that beats `alpha` to the front and into `best`.
    fn rank(&mut self, choices: &mut [Choice], mut node: Node, best: &mut Choice) -> Score {
        let top_appeal = self.field.appeal(choices[0].point);
        for index in 0..choices.len() {
            let (point, alpha) = (choices[index].point, node.alpha);
            let gap = (top_appeal - self.field.appeal(point)).max(0);
            let reduction = node.reduction(self.field.threats_at(self.field.us(), point), gap);
            let score = self.try_move(&mut node, point, reduction);
            if self.meter.is_spent() {
                break;
            }
            choices[index].score = score;
            if score > alpha {
                *best = choices[index];
                choices[..=index].rotate_right(1);
            }
            if score >= node.beta {
                break;
            }
        }
        node.score
    }
}
