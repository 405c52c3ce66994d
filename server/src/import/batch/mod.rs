//! Many positions, one a line, as data sets hold them.

mod cell_names;
mod columns;
mod header;

use std::io::{self, Read};

use super::error::{ReadError, refuse};
use super::format::without_asides;
use super::given::Given;
use super::grid::{is_prose, is_square};
use super::lines::lines;
use super::position::{MOST_POSITION_BYTES, Reading};
use super::stated::Stated;
use super::text::{bare, delimiter, fields, plain, regex};
use columns::{DELIMITERS, looks_like_board};
use header::Header;

/// Enough lines for the largest board in one quoted field.
const MOST_QUOTED_LINES: usize = 200;

/// What a record holds, with the line that it starts on, counted from 1.
pub type BatchLine = (usize, Result<Reading, ReadError>);

/// Reads each record as it arrives, but for blank lines, comments, titles and the header.
pub fn read_batch(reader: impl Read, given: Given) -> impl Iterator<Item = io::Result<BatchLine>> {
    let (mut lines, mut batch) = (lines(reader).zip(1..), Batch::default());
    batch.titles.is_batch = true;
    let mut next = move || {
        while let Some((line, number)) = lines.next() {
            let mut record = without_asides(&line?, &mut batch.titles);
            let mut more = lines.by_ref().take(MOST_QUOTED_LINES);
            while batch.has_open_quote(&record)
                && let Some((line, _)) = more.next()
            {
                record.extend([&line?, "\n"]);
            }
            if record.contains('−') {
                record = record.replace('−', "-");
            }
            if let Some(reading) = batch.read(&record, given).transpose() {
                return Ok(Some((number, reading)));
            }
        }
        Ok(None)
    };
    std::iter::from_fn(move || next().transpose())
}

/// What the lines so far say of those to come.
#[derive(Default)]
struct Batch {
    titles: Stated,
    /// The names that ARFF has declared.
    attributes: Vec<String>,
    header: Option<Header>,
    /// Whether the titles and the header are over.
    has_begun: bool,
}

impl Batch {
    /// Whether the line end of `record` is inside a quoted field.
    fn has_open_quote(&self, record: &str) -> bool {
        let named = self.header.as_ref().map(|header| header.delimiter);
        let values = || fields(record, named.unwrap_or_else(|| delimiter(record, &DELIMITERS)));
        let is_table = record.len() <= MOST_POSITION_BYTES && !record.starts_with(['{', '[']);
        let is_unpaired = record.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        is_table && is_unpaired && values().last().is_some_and(|last| last.ends_with('\n'))
    }

    /// `None` for a record that is not meant to hold a position.
    fn read(&mut self, record: &str, given: Given) -> Result<Option<Reading>, ReadError> {
        if record.len() > MOST_POSITION_BYTES + 1 {
            return Err(ReadError::TooLong);
        } else if self.has_open_quote(record) {
            refuse!("a quotation mark is still open after {} lines", record.lines().count());
        }
        let record = record.trim_end_matches('\n');
        let record =
            if record.contains('"') { record } else { record.split(" # ").next().unwrap_or("") };
        if self.take_heading(record) {
            return Ok(None);
        } else if matches!(record.trim(), "[" | "{" | "}" | "}," | "]" | "],") {
            refuse!("the JSON is spread over lines; put a position on each, as jq -c '.[]' does");
        } else if is_blank(record) {
            self.titles.notes.push("a row of blank cells was read as an empty board".to_owned());
        } else if !self.has_begun
            && self.header.is_some()
            && record.chars().all(|c| "-,;\t \"".contains(c))
        {
            let note = "the dashes under the header were read as an empty board, not as units";
            self.titles.notes.extend(record.contains('-').then(|| note.to_owned()));
        }
        let reading = match &self.header {
            Some(header) => header.read(record, given, self.titles.clone()),
            None => columns::read_unnamed(record, given, self.titles.clone()),
        };
        let may_be_title = !self.has_begun && self.header.is_none() && reading.is_err();
        if may_be_title
            && !looks_like_board(record)
            && (self.titles.read(&plain(record))? || is_prose(record))
        {
            return Ok(None);
        }
        // A blank row may be the gap between a title and the header.
        self.has_begun |= !is_blank(record);
        let has_rows = record.contains('/') || record.matches('[').count() > 2;
        let cells = match &reading {
            Ok(reading) if reading.position.rules().area() == 4 && !has_rows => 4,
            Err(ReadError::NoSquare(cells @ 3..=7)) => *cells,
            // The notes on titles and comments go with the first reading after them.
            _ => return reading.inspect(|_| self.titles.notes.clear()).map(Some),
        };
        refuse!("{cells} cells look like one row of a board; use --file, or put / between the rows")
    }

    /// Takes `record` if it is blank, a header, or a line of ARFF, which names the columns one by one.
    fn take_heading(&mut self, record: &str) -> bool {
        if record.strip_prefix('@').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
            if let Some(name) = regex!(r#"(?i)^@attribute\s+('.*?'|".*?"|\S+)"#).captures(record) {
                self.attributes.push(name[1].trim_matches(['"', '\'']).to_owned());
            } else if bare(record) == "data" && !self.attributes.is_empty() {
                self.header = Some(Header::new(&std::mem::take(&mut self.attributes), ','));
            }
            true
        } else if is_blank(record) {
            // A spreadsheet saves a blank row as its delimiters, unless they are an empty board.
            let is_board = is_square(record.split(DELIMITERS).count());
            !is_board || self.header.as_ref().is_some_and(Header::has_labels)
        } else {
            let header = (!self.has_begun).then(|| Header::of_line(record)).flatten();
            header.map(|header| self.header = Some(header)).is_some()
        }
    }
}

fn is_blank(record: &str) -> bool {
    record.chars().all(|c| c == ' ' || DELIMITERS.contains(&c))
}
