//! Wins by an unbroken chain of fours, each of which leaves the defender one reply.

use super::cross::Threats;
use super::grid::Point;
use super::score::Score;
use super::shape::Shape;
use super::shape_board::ShapeBoard;
use super::tactics::Situation;
use super::tree::{MAX_PLY, Search};

impl Search<'_> {
    /// The first move and the score of a winning chain for the side to move, which must not be
    /// facing a four.
    pub(super) fn chain_of_fours(&mut self) -> Option<(Point, Score)> {
        self.extend_chain(None)
    }

    /// Tries each four that builds on the `last` one. Fours that have nothing to do with each
    /// other would only be tried in every order.
    fn extend_chain(&mut self, last: Option<Point>) -> Option<(Point, Score)> {
        let (board, us) = (&self.board, self.board.us());
        if !board.can_make(us, Threats::LINKED_FOUR) || board.ply() >= MAX_PLY {
            return None;
        }
        let builds_on = |point, last| {
            board
                .grid
                .link(point, last)
                .is_some_and(|direction| board.shape(us, point, direction) >= Shape::ClosedThree)
        };
        let start = self.fours.len();
        let fours = board.points(us, Threats::LINKED_FOUR);
        let fours = fours.filter(|&point| last.is_none_or(|last| builds_on(point, last)));
        self.fours.extend(fours.filter(|&point| board.may_lead_on(point)));
        let win = (start..self.fours.len()).find_map(|index| {
            let four = self.fours[index];
            Some((four, self.try_four(four)?))
        });
        self.fours.truncate(start);
        win
    }

    /// The attacker's score, if playing `four` wins.
    fn try_four(&mut self, four: Point) -> Option<Score> {
        if self.budget.is_spent() || self.board.ply() >= MAX_PLY {
            return None;
        }
        self.after(four, |search| match search.board.situation() {
            Situation::Decided(_, score) => (score < 0).then_some(-score),
            Situation::MustBlock(block) => search.after(block, |search| search.follow_up(four)),
            Situation::Threatened | Situation::Free => None,
        })
    }

    /// The attacker's score, if the chain goes on to win now that `four` has been blocked.
    fn follow_up(&mut self, four: Point) -> Option<Score> {
        match self.board.situation() {
            Situation::Decided(_, score) => (score > 0).then_some(score),
            Situation::MustBlock(block) => {
                let keeps_attacking = self.board.threats_at(self.board.us(), block);
                keeps_attacking.has(Threats::FOUR).then(|| self.try_four(block))?
            }
            Situation::Threatened | Situation::Free => Some(self.extend_chain(Some(four))?.1),
        }
    }
}

impl ShapeBoard<'_> {
    /// Whether a chain could go on after the mover's `four`: it makes an open three too, or it
    /// raises another cell to a four that builds on a second line. Most fours do neither, and
    /// this finds that out far sooner than playing them does.
    fn may_lead_on(&self, four: Point) -> bool {
        let (us, reach) = (self.us(), self.grid.k() as isize - 1);
        (0..4).any(|direction| {
            let (along, across) = match self.shape(us, four, direction) {
                Shape::OpenThree | Shape::WideThree => return true,
                Shape::ClosedThree => (Shape::ClosedThree, Shape::OpenTwo),
                Shape::OpenTwo | Shape::WideTwo | Shape::WidestTwo => {
                    (Shape::ClosedTwo, Shape::OpenThree)
                }
                Shape::ClosedTwo => (Shape::ClosedTwo, Shape::ClosedFour),
                _ => return false,
            };
            let line =
                (-reach..=reach).filter_map(|offset| self.grid.step(four, direction, offset));
            line.filter(|&point| point != four).any(|point| {
                let cross = self.cell(point).crosses[us];
                cross.shape(direction) >= along && cross.best_across(direction) >= across
            })
        })
    }
}
