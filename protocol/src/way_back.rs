//! What to say on a new connection to be back where the last one left off.

use crate::board::Mark;
use crate::wire::club::{Attendance, Bulletin, Errand, Pass};
use crate::wire::{Details, Event, Join, Pairing, Request, Role, RoomWord, Table, Target, Token};

/// Follows one participant's requests and events, to know the request that returns to their place.
#[derive(Clone, Debug, Default)]
pub struct WayBack {
    /// A request for a place that has had no answer.
    asked: Option<Request>,
    /// The request that returns to the present place.
    place: Option<Request>,
    /// What holds the seat, if there is one.
    token: Option<Token>,
    /// The mark of that seat.
    side: Option<Mark>,
    /// The request that returns to the tournament that is followed, and so to any game in it.
    tournament: Option<Request>,
}

impl WayBack {
    /// Takes note of a request, and says whether it asks for a place.
    pub fn sent(&mut self, request: &Request) -> bool {
        match request {
            Request::Join(join) | Request::JoinWith(join, _) => self.token = Some(join.token),
            Request::Resume(token) | Request::AskForSeat(token) => self.token = Some(*token),
            _ => {}
        }
        let is_entrance = asks_for_place(request);
        if is_entrance {
            self.asked = Some(request.clone());
        }
        is_entrance
    }

    /// Takes note of an event.
    pub fn heard(&mut self, event: &Event) {
        match event {
            Event::Waiting(_) => self.place = self.asked.take().or(self.place.take()),
            Event::Started(table) | Event::Resumed(table) => {
                let entrance = self.asked.take().or(self.place.take());
                self.place = entrance.map(|entrance| self.return_to(table, entrance));
                self.side = table.role.mark();
            }
            Event::Took(_) => self.side = None,
            // A player's seat is theirs from any device, with no token.
            Event::Details(details) => {
                if let Details { room: Some(room), ref players, .. } = *details.0
                    && self.side.is_some_and(|side| players[side].is_some())
                {
                    self.place = Some(Errand::Open { room }.into());
                }
            }
            Event::Club(bulletin) => match *bulletin.0 {
                Bulletin::Invited { room, .. } => self.asked = Some(Errand::Open { room }.into()),
                Bulletin::Past { ref game } => {
                    (self.asked, self.place) = (None, Some(Errand::Past { game: game.id }.into()));
                }
                Bulletin::Outside => self.place = None,
                Bulletin::Peeked { .. } => self.asked = None,
                Bulletin::Tournament { ref report, .. } => self.hear_from_tournament(&report.word),
                Bulletin::Unfollowed => (self.tournament, self.place) = (None, None),
                _ => {}
            },
            Event::Refused(_) => self.asked = None,
            _ => {}
        }
    }

    /// The first thing to say on a new connection.
    pub fn request(&self) -> Option<Request> {
        self.asked.as_ref().or(self.tournament.as_ref()).or(self.place.as_ref()).cloned()
    }

    /// Whether a tournament is followed, where each game may be followed by another unasked.
    pub fn is_in_tournament(&self) -> bool {
        self.tournament.is_some()
    }

    /// Takes note of a report from the tournament with this `word`.
    fn hear_from_tournament(&mut self, word: &RoomWord) {
        // It returns, since entering again would end a break, and organising might make a new one.
        let (pass, attendance) = match self.asked.as_ref().and_then(Request::errand).cloned() {
            Some(Errand::Attend { pass, attendance }) if pass.word == *word => match attendance {
                Attendance::Show => (pass, Attendance::Show),
                _ => (pass, Attendance::Return),
            },
            _ if self.is_in_tournament() => return,
            // They came by resuming one of its games. A player is known there without a token.
            _ => {
                let token = self.token.unwrap_or(Token([0; 16]));
                (Pass { word: word.clone(), token, host_key: None }, Attendance::Return)
            }
        };
        (self.asked, self.tournament) = (None, Some(Errand::Attend { pass, attendance }.into()));
    }

    /// The request that returns to `table`, which `entrance` led to. A watcher comes back only to
    /// watch, even if a seat is empty by then.
    fn return_to(&self, table: &Table, entrance: Request) -> Request {
        if let Some(token) = self.token.filter(|_| table.role != Role::Watcher) {
            return Request::Resume(token);
        }
        match (entrance, table.id) {
            (Request::Watch(name, _), Some(id)) => Request::Watch(name, Target::Game(id)),
            (entrance, _) => match entrance.join() {
                Some(Join { name, pairing: Pairing::Room(word), .. }) => {
                    Request::Watch(name.clone(), Target::Room(word.clone()))
                }
                _ => entrance,
            },
        }
    }
}

/// Whether `request` asks to be put somewhere: in a game, at a board or in a tournament.
pub(crate) fn asks_for_place(request: &Request) -> bool {
    match request {
        Request::Join(_) | Request::JoinWith(..) | Request::Resume(_) | Request::Watch(..) => true,
        _ => matches!(
            request.errand(),
            Some(
                Errand::Open { .. }
                    | Errand::Peek { .. }
                    | Errand::Past { .. }
                    | Errand::Attend { .. }
            )
        ),
    }
}
