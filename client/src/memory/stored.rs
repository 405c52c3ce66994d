//! A game as the player's own files hold it: a game record, and a few fields more.

use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::{Clocks, Name, OpeningState, Refusal, Role, Table};
use ttt_protocol::{Level, Record, View};

use super::Opened;

/// These names are a stored format.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    #[serde(flatten)]
    record: Record,
    /// The player's mark, unless they played both.
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<Mark>,
    /// The rest is only for an unfinished game: its clocks, the score before it, and how far
    /// its opening has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds_left: Option<PerMark<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<PerMark<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_state: Option<OpeningState>,
}

impl Stored {
    pub(super) fn new(record: Record, you: Option<Mark>) -> Self {
        Self { record, you, milliseconds_left: None, wins: None, draws: None, opening_state: None }
    }

    /// With the clocks and the score that `view` has now.
    pub(super) fn with_standing(self, view: &View) -> Self {
        let left = |mark| u32::try_from(view.time_left(mark, Instant::now())?.as_millis()).ok();
        Self {
            milliseconds_left: left(Mark::X).zip(left(Mark::O)).map(|(x, o)| PerMark { x, o }),
            wins: view.table().map(|table| PerMark::from_fn(|mark| table.players[mark].wins)),
            draws: view.table().map(|table| table.draws),
            opening_state: Some(view.opening()).filter(|it| !it.kind.is_none()),
            ..self
        }
    }

    /// Replays the game, and seats the players that its record names.
    pub(super) fn open(self) -> anyhow::Result<Opened> {
        let Record { x, o, bots, .. } = &self.record;
        let levels = levels(PerMark { x, o }, bots.as_deref());
        self.open_against(levels)
    }

    /// The same, with the bot at these `levels`.
    pub(super) fn open_against(self, levels: PerMark<Option<Level>>) -> anyhow::Result<Opened> {
        let Self { record, you, milliseconds_left, wins, draws, opening_state } = self;
        let mut table = Table::of_record(&record, role(you, levels))?;
        table.game.rules().playable()?;
        ensure!(!table.game.start().is_finished(), Refusal::StartFinished);
        for mark in Mark::ALL {
            let player = &mut table.players[mark];
            player.bot = levels[mark].filter(|_| !table.role.plays(mark));
            player.wins = wins.map_or(player.wins, |wins| wins[mark]);
        }
        table.draws = draws.unwrap_or(table.draws);
        let is_live = table.ending.is_none();
        table.clocks = record.clock.filter(|_| is_live).map(|control| {
            let left = PerMark::from_fn(|mark| {
                milliseconds_left
                    .map_or(control.base(), |it| Duration::from_millis(it[mark].into()))
            });
            Clocks { control, left, running: None }
        });
        if let Some(absent) = table.opponent().filter(|it| is_live && it.bot.is_none()) {
            bail!("that game is not finished, and {} cannot play here", absent.name);
        }
        let opening = opening_state.unwrap_or_else(|| record.opening_state());
        Ok(Opened {
            table,
            opening,
            annotations: Default::default(),
            started: record.started,
            file: None,
        })
    }
}

/// The level of each side that ttt's bot played, which its name tells. `bots` rules out a person
/// who took such a name.
pub(super) fn levels(names: PerMark<&str>, bots: Option<&[Mark]>) -> PerMark<Option<Level>> {
    PerMark::from_fn(|mark| {
        let level = Level::ALL.iter().find(|&&level| Name::of_bot(level).as_str() == names[mark]);
        level.copied().filter(|_| bots.is_none_or(|bots| bots.contains(&mark)))
    })
}

/// The player's part. Where the record does not say, it is the side that faced the bot, or both.
pub(super) fn role(you: Option<Mark>, levels: PerMark<Option<Level>>) -> Role {
    match (you, levels.x, levels.o) {
        (Some(mark), ..) => Role::Player(mark),
        (None, None, Some(_)) => Role::Player(Mark::X),
        (None, Some(_), None) => Role::Player(Mark::O),
        (None, ..) => Role::Both,
    }
}
