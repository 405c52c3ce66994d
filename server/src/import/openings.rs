//! Files of openings for a tournament.

use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_protocol::text::quote;

use super::read_moves;

/// Why a file holds no usable openings. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningsError {
    /// There was nothing to read.
    #[error("there are no openings; write one a line, such as h8 i9 or 0,0, 1,1")]
    Empty,
    /// One line is wrong.
    #[error("line {line}: {cause}")]
    Line {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Reads an opening a line: cells (`h8 i9`), or Piskvork's `x,y` offsets from the centre
/// (`0,0, 1,1`). `#` starts a comment.
pub fn read_openings(text: &str, rules: Rules) -> Result<Vec<Game>, OpeningsError> {
    let openings: Vec<Game> = text
        .lines()
        .map(|text| text.split('#').next().unwrap_or_default())
        .zip(1..)
        .filter(|(text, _)| text.contains(|sign| !is_separator(sign)))
        .map(|(text, line)| {
            opening(text, rules).map_err(|cause| OpeningsError::Line { line, cause })
        })
        .collect::<Result<_, _>>()?;
    if openings.is_empty() { Err(OpeningsError::Empty) } else { Ok(openings) }
}

fn opening(text: &str, rules: Rules) -> Result<Game, String> {
    let names_cells = text.contains(char::is_alphabetic)
        || rules.has_numbered_cells() && !text.contains([',', ';', '0', '-']);
    let game = if names_cells {
        read_moves(text, rules).map_err(|error| error.to_string())?
    } else {
        from_offsets(text, rules)?
    };
    if game.position().is_finished() {
        Err("the game is already over".to_owned())
    } else {
        Ok(game)
    }
}

fn from_offsets(text: &str, rules: Rules) -> Result<Game, String> {
    let numbers: Vec<isize> = text
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| {
            let number = word.replace('\u{2212}', "-").parse();
            number.map_err(|_| format!("{} is no offset from the centre", quote(word)))
        })
        .collect::<Result<_, _>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err("offsets come in pairs, x,y, but one number is left over".to_owned());
    };
    let cells = pairs.iter().map(|&[x, y]| {
        let off_board = || format!("{x},{y} from the centre is off the {rules} board");
        rules.step(rules.centre(), (x, y)).ok_or_else(off_board)
    });
    let cells: Vec<_> = cells.collect::<Result<_, _>>()?;
    Game::replay(Position::empty(rules, Mark::X), cells).map_err(|error| error.to_string())
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || ",;\"".contains(sign)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, board: &str) -> String {
        match read_openings(text, board.parse().unwrap()) {
            Ok(games) => format!("{:?}", games.iter().map(Game::moves).collect::<Vec<_>>()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn offsets_count_from_the_centre() {
        assert_eq!(read("# two\n0,0, -2,1\n,,\nh8 f9\n", "gomoku"), "[[h8, f9], [h8, f9]]");
        assert_eq!(read("0;0;1;\u{2212}1", "20:5"), "[[k11, l10]]");
        assert_eq!(read("5 1\n1,1", "3"), "[[b2, a1], [c3]]");
    }

    #[test]
    fn an_error_gives_the_line() {
        assert_eq!(read("0,0\n0,2", "3"), "line 2: 0,2 from the centre is off the 3x3:3 board");
        assert_eq!(read("0,0, 0,0", "3"), "line 1: move 2, b2, is illegal: b2 is taken by X");
        assert_eq!(read("a1 b1 a2 b2 a3", "3"), "line 1: the game is already over");
        assert!(read("0,0,1", "3").contains("in pairs"));
        assert!(read("\n", "3").starts_with("there are no openings"));
    }
}
