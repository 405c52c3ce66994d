//! Boards and games as people type and save them. docs/solver.md gives the rules.
//!
//! `text` turns bytes into text, `format` chooses its one reader, and `stated` gathers what the
//! words round a board or a list of moves say of the turn and K.

mod batch;
mod error;
mod format;
mod game;
mod given;
mod grid;
mod position;
mod stated;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

use ttt_protocol::text::clean;

pub use batch::{BatchLine, read_batch};
pub use error::ReadError;
pub use game::{SavedGame, games_in_file, read_games, read_moves, read_openings};
pub use given::Given;
pub use grid::Labels;
pub use position::{MOST_POSITION_BYTES, Reading, read_position};
pub use text::decode;

/// Tells the user, on stderr, how a text was read.
pub fn print_note(note: &str) {
    // The work goes on even if nobody can be told.
    let _ = writeln!(io::stderr(), "Note: {}", clean(note));
}
