//! A position and the moves played from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Mark, MoveError, Position, Rules};

/// A starting position and the legal moves played since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    moves: Vec<Cell>,
    position: Position,
}

impl Game {
    /// A game in which nobody has moved yet.
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new() }
    }

    /// The game that `moves` make from `start`.
    pub fn replay(
        start: Position,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, ReplayError> {
        let mut game = Self::new(start);
        for (cell, number) in moves.into_iter().zip(1..) {
            game.play(cell).map_err(|cause| ReplayError { number, cell, cause })?;
        }
        Ok(game)
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board's size and winning length.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The side that makes the move with this index, counted from 0.
    pub fn mover(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.start.turn() } else { self.start.turn().other() }
    }

    /// The position after the first `plies` moves, or after all of them if there are fewer.
    pub fn position_after(&self, plies: usize) -> Position {
        let mut position = self.position.clone();
        self.moves.iter().skip(plies).for_each(|&cell| position.take_back(cell));
        position
    }

    /// Plays `cell` for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.position.play(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back every move after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        self.position = self.position_after(plies);
        self.moves.truncate(plies);
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.start, &self.moves).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (start, moves) = <(Position, Vec<Cell>)>::deserialize(deserializer)?;
        Self::replay(start, moves).map_err(de::Error::custom)
    }
}

/// The first illegal move in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {cell}, is illegal: {cause}")]
#[non_exhaustive]
pub struct ReplayError {
    /// The move's place in the list, counted from 1.
    pub number: usize,
    /// The cell that it names.
    pub cell: Cell,
    /// The rule that it breaks.
    pub cause: MoveError,
}
