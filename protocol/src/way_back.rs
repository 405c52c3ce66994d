//! What to say on a new connection to be back where the last one left off.

use crate::board::Mark;
use crate::wire::club::{Bulletin, Errand};
use crate::wire::{Details, Event, Pairing, Request, Role, Table, Target, Token};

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
}

impl WayBack {
    /// Takes note of a request, and says whether it asks for a place.
    pub fn sent(&mut self, request: &Request) -> bool {
        match request {
            Request::Join(join) => self.token = Some(join.token),
            Request::Resume(token) | Request::AskForSeat(token) => self.token = Some(*token),
            _ => {}
        }
        let is_entrance =
            matches!(request, Request::Join(_) | Request::Resume(_) | Request::Watch(..))
                || matches!(
                    request.errand(),
                    Some(Errand::Open { .. } | Errand::Peek { .. } | Errand::Past { .. })
                );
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
                self.side = if let Role::Player(mark) = table.role { Some(mark) } else { None };
            }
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
                _ => {}
            },
            Event::Refused(_) => self.asked = None,
            _ => {}
        }
    }

    /// The first thing to say on a new connection.
    pub fn request(&self) -> Option<Request> {
        self.asked.clone().or_else(|| self.place.clone())
    }

    /// The request that returns to `table`, which `entrance` led to. A watcher comes back only to
    /// watch, even if a seat is empty by then.
    fn return_to(&self, table: &Table, entrance: Request) -> Request {
        if let Some(token) = self.token.filter(|_| table.role != Role::Watcher) {
            return Request::Resume(token);
        }
        match (entrance, table.id) {
            (Request::Watch(name, _), Some(id)) => Request::Watch(name, Target::Game(id)),
            (Request::Join(join), _) => match join.pairing {
                Pairing::Room(word) => Request::Watch(join.name, Target::Room(word)),
                _ => Request::Join(join),
            },
            (entrance, _) => entrance,
        }
    }
}
