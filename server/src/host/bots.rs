//! Threads on which bots think, so that the loop never does.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::Sender;
use ttt_protocol::Level;
use ttt_protocol::board::{Rules, Step};
use ttt_protocol::wire::GameId;

use super::inbox::Message;
use crate::Settings;
use crate::engine::{Bot, Opponent, even_start, search_on};
use crate::hall::{BotRequest, Input};

/// Enough to win or block, however busy the server is.
const LEAST_TIME: Duration = Duration::from_millis(2);

/// The levels that only glance at the board have a thread of their own, so that they never wait
/// for those that search.
pub(super) struct Bots {
    glancing: Pool,
    searching: Pool,
    /// To the thread that finds even starts.
    boards: mpsc::Sender<Rules>,
}

impl Bots {
    pub(super) fn start(settings: &Settings, answers: &Sender<Message>) -> io::Result<Self> {
        let spare_cores =
            thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(1).max(1));
        let threads = settings.max_thinking.map_or(spare_cores, |limit| limit.get() as usize);
        let ((boards, wanted), found) = (mpsc::channel(), answers.clone());
        thread::Builder::new().name("starts".into()).spawn(move || {
            lower_priority(5);
            wanted.iter().try_for_each(|rules| {
                let start = catch_unwind(|| even_start(rules, rand::random())).ok().flatten();
                found.blocking_send(Message::Input(Input::StartFound(rules, start))).ok()
            })
        })?;
        Ok(Self {
            glancing: Pool::start(1, NonZeroUsize::MIN, answers)?,
            searching: Pool::start(threads, settings.bot_threads, answers)?,
            boards,
        })
    }

    pub(super) fn find_start(&self, rules: Rules) {
        // The thread ends only with the loop.
        let _ = self.boards.send(rules);
    }

    pub(super) fn ask(&self, request: Box<BotRequest>) {
        let glances = matches!(request.level, Level::Random | Level::Easy | Level::Medium)
            && !request.is_picking;
        if glances { &self.glancing } else { &self.searching }.ask(request);
    }
}

struct Pool(Arc<Shared>);

struct Shared {
    /// Each room's latest question and its deadline, soonest first; `None` once the pool is gone.
    queue: Mutex<Option<Queue>>,
    changed: Condvar,
    threads: usize,
}

/// Which requests a thread takes.
#[derive(Clone, Copy)]
enum Duty {
    Any,
    /// Only one whose time is up, which gets a glance. So no bot is late for waiting behind another.
    Overdue,
}

type Queue = VecDeque<(Box<BotRequest>, Instant)>;

impl Pool {
    /// A pool in which so many `threads` think at once, each with a `team` of that size.
    fn start(threads: usize, team: NonZeroUsize, answers: &Sender<Message>) -> io::Result<Self> {
        let pool = Self(Arc::new(Shared {
            queue: Mutex::new(Some(Queue::new())),
            changed: Condvar::new(),
            threads,
        }));
        for duty in std::iter::repeat_n(Duty::Any, threads).chain([Duty::Overdue]) {
            let (shared, answers) = (pool.0.clone(), answers.clone());
            thread::Builder::new().name("bot".into()).spawn(move || {
                search_on(team);
                shared.work(duty, &answers);
            })?;
        }
        Ok(pool)
    }

    fn ask(&self, request: Box<BotRequest>) {
        if let Some(queue) = self.0.lock().as_mut() {
            queue.retain(|(queued, _)| queued.room != request.room);
            let deadline = Instant::now() + request.time;
            queue.insert(queue.partition_point(|&(_, due)| due <= deadline), (request, deadline));
        }
        self.0.changed.notify_all();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        *self.0.lock() = None;
        self.0.changed.notify_all();
    }
}

impl Shared {
    fn work(&self, duty: Duty, answers: &Sender<Message>) {
        lower_priority(5);
        // What a bot learnt on its last move makes it stronger on its next in the same room.
        let mut last: Option<((GameId, Level), Bot)> = None;
        while let Some((request, deadline)) = self.next(duty) {
            let BotRequest { room, step, position, is_picking, level, seed, .. } = *request;
            let mut bot = match (seed, last.take()) {
                // Afresh, so that the move does not depend on what else the server is doing.
                (Some(seed), _) => Bot::new(level, seed.rotate_left(32) ^ u64::from(step)),
                (None, Some((seat, bot))) if seat == (room, level) => bot,
                (None, _) => Bot::new(level, rand::random()),
            };
            // A fault in a bot forfeits one game, rather than stalling them all.
            let choice = catch_unwind(AssertUnwindSafe(|| match is_picking {
                true => bot.swap2(&position, deadline),
                false => bot.choose(&position, deadline).map(|cell| vec![Step::Place(cell)]),
            }));
            last = choice.is_ok().then_some(((room, level), bot));
            let steps = choice.ok().and_then(Result::ok).unwrap_or_default();
            if answers.blocking_send(Message::Input(Input::BotMoved { room, step, steps })).is_err()
            {
                return;
            }
        }
    }

    /// Waits for a question, and says when to stop thinking about it.
    fn next(&self, duty: Duty) -> Option<(Box<BotRequest>, Instant)> {
        let mut guard = self.lock();
        loop {
            let wait = match (guard.as_ref()?.front(), duty) {
                (None, _) => Duration::MAX,
                (Some((_, deadline)), Duty::Overdue) => deadline.duration_since(Instant::now()),
                (Some(_), Duty::Any) => Duration::ZERO,
            };
            if wait.is_zero() {
                break;
            }
            guard =
                self.changed.wait_timeout(guard, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
        let queue = guard.as_mut()?;
        let (request, deadline) = queue.pop_front()?;
        let now = Instant::now();
        Some((request, now + share(deadline.duration_since(now), queue.len(), self.threads)))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Queue>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Splits the time that is left with the questions that wait, so that a busy pool thinks less
/// rather than falls behind.
fn share(left: Duration, waiting: usize, threads: usize) -> Duration {
    (left / (1 + waiting.div_ceil(threads)) as u32).max(LEAST_TIME)
}

/// Lowers this thread's priority, on the system where threads have their own.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(crate) fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_pool_thinks_less() {
        let second = Duration::from_secs(1);
        assert_eq!(share(second, 0, 1), second);
        assert_eq!(share(second, 6, 2), second / 4);
        assert_eq!(share(Duration::ZERO, 5000, 1), LEAST_TIME);
    }
}
