//! Many positions, one a line, as data sets hold them.

mod cell_names;
mod columns;
mod header;
mod likeness;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use ttt_protocol::board::{Mark, Position};

use super::decode::Lines;
use super::position::{self, MOST_POSITION_BYTES, ReadError, Stated};
use columns::{DELIMITERS, is_square};
use header::Header;
use likeness::{looks_like_board, repeats};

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
    /// What overrules the lines.
    given: Stated,
    /// What the titles say of every line.
    titles: Stated,
    /// The names that ARFF has declared so far.
    attributes: Vec<String>,
    header: Option<Header>,
    /// Whether the titles and the header are over.
    begun: bool,
}

impl<R: BufRead> Batch<R> {
    /// `turn` and `k` overrule what the lines say.
    pub fn new(reader: R, turn: Option<Mark>, k: Option<usize>) -> Self {
        Self {
            lines: Lines::new(reader, MOST_POSITION_BYTES),
            number: 0,
            given: Stated::new(turn, k),
            titles: Stated::default(),
            attributes: Vec::new(),
            header: None,
            begun: false,
        }
    }

    /// `None` for a line that is not meant to hold a position.
    fn read(&mut self, line: &str) -> Option<Result<Position, ReadError>> {
        if let Some(declaration) =
            line.strip_prefix('@').filter(|rest| rest.starts_with(char::is_alphabetic))
        {
            self.declare(declaration);
            return None;
        }
        let line = position::without_comment(line);
        if self.is_blank(line) || line.starts_with("```") {
            return None;
        }
        if !self.begun
            && let Some(header) = Header::of_line(line)
        {
            self.header = Some(header);
            return None;
        }
        let position = match &self.header {
            Some(header) => header.read(line, self.given, self.titles),
            None => columns::read(line, self.given, self.titles),
        };
        let may_be_title = !self.begun && self.header.is_none() && position.is_err();
        if may_be_title && !looks_like_board(line) && !repeats(line) {
            match self.titles.note(line) {
                Ok(false) if !position::is_prose(line) => {}
                noted => return noted.err().map(Err),
            }
        }
        self.begun = true;
        Some(unless_one_row(position, line))
    }

    /// Takes a line of ARFF, which names its columns one by one.
    fn declare(&mut self, declaration: &str) {
        let declaration = declaration.to_lowercase().replace('\t', " ").replace('\'', "\"");
        match columns::split(&declaration, ' ')[..] {
            ["attribute", name, ..] => self.attributes.push(name.to_owned()),
            ["data", ..] if !self.attributes.is_empty() => {
                let names = std::mem::take(&mut self.attributes);
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                self.header = Some(Header::new(&names, ','));
            }
            _ => {}
        }
    }

    /// A spreadsheet saves a blank row as its delimiters, unless they are just an empty board.
    fn is_blank(&self, line: &str) -> bool {
        line.chars().all(|c| c == ' ' || DELIMITERS.contains(&c))
            && !(is_square(line.matches(DELIMITERS).count() + 1)
                && self.header.as_ref().is_none_or(Header::is_all_cells))
    }
}

/// Refuses a `line` that is more likely one row of a board, in a file that is no batch.
fn unless_one_row(
    position: Result<Position, ReadError>,
    line: &str,
) -> Result<Position, ReadError> {
    let marks_rows = || line.contains('/') || line.matches('[').count() > 2;
    match position {
        Ok(position) if position.board().marks().len() == 4 && !marks_rows() => {
            Err(ReadError::OneRow(4))
        }
        Err(ReadError::NoSquare(cells @ 3..=7)) => Err(ReadError::OneRow(cells)),
        position => position,
    }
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
