//! An outside engine that plays the player's seat.

use std::path::Path;
use std::sync::mpsc as blocking;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use ttt_protocol::View;
use ttt_protocol::board::{Position, Rules, Step};
use ttt_protocol::wire::{Chat, Name, Request};
use ttt_server::arena::{Engine, Fault, command_words};

use crate::failure::Failure;

const USUAL_TIME: Duration = Duration::from_secs(5);
/// The least that a move takes while someone watches a game with no clock.
const WATCHABLE: Duration = Duration::from_millis(500);

/// The engine lives on a thread of its own, since talking to it blocks.
pub(crate) struct EngineSeat {
    requests: blocking::Sender<MoveRequest>,
    answers: mpsc::Receiver<(Position, Result<Step, Fault>)>,
    command: String,
    time: Duration,
    is_watched: bool,
    /// The step and position that the engine is to move on, once it has been asked.
    asked: Option<(u32, Position)>,
}

struct MoveRequest {
    position: Position,
    /// Whether swap2 has yet to settle the sides.
    is_picking: bool,
    /// What the engine is told that it has.
    time: Duration,
    /// When it has failed.
    limit: Duration,
    /// How long its answer is held back.
    pause: Duration,
}

/// Why an engine gave no legal move.
#[derive(Debug)]
pub(crate) struct Forfeit {
    /// For the game's record. Its command and its stderr stay on this machine.
    pub(crate) cause: Option<Chat>,
    /// For its author.
    pub(crate) failure: Failure,
}

/// An engine gives all its steps of swap2 at once, and the server takes one at a time.
struct Stepper {
    engine: Engine,
    /// The steps that are left, and the position that the first of them is for.
    planned: Option<(Position, Vec<Step>)>,
}

impl Stepper {
    fn step(&mut self, request: &MoveRequest) -> Result<Step, Fault> {
        let &MoveRequest { ref position, is_picking, time, limit, .. } = request;
        let mut steps = match self.planned.take().filter(|(at, _)| at == position) {
            _ if !is_picking => Vec::new(),
            Some((_, steps)) if !steps.is_empty() => steps,
            _ => self.engine.ask_swap2(position, time)?,
        }
        .into_iter();
        let Some(step) = steps.next() else {
            return self.engine.ask_patiently(position, time, limit).map(Step::Place);
        };
        if let Step::Place(cell) = step {
            self.planned = position.after(cell).ok().map(|next| (next, steps.collect()));
        }
        Ok(step)
    }
}

impl EngineSeat {
    /// Starts `command`, so that one that cannot play is reported before any game. In a tournament the
    /// `rules` are not known yet.
    pub(crate) async fn start(
        command: &str,
        rules: Option<Rules>,
        time: Option<Duration>,
        is_watched: bool,
    ) -> Result<Self, Failure> {
        let (requests, asked) = blocking::channel();
        let (answer, answers) = mpsc::channel(1);
        let (report, started) = oneshot::channel();
        let (command, to_start) = (command.to_owned(), command.to_owned());
        let start = move || match rules {
            Some(rules) => Engine::start(&to_start, rules),
            None => Engine::start_for_any_board(&to_start),
        };
        thread::spawn(move || match start() {
            Err(error) => drop(report.send(Err(Failure::from(error.explain())))),
            Ok(engine) => {
                let _ = report.send(Ok(()));
                let mut stepper = Stepper { engine, planned: None };
                let _ = asked.iter().try_for_each(|request: MoveRequest| {
                    let (asked, step) = (Instant::now(), stepper.step(&request));
                    thread::sleep(request.pause.saturating_sub(asked.elapsed()));
                    answer.blocking_send((request.position, step)).ok()
                });
            }
        });
        started.await.map_err(|_| stopped())??;
        Ok(Self {
            requests,
            answers,
            command,
            time: time.unwrap_or(USUAL_TIME),
            is_watched,
            asked: None,
        })
    }

    /// Asks the engine for a move if one is wanted, once for each position.
    pub(crate) fn follow(&mut self, view: &View, now: Instant) {
        let table = view.table().filter(|_| view.wants_move());
        let wanted = table.map(|table| (table.step, table.game.position().clone()));
        if wanted != self.asked
            && let Some(table) = table
        {
            let position = table.game.position().clone();
            let (time, limit) =
                match table.clocks.zip(view.to_act().and_then(|it| view.time_left(it, now))) {
                    // Only the clock can lose a timed game on time.
                    Some((clocks, left)) => {
                        (self.time.min(clocks.control.thinking_time(left)), left + USUAL_TIME)
                    }
                    None => (self.time, self.time),
                };
            let pause =
                if self.is_watched && table.clocks.is_none() { WATCHABLE } else { Duration::ZERO };
            // If the thread is gone, `next` says so.
            let _ = self.requests.send(MoveRequest {
                position,
                is_picking: view.swap2().is_some(),
                time,
                limit,
                pause,
            });
        }
        self.asked = wanted;
    }

    /// Waits for the engine's move on the position in view. `None` if its thread has ended.
    pub(crate) async fn next(&mut self) -> Option<Result<Request, Forfeit>> {
        while let Some((answered, choice)) = self.answers.recv().await {
            if let Some(&(step, _)) = self.asked.as_ref().filter(|(_, asked)| *asked == answered) {
                return Some(match choice {
                    Ok(Step::Place(cell)) => Ok(Request::Move { step, cell }),
                    Ok(Step::Take(mark)) => Ok(Request::Take { step, mark }),
                    Err(fault) => Err(Forfeit {
                        cause: String::from_iter(fault.reason.chars().take(Chat::MAX)).parse().ok(),
                        failure: fault.explain(&self.command).into(),
                    }),
                });
            }
        }
        None
    }
}

/// What to call the player that `command` runs: its Java class or its script, or else its program.
pub(crate) fn name(command: &str) -> Option<Name> {
    let words = command_words(command)?;
    if let Some(class) = java_class(&words) {
        return class.parse().ok();
    }
    let is_script =
        |word: &&String| Path::new(word).extension().is_some() && Path::new(word).is_file();
    let word = words.iter().skip(1).find(is_script).or(words.first())?;
    let file = Path::new(word).file_name()?.to_str()?;
    String::from_iter(file.chars().take(Name::MAX)).parse().ok()
}

pub(crate) fn stopped() -> Failure {
    Failure::new("the engine has stopped")
}

/// The main class in a command such as `java -cp lib.jar school.Ivy`, without its package.
fn java_class(words: &[String]) -> Option<&str> {
    const OPTIONS_WITH_VALUE: [&str; 5] =
        ["-cp", "-classpath", "--class-path", "-p", "--module-path"];
    Path::new(words.first()?).file_stem().filter(|&program| program == "java")?;
    let is_operand = |pair: &&[String]| {
        !OPTIONS_WITH_VALUE.contains(&pair[0].as_str()) && !pair[1].starts_with('-')
    };
    let operand = &words.windows(2).find(is_operand)?[1];
    operand.rsplit('.').next().filter(|ending| !["java", "jar"].contains(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_is_named_after_the_bot_and_not_its_interpreter() {
        for (command, expected) in [
            ("java -cp class Ivy", "Ivy"),
            ("/usr/bin/java -Xmx1g --class-path Cargo.toml school.Ivy fast", "Ivy"),
            ("python3 ../examples/starter_bot.py", "starter_bot.py"),
            ("java ../examples/StarterBot.java", "StarterBot.java"),
            ("./ivy fast", "ivy"),
        ] {
            assert_eq!(name(command).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_path_is_one_word_and_a_long_name_is_cut() {
        let folder = tempfile::tempdir().unwrap();
        for (file, expected) in [
            ("Bo Chen.py", "Bo Chen.py"),
            ("Zoë O'Brien.py", "Zoë O'Brien.py"),
            ("Maximiliana Featherstonehaugh.py", "Maximiliana Featherstone"),
        ] {
            let path = folder.path().join(file);
            std::fs::write(&path, "").unwrap();
            assert_eq!(name(path.to_str().unwrap()).unwrap().as_str(), expected);
        }
    }
}
