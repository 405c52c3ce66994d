//! Pairing strategies.
//!
//! Suppose that some empty cells can be put into disjoint pairs so that each of the attacker's
//! lines contains a whole pair. The defender answers either cell of a pair with the other, and so
//! gets a cell of every line, whoever moves first. The paired cells are the zone.
//!
//! Finding a pairing is a hard problem in itself, so this search tries only the two likeliest pairs
//! for each line, and may give up. Its failure proves nothing.

use super::bits::Bits;
use super::graph::Graph;
use super::potential::ONE;
use super::state::{Side, State};

/// Above this potential a pairing is rare, and looking for one costs more than it saves.
const HIGHEST_POTENTIAL: u64 = ONE / 5 * 12;
/// How many pairs one attempt may try. A success saves a whole subtree, so it pays to persist, but
/// an attempt must stay well under a millisecond.
const MOST_TRIES: u32 = 2000;
/// Serving one more line is worth taking room from this many others.
const SERVICE: i32 = 4;

/// Whether a pairing is likely enough, for a state of this [potential](super::potential). With
/// the defender to move, the search would find the same one a move later.
#[inline]
pub(super) fn is_worth_trying<const N: usize>(state: &State<N>, potential: u64) -> bool {
    let most = if state.turn == Side::Attacker { HIGHEST_POTENTIAL } else { ONE };
    Graph::<N>::CRAMPED && potential < most
}

/// The cells of a pairing, if one is easily found.
pub(super) fn find<const N: usize>(graph: &Graph<N>, state: &State<N>) -> Option<Bits<N>> {
    let lines = state.lines[Side::Attacker];
    let mut pairer = Pairer { graph, tries_left: MOST_TRIES };
    if !pairer.has_room(lines, state.empty) {
        return None;
    }
    pairer.pair(lines, state.empty).map(|unpaired| state.empty - unpaired)
}

struct Pairer<'a, const N: usize> {
    graph: &'a Graph<N>,
    tries_left: u32,
}

impl<const N: usize> Pairer<'_, N> {
    /// Lines that share at most one cell need different pairs. Picks such lines one by one, and
    /// checks that they have two cells each between them.
    fn has_room(&self, mut lines: Bits<N>, free: Bits<N>) -> bool {
        let (mut cells, mut pairs) = (Bits::NONE, 0);
        while let Some(line) = lines.first() {
            let own = self.graph.cells_on(line) & free;
            let mut crossing = Bits::NONE;
            for cell in own {
                let through = self.graph.lines_through(cell);
                lines -= crossing & through;
                crossing |= through;
            }
            lines.remove(line);
            cells |= own;
            pairs += 1;
        }
        cells.len() >= 2 * pairs
    }

    /// Gives each of `lines` a pair of `free` cells, and returns the cells that are left over.
    fn pair(&mut self, lines: Bits<N>, free: Bits<N>) -> Option<Bits<N>> {
        let room = |line| (self.graph.count_cells(line, &free) << 16) | line;
        let Some(tightest) = lines.into_iter().map(room).min() else { return Some(free) };
        let choices = self.best_pairs(self.graph.cells_on(tightest & 0xFFFF) & free, lines);
        for (a, b) in choices.into_iter().flatten() {
            self.tries_left = self.tries_left.checked_sub(1)?;
            let served = self.graph.lines_through(a) & self.graph.lines_through(b);
            if let Some(rest) = self.pair(lines - served, free.without(a).without(b)) {
                return Some(rest);
            }
        }
        None
    }

    /// The two pairs among `cells` that serve the most `lines` and take room from the fewest.
    fn best_pairs(&self, cells: Bits<N>, lines: Bits<N>) -> [Option<(usize, usize)>; 2] {
        let mut best = [(i32::MIN, None); 2];
        let mut later = cells;
        for a in cells {
            later.remove(a);
            let through_a = self.graph.lines_through(a) & lines;
            for b in later {
                let through_b = self.graph.lines_through(b) & lines;
                let cramped = (through_a ^ through_b).len() as i32;
                if cramped == 0 {
                    return [Some((a, b)), None];
                }
                let choice =
                    (SERVICE * (through_a & through_b).len() as i32 - cramped, Some((a, b)));
                if choice.0 > best[0].0 {
                    best = [choice, best[0]];
                } else if choice.0 > best[1].0 {
                    best[1] = choice;
                }
            }
        }
        best.map(|(_, pair)| pair)
    }
}
