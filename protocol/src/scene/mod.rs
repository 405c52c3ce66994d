//! What any face shows and offers now.
//!
//! A face gives its [`Dialogue`] each event and each thing that the user does, and lays out the
//! [`Scene`] that results. It never works out for itself what is allowed or what an event means.

mod choice;
mod confirmation;
mod dialogue;
mod help;
mod lobby;
mod news;
mod presets;
mod table;

use std::time::Instant;

use serde::Serialize;

pub use choice::{Choice, Group, Key, Offering, Wording};
pub use confirmation::{Confirmation, Leaving};
pub use dialogue::{Dialogue, Reply, Surroundings};
pub use lobby::LobbyRow;
pub use news::News;
pub use presets::{BOARDS, CLOCKS, Preset};
pub use table::{ClockScene, SeatScene, TableScene};

use crate::board::Mark;
use crate::study::Coaching;
use crate::text::sentences;
use crate::wire::{Pairing, Role, RoomWord, Table, Wait};

/// All that there is to show at one moment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    /// The state of play in line mode's words, such as `Your turn`, or the move that is being studied.
    pub headline: String,
    /// The side whose colour the headline has.
    #[cfg_attr(test, ts(type = "Mark | null"))]
    pub side: Option<Mark>,
    /// "You win!" or "You lose.", while the result is shown.
    pub cheer: Option<&'static str>,
    /// What is worth saying for as long as it holds.
    pub note: Option<String>,
    /// Whether the note asks for the user's attention.
    pub is_pressing: bool,
    /// Whether the note counts down, and so changes each second.
    pub is_counting: bool,
    /// What the user waits for, while there is no game.
    #[cfg_attr(test, ts(type = r#""Opponent" | "Friend" | "Game" | null"#))]
    pub waiting: Option<Wait>,
    /// The word of the private room that was asked for.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub room: Option<RoomWord>,
    /// The game.
    pub table: Option<TableScene>,
    /// Those who wait for an opponent, and then the games to watch.
    pub lobby: Vec<LobbyRow>,
    /// What the user can do, most pressing first.
    pub choices: Vec<Offering>,
}

impl Dialogue {
    /// What to show at `now`.
    pub fn scene(&self, now: Instant) -> Scene {
        let (view, table) = (self.view(), self.view().table());
        let studied = table.filter(|_| self.study.has_stepped());
        let (headline, side) = match (studied, table) {
            (Some(table), _) => self.studied_move(table),
            (None, Some(table)) if view.wants_move() => (sentences::status(view), table.to_move()),
            (None, _) => (sentences::status(view), table.and_then(|table| table.ending?.winner)),
        };
        let standing = sentences::standing(view, now);
        let is_own_offer =
            table.is_some_and(|it| it.offer.is_some() && it.offer_received().is_none());
        Scene {
            headline,
            side,
            cheer: table.filter(|_| studied.is_none()).and_then(cheer),
            is_pressing: standing.is_some() && !is_own_offer,
            note: self.coach_at_work().or(standing).or_else(|| self.coach_note(table?)),
            is_counting: view.countdowns(now).next().is_some(),
            waiting: view.waiting(),
            room: if let Pairing::Room(word) = &self.join.pairing {
                Some(word.clone())
            } else {
                None
            },
            table: table.map(|table| TableScene::new(table, view, &self.study, now)),
            lobby: lobby::rows(view),
            choices: self.offerings(),
        }
    }

    fn studied_move(&self, table: &Table) -> (String, Option<Mark>) {
        let (game, shown) = (&table.game, self.study.shown(&table.game));
        let Some(cell) = game.moves()[..shown].last() else {
            return ("The start of the game".to_owned(), None);
        };
        let mover = game.mover(shown - 1);
        (format!("Move {shown} of {}: {mover} {cell}", game.moves().len()), Some(mover))
    }

    fn coach_at_work(&self) -> Option<String> {
        match self.study.progress {
            Some((done, all)) => Some(format!("Reviewing: {done} of {all} moves…")),
            None => self.study.is_consulting().then(|| "Thinking…".to_owned()),
        }
    }

    /// The hint, or what a review says of the move that is shown.
    fn coach_note(&self, table: &Table) -> Option<String> {
        let Coaching::Given(findings) = &self.study.review else {
            return self.study.hint.given().map(|hint| hint.text.clone());
        };
        match self.study.mistake() {
            Some(mistake) => mistake.answer.clone(),
            None if findings.mistakes.is_empty() => Some(findings.closing.join(" ")),
            None if self.study.first_own_mistake(table).is_none() => {
                Some("The review found no mistake of yours, only your opponent's.".to_owned())
            }
            None => None,
        }
    }
}

fn cheer(table: &Table) -> Option<&'static str> {
    let Role::Player(own) = table.role else { return None };
    Some(if table.ending?.winner? == own { "You win!" } else { "You lose." })
}

#[cfg(test)]
mod page_types;
#[cfg(test)]
mod tests;
