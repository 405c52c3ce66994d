//! Moving through a list. The place in it is kept as a choice, since its rows come and go.

use ttt_protocol::scene::{Choice, ListRow};

/// The row that is `by` places after `chosen`, or the first if that has gone.
pub(super) fn step(rows: &[ListRow], chosen: Option<Choice>, by: isize) -> Option<Choice> {
    let at = rows.iter().position(|row| Some(row.choice) == chosen);
    let next = at.map_or(0, |at| at.saturating_add_signed(by));
    rows.get(next).or(rows.last()).map(|row| row.choice)
}
