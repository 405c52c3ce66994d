//! What to say on a new connection: where to return to, and which requests to send again.

use ttt_protocol::way_back::WayBack;
use ttt_protocol::wire::{Event, Request};

#[derive(Default)]
pub(super) struct Resumption {
    way_back: WayBack,
    /// The requests in a game that may not have arrived, each with the last ping before it.
    unconfirmed: Vec<(u32, Request)>,
    last_ping: u32,
}

impl Resumption {
    pub(super) fn sent(&mut self, request: &Request) {
        match request {
            _ if self.way_back.sent(request) => {}
            Request::Ping(number) => self.last_ping = *number,
            Request::AskForSeat(_) | Request::Leave | Request::Browse => {}
            _ => self.unconfirmed.push((self.last_ping, request.clone())),
        }
    }

    pub(super) fn heard(&mut self, event: &Event) {
        self.way_back.heard(event);
        if let Event::Pong(number) = event {
            self.unconfirmed.retain(|(ping, _)| ping >= number);
        }
    }

    /// The first thing to say.
    pub(super) fn entrance(&self) -> Option<Request> {
        self.way_back.request()
    }

    /// What to say once that has had this `answer`, and what to warn the player of. A request is
    /// sent again only if the table shows that it never arrived.
    pub(super) fn unfinished(&mut self, answer: &Event) -> (Vec<Request>, Option<&'static str>) {
        // After a rematch, a live game need not be the one that was resigned.
        let may_be_new = self.unconfirmed.iter().any(|(_, request)| request.asks_for_rematch());
        let live = match answer {
            Event::Resumed(table) if table.ending.is_none() && !may_be_new => Some(table),
            _ => None,
        };
        let mut warning = None;
        self.unconfirmed.retain(|(_, request)| match request {
            Request::Move { step, .. } | Request::Take { step, .. } => {
                live.is_some_and(|table| table.step == *step)
            }
            // A tournament may have begun the next game since.
            Request::Resign if !self.way_back.is_in_tournament() => live.is_some(),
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
}
