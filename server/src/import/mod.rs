//! Boards and games as people type and save them.

mod batch;
mod decode;
mod moves;
mod openings;
mod position;

pub use batch::{Batch, BatchLine};
pub use decode::decode;
pub use moves::{MovesError, read_moves};
pub use openings::{OpeningsError, read_openings};
pub use position::{MOST_POSITION_BYTES, ReadError, read_position};
