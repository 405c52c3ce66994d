//! What a room's link leads to, for someone who has no seat there.

use serde::Serialize;

use super::Choice;
use crate::board::{Mark, Opening};
use crate::text::sentences;
use crate::wire::RoomWord;
use crate::wire::club::Peeked;

/// What someone sees who opens a room's link.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InvitationScene {
    /// Who invites, or why there is nothing to join.
    pub headline: String,
    /// The terms, or what to do instead.
    pub detail: String,
    /// The board in notation, if one is known.
    pub board: Option<String>,
    /// The word on the button that asks for this room, unless the link is dead.
    pub action: Option<&'static str>,
    /// Opens the game that the user played here.
    pub past: Option<Choice>,
}

impl InvitationScene {
    pub(super) fn new(word: &RoomWord, found: &Peeked) -> Self {
        let plain = |headline: &str, detail: &str, action| Self {
            headline: headline.to_owned(),
            detail: detail.to_owned(),
            board: None,
            action,
            past: None,
        };
        match found {
            Peeked::Invitation { name, wishes, extras } => {
                let side = wishes.side.unwrap_or(Mark::X).other();
                let part = match (extras.opening, side) {
                    (Opening::Swap2, Mark::X) => "You open, and they pick a side".to_owned(),
                    (Opening::Swap2, Mark::O) => "They open, and you pick a side".to_owned(),
                    _ => format!("You play {side}"),
                };
                let game = sentences::spoken_terms(wishes.rules(), extras.opening, wishes.clock);
                let terms =
                    format!("{game}{}. {part}.", if extras.is_rated { ", rated" } else { "" });
                let board = Some(wishes.rules().to_string());
                Self {
                    board,
                    ..plain(&format!("{name} invites you to play"), &terms, Some("Join"))
                }
            }
            Peeked::Game { names } => {
                let headline = format!("{} and {} are playing here", names.x, names.o);
                plain(&headline, "If one of them is you, sign in with your code.", Some("Watch"))
            }
            Peeked::Nobody { past } => {
                let scene = match (past, word.looks_random()) {
                    (Some(_), true) => {
                        plain("Your game here has closed", "You can still go over it.", None)
                    }
                    (None, true) => plain(
                        "This invitation is no longer open",
                        "It was cancelled, used or left for a week. Ask for a new link.",
                        None,
                    ),
                    (_, false) => plain(
                        "Nobody is in this room yet",
                        "Join it, and wait for your friend.",
                        Some("Join"),
                    ),
                };
                Self { past: past.map(Choice::Past), ..scene }
            }
        }
    }
}
