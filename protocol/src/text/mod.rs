//! What people read and type: shared by full screen, line mode and netcat.

mod answers;
mod command;
mod dialogue;
mod grid;
mod help;
mod narration;
mod safe;
pub mod sentences;

pub use command::{Command, CommandError, Errand, Question};
pub use dialogue::{Dialogue, Face, Reply};
pub use grid::{draw_grid, draw_position};
pub use safe::{clean, quote};

#[cfg(test)]
mod tests;
