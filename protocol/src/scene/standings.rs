//! A tournament's and a ladder's part of a scene.

use std::time::Instant;

use serde::Serialize;

use super::tournament::Attending;
use super::{Choice, Dialogue, ListRow};
use crate::board::{Cell, Position, Rules};
use crate::text::{Face, standings};
use crate::wire::club::{Ladder, LiveBoard, Phase, Placing, Results, Rung};

/// The tournament that is followed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentScene {
    /// The word to join it by.
    pub word: String,
    /// Its name.
    pub title: String,
    /// Its kind and its games, in sentences.
    pub terms: String,
    /// How far it has come.
    pub phase: Phase,
    /// The same in a few words. Once it is over, they name the winner.
    pub state: String,
    /// Its time, or how long an all-play-all still waits for someone who is missing.
    pub left_ms: Option<u64>,
    /// Whether that is counting down.
    pub is_ticking: bool,
    /// How many are in it.
    pub entrants: usize,
    /// How many games have ended.
    pub played: usize,
    /// The leaders, and then the user if they are further down.
    pub standings: Vec<StandingRow>,
    /// How the points and the tie-break are counted.
    pub rule: &'static str,
    /// Whether the user has entered.
    pub is_entrant: bool,
    /// Their rank, and what happens next for them.
    pub own_note: Option<String>,
    /// Whether they may run it.
    pub is_organiser: bool,
    /// Those who were last taken out, and may be readmitted. Only the organiser is shown them.
    pub removed: Vec<String>,
    /// A few of the games that go on, the leaders' first.
    pub boards: Vec<BoardScene>,
    /// Its games, once they have been asked for. They are not kept up to date.
    pub results: Option<ResultsScene>,
    /// The standings in columns, under their heading.
    #[serde(skip)]
    pub lines: Vec<String>,
}

/// One entrant.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct StandingRow {
    pub rank: u32,
    pub name: String,
    pub points: f64,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub tie_break: f64,
    /// "playing", "on a break" or "away".
    pub aside: Option<&'static str>,
    pub is_bot: bool,
    pub is_you: bool,
}

/// A game that goes on, to be shown small.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct BoardScene {
    /// What watches it.
    pub choice: Choice,
    pub x: String,
    pub o: String,
    #[cfg_attr(test, ts(type = "string"))]
    pub position: Position,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub last_move: Option<Cell>,
}

/// A tournament's games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultsScene {
    /// The entrant whose games they are, if not everyone's.
    pub of: Option<String>,
    /// Newest first. One that goes on is pressing, and `who` names X first.
    pub games: Vec<ListRow>,
    /// What asks for older ones, if there are any.
    pub older: Option<u32>,
    /// The leaders in order, each with the points that they took from each, if they met.
    pub cross: Vec<(String, Vec<Option<f64>>)>,
    /// The same in columns, if these are everyone's games and there are any.
    #[serde(skip)]
    pub lines: Vec<String>,
}

/// The best players on one board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LadderScene {
    /// Its board and season in words.
    pub title: String,
    /// Its board in notation.
    #[cfg_attr(test, ts(type = "string"))]
    pub board: Rules,
    /// The boards that have a ladder in its season, in notation and in words.
    pub boards: Vec<(String, String)>,
    /// Its season, counted from 1.
    pub season: u32,
    /// The present season.
    pub last_season: u32,
    /// The best, and then the user if they are further down.
    pub rows: Vec<LadderRow>,
    /// What the mark after a rating means, or that nobody is on it.
    pub note: &'static str,
}

/// One player on a ladder.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct LadderRow {
    pub rank: Option<u32>,
    pub name: String,
    /// With a `?` if it is provisional.
    pub rating: String,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub is_you: bool,
}

impl TournamentScene {
    pub(super) fn new(attending: &Attending, dialogue: &Dialogue, now: Instant) -> Self {
        let Attending { report, you, is_organiser, results, .. } = attending;
        let is_you = |it: &Placing| you.as_ref().is_some_and(|you| you.name == it.name);
        let below = you.iter().filter(|_| !report.standings.iter().any(is_you));
        let row = |it: &Placing| StandingRow {
            rank: it.rank,
            name: it.name.to_string(),
            points: it.points(),
            won: it.won,
            drawn: it.drawn,
            lost: it.lost,
            tie_break: standings::tie_break(it),
            aside: standings::aside(it, report.phase),
            is_bot: it.is_bot,
            is_you: is_you(it),
        };
        let board = |it: &LiveBoard| BoardScene {
            choice: Choice::Bout(it.number),
            x: it.names.x.to_string(),
            o: it.names.o.to_string(),
            position: it.position.clone(),
            last_move: it.last_move,
        };
        // A page is sent the whole scene with each move, and shows none of these beside a board.
        let is_shown = dialogue.view.table().is_none();
        let is_drawn = is_shown && dialogue.face == Face::FullScreen;
        Self {
            word: report.word.to_string(),
            title: report.plan.title.to_string(),
            terms: standings::terms(&report.plan),
            phase: report.phase,
            state: standings::state(report),
            left_ms: attending.time_left(now).map(|left| left.as_millis() as u64),
            is_ticking: attending.is_ticking(),
            entrants: report.entrants,
            played: report.played,
            standings: report.standings.iter().chain(below).filter(|_| is_shown).map(row).collect(),
            rule: standings::TIE_RULE,
            is_entrant: you.is_some(),
            own_note: attending.own_note(),
            is_organiser: *is_organiser,
            removed: report.removed.iter().map(ToString::to_string).collect(),
            boards: report.boards.iter().filter(|_| is_shown).map(board).collect(),
            results: results
                .as_ref()
                .filter(|_| !dialogue.view.is_playing())
                .map(|it| ResultsScene::new(it, dialogue.bout_rows())),
            lines: if is_drawn {
                standings::table(report, you.as_ref(), dialogue.face)
            } else {
                Vec::new()
            },
        }
    }
}

impl ResultsScene {
    fn new(results: &Results, games: Vec<ListRow>) -> Self {
        let points = |halves: &Option<u32>| halves.map(|halves| f64::from(halves) / 2.0);
        let cross = results
            .cross
            .iter()
            .map(|(name, row)| (name.to_string(), row.iter().map(points).collect()));
        Self {
            of: results.of.as_ref().map(ToString::to_string),
            games,
            older: results.older,
            cross: cross.collect(),
            lines: standings::cross_table(results),
        }
    }
}

impl LadderScene {
    pub(super) fn new(ladder: &Ladder) -> Self {
        let is_you = |it: &Rung| ladder.you.as_ref().is_some_and(|you| you.name == it.name);
        let below = ladder.you.iter().filter(|_| !ladder.rungs.iter().any(is_you));
        let row = |it: &Rung| LadderRow {
            rank: it.rank,
            name: it.name.to_string(),
            rating: it.rating.to_string(),
            won: it.won,
            drawn: it.drawn,
            lost: it.lost,
            is_you: is_you(it),
        };
        Self {
            title: standings::ladder_title(ladder),
            board: ladder.rules,
            boards: ladder.boards.iter().map(|it| (it.to_string(), it.in_words())).collect(),
            season: ladder.season,
            last_season: ladder.last_season,
            rows: ladder.rungs.iter().chain(below).map(row).collect(),
            note: if ladder.rungs.is_empty() {
                standings::EMPTY_LADDER
            } else {
                standings::PROVISIONAL
            },
        }
    }
}
