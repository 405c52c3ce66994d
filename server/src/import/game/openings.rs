//! One line of a file of openings.

use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_protocol::text::quote;

use super::moves;
use super::saved::replay;
use crate::import::error::{ReadError, refuse};

/// Reads cells (`h8 i9`), or Piskvork's `x,y` offsets from the centre (`0,0, 1,1`). `#` starts a
/// comment, and a line with nothing else has no opening.
pub(super) fn read(line: &str, rules: Rules) -> Result<Option<Game>, ReadError> {
    let line = line.split('#').next().unwrap_or_default();
    let mut words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    let is_numbered = rules.has_numbered_cells() && !line.contains([',', ';', '0', '-']);
    if words.clone().next().is_none() {
        return Ok(None);
    } else if is_numbered || line.contains(char::is_alphabetic) {
        let moves = moves::parse(line, rules, false)?;
        let first = moves.first().and_then(|&(_, mark)| mark).unwrap_or(Mark::X);
        return replay(Position::empty(rules, first), &moves).map(Some);
    }
    let offset = |word: &str| word.parse().map_err(|_| format!("{} is no offset", quote(word)));
    let mut moves = Vec::new();
    while let Some(x) = words.next() {
        let Some(y) = words.next() else {
            refuse!("offsets come in pairs, x,y, but one is left over")
        };
        let Some(cell) = rules.step(rules.centre(), (offset(x)?, offset(y)?)) else {
            refuse!("{x},{y} from the centre is off the {rules} board");
        };
        moves.push((cell, None));
    }
    replay(Position::empty(rules, Mark::X), &moves).map(Some)
}
