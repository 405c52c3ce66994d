//! What every player that is a program has in common.

use std::time::Instant;

use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Position, Step};

use super::Bot;

/// A player that is a program: one of the built-in levels, or yours.
///
/// ```
/// use std::time::Instant;
/// use ttt_protocol::board::{Cell, Position};
/// use ttt_server::engine::{Forfeit, Opponent};
///
/// struct FirstEmptyCell;
///
/// impl Opponent for FirstEmptyCell {
///     fn choose(&mut self, position: &Position, _: Instant) -> Result<Cell, Forfeit> {
///         position.legal_moves().next().ok_or_else(|| Forfeit::new("the game is over"))
///     }
/// }
///
/// let cell = FirstEmptyCell.choose(&"X../.../...".parse()?, Instant::now())?;
/// assert_eq!(cell.to_string(), "b1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Opponent: Send {
    /// Picks a legal move for the side to move, by `deadline`. Successive positions need not
    /// belong to one game.
    fn choose(&mut self, position: &Position, deadline: Instant) -> Result<Cell, Forfeit>;

    /// All that this player does in a [swap2](ttt_protocol::board::Swap2) opening before the other
    /// acts, by `deadline`. The stage follows from the marks on the board, of which there are 0 to 5.
    /// A move that follows the taking of a side is asked for with [`Self::choose`].
    ///
    /// Unless this is implemented, the `medium` level plays the opening.
    fn swap2(&mut self, position: &Position, deadline: Instant) -> Result<Vec<Step>, Forfeit> {
        Bot::new(Level::Medium, rand::random()).swap2(position, deadline)
    }
}

/// Why an [`Opponent`] has no move, and so loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Forfeit {
    reason: String,
}

impl Forfeit {
    /// A forfeit with a reason for people to read.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into() }
    }
}
