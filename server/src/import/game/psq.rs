//! Piskvork's game files: a header, a move a line as `x,y,ms` counted from 1, and then names.

use ttt_protocol::board::{Cell, Mark, Position, Rules};
use ttt_protocol::text::quote;

use super::saved::{SavedGame, is_exact, replay};
use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;
use crate::import::stated::size;
use crate::import::text::is_number;

pub(super) fn read(text: &str, given: Given) -> Result<SavedGame, ReadError> {
    let lines = text.lines().zip(1_usize..).map(|(line, number)| (fields(line), line, number));
    let mut lines = lines
        .filter(|(fields, ..)| !fields.is_empty())
        .skip_while(|(fields, ..)| !fields[0].eq_ignore_ascii_case("piskvorky"));
    let word = lines.next().and_then(|(header, ..)| header.get(1).copied()).unwrap_or_default();
    let Some((width, height)) = size(word) else {
        refuse!("the header gives {} for a size, such as 20x20", quote(word));
    };
    let grid = Rules::new(width, height, Rules::MIN_SIDE)?;

    let (mut moves, mut end, mut exact) = (Vec::new(), None, None);
    for (fields, line, number) in lines {
        let coordinate = |index: usize| fields.get(index)?.parse::<i16>().ok().map(isize::from);
        if let Some((x, y)) = coordinate(0).zip(coordinate(1)) {
            // Taking a damaged move for the end would review half a game without a word.
            if let Some((line, number)) = end {
                refuse!("line {number}: {} is no move, but more moves follow", quote(line));
            }
            let cell = grid.step(Cell::A1, (x - 1, y - 1));
            let cause =
                format!("{x},{y} is off the board, which runs from 1,1 to {width},{height}");
            moves.push((cell.ok_or(format!("move {}: {cause}", moves.len() + 1))?, None));
        } else if end.replace((line, number)).is_none() && is_damaged_move(line, &fields) {
            refuse!("line {number}: {} is no move; write x,y,ms", quote(line));
        } else if is_number(fields[0]) {
            // Gomocup's files end with the rule, as in `2,Caro`.
            exact = is_exact(&fields[1..].join(" "))?.or(exact);
        }
    }
    let rules = given.rules((width, height), None, exact)?;
    let game = replay(Position::empty(rules, Mark::X), &moves)?;
    Ok(SavedGame::new(game))
}

/// Whether `line` is numbers but for a slip, rather than a name or a code such as `1,Freestyle`.
fn is_damaged_move(line: &str, fields: &[&str]) -> bool {
    let counts = fields.iter().filter(|field| is_number(field) && **field != "0").count();
    let has_name = fields.iter().any(|field| field.matches(char::is_alphabetic).count() > 2);
    (line.contains([',', ';']) || fields.len() > 1) && counts > usize::from(has_name)
}

fn fields(line: &str) -> Vec<&str> {
    let is_gap = |sign: char| sign.is_whitespace() || ",;\"".contains(sign);
    line.split(is_gap).filter(|field| !field.is_empty()).collect()
}
