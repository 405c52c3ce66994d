//! A board and the side to move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::rules::without_equals;
use super::{Board, Cell, Mark, MarkError, Rules, RulesError};
use crate::safe_text::quote;

/// A board and whose turn it is. Written `ROWS [TURN [K]]`, with `K=` for the exact rule.
///
/// ```
/// use ttt_protocol::board::{Mark, Outcome, Position};
///
/// let position: Position = "XX./.O./XOO".parse()?;
/// assert_eq!(position.to_string(), "XX./.O./XOO x 3");
/// assert_eq!(position.after("c1".parse()?)?.outcome(), Some(Outcome::Win(Mark::X)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Position {
    board: Board,
    turn: Mark,
    outcome: Option<Outcome>,
}

/// How a finished board stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// One side has a line.
    Win(Mark),
    /// The board is full, with no line.
    Draw,
    /// Both sides have a line, which no real game reaches.
    Both,
}

impl Position {
    /// Any board, with either side to move.
    pub fn new(board: Board, turn: Mark) -> Self {
        let outcome = match Mark::ALL.map(|mark| board.has_line(mark)) {
            [true, true] => Some(Outcome::Both),
            [true, false] => Some(Outcome::Win(Mark::X)),
            [false, true] => Some(Outcome::Win(Mark::O)),
            [false, false] => board.is_full().then_some(Outcome::Draw),
        };
        Self { board, turn, outcome }
    }

    /// The start of a game.
    pub fn empty(rules: Rules, first: Mark) -> Self {
        Self { board: Board::new(rules), turn: first, outcome: None }
    }

    /// `board` with the side that has fewer marks to move, or X if they have as many.
    pub fn with_usual_turn(board: Board) -> Self {
        let turn = if board.count(Mark::O) < board.count(Mark::X) { Mark::O } else { Mark::X };
        Self::new(board, turn)
    }

    /// The marks.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board's size and winning length.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The side to move, or that would move if the game were not over.
    pub fn turn(&self) -> Mark {
        self.turn
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the game is over.
    pub fn is_finished(&self) -> bool {
        self.outcome.is_some()
    }

    /// The side that has a line, if exactly one has.
    pub fn winner(&self) -> Option<Mark> {
        match self.outcome {
            Some(Outcome::Win(mark)) => Some(mark),
            _ => None,
        }
    }

    /// The cells of the winner's lines, in reading order; none without a winner.
    pub fn winning_cells(&self) -> Vec<Cell> {
        self.winner().map(|mark| self.board.winning_cells(mark)).unwrap_or_default()
    }

    /// The two ends of each of the winner's lines.
    pub fn winning_lines(&self) -> Vec<[Cell; 2]> {
        let (cells, rules) = (self.winning_cells(), self.rules());
        let next = |cell, way| rules.step(cell, way).filter(|next| cells.contains(next));
        let line = |first: Cell, way: (isize, isize)| {
            let run = Vec::from_iter(std::iter::successors(Some(first), |&cell| next(cell, way)));
            let is_whole = rules.wins_with(run.len()) && next(first, (-way.0, -way.1)).is_none();
            run.last().filter(|_| is_whole).map(|&last| [first, last])
        };
        let lines = cells.iter().flat_map(|&cell| Rules::DIRECTIONS.map(|way| line(cell, way)));
        lines.flatten().collect()
    }

    /// The empty cells that would give `mark` a line, whoever is to move. None once the game is over.
    pub fn completing_cells(&self, mark: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.legal_moves().filter(move |&cell| self.board.completes_line(cell, mark))
    }

    /// The cells that may be played, in reading order; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        self.board.empty_cells().take_while(|_| !self.is_finished())
    }

    /// Each legal move, with the position that it leads to.
    pub fn next_positions(&self) -> impl Iterator<Item = (Cell, Self)> + '_ {
        self.legal_moves().filter_map(|cell| Some((cell, self.after(cell).ok()?)))
    }

    /// Whether `cell` may be played, and if not, why.
    pub fn check(&self, cell: Cell) -> Result<(), MoveError> {
        if self.is_finished() {
            Err(MoveError::Finished)
        } else if !self.rules().contains(cell) {
            Err(MoveError::OffBoard(cell))
        } else {
            self.board.get(cell).map_or(Ok(()), |mark| Err(MoveError::Taken(cell, mark)))
        }
    }

    /// Plays `cell` for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check(cell)?;
        self.board.set(cell, Some(self.turn));
        if self.board.completes_line(cell, self.turn) {
            self.outcome = Some(Outcome::Win(self.turn));
        } else if self.board.is_full() {
            self.outcome = Some(Outcome::Draw);
        }
        self.turn = self.turn.other();
        Ok(())
    }

    /// The position after `cell` is played.
    pub fn after(&self, cell: Cell) -> Result<Self, MoveError> {
        let mut next = self.clone();
        next.play(cell).map(|()| next)
    }

    /// Takes back `cell`, which must be the move that was played last.
    pub(super) fn take_back(&mut self, cell: Cell) {
        self.board.set(cell, None);
        self.turn = self.turn.other();
        self.outcome = None;
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn.letter().to_ascii_lowercase();
        write!(f, "{} {turn} {}", self.board, self.rules().written_k())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads `ROWS [TURN [K]]`. A missing turn is [the usual one](Self::with_usual_turn), and a
    /// missing K the shorter side.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let mut words = text.split_whitespace();
        let rows = parse_rows(words.next().ok_or(PositionError::Empty)?)?;
        let turn = words.next().map(str::parse::<Mark>).transpose()?;
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        let (k, exact) = match words.next() {
            Some(word) => {
                let (k, exact) = without_equals(word);
                (k.parse().map_err(|_| PositionError::Unexpected(quote(word)))?, exact)
            }
            None => (width.min(height), false),
        };
        if let Some(word) = words.next() {
            return Err(PositionError::Unexpected(quote(word)));
        }
        let rules = Rules::new(width, height, k)?.exactly(exact);
        let board = Board::from_fn(rules, |cell| rows[cell.row()][cell.column()]);
        Ok(match turn {
            Some(turn) => Self::new(board, turn),
            None => Self::with_usual_turn(board),
        })
    }
}

/// Reads rows that all have the same length.
fn parse_rows(text: &str) -> Result<Vec<Vec<Option<Mark>>>, PositionError> {
    let mut rows: Vec<Vec<_>> = Vec::new();
    for (signs, row) in text.split('/').zip(1..) {
        let marks = signs.chars().map(|sign| match sign {
            'X' | 'x' => Ok(Some(Mark::X)),
            'O' | 'o' => Ok(Some(Mark::O)),
            '.' => Ok(None),
            _ => Err(PositionError::Sign { sign, row }),
        });
        let marks: Vec<_> = marks.collect::<Result<_, _>>()?;
        if let Some(first) = rows.first().filter(|first| first.len() != marks.len()) {
            return Err(PositionError::Ragged { row, cells: marks.len(), expected: first.len() });
        }
        rows.push(marks);
    }
    Ok(rows)
}

/// Why a move is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is over.
    #[error("the game is over")]
    Finished,
    /// The cell is not on this board.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell holds a mark.
    #[error("{0} is taken by {1}")]
    Taken(Cell, Mark),
}

/// Why some text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There was no text.
    #[error("there is no board; write its rows, such as XX./.O./XOO")]
    Empty,
    /// A sign other than `X`, `O` and `.`.
    #[error("{sign:?} in row {row} is no mark; use X, O and . for an empty cell")]
    Sign {
        /// The sign.
        sign: char,
        /// Its row, counted from 1.
        row: usize,
    },
    /// The rows differ in length.
    #[error("row {row} has {cells} cells and row 1 has {expected}")]
    Ragged {
        /// The first row that differs, counted from 1.
        row: usize,
        /// Its length.
        cells: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The turn is neither side.
    #[error(transparent)]
    Turn(#[from] MarkError),
    /// A word after the turn is not K. It is quoted and safe to print.
    #[error("{0} does not belong; write ROWS TURN K, such as XX./.O./XOO o 3")]
    Unexpected(String),
    /// The size or K is impossible.
    #[error(transparent)]
    Rules(#[from] RulesError),
}
