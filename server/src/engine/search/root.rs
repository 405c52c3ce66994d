//! Iterative deepening: ever deeper searches of the moves at hand, until the budget is spent.

use std::cmp::Reverse;

use super::appeal::Move;
use super::cross::Threats;
use super::grid::Point;
use super::moves::Moves;
use super::score::{DECISIVE, INFINITE, Score, is_forced};
use super::selectivity::{Depth, Node, PLY};
use super::tactics::Situation;
use super::tree::Search;

/// How far from the last score the next is first looked for.
const ASPIRATION: Score = 40;
/// Deeper than any search gets while the game is open.
const MAX_DEPTH: usize = 64;

/// A fall of this many points from one depth to the next gives as much doubt as a change of mind.
const WORRYING_FALL: f32 = 60.0;
/// How much of the doubt is left after each further depth.
const LASTING_DOUBT: f32 = 0.6;

/// A move at the root.
#[derive(Clone, Copy, Debug)]
struct RootMove {
    point: Point,
    appeal: i32,
    /// Exact for the first choice, and otherwise an upper bound.
    score: Score,
}

/// What to do about a move that is the only one worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnlyMove {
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
        let mut points = match self.board.situation() {
            Situation::Decided(point, score) => return Some((point, score)),
            Situation::MustBlock(block) => vec![block],
            Situation::Threatened => self.ways_to_resist(),
            Situation::Free => candidates.to_vec(),
        };
        points.sort_by_cached_key(|&point| candidates.iter().position(|&other| other == point));
        let mut moves = Vec::from_iter(points.into_iter().map(|point| Move::new(point, 0)));
        self.board.appeal().weigh(&mut moves);
        let mut choices = Vec::from_iter(moves.into_iter().map(|weighed| RootMove {
            point: weighed.point(),
            appeal: weighed.appeal(),
            score: 0,
        }));
        choices.sort_by_key(|choice| Reverse(choice.appeal));
        let mut best = RootMove { score: self.static_score(), ..*choices.first()? };
        let mut doubt = 0.0;
        for plies in 1..=MAX_DEPTH.min(2 * self.board.empty_cells()) {
            let is_plain = choices.len() == 1 && only_move == OnlyMove::Play;
            if is_plain || self.budget.is_spent() || self.budget.is_enough(doubt) {
                break;
            }
            let before = best;
            self.search_in_window(&mut choices, plies as Depth * PLY, &mut best);
            if best.score < -DECISIVE && plies > 1 {
                // All is lost: the move that took longest to refute is the likeliest to be missed.
                best.point = before.point;
            }
            if is_forced(best.score) {
                break;
            }
            choices.retain(|choice| choice.score >= -DECISIVE);
            // The budget may have run out between refuting the favourite and finding another.
            best.point = choices.first().map_or(best.point, |choice| choice.point);
            let fall = ((before.score - best.score) as f32 / WORRYING_FALL).clamp(0.0, 1.0);
            doubt = LASTING_DOUBT * doubt + f32::from(best.point != before.point) + fall;
        }
        Some((best.point, best.score))
    }

    /// The defences and fours or, if there are none, the cells of the other side's forks.
    fn ways_to_resist(&mut self) -> Vec<Point> {
        let mut moves = Moves::default();
        moves.list_threatened(&mut self.board, true);
        let mut points: Vec<_> = moves.drain(&mut self.board).map(Move::point).collect();
        if points.is_empty() {
            points.extend(self.board.points(self.board.them(), Threats::FORK));
        }
        points
    }

    /// Searches to `depth` in a window round the last score, widening it until the score fits.
    fn search_in_window(&mut self, choices: &mut [RootMove], depth: Depth, best: &mut RootMove) {
        let threatened = self.board.situation() == Situation::Threatened;
        let mut margin = if depth < 4 * PLY { 2 * INFINITE } else { ASPIRATION };
        let (mut alpha, mut beta) = (best.score - margin, best.score + margin);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let node = Node { depth, alpha, beta, threatened, tried: 0, score: -INFINITE };
            let score = self.search_moves(choices, node, best);
            margin *= 3;
            if self.budget.is_spent() || alpha < score && (score < beta || score > DECISIVE) {
                return;
            } else if score <= alpha {
                alpha = score - margin;
            } else {
                beta = score + margin;
            }
        }
    }

    /// Searches each choice, and moves each that beats `alpha` to the front and into `best`.
    fn search_moves(
        &mut self,
        choices: &mut [RootMove],
        mut node: Node,
        best: &mut RootMove,
    ) -> Score {
        let top_appeal = choices[0].appeal;
        for index in 0..choices.len() {
            let (point, alpha) = (choices[index].point, node.alpha);
            let gap = (top_appeal - choices[index].appeal).max(0);
            let reduction =
                node.reduction(self.board.threats_at(self.board.us(), point), gap, alpha);
            let score = self.try_move(&mut node, point, reduction);
            if self.budget.is_spent() {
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
