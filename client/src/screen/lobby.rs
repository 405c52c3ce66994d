//! The lobby as a list to choose from.

use ttt_protocol::View;
use ttt_protocol::text::{Command, sentences};
use ttt_protocol::wire::{GameId, Pairing, SeekId, Target};

/// A choice is kept by its number, since the list changes under the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Seek(SeekId),
    Game(GameId),
}

impl Entry {
    pub(super) fn command(self) -> Command {
        match self {
            Self::Seek(id) => Command::Join(Pairing::Seek(id)),
            Self::Game(id) => Command::Watch(Target::Game(id)),
        }
    }
}

/// Those who wait, and then the games.
pub(super) fn entries(view: &View) -> Vec<(Entry, String)> {
    let seeks = view.seeks().map(|seek| (Entry::Seek(seek.id), sentences::seek(seek)));
    let games = view.games().iter().map(|game| (Entry::Game(game.id), sentences::listing(game)));
    seeks.chain(games).collect()
}

/// The entry that is `by` places after `chosen`, or the first if that has gone.
pub(super) fn step(view: &View, chosen: Option<Entry>, by: isize) -> Option<Entry> {
    let entries = entries(view);
    let at = entries.iter().position(|&(entry, _)| Some(entry) == chosen);
    let next = at.map_or(0, |at| at.saturating_add_signed(by));
    entries.get(next).or(entries.last()).map(|&(entry, _)| entry)
}
