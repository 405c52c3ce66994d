//! One position, from text.

use ttt_protocol::board::{Board, Mark, Position, PositionError, Rules};

/// Reads a position. `turn` and `k` overrule what the text says.
pub fn read_position(
    text: &str,
    turn: Option<Mark>,
    k: Option<usize>,
) -> Result<Position, PositionError> {
    let read: Position = text.parse()?;
    let rules = read.rules();
    let rules = Rules::new(rules.width(), rules.height(), k.unwrap_or(rules.k()))?;
    Ok(Position::new(
        Board::from_fn(rules, |cell| read.board().get(cell)),
        turn.unwrap_or(read.turn()),
    ))
}
