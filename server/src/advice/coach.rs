//! The coach's one thread. Every job gets a turn in each round, so nobody is refused or starved, and
//! the turns get shorter as the jobs get more.

use std::collections::VecDeque;
use std::io;
use std::mem::discriminant;
use std::sync::{Arc, Weak, mpsc as blocking};
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;
use ttt_protocol::study::{Advice, Job};

use super::Work;
use crate::engine::coach::REVIEW_TIME;
use crate::engine::search_on;
use crate::host::lower_priority;
use crate::workers::processors;

/// The jobs share this time in each round, down to the shortest turn.
const ROUND: Duration = Duration::from_secs(1);
const SHORTEST_TURN: Duration = Duration::from_millis(40);
/// A review may take as long as this many turns in all.
const REVIEW_TURNS: u32 = 20;
/// How many answers are remembered.
const REMEMBERED: usize = 256;

/// A handle on the coach's thread. The thread ends once this and every [`Consultation`] are gone.
#[derive(Clone)]
pub struct Coach(blocking::Sender<Order>);

/// One user's jobs for the coach, and their answers.
pub struct Consultation {
    coach: Coach,
    /// The last job of each kind. To drop one withdraws it.
    jobs: Vec<Arc<Job>>,
    /// Unbounded, but a job gives only one answer in each round.
    sender: mpsc::UnboundedSender<Answer>,
    answers: mpsc::UnboundedReceiver<Answer>,
}

/// Boxed, since every open page has a channel, and a channel sets aside room for dozens of answers.
type Answer = Box<(Job, Advice)>;

struct Order {
    work: Work,
    job: Weak<Job>,
    answers: mpsc::UnboundedSender<Answer>,
}

impl Coach {
    /// On a server it `gives_way` to the loop and to every bot, so that no game waits for it.
    /// Otherwise it searches on every core.
    pub fn start(gives_way: bool) -> io::Result<Self> {
        let (sender, orders) = blocking::channel();
        thread::Builder::new().name("coach".into()).spawn(move || {
            if gives_way {
                lower_priority(10);
            } else {
                search_on(processors());
            }
            serve(&orders);
        })?;
        Ok(Self(sender))
    }

    /// One with no thread, which never answers.
    pub(crate) fn absent() -> Self {
        Self(blocking::channel().0)
    }

    /// Lets one more user ask for advice.
    pub fn consult(&self) -> Consultation {
        let (sender, answers) = mpsc::unbounded_channel();
        Consultation { coach: self.clone(), jobs: Vec::new(), sender, answers }
    }
}

impl Consultation {
    /// Gives the coach `job`, in place of any earlier one of its kind.
    pub fn ask(&mut self, job: Job) {
        self.jobs.retain(|earlier| discriminant(&**earlier) != discriminant(&job));
        let (work, job) = (Work::new(job.clone()), Arc::new(job));
        let _ = self.coach.0.send(Order {
            work,
            job: Arc::downgrade(&job),
            answers: self.sender.clone(),
        });
        self.jobs.push(job);
    }

    /// Waits for an answer, or part of one. Cancelling this loses nothing.
    pub async fn next(&mut self) -> (Job, Advice) {
        match self.answers.recv().await {
            Some(answer) => *answer,
            None => std::future::pending().await,
        }
    }
}

impl Order {
    fn answer(&self, advice: Advice) {
        let _ = self.answers.send(Box::new((self.work.job.clone(), advice)));
    }
}

fn serve(orders: &blocking::Receiver<Order>) -> Option<()> {
    let (mut round, mut memory) = (VecDeque::<Order>::new(), VecDeque::<(Job, Advice)>::new());
    loop {
        let first = if round.is_empty() { Some(orders.recv().ok()?) } else { None };
        for order in first.into_iter().chain(orders.try_iter()) {
            match memory.iter().find(|(job, _)| *job == order.work.job) {
                Some((_, advice)) => order.answer(advice.clone()),
                None => round.push_back(order),
            }
        }
        round.retain(|order| order.job.strong_count() > 0);
        let turn = (ROUND / round.len().max(1) as u32).max(SHORTEST_TURN);
        let Some(mut order) = round.pop_front() else { continue };
        let advice = order.work.take_turn(turn, REVIEW_TIME.min(turn * REVIEW_TURNS));
        order.answer(advice.clone());
        if advice.is_partial() {
            round.push_back(order);
        } else if !matches!(order.work.job, Job::Hint(_) | Job::Puzzle(..)) {
            // Others who wait for the same job, as a whole class may, get this answer too.
            let is_same = |other: &Order| other.work.job == order.work.job;
            round.iter().filter(|it| is_same(it)).for_each(|other| other.answer(advice.clone()));
            round.retain(|other| !is_same(other));
            memory.push_front((order.work.job, advice));
            memory.truncate(REMEMBERED);
        }
    }
}
