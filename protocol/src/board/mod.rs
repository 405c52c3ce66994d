//! The rule book: what a board, a legal move and a win are, and how each is written.

mod cell;
mod game;
mod mark;
mod marks;
mod position;
mod rules;

pub use cell::{Cell, CellError};
pub use game::{Game, ReplayError};
pub use mark::{Mark, MarkError, PerMark};
pub use marks::Board;
pub use position::{MoveError, Outcome, Position, PositionError};
pub use rules::{Rules, RulesError};

#[cfg(test)]
mod tests;
