//! Who takes part in a tournament or a check.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Position, Rules, Step};
use ttt_protocol::text::clean;

use super::{Engine, Fault, StartError};
use crate::engine::{Bot, Opponent};

/// One of our levels, or the command line of an outside engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// The built-in bot.
    Level(Level),
    /// A program that speaks the Gomocup protocol.
    Command(String),
}

impl Player {
    /// Gets the player ready to move. An outside engine has `start_time` to say `OK`.
    pub(super) fn start(
        &self,
        rules: Rules,
        seed: u64,
        start_time: Duration,
    ) -> Result<Running, StartError> {
        Ok(match self {
            Self::Level(level) => Running::Bot(Box::new(Bot::new(*level, seed))),
            Self::Command(command) => {
                let engine = Engine::start_within(command, rules, start_time);
                Running::Engine(Box::new(engine.map_err(mention_levels)?))
            }
        })
    }
}

/// A lone word that starts nothing may be a mistyped level.
fn mention_levels(mut error: StartError) -> StartError {
    if let StartError::Command { command, cause } = &mut error
        && command.chars().all(char::is_alphabetic)
    {
        let levels: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
        *cause += &format!("; the levels are {}", levels.join(", "));
    }
    error
}

impl FromStr for Player {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Command(text.trim().to_owned()), Self::Level))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Command(command) => f.pad(&clean(command)),
        }
    }
}

/// A [`Player`] that is ready to move. Unlike an [`Opponent`], it tells its faults apart.
pub(super) enum Running {
    Bot(Box<Bot>),
    Engine(Box<Engine>),
}

impl Running {
    /// Asks for a legal move within `time`.
    pub(super) fn ask(&mut self, position: &Position, time: Duration) -> Result<Cell, Fault> {
        match self {
            Self::Bot(bot) => Ok(bot.choose(position, Instant::now() + time)?),
            Self::Engine(engine) => engine.ask_patiently(position, time, time),
        }
    }

    /// The last lines that it wrote to stderr since the previous call.
    pub(super) fn take_stderr(&self) -> Vec<String> {
        match self {
            Self::Bot(_) => Vec::new(),
            Self::Engine(engine) => engine.take_stderr(),
        }
    }

    /// Asks for its steps in a swap2 opening, within `time`.
    pub(super) fn swap2(
        &mut self,
        position: &Position,
        time: Duration,
    ) -> Result<Vec<Step>, Fault> {
        match self {
            Self::Bot(bot) => Ok(bot.swap2(position, Instant::now() + time)?),
            Self::Engine(engine) => engine.ask_swap2(position, time),
        }
    }
}
