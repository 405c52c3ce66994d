//! Boards and games as people type and save them.

mod decode;
mod moves;
mod openings;
mod position;

pub use decode::decode;
pub use moves::{MovesError, read_moves};
pub use openings::{OpeningsError, read_openings};
pub use position::read_position;
