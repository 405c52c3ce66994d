//! Between strangers, and in a tournament, how long a move may take.

use std::time::{Duration, Instant};

use ttt_protocol::board::Mark;
use ttt_protocol::wire::Event;

use super::Room;
use crate::hall::effect::Context;

/// The countdown is this long, or half of the time allowed if that is less.
const COUNTDOWN: Duration = Duration::from_secs(30);
/// Between strangers, a clock stands in for the limit only while it would end the wait within this time.
const SHORT_CLOCK: Duration = Duration::from_secs(15 * 60);

/// The most that a move takes in a tournament with no clock, and that a player's first move does.
const TOURNAMENT_MOVE: Duration = Duration::from_secs(60);
const FIRST_MOVE: Duration = Duration::from_secs(30);

/// The limit on the present move.
#[derive(Clone, Copy)]
pub(super) struct MoveLimit {
    warns_at: Instant,
    ends_at: Instant,
    /// When everyone is next to be told.
    pub(super) alarm: Option<Instant>,
}

impl Room {
    /// Starts the limit afresh, if a move is wanted and this game has one.
    pub(super) fn limit_move(&mut self, is_wanted: bool, context: &Context<'_>) {
        self.move_limit =
            self.time_for_move(context.settings.idle).filter(|_| is_wanted).map(|allowed| {
                let ends_at = context.now + allowed;
                let warns_at = ends_at - COUNTDOWN.min(allowed / 2);
                MoveLimit { warns_at, ends_at, alarm: Some(warns_at) }
            });
    }

    /// `usual` is what the host allows, or zero for ever.
    fn time_for_move(&self, usual: Duration) -> Option<Duration> {
        let (usual, actor) = (Some(usual).filter(|it| !it.is_zero()), self.actor());
        let running = self.clock.as_ref().filter(|_| !self.awaits_anyone() && !self.interrupted);
        if self.bout.is_none() {
            let is_hurried = running.is_some_and(|it| it.at_last_move()[actor] <= SHORT_CLOCK);
            return usual.filter(|_| self.has_strangers() && !is_hurried && !self.interrupted);
        }
        let is_first = !self.has_moved(actor) && !self.interrupted;
        let most = if is_first { FIRST_MOVE } else { TOURNAMENT_MOVE };
        (is_first || running.is_none()).then(|| usual.map_or(most, |usual| usual.min(most)))
    }

    pub(super) fn check_move_limit(&mut self, context: &mut Context<'_>) {
        let now = context.now;
        if let Some(limit) =
            self.move_limit.as_mut().filter(|it| it.alarm.is_some_and(|at| at <= now))
        {
            limit.alarm = Some(limit.ends_at).filter(|&at| at > now);
            self.idle(now)
                .into_iter()
                .for_each(|(mark, left)| self.tell_all(&Event::Idle(mark, left), context));
        }
    }

    /// The side to move and what it has left, once the countdown has begun.
    pub(super) fn idle(&self, now: Instant) -> Option<(Mark, Duration)> {
        let limit = self.move_limit.filter(|limit| limit.warns_at <= now)?;
        Some((self.actor(), limit.ends_at.duration_since(now)))
    }
}
