//! A game from a file, and the checks that every format's games pass.

use ttt_protocol::Record;
use ttt_protocol::board::{Cell, Game, Mark, Position};
use ttt_protocol::text::quote;

use crate::import::error::{ReadError, refuse};
use crate::import::text::regex;

/// A game, and what else its file tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    /// The moves, all legal.
    pub game: Game,
    /// The players, and how the game ended.
    pub record: Option<Record>,
    /// Where another reading was likely, in sentences that are safe to print.
    pub notes: Vec<String>,
    /// The branches, each a whole list of legal moves from the game's start.
    pub lines: Vec<Vec<Cell>>,
    /// The main line's comments, each with the number of moves played. They are not safe to print.
    pub comments: Vec<(usize, String)>,
}

impl SavedGame {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, record: None, notes: Vec::new(), lines: Vec::new(), comments: Vec::new() }
    }

    /// The game without its branches, and with a note if it had any.
    #[must_use]
    pub fn main_line(mut self) -> Self {
        if !self.lines.is_empty() {
            self.notes.insert(0, "only the main line was read".to_owned());
        }
        Self { lines: Vec::new(), ..self }
    }
}

/// The games of a file, each as it was read or refused.
pub(super) type Games = Vec<Result<SavedGame, ReadError>>;

/// A cell, and the side that played it if the text says so.
pub(super) type Move = (Cell, Option<Mark>);

/// Plays `moves` from `start`.
pub(super) fn replay(start: Position, moves: &[Move]) -> Result<Game, ReadError> {
    let mut game = Game::new(start);
    for (&(cell, mark), number) in moves.iter().zip(1_usize..) {
        let (turn, won) = (game.position().turn(), game.position().winning_cells().len());
        if let Some(mark) = mark.filter(|&mark| mark != turn) {
            refuse!("move {number} is marked as {mark}'s, but it is {turn}'s turn");
        }
        // Six to eight winning cells are one line that is too long, as two lines have nine.
        if game.rules().k() == 5 && (6..9).contains(&won) {
            let exact = game.rules().exactly(true);
            refuse!(
                "move {number} follows a line of {won}; if only exactly five wins, use --board {exact}"
            );
        }
        game.play(cell).map_err(|cause| format!("move {number}, {cell}, is illegal: {cause}"))?;
    }
    Ok(game)
}

/// Whether the rule with this name, or Gomocup's code, is exact. `None` if it is unknown. The rules
/// that ttt does not play are refused.
pub(super) fn is_exact(rule: &str) -> Result<Option<bool>, ReadError> {
    let name = match rule.trim() {
        "4" => "renju",
        "8" | "9" => "caro",
        name if regex!(r"(?i)renju|caro|\brif\b").is_match(name) => name,
        name if regex!(r"(?i)^(0$|free)").is_match(name) => return Ok(Some(false)),
        name if regex!(r"(?i)^1$|standard|exact").is_match(name) => return Ok(Some(true)),
        name if regex!("^[1-9]").is_match(name) => name,
        _ => return Ok(None),
    };
    Err(ReadError::OtherRule(quote(name)))
}
