//! Hints, shading and reviews, on a thread of their own so that the game stays responsive.

use std::mem::discriminant;
use std::sync::mpsc as blocking;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;
use ttt_protocol::board::{Cell, Game, Position};
use ttt_protocol::study::Advice;
use ttt_server::advice;
use ttt_server::engine::coach::{self, Assessment, REVIEW_TIME};

const HINT_TIME: Duration = Duration::from_secs(1);
/// On a board with more cells than this, few moves can be judged in that time.
const SMALL_AREA: usize = 36;

#[derive(Debug, PartialEq)]
pub(crate) enum Job {
    Hint(Position),
    /// Assess every empty cell, and on a big board find a hint too.
    Shade(Position),
    Review(Game),
}

/// What a job comes to.
#[derive(Debug)]
pub(crate) enum Work {
    Advice(Advice),
    /// How each move in this position turns out, and on a big board the best of them.
    Shade(Position, Vec<(Cell, Assessment)>, Option<Cell>),
}

pub(crate) struct Coach {
    jobs: blocking::Sender<Job>,
    /// Unbounded, but a job gives only a few.
    work: mpsc::UnboundedReceiver<Work>,
}

impl Coach {
    pub(crate) fn start() -> Self {
        let ((jobs, queue), (sender, work)) =
            (blocking::channel::<Job>(), mpsc::unbounded_channel());
        thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                // Of the jobs of one kind that piled up, only the last still matters.
                let mut due = vec![first];
                for job in queue.try_iter() {
                    due.retain(|earlier| discriminant(earlier) != discriminant(&job));
                    due.push(job);
                }
                due.into_iter().for_each(|job| job.run(|work| drop(sender.send(work))));
            }
        });
        Self { jobs, work }
    }

    pub(crate) fn begin(&self, job: Job) {
        // The thread lasts as long as `self`.
        let _ = self.jobs.send(job);
    }

    pub(crate) async fn next(&mut self) -> Work {
        match self.work.recv().await {
            Some(work) => work,
            None => std::future::pending().await,
        }
    }
}

impl Job {
    fn run(self, tell: impl Fn(Work)) {
        let advise = |advice| tell(Work::Advice(advice));
        match self {
            Self::Hint(position) => advice::hint(position, HINT_TIME).into_iter().for_each(advise),
            Self::Review(game) => advise(advice::review(game, REVIEW_TIME, advise)),
            Self::Shade(position) => {
                let is_big = position.rules().area() > SMALL_AREA;
                let hint = is_big.then(|| coach::hint(&position, HINT_TIME)).flatten();
                let cells = coach::assess_moves(&position, HINT_TIME);
                tell(Work::Shade(position, cells, hint.map(|hint| hint.cell)));
            }
        }
    }
}
