//! The game record: one game as one JSON object.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use crate::board::{Cell, Game, Mark, Opening, PerMark, Position, ReplayError, Rules, Swap2};
use crate::time_control::TimeControl;
use crate::wire::club::Rating;
use crate::wire::{Ending, Name, OpeningState, Reason, RoomWord};

/// A game as it is saved, exported and reviewed. Readers ignore fields that they don't know.
///
/// ```
/// use ttt_protocol::Record;
///
/// let json = r#"{"board":"3x3:3","first":"x","x":"Ada","o":"Bo","moves":["b2"],"result":null}"#;
/// let record: Record = serde_json::from_str(json)?;
/// assert_eq!(record.game()?.position().to_string(), ".../.X./... o 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The board's size and winning length.
    pub board: Rules,
    /// The side that made the first move.
    pub first: Mark,
    /// Who played X.
    pub x: String,
    /// Who played O.
    pub o: String,
    /// The moves, oldest first.
    pub moves: Vec<Cell>,
    /// Who won, or `None` while the game is unfinished.
    pub result: Option<GameResult>,
    /// Why the game ended, in a few words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Where the game began, if not on an empty board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Position>,
    /// When the game began, if that is known: in UTC, such as `2026-12-25T10:18:45Z`.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    /// The clock, in a timed game.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The sides that bots played, if that is known.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub bots: Option<Vec<Mark>>,
    /// Each side's lasting number on the game's server, if either was a player rather than a guest.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub players: Option<PerMark<Option<u64>>>,
    /// The opening, if there was one. An even start is in `start`, and swap2's marks are the first moves.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    /// In swap2, how many marks were down when a side was taken. `None` until one is.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub picked_at: Option<usize>,
    /// The word of the tournament that the game was part of.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub tournament: Option<String>,
    /// What that tournament's organiser has ruled that it counts as: `x`, `o`, `draw` or `void`.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub ruling: Option<String>,
    /// `true` if the game changed its players' ratings.
    #[serde(default, deserialize_with = "if_ours", skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    /// X won.
    X,
    /// O won.
    O,
    /// Neither did.
    Draw,
}

impl GameResult {
    /// A win for `winner`, or a draw if there is none.
    pub const fn won_by(winner: Option<Mark>) -> Self {
        match winner {
            Some(Mark::X) => Self::X,
            Some(Mark::O) => Self::O,
            None => Self::Draw,
        }
    }
}

impl Record {
    /// The record of `game`, with the result that its board shows.
    pub fn new(game: &Game, x: impl Into<String>, o: impl Into<String>) -> Self {
        let (start, end) = (game.start(), game.position());
        Self {
            board: game.rules(),
            first: start.turn(),
            x: x.into(),
            o: o.into(),
            moves: game.moves().to_vec(),
            result: end.is_finished().then(|| GameResult::won_by(end.winner())),
            reason: None,
            start: start.board().marks().iter().any(Option::is_some).then(|| start.clone()),
            started: None,
            clock: None,
            bots: None,
            players: None,
            opening: None,
            picked_at: None,
            tournament: None,
            ruling: None,
            rated: None,
        }
    }

    /// This record with the time at which the game began.
    #[must_use]
    pub fn started_at(self, time: SystemTime) -> Self {
        let started = humantime::format_rfc3339_seconds(time.max(UNIX_EPOCH));
        Self { started: Some(started.to_string()), ..self }
    }

    /// This record with its clock, and with the sides for which `is_bot` holds.
    #[must_use]
    pub fn played_with(self, clock: Option<TimeControl>, is_bot: impl Fn(Mark) -> bool) -> Self {
        let bots = Mark::ALL.into_iter().filter(|&mark| is_bot(mark)).collect();
        Self { clock, bots: Some(bots), ..self }
    }

    /// This record with the result and the reason for it, such as a resignation.
    #[must_use]
    pub fn ended(self, winner: Option<Mark>, reason: impl Into<String>) -> Self {
        Self { result: Some(GameResult::won_by(winner)), reason: Some(reason.into()), ..self }
    }

    /// This record with the number of each side that is a player.
    #[must_use]
    pub fn between(self, number: impl Fn(Mark) -> Option<u64>) -> Self {
        let players = Some(PerMark::from_fn(number)).filter(|it| *it != PerMark::default());
        Self { players, ..self }
    }

    /// This record with the way that its game began.
    #[must_use]
    pub fn opened_with(self, OpeningState { kind, picked_at, .. }: OpeningState) -> Self {
        Self { opening: Some(kind).filter(|it| !it.is_none()), picked_at, ..self }
    }

    /// How far the opening had come. If swap2 is over and the record does not say when it ended,
    /// it counts as the longest, so that nobody is blamed for a mark that the other placed.
    #[doc(hidden)]
    pub fn opening_state(&self) -> OpeningState {
        let kind = self.opening.filter(|it| it.check(self.board).is_ok()).unwrap_or_default();
        let possible = Swap2::FEWEST_MARKS..=Swap2::MOST_MARKS.min(self.moves.len());
        let stated = self.picked_at.filter(|marks| possible.contains(marks));
        let longest = (self.moves.len() > Swap2::MOST_MARKS).then_some(Swap2::MOST_MARKS);
        let picked_at = stated.or(longest).filter(|_| kind == Opening::Swap2);
        OpeningState { picked_at, ..OpeningState::new(kind) }
    }

    /// This record with what the game counted for.
    #[doc(hidden)]
    #[must_use]
    pub fn counted(self, tournament: Option<&RoomWord>, ratings: Option<PerMark<Rating>>) -> Self {
        let rated = ratings.and_then(|ratings| ratings.x.change).map(|_| true);
        Self { tournament: tournament.map(RoomWord::to_string), rated, ..self }
    }

    /// This record with the result of `ending`. A game that was called off has a reason and no result.
    #[doc(hidden)]
    #[must_use]
    pub fn with_ending(self, ending: Option<Ending>) -> Self {
        match ending {
            Some(Ending { reason: reason @ Reason::CalledOff, .. }) => {
                Self { reason: Some(reason.name().into()), ..self }
            }
            Some(Ending { winner, reason }) => self.ended(winner, reason.name()),
            None => self,
        }
    }

    /// How the record says that the game ended. A win for a reason that has no name here counts as a line.
    #[doc(hidden)]
    pub fn ending(&self) -> Option<Ending> {
        use Reason::*;
        // A forfeit goes on to say what the engine did.
        let name = self.reason.as_deref().and_then(|reason| reason.split(':').next());
        let is_named = |reason: &Reason| name == Some(reason.name());
        let named = |reasons: &[Reason]| reasons.iter().copied().find(is_named);
        let winner = match self.result {
            None => return Some(Ending { winner: None, reason: named(&[CalledOff])? }),
            Some(GameResult::Draw) => {
                return Some(Ending {
                    winner: None,
                    reason: named(&[FullBoard]).unwrap_or(Agreement),
                });
            }
            Some(GameResult::X) => Mark::X,
            Some(GameResult::O) => Mark::O,
        };
        let reason =
            named(&[Resignation, Departure, Time, Absence, Forfeit, Removal]).unwrap_or(Line);
        Some(Ending { winner: Some(winner), reason })
    }

    /// The name on one side, cut to fit. Text that is no name gives `Player X` or `Player O`.
    pub(crate) fn name(&self, mark: Mark) -> Name {
        let names = PerMark { x: &self.x, o: &self.o };
        let start = String::from_iter(names[mark].chars().take(Name::MAX));
        names[mark].parse().or_else(|_| start.parse()).unwrap_or_else(|_| Name::of_side(mark))
    }

    /// Replays the moves.
    pub fn game(&self) -> Result<Game, ReplayError> {
        let start = self.start.clone().unwrap_or_else(|| Position::empty(self.board, self.first));
        Game::replay(start, self.moves.iter().copied())
    }
}

/// Other programs' records may use a newer field's name for something else, and are still read.
fn if_ours<'de, D: Deserializer<'de>, T: Deserialize<'de>>(json: D) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field<T> {
        Ours(T),
        Other(IgnoredAny),
    }
    Ok(if let Field::Ours(value) = Field::deserialize(json)? { Some(value) } else { None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::{Role, Table};

    #[test]
    fn a_full_board_is_no_agreed_draw_though_the_record_gives_no_reason() {
        let record = Record::new(&Game::new("XOX/XOO/OXX o 3".parse().unwrap()), "Ada", "Bo");
        let table = Table::of_record(&record, Role::Both).unwrap();
        assert_eq!(table.ending, Some(Ending { winner: None, reason: Reason::FullBoard }));
    }

    #[test]
    fn a_record_tells_how_far_swap2_had_come() {
        let read = |marks, picked_at| {
            let rules = Rules::GOMOKU;
            let game = Game::replay(Position::empty(rules, Mark::X), rules.cells().take(marks));
            let opening = OpeningState { picked_at, ..OpeningState::new(Opening::Swap2) };
            let state = Record::new(&game.unwrap(), "", "").opened_with(opening).opening_state();
            (state.picked_at, state.unowned_marks())
        };
        assert_eq!([read(3, None), read(5, None), read(3, Some(4))], [(None, 5); 3]);
        assert_eq!([read(3, Some(3)), read(9, Some(4))], [(Some(3), 3), (Some(4), 3)]);
        assert_eq!([read(5, Some(5)), read(6, None), read(9, Some(0))], [(Some(5), 5); 3]);
    }

    #[test]
    fn a_record_keeps_its_start_and_its_spelling() {
        let game = Game::replay("X../.../... o".parse().unwrap(), ["b2".parse().unwrap()]).unwrap();
        let record = Record::new(&game, "Ada", "Bo").ended(Some(Mark::O), "resignation");
        let json = r#"{"board":"3x3:3","first":"o","x":"Ada","o":"Bo","moves":["b2"],"result":"o","reason":"resignation","start":"X../.../... o 3"}"#;
        assert_eq!(serde_json::to_string(&record).unwrap(), json);
        assert_eq!(serde_json::from_str::<Record>(json).unwrap().game(), Ok(game));
    }

    #[test]
    fn the_time_the_clock_and_the_bots_are_kept_and_other_uses_of_their_names_are_ignored() {
        let plain = Record::new(&Game::new(".../.../... x".parse().unwrap()), "Ada", "Bo");
        let full = (plain.clone().played_with("3+2".parse().ok(), |mark| mark == Mark::O))
            .started_at(UNIX_EPOCH + std::time::Duration::from_millis(86_461_500));
        let head = r#"{"board":"3x3:3","first":"x","x":"Ada","o":"Bo","moves":[],"result":null"#;
        let ours =
            format!(r#"{head},"started":"1970-01-02T00:01:01Z","clock":"3+2","bots":["o"]}}"#);
        let theirs = format!(r#"{head},"started":true,"clock":"blitz","bots":2}}"#);
        assert_eq!(serde_json::to_string(&full).unwrap(), ours);
        assert_eq!(
            [ours, theirs].map(|json| serde_json::from_str(&json).ok()),
            [full, plain].map(Some)
        );
    }
}
