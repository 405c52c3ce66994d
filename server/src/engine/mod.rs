//! Thinking: bots and the solver. Knows boards, and nothing of connections or rooms.

mod bot;
mod candidates;
mod casual;
#[doc(hidden)]
pub mod coach;
mod opening;
mod opponent;
#[doc(hidden)]
pub mod puzzles;
#[doc(hidden)]
pub mod search;
pub(crate) mod solver;
mod trap;

pub use bot::Bot;
#[doc(hidden)]
pub use opening::even_start;
pub(crate) use opening::scatter;
pub use opponent::{Forfeit, Opponent};
#[doc(hidden)]
pub use search::search_on;
#[doc(hidden)]
pub use solver::{Analysis, Progress, Settled};
pub use solver::{Limits, Solution, SolvedMove, Verdict, solve, solve_moves};
