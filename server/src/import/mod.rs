//! Boards and games as people type and save them.

mod decode;
mod position;

pub use decode::decode;
pub use position::read_position;
