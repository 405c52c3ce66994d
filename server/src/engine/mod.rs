//! Thinking: bots and the solver. Knows boards, and nothing of connections or rooms.

mod bot;
mod opponent;

pub use bot::Bot;
pub use opponent::{Forfeit, Opponent};
