//! The built-in opponent.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Position};

use super::{Forfeit, Opponent};

/// The built-in opponent, at one [`Level`].
#[derive(Debug)]
pub struct Bot {
    level: Level,
    rng: Xoshiro256PlusPlus,
}

impl Bot {
    /// How long a bot may think when nobody says otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// A bot whose choices repeat for the same `seed`, wherever no deadline cuts its search short.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }
}

impl Opponent for Bot {
    fn choose(&mut self, position: &Position, _deadline: Instant) -> Result<Cell, Forfeit> {
        let completing =
            |mark| position.legal_moves().find(|&cell| position.board().completes_line(cell, mark));
        let urgent = match self.level {
            Level::Random => None,
            _ => completing(position.turn()).or_else(|| completing(position.turn().other())),
        };
        urgent
            .or_else(|| position.legal_moves().choose(&mut self.rng))
            .ok_or_else(|| Forfeit::new("the game is over"))
    }
}
