//! The commonest line of a data set, which needs none of the steps that other boards take.

use ttt_protocol::board::{Mark, Rules};

use super::{Grid, Labels, is_square};

/// Reads a square of cells and nothing else, such as `XX..O.XOO` or `x,x,b,b,o,b,x,o,o`.
pub(in crate::import) fn read(text: &str) -> Option<Grid> {
    let signs = text.trim_end_matches('\n').as_bytes();
    let has_commas = signs.len() % 2 == 1 && signs.iter().skip(1).step_by(2).all(|&it| it == b',');
    let empty = if signs.contains(&b'.') { b'.' } else { b'b' };
    let mark = |&sign| match sign {
        b'X' | b'x' => Some(Some(Mark::X)),
        b'O' | b'o' => Some(Some(Mark::O)),
        _ => (sign == empty).then_some(None),
    };
    let marks: Vec<_> =
        signs.iter().step_by(1 + usize::from(has_commas)).map(mark).collect::<Option<_>>()?;
    let (width, labels) = (marks.len().isqrt(), Labels::default());
    let fits = is_square(marks.len()) && width <= Rules::MAX_SIDE;
    fits.then_some(Grid { marks, width, labels, is_numeric: false, parsed: None })
}
