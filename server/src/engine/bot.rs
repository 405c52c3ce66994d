//! The built-in opponent.

use std::ops::Range;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Position, Rules, Step};

use super::candidates::Candidates;
use super::casual::Casual;
use super::opening::swap2;
use super::search::{self, Budget, Model, OnlyMove, Table};
use super::solver::{self, Limits, PROVABLE_CELLS, Verdict};
use super::trap::Trap;
use super::{Forfeit, Opponent};

/// How far `hard` looks, drawn afresh for each move so that its games vary.
const HARD_NODES: Range<u64> = 150..650;
/// The same with five in a row. The network was trained on that, so half the nodes are enough.
const HARD_NODES_AT_FIVE: Range<u64> = 80..330;
/// The chance that `hard` plays a move as `medium` would.
const HARD_SLIP: f64 = 0.03;
/// How far `best` looks for the most testing of the moves that keep a proved draw.
const DRAWN_NODES: u64 = 20_000;
/// How far `best` looks to pick its side in swap2, time allowing. The other levels look far less.
const BEST_SIDE_NODES: u64 = 4_000_000;

/// The built-in opponent, at one [`Level`].
///
/// ```
/// use std::time::Instant;
/// use ttt_protocol::Level;
/// use ttt_server::engine::{Bot, Opponent};
///
/// let mut bot = Bot::new(Level::Best, 7);
/// let cell = bot.choose(&"X../.../...".parse()?, Instant::now() + Bot::DEFAULT_TIME)?;
/// assert_eq!(cell.to_string(), "b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Bot {
    level: Level,
    rng: Xoshiro256PlusPlus,
    memory: usize,
    /// Kept from move to move, and empty until a search needs it.
    table: Table,
}

impl Bot {
    /// How long a bot may think when nobody says otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// A bot whose choices repeat for the same `seed`, wherever no deadline cuts its search short.
    pub fn new(level: Level, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { level, rng, memory: 256 << 20, table: Table::default() }
    }

    /// Keeps the bot's tables within `bytes`, instead of 256 MiB. It takes only what its time
    /// lets it use, and needs about 3 MiB besides.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, table: Table::default(), ..self }
    }

    /// Like [`Opponent::choose`], but it may think right up to `deadline`. With a `usual` time,
    /// `best` takes about that long, and more or less as the position needs.
    pub(crate) fn think(
        &mut self,
        position: &Position,
        usual: Option<Duration>,
        deadline: Instant,
    ) -> Result<Cell, Forfeit> {
        let cell = match self.level {
            Level::Random => position.legal_moves().choose(&mut self.rng),
            Level::Easy => Casual::EASY.choose(position, &mut self.rng),
            Level::Medium => Casual::MEDIUM.choose(position, &mut self.rng),
            Level::Hard => self.hard(position, deadline),
            Level::Best => self.best(position, usual, deadline),
            level => return Err(Forfeit::new(format!("this version has no bot at level {level}"))),
        };
        cell.ok_or_else(|| Forfeit::new("the game is over"))
    }

    fn hard(&mut self, position: &Position, deadline: Instant) -> Option<Cell> {
        if self.rng.random_bool(HARD_SLIP) {
            return Casual::MEDIUM.choose(position, &mut self.rng);
        }
        let is_five = position.rules().k() == Rules::GOMOKU.k();
        let nodes = self.rng.random_range(if is_five { HARD_NODES_AT_FIVE } else { HARD_NODES });
        self.search(position, Budget::until(deadline).at_most(nodes))
    }

    fn best(
        &mut self,
        position: &Position,
        usual: Option<Duration>,
        deadline: Instant,
    ) -> Option<Cell> {
        if position.completing_cells(position.turn()).next().is_none()
            && let Some(block) =
                position.completing_cells(position.turn().other()).choose(&mut self.rng)
        {
            return Some(block);
        }
        let provable = position.legal_moves().count() <= PROVABLE_CELLS;
        let limits = self.limits(deadline, if provable { 0.5 } else { 0.02 });
        match solver::perfect_move(position, limits, &mut self.rng) {
            Some((cell, Verdict::Draw)) => self.press(position, deadline).or(Some(cell)),
            Some((cell, _)) => Some(cell),
            None => self.search(position, Budget::until(deadline).paced(usual)),
        }
    }

    /// A move in a drawn position that is proved to keep the draw, and also sets problems: a trap,
    /// or else the search's move. Where nearly every move draws, one picked at random would be a
    /// stray mark.
    fn press(&mut self, position: &Position, deadline: Instant) -> Option<Cell> {
        if let Some(trap) = Trap::all(position, deadline).into_iter().choose(&mut self.rng) {
            return Some(trap.cell);
        }
        if position.rules().area() <= Rules::CLASSIC.area() {
            return None;
        }
        let cell = self.search(position, Budget::until(deadline).at_most(DRAWN_NODES))?;
        let solution = solver::solve(&position.after(cell).ok()?, self.limits(deadline, 1.0));
        (solution.verdict == Verdict::Draw).then_some(cell)
    }

    fn search(&mut self, position: &Position, budget: Budget) -> Option<Cell> {
        let mut candidates = Candidates::new(position);
        candidates.cells.shuffle(&mut self.rng);
        self.table.reserve(budget.table_bytes().min(self.memory / 2));
        let (ranked, table) = (candidates.ranked(), &self.table);
        let found =
            search::run(position, &ranked, budget, table, OnlyMove::Play, Model::built_in());
        Some(found?.best)
    }

    /// What the solver may have: a `share` of the time left, and half the memory.
    fn limits(&self, deadline: Instant, share: f64) -> Limits {
        let left = deadline.saturating_duration_since(Instant::now());
        Limits::default().time(left.mul_f64(share)).memory(self.memory / 2)
    }
}

impl Opponent for Bot {
    fn choose(&mut self, position: &Position, deadline: Instant) -> Result<Cell, Forfeit> {
        self.think(position, None, with_margin(deadline))
    }

    fn swap2(&mut self, position: &Position, deadline: Instant) -> Result<Vec<Step>, Forfeit> {
        let nodes = if self.level == Level::Best { BEST_SIDE_NODES } else { HARD_NODES.end };
        // The search's table takes up to 16 bytes a node.
        let nodes = nodes.min(self.memory as u64 / 16);
        swap2::steps(position, nodes, with_margin(deadline), &mut self.rng)
            .ok_or_else(|| Forfeit::new("the board has no room for swap2"))
    }
}

/// A little before `deadline`, since stopping a search and handing the move over take time too.
fn with_margin(deadline: Instant) -> Instant {
    let left = deadline.saturating_duration_since(Instant::now());
    deadline - (left / 20).min(Duration::from_millis(10))
}

#[cfg(test)]
mod tests;
