//! What one participant knows: events folded into state, with no wording.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use crate::Record;
use crate::allowed::Situation;
use crate::board::{Cell, Mark, PerMark, Rules, Swap2};
use crate::wire::club::Bulletin;
use crate::wire::{
    Details, Event, Listing, Lobby, Offer, OpeningState, Presence, Reason, Refusal, Request, Role,
    Seek, SeekId, Table, TimeControl, Wait,
};

/// The state that a stream of [`Event`]s describes.
#[derive(Clone, Debug, Default)]
pub struct View {
    waiting: Option<Wait>,
    table: Option<Table>,
    room_closed: bool,
    /// The lobby as it was last told, and this participant's own seek.
    lobby: Option<(Arc<Lobby>, Option<SeekId>)>,
    /// How long the side to move had left before a claim, and when that was told.
    idle: Option<(Duration, Instant)>,
    is_muted: bool,
    details: Details,
    /// The details of the table that comes next.
    preface: Option<Details>,
    proposal: Option<(Rules, Option<TimeControl>)>,
    /// When the game began, if this participant was there.
    started: Option<Instant>,
    clocks_told: Option<Instant>,
    presence_told: PerMark<Option<Instant>>,
}

impl View {
    /// Takes in an event that arrived at `now`. One that does not fit the state changes nothing.
    pub fn apply(&mut self, event: &Event, now: Instant) {
        match event {
            Event::Waiting(wait) => *self = Self { waiting: Some(*wait), ..Self::default() },
            Event::Started(table) | Event::Resumed(table) => {
                let started = match event {
                    Event::Started(_) if table.role != Role::Watcher => Some(now),
                    Event::Started(_) => None,
                    _ => self
                        .started
                        .filter(|_| self.table().map(earlier_games) == Some(earlier_games(table))),
                };
                *self = Self {
                    table: Some(Table::clone(table)),
                    started,
                    details: self.preface.take().unwrap_or_default(),
                    clocks_told: Some(now),
                    presence_told: PerMark::from_fn(|_| Some(now)),
                    ..Self::default()
                };
            }
            Event::RoomClosed => self.room_closed = true,
            Event::Lobby(lobby, own) => self.lobby = Some((lobby.clone(), *own)),
            Event::Games(games) => {
                let (lobby, _) = self.lobby.get_or_insert_default();
                Arc::make_mut(lobby).games.clone_from(games);
            }
            Event::Idle(_, left) => self.idle = Some((*left, now)),
            Event::Moved(_) | Event::Undone(_) => self.idle = None,
            // A tournament's room closes with its one game.
            Event::Ended(_) => {
                self.idle = None;
                self.room_closed |= self.details.tournament.is_some();
            }
            Event::Took(mark) => self.end_swap2(*mark),
            Event::Offered(..) => self.proposal = None,
            Event::Proposed(rules, clock) => self.proposal = Some((*rules, *clock)),
            Event::Muted(is_muted) => self.is_muted = *is_muted,
            Event::Details(details) => self.details = Details::clone(&details.0),
            Event::Club(bulletin) => match &*bulletin.0 {
                Bulletin::Outside => *self = Self { lobby: self.lobby.take(), ..Self::default() },
                Bulletin::Past { game } => {
                    *self = Self { table: game.table(), room_closed: true, ..Self::default() };
                    self.details.opening = game.record.opening_state();
                }
                Bulletin::Preface { details } => self.preface = Some(details.clone()),
                _ => {}
            },
            Event::Clocks(_) => self.clocks_told = Some(now),
            Event::Presence(mark, _) => self.presence_told[*mark] = Some(now),
            _ => {}
        }
        if let Some(table) = &mut self.table {
            update(table, event);
        }
    }

    /// A game that is in no room.
    pub(crate) fn of_record(record: &Record, role: Role) -> Self {
        let table = Table::of_record(record, role).ok();
        let details = Details { opening: record.opening_state(), ..Details::default() };
        Self { table, details, room_closed: true, ..Self::default() }
    }

    fn end_swap2(&mut self, taken: Mark) {
        let Some(table) = &mut self.table else { return };
        self.details.opening.take(&table.game, taken);
        (table.step, table.offer, self.idle) = (table.step.wrapping_add(1), None, None);
        if self.details.opening.has_traded {
            table.players.swap();
            self.presence_told.swap();
            self.details.trade_sides();
            table.role = table.role.traded();
        }
    }

    /// What this participant is waiting for, if there is no game yet.
    pub fn waiting(&self) -> Option<Wait> {
        self.waiting
    }

    /// The others who wait for an opponent, if the lobby has been told.
    pub fn seeks(&self) -> impl Iterator<Item = &Seek> {
        self.lobby
            .iter()
            .flat_map(|(lobby, own)| lobby.seeks.iter().filter(|seek| Some(seek.id) != *own))
    }

    /// The public games, if the lobby has been told.
    pub fn games(&self) -> &[Listing] {
        self.lobby.as_ref().map_or(&[], |(lobby, _)| &lobby.games)
    }

    /// The board and clock of the open offer, if that is an [`Offer::Proposal`].
    pub fn proposal(&self) -> Option<(Rules, Option<TimeControl>)> {
        self.proposal.filter(|_| self.table().is_some_and(|table| table.offer.is_some()))
    }

    /// Whether this participant has silenced the others.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Whether this participant may claim the win, from an opponent who is absent or idle.
    pub fn can_claim(&self) -> bool {
        self.check(&Request::Claim).is_ok()
    }

    /// Whether the clocks wait for this participant to say that they have [seen](Request::Seen) the board.
    pub fn is_awaited(&self) -> bool {
        let is_own = |mark| self.table().is_some_and(|table| table.role.plays(mark));
        self.is_playing()
            && Mark::ALL.into_iter().any(|mark| is_own(mark) && self.details.awaited[mark])
    }

    /// Whether the game in view waits for its players, so that leaving it costs nothing.
    pub fn waits(&self) -> bool {
        self.details.waits && self.table().is_some_and(|table| table.role != Role::Watcher)
    }

    /// Whether there is a game in view, and it is neither against the bot nor in hot seat.
    #[doc(hidden)]
    pub fn is_with_others(&self) -> bool {
        self.table().is_some_and(|table| !table.is_practice())
    }

    /// Whether leaving would lose a game.
    pub fn is_bound(&self) -> bool {
        self.is_playing() && !self.waits()
    }

    /// Whether the game is over, and its room still has an opponent to play again.
    pub fn can_rematch(&self) -> bool {
        !self.room_closed && self.table().is_some_and(Table::can_rematch)
    }

    /// The game's opening, and what has come of it.
    #[doc(hidden)]
    pub fn opening(&self) -> OpeningState {
        self.details.opening
    }

    /// How far swap2 has come, in a live game whose sides are yet to be picked.
    pub fn swap2(&self) -> Option<Swap2> {
        self.details.opening.stage(&self.table().filter(|_| !self.is_over())?.game)
    }

    /// The seat that is to act, or `None` once the game is over. Only in swap2 does it differ from
    /// the mark that goes down next.
    pub fn to_act(&self) -> Option<Mark> {
        let table = self.table()?;
        table.to_move().map(|_| self.details.opening.actor(&table.game))
    }

    /// Whether this participant has done anything in the game.
    pub fn has_acted(&self) -> bool {
        let Some(Table { role, game, .. }) = self.table() else { return false };
        Mark::ALL.into_iter().any(|it| role.plays(it) && self.details.opening.has_acted(game, it))
    }

    pub(crate) fn details(&self) -> &Details {
        &self.details
    }

    /// Says why the server would refuse `request`, which is about the game in view.
    pub(crate) fn check(&self, request: &Request) -> Result<(), Refusal> {
        self.situation()?.check(request)
    }

    pub(crate) fn situation(&self) -> Result<Situation<'_>, Refusal> {
        Ok(Situation {
            table: self.table().filter(|_| !self.room_closed).ok_or(Refusal::NoGame)?,
            proposal: self.proposal(),
            idle: self.idle.map(|(left, _)| left),
            details: &self.details,
        })
    }

    /// How long the side to move has at `now` before a claim, once it has been warned.
    pub fn idle_left(&self, now: Instant) -> Option<Duration> {
        self.idle.map(|(left, told)| left.saturating_sub(now.duration_since(told)))
    }

    /// The game in progress, or the last one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The game as it is saved, with the time at which it began if this participant saw that.
    pub fn record(&self) -> Option<Record> {
        let (table, details) = (self.table()?, &self.details);
        let is_bot = |mark| table.players[mark].bot.is_some() || details.programs[mark];
        let record = table
            .record()
            .played_with(table.time_control(), is_bot)
            .between(|mark| Some(details.players[mark].as_ref()?.id.0))
            .opened_with(details.opening)
            .counted(details.tournament.as_ref(), details.ratings);
        match self.started.and_then(|started| SystemTime::now().checked_sub(started.elapsed())) {
            Some(time) => Some(record.started_at(time)),
            None => Some(record),
        }
    }

    /// Whether there was a game, and it has ended or its room has closed.
    pub fn is_over(&self) -> bool {
        self.table().is_some_and(|table| table.ending.is_some() || self.room_closed)
    }

    /// Whether this participant has a seat in a game that goes on.
    pub fn is_playing(&self) -> bool {
        !self.is_over() && self.table().is_some_and(|table| table.role != Role::Watcher)
    }

    /// Whether this participant is to move, or in swap2 to pick a side.
    pub fn wants_move(&self) -> bool {
        self.is_playing()
            && self.table().zip(self.to_act()).is_some_and(|(it, mark)| it.role.plays(mark))
    }

    /// The request that plays `cell` on the position in view. A move out of turn is refused here,
    /// since by the time that it reached the server it might be in turn.
    pub fn request_move(&self, cell: Cell) -> Result<Request, Refusal> {
        let table = self.table().ok_or(Refusal::NoGame)?;
        if table.role == Role::Watcher {
            Err(Refusal::Watching)
        } else if self.is_over() {
            Err(Refusal::GameOver)
        } else if !self.wants_move() {
            Err(Refusal::NotYourTurn)
        } else if self.swap2() == Some(Swap2::LastPick) {
            Err(Refusal::MustPick)
        } else {
            Ok(Request::Move { step: table.step, cell })
        }
    }

    /// The request that picks a side in swap2.
    pub fn request_take(&self, mark: Mark) -> Result<Request, Refusal> {
        let request = Request::Take { step: self.table().ok_or(Refusal::NoGame)?.step, mark };
        self.check(&request).map(|()| request)
    }

    /// What `mark` has on the clock at `now`, in a timed game.
    pub fn time_left(&self, mark: Mark, now: Instant) -> Option<Duration> {
        let clocks = self.table()?.clocks?;
        let spent = if clocks.running == Some(mark) {
            now.duration_since(self.clocks_told?)
        } else {
            Duration::ZERO
        };
        Some(clocks.left[mark].saturating_sub(spent))
    }

    /// How long `mark` has at `now` to return, if they are away.
    pub fn grace_left(&self, mark: Mark, now: Instant) -> Option<Duration> {
        let Presence::Away(grace) = self.table()?.players[mark].presence else { return None };
        Some(grace.saturating_sub(now.duration_since(self.presence_told[mark]?)))
    }

    /// The countdowns to a claim that are running at `now`.
    pub fn countdowns(&self, now: Instant) -> impl Iterator<Item = Duration> {
        Mark::ALL
            .map(|mark| self.grace_left(mark, now))
            .into_iter()
            .chain([self.idle_left(now)])
            .flatten()
            .filter(|left| !left.is_zero())
    }
}

/// How many games the room had before this one, which tells a game from its rematch.
fn earlier_games(table: &Table) -> i64 {
    let counts = [table.draws, table.players.x.wins, table.players.o.wins];
    counts.map(i64::from).iter().sum::<i64>() - i64::from(table.ending.is_some())
}

fn update(table: &mut Table, event: &Event) {
    match *event {
        Event::Moved(cell) if table.game.play(cell).is_ok() => {
            table.step = table.step.wrapping_add(1);
            table.offer = None;
        }
        Event::Undone(plies) => {
            table.game.truncate(plies.into());
            table.step = table.step.wrapping_add(1);
            table.offer = None;
        }
        Event::Ended(ending) => {
            let count =
                ending.winner.map_or(&mut table.draws, |mark| &mut table.players[mark].wins);
            *count = count.saturating_add((ending.reason != Reason::CalledOff).into());
            table.ending = Some(ending);
            table.offer = None;
        }
        Event::Clocks(clocks) => table.clocks = Some(clocks),
        Event::Details(ref details) => {
            for mark in Mark::ALL {
                if let Some(member) = &details.0.players[mark] {
                    table.players[mark].name = member.name.clone();
                }
            }
        }
        Event::Offered(mark, offer) => table.offer = Some((mark, offer)),
        Event::Declined(..) => table.offer = None,
        Event::Presence(mark, presence) => {
            table.players[mark].presence = presence;
            table.offer.take_if(|&mut (by, offer)| match presence {
                Presence::Here => by == mark && offer == Offer::Seat,
                Presence::Away(_) | Presence::Elsewhere => false,
                Presence::Absent => by == mark,
                Presence::Left => true,
            });
        }
        _ => {}
    }
}
