//! The rule book: what a board, a legal move and a win are, and how each is written.

mod cell;
mod game;
mod lines;
mod mark;
mod opening;
mod position;
mod rules;

pub use cell::{Cell, CellError};
pub use game::{Game, ReplayError};
pub use lines::Board;
pub use mark::{Mark, MarkError, PerMark};
pub use opening::{Opening, OpeningError, Step, Swap2};
pub use position::{MoveError, Outcome, Position, PositionError};
pub use rules::{Rules, RulesError};

#[cfg(test)]
mod tests;
