//! Alpha-beta below the root.

use super::budget::Budget;
use super::cross::Threats;
use super::grid::Point;
use super::moves::Moves;
use super::score::{DECISIVE, INFINITE, Score, win_in};
use super::selectivity::{Depth, Node};
use super::shape_board::ShapeBoard;
use super::table::{Bound, SearchResult, Table};
use super::tactics::Situation;
use super::team::Team;

/// No line is followed further, which bounds the stack.
pub(super) const MAX_PLY: usize = 120;

/// One search of one position.
#[derive(Debug)]
pub(super) struct Search<'a> {
    pub(super) board: ShapeBoard<'a>,
    pub(super) budget: Budget,
    table: &'a Table,
    team: &'a Team,
    /// The fours still to try, for every link of the chain being searched.
    pub(super) fours: Vec<Point>,
    /// Move lists that are not in use, kept for their memory.
    spare_moves: Vec<Moves>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        board: ShapeBoard<'a>,
        budget: Budget,
        table: &'a Table,
        team: &'a Team,
    ) -> Self {
        Self { board, budget, table, team, fours: Vec::new(), spare_moves: Vec::new() }
    }

    /// Runs `look` on the position after `point`.
    pub(super) fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.count_node(self.team);
        self.board.play(point);
        let seen = look(self);
        self.board.undo();
        seen
    }

    /// The score of the board as it stands, with no search.
    pub(super) fn static_score(&mut self) -> Score {
        let hash = self.board.hash();
        self.table.static_score(hash, || self.board.evaluate().clamp(1 - DECISIVE, DECISIVE - 1))
    }

    /// Searches `point` as the next move of `node`, and returns the mover's score for it.
    ///
    /// Only the first move is expected to beat alpha. Any other gets a full search only if it
    /// does so in a narrow one, which is also shallower by `reduction`.
    pub(super) fn try_move(&mut self, node: &mut Node, point: Point, reduction: Depth) -> Score {
        let Node { alpha, beta, tried, .. } = *node;
        let depth = node.depth_after(self.board.threats_at(self.board.us(), point));
        let score = self.after(point, |search| {
            let mut ask = |depth, beta: Score| -search.score(depth, -beta, -alpha);
            if tried == 0 {
                return ask(depth, beta);
            }
            let mut score = ask(depth - reduction, alpha + 1);
            if score > alpha && reduction > 0 && depth > 0 {
                score = ask(depth, alpha + 1);
            }
            if score > alpha && score < beta { ask(depth, beta) } else { score }
        });
        node.tried += 1;
        node.score = node.score.max(score);
        node.alpha = alpha.max(score);
        score
    }

    /// The score of the side to move: exact if between `alpha` and `beta`, and otherwise a bound.
    /// It means nothing once the budget is spent.
    fn score(&mut self, depth: Depth, alpha: Score, beta: Score) -> Score {
        let ply = self.board.ply();
        let threatened = match self.board.situation() {
            Situation::Decided(_, score) => return score,
            _ if ply >= MAX_PLY || self.budget.is_spent() => return self.static_score(),
            // Any quicker win would have been decided already.
            _ if alpha >= win_in(ply + 3) => return alpha,
            Situation::MustBlock(block) => {
                return -self.after(block, |search| search.score(depth, -beta, -alpha));
            }
            situation => situation == Situation::Threatened,
        };
        let node = Node { depth, alpha, beta, threatened, tried: 0, score: -INFINITE };
        if node.may_be_leaf()
            && let static_score = self.static_score()
            && node.is_leaf(static_score)
        {
            let chain = if static_score < beta { self.chain_of_fours() } else { None };
            return chain.map_or(node.leaf_score(static_score), |(_, score)| score);
        }
        let entry = match self.table.get(&self.board) {
            Some(known) if known.settles(&node) => return known.score,
            Some(known) => self.expand(node, known.best),
            None => match self.chain_of_fours() {
                Some((four, score)) => {
                    SearchResult { best: Some(four), score, bound: Bound::AtLeast, depth }
                }
                None => self.expand(node.unfamiliar(), None),
            },
        };
        if !self.budget.is_spent() {
            self.table.put(&self.board, entry);
        }
        entry.score
    }

    /// Tries `hint`, which an earlier search liked, and then the other moves if it falls short.
    fn expand(&mut self, mut node: Node, hint: Option<Point>) -> SearchResult {
        let alpha = node.alpha;
        let mut best = hint;
        if hint.is_none_or(|hint| self.try_move(&mut node, hint, 0) < node.beta) {
            let mut moves = self.spare_moves.pop().unwrap_or_default();
            best = self.try_moves(&mut node, &mut moves, hint).or(hint);
            self.spare_moves.push(moves);
        }
        let bound = match node.score {
            score if score >= node.beta => Bound::AtLeast,
            score if score > alpha => Bound::Exactly,
            _ => Bound::AtMost,
        };
        SearchResult { best, score: node.score, bound, depth: node.depth }
    }

    /// Tries the moves but `hint` until one reaches beta, and returns the last to raise alpha.
    fn try_moves(
        &mut self,
        node: &mut Node,
        moves: &mut Moves,
        hint: Option<Point>,
    ) -> Option<Point> {
        let us = self.board.us();
        let mut left_out = false;
        if node.threatened {
            moves.list_threatened(&mut self.board, node.depth > 0);
            left_out = node.depth <= 0 && self.board.can_make(us, Threats::FOUR);
            // Any move that is not listed loses to the fork.
            node.score = node.score.max(-win_in(self.board.ply() + 4));
        } else {
            moves.list_free(&mut self.board);
        }
        let (mut best, mut top_appeal, static_score) = (None, None, self.static_score());
        let mut put_off = Vec::new();
        while let Some(next) = moves.next(&mut self.board) {
            let (point, appeal) = (next.point(), next.appeal());
            let gap = *top_appeal.get_or_insert(appeal) - appeal;
            let reduction = node.reduction(self.board.threats_at(us, point), gap, static_score);
            if node.skips(reduction) {
                left_out = true;
                if node.threatened { continue } else { break }
            }
            let alpha = node.alpha;
            if Some(point) != hint {
                match self.try_unless_claimed(node, point, reduction) {
                    Some(score) if score > alpha => best = Some(point),
                    Some(_) => {}
                    None => put_off.push((point, reduction)),
                }
            }
            if self.has_answered(node) {
                break;
            }
        }
        for (point, reduction) in put_off {
            let alpha = node.alpha;
            if !self.has_answered(node) && self.try_move(node, point, reduction) > alpha {
                best = Some(point);
            }
        }
        if left_out {
            // A loss is forced only if every move has been seen to lose.
            node.score = node.score.max(-DECISIVE);
        } else if node.score == -INFINITE {
            // Neither side has anything left to play for.
            node.score = 0;
        }
        best
    }

    /// Like [`Self::try_move`], but `None` if another thread is searching that move.
    fn try_unless_claimed(
        &mut self,
        node: &mut Node,
        point: Point,
        reduction: Depth,
    ) -> Option<Score> {
        if !node.is_worth_sharing() {
            return Some(self.try_move(node, point, reduction));
        }
        let hash = self.board.hash_with(point);
        if !self.team.claim(hash) {
            // It still counts, so that every thread reduces the later moves alike.
            node.tried += 1;
            return None;
        }
        let score = self.try_move(node, point, reduction);
        self.team.release(hash);
        Some(score)
    }

    fn has_answered(&self, node: &Node) -> bool {
        node.score >= node.beta || self.budget.is_spent()
    }
}
