//! Other people's bots: the Gomocup protocol from both ends, tournaments, and the bot checker.

pub mod check;
mod external;
pub mod gomocup;
mod player;
mod table;
pub mod tournament;
mod wire;

pub use external::{Engine, Fault, FaultKind, StartError, Supervisor, command_words, kill_engines};
pub use player::Player;
