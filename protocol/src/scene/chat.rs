//! What has been said in the room that is in view.

use serde::Serialize;

use super::Dialogue;
use crate::board::Mark;
use crate::text::{Line, sentences};
use crate::wire::club::Spoken;
use crate::wire::{Details, GameId, Role};

/// More than a server keeps, and than a reader would scroll through.
const MOST_LINES: usize = 50;

#[derive(Clone, Debug, Default)]
pub(super) struct ChatLog {
    lines: Vec<Spoken>,
    /// The room that they were said in, and whether its players had swapped marks.
    game: (Option<GameId>, bool),
    /// Whether the last line is news, rather than one that the user was told on an earlier visit.
    pub(super) is_news: bool,
}

/// One line of chat.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    /// The speaker's name.
    pub who: String,
    /// The mark that they play now, unless they only watch.
    #[cfg_attr(test, ts(type = "Mark | null"))]
    pub side: Option<Mark>,
    /// Whether the speaker is the user.
    pub is_own: bool,
    /// What they said.
    pub text: String,
}

impl ChatLog {
    pub(super) fn push(&mut self, line: Spoken) {
        self.is_news = true;
        self.lines.push(line);
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    /// Starts afresh in another room, and keeps each line with its speaker when the two swap marks.
    pub(super) fn follow(&mut self, details: &Details) {
        let (room, had_swapped) =
            std::mem::replace(&mut self.game, (details.room, details.has_swapped()));
        if room != details.room {
            self.lines.clear();
        } else if had_swapped != details.has_swapped() {
            self.lines.iter_mut().for_each(|line| line.role = line.role.traded());
        }
    }
}

impl Dialogue {
    /// Takes in the room's recent chat, and returns the lines that had not been heard.
    pub(super) fn catch_up_on_chat(&mut self, recent: &[Spoken], has_unread: bool) -> Vec<Line> {
        let mut known = self.chat.lines.clone();
        let is_new = |line: &&Spoken| {
            known.iter().position(|it| it == *line).map(|at| known.remove(at)).is_none()
        };
        let missed = Vec::from_iter(recent.iter().filter(is_new));
        missed.iter().for_each(|&line| self.chat.push(line.clone()));
        self.chat.is_news = has_unread;
        missed.into_iter().map(|line| sentences::said(&line.name, line.role, &line.text)).collect()
    }

    /// Oldest first. A player is shown what watchers say only once the game is over.
    pub(super) fn chat_lines(&self) -> Vec<ChatLine> {
        let Some(table) =
            self.view.table().filter(|_| self.view.details().room == self.chat.game.0)
        else {
            return Vec::new();
        };
        let own_name = self.club.you.as_ref().map_or(&self.join.name, |(you, _)| &you.name);
        let shown =
            self.chat.lines.iter().filter(|it| it.role != Role::Watcher || !self.view.is_playing());
        let line = |Spoken { name, role, text }: &Spoken| ChatLine {
            who: name.to_string(),
            side: role.mark(),
            is_own: *role == table.role && (*role != Role::Watcher || name == own_name),
            text: text.to_string(),
        };
        shown.map(line).collect()
    }
}
