//! The player's history as a list to choose from.

use crossterm::event::KeyCode;

use crate::memory::History;

/// Rows for a page, which is about what 24 lines show.
const PAGE: isize = 10;

pub(super) struct HistoryList {
    pub(super) history: History,
    /// Whether the list is of all the results, rather than of the games.
    pub(super) shows_results: bool,
    /// The row that is chosen.
    pub(super) at: usize,
}

impl HistoryList {
    /// Starts on the game with this `number`, or else on the newest.
    pub(super) fn new(history: History, number: Option<usize>) -> Self {
        let at = history.games.iter().position(|game| Some(game.number) == number).unwrap_or(0);
        Self { history, shows_results: false, at }
    }

    pub(super) fn rows(&self) -> usize {
        if self.shows_results { self.history.tallies.len() } else { self.history.games.len() }
    }

    /// The number of the game in this `row`.
    pub(super) fn number(&self, row: usize) -> Option<usize> {
        self.history.games.get(row).filter(|_| !self.shows_results).map(|game| game.number)
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        self.shows_results ^= key == KeyCode::Tab;
        let by = match key {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -PAGE,
            KeyCode::PageDown => PAGE,
            KeyCode::Home | KeyCode::Tab => isize::MIN,
            KeyCode::End => isize::MAX,
            _ => 0,
        };
        self.at = self.at.saturating_add_signed(by).min(self.rows().saturating_sub(1));
    }
}
