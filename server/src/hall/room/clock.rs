//! The two clocks of a timed game.

use std::time::{Duration, Instant};

use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::{Clocks, TimeControl};

pub(super) struct Clock {
    control: TimeControl,
    /// As of when the running side's turn began.
    left: PerMark<Duration>,
    running: Option<(Mark, Instant)>,
    warned: PerMark<bool>,
}

/// What a clock has to say when its deadline comes.
pub(super) enum Alarm {
    Low(Mark),
    Out(Mark),
}

impl Clock {
    /// Stopped clocks with this much on them.
    pub(super) fn new(control: TimeControl, left: PerMark<Duration>) -> Self {
        Self { control, left, running: None, warned: PerMark::default() }
    }

    /// Stopped clocks, as a game begins.
    pub(super) fn full(control: TimeControl) -> Self {
        Self::new(control, PerMark::from_fn(|_| control.base()))
    }

    pub(super) fn control(&self) -> TimeControl {
        self.control
    }

    /// What each side had at the last move.
    pub(super) fn at_last_move(&self) -> PerMark<Duration> {
        self.left
    }

    /// Charges the side that was running, and runs `next` instead.
    pub(super) fn run(&mut self, next: Option<Mark>, now: Instant) {
        self.left = self.read(now).left;
        self.running = next.map(|mark| (mark, now));
    }

    /// Keeps each time with its person when the two trade marks.
    pub(super) fn swap(&mut self) {
        self.left.swap();
        self.warned.swap();
        self.running = self.running.map(|(mark, since)| (mark.other(), since));
    }

    pub(super) fn add_increment(&mut self, mark: Mark) {
        self.left[mark] += self.control.increment();
    }

    pub(super) fn read(&self, now: Instant) -> Clocks {
        let mut left = self.left;
        if let Some((mark, since)) = self.running {
            left[mark] = left[mark].saturating_sub(now.duration_since(since));
        }
        Clocks { control: self.control, left, running: self.running.map(|(mark, _)| mark) }
    }

    pub(super) fn thinking_time(&self, mark: Mark) -> Duration {
        self.control.thinking_time(self.left[mark])
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let (mark, since) = self.running?;
        let margin = if self.warned[mark] { Duration::ZERO } else { self.control.low() };
        Some(since + self.left[mark].saturating_sub(margin))
    }

    /// The alarm that is due at `now`. Each side is warned once a game.
    pub(super) fn alarm(&mut self, now: Instant) -> Option<Alarm> {
        let (mark, _) =
            self.running.filter(|_| self.deadline().is_some_and(|deadline| deadline <= now))?;
        self.warned[mark] = true;
        Some(if self.read(now).left[mark].is_zero() { Alarm::Out(mark) } else { Alarm::Low(mark) })
    }
}
