//! Many positions, one a line, as data sets hold them.

use std::io::{self, BufRead};

use ttt_protocol::board::{Mark, Position};
use ttt_protocol::text::quote;

use super::decode::Lines;
use super::position::{self, MOST_POSITION_BYTES, ReadError, fields, read_position};

const COLUMN_DELIMITERS: [char; 3] = ['\t', ';', ','];

/// One line of a batch that is neither blank, nor a comment, nor the header.
#[derive(Debug, PartialEq, Eq)]
pub struct BatchLine {
    /// Counted from 1, over all the lines.
    pub number: usize,
    /// What it holds.
    pub position: Result<Position, ReadError>,
}

/// Reads a batch line by line, so that a pipe is answered as it arrives.
pub struct Batch<R> {
    lines: Lines<R>,
    number: usize,
    turn: Option<Mark>,
    k: Option<usize>,
    header: Option<Header>,
    /// Whether the titles and the header are over.
    begun: bool,
}

/// What the names of the columns say.
#[derive(Clone, Copy, Default)]
struct Header {
    starts_with_index: bool,
    ends_with_turn: bool,
}

impl<R: BufRead> Batch<R> {
    /// `turn` and `k` overrule what the lines say.
    pub fn new(reader: R, turn: Option<Mark>, k: Option<usize>) -> Self {
        Self {
            lines: Lines::new(reader, MOST_POSITION_BYTES),
            number: 0,
            turn,
            k,
            header: None,
            begun: false,
        }
    }

    /// `None` for a line that is not meant to hold a position.
    fn read(&mut self, line: &str) -> Option<Result<Position, ReadError>> {
        // ARFF declares its columns on lines that start with @.
        let is_declaration = line.starts_with('@');
        let cells = position::without_comment(line);
        // A spreadsheet saves a blank row as its delimiters, unless they are just an empty board.
        let is_blank = cells.chars().all(|c| c == ' ' || COLUMN_DELIMITERS.contains(&c))
            && !is_square(cells.matches(COLUMN_DELIMITERS).count() + 1);
        if is_declaration || is_blank || cells.starts_with("```") {
            self.header = self.header.or(is_declaration.then(Header::default));
            return None;
        }
        let position = self.read_columns(cells);
        if !self.begun && is_header(cells, position.is_ok()) {
            self.header = Some(Header::of(cells));
            return None;
        }
        self.begun = true;
        Some(position)
    }

    /// Reads the whole line as a position, or else the columns that are not labels.
    fn read_columns(&self, line: &str) -> Result<Position, ReadError> {
        let delimiter = delimiter(line);
        let has_index = self.header.is_some_and(|header| header.starts_with_index);
        let line = line.split_once(delimiter).filter(|_| has_index).map_or(line, |(_, rest)| rest);
        let error = match read_position(line, self.turn, self.k) {
            Ok(position) => return Ok(position),
            Err(error) => error,
        };
        let mut columns = fields(line, delimiter);
        columns.retain(|column| delimiter != ' ' || !column.is_empty());
        let (cells, labels) = split_labels(&columns, delimiter).ok_or(error)?;
        let last =
            labels.iter().map(|label| label.trim()).rfind(|label| !label.is_empty()).unwrap_or("");
        let turn = match self.header {
            Some(header) if header.ends_with_turn => {
                Some(last.parse().map_err(|_| ReadError::Turn(quote(last)))?)
            }
            None if labels.len() == 1 && position::is_letter_sign(last) => {
                return Err(ReadError::LastColumn(quote(last)));
            }
            _ => None,
        };
        read_position(&cells.join(","), self.turn.or(turn), self.k)
    }
}

/// The columns that hold a board, and the labels after them.
fn split_labels<'a>(
    columns: &'a [&'a str],
    delimiter: char,
) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let (first, rest) = columns.split_first()?;
    let is_word = |column: &str| position::is_prose(column) || column.is_empty();
    if position::is_prose(first) && is_square(rest.len()) {
        return Some((rest, &[]));
    }
    if first.contains('/') || first.trim().chars().count() >= 9 {
        return (delimiter != ' ' && !rest.is_empty()).then(|| columns.split_at(1));
    }
    // Several labels must show themselves, or they could be more cells.
    let (cells, labels) = columns.split_at(rest.len().isqrt().pow(2));
    let are_labels = labels.len() == 1
        || position::is_prose(labels[0])
        || labels[1..].iter().all(|label| is_word(label));
    (is_square(cells.len()) && are_labels).then_some((cells, labels))
}

impl<R: BufRead> Iterator for Batch<R> {
    type Item = io::Result<BatchLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let position = match self.lines.next()? {
                Err(error) => return Some(Err(error)),
                Ok(None) => Some(Err(ReadError::TooLong)),
                Ok(Some(line)) => self.read(&line),
            };
            if let Some(position) = position {
                return Some(Ok(BatchLine { number: self.number, position }));
            }
        }
    }
}

impl Header {
    fn of(line: &str) -> Self {
        let line = line.to_lowercase().replace(['_', '-'], " ");
        let names = fields(&line, delimiter(&line));
        let is_any = |name: Option<&&str>, known: &[&str]| {
            names.len() > 1 && name.is_some_and(|name| known.contains(&name.trim()))
        };
        Self {
            starts_with_index: is_any(names.first(), &["", "id", "index", "no", "n", "name"]),
            ends_with_turn: is_any(names.last(), &["turn", "to move", "to play", "next", "player"]),
        }
    }
}

/// Whether `line` is a title, or names the columns: cells repeat, and names do not.
fn is_header(line: &str, is_readable: bool) -> bool {
    let mut names = fields(line, delimiter(line));
    names.retain(|name| !name.is_empty());
    let count = names.len();
    names.sort_unstable();
    names.dedup();
    let has_names = count >= 9 && names.len() == count;
    if is_readable {
        return has_names && position::is_ruler(line);
    }
    let has_cells = line.matches('/').count() > 1 || count >= 9 && 2 * names.len() <= count;
    has_names || position::is_prose(line) && !has_cells
}

fn delimiter(line: &str) -> char {
    COLUMN_DELIMITERS
        .into_iter()
        .find(|&delimiter| line.trim_end().contains(delimiter))
        .unwrap_or(' ')
}

fn is_square(cells: usize) -> bool {
    cells >= 9 && cells.isqrt().pow(2) == cells
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line's number, and its position or its error.
    fn read(text: &str) -> Vec<String> {
        let show = |line: BatchLine| match line.position {
            Ok(position) => format!("{} {position}", line.number),
            Err(error) => format!("{} {error}", line.number),
        };
        Batch::new(text.as_bytes(), None, None).map(|line| show(line.unwrap())).collect()
    }

    #[test]
    fn headers_comments_and_labels_are_set_aside() {
        for text in [
            "a,b,c,d,e,f,g,h,i,class\n\nx,x,b,b,o,b,x,o,o,positive",
            "% about\n@data\nx,x,b,b,o,b,x,o,o,x",
            "My boards,,,\r\n\"V1\";\"V2\"\r\n1;1;0;0;-1;0;1;-1;-1;0\r\n",
            "# boards\n0,1,2,3,4,5,6,7,8\nx,x,,,o,,x,o,o",
            "# boards\n,x1,x2,x3,x4,x5,x6,x7,x8,x9\n0,x,x,b,b,o,b,x,o,o",
            "\nposition\twinner\tplies\nXX./.O./XOO x 3\tx\t1",
            "\n\nxx..o.xoo,\"easy, this one\"",
            "\n\n1 1 0 0 2 0 1 2 2 1",
            "```\n,,,,,,,,,\nx,x,b,b,o,b,x,o,o,true,seen in class\n,,,,,,,,,\n```",
            "\n\nx,x,b,b,o,b,x,o,o,",
            "\n\n1,1,0,0,2,0,1,2,2,1,",
            "\n\npositive,x,x,b,b,o,b,x,o,o",
            "\n\nXX./.O./XOO # from class",
        ] {
            assert_eq!(read(text), ["3 XX./.O./XOO x 3"], "{text}");
        }
    }

    #[test]
    fn a_last_column_of_marks_needs_a_name() {
        assert_eq!(read("board,to_move\nXX./.O./XOO,o"), ["2 XX./.O./XOO o 3"]);
        assert_eq!(read("board,winner\nXX./.O./XOO,o"), ["2 XX./.O./XOO x 3"]);
        assert!(read("x,x,b,b,o,b,x,o,o,o")[0].contains("could be a cell, the turn or a label"));
    }

    #[test]
    fn a_spreadsheets_error_is_no_comment() {
        assert!(
            read("1,0,0,0,0,0,0,0,0\n#REF!,1,0,0,0,0,0,0,0")[1].starts_with("2 there is no board")
        );
    }

    #[test]
    fn a_bad_line_is_reported_and_the_rest_go_on() {
        let long = "X".repeat(MOST_POSITION_BYTES + 1);
        let text = format!(
            "x,q,b,b,o,b,x,o,o,positive\nhello\n{long}\nXX./.O./XOO o 4\nXX.,.O.,XO\nX../.../..."
        );
        let lines = read(&text);
        let causes = [
            "1 \"q\" in row 1",
            "2 there is no board",
            "3 the text is over",
            "4 no line of 4",
            "5 row 3 has 2",
            "6 X../",
        ];
        assert_eq!(lines.len(), causes.len());
        for (line, cause) in lines.iter().zip(causes) {
            assert!(line.starts_with(cause), "{line}");
        }
    }
}
