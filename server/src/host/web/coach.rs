//! Hints and reviews for the page, which cannot think for itself. They have one thread, at a
//! lower priority than the loop or any bot, so that no game waits for them.

use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use ttt_protocol::board::{Game, Position};
use ttt_protocol::study::Advice;

use crate::advice;
use crate::host::bots::lower_priority;

/// How long after it is asked for each kind of advice is due.
const HINT_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_secs(4);
/// A job that has waited out its time still gets this fraction of it.
const LEAST_SHARE: u32 = 10;
const MOST_WAITING: usize = 32;

#[derive(Clone)]
pub(super) struct Coach(SyncSender<Box<dyn FnOnce() + Send>>);

impl Coach {
    pub(super) fn start() -> io::Result<Self> {
        let (jobs, queue) = sync_channel::<Box<dyn FnOnce() + Send>>(MOST_WAITING);
        thread::Builder::new().name("coach".into()).spawn(move || {
            lower_priority(10);
            queue.into_iter().for_each(|job| job());
        })?;
        Ok(Self(jobs))
    }

    /// One with no thread, which is always too busy.
    pub(super) fn absent() -> Self {
        Self(sync_channel(0).0)
    }

    /// Where the hint will arrive, unless too many wait.
    pub(super) fn hint(&self, position: Position) -> Option<oneshot::Receiver<Advice>> {
        self.ask(HINT_TIME, |time| advice::hint(position, time))
    }

    /// Where the review will arrive, unless too many wait.
    pub(super) fn review(&self, game: Game) -> Option<oneshot::Receiver<Advice>> {
        self.ask(REVIEW_TIME, |time| Some(advice::review(game, time, drop)))
    }

    fn ask(
        &self,
        budget: Duration,
        think: impl FnOnce(Duration) -> Option<Advice> + Send + 'static,
    ) -> Option<oneshot::Receiver<Advice>> {
        let ((answer, advice), asked) = (oneshot::channel(), Instant::now());
        let job = move || {
            let time = budget.saturating_sub(asked.elapsed()).max(budget / LEAST_SHARE);
            if !answer.is_closed()
                && let Some(advice) = think(time)
            {
                let _ = answer.send(advice);
            }
        };
        self.0.try_send(Box::new(job)).ok().map(|()| advice)
    }
}
