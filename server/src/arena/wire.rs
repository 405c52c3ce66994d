//! What both ends of the Gomocup protocol share: lines, and cells written as `x,y`.

use std::io::{self, BufRead};

use ttt_protocol::board::Cell;

/// A longer line is cut into pieces of this size, so that no peer can fill the memory.
const LONGEST_LINE: usize = 64 * 1024;

/// The `time_left` that stands for no limit.
pub(super) const UNLIMITED_TIME: i64 = i32::MAX as i64;

/// Reads up to the next CR or LF, or gives `None` at the end of input. CRLF makes an empty line,
/// which the protocol ignores: looking past a CR for its LF could wait for ever.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for byte in io::Read::bytes(input).take(LONGEST_LINE) {
        match byte? {
            b'\r' | b'\n' => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
            byte => line.push(byte),
        }
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// Splits a line into its first word, in capitals, and the rest.
pub(super) fn split_word(line: &str) -> (String, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

/// Reads exactly `N` whole numbers with commas between them.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The cell at `x,y`, if any board has one there.
pub(super) fn cell_at(x: i64, y: i64) -> Option<Cell> {
    Cell::new(x.try_into().ok()?, y.try_into().ok()?)
}

/// A cell as `x,y`, counted from 0.
pub(super) fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_comes_in_pieces() {
        let mut input = io::BufReader::new(io::repeat(b'x'));
        assert_eq!(read_line(&mut input).unwrap().unwrap().len(), LONGEST_LINE);
    }

    #[test]
    fn numbers_are_counted() {
        assert_eq!(numbers(" 1, -2"), Some([1, -2]));
        assert_eq!(numbers::<2>("1,2,1"), None);
        assert_eq!(numbers::<2>("(1, 2)"), None);
    }
}
