//! What a participant can do about the game in view, for the faces that show keys or buttons.

use super::{Command, Task};
use crate::View;
use crate::wire::{Offer, Request};

/// A command that is worth offering only at some moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the command of the same name")]
pub enum Choice {
    Accept,
    Decline,
    Claim,
    Rematch,
    Review,
    Hint,
    Undo,
    Draw,
    Resign,
}

impl Choice {
    /// Most pressing first.
    pub const ALL: [Self; 9] = {
        use Choice::*;
        [Accept, Decline, Claim, Rematch, Review, Hint, Undo, Draw, Resign]
    };

    /// Whether it makes sense in `view`.
    pub fn is_open(self, view: &View) -> bool {
        let Some(table) = view.table() else { return false };
        match self {
            Self::Accept | Self::Decline => table.offer_received().is_some(),
            Self::Claim => table.can_claim(),
            Self::Rematch => {
                table.can_rematch() && table.offer.is_none_or(|(by, _)| !table.role.plays(by))
            }
            Self::Review => view.is_over(),
            Self::Hint => view.is_playing() && table.is_practice(),
            Self::Undo => view.is_playing() && !table.game.moves().is_empty(),
            Self::Draw => {
                view.is_playing() && table.opponent().is_none_or(|them| them.bot.is_none())
            }
            Self::Resign => view.is_playing(),
        }
    }

    /// The command that does it.
    pub fn command(self) -> Command {
        match self {
            Self::Accept => Command::Accept,
            Self::Decline => Command::Send(Request::Decline),
            Self::Claim => Command::Send(Request::Claim),
            Self::Rematch => Command::Send(Request::Offer(Offer::Rematch)),
            Self::Review => Command::Task(Task::Review),
            Self::Hint => Command::Task(Task::Hint),
            Self::Undo => Command::Send(Request::Offer(Offer::Undo)),
            Self::Draw => Command::Send(Request::Offer(Offer::Draw)),
            Self::Resign => Command::Send(Request::Resign),
        }
    }
}
