//! Tells those who follow a tournament how it stands, at a cost that does not grow with their number.

use std::collections::{BTreeMap, VecDeque};
use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::club::{
    BoutRow, Bulletin, Length, PastGame, Phase, Report, Results, TournamentId, TournamentRefusal,
};
use ttt_protocol::wire::{MAX_FRAME, Name, Refusal};

use super::{Bout, Tournament};
use crate::hall::effect::Context;
use crate::hall::room::Room;
use crate::hall::rooms::Rooms;
use crate::hall::{ConnectionId, Place, State};
use crate::sheets;

/// The rows of the standings and of the cross table, the live boards, and the games in one list.
const LEADERS: usize = 50;
const BOARDS: usize = 6;
const LISTED: usize = 40;
/// At most this many are told in each turn. A crowd hears later, and costs no more.
const TOLD_A_TURN: usize = 8;
/// The least time between two reports to everyone.
const ROUND: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Audience {
    followers: BTreeMap<ConnectionId, Follower>,
    /// Those who have yet to be told, most pressing first.
    behind: VecDeque<ConnectionId>,
    has_news: bool,
    /// Whether those who are playing must hear it too.
    is_for_everyone: bool,
    next_round: Option<Instant>,
}

/// What a connection is to a tournament. With neither, it looks on.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    pub(super) entrant: Option<usize>,
    pub(super) is_organiser: bool,
}

impl Audience {
    pub(super) fn is_empty(&self) -> bool {
        self.followers.is_empty()
    }

    pub(super) fn follower(&self, connection: ConnectionId) -> Option<Follower> {
        self.followers.get(&connection).copied()
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_news && !self.is_empty()
    }

    pub(super) fn expect_news(&mut self) {
        self.has_news = true;
    }

    /// Starts afresh with everyone, since what they were last told no longer holds.
    pub(super) fn tell_everyone(&mut self) {
        (self.has_news, self.is_for_everyone) = (true, true);
        self.behind.clear();
    }

    /// Puts `devices` at the head of the queue.
    pub(super) fn hurry(&mut self, devices: &[ConnectionId]) {
        devices.iter().for_each(|&device| self.behind.push_front(device));
    }
}

impl Tournament {
    pub(super) fn add_follower(
        &mut self,
        connection: ConnectionId,
        follower: Follower,
        now: Instant,
    ) {
        let is_known =
            self.audience.follower(connection).is_some_and(|it| it.entrant == follower.entrant);
        if !is_known {
            self.remove_follower(connection);
            if let Some(entrant) = follower.entrant.map(|index| &mut self.entrants[index]) {
                entrant.devices.push(connection);
                entrant.free_at = entrant.free_at.max(now);
            }
        }
        self.audience.followers.insert(connection, follower);
    }

    pub(super) fn remove_follower(&mut self, connection: ConnectionId) {
        if let Some(index) = self.audience.followers.remove(&connection).and_then(|it| it.entrant) {
            self.entrants[index].devices.retain(|&device| device != connection);
        }
    }

    /// The next few to tell.
    fn next_to_tell(&mut self, now: Instant) -> Vec<ConnectionId> {
        let audience = &mut self.audience;
        let is_time = audience.next_round.is_none_or(|at| at <= now);
        let is_due = audience.is_for_everyone || audience.behind.is_empty() && is_time;
        if is_due && take(&mut audience.has_news) {
            let is_for_everyone = take(&mut audience.is_for_everyone);
            let is_playing = |it: &Follower| {
                it.entrant.is_some_and(|index| self.entrants[index].playing.is_some())
            };
            let wanting =
                audience.followers.iter().filter(|(_, it)| is_for_everyone || !is_playing(it));
            audience.behind.extend(wanting.map(|(&connection, _)| connection));
            audience.next_round = Some(now + ROUND);
        }
        audience.behind.drain(..audience.behind.len().min(TOLD_A_TURN)).collect()
    }

    fn report(&mut self, rooms: &Rooms, now: Instant) -> Report {
        let (standings, order) = (self.placings(LEADERS), self.standings().order.clone());
        let mut shown = Vec::new();
        for number in order.iter().filter_map(|&index| self.entrants[index].playing) {
            if shown.len() < BOARDS && !shown.contains(&number) {
                shown.push(number);
            }
        }
        // So that a board keeps its place on the projector.
        shown.sort_unstable();
        let unspent = self
            .charter
            .time_left
            .filter(|_| !matches!(self.charter.phase, Phase::Finishing | Phase::Over));
        let spent = if self.charter.phase == Phase::Running {
            now.duration_since(self.counted_at)
        } else {
            Duration::ZERO
        };
        Report {
            word: self.charter.word.clone(),
            plan: self.charter.plan.clone(),
            phase: self.charter.phase,
            time_left: unspent
                .map(|left| left.saturating_sub(spent))
                .or(self.gives_up_at.map(|at| at.duration_since(now))),
            entrants: order.len(),
            played: self.bouts.len() - self.live_bouts().count(),
            planned: self.planned(),
            standings,
            boards: shown
                .iter()
                .filter_map(|&it| rooms.get(self.room_of(it)?)?.live_board())
                .collect(),
            removed: Vec::new(),
        }
    }

    /// The games of an all-play-all: those between its entrants, and those that were played with others.
    fn planned(&self) -> Option<usize> {
        let Length::Cycles(cycles) = self.charter.plan.length else { return None };
        let has_removed =
            |pair: &[usize; 2]| pair.iter().any(|&it| self.entrants[it].entry.is_removed);
        let with_removed = self
            .meetings
            .iter()
            .filter(|(pair, _)| has_removed(pair))
            .map(|(_, it)| it.count as usize);
        let count = self.field().count();
        Some(count * count.saturating_sub(1) * cycles as usize + with_removed.sum::<usize>())
    }

    fn tell(&mut self, to: ConnectionId, report: &Arc<Report>, context: &mut Context<'_>) {
        let Some(Follower { entrant, is_organiser }) = self.audience.follower(to) else { return };
        let is_removed = entrant.is_some_and(|index| self.entrants[index].entry.is_removed);
        let you = entrant.filter(|_| !is_removed).map(|index| self.placing(index));
        let mut report = report.clone();
        if is_organiser {
            let removed = self.entrants.iter().rev().filter(|it| it.entry.is_removed).take(LISTED);
            Arc::make_mut(&mut report).removed.extend(removed.map(|it| it.entry.name.clone()));
        }
        context.send(to, Bulletin::Tournament { report, you, is_organiser, is_removed });
    }

    /// What those who played each mark are shown as.
    fn names(&self, bout: &Bout) -> PerMark<Name> {
        PerMark::from_fn(|mark| self.entrants[bout.sides()[mark]].entry.shown_name())
    }

    fn row(&self, number: u32, bout: &Bout) -> BoutRow {
        BoutRow {
            number,
            names: self.names(bout),
            is_live: bout.room.is_some(),
            result: bout.result,
            is_forfeit: bout.is_forfeit,
            is_corrected: bout.is_corrected,
        }
    }
}

impl State {
    /// How each unfinished tournament stands, newest first.
    pub(in crate::hall) fn reports(&mut self, now: Instant) -> Vec<Report> {
        let unfinished =
            self.tournaments.all.values_mut().rev().filter(|it| it.charter.phase != Phase::Over);
        unfinished.map(|tournament| tournament.report(&self.rooms, now)).collect()
    }

    /// Tells the next few, and says whether more are waiting.
    pub(super) fn tell_followers(&mut self, id: TournamentId, context: &mut Context<'_>) -> bool {
        let Some(tournament) = self.tournaments.all.get_mut(&id) else { return false };
        let told = tournament.next_to_tell(context.now);
        if !told.is_empty() {
            let report = Arc::new(tournament.report(&self.rooms, context.now));
            told.into_iter().for_each(|to| tournament.tell(to, &report, context));
        }
        !tournament.audience.behind.is_empty()
    }

    /// Tells everyone who has yet to be told, since the server is about to stop.
    pub(in crate::hall) fn finish_telling(&mut self, context: &mut Context<'_>) {
        for id in Vec::from_iter(self.tournaments.all.keys().copied()) {
            while self.tell_followers(id, context) {}
        }
    }

    pub(in crate::hall) fn tell_standings(
        &mut self,
        to: ConnectionId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let tournament = self.followed_by(to).and_then(|id| self.tournaments.all.get_mut(&id));
        let tournament = tournament.ok_or(TournamentRefusal::NotAttending)?;
        let report = Arc::new(tournament.report(&self.rooms, context.now));
        tournament.tell(to, &report, context);
        Ok(())
    }

    pub(in crate::hall) fn hand_over_standings(
        &mut self,
        to: ConnectionId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.charge(to, true, context)?;
        let text = sheets::standings(&self.attended(to)?.0.placings(usize::MAX));
        // A client's must fit one frame, where JSON doubles its quotation marks.
        if text.len() > MAX_FRAME / 2 && !self.device(to).is_page {
            return Err(TournamentRefusal::SheetTooLong.into());
        }
        context.send(to, Bulletin::Sheet { text });
        Ok(())
    }

    /// The newest games, or those `before` a number, `of` one entrant or of everyone.
    pub(in crate::hall) fn tell_results(
        &mut self,
        to: ConnectionId,
        of: Option<Name>,
        before: Option<u32>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (tournament, _) = self.attended(to)?;
        let as_shown = |name: Name| match tournament.entrant_named(&name) {
            Some(index) => Ok(tournament.entrants[index].entry.shown_name()),
            None if name == Name::of_removed() => Ok(name),
            None => Err(TournamentRefusal::UnknownEntrant),
        };
        let of = of.map(as_shown).transpose()?;
        let is_theirs = Vec::from_iter(
            tournament
                .entrants
                .iter()
                .map(|it| of.as_ref().is_none_or(|of| *of == it.entry.shown_name())),
        );
        let cross = tournament.cross_table(LEADERS);
        let is_wanted = |(number, bout): &(u32, &Bout)| {
            before.is_none_or(|it| *number < it)
                && (is_theirs[bout.seats.x] || is_theirs[bout.seats.o])
        };
        let mut wanted =
            (1..tournament.bouts.len() as u32 + 1).zip(&tournament.bouts).rev().filter(is_wanted);
        let games = Vec::from_iter(
            wanted.by_ref().take(LISTED).map(|(number, bout)| tournament.row(number, bout)),
        );
        let older = wanted.next().and(games.last()).map(|game| game.number);
        context.send(to, Bulletin::Results(Results { of, games, older, cross }));
        Ok(())
    }

    /// Has `from` watch a game, or shows it one that has ended.
    pub(in crate::hall) fn open_bout(
        &mut self,
        from: ConnectionId,
        number: u32,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.require_free(from)?;
        let (tournament, follower) = self.attended(from)?;
        let bout = tournament.bout(number).ok_or(TournamentRefusal::UnknownGame)?.clone();
        let names = tournament.names(&bout);
        if let Some(room) = bout.room.and_then(|id| self.rooms.get(id)) {
            let id = room.id();
            room.check_space_to_watch(context)?;
            self.leave_place(from, Room::leave, context);
            // Even an entrant's own projector only watches.
            self.rooms.change(id, |room| room.watch(from, context)).transpose()?;
            self.put(from, Place::Room(id));
            return Ok(());
        }
        let found = bout.game.and_then(|id| Some((id, context.records.game(id)?)));
        let (id, mut record) = found.ok_or(TournamentRefusal::UnknownGame)?;
        (record.x, record.o) = (names.x.to_string(), names.o.to_string());
        let own = Mark::ALL.into_iter().find(|&mark| Some(bout.sides()[mark]) == follower.entrant);
        self.leave_place(from, Room::leave, context);
        let game = PastGame { id, you: own.unwrap_or(Mark::X), is_anothers: own.is_none(), record };
        context.send(from, Bulletin::Past { game });
        Ok(())
    }
}
