//! An outside program as an opponent: the manager's end of the Gomocup protocol.

mod command;
mod conversation;
mod fault;
mod group;
mod process;

use std::time::{Duration, Instant};

use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Position, Rules, Step};
use ttt_protocol::text::clean;

pub use self::command::command_words;
use self::conversation::Conversation;
pub use self::fault::{Fault, FaultKind, StartError};
pub(super) use self::fault::{MORE_TIME, stderr_lines};
pub use self::group::{Supervisor, kill_engines};
use super::wire::coordinates;
use crate::engine::{Bot, Opponent};

/// An engine that has not answered `RESTART` by now is taken not to know it.
const RESTART_TIME: Duration = Duration::from_secs(1);

/// A program that speaks the Gomocup protocol. It may be given any position on any board, and is
/// started anew after a fault. Dropping it ends the program and all that the program started.
#[derive(Debug)]
pub struct Engine {
    command: String,
    start_time: Duration,
    conversation: Option<Conversation>,
    rules: Rules,
    known_board: KnownBoard,
    /// The move that came with its taking of O in swap2, and the position that it is for.
    announced: Option<(Position, Cell)>,
    knows_restart: bool,
    /// Whether the process lives on after an illegal move.
    survives_illegal_moves: bool,
}

/// What the engine believes is on the board.
#[derive(Debug)]
enum KnownBoard {
    Empty,
    /// The position after its last move.
    Holds(Position),
    /// After an illegal move, or a step of swap2, its board may hold anything.
    Unknown,
}

impl Engine {
    /// How long a program has to start and say `OK` when nobody says otherwise.
    pub const START_TIME: Duration = Duration::from_secs(5);

    /// Runs `command`, split into words as a shell would, and sets up an empty board.
    pub fn start(command: &str, rules: Rules) -> Result<Self, StartError> {
        Self::start_within(command, rules, Self::START_TIME)
    }

    /// Runs `command` for a board that is not known yet, so it may refuse the one that is tried.
    pub fn start_for_any_board(command: &str) -> Result<Self, StartError> {
        match Self::start(command, Rules::GOMOKU) {
            Err(StartError::Handshake { fault, .. }) if fault.kind == FaultKind::Refused => {
                Ok(Self::unstarted(command, Rules::GOMOKU, Self::START_TIME))
            }
            started => started,
        }
    }

    pub(super) fn start_within(
        command: &str,
        rules: Rules,
        start_time: Duration,
    ) -> Result<Self, StartError> {
        let mut engine = Self::unstarted(command, rules, start_time);
        engine.conversation = Some(engine.launch()?);
        Ok(engine)
    }

    fn unstarted(command: &str, rules: Rules, start_time: Duration) -> Self {
        Self {
            command: command.to_owned(),
            start_time,
            conversation: None,
            rules,
            known_board: KnownBoard::Empty,
            announced: None,
            knows_restart: true,
            survives_illegal_moves: false,
        }
    }

    /// The last lines that it wrote to stderr since the previous call. A fault that ends the
    /// process takes them with it.
    pub(super) fn take_stderr(&self) -> Vec<String> {
        self.conversation.as_ref().map(Conversation::take_stderr).unwrap_or_default()
    }

    /// Keeps the process after an illegal move, since a check may meet thousands.
    pub(super) fn survive_illegal_moves(&mut self) {
        self.survives_illegal_moves = true;
    }

    /// Asks for a legal move in `time`, but waits until `limit`. Both count from the request.
    pub fn ask_patiently(
        &mut self,
        position: &Position,
        time: Duration,
        limit: Duration,
    ) -> Result<Cell, Fault> {
        if position.is_finished() {
            return Err(Fault::new(FaultKind::Refused, "has no move, since the game is over"));
        }
        if let Some((_, cell)) = self.announced.take().filter(|(at, _)| at == position) {
            return Ok(cell);
        }
        let (mut conversation, request) = self.prepare(position)?;
        match conversation.play(&request, position, time, limit) {
            Err(fault) if fault.kind != FaultKind::Illegal || !self.survives_illegal_moves => {
                Err(conversation.abandon(fault))
            }
            answer => {
                let after = answer.as_ref().ok().and_then(|&cell| position.after(cell).ok());
                self.known_board = after.map_or(KnownBoard::Unknown, KnownBoard::Holds);
                self.conversation = Some(conversation);
                answer
            }
        }
    }

    /// Asks for its steps in a swap2 opening, within `time`. The protocol can't resume an opening
    /// from 1, 2 or 4 marks, so there the `medium` level stands in.
    pub fn ask_swap2(&mut self, position: &Position, time: Duration) -> Result<Vec<Step>, Fault> {
        if ![0, 3, 5].contains(&position.board().marks().iter().flatten().count()) {
            let mut stand_in = Bot::new(Level::Medium, rand::random());
            return Ok(stand_in.swap2(position, Instant::now() + time)?);
        }
        let (mut conversation, _) = self.prepare(position)?;
        match conversation.swap2(position, time) {
            Ok((steps, cell)) => {
                self.announced = cell.map(|cell| (position.clone(), cell));
                self.known_board = KnownBoard::Unknown;
                self.conversation = Some(conversation);
                Ok(steps)
            }
            Err(fault) => Err(conversation.abandon(fault)),
        }
    }

    /// A running engine, and the request that takes it to `position`.
    fn prepare(&mut self, position: &Position) -> Result<(Conversation, String), StartError> {
        let same_board = std::mem::replace(&mut self.rules, position.rules()) == position.rules();
        if let Some(mut conversation) = self.conversation.take() {
            if same_board {
                if let Some(cell) = self.known_board.move_to(position) {
                    return Ok((conversation, format!("TURN {}", coordinates(cell))));
                }
                if self.clear(&mut conversation, position) {
                    return Ok((conversation, opening_request(position)));
                }
            }
            conversation.end();
        }
        Ok((self.launch()?, opening_request(position)))
    }

    /// Tries to empty the engine's board without the cost of a new process.
    fn clear(&mut self, conversation: &mut Conversation, position: &Position) -> bool {
        if matches!(self.known_board, KnownBoard::Empty) {
            true
        } else if self.knows_restart {
            self.knows_restart = conversation.restart(RESTART_TIME).is_ok();
            self.knows_restart
        } else {
            // A second `START` is not sure to clear the board, unless `BOARD` follows it.
            opening_request(position).starts_with("BOARD")
                && conversation.start(self.rules, self.start_time).is_ok()
        }
    }

    fn launch(&self) -> Result<Conversation, StartError> {
        let command = clean(&self.command);
        match Conversation::open(&self.command) {
            Err(cause) => Err(StartError::Command { command, cause: clean(&cause) }),
            Ok(mut conversation) => match conversation.start(self.rules, self.start_time) {
                Ok(()) => Ok(conversation),
                Err(fault) => {
                    Err(StartError::Handshake { command, fault: conversation.abandon(fault) })
                }
            },
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(conversation) = self.conversation.take() {
            conversation.end();
        }
    }
}

impl KnownBoard {
    /// The opponent's one move that leads from here to `position`, if there is one.
    fn move_to(&self, position: &Position) -> Option<Cell> {
        let Self::Holds(known) = self else { return None };
        let cell = known.legal_moves().find(|&cell| position.board().get(cell).is_some())?;
        (known.after(cell).ok()? == *position).then_some(cell)
    }
}

/// The request that takes an engine from an empty board to `position`.
fn opening_request(position: &Position) -> String {
    let cells = |mark| position.board().cells_of(mark).map(coordinates).collect::<Vec<_>>();
    let (own, other) = (cells(position.turn()), cells(position.turn().other()));
    match (own.as_slice(), other.as_slice()) {
        ([], []) => "BEGIN".to_owned(),
        ([], [cell]) => format!("TURN {cell}"),
        _ => {
            // Some engines replay the lines as moves, so they alternate and end on the opponent's.
            let lines = (0..own.len().max(other.len())).rev().flat_map(|index| {
                [(&own, 1), (&other, 2)].into_iter().filter_map(move |(cells, side)| {
                    Some(format!("{},{side}\r\n", cells.get(index)?))
                })
            });
            format!("BOARD\r\n{}DONE", lines.collect::<String>())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_sent_in_the_simplest_way() {
        let request = |text: &str| opening_request(&text.parse().unwrap()).replace("\r\n", " ");
        assert_eq!(request(".../.../... o"), "BEGIN");
        assert_eq!(request("..X/.../..."), "TURN 2,0");
        assert_eq!(request("..X/.../... x"), "BOARD 2,0,1 DONE");
        assert_eq!(request("X.X/.O./..."), "BOARD 2,0,2 1,1,1 0,0,2 DONE");
    }

    #[test]
    fn only_one_move_by_the_opponent_continues_a_game() {
        let known_board = KnownBoard::Holds("X../.../... o".parse().unwrap());
        let step =
            |text: &str| known_board.move_to(&text.parse().unwrap()).map(|cell| cell.to_string());
        assert_eq!(step("X../.O./... x").as_deref(), Some("b2"));
        assert_eq!(step("X../.O./... o"), None);
        assert_eq!(step(".X./.O./... x"), None);
        assert_eq!(step("X../.../... o"), None);
    }
}
