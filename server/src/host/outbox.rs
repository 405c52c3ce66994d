//! The events on their way from the loop to one connection.
//!
//! A channel would do, but it walks through a block of some kilobytes for each connection. This
//! reuses the same few bytes, which saves memory and spares the cache.

use std::future::poll_fn;
use std::mem::swap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use ttt_protocol::wire::{Event, Goodbye, Limit};

#[derive(Clone, Default)]
pub(super) struct Outbox(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    events: Vec<Event>,
    reader: Option<Waker>,
}

impl Outbox {
    /// Never waits. A peer that is `limit` events behind gets a goodbye after them, and no more.
    pub(super) fn push(&self, event: Event, limit: u32) {
        let mut queue = self.lock();
        match queue.events.len().cmp(&(limit as usize)) {
            std::cmp::Ordering::Less => queue.events.push(event),
            std::cmp::Ordering::Equal => {
                queue.events.push(Event::Goodbye(Goodbye::Limit(Limit::Queue(limit))))
            }
            std::cmp::Ordering::Greater => {}
        }
        if let Some(reader) = queue.reader.take() {
            reader.wake();
        }
    }

    /// Waits for events, and moves them all into `empty`. Cancelling this loses nothing.
    pub(super) async fn take(&self, empty: &mut Vec<Event>) {
        poll_fn(|context| {
            let mut queue = self.lock();
            if queue.events.is_empty() {
                queue.reader = Some(context.waker().clone());
                return Poll::Pending;
            }
            swap(&mut queue.events, empty);
            Poll::Ready(())
        })
        .await;
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
