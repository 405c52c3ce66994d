//! Hints and reviews for the page, which cannot think for itself. They have one thread, at a
//! lower priority than the loop or any bot, so that no game waits for them.

use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::oneshot;
use ttt_protocol::board::{Cell, Game};

use crate::engine::coach::{self, Note};
use crate::host::bots::lower_priority;

/// How long after it is asked for each kind of advice is due.
const HINT_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_secs(4);
/// A job that has waited out its time still gets this fraction of it.
const LEAST_SHARE: u32 = 10;
const MOST_WAITING: usize = 32;

#[derive(Clone)]
pub(super) struct Coach(SyncSender<Box<dyn FnOnce() + Send>>);

/// What the page shows on the board.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Advice {
    Hint { cell: Cell, text: String },
    Review { summary: String, mistakes: Vec<Mistake> },
}

#[derive(Serialize)]
pub(super) struct Mistake {
    /// The number of moves up to and including it.
    moves: usize,
    better: Vec<Cell>,
    text: String,
}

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
    pub(super) fn hint(&self, game: Game) -> Option<oneshot::Receiver<Advice>> {
        self.ask(HINT_TIME, move |time| {
            let hint = coach::hint(game.position(), time)?;
            Some(Advice::Hint { cell: hint.cell, text: format!("Hint: {hint}.") })
        })
    }

    /// Where the review will arrive, unless too many wait.
    pub(super) fn review(&self, game: Game) -> Option<oneshot::Receiver<Advice>> {
        self.ask(REVIEW_TIME, move |time| {
            let review = coach::review_within(&game, time, |_, _| {});
            let mistake = |note: &Note| {
                let answer = note.punishment(&game.position_after(note.ply + 1));
                let text =
                    format!("{note}.") + &answer.map(|it| format!(" {it}.")).unwrap_or_default();
                Mistake { moves: note.ply + 1, better: note.better.clone(), text }
            };
            let summary =
                Vec::from_iter(review.opening_line().into_iter().chain(review.closing_lines()));
            let mistakes = review.notes.iter().map(mistake).collect();
            Some(Advice::Review { summary: summary.join(" "), mistakes })
        })
    }

    fn ask(
        &self,
        budget: Duration,
        think: impl FnOnce(Duration) -> Option<Advice> + Send + 'static,
    ) -> Option<oneshot::Receiver<Advice>> {
        let ((answer, advice), asked) = (oneshot::channel(), Instant::now());
        let job = move || {
            let time = budget.saturating_sub(asked.elapsed()).max(budget / LEAST_SHARE);
            if !answer.is_closed() {
                let _ = think(time).map(|advice| answer.send(advice));
            }
        };
        self.0.try_send(Box::new(job)).ok().map(|()| advice)
    }
}
