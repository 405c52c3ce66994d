//! An outside engine that plays the player's seat.

use std::sync::mpsc as blocking;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use ttt_protocol::View;
use ttt_protocol::board::{Position, Rules};
use ttt_protocol::wire::Request;
use ttt_server::arena::Engine;
use ttt_server::engine::{Forfeit, Opponent};

const USUAL_TIME: Duration = Duration::from_secs(5);
/// On a clock, a move gets at most this fraction of what is left.
const CLOCK_SHARE: u32 = 10;

/// The engine lives on a thread of its own, since talking to it blocks.
pub(crate) struct EngineSeat {
    questions: blocking::Sender<(u32, Position, Duration)>,
    answers: mpsc::Receiver<(u32, Result<Request, Forfeit>)>,
    time: Duration,
    /// The step that the engine is to move on, once it has been asked.
    asked: Option<u32>,
}

impl EngineSeat {
    /// Starts `command`, so that one that cannot play is reported before any game.
    pub(crate) async fn start(
        command: &str,
        rules: Rules,
        time: Option<Duration>,
    ) -> Result<Self, String> {
        let (questions, asked) = blocking::channel::<(u32, Position, Duration)>();
        let (answer, answers) = mpsc::channel(1);
        let (report, started) = oneshot::channel();
        let command = command.to_owned();
        thread::spawn(move || match Engine::start(&command, rules) {
            Err(error) => drop(report.send(Err(error.to_string()))),
            Ok(mut engine) => {
                let _ = report.send(Ok(()));
                let _ = asked.iter().try_for_each(|(step, position, time)| {
                    let choice = engine.choose(&position, Instant::now() + time);
                    answer.blocking_send((step, choice.map(|cell| Request::Move { step, cell })))
                });
            }
        });
        started.await.map_err(|error| error.to_string())??;
        Ok(Self { questions, answers, time: time.unwrap_or(USUAL_TIME), asked: None })
    }

    /// Asks the engine for a move if one is wanted, once for each position.
    pub(crate) fn follow(&mut self, view: &View, now: Instant) {
        let table = view.table().filter(|_| view.wants_move());
        let asked = std::mem::replace(&mut self.asked, table.map(|table| table.step));
        if let Some(table) = table.filter(|table| asked != Some(table.step)) {
            let position = table.game.position().clone();
            let time = view
                .time_left(position.turn(), now)
                .map_or(self.time, |left| self.time.min(left / CLOCK_SHARE));
            // If the thread is gone, `next` says so.
            let _ = self.questions.send((table.step, position, time));
        }
    }

    /// Waits for the engine's move on the position in view.
    pub(crate) async fn next(&mut self) -> Result<Request, Forfeit> {
        while let Some((step, choice)) = self.answers.recv().await {
            if self.asked == Some(step) {
                return choice;
            }
        }
        Err(Forfeit::new("the engine has stopped"))
    }
}
