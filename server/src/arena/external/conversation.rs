//! Requests to a running engine, and the reading of its answers.

use std::process::ExitStatus;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use ttt_protocol::board::{Cell, Mark, Position, Rules, Step};
use ttt_protocol::text::quote;

use super::process::Process;
use super::{Fault, FaultKind};
use crate::arena::wire::{UNLIMITED_TIME, cell_at, coordinates, numbers, split_word};

/// Added to every time limit, since a busy machine delays even a punctual engine.
const GRACE: Duration = Duration::from_millis(250);
/// How long the protocol gives an engine to exit after `END`.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// An engine that prints more than this many bytes before one answer is flooding.
const MOST_CHATTER: usize = 1 << 20;
/// How much of an engine's `ERROR` line is passed on.
const ERROR_WIDTH: usize = 200;

/// The manager's end of the protocol, for the life of one process.
#[derive(Debug)]
pub(super) struct Conversation(Process);

impl Conversation {
    /// Starts `command`, or says what is wrong with it.
    pub(super) fn open(command: &str) -> Result<Self, String> {
        Process::spawn(command).map(Self)
    }

    /// Sets up an empty board.
    pub(super) fn start(&mut self, rules: Rules, time: Duration) -> Result<(), Fault> {
        let (width, height) = (rules.width(), rules.height());
        let request = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        self.expect_ok(&[format!("win_length {}", rules.k())], &request, time)
    }

    /// Empties the board. Engines need not know how.
    pub(super) fn restart(&mut self, time: Duration) -> Result<(), Fault> {
        self.expect_ok(&[], "RESTART", time)
    }

    /// Sends `request`, which leaves the engine to move in `position`, and reads a legal move.
    /// The engine is told that it has `time`, and is at fault after `limit`.
    pub(super) fn play(
        &mut self,
        request: &str,
        position: &Position,
        time: Duration,
        limit: Duration,
    ) -> Result<Cell, Fault> {
        let answer = self.exchange(&move_settings(position.rules(), time), request, limit)?;
        let (word, suggestion) = split_word(&answer);
        if word != "SUGGEST" {
            return legal_move(&answer, position);
        }
        let cell = legal_move(suggestion, position)?;
        let echo = self.exchange(&[], &format!("PLAY {}", coordinates(cell)), limit)?;
        let repeats = numbers(&echo).and_then(|[x, y]| cell_at(x, y)) == Some(cell);
        if repeats { Ok(cell) } else { Err(nonsense(&echo, &coordinates(cell))) }
    }

    /// Sends the 0, 3 or 5 marks of a swap2 opening, and reads what the engine does within `time`.
    /// If it takes O it moves too, and that cell is the second value.
    pub(super) fn swap2(
        &mut self,
        position: &Position,
        time: Duration,
    ) -> Result<(Vec<Step>, Option<Cell>), Fault> {
        let [x, o] = Mark::ALL.map(|mark| Vec::from_iter(position.board().cells_of(mark)));
        let in_turn = (0..x.len()).flat_map(|index| [x.get(index), o.get(index)]).flatten();
        let lines: String = in_turn.map(|&cell| coordinates(cell) + "\r\n").collect();
        let request = format!("SWAP2BOARD\r\n{lines}DONE");
        let answer = self.exchange(&move_settings(position.rules(), time), &request, time)?;
        // A space may follow a cell's comma, as well as the cell.
        let packed = Vec::from_iter(answer.split(',').map(str::trim)).join(",");
        let words = Vec::from_iter(packed.split_whitespace());
        match (x.len() + o.len(), &words[..]) {
            (3 | 5, [word]) if word.eq_ignore_ascii_case("SWAP") => {
                Ok((vec![Step::Take(Mark::X)], None))
            }
            (3 | 5, [word]) => Ok((vec![Step::Take(Mark::O)], Some(legal_move(word, position)?))),
            (0, [_, _, _]) | (3, [_, _]) => Ok((placings(&words, position)?, None)),
            (0, _) => Err(nonsense(&answer, "three cells for SWAP2BOARD")),
            (3, _) => Err(nonsense(&answer, "SWAP, one cell or two for SWAP2BOARD")),
            _ => Err(nonsense(&answer, "SWAP or one cell for SWAP2BOARD")),
        }
    }

    /// Asks the engine to exit, and kills what is left of it.
    pub(super) fn end(mut self) {
        self.0.send("END\r\n".to_owned());
        self.0.close_input();
        self.0.wait(EXIT_TIME);
    }

    /// Kills the engine, and adds the end of its stderr to `fault`.
    pub(super) fn abandon(self, fault: Fault) -> Fault {
        Fault { stderr: self.take_stderr(), ..fault }
    }

    /// The last lines of its stderr since the previous call.
    pub(super) fn take_stderr(&self) -> Vec<String> {
        self.0.take_stderr()
    }

    fn expect_ok(
        &mut self,
        settings: &[String],
        request: &str,
        time: Duration,
    ) -> Result<(), Fault> {
        let answer = self.exchange(settings, request, time)?;
        if split_word(&answer).0 == "OK" { Ok(()) } else { Err(nonsense(&answer, "OK")) }
    }

    /// Sends an `INFO` line for each setting, then `request`, and reads the answer.
    fn exchange(
        &mut self,
        settings: &[String],
        request: &str,
        time: Duration,
    ) -> Result<String, Fault> {
        let info: String = settings.iter().map(|setting| format!("INFO {setting}\r\n")).collect();
        self.0.send(format!("{info}{request}\r\n"));
        let (asked, _) = split_word(request);
        let deadline = Instant::now() + time + GRACE;
        let refusal = |line: &str| {
            let said: String = line.trim().chars().take(ERROR_WIDTH).collect();
            Fault::new(FaultKind::Refused, format!("answered {asked} with \"{said}\""))
        };
        // Simple engines answer `UNKNOWN` to `INFO`, which does no harm.
        let mut excused: Vec<String> = Vec::new();
        // Some engines, such as Rapfi, print an `ERROR` and then answer all the same.
        let mut error: Option<String> = None;
        let mut chatter = 0;
        while chatter <= MOST_CHATTER {
            let line =
                self.0.receive(deadline).map_err(|why| match (why, &error, &excused[..]) {
                    (_, Some(line), _) => refusal(line),
                    // A lone `UNKNOWN` with nothing after it was the answer, as are too few for
                    // the settings.
                    (RecvTimeoutError::Timeout, _, [line, more @ ..])
                        if more.is_empty() || excused.len() < settings.len() =>
                    {
                        refusal(line)
                    }
                    _ => self.explain_silence(why, &asked, time),
                })?;
            chatter += line.len() + 1;
            match split_word(&line).0.trim_end_matches(':') {
                "" | "MESSAGE" | "DEBUG" => {}
                "UNKNOWN" if excused.len() < settings.len() && !line.contains("SWAP2BOARD") => {
                    excused.push(line);
                }
                "UNKNOWN" => return Err(refusal(&line)),
                "ERROR" => error = Some(line),
                _ => return Ok(line),
            }
        }
        let reason = format!("flooded its output: over {} MiB with no answer", MOST_CHATTER >> 20);
        Err(Fault::new(FaultKind::Flooded, reason))
    }

    /// Finds out why no line came.
    fn explain_silence(&self, why: RecvTimeoutError, asked: &str, time: Duration) -> Fault {
        let closed = why == RecvTimeoutError::Disconnected;
        let ending = match self.0.wait(if closed { EXIT_TIME } else { Duration::ZERO }) {
            Some(status) => describe(status),
            None if closed => "closed its output".to_owned(),
            None => {
                let seconds = (time.as_secs_f64() * 1000.0).round() / 1000.0;
                let reason = format!(
                    "timed out: no answer to {asked} in {seconds} s (it is too slow, or does not flush stdout)"
                );
                return Fault::new(FaultKind::TimedOut, reason);
            }
        };
        Fault::new(FaultKind::Crashed, format!("{ending} before it answered {asked}"))
    }
}

/// What an engine is told before each move.
fn move_settings(rules: Rules, time: Duration) -> [String; 4] {
    [
        format!("rule {}", u8::from(rules.is_exact())),
        "timeout_match 0".to_owned(),
        format!("timeout_turn {}", time.as_millis().min(UNLIMITED_TIME as u128)),
        format!("time_left {UNLIMITED_TIME}"),
    ]
}

/// Reads cells that are played one after another from `position`.
fn placings(words: &[&str], position: &Position) -> Result<Vec<Step>, Fault> {
    let mut position = position.clone();
    let place = |word: &&str| {
        let cell = legal_move(word, &position)?;
        _ = position.play(cell);
        Ok(Step::Place(cell))
    };
    words.iter().map(place).collect()
}

fn legal_move(answer: &str, position: &Position) -> Result<Cell, Fault> {
    let [x, y] = numbers(answer).ok_or_else(|| nonsense(answer, "a move such as 1,2"))?;
    let illegal = |why| Fault::new(FaultKind::Illegal, format!("played {x},{y}, {why}"));
    let rules = position.rules();
    let cell = cell_at(x, y).filter(|&cell| rules.contains(cell)).ok_or_else(|| {
        illegal(format!("but the board runs from 0,0 to {}", coordinates(rules.last_cell())))
    })?;
    position.check(cell).map(|()| cell).map_err(|cause| illegal(format!("but {cause}")))
}

fn nonsense(line: &str, wanted: &str) -> Fault {
    let is_fractional = line.contains('.')
        && line
            .split_once(',')
            .is_some_and(|(x, y)| [x, y].iter().all(|it| it.trim().parse::<f64>().is_ok()));
    let advice = if is_fractional {
        "x and y must be whole numbers"
    } else {
        "debugging output belongs on stderr"
    };
    let reason = format!("printed {} instead of {wanted} ({advice})", quote(line));
    Fault::new(FaultKind::Nonsense, reason)
}

fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(0) => "exited".to_owned(),
        Some(code) => format!("crashed with exit status {code}"),
        None => format!("crashed with {status}"),
    }
}
