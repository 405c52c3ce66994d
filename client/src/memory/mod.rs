//! What the client keeps for its player from one run to the next, in the data folder.
//!
//! Trouble with a file never stops play: it comes to a warning at most.

mod choices;
mod history;
mod journal;
mod opened;
mod stored;
mod unfinished;

use std::collections::{HashSet, VecDeque};
use std::io;
use std::mem::take;
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use anyhow::Context;
use ttt_protocol::View;
use ttt_protocol::study::Progress;
use ttt_protocol::text::sentences::count;
use ttt_protocol::text::{Recall, clean};
use ttt_protocol::wire::{Event, Reason, Role, Table};

pub(crate) use choices::Choices;
pub(crate) use history::{History, Past, Tally};
pub(crate) use opened::{FileToOpen, Opened};
use stored::Stored;
use unfinished::Unfinished;

const PUZZLES: &str = "puzzles.jsonl";

/// Follows the player's games: it keeps a local one after each move, and adds each finished one to
/// the history.
pub(crate) struct Memory {
    folder: PathBuf,
    game: Following,
    /// Finished games that the history could not take yet, each with the file that has its moves.
    unwritten: Vec<(Stored, Option<Unfinished>)>,
    /// The unfinished game that could be continued, in words.
    offer: Option<String>,
    warnings: VecDeque<String>,
    /// What the player has been told cannot be kept.
    warned_of: HashSet<&'static str>,
}

/// The game in view.
#[derive(Default)]
struct Following {
    view: View,
    /// Whether the server is this process's own, and ends with it.
    is_local: bool,
    /// Whether an unfinished game has been opened, and its table has yet to arrive.
    is_arriving: bool,
    /// When an opened game first began.
    started: Option<String>,
    file: Option<Unfinished>,
    /// Whether the last move could not be written.
    is_at_risk: bool,
}

impl Memory {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (game, unwritten, offer, warnings, warned_of) = Default::default();
        Self { folder, game, unwritten, offer, warnings, warned_of }
    }

    /// Turns to a new server, which may have been started on an `opened` game.
    pub(crate) fn begin(&mut self, is_local: bool, opened: Option<Opened>) {
        self.game = Following { is_local, ..Following::default() };
        if let Some(Opened { table, started, file, .. }) = opened {
            (self.game.is_arriving, self.game.started, self.game.file) =
                (table.ending.is_none(), started, file);
        }
        self.look_for_unfinished();
    }

    pub(crate) fn hear(&mut self, event: &Event) {
        // A resumed game that has ended need not be the live one that was in view.
        let is_same = |it: &Table| matches!(event, Event::Resumed(next) if next.game.moves().starts_with(it.game.moves()));
        let was_live = self.game.view.is_playing() && self.game.view.table().is_some_and(is_same)
            || take(&mut self.game.is_arriving);
        self.game.view.apply(event, Instant::now());
        let Some(table) = self.game.view.table().filter(|table| table.role != Role::Watcher) else {
            return;
        };
        match event {
            Event::Started(_) => {
                (self.game.started, self.game.file, self.game.is_at_risk) = (None, None, false);
                self.look_for_unfinished();
            }
            Event::Moved(_) | Event::Undone(_) | Event::Took(_) => self.keep(),
            Event::Ended(_) => self.finish(),
            // It ended while the player was away, unless an earlier run saw it end.
            Event::Resumed(_) if table.ending.is_some() => {
                let is_new = || !history::holds(&self.history_file(), &table.record());
                if was_live || !self.game.is_local && is_new() {
                    self.finish();
                }
            }
            _ => {}
        }
    }

    /// Writes the clocks as they stand, and whatever else is due, since the player is going.
    pub(crate) fn set_aside(&mut self) {
        if self.game.file.is_some() || self.game.is_at_risk {
            self.keep();
        }
        self.write_history();
    }

    /// Whether the game in view can be continued after leaving it.
    pub(crate) fn is_kept(&self) -> bool {
        self.game.file.is_some() && !self.game.is_at_risk
    }

    /// Whether leaving would lose moves of the game in view.
    pub(crate) fn is_at_risk(&self) -> bool {
        self.game.is_at_risk
    }

    pub(crate) fn offer(&self) -> Option<&str> {
        self.offer.as_deref()
    }

    /// The last line that can be read, since each holds all of it.
    pub(crate) fn progress(&self) -> Progress {
        let file = self.folder.join(PUZZLES);
        let lines = journal::read(&file).into_iter().flatten().map_while(Result::ok);
        lines.filter_map(|line| serde_json::from_str(&line).ok()).last().unwrap_or_default()
    }

    pub(crate) fn keep_progress(&mut self, progress: &Progress) {
        if let Err(error) = journal::append_to(&self.folder.join(PUZZLES), progress) {
            self.warn("Your progress at puzzles", &error);
        }
    }

    pub(crate) fn next_warning(&mut self) -> Option<String> {
        self.warnings.pop_front()
    }

    pub(crate) fn history(&self) -> anyhow::Result<History> {
        let file = self.history_file();
        History::read(&file).with_context(|| format!("cannot read {}", file.display()))
    }

    pub(crate) fn recall(&self, which: Recall) -> anyhow::Result<Opened> {
        let folder = self.unfinished_folder();
        match which {
            Recall::Finished(number) => history::game(&self.history_file(), number)?.open(),
            Recall::Unfinished => Unfinished::take_newest(&folder).with_context(|| {
                let files = folder.read_dir().map_or(0, Iterator::count);
                if files <= self.game.file.iter().count() {
                    return "there is no game to continue".to_owned();
                }
                let causes = "being played, damaged or from a later release";
                format!("there is no game to continue: what is in {} is {causes}", folder.display())
            }),
        }
    }

    pub(crate) fn choices(&self) -> Choices {
        Choices::read(&self.choices_file())
    }

    /// Keeps those of `choices` that are set.
    pub(crate) fn choose(&mut self, choices: &Choices) {
        if let Err(error) = journal::append_to(&self.choices_file(), choices) {
            self.warn("Your choices", &error);
        }
    }

    fn keep(&mut self) {
        let folder = self.unfinished_folder();
        let is_live = |table: &&Table| self.game.is_local && table.to_move().is_some();
        if self.game.view.table().filter(is_live).is_none() {
            return;
        }
        if !self.game.view.has_acted() {
            self.game.is_at_risk = false;
            return self.game.file.take().into_iter().for_each(Unfinished::discard);
        }
        let Some(stored) = self.stored().map(|it| it.with_standing(&self.game.view)) else {
            return;
        };
        let written = match &self.game.file {
            Some(file) => file.append(&stored),
            None => Unfinished::create(&folder, &stored).map(|file| self.game.file = Some(file)),
        };
        self.game.is_at_risk = written.is_err();
        if let Err(error) = written {
            self.warn("This game", &error);
        }
    }

    fn finish(&mut self) {
        let was_never_begun = self.game.view.table().is_some_and(|table| {
            let reason = table.ending.map(|ending| ending.reason);
            reason == Some(Reason::CalledOff)
                || reason == Some(Reason::Departure)
                    && table.is_practice()
                    && !self.game.view.has_acted()
        });
        let stored = self.stored().filter(|_| !was_never_begun);
        self.unwritten.extend(stored.map(|stored| (stored, self.game.file.take())));
        self.write_history();
        self.game.is_at_risk = !self.unwritten.is_empty();
    }

    fn write_history(&mut self) {
        while let Some((stored, _)) = self.unwritten.first() {
            match journal::append_to(&self.history_file(), stored) {
                Ok(()) => self.unwritten.remove(0).1.into_iter().for_each(Unfinished::discard),
                Err(error) => return self.warn("Your history", &error),
            }
        }
    }

    fn stored(&mut self) -> Option<Stored> {
        let (view, started) = (&self.game.view, &mut self.game.started);
        let mut record = view.record()?;
        if started.is_none() && record.started.is_none() && self.game.is_local {
            *started = record.clone().started_at(SystemTime::now()).started;
        }
        record.started = started.clone().or(record.started);
        Some(Stored::new(record, view.table()?.role.mark()))
    }

    fn look_for_unfinished(&mut self) {
        self.offer = Unfinished::look_at_newest(&self.unfinished_folder()).map(|table| {
            let who =
                table.opponent().map_or("hot seat".into(), |it| format!("against {}", it.name));
            let moves = count(table.game.moves().len() as u64, "move");
            format!("{}, {who}, after {moves}", table.game.rules().in_words())
        });
    }

    /// Once a run for each thing, since the cause is likely to stay.
    fn warn(&mut self, what: &'static str, error: &io::Error) {
        if self.warned_of.insert(what) {
            let folder = self.folder.display();
            self.warnings.push_back(clean(&format!("{what} cannot be kept in {folder}: {error}")));
        }
    }

    fn history_file(&self) -> PathBuf {
        self.folder.join("games.jsonl")
    }

    fn choices_file(&self) -> PathBuf {
        self.folder.join("choices.jsonl")
    }

    fn unfinished_folder(&self) -> PathBuf {
        self.folder.join("unfinished")
    }
}

#[cfg(test)]
mod tests;
