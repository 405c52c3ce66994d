//! The lobby as a list to choose from.

use serde::Serialize;

use super::Choice;
use crate::View;
use crate::text::sentences;

/// Someone to play, or a game to watch.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LobbyRow {
    /// What takes it. It names the seek or game by number, since the list changes under the user.
    pub choice: Choice,
    /// The word on its button.
    pub label: &'static str,
    /// The people in it.
    pub who: String,
    /// Its board and clock.
    pub what: String,
    /// All of it in a sentence, with its number.
    #[serde(skip)]
    pub sentence: String,
}

/// Those who wait, and then the games.
pub(super) fn rows(view: &View) -> Vec<LobbyRow> {
    let row = |choice: Choice, who, what, sentence| LobbyRow {
        choice,
        label: choice.wording().label,
        who,
        what,
        sentence,
    };
    let seeks = view.seeks().map(|seek| {
        let terms = sentences::terms(seek.rules, seek.clock);
        row(Choice::Play(seek.id), seek.name.to_string(), terms, sentences::seek(seek))
    });
    let games = view.games().iter().map(|game| {
        let players = format!("{} against {}", game.names.x, game.names.o);
        row(Choice::Watch(game.id), players, game.rules.in_words(), sentences::listing(game))
    });
    seeks.chain(games).collect()
}
