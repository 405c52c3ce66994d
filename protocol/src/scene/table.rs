//! The game's part of a scene: the board as it is shown, and who sits at it.

use std::time::Instant;

use serde::Serialize;

use super::{Dialogue, StudyScene};
use crate::View;
use crate::board::{Cell, Mark, Opening, PerMark, Position, Rules, Swap2};
use crate::study::{Findings, Mistake};
use crate::text::sentences;
use crate::wire::club::PastId;
use crate::wire::{GameId, Name, Presence, Role, Table, TimeControl};

/// A game, as far as it is shown. The user may have stepped back from its end.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableScene {
    /// The number of a public game.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub id: Option<GameId>,
    /// The number of its room, which rematches keep.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub room: Option<GameId>,
    /// How many games the room had before this one.
    pub rematches: u32,
    /// Whether the user's seat is a player's, so that the room's number leads back to it on any device.
    pub is_own: bool,
    /// Its number in the user's history, if it was opened from there.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub past: Option<PastId>,
    /// The board in words.
    pub title: String,
    /// The board in notation, such as `5x5:4`.
    #[cfg_attr(test, ts(type = "string"))]
    pub board: Rules,
    /// How the game starts.
    pub opening: Opening,
    /// Whether swap2 has yet to settle who plays which mark.
    pub is_picking: bool,
    /// The clock in notation, such as `3+2`.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub clock: Option<TimeControl>,
    /// The position that is shown, such as `X../.O./... x 3`.
    #[cfg_attr(test, ts(type = "string"))]
    pub position: Position,
    /// Every move of the game, or of the branch that is followed.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub moves: Vec<Cell>,
    /// Who made the first of them.
    #[cfg_attr(test, ts(type = "Mark"))]
    pub first: Mark,
    /// How many of them are on the board.
    pub shown: usize,
    /// Whether the user has stepped to a move, rather than looking at the game as it stands.
    pub has_stepped: bool,
    /// Names the game's present position. A move carries it.
    pub step: u32,
    /// The cells of any winning lines.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub won: Vec<Cell>,
    /// The two ends of each of those lines.
    #[cfg_attr(test, ts(type = "[string, string][]"))]
    pub lines: Vec<[Cell; 2]>,
    /// The move that a hint suggests.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub hint: Option<Cell>,
    /// What a review says of the game as a whole.
    pub summary: Option<String>,
    /// The number of each move that a review found to be a mistake.
    pub mistakes: Vec<usize>,
    /// The last move that is shown, if it is one of those.
    pub mistake: Option<Mistake>,
    /// Branches, signs and the like.
    pub study: StudyScene,
    /// The players.
    #[cfg_attr(test, ts(type = "Record<Mark, SeatScene>"))]
    pub seats: PerMark<SeatScene>,
    /// The seat to show first. It is the same person's through rematches.
    #[cfg_attr(test, ts(type = "Mark"))]
    pub left: Mark,
    /// How many of their games were drawn.
    pub draws: u32,
    /// The mark that the user may place now, or try.
    #[cfg_attr(test, ts(type = "Mark | null"))]
    pub mover: Option<Mark>,
    /// Whether the user has no seat.
    pub is_watching: bool,
    /// Whether the user has a seat in a game that goes on.
    pub is_playing: bool,
    /// Whether the clocks wait until the face says that the user is looking.
    pub is_awaited: bool,
    /// Whether the user plays the bot or both sides.
    pub is_practice: bool,
    /// Whether the game has ended, and so can be stepped through.
    pub is_over: bool,
    /// Whether its room is open, so that there is someone to speak to.
    pub can_chat: bool,
    /// Whether a rematch on another board or clock could be asked for.
    pub can_change_terms: bool,
    /// How long the game waits, if it does.
    pub waits: Option<String>,
    /// How many watch, and what becomes of what they say.
    pub audience: Option<String>,
}

/// One of the two players.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatScene {
    /// Their name.
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Name,
    /// Their rating in a rated game, such as `1512?`. Once it has ended, with the change: `1530 (+18)`.
    pub rating: Option<String>,
    /// Whether a program plays this seat, whose name need not say so.
    pub is_program: bool,
    /// How many games they have won in this room.
    pub wins: u32,
    /// Whether this is the user.
    pub is_you: bool,
    /// Whether they are to move.
    pub has_turn: bool,
    /// "away" or "left", if they are not here.
    pub absence: Option<&'static str>,
    /// Their clock, in a timed game.
    pub clock: Option<ClockScene>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockScene {
    /// The milliseconds on it.
    pub left_ms: u64,
    /// With this many or fewer, it is low.
    pub low_ms: u64,
    /// What each move adds.
    pub increment_ms: u64,
    /// Whether it is counting down.
    pub is_running: bool,
}

impl TableScene {
    pub(super) fn new(table: &Table, dialogue: &Dialogue, now: Instant) -> Self {
        let view = dialogue.shown();
        let study = dialogue.study();
        let details = view.details();
        let own = table.role.mark();
        let has_swapped = details.has_swapped() && table.role != Role::Both;
        let (game, shown) = (&table.game, study.tree.shown(&table.game));
        let (position, shown) = (shown.position().clone(), shown.moves().len());
        let is_trying =
            dialogue.is_trying() && (!position.is_finished() || study.mistake().is_some());
        let tried = study.mistake().map_or(position.turn(), |it| game.mover(it.number - 1));
        Self {
            id: table.id,
            room: details.room,
            rematches: details.rematches,
            is_own: own.is_some_and(|mark| details.players[mark].is_some()),
            past: dialogue.club.past.filter(|_| !dialogue.is_aside()),
            title: sentences::game_in_words(game.rules(), details.opening.kind),
            opening: details.opening.kind,
            is_picking: view.swap2().is_some(),
            board: game.rules(),
            clock: table.time_control(),
            moves: study.tree.moves(game).to_vec(),
            first: game.start().turn(),
            shown,
            has_stepped: study.has_stepped(),
            step: table.step,
            won: position.winning_cells(),
            lines: position.winning_lines(),
            position,
            hint: study.hint.as_ref().map(|hint| hint.cell),
            summary: study.finished_review().map(Findings::summary),
            mistakes: study.mistakes().iter().map(|mistake| mistake.number).collect(),
            study: StudyScene::new(table, dialogue),
            mistake: study.mistake().cloned(),
            seats: PerMark::from_fn(|mark| SeatScene::new(table, mark, view, now)),
            left: own.unwrap_or(if has_swapped { Mark::O } else { Mark::X }),
            draws: table.draws,
            mover: table
                .to_move()
                .filter(|_| view.wants_move() && view.swap2() != Some(Swap2::LastPick))
                .or(is_trying.then_some(tried)),
            is_watching: table.role == Role::Watcher,
            is_playing: view.is_playing(),
            is_awaited: view.is_awaited(),
            is_practice: table.is_practice(),
            is_over: view.is_over(),
            can_chat: view.situation().is_ok() && !dialogue.surroundings.is_offline,
            can_change_terms: view.can_rematch(),
            waits: sentences::game_waits(view),
            audience: sentences::audience(view),
        }
    }

    /// The last move that is on the board.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves[..self.shown].last().copied()
    }

    /// Who made the move with this index, counted from 0.
    pub fn mover_of(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.first } else { self.first.other() }
    }
}

impl SeatScene {
    fn new(table: &Table, mark: Mark, view: &View, now: Instant) -> Self {
        let player = &table.players[mark];
        let clock = table.clocks.zip(view.time_left(mark, now)).map(|(clocks, left)| ClockScene {
            left_ms: u64::try_from(left.as_millis()).unwrap_or(u64::MAX),
            low_ms: clocks.control.low().as_millis() as u64,
            increment_ms: clocks.control.increment().as_millis() as u64,
            is_running: clocks.running == Some(mark),
        });
        Self {
            name: player.name.clone(),
            rating: view.details().ratings.map(|ratings| ratings[mark].to_string()),
            is_program: view.details().programs[mark],
            wins: player.wins,
            is_you: table.role == Role::Player(mark),
            has_turn: view.to_act() == Some(mark),
            absence: match player.presence {
                Presence::Here => None,
                Presence::Left => Some("left"),
                _ => Some("away"),
            },
            clock,
        }
    }
}
