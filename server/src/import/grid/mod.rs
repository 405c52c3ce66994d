//! A board that is drawn or listed cell by cell.
//!
//! The text passes through each file once: `brackets` makes lines of lists, `prose` sets the words
//! aside, `frame` and `labels` take off what is drawn round the cells, `cells` cuts the rest into
//! rows of signs, and `sign` says what each means.

pub(super) mod bare;
mod brackets;
mod cells;
mod frame;
mod labels;
mod prose;
pub(super) mod sign;

use ttt_protocol::board::{Mark, Position};
use ttt_protocol::text::quote;

use super::error::{ReadError, refuse};
use super::stated::Stated;
use super::text::{self, has_digit, plain, regex};
pub(super) use cells::is_square;
use cells::{DELIMITERS, has_empty_sign};
pub use labels::Labels;
pub(super) use prose::{is_prose, split_caption};

/// A board that has no K yet.
pub(super) struct Grid {
    /// Whole rows, in reading order.
    pub(super) marks: Vec<Option<Mark>>,
    pub(super) width: usize,
    pub(super) labels: Labels,
    /// Whether the marks were numbers.
    pub(super) is_numeric: bool,
    /// The position, if one was made on the way. Making it again would look for its lines again.
    pub(super) parsed: Option<Position>,
}

/// Reads the board in `text`, and adds what its words say to `stated`.
pub(super) fn read(text: &str, stated: &mut Stated) -> Result<Grid, ReadError> {
    if let Some(grid) = bare::read(text) {
        return Ok(grid);
    }
    let text = frame::without_grid_lines(plain(text));
    let uncommented: Vec<&str> = text.split('\n').flat_map(|it| it.split(" # ").next()).collect();
    let text = brackets::to_lines(&uncommented.join("\n"))?;
    let (mut rows, neighbours) = prose::set_aside(&text, stated)?;
    take_turn_and_k(&mut rows, stated)?;
    let (rows, labels) = labels::take(&frame::without_rules(&rows));
    let signs = cells::cut(&frame::without_border(&rows))?;
    let (width, height) = (signs[0].len(), signs.len());
    let cells: Vec<String> = signs.into_iter().flatten().collect();
    let marks = sign::marks(&cells, width)?;
    let is_numeric = cells.iter().zip(&marks).any(|(cell, mark)| mark.is_some() && has_digit(cell));
    // A mistyped row can pass for a title, and would leave a board that is one row short.
    for line in neighbours.iter().filter(|_| height + 1 == width) {
        let cells = line.trim_matches(['|', ' ']);
        let counts = DELIMITERS.map(|delimiter| cells.split(delimiter).count());
        if counts.contains(&width) || cells.replace(' ', "").chars().count() == width {
            refuse!("{} could be a title or a mistyped row; put # before a title", quote(line));
        }
    }
    Ok(Grid { marks, width, labels, is_numeric, parsed: None })
}

/// Takes `TURN [K]` off the end of `rows`, where it can't be more cells: on a line of its own, or
/// after a board on one line whose cells are not set apart by spaces.
fn take_turn_and_k(rows: &mut [&str], stated: &mut Stated) -> Result<(), ReadError> {
    let mut drawn: Vec<_> = rows.iter_mut().filter(|row| !row.trim().is_empty()).collect();
    let Some(last) = drawn.pop() else { return Ok(()) };
    let above = drawn.len();
    let tail = regex!(r"(?:^| ) *(?:([XOxo])(?: +([2-9]|[1-9]\d)=?)?|([3-9])=?) *$");
    let may_have_tail = above > 0 || last.contains(' ');
    let Some(tail) = may_have_tail.then(|| tail.captures(last)).flatten() else { return Ok(()) };
    let board = &last[..last.len() - tail[0].len()];
    let k = tail.get(2).or(tail.get(3)).and_then(|k| k.as_str().parse().ok());
    let is_apart = match board.split_whitespace().next_back() {
        // Below a board of several lines, a lone mark may be what is left of one more row.
        None => above == 1 && drawn[0].trim().len() > 8 || above > 0 && k.is_some(),
        Some(word) if above > 0 || sign::is_one_cell(word) || word.ends_with(DELIMITERS) => false,
        Some(word) => {
            has_empty_sign(board)
                || has_digit(board)
                || k.is_some()
                || is_square(text::bare(word).len())
        }
    };
    if let Some(k) = k.filter(|_| is_apart && tail.get(1).is_none()) {
        refuse!("K needs a turn before it, as in \"x {k}\"; or use -k {k}");
    } else if is_apart {
        stated.add_rule(tail[0].contains('=').then_some(true))?;
        *last = board;
        stated.add(tail[1].parse().ok(), k)?;
    }
    Ok(())
}
