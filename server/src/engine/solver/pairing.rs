//! Pairing strategies.
//!
//! Suppose that some empty cells can be put into disjoint pairs so that each of the attacker's
//! lines contains a whole pair. The defender answers either cell of a pair with the other, and so
//! gets a cell of every line, whoever moves first. The paired cells are the zone.
//!
//! Overlapping lines of one row, column or diagonal can share a pair. They form a *group*, which
//! needs any two of the cells that all its lines have in common. Giving each group two cells of its
//! own is a bipartite matching. Where the groups are too crowded for that, one of them is split:
//!
//! ```text
//! a b c d e f g    the three lines of five in this row need two of c, d and e;
//! a b c d e        if those are wanted elsewhere, the first line takes a and b,
//!   b c d e f g    and the other two take f and only one of c, d and e
//! ```
//!
//! No split is ever taken back, so a failure proves nothing.

use std::cmp::Reverse;

use super::bits::Bits;
use super::graph::Graph;
use super::potential::ONE;
use super::state::{Side, State};

/// Above this potential a pairing is rare, and looking for one costs more than it saves.
const HIGHEST_POTENTIAL: u64 = ONE / 5 * 12;
/// In the one-sided game the [shortfall](find) steers the search, which pays for longer.
const HIGHEST_ONE_SIDED_POTENTIAL: u64 = 4 * ONE;

/// Whether to look for a pairing in a state of this [potential](super::potential). With the
/// defender to move, the search would find the same one a move later.
#[inline]
pub(super) fn is_worth_trying<const N: usize>(state: &State<N>, potential: u64) -> bool {
    let most = match state.turn {
        Side::Attacker if state.is_one_sided() => HIGHEST_ONE_SIDED_POTENTIAL,
        Side::Attacker => HIGHEST_POTENTIAL,
        Side::Defender => ONE,
    };
    Graph::<N>::CRAMPED && potential < most
}

/// The cells of a pairing, if one is easily found. The error is the *shortfall*: the more cells
/// were missing, the harder the defence is likely to be.
pub(super) fn find<const N: usize>(graph: &Graph<N>, state: &State<N>) -> Result<Bits<N>, usize> {
    let mut pairer = Pairer::new(graph, state);
    if pairer.settle().is_some() {
        return Ok(state.empty - pairer.free);
    }
    // The cells that the groups lack, and those that splits would lack to make up for them.
    let lacking = pairer.waiting.len();
    Err(lacking + (2 * lacking).saturating_sub(pairer.free.len()))
}

/// Lines that share a pair.
#[derive(Clone, Copy)]
struct Group<const N: usize> {
    lines: Bits<N>,
    /// The empty cells that lie on all of them.
    cells: Bits<N>,
}

struct Pairer<'a, const N: usize> {
    graph: &'a Graph<N>,
    state: &'a State<N>,
    groups: Vec<Group<N>>,
    /// The group that holds each cell that is not `free`. A cramped graph has at most 256 lines.
    owners: [[u8; 64]; N],
    free: Bits<N>,
    /// Each group, once for each of its two cells that it does not hold yet.
    waiting: Vec<usize>,
}

impl<'a, const N: usize> Pairer<'a, N> {
    /// Starts with as few groups as possible.
    fn new(graph: &'a Graph<N>, state: &'a State<N>) -> Self {
        let mut groups: Vec<Group<N>> = Vec::with_capacity(32 * N);
        for line in state.lines[Side::Attacker] {
            let cells = state.needs(graph, line);
            match groups.last_mut() {
                Some(last) if (last.cells & cells).has_two() => {
                    last.lines.insert(line);
                    last.cells &= cells;
                }
                _ => groups.push(Group { lines: Bits::only(line), cells }),
            }
        }
        let waiting = (0..groups.len()).flat_map(|group| [group; 2]).collect();
        Self { graph, state, groups, owners: [[0; 64]; N], free: state.empty, waiting }
    }

    /// Gives the waiting groups their cells.
    fn settle(&mut self) -> Option<()> {
        loop {
            let (mut waiting, mut crowd) = (std::mem::take(&mut self.waiting), Bits::NONE);
            waiting.retain(|&group| {
                let mut seen = crowd;
                let waits = !self.claim(group, &mut seen);
                if waits {
                    crowd = seen;
                }
                waits
            });
            self.waiting = waiting;
            if self.waiting.is_empty() {
                return Some(());
            }
            // A split takes four more cells to relieve the crowd of two at most.
            if 2 * self.waiting.len() > self.free.len() {
                return None;
            }
            self.split(crowd)?;
        }
    }

    /// Finds one more cell for `group`, for which other groups may move to other cells. If that
    /// fails, `seen` is a set of cells that is too small for the groups confined to it.
    fn claim(&mut self, group: usize, seen: &mut Bits<N>) -> bool {
        let cells = self.groups[group].cells - *seen;
        *seen |= cells;
        let cell = (cells & self.free).first().or_else(|| {
            cells.into_iter().find(|&cell| {
                let owner = self.owner(cell);
                !(self.groups[owner].cells - *seen).is_empty() && self.claim(owner, seen)
            })
        });
        let Some(cell) = cell else { return false };
        self.free.remove(cell);
        self.owners.as_flattened_mut()[cell] = group as u8;
        true
    }

    /// Splits the group whose parts can best do without the `crowd` of cells.
    fn split(&mut self, crowd: Bits<N>) -> Option<()> {
        let up_to_two = |cells: Bits<N>| u32::from(!cells.is_empty()) + u32::from(cells.has_two());
        let mut best = None;
        for (index, group) in self.groups.iter().enumerate() {
            if !(group.cells - crowd).is_empty() || !group.lines.has_two() {
                continue;
            }
            // What lies on the first and the last line of a part lies on those between.
            let head = self.needs(group.lines.first()?) - crowd;
            let tail = self.needs(group.lines.into_iter().last()?) - crowd;
            for (previous, line) in group.lines.into_iter().zip(group.lines.into_iter().skip(1)) {
                let parts = [head & self.needs(previous), tail & self.needs(line)];
                let outside: u32 = parts.map(up_to_two).iter().sum();
                // With only two cells outside, the parts would want two of the crowd's as before.
                if outside > 2 {
                    let free: u32 = parts.map(|cells| up_to_two(cells & self.free)).iter().sum();
                    let score = (free, outside, Reverse(group.cells.len()));
                    best = best.max(Some((score, index, line)));
                }
            }
        }
        let (_, group, line) = best?;
        let lines = self.groups[group].lines;
        self.waiting.extend([self.groups.len(); 2]);
        self.groups.push(self.group(lines - Bits::below(line)));
        for cell in self.held(group) {
            self.free.insert(cell);
            self.waiting.push(group);
        }
        self.groups[group] = self.group(lines & Bits::below(line));
        Some(())
    }

    fn held(&self, group: usize) -> Bits<N> {
        (self.groups[group].cells - self.free)
            .into_iter()
            .filter(|&cell| self.owner(cell) == group)
            .collect()
    }

    fn owner(&self, cell: usize) -> usize {
        self.owners.as_flattened()[cell].into()
    }

    fn group(&self, lines: Bits<N>) -> Group<N> {
        let cells =
            lines.into_iter().fold(self.state.empty, |cells, line| cells & self.needs(line));
        Group { lines, cells }
    }

    fn needs(&self, line: usize) -> Bits<N> {
        self.state.needs(self.graph, line)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;
    use ttt_protocol::board::{Board, Mark};

    use super::super::layout::Layout;
    use super::*;

    /// Splits need boards that are too large for minimax, so the pairs are checked.
    #[test]
    fn every_line_holds_one_of_the_disjoint_pairs() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut with_splits = 0;
        for rules in ["8:5", "10x6:5", "9x4:4", "12x3:3", "10:6"].iter().cycle().take(500) {
            let graph = Graph::<4>::new(Layout::of(&Board::new(rules.parse().unwrap())));
            let mut state = State::start(&graph, Mark::X, Mark::X).one_sided();
            while let Some(cell) = state.empty.into_iter().choose(&mut rng) {
                state.turn = if state.empty.len().is_multiple_of(3) {
                    Side::Attacker
                } else {
                    Side::Defender
                };
                state = state.after(&graph, cell);
                let mut pairer = Pairer::new(&graph, &state);
                let unsplit = pairer.groups.len();
                if pairer.settle().is_none() {
                    continue;
                }
                let pairs: Vec<_> =
                    (0..pairer.groups.len()).map(|group| pairer.held(group)).collect();
                let zone = pairs.iter().fold(Bits::NONE, |zone, &pair| zone | pair);
                assert!(pairs.iter().all(|pair| pair.len() == 2) && zone.len() == 2 * pairs.len());
                assert_eq!(find(&graph, &state).ok(), Some(zone));
                for line in state.lines[Side::Attacker] {
                    assert!(
                        pairs.iter().any(|&pair| (pair - state.needs(&graph, line)).is_empty())
                    );
                }
                with_splits += usize::from(unsplit < pairs.len());
                break;
            }
        }
        assert!(with_splits > 50, "only {with_splits} pairings needed a split");
    }
}
