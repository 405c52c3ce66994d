//! The question that the search asks at every node: can the attacker force a line?
//!
//! The other side, the defender, is content with a draw, and also ends the matter by completing a
//! line of its own. A position is a draw if the answer is no with each side as the attacker.
//!
//! One fact underlies most rules of the solver: **an extra mark never hurts its owner**. It can
//! only shorten its owner's lines and kill the other's. So a pass is never better than a move, and
//! a cell on no live line, which is a pass, need not be tried. The one exception has its own
//! file, [`exact`](super::exact).

use std::ops::{Index, IndexMut};

use ttt_protocol::board::Mark;

use super::bits::Bits;
use super::graph::Graph;

/// A side's part in a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Attacker,
    Defender,
}

impl Side {
    #[inline]
    pub(super) fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// One value for each [`Side`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PerSide<T>(pub(super) [T; 2]);

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// All that is left of a game. It has neither marks nor colours, so positions that differ only
/// in what no longer matters are one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State<const N: usize> {
    /// The cells that may be played.
    pub(super) empty: Bits<N>,
    /// The lines that each side can still complete, by taking all their empty cells.
    pub(super) lines: PerSide<Bits<N>>,
    /// Those of `lines` with at most two empty cells.
    pub(super) short: Bits<N>,
    pub(super) turn: Side,
    /// How many more moves the attacker may make, or `None` for any number.
    pub(super) moves_left: Option<u16>,
    /// Whether a mark just beyond the end of its owner's line kills that line.
    pub(super) is_exact: bool,
}

impl<const N: usize> State<N> {
    /// The position that `graph` was made from.
    pub(super) fn start(graph: &Graph<N>, attacker: Mark, turn: Mark) -> Self {
        let layout = &graph.layout;
        let all_lines = || 0..layout.lines.len();
        let live = |mark| all_lines().filter(|&line| layout.lines[line].live[mark]).collect();
        let mut state = Self {
            empty: Bits::below(layout.cells.len()),
            lines: PerSide([live(attacker), live(attacker.other())]),
            short: all_lines().filter(|&line| layout.cells_on(line).nth(2).is_none()).collect(),
            turn: if turn == attacker { Side::Attacker } else { Side::Defender },
            moves_left: None,
            is_exact: layout.is_exact,
        };
        if Graph::<N>::CRAMPED && !state.is_exact {
            for side in [Side::Attacker, Side::Defender] {
                state.drop_longer_lines(graph, side, state.lines[side]);
            }
            state.short &= state.live_lines();
        }
        state
    }

    /// The state after the side to move takes `cell`, which must not complete a line.
    #[inline]
    pub(super) fn after(&self, graph: &Graph<N>, cell: usize) -> Self {
        let (mover, through) = (self.turn, graph.lines_through(cell));
        let mut next = self.after_pass();
        next.empty.remove(cell);
        next.lines[mover.other()] -= through;
        if self.is_exact {
            graph.lines_beside(cell).for_each(|line| next.lines[mover].remove(line));
        } else {
            next.drop_longer_lines(graph, mover, through & self.lines[mover]);
        }
        for line in through & next.lines[mover] {
            if graph.count_cells(line, &next.empty) <= 2 {
                next.short.insert(line);
            }
        }
        next.short &= next.live_lines();
        next
    }

    /// The state after a move that touches no live line.
    #[inline]
    pub(super) fn after_pass(&self) -> Self {
        let used = u16::from(self.turn == Side::Attacker);
        let moves_left = self.moves_left.map(|moves| moves.saturating_sub(used));
        Self { turn: self.turn.other(), moves_left, ..*self }
    }

    /// The same question with a defender who can only block, and with no line too long. That can only
    /// help the attacker, so a defence found here holds in the real game, while a win proves
    /// nothing.
    pub(super) fn one_sided(&self) -> Self {
        let attacking = self.lines[Side::Attacker];
        let (lines, short) = (PerSide([attacking, Bits::NONE]), self.short & attacking);
        Self { lines, short, is_exact: false, ..*self }
    }

    /// Whether the defender can only block, and must do so to the end of the game.
    #[inline]
    pub(super) fn is_one_sided(&self) -> bool {
        self.lines[Side::Defender].is_empty() && self.moves_left.is_none()
    }

    /// The lines of either side.
    #[inline]
    pub(super) fn live_lines(&self) -> Bits<N> {
        self.lines[Side::Attacker] | self.lines[Side::Defender]
    }

    /// The cells that `line` still needs.
    #[inline]
    pub(super) fn needs(&self, graph: &Graph<N>, line: usize) -> Bits<N> {
        graph.cells_on(line) & self.empty
    }

    /// Forgets each line of `side` that needs all the cells that one of `shorter` needs: it can
    /// never be the first to be completed.
    #[inline]
    fn drop_longer_lines(&mut self, graph: &Graph<N>, side: Side, shorter: Bits<N>) {
        for line in shorter {
            if self.lines[side].contains(line) {
                let mut longer = self.lines[side].without(line);
                graph.visit_cells(line, &self.empty, |cell| longer &= graph.lines_through(cell));
                self.lines[side] -= longer;
            }
        }
    }
}
