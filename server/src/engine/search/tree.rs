//! Alpha-beta below the root.

use super::cross::Threats;
use super::field::{Field, Point};
use super::meter::Meter;
use super::moves::Moves;
use super::score::{DECISIVE, INFINITE, Score, is_forced, win_in};
use super::table::{Bound, Entry, Table};
use super::tactics::Situation;

/// How much further to search, in fractions of a [`PLY`].
pub(super) type Depth = i32;

/// The depth that an ordinary move uses up.
pub(super) const PLY: Depth = 16;
/// No line is followed further, which bounds the stack.
pub(super) const MAX_PLY: usize = 120;

const DEFENCE_COST: i32 = 8;
const FUTILITY_BASE: i32 = 60;
const FUTILITY_PER_PLY: i32 = 70;
const RAZOR_BASE: i32 = 200;
const RAZOR_PER_PLY: i32 = 200;
const MOVES_BASE: i32 = 4;
const MOVES_PER_PLY: i32 = 3;
const DESPERATE_MOVES: i32 = 12;
const PROOF_DEPTH: i32 = 64;
const LMR_COUNT: i32 = 6;
const LMR_DEPTH: i32 = 6;
const LMR_GAP: i32 = 12;
const PRUNE_DEPTH: i32 = 24;
const QUIET_DEPTH: i32 = 32;
const NO_ENTRY: i32 = 8;
const PV_LESS: i32 = 8;

/// One search of one position.
#[derive(Debug)]
pub(super) struct Search<'a> {
    pub(super) field: Field,
    pub(super) meter: Meter,
    pub(super) table: &'a mut Table,
    /// The fours still to try, for every link of the chain being searched.
    pub(super) fours: Vec<Point>,
    /// Move lists that are not in use, kept for their memory.
    spare_moves: Vec<Moves>,
}

/// A position whose moves are being tried.
struct Node {
    depth: Depth,
    alpha: Score,
    beta: Score,
    threatened: bool,
    tried: i32,
    score: Score,
    best: Option<Point>,
}

impl<'a> Search<'a> {
    pub(super) fn new(field: Field, meter: Meter, table: &'a mut Table) -> Self {
        Self { field, meter, table, fours: Vec::new(), spare_moves: Vec::new() }
    }

    /// Runs `look` on the position after `point`.
    pub(super) fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.meter.count_node();
        self.field.play(point);
        let seen = look(self);
        self.field.undo();
        seen
    }

    /// The mover's score for `point`, with `depth` left after it.
    pub(super) fn score_move(
        &mut self,
        point: Point,
        depth: Depth,
        alpha: Score,
        beta: Score,
    ) -> Score {
        -self.after(point, |search| search.score(depth, -beta, -alpha))
    }

    /// Like [`Self::score_move`], for a move that is not expected to beat `alpha`: it gets a full
    /// search only if it does so in a narrow one that is shallower by `reduction`.
    pub(super) fn score_late_move(
        &mut self,
        point: Point,
        (depth, reduction): (Depth, Depth),
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.after(point, |search| {
            let mut score = -search.score(depth - reduction, -alpha - 1, -alpha);
            if score > alpha && reduction > 0 && depth > 0 {
                score = -search.score(depth, -alpha - 1, -alpha);
            }
            if score > alpha && score < beta {
                score = -search.score(depth, -beta, -alpha);
            }
            score
        })
    }

    /// The score of the side to move: exact if between `alpha` and `beta`, and otherwise a bound.
    /// It means nothing once the meter is spent.
    fn score(&mut self, mut depth: Depth, alpha: Score, beta: Score) -> Score {
        let ply = self.field.ply();
        let threatened = match self.field.situation() {
            Situation::Decided(_, score) => return score,
            _ if ply >= MAX_PLY || self.meter.is_spent() => return self.guess(),
            Situation::MustBlock(block) => return self.score_move(block, depth, alpha, beta),
            Situation::Threatened => true,
            Situation::Free => false,
        };
        if alpha >= win_in(ply + 5) {
            return alpha;
        }
        let guess = self.guess();
        let narrow = beta - alpha == 1;
        if !threatened || depth <= -QUIET_DEPTH {
            if narrow
                && !is_forced(beta)
                && guess - FUTILITY_BASE - FUTILITY_PER_PLY * depth / PLY >= beta
                && depth > 0
            {
                return guess;
            }
            if depth <= 0
                || narrow
                    && !is_forced(alpha)
                    && guess + RAZOR_BASE + RAZOR_PER_PLY * depth / PLY <= alpha
            {
                if guess >= beta {
                    return guess;
                }
                return self.chain_of_fours().map_or(guess, |(_, score)| score);
            }
        }

        let entry = self.table.get(&self.field);
        if let Some(entry) = entry {
            if entry.settles(alpha, beta) && (narrow && entry.depth >= depth || entry.is_final()) {
                return entry.score;
            }
        } else if let Some((four, score)) = self.chain_of_fours() {
            self.table
                .put(&self.field, Entry { best: Some(four), score, bound: Bound::AtLeast, depth });
            return score;
        }
        let hint = entry.and_then(|entry| entry.best);
        let asked = depth;
        if hint.is_none() && depth >= 4 * PLY {
            depth -= NO_ENTRY;
        }

        let mut node =
            Node { depth, alpha, beta, threatened, tried: 0, score: -INFINITE, best: None };
        if let Some(hint) = hint {
            self.try_move(&mut node, hint, 0);
        }
        if node.score < beta {
            let mut moves = self.spare_moves.pop().unwrap_or_default();
            self.try_moves(&mut node, &mut moves, hint);
            self.spare_moves.push(moves);
        }
        if !self.meter.is_spent() {
            let bound = match node.score {
                score if score >= beta => Bound::AtLeast,
                score if score > alpha => Bound::Exactly,
                _ => Bound::AtMost,
            };
            let best = node.best.or(hint);
            self.table.put(&self.field, Entry { best, score: node.score, bound, depth: asked });
        }
        node.score
    }

    /// Tries the moves other than `hint`, until one is good enough or the rest look too poor.
    fn try_moves(&mut self, node: &mut Node, moves: &mut Moves, hint: Option<Point>) {
        let mut complete = true;
        if node.threatened {
            moves.list_threatened(&self.field, node.depth > 0);
            complete = node.depth > 0 || !self.field.can_make(self.field.us(), Threats::FOUR);
            node.score = node.score.max(-win_in(self.field.ply() + 4));
        } else {
            moves.list_free(&self.field);
        }
        let mut top = None;
        for (point, appeal) in moves {
            let gap = *top.get_or_insert(appeal) - appeal;
            if Some(point) == hint {
                continue;
            }
            let reduction = node.reduction(gap);
            if node.has_tried_enough(reduction) {
                complete = false;
                break;
            }
            self.try_move(node, point, reduction);
            if node.score >= node.beta || self.meter.is_spent() {
                return;
            }
        }
        if !complete {
            // A loss is forced only if every move has been seen to lose.
            node.score = node.score.max(-DECISIVE);
        } else if node.score == -INFINITE {
            node.score = 0;
        }
    }

    fn try_move(&mut self, node: &mut Node, point: Point, reduction: Depth) {
        let depth = node.depth - if node.threatened { DEFENCE_COST } else { PLY };
        let score = match node.tried {
            0 => self.score_move(point, depth, node.alpha, node.beta),
            _ => self.score_late_move(point, (depth, reduction), node.alpha, node.beta),
        };
        node.tried += 1;
        node.score = node.score.max(score);
        if score > node.alpha {
            node.alpha = score;
            node.best = Some(point);
        }
    }

    /// The score by the look of the board.
    pub(super) fn guess(&self) -> Score {
        self.field.balance().clamp(1 - DECISIVE, DECISIVE - 1)
    }
}

/// The depth taken from a move that follows `tried` others, with `gap` less appeal than the first.
pub(super) fn reduction(depth: Depth, tried: i32, gap: i32) -> Depth {
    let log = |number: i32| (number.max(1) * number.max(1)).ilog2() as i32;
    log(tried + 1) * (LMR_COUNT * 4 + LMR_DEPTH * log(depth / PLY)) / 16 + gap * LMR_GAP / 64
}

impl Node {
    fn reduction(&self, gap: i32) -> Depth {
        let less = if self.beta - self.alpha > 1 { PV_LESS } else { 0 };
        (reduction(self.depth, self.tried, gap) - less).max(0)
    }

    fn has_tried_enough(&self, reduction: Depth) -> bool {
        let quota = MOVES_BASE + MOVES_PER_PLY * self.depth.max(0) / PLY;
        if self.score <= -DECISIVE {
            !self.threatened && self.depth < PROOF_DEPTH && self.tried >= quota + DESPERATE_MOVES
        } else {
            self.tried >= quota || self.depth.max(0) - reduction < -PRUNE_DEPTH
        }
    }
}
