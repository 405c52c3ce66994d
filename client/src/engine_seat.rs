//! An outside engine that plays the player's seat.

use std::path::Path;
use std::sync::mpsc as blocking;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use ttt_protocol::View;
use ttt_protocol::board::{Cell, Position, Rules};
use ttt_protocol::wire::{Name, Request};
use ttt_server::arena::Engine;

use crate::failure::Failure;

const USUAL_TIME: Duration = Duration::from_secs(5);
/// The least that a move takes while someone watches a game with no clock.
const WATCHABLE: Duration = Duration::from_millis(500);

/// The engine lives on a thread of its own, since talking to it blocks.
pub(crate) struct EngineSeat {
    questions: blocking::Sender<Question>,
    answers: mpsc::Receiver<(Position, Result<Cell, Failure>)>,
    time: Duration,
    is_watched: bool,
    /// The step and position that the engine is to move on, once it has been asked.
    asked: Option<(u32, Position)>,
}

struct Question {
    position: Position,
    /// What the engine is told that it has.
    time: Duration,
    /// When it has failed.
    limit: Duration,
    /// How long its answer is held back.
    pause: Duration,
}

impl EngineSeat {
    /// Starts `command`, so that one that cannot play is reported before any game.
    pub(crate) async fn start(
        command: &str,
        rules: Rules,
        time: Option<Duration>,
        is_watched: bool,
    ) -> Result<Self, Failure> {
        let (questions, asked) = blocking::channel();
        let (answer, answers) = mpsc::channel(1);
        let (report, started) = oneshot::channel();
        let command = command.to_owned();
        thread::spawn(move || match Engine::start(&command, rules) {
            Err(error) => drop(report.send(Err(Failure::from(error.explain())))),
            Ok(mut engine) => {
                let _ = report.send(Ok(()));
                let _ = asked.iter().try_for_each(|Question { position, time, limit, pause }| {
                    let asked = Instant::now();
                    let choice = engine.ask_patiently(&position, time, limit);
                    thread::sleep(pause.saturating_sub(asked.elapsed()));
                    let choice = choice.map_err(|fault| fault.explain(&command).into());
                    answer.blocking_send((position, choice)).ok()
                });
            }
        });
        started.await.map_err(|_| stopped())??;
        Ok(Self { questions, answers, time: time.unwrap_or(USUAL_TIME), is_watched, asked: None })
    }

    /// Asks the engine for a move if one is wanted, once for each position.
    pub(crate) fn follow(&mut self, view: &View, now: Instant) {
        let table = view.table().filter(|_| view.wants_move());
        let wanted = table.map(|table| (table.step, table.game.position().clone()));
        if wanted != self.asked
            && let Some(table) = table
        {
            let position = table.game.position().clone();
            let (time, limit) = match table.clocks.zip(view.time_left(position.turn(), now)) {
                // Only the clock can lose a timed game on time.
                Some((clocks, left)) => {
                    (self.time.min(clocks.control.thinking_time(left)), left + USUAL_TIME)
                }
                None => (self.time, self.time),
            };
            let pause =
                if self.is_watched && table.clocks.is_none() { WATCHABLE } else { Duration::ZERO };
            // If the thread is gone, `next` says so.
            let _ = self.questions.send(Question { position, time, limit, pause });
        }
        self.asked = wanted;
    }

    /// Waits for the engine's move on the position in view.
    pub(crate) async fn next(&mut self) -> Result<Request, Failure> {
        while let Some((answered, choice)) = self.answers.recv().await {
            if let Some((step, _)) = self.asked.as_ref().filter(|(_, asked)| *asked == answered) {
                return choice.map(|cell| Request::Move { step: *step, cell });
            }
        }
        Err(stopped())
    }
}

/// What to call the player that `command` runs: its script if it has one, or else its program.
pub(crate) fn name(command: &str) -> Option<Name> {
    let words = shlex::split(command)?;
    let is_script =
        |word: &&String| Path::new(word).extension().is_some() && Path::new(word).is_file();
    let word = words.iter().skip(1).find(is_script).or(words.first())?;
    Path::new(word).file_name()?.to_str()?.parse().ok()
}

fn stopped() -> Failure {
    Failure::new("the engine has stopped")
}
