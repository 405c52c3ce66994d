//! Questions about one position, put to a search of the right size.

use std::thread;

use ttt_protocol::board::{Cell, Mark, PerMark, Position};

use super::graph::Graph;
use super::layout::Layout;
use super::limits::{Budget, Limits, Spent};
use super::order;
use super::potential;
use super::proof::Proof;
use super::search;
use super::state::{Side, State};
use super::symmetry::Symmetry;
use super::team::Team;

/// Can `attacker` force a line?
#[derive(Clone, Copy, Debug)]
pub(super) struct WinQuery {
    pub(super) attacker: Mark,
    pub(super) start: Start,
    /// The most moves that the attacker may make after the start, or `None` for any number.
    pub(super) within: Option<u16>,
}

/// Where a [`WinQuery`] starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// At the position itself.
    Now,
    /// As if it were the other side's turn.
    AfterPass,
    /// After this move, which must not complete a line.
    After(Cell),
}

/// Answers questions about one unfinished position, and shares what it learns between them.
pub(super) trait Prover {
    /// Works on `question` for about `nodes` nodes. `None` means that it takes more.
    fn attempt(&mut self, question: WinQuery, nodes: u64) -> Result<Option<bool>, Spent>;

    /// Whether the answer to `question` is known to be no, without a search. Works even when the
    /// budget is spent.
    fn is_refuted(&mut self, question: WinQuery) -> bool;

    /// The moves that can matter, the most promising first.
    fn ranked_moves(&self) -> Vec<Cell>;

    /// Whether both sides have the same live lines, as on an empty board.
    fn is_even(&self) -> bool;

    /// Whether an extra mark can hurt its owner, as it can under the [exact](super::exact) rule.
    fn marks_can_hurt(&self) -> bool;

    /// Roughly how many times longer a node takes than on a small board.
    fn node_cost(&self) -> u64;

    fn budget(&mut self) -> &mut Budget;
}

/// Runs `task` with a prover for `position`. `None` if the system has no room for its stack.
pub(super) fn with_prover<T: Send>(
    position: &Position,
    limits: Limits,
    task: impl FnOnce(&mut dyn Prover) -> T + Send,
) -> Option<T> {
    let budget = Budget::start(limits);
    let layout = Layout::of(position.board());
    let words = layout.cells.len().max(layout.lines.len()).div_ceil(64);
    let job = Job { position, layout, limits, budget };
    match words {
        0..=1 => Some(job.run::<1, T>(task)),
        2 => Some(job.run::<2, T>(task)),
        3..=4 => Some(job.run::<4, T>(task)),
        // Gomoku has 572 lines.
        5..=9 => Some(job.run::<9, T>(task)),
        // 26x26, the largest board for play, has at most 2,550.
        10..=40 => job.run_on_large_stack::<40, T>(task),
        // 100x100 has at most 39,402.
        _ => job.run_on_large_stack::<616, T>(task),
    }
}

struct Job<'a> {
    position: &'a Position,
    layout: Layout,
    limits: Limits,
    budget: Budget,
}

impl Job<'_> {
    #[inline(never)] // Keeps the large sizes' states off the stack of the small ones.
    fn run<const N: usize, T>(self, task: impl FnOnce(&mut dyn Prover) -> T) -> T {
        let (board, turn) = (self.position.board(), self.position.turn());
        let symmetries =
            if Graph::<N>::CRAMPED { Symmetry::all(board, &self.layout) } else { Vec::new() };
        let graph = Graph::<N>::new(self.layout);
        task(&mut SizedProver {
            graph: &graph,
            starts: PerMark::from_fn(|attacker| State::start(&graph, attacker, turn)),
            turn,
            team: Team::new(&graph, &symmetries, self.limits, self.budget),
        })
    }

    fn run_on_large_stack<const N: usize, T: Send>(
        self,
        task: impl FnOnce(&mut dyn Prover) -> T + Send,
    ) -> Option<T> {
        thread::scope(|scope| {
            let builder = search::thread::<N>();
            let worker = builder.spawn_scoped(scope, || self.run::<N, T>(task)).ok()?;
            Some(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

struct SizedProver<'a, const N: usize> {
    graph: &'a Graph<N>,
    /// The position, with each side as the attacker.
    starts: PerMark<State<N>>,
    turn: Mark,
    team: Team<'a, N>,
}

impl<const N: usize> SizedProver<'_, N> {
    fn state(&self, question: WinQuery) -> State<N> {
        let now = &self.starts[question.attacker];
        let state = match question.start {
            Start::Now => *now,
            Start::AfterPass => now.after_pass(),
            Start::After(cell) => match self.graph.layout.number(cell) {
                Some(cell) => now.after(self.graph, cell),
                None => now.after_pass(),
            },
        };
        State { moves_left: question.within, ..state }
    }
}

impl<const N: usize> Prover for SizedProver<'_, N> {
    fn attempt(&mut self, question: WinQuery, mut nodes: u64) -> Result<Option<bool>, Spent> {
        /// The one-sided game is much the smaller, and is nearly always settled first.
        const ONE_SIDED_SHARE: u64 = 16;
        if self.team.budget.is_spent() {
            return Err(Spent);
        }
        let state = self.state(question);
        if Graph::<N>::CRAMPED && (state.is_exact || !state.lines[Side::Defender].is_empty()) {
            match self.team.run(&state.one_sided(), nodes) {
                Proof::Safe(_) => return Ok(Some(false)),
                Proof::Open(_) => nodes /= ONE_SIDED_SHARE,
                Proof::Win => {}
            }
        }
        Ok(match self.team.run(&state, nodes) {
            Proof::Win => Some(true),
            Proof::Safe(_) => Some(false),
            Proof::Open(_) => None,
        })
    }

    fn is_refuted(&mut self, question: WinQuery) -> bool {
        // A large board has too many moves to ask about, and each takes too long.
        Graph::<N>::CRAMPED && {
            let state = self.state(question);
            let mut games = [state.one_sided(), state].into_iter();
            games.any(|game| matches!(self.team.run(&game, 0), Proof::Safe(_)))
        }
    }

    fn ranked_moves(&self) -> Vec<Cell> {
        let state = &self.starts[self.turn];
        let potential = potential::of(self.graph, state);
        let ranked = order::rank(self.graph, state, potential, 0, state.empty);
        ranked.iter().map(|candidate| self.graph.layout.cells[candidate.cell]).collect()
    }

    fn is_even(&self) -> bool {
        self.graph.layout.lines.iter().all(|line| line.live.x && line.live.o)
    }

    fn marks_can_hurt(&self) -> bool {
        self.graph.layout.is_exact
    }

    fn node_cost(&self) -> u64 {
        N as u64
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.team.budget
    }
}
