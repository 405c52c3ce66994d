//! Hints, reviews and saving: work for the player's own machine, which never reaches the wire.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::mpsc as blocking;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;
use ttt_protocol::board::{Cell, Game, Position};
use ttt_protocol::text::Task;
use ttt_protocol::{Record, View};
use ttt_server::engine::coach::{self, Assessment, Hint, Review};

use crate::saving::save;

const HINT_TIME: Duration = Duration::from_secs(1);
/// On a board with more cells than this, few moves can be judged in that time.
const SMALL_AREA: usize = 36;

#[derive(Debug, PartialEq)]
pub(crate) enum Job {
    Hint(Position),
    /// Assess every empty cell, and on a big board find a hint too.
    Shade(Position),
    Review(Game),
    Save {
        record: Box<Record>,
        path: PathBuf,
        overwrite: bool,
    },
}

/// What a job comes to, with what it was about: the game may have moved on.
#[derive(Debug)]
pub(crate) enum Advice {
    Hint(Position, Option<Hint>),
    Shade(Position, Vec<(Cell, Assessment)>, Option<Cell>),
    /// A review has done this many moves of that many.
    Progress(usize, usize),
    Review(Game, Review),
    /// What to tell the player.
    Saved(Result<String, String>),
}

impl Job {
    /// The job that does `task`, if it is the coach's and there is a game.
    pub(crate) fn new(task: Task, view: &View) -> Option<Self> {
        let game = &view.table()?.game;
        Some(match task {
            Task::Hint => Self::Hint(game.position().clone()),
            Task::Review => Self::Review(game.clone()),
            Task::Save { path, overwrite } => {
                Self::Save { record: view.record()?.into(), path, overwrite }
            }
            Task::History { .. } | Task::Recall(_) => return None,
        })
    }

    fn run(self, progress: impl FnMut(usize, usize)) -> Advice {
        match self {
            Self::Hint(position) => {
                Advice::Hint(position.clone(), coach::hint(&position, HINT_TIME))
            }
            Self::Shade(position) => {
                let is_big = position.rules().area() > SMALL_AREA;
                let hint = is_big.then(|| coach::hint(&position, HINT_TIME)).flatten();
                let cells = coach::assess_moves(&position, HINT_TIME);
                Advice::Shade(position, cells, hint.map(|hint| hint.cell))
            }
            Self::Review(game) => Advice::Review(game.clone(), coach::review(&game, progress)),
            Self::Save { record, path, overwrite } => {
                Advice::Saved(save(&record, &path, overwrite))
            }
        }
    }
}

/// Runs jobs on a thread, so that the game stays responsive.
pub(crate) struct Coach {
    jobs: blocking::Sender<Job>,
    /// Unbounded, but a job gives only a few.
    advise: mpsc::UnboundedSender<Advice>,
    advice: mpsc::UnboundedReceiver<Advice>,
}

impl Coach {
    pub(crate) fn start() -> Self {
        let ((jobs, queue), (advise, advice)) =
            (blocking::channel::<Job>(), mpsc::unbounded_channel());
        let sender = advise.clone();
        thread::spawn(move || {
            let tell = |advice| drop(sender.send(advice));
            while let Ok(first) = queue.recv() {
                // Of the jobs of one kind that piled up, only the last still matters.
                let mut due = vec![first];
                for job in queue.try_iter() {
                    due.retain(|earlier| discriminant(earlier) != discriminant(&job));
                    due.push(job);
                }
                due.into_iter()
                    .for_each(|job| tell(job.run(|done, all| tell(Advice::Progress(done, all)))));
            }
        });
        Self { jobs, advise, advice }
    }

    pub(crate) fn begin(&self, job: Job) {
        // Neither receiver goes before `self`.
        match job {
            // At once, so that quitting cannot overtake it.
            Job::Save { .. } => drop(self.advise.send(job.run(|_, _| {}))),
            job => drop(self.jobs.send(job)),
        }
    }

    pub(crate) async fn next(&mut self) -> Advice {
        match self.advice.recv().await {
            Some(advice) => advice,
            None => std::future::pending().await,
        }
    }
}
