//! Who plays whom next. Both kinds of tournament pair whoever is free, and differ in who may meet.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ttt_protocol::board::PerMark;
use ttt_protocol::wire::club::{Activity, Length};

use super::{Bout, Meetings, Tournament, pair};

/// In a timed tournament, an opponent is sought among this many of the nearest in rank.
const NEAR: usize = 8;
/// Two who have just played each other wait this long for somebody else, before they play again.
const PATIENCE: Duration = Duration::from_secs(15);

impl Tournament {
    /// The games to begin now, each as the entrants who get X and O.
    pub(super) fn pairs(&mut self, now: Instant) -> Vec<PerMark<usize>> {
        let is_free =
            |it: &Self, index: usize| it.is_ready(index) && it.entrants[index].free_at <= now;
        if self.field().filter(|&index| is_free(self, index)).nth(1).is_none() {
            return Vec::new();
        }
        let mut free = self.standings().order.clone();
        free.retain(|&index| is_free(self, index));
        let is_duel = self
            .field()
            .filter(|&it| self.is_ready(it) || self.entrants[it].playing.is_some())
            .count()
            == 2;
        let may_meet = |one, other| {
            self.may_meet(one, other) && (is_duel || !self.is_too_soon(one, other, now))
        };
        let reach = match self.charter.plan.length {
            Length::Timed(_) => NEAR,
            // Those with the fewest opponents to choose from go first, so that few are left over.
            Length::Cycles(_) => {
                let all = free.clone();
                let choices = |one| all.iter().filter(|&&other| may_meet(one, other)).count();
                free.retain(|&one| choices(one) > 0);
                free.sort_by_cached_key(|&one| choices(one));
                usize::MAX
            }
        };
        // Of an odd number, whoever has waited least, this time and last, is paired only if they must be.
        let odd_one = free
            .iter()
            .copied()
            .min_by_key(|&it| self.claim(it, now))
            .filter(|_| free.len() % 2 == 1);
        let mut queue =
            VecDeque::from_iter(free.into_iter().filter(|&it| Some(it) != odd_one).chain(odd_one));
        let mut pairs = Vec::new();
        while let Some(one) = queue.pop_front() {
            let candidates =
                queue.iter().copied().enumerate().filter(|&(_, other)| may_meet(one, other));
            let drawback =
                |&(_, other): &(usize, usize)| (Some(other) == odd_one, self.met(one, other).count);
            if let Some((place, other)) = candidates.take(reach).min_by_key(drawback) {
                queue.remove(place);
                pairs.push(self.marks(one, other));
            }
        }
        pairs
    }

    /// Whether two of these entrants have a game left to play.
    pub(super) fn has_games_among(&self, entrants: impl Iterator<Item = usize> + Clone) -> bool {
        entrants.clone().any(|one| entrants.clone().any(|other| self.may_meet(one, other)))
    }

    pub(super) fn is_ready(&self, index: usize) -> bool {
        self.entrants[index].activity() == Activity::Ready
    }

    /// In an all-play-all, the game that the next between these two answers, with the marks swapped.
    pub(super) fn first_leg(&self, one: usize, other: usize) -> Option<&Bout> {
        let Meetings { count, last } = self.met(one, other);
        self.bout(last)
            .filter(|_| count % 2 == 1 && matches!(self.charter.plan.length, Length::Cycles(_)))
    }

    fn met(&self, one: usize, other: usize) -> Meetings {
        self.meetings.get(&pair(one, other)).copied().unwrap_or_default()
    }

    fn may_meet(&self, one: usize, other: usize) -> bool {
        one != other
            && match self.charter.plan.length {
                Length::Cycles(cycles) => self.met(one, other).count < 2 * cycles,
                // Two of the server's bots would play game after game in no time, and win on that alone.
                Length::Timed(_) => {
                    !self.entrants[one].is_yardstick() || !self.entrants[other].is_yardstick()
                }
            }
    }

    fn is_too_soon(&self, one: usize, other: usize, now: Instant) -> bool {
        let [first, second] = [one, other].map(|index| &self.entrants[index]);
        let is_repeat = first.last_opponent == Some(other) && second.last_opponent == Some(one);
        let has_waited = now >= first.free_at.max(second.free_at) + PATIENCE;
        is_repeat && !has_waited && matches!(self.charter.plan.length, Length::Timed(_))
    }

    /// How much an entrant is owed a game. The server's bots are owed none.
    fn claim(&self, index: usize, now: Instant) -> Option<Duration> {
        let entrant = &self.entrants[index];
        (!entrant.is_yardstick()).then(|| entrant.last_wait + now.duration_since(entrant.free_at))
    }

    /// X goes to whoever has had it less, or else to whoever had O when the two last met.
    fn marks(&self, one: usize, other: usize) -> PerMark<usize> {
        let had_x = |bout: &Bout| bout.seats.x == one;
        let [own, theirs] = [one, other].map(|index| self.entrants[index].lean);
        let gets_o = match self.first_leg(one, other) {
            Some(first_leg) => had_x(first_leg),
            None if own != theirs => own > theirs,
            None => self.bout(self.met(one, other).last).is_some_and(had_x),
        };
        if gets_o { PerMark { x: other, o: one } } else { PerMark { x: one, o: other } }
    }
}
