//! What people read and type: shared by full screen, line mode and netcat.

mod answers;
mod choice;
mod command;
mod dialogue;
mod grid;
mod help;
mod line;
mod narration;
mod runs;
pub mod sentences;

pub use crate::safe_text::{clean, quote};
pub use choice::Choice;
pub use command::{Command, CommandError, Question, Recall, Task};
pub use dialogue::{Abilities, Dialogue, Face, Reply};
pub use grid::{draw_grid, draw_position};
pub use line::{Line, LineKind};

#[cfg(test)]
mod tests;
