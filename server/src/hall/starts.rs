//! Even starts. The loop never searches, so it keeps a few of them ready for each board.

use std::collections::{HashMap, VecDeque};

use ttt_protocol::board::{Opening, Position, Rules};
use ttt_protocol::wire::{Refusal, Request};

use super::effect::Context;
use super::{ConnectionId, Effect};

/// How many are kept for each board. They are used in turn, and each use brings a new one.
const KEPT: usize = 8;

#[derive(Default)]
pub(super) struct Starts {
    boards: HashMap<Rules, Stock>,
    /// Those who wait for a board's first start, each with the requests that they have sent since.
    waiting: HashMap<ConnectionId, (Rules, Vec<Request>)>,
}

#[derive(Default)]
struct Stock {
    /// The next to be used comes first.
    ready: VecDeque<Position>,
    is_searching: bool,
    has_been_searched: bool,
}

impl Starts {
    /// The requests that `connection` has waiting, behind which any more must wait too.
    pub(super) fn queue_of(&mut self, connection: ConnectionId) -> Option<&mut Vec<Request>> {
        self.waiting.get_mut(&connection).map(|(_, requests)| requests)
    }

    pub(super) fn has_searched(&self, rules: Rules) -> bool {
        self.boards.get(&rules).is_some_and(|stock| stock.has_been_searched)
    }

    /// Takes in what a search has found, and returns the requests that waited for it.
    pub(super) fn found(
        &mut self,
        rules: Rules,
        start: Option<Position>,
    ) -> Vec<(ConnectionId, Vec<Request>)> {
        let stock = self.boards.entry(rules).or_default();
        (stock.is_searching, stock.has_been_searched) = (false, true);
        if let Some(start) = start {
            stock.ready.push_front(start);
        }
        stock.ready.truncate(KEPT);
        let waited = self.waiting.extract_if(|_, (wanted, _)| *wanted == rules);
        let mut waited =
            Vec::from_iter(waited.map(|(connection, (_, requests))| (connection, requests)));
        waited.sort_by_key(|&(connection, _)| connection);
        waited
    }
}

impl Context<'_> {
    /// Refuses an opening that the board does not have, or is not yet known to have.
    pub(super) fn check_opening(&self, rules: Rules, opening: Opening) -> Result<(), Refusal> {
        opening.check(rules).or(Err(Refusal::NoSwap2))?;
        let is_ready = || self.starts.boards.get(&rules).is_some_and(|it| !it.ready.is_empty());
        if opening == Opening::Even && !is_ready() {
            Err(Refusal::NoEvenStart(rules))
        } else {
            Ok(())
        }
    }

    /// Holds `request` back until the first search on `rules` has ended.
    pub(super) fn await_start(&mut self, from: ConnectionId, rules: Rules, request: Request) {
        self.starts.waiting.insert(from, (rules, vec![request]));
        self.search_for_start(rules);
    }

    /// The next start, or `None` if none is ready yet, as just after a restart.
    pub(super) fn even_start(&mut self, rules: Rules) -> Option<Position> {
        self.search_for_start(rules);
        let ready = &mut self.starts.boards.get_mut(&rules)?.ready;
        let start = ready.pop_front()?;
        ready.push_back(start.clone());
        Some(start)
    }

    fn search_for_start(&mut self, rules: Rules) {
        if !std::mem::replace(&mut self.starts.boards.entry(rules).or_default().is_searching, true)
        {
            self.effects.push(Effect::FindStart(rules));
        }
    }
}
