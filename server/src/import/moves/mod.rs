//! A list of moves as people type it: `b2 a1 c3`, `1. b2 a1 2. c3`, `X: b2, O: a1`, `h8i9j10`.

mod numbers;
mod sheet;

use ttt_protocol::board::{CellError, Game, Mark, Position, ReplayError, Rules};
use ttt_protocol::text::quote;

pub(super) use sheet::read_sheet;

/// How a score sheet may end. The moves themselves tell the result.
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "\u{bd}-\u{bd}", "*"];

/// Why a list of moves is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovesError {
    /// A word names no cell of the board.
    #[error("move {number}: {cause}")]
    Cell {
        /// The move's place in the list, counted from 1.
        number: usize,
        /// What is wrong with the word.
        cause: CellError,
    },
    /// Two numbers stand together as a row and a column do.
    #[error(transparent)]
    Pair(CellError),
    /// On 3x3, a number that is quoted here may count the moves or name a cell.
    #[error("{0} could be a move number or a cell; use a letter for the column, such as b2")]
    NumberOrCell(String),
    /// A move is credited to the side that is not to move.
    #[error("move {number} is marked as {0}'s, but it is {1}'s turn", .mark, .mark.other())]
    OutOfTurn {
        /// The move's place in the list, counted from 1.
        number: usize,
        /// The side that the list names.
        mark: Mark,
    },
    /// A move breaks the rules.
    #[error(transparent)]
    Illegal(#[from] ReplayError),
}

/// Plays the moves in `text` from an empty board. X begins, unless the first move is marked as O's.
/// `#` starts a comment.
pub fn read_moves(text: &str, rules: Rules) -> Result<Game, MovesError> {
    play(text, rules, None)
}

/// As [`read_moves`], where the side that began may be known.
fn play(text: &str, rules: Rules, opener: Option<Mark>) -> Result<Game, MovesError> {
    let words = words(text, rules)?;
    let (mut cells, mut first, mut label) = (Vec::new(), opener.unwrap_or(Mark::X), None);
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let number = cells.len() + 1;
        let row = words.peek().filter(|next| is_number(next));
        // On a wide board, `o 5` is a cell.
        if let Some(mark) =
            word.parse::<Mark>().ok().filter(|_| row.is_none() || rules.has_numbered_cells())
        {
            label = Some(mark);
            continue;
        }
        let is_column = word.len() == 1 && !is_number(word);
        let row = words.next_if(|next| is_column && is_number(next)).unwrap_or_default();
        let cell = rules.parse_cell(&format!("{word}{row}"));
        cells.push(cell.map_err(|cause| MovesError::Cell { number, cause })?);
        match label.take() {
            Some(mark) if number == 1 && opener.is_none() => first = mark,
            Some(mark) if (mark == first) != (number % 2 == 1) => {
                return Err(MovesError::OutOfTurn { number, mark });
            }
            _ => {}
        }
    }
    Ok(Game::replay(Position::empty(rules, first), cells)?)
}

/// The sides and cells in `text`, without punctuation, comments, results and move numbers.
fn words(text: &str, rules: Rules) -> Result<Vec<&str>, MovesError> {
    let lines: Vec<&str> = text.lines().filter_map(|line| line.split('#').next()).collect();
    let uncommented = lines.join("\n");
    if let Some(pair) = numbers::pair(&uncommented) {
        return Err(MovesError::Pair(CellError::PairOfNumbers(quote(pair))));
    }
    if rules.has_numbered_cells() && numbers::count_lines(&uncommented) {
        return Err(MovesError::NumberOrCell(quote("1")));
    }
    let is_gap = |sign: char| {
        sign.is_whitespace() || ",;|\"'[]\u{2018}\u{2019}\u{201c}\u{201d}".contains(sign)
    };
    let mut words: Vec<&str> = lines.iter().flat_map(|line| line.split(is_gap)).collect();
    words.retain(|word| !word.is_empty() && !RESULTS.contains(word));
    let mut words: Vec<&str> = numbers::without_move_numbers(&words, rules)?
        .into_iter()
        .flat_map(|word| word.split(['.', ':', '(', ')', '-', '>', '\u{2013}', '\u{2026}']))
        .flat_map(run_together)
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("plays"))
        .collect();
    if numbers::count_moves(&words, rules) {
        words.retain(|word| !is_number(word));
    }
    Ok(words)
}

/// Splits `h8i9` wherever a letter follows a digit.
fn run_together(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let joint = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
        let end = rest.as_bytes().windows(2).position(joint).map_or(rest.len(), |index| index + 1);
        let (cell, after) = rest.split_at(end);
        rest = after;
        (!cell.is_empty()).then_some(cell)
    })
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, board: &str) -> String {
        match read_moves(text, board.parse().unwrap()) {
            Ok(game) => format!("{} {:?}", game.start().turn(), game.moves()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn one_game_has_many_spellings() {
        for text in [
            "b2 a1 c3",
            "B2, A1, C3.",
            "b 2  a 1  c 3",
            "b2a1c3",
            "b2-a1-c3",
            "5 1 9",
            "5 1 9.",
            "(5, 1, 9)",
            "5,1,9",
            "5\n1\n9",
            "b2 a1 9.",
            "b 2 a 1 c 3.",
            "1. 5 1\n2. 9",
            "1. b2 2. a1 3. c3 4.",
            "b2 1 9",
            "1. b2 a1 2. c3 *",
            "1.b2 1...a1 2.c3 1-0",
            "1) 5\n2) 1\n3) 9\n",
            "1 b2\n2 a1\n3 c3",
            "1,b2,a1\n2,c3,",
            "1. X: b2 # the centre\n2. O: a1\n3. X: c3",
            "X plays b2\nO plays a1\nX plays c3",
            "x 5 o 1 x 9",
            r#"["b2", "a1", "c3"]"#,
        ] {
            assert_eq!(read(text, "3"), "X [b2, a1, c3]", "{text}");
        }
    }

    #[test]
    fn numbers_in_pairs_are_refused() {
        for text in [
            "(1,2) (2,3)",
            "[[1, 2], [3, 4]]",
            "2,1 3,4",
            "2-1 3-4",
            "1 2, 3 4",
            "1, 2; 3, 4",
            "1 2\n3 4",
            "X: 1, 2\nO: 3, 4",
            "1. 2 2\n2. 1 3",
            "b2 (1, 3)",
        ] {
            for board in ["3", "gomoku"] {
                assert!(read(text, board).contains("could be row or column first"), "{text}");
            }
        }
    }

    #[test]
    fn a_number_that_may_count_the_moves_is_refused() {
        for text in ["5. 1. 9.", "5 1. 9", "1. 5 1 2.", "1,5,3\n2,9,7"] {
            assert!(read(text, "3").contains("could be a move number or a cell"), "{text}");
        }
    }

    #[test]
    fn o_is_a_side_or_a_column() {
        assert_eq!(read("O h8, X o 5, o6", "gomoku"), "O [h8, o5, o6]");
    }

    #[test]
    fn an_error_gives_the_number_of_the_move() {
        assert_eq!(read("1. b2 a1 2. b2", "3"), "move 3, b2, is illegal: b2 is taken by X");
        assert_eq!(read("b2 d4", "3"), "move 2: d4 is off the board, which runs from a1 to c3");
        assert_eq!(read("1 4 2 5 3 6", "3"), "move 6, c2, is illegal: the game is over");
        assert_eq!(read("X b2 X a1", "3"), "move 2 is marked as X's, but it is O's turn");
        assert!(read("b2 hello", "3").starts_with("move 2: \"hello\" is no cell"));
    }
}
