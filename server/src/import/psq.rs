//! Piskvork's game files: a header, a move a line as `x,y,ms` counted from 1, and then names.

use ttt_protocol::board::{Cell, Game, Mark, Position, Rules};
use ttt_protocol::text::quote;

const MAGIC: &str = "piskvorky";

/// Whether `text` has the header.
pub(super) fn is_psq(text: &str) -> bool {
    text.lines().any(|line| header(line).is_some())
}

/// Reads the game. The file does not give K, so it is 5 unless `board` says otherwise.
pub(super) fn read_psq(text: &str, board: Option<Rules>) -> Result<Game, String> {
    let mut lines = text.lines().zip(1_usize..).filter(|(line, _)| fields(line).next().is_some());
    let size = lines.find_map(|(line, _)| header(line)).unwrap_or_default();
    let (width, height) = size
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)))
        .ok_or_else(|| format!("the header gives {} for a size, such as 20x20", quote(size)))?;
    let k = board.map_or(Rules::GOMOKU.k().min(width).min(height), Rules::k);
    let rules = Rules::new(width, height, k).map_err(|error| error.to_string())?;

    let mut cells: Vec<Cell> = Vec::new();
    while let Some((line, number)) = lines.next() {
        let Some((x, y)) = coordinates(line) else {
            // Taking a damaged move for the end would review half a game without a word.
            if lines.any(|(line, _)| coordinates(line).is_some()) {
                return Err(format!(
                    "line {number}: {} is no move, but more moves follow",
                    quote(line)
                ));
            }
            if looks_like_move(line) {
                return Err(format!("line {number}: {} is no move; write x,y,ms", quote(line)));
            }
            break;
        };
        let index = |coordinate: i64| usize::try_from(coordinate).ok()?.checked_sub(1);
        let cell = index(x).zip(index(y)).and_then(|(column, row)| rules.cell(column, row));
        cells.push(cell.ok_or_else(|| {
            let number = cells.len() + 1;
            format!(
                "move {number}: {x},{y} is off the board, which runs from 1,1 to {width},{height}"
            )
        })?);
    }
    Game::replay(Position::empty(rules, Mark::X), cells).map_err(|error| error.to_string())
}

/// The size that a header line gives.
fn header(line: &str) -> Option<&str> {
    let mut fields = fields(line);
    fields.next()?.eq_ignore_ascii_case(MAGIC).then(|| fields.next().unwrap_or_default())
}

fn coordinates(line: &str) -> Option<(i64, i64)> {
    let mut numbers = fields(line).map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// Whether `line` is numbers but for a slip, rather than a name or a code such as `1,Freestyle`.
fn looks_like_move(line: &str) -> bool {
    let is_count = |field: &str| field.parse().is_ok_and(|number: u64| number > 0);
    let is_name = |field: &str| field.matches(char::is_alphabetic).count() > 2;
    let is_divided = line.contains([',', ';']) || fields(line).count() > 1;
    let numbers = fields(line).filter(|field| is_count(field)).count();
    is_divided && numbers > usize::from(fields(line).any(is_name))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| sign.is_whitespace() || ",;\"".contains(sign))
        .filter(|field| !field.is_empty())
}
