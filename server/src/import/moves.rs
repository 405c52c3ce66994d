//! A list of moves as people type it: `b2 a1 c3`, `1. b2 a1 2. c3`, `X: b2, O: a1`, `h8i9j10`.

use ttt_protocol::board::{CellError, Game, Mark, Position, ReplayError, Rules};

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
    let mut words: Vec<&str> = text.lines().flat_map(words).collect();
    if counts_moves(&words, rules) {
        words.retain(|word| !is_number(word));
    }
    let (mut cells, mut first, mut label) = (Vec::new(), Mark::X, None);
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
            Some(mark) if number == 1 => first = mark,
            Some(mark) if (mark == first) != (number % 2 == 1) => {
                return Err(MovesError::OutOfTurn { number, mark });
            }
            _ => {}
        }
    }
    Ok(Game::replay(Position::empty(rules, first), cells)?)
}

/// The words of a line, without punctuation, results, and move numbers such as `12.` or `12)`.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split('#').next().unwrap_or_default();
    line.split(|sign: char| {
        sign.is_whitespace() || ",;|\"'[]\u{2018}\u{2019}\u{201c}\u{201d}".contains(sign)
    })
    .filter(|word| !RESULTS.contains(word))
    .map(without_move_number)
    .flat_map(|word| word.split(['.', ':', '(', ')', '-', '>', '\u{2013}', '\u{2026}']))
    .flat_map(run_together)
    .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("plays"))
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    rest.strip_prefix(['.', ')', ':']).unwrap_or(word)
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

/// Whether the bare numbers count the moves, as in `1 b2 a1 2 c3`, rather than name cells.
fn counts_moves(words: &[&str], rules: Rules) -> bool {
    let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    words.first() == Some(&"1")
        && numbers.iter().copied().eq(1..=numbers.len())
        && words.split(|word| is_number(word)).skip(1).all(|moves| !moves.is_empty())
        && (numbers.len() > 1 || !rules.has_numbered_cells())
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
