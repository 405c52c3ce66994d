//! The events on their way from the loop to one connection.
//!
//! A channel would do, but it keeps a block of some kilobytes for each connection. This holds
//! memory only while events wait, so one connection's reuses another's while that is in the cache.

use std::future::poll_fn;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use ttt_protocol::wire::club::Bulletin;
use ttt_protocol::wire::{Event, Goodbye, Limit};

#[derive(Clone, Default)]
pub(super) struct Outbox(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    events: Vec<Event>,
    /// About how much memory they hold.
    bytes: usize,
    reader: Option<Waker>,
}

/// A queue may hold this much, however few events that is.
const MOST_BYTES: usize = 128 * 1024;

/// About how much memory `event` holds beyond its place in the queue.
fn bytes_in(event: &Event) -> usize {
    const ENTRY: usize = 128;
    match event {
        Event::Started(table) | Event::Resumed(table) => 3 * ENTRY + 4 * table.game.rules().area(),
        Event::Games(games) => ENTRY * games.len(),
        Event::Lobby(lobby, _) => ENTRY * (lobby.seeks.len() + lobby.games.len()),
        Event::Said(_, _, text) | Event::Notice(text) => text.as_str().len(),
        Event::Details(_) => 2 * ENTRY,
        Event::Club(bulletin) => match &*bulletin.0 {
            Bulletin::Games { games, tournaments } => ENTRY * (games.len() + tournaments.len()),
            Bulletin::Ladder(ladder) => ENTRY * ladder.rungs.len(),
            Bulletin::Results(results) => {
                ENTRY * results.games.len() + 8 * results.cross.len().pow(2)
            }
            Bulletin::Chat { lines, .. } => {
                lines.iter().map(|it| ENTRY + it.text.as_str().len()).sum()
            }
            Bulletin::History { games, .. } | Bulletin::Download { games, .. } => {
                games.iter().map(|it| 4 * ENTRY + 2 * it.record.moves.len()).sum()
            }
            _ => 4 * ENTRY,
        },
        _ => 0,
    }
}

impl Outbox {
    /// Never waits. A peer that is `limit` events or too many bytes behind gets a goodbye after them, and no more.
    pub(super) fn push(&self, event: Event, limit: u32) {
        let mut queue = self.lock();
        if queue.events.len() < limit as usize && queue.bytes < MOST_BYTES {
            queue.bytes += bytes_in(&event);
            queue.events.push(event);
        } else if !matches!(queue.events.last(), Some(Event::Goodbye(_))) {
            queue.events.push(Event::Goodbye(Goodbye::Limit(Limit::Queue(limit))));
        }
        if let Some(reader) = queue.reader.take() {
            reader.wake();
        }
    }

    /// Waits for events, and takes them all. Cancelling this loses nothing.
    pub(super) async fn take(&self) -> Vec<Event> {
        poll_fn(|context| {
            let mut queue = self.lock();
            if queue.events.is_empty() {
                queue.reader = Some(context.waker().clone());
                return Poll::Pending;
            }
            Poll::Ready(take(&mut *queue).events)
        })
        .await
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
