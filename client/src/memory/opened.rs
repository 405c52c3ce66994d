//! An earlier game that is to be put on the board, and `--open`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use ttt_protocol::board::{Mark, PerMark, Rules};
use ttt_protocol::scene::Annotations;
use ttt_protocol::wire::{Name, OpeningState, Role, Table, TimeControl};
use ttt_protocol::{Level, Record};
use ttt_server::cli;
use ttt_server::import::{self, Given, SavedGame};

use super::stored::{self, Stored};
use super::unfinished::Unfinished;

pub(crate) struct Opened {
    pub(crate) table: Table,
    pub(crate) opening: OpeningState,
    pub(crate) annotations: Annotations,
    pub(super) started: Option<String>,
    /// Where it is kept, if it is being continued.
    pub(super) file: Option<Unfinished>,
}

/// A file to open, and what the player wants changed if its game goes on.
pub(crate) struct FileToOpen {
    pub(crate) path: PathBuf,
    /// Which game of the file; by default its last.
    pub(crate) number: Option<NonZeroUsize>,
    /// The board of a bare list of moves.
    pub(crate) board: Option<Rules>,
    pub(crate) name: Name,
    pub(crate) side: Option<Mark>,
    pub(crate) level: Option<Level>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) is_hot_seat: bool,
    pub(crate) wants_bot: bool,
}

impl FileToOpen {
    /// The game in a file that `ttt-engine review` reads. Notes on the reading go to stderr.
    pub(crate) fn open(&self) -> anyhow::Result<Opened> {
        let text = import::decode(&cli::read_file(&self.path)?);
        let mut games = import::read_games(&text, Given { board: self.board, ..Given::default() });
        let (count, last) = (games.len(), games.iter().rposition(Result::is_ok).unwrap_or(0));
        let index = self.number.map_or(last, |number| number.get() - 1);
        let game = games.drain(..).nth(index);
        let SavedGame { game, record, notes, lines, comments } =
            game.with_context(|| anyhow!("there is no game {}; the last is {count}", index + 1))??;
        notes.iter().for_each(|note| cli::note(note));
        if count > 1 && self.number.is_none() {
            cli::note(&format!("this is game {} of {count}; --game N picks another", last + 1));
        }

        let mut record = record.unwrap_or_else(|| Record::new(&game, "", ""));
        if game.position().is_finished() || record.ending().is_some() {
            let opened = Stored::new(record, self.side).open()?;
            return Ok(Opened { annotations: Annotations { lines, comments }, ..opened });
        }
        if !lines.is_empty() {
            cli::note("only the main line was read");
        }
        let names = PerMark { x: &*record.x, o: &*record.o };
        let levels = stored::levels(names, record.bots.as_deref());
        let was_hot_seat =
            Mark::ALL.iter().all(|&mark| Name::of_side(mark).as_str() == names[mark]);
        let you = match (self.side, stored::role(None, levels)) {
            _ if self.is_hot_seat => None,
            (Some(mark), _) | (None, Role::Player(mark)) => Some(mark),
            _ if was_hot_seat && !self.wants_bot => None,
            _ => Some(record.opening_state().actor(&game)),
        };
        let level = self.level.or(levels.x).or(levels.o).unwrap_or_default();
        let name = |mark| match you {
            None => Name::of_side(mark),
            Some(you) if you == mark => self.name.clone(),
            Some(_) => Name::of_bot(level),
        };
        [record.x, record.o] = Mark::ALL.map(|mark| name(mark).to_string());
        let clock = self.clock.or(record.clock);
        let levels = PerMark::from_fn(|mark| (you == Some(mark.other())).then_some(level));
        Stored::new(record.played_with(clock, |mark| levels[mark].is_some()), you)
            .open_against(levels)
    }
}
