//! What to say on a new connection to be back where the last one left off.

use ttt_protocol::wire::{Event, Pairing, Request, Role, Table, Target};

#[derive(Default)]
pub(super) struct Bookmark {
    /// A request for a place that has had no answer.
    asked: Option<Request>,
    /// The request that returns to the present place.
    place: Option<Request>,
    /// A move that has had no answer. Its step makes sending it again harmless.
    unanswered: Option<Request>,
    last_ping: u32,
}

impl Bookmark {
    pub(super) fn sent(&mut self, request: &Request) {
        match request {
            Request::Join(_) | Request::Watch(..) => self.asked = Some(request.clone()),
            Request::Move { .. } => self.unanswered = Some(request.clone()),
            Request::Ping(number) => self.last_ping = *number,
            _ => {}
        }
    }

    pub(super) fn heard(&mut self, event: &Event) {
        match event {
            Event::Waiting(_) => self.place = self.asked.take().or(self.place.take()),
            Event::Started(table) | Event::Resumed(table) => {
                self.place = self
                    .asked
                    .take()
                    .or(self.place.take())
                    .map(|entrance| way_back(entrance, table));
                let is_wanted = |step| {
                    matches!(event, Event::Resumed(_)) && table.step == step && table.wants_move()
                };
                self.unanswered.take_if(
                    |request| !matches!(request, Request::Move { step, .. } if is_wanted(*step)),
                );
            }
            Event::Refused(_) => (self.asked, self.unanswered) = (None, None),
            Event::Moved(_) => self.unanswered = None,
            _ => {}
        }
    }

    /// The first thing to say.
    pub(super) fn entrance(&self) -> Option<Request> {
        self.asked.clone().or_else(|| self.place.clone())
    }

    /// What to say once that has been answered.
    pub(super) fn unfinished(&self) -> Vec<Request> {
        self.unanswered.iter().cloned().chain([self.heartbeat()]).collect()
    }

    /// The last ping again, since its number means that all before it has been sent.
    pub(super) fn heartbeat(&self) -> Request {
        Request::Ping(self.last_ping)
    }
}

/// The request that returns to `table`, which `entrance` led to.
fn way_back(entrance: Request, table: &Table) -> Request {
    match (entrance, table.role, table.id) {
        (Request::Watch(name, _), _, Some(id)) => Request::Watch(name, Target::Game(id)),
        (Request::Join(join), Role::Watcher, _) => match join.pairing {
            Pairing::Room(word) => Request::Watch(join.name, Target::Room(word)),
            _ => Request::Join(join),
        },
        (Request::Join(join), ..) => Request::Resume(join.token),
        (entrance, ..) => entrance,
    }
}
