//! What a participant can do about the game in view, for the faces that show keys or buttons.

use super::{Command, Task};
use crate::View;
use crate::wire::{Offer, Request, Role};

/// A command that is worth offering only at some moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the command of the same name")]
pub enum Choice {
    Accept,
    Decline,
    Claim,
    Seat,
    Rematch,
    Review,
    Hint,
    Undo,
    Draw,
    Resign,
    Mute,
    Unmute,
}

impl Choice {
    /// Most pressing first.
    pub const ALL: [Self; 12] = {
        use Choice::*;
        [Accept, Decline, Claim, Seat, Rematch, Review, Hint, Undo, Draw, Resign, Mute, Unmute]
    };

    /// Whether it makes sense in `view`.
    pub fn is_open(self, view: &View) -> bool {
        let Some(table) = view.table() else { return false };
        match self {
            Self::Accept | Self::Decline => table.offer_received().is_some(),
            Self::Claim => view.can_claim(),
            Self::Seat => {
                table.role == Role::Watcher
                    && table.id.is_none()
                    && table.missing().is_some()
                    && table.offer.is_none()
            }
            Self::Mute => !view.is_muted() && (table.id.is_some() || !table.is_practice()),
            Self::Unmute => view.is_muted(),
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
            Self::Seat => Command::AskForSeat,
            Self::Mute => Command::Send(Request::Mute(true)),
            Self::Unmute => Command::Send(Request::Mute(false)),
            Self::Rematch => Command::Send(Request::Offer(Offer::Rematch)),
            Self::Review => Command::Task(Task::Review),
            Self::Hint => Command::Task(Task::Hint),
            Self::Undo => Command::Send(Request::Offer(Offer::Undo)),
            Self::Draw => Command::Send(Request::Offer(Offer::Draw)),
            Self::Resign => Command::Send(Request::Resign),
        }
    }
}
