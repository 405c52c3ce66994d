//! The hall's time, which leaves out any stretch in which the server did not run: a stopped
//! process, a closed lid, a locked store. So no clock or grace is charged for one.

use std::time::Duration;

use tokio::time::Instant;

/// While anything can fall due, the loop turns at least this often.
const PULSE: Duration = Duration::from_millis(250);
/// A turn that is later than this means that the server was held up.
pub(super) const STALL: Duration = Duration::from_millis(250);

pub(super) struct Uptime {
    last_turn: Instant,
    /// When the next turn is due at the latest, if ever.
    due: Option<Instant>,
    lost: Duration,
}

impl Uptime {
    pub(super) fn start() -> Self {
        Self { last_turn: Instant::now(), due: None, lost: Duration::ZERO }
    }

    pub(super) fn last_turn(&self) -> Instant {
        self.last_turn
    }

    /// The hall's time at the last turn.
    pub(super) fn now(&self) -> std::time::Instant {
        (self.last_turn - self.lost).into_std()
    }

    /// When to turn next, given the hall's `deadline`.
    pub(super) fn plan(&mut self, deadline: Option<std::time::Instant>) -> Option<Instant> {
        // A pulse that is still ahead stands, so that a busy loop does not move its timer at each turn.
        let pulse = self.due.filter(|&due| due > self.last_turn).unwrap_or(self.last_turn + PULSE);
        self.due = deadline.map(|deadline| pulse.min(Instant::from_std(deadline) + self.lost));
        self.due
    }

    /// Begins a turn, and says whether the server was held up since the last.
    pub(super) fn turn(&mut self) -> bool {
        let now = Instant::now();
        let was_held_up = self.due.is_some_and(|due| now > due.max(self.last_turn) + STALL);
        if was_held_up {
            self.lost += now - self.last_turn;
        }
        self.last_turn = now;
        was_held_up
    }
}
