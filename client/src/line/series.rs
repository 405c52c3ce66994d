//! Game after game for an engine, under `--repeat`.

use std::num::NonZeroU32;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use ttt_protocol::View;
use ttt_protocol::wire::{Extras, Join, Pairing, Request};

/// How long to wait before asking again, when the server has refused a game.
const RETRY: Duration = Duration::from_secs(10);

/// Counts an engine's games, and says when to ask for the next.
pub(super) struct Series {
    join: Join,
    extras: Extras,
    /// How many games are still to end, or `None` for no limit.
    left: Option<u32>,
    was_playing: bool,
    /// When to ask for a game, while there is none.
    due: Option<Instant>,
}

impl Series {
    pub(super) fn new(join: Join, extras: Extras, games: Option<NonZeroU32>) -> Self {
        Self { join, extras, left: games.map(NonZeroU32::get), was_playing: false, due: None }
    }

    /// Takes note of `view`, after each change to it.
    pub(super) fn follow(&mut self, view: &View) {
        if self.was_playing && view.is_over() {
            self.left = self.left.map(|left| left.saturating_sub(1));
        }
        self.was_playing = view.is_playing();
        let is_idle = view.is_over() && view.waiting().is_none();
        self.due = is_idle.then(|| self.due.unwrap_or_else(|| Instant::now() + self.pause()));
    }

    pub(super) fn is_finished(&self) -> bool {
        self.left == Some(0)
    }

    /// Waits until it is time to ask for a game. Cancelling this loses nothing.
    pub(super) async fn next(&mut self) -> Request {
        let Self { join, extras, due: Some(due), .. } = self else {
            return std::future::pending().await;
        };
        sleep_until(*due).await;
        *due = Instant::now() + RETRY;
        // With its seed, the bot would play the first game over and over.
        if let Pairing::Bot { seed: Some(seed), .. } = &mut join.pairing {
            *seed = seed.wrapping_add(1);
        }
        Request::joining(join.clone(), *extras)
    }

    /// A pause that keeps within a server's usual limits. It is random, so that engines which
    /// finish together go on to other opponents and colours.
    fn pause(&self) -> Duration {
        Duration::from_millis(match self.join.pairing {
            Pairing::Bot { .. } | Pairing::HotSeat => 250,
            // A connection may give ten room words a minute.
            Pairing::Room(_) => rand::random_range(6_000..8_000),
            _ => rand::random_range(500..2_500),
        })
    }
}
