//! An earlier game that is to be put on the board, and `--open`.

use std::path::Path;

use anyhow::{Context, anyhow};
use ttt_protocol::Record;
use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::{Name, Role, Table};
use ttt_server::cli;
use ttt_server::import::{self, Given, SavedGame};

use super::stored::{self, Stored};
use super::unfinished::Unfinished;
use crate::flags::Flags;

pub(crate) struct Opened {
    pub(crate) table: Table,
    pub(super) started: Option<String>,
    /// Where it is kept, if it is being continued.
    pub(super) file: Option<Unfinished>,
}

impl Opened {
    /// The game in a file that `ttt-engine review` reads. Notes on the reading go to stderr.
    pub(crate) fn from_file(path: &Path, flags: &Flags) -> anyhow::Result<Self> {
        let text = import::decode(&cli::read_file(path)?);
        let mut games = import::read_games(&text, Given { board: flags.board, ..Given::default() });
        let (count, last) = (games.len(), games.iter().rposition(Result::is_ok).unwrap_or(0));
        let index = flags.game.map_or(last, |number| number.get() - 1);
        let game = games.drain(..).nth(index);
        let SavedGame { game, record, notes } =
            game.with_context(|| anyhow!("there is no game {}; the last is {count}", index + 1))??;
        notes.iter().for_each(|note| cli::note(note));
        if count > 1 && flags.game.is_none() {
            cli::note(&format!("this is game {} of {count}; --game N picks another", last + 1));
        }

        let mut record = record.unwrap_or_else(|| Record::new(&game, "", ""));
        if stored::ending(&record, &game).is_some() {
            return Stored::new(record, flags.side).open();
        }
        let names = PerMark { x: &*record.x, o: &*record.o };
        let levels = stored::levels(names, record.bots.as_deref());
        let was_hot_seat =
            Mark::ALL.iter().all(|&mark| Name::of_side(mark).as_str() == names[mark]);
        let you = match (flags.side, stored::role(None, levels)) {
            _ if flags.hotseat => None,
            (Some(mark), _) | (None, Role::Player(mark)) => Some(mark),
            _ if was_hot_seat && !flags.wants_bot() => None,
            _ => Some(game.position().turn()),
        };
        let level = flags.level.or(levels.x).or(levels.o).unwrap_or_default();
        let name = |mark| match you {
            None => Name::of_side(mark),
            Some(you) if you == mark => flags.player_name(),
            Some(_) => Name::of_bot(level),
        };
        [record.x, record.o] = Mark::ALL.map(|mark| name(mark).to_string());
        let clock = flags.clock.or(record.clock);
        Stored::new(record.played_with(clock, |mark| you == Some(mark.other())), you).open()
    }
}
