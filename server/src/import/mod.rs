//! Boards and games as people type and save them.

mod batch;
mod decode;
mod games;
mod moves;
mod openings;
mod position;
mod psq;

pub use batch::{Batch, BatchLine};
pub use decode::decode;
pub use games::{GameError, SavedGame, read_games};
pub use moves::{MovesError, read_moves};
pub use openings::{OpeningsError, read_openings};
pub use position::{MOST_POSITION_BYTES, ReadError, read_position};
