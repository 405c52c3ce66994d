//! What any face shows and offers now.
//!
//! A face gives its [`Dialogue`] each event and each thing that the user does, and lays out the
//! [`Scene`] that results. It never works out for itself what is allowed or what an event means.

mod chat;
mod choice;
mod club;
mod confirmation;
mod dialogue;
mod ending;
mod errands;
mod help;
mod invitation;
mod lists;
mod news;
mod offering;
mod presets;
mod standings;
mod study_scene;
mod studying;
mod table;
mod tournament;
mod wishing;

use std::time::Instant;

use serde::Serialize;

pub use chat::ChatLine;
pub use choice::{Choice, Group, Key, Wording};
pub use club::YouScene;
pub use confirmation::{Confirmation, Leaving};
pub use dialogue::{Dialogue, Reply, Surroundings};
pub use invitation::InvitationScene;
pub use lists::{HistoryScene, List, ListRow, ResultRow};
pub use news::News;
pub use offering::Offering;
pub use presets::{BOARDS, CLOCKS, OPENINGS, Preset};
pub use standings::{
    BoardScene, LadderRow, LadderScene, ResultsScene, StandingRow, TournamentScene,
};
pub use study_scene::{Branch, StudyScene};
pub use studying::Annotations;
pub use table::{ClockScene, SeatScene, TableScene};

use crate::board::Mark;
use crate::text::sentences;
use crate::wire::club::Outcome;
use crate::wire::{Pairing, RoomWord, Table, Wait};

/// All that there is to show at one moment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    /// The state of play in line mode's words, such as `Your turn` or `X wins: a1 b2 c3`, or the
    /// move that is being studied.
    pub status: String,
    /// The same, but a result is in people's words, such as `You win!`.
    pub headline: String,
    /// Why the game ended, while its result is shown.
    pub reason: Option<String>,
    /// What it then came to for the user, if they played one side.
    pub outcome: Option<Outcome>,
    /// The side whose colour the headline has.
    #[cfg_attr(test, ts(type = "Mark | null"))]
    pub side: Option<Mark>,
    /// What is worth saying for as long as it holds.
    pub note: Option<String>,
    /// Whether the note asks for the user's attention.
    pub is_pressing: bool,
    /// Whether the note counts down, and so changes each second.
    pub is_counting: bool,
    /// What the user waits for, while there is no game.
    #[cfg_attr(test, ts(type = r#""Opponent" | "Friend" | "Game" | null"#))]
    pub waiting: Option<Wait>,
    /// The game that they wait to play, in words.
    pub terms: Option<String>,
    /// The word of the private room that was asked for.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub room: Option<RoomWord>,
    /// What that word leads to, until the user joins.
    pub invitation: Option<InvitationScene>,
    /// The game.
    pub table: Option<TableScene>,
    /// What has been said there.
    pub chat: Vec<ChatLine>,
    /// Whether the last of that is news, rather than what the user was told on an earlier visit.
    pub is_chat_news: bool,
    /// `None` for a guest.
    pub you: Option<YouScene>,
    /// Their ratings in a sentence, once the lobby has been told.
    pub ratings: Option<String>,
    /// The tournament that is followed. Any table is then one of its games.
    pub tournament: Option<TournamentScene>,
    /// The ladder that was last asked for.
    pub ladder: Option<LadderScene>,
    /// The player's games, most pressing first, and then their tournaments.
    pub games: Vec<ListRow>,
    /// Their finished games, once they have been asked for.
    pub history: Option<HistoryScene>,
    /// Those who wait for an opponent, and then the games to watch.
    pub lobby: Vec<ListRow>,
    /// How many people are connected, the user among them, once the lobby has been told.
    pub people: usize,
    /// What the user can do, most pressing first.
    pub choices: Vec<Offering>,
}

impl Scene {
    /// The rows of one of its lists.
    pub fn rows(&self, list: List) -> &[ListRow] {
        match list {
            List::Lobby => &self.lobby,
            List::Games => &self.games,
            List::Past => self.history.as_ref().map_or(&[], |history| &history.games),
            List::Bouts => self
                .tournament
                .as_ref()
                .and_then(|it| it.results.as_ref())
                .map_or(&[], |it| &it.games),
        }
    }
}

impl Dialogue {
    /// What to show at `now`.
    pub fn scene(&self, now: Instant) -> Scene {
        let (view, table) = (self.shown(), self.shown().table());
        let studied = self.study_headline();
        let (status, side) = match (studied.clone(), table) {
            (Some(studied), _) => studied,
            (None, Some(table)) if view.wants_move() => (sentences::status(view), table.to_move()),
            (None, _) => (sentences::status(view), table.and_then(|table| table.ending?.winner)),
        };
        let ended = table.filter(|_| view.is_over() && studied.is_none());
        let (headline, reason) = ended.map(ending::in_words).unzip();
        let standing = sentences::standing(view, now).filter(|_| !self.is_aside());
        let is_own_offer =
            table.is_some_and(|it| it.offer.is_some() && it.offer_received().is_none());
        Scene {
            headline: headline
                .or_else(|| sentences::swap2_task(view))
                .unwrap_or_else(|| status.clone()),
            status,
            reason,
            outcome: ended.and_then(ending::outcome),
            side,
            is_pressing: standing.is_some() && !is_own_offer,
            note: self.note(standing),
            is_counting: view.countdowns(now).next().is_some(),
            waiting: view.waiting(),
            terms: view
                .waiting()
                .filter(|&wait| wait != Wait::Game)
                .map(|_| sentences::wished_terms(&self.join, self.extras)),
            room: if let Pairing::Room(word) = &self.join.pairing {
                Some(word.clone())
            } else {
                None
            },
            invitation: self
                .club
                .peeked
                .as_ref()
                .map(|(word, found)| InvitationScene::new(word, found)),
            table: table.map(|table| TableScene::new(table, self, now)),
            chat: self.chat_lines(),
            is_chat_news: self.chat.is_news,
            you: self.club.you(),
            ratings: sentences::own_ratings(&self.club.ratings),
            tournament: self.attending.as_ref().map(|it| TournamentScene::new(it, self, now)),
            ladder: self.club.ladder.as_ref().filter(|_| table.is_none()).map(LadderScene::new),
            games: self.club.rows().collect(),
            history: self.history_scene(),
            lobby: self.lobby_rows(),
            people: self.club.lobby.people,
            choices: self.offerings(),
        }
    }

    /// The `standing` news of the game and the coach's words, or else whatever is next most useful.
    fn note(&self, standing: Option<String>) -> Option<String> {
        let view = self.shown();
        let coach = self.coach_at_work().or_else(|| self.coach_note(view.table()?));
        match (standing, coach) {
            (Some(standing), Some(coach)) => Some(format!("{standing} {coach}")),
            (Some(note), None) | (None, Some(note)) => Some(note),
            (None, None) if self.is_aside() => None,
            (None, None) => view
                .table()
                .and_then(|table| self.game_note(table))
                .or_else(|| sentences::clock_waits(view))
                .or_else(|| self.club.invitation.map(|_| sentences::invitation_waits())),
        }
    }

    /// What there is to teach about the game, or what it came to beyond its result.
    fn game_note(&self, table: &Table) -> Option<String> {
        let view = self.view();
        if view.is_over() {
            let quick = sentences::try_quick(view).map(str::to_owned);
            let rank = self.attending.as_ref().and_then(|it| it.own_note());
            let parts =
                Vec::from_iter([sentences::rating(view), quick, rank].into_iter().flatten());
            return (!parts.is_empty()).then(|| parts.join(" "));
        }
        // The bot answers at once, so the move before the last may be news too.
        let mut recent = (0..table.game.moves().len()).rev().take(2);
        let overline = recent.find_map(|ply| sentences::overline(&table.game, ply));
        sentences::swap2_lesson(view)
            .map(str::to_owned)
            .or(overline)
            .or_else(|| sentences::sides_picked(view))
    }
}

#[cfg(test)]
mod page_types;
#[cfg(test)]
mod tests;
