//! What to say on a new connection to be back where the last one left off.

use ttt_protocol::wire::{Event, Offer, Pairing, Request, Role, Table, Target, Token};

#[derive(Default)]
pub(super) struct Resumption {
    /// A request for a place that has had no answer.
    asked: Option<Request>,
    /// The request that returns to the present place.
    place: Option<Request>,
    token: Option<Token>,
    /// The requests in a game that may not have arrived, each with the last ping before it.
    unconfirmed: Vec<(u32, Request)>,
    last_ping: u32,
}

impl Resumption {
    pub(super) fn sent(&mut self, request: &Request) {
        match request {
            Request::Join(join) => {
                (self.asked, self.token) = (Some(request.clone()), Some(join.token))
            }
            Request::Watch(..) => self.asked = Some(request.clone()),
            Request::AskForSeat(token) => self.token = Some(*token),
            Request::Ping(number) => self.last_ping = *number,
            Request::Resume(_) | Request::Leave | Request::Browse => {}
            _ => self.unconfirmed.push((self.last_ping, request.clone())),
        }
    }

    pub(super) fn heard(&mut self, event: &Event) {
        match event {
            Event::Pong(number) => self.unconfirmed.retain(|(ping, _)| ping >= number),
            Event::Waiting(_) => self.place = self.asked.take().or(self.place.take()),
            Event::Started(table) | Event::Resumed(table) => {
                let entrance = self.asked.take().or(self.place.take());
                self.place = entrance.map(|entrance| self.way_back(entrance, table));
            }
            Event::Refused(_) => self.asked = None,
            _ => {}
        }
    }

    /// The first thing to say.
    pub(super) fn entrance(&self) -> Option<Request> {
        self.asked.clone().or_else(|| self.place.clone())
    }

    /// What to say once that has had this `answer`, and what to warn the player of. A request is
    /// sent again only if the table shows that it never arrived.
    pub(super) fn unfinished(&mut self, answer: &Event) -> (Vec<Request>, Option<&'static str>) {
        // After a rematch, a live game need not be the one that was resigned.
        let may_be_new = self.unconfirmed.iter().any(|(_, request)| {
            matches!(request, Request::Offer(Offer::Rematch) | Request::Propose(..))
        });
        let live = match answer {
            Event::Resumed(table) if table.ending.is_none() && !may_be_new => Some(table),
            _ => None,
        };
        let mut warning = None;
        self.unconfirmed.retain(|(_, request)| match request {
            Request::Move { step, .. } => live.is_some_and(|table| table.step == *step),
            Request::Resign => live.is_some(),
            Request::Claim => live.is_some_and(|table| table.can_claim()),
            _ => {
                warning = Some(match request {
                    Request::Say(_) => "Your last chat may not have arrived.",
                    _ => "Your last request may not have arrived.",
                });
                false
            }
        });
        let again = self.unconfirmed.iter().map(|(_, request)| request.clone());
        (again.chain([self.heartbeat()]).collect(), warning)
    }

    /// The last ping again, since its number means that all before it has been sent.
    pub(super) fn heartbeat(&self) -> Request {
        Request::Ping(self.last_ping)
    }

    /// The request that returns to `table`, which `entrance` led to.
    fn way_back(&self, entrance: Request, table: &Table) -> Request {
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
