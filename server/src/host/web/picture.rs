//! All that the page draws, as JSON. `web/types.d.ts` has the same shapes, and neither is promised
//! beyond one release.

use std::time::Instant;

use serde::Serialize;
use ttt_protocol::board::{Cell, Mark, Rules};
use ttt_protocol::text::{Choice, Dialogue, Line, sentences};
use ttt_protocol::wire::{
    GameId, Name, Pairing, Presence, Role, RoomWord, SeekId, Table, TimeControl,
};
use ttt_protocol::{Record, View};

use super::coach::Advice;
use super::files::RELEASE;
use crate::invitation;

#[derive(Serialize)]
pub(super) struct Picture<'a> {
    release: &'static str,
    status: String,
    /// What is worth saying for as long as it holds.
    note: Option<String>,
    /// Whether the note counts down, so that the page should ask again each second.
    counting: bool,
    waiting: bool,
    room: Option<&'a RoomWord>,
    /// Each entry of the lobby, with its number.
    seeks: Vec<(SeekId, String)>,
    games: Vec<(GameId, String)>,
    table: Option<TablePicture<'a>>,
    #[serde(flatten)]
    news: &'a News,
}

/// What the page is told once.
#[derive(Default, Serialize)]
pub(super) struct News {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) log: Vec<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) invitation: Option<Box<Invitation>>,
    /// The error is for want of the right password.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) needs_password: bool,
    /// The server is closing the socket, and the page should not open another unasked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goodbye: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) advice: Option<Advice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) record: Option<Box<Record>>,
}

#[derive(Serialize)]
pub(super) struct Invitation {
    link: String,
    /// Rows of modules, with a space for each light one.
    qr: String,
}

#[derive(Serialize)]
struct TablePicture<'a> {
    id: Option<GameId>,
    title: String,
    board: Rules,
    clock: Option<TimeControl>,
    width: usize,
    height: usize,
    /// The marks that the game began with.
    start: Vec<(Cell, Mark)>,
    first: Mark,
    moves: &'a [Cell],
    step: u32,
    /// The winning cells, and the ends of each line of them.
    won: Vec<Cell>,
    lines: Vec<[Cell; 2]>,
    players: [PlayerPicture<'a>; 2],
    draws: u32,
    turn: Option<Mark>,
    winner: Option<Mark>,
    watching: bool,
    practice: bool,
    over: bool,
    wants_move: bool,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct PlayerPicture<'a> {
    name: &'a Name,
    wins: u32,
    you: bool,
    here: bool,
    clock: Option<ClockPicture>,
}

#[derive(Serialize)]
struct ClockPicture {
    left_ms: u128,
    low_ms: u128,
    running: bool,
}

impl Invitation {
    /// `page` is the link by which a friend reaches this server.
    pub(super) fn new(page: &str, word: &RoomWord) -> Self {
        let link = invitation::room_link(page, word);
        Self { qr: invitation::qr::<char>(&link), link }
    }
}

impl<'a> Picture<'a> {
    pub(super) fn new(dialogue: &'a Dialogue, news: &'a News, now: Instant) -> Self {
        let view = dialogue.view();
        let room = if let Pairing::Room(word) = &dialogue.join.pairing { Some(word) } else { None };
        Self {
            release: &RELEASE,
            status: sentences::status(view),
            note: sentences::standing(view, now),
            counting: view.countdowns(now).next().is_some(),
            waiting: view.waiting().is_some(),
            room,
            seeks: view
                .seeks()
                .map(|it| {
                    (it.id, format!("{} · {}", it.name, sentences::terms(it.rules, it.clock)))
                })
                .collect(),
            games: view
                .games()
                .iter()
                .map(|it| {
                    (
                        it.id,
                        format!("{} against {} · {}", it.names.x, it.names.o, it.rules.in_words()),
                    )
                })
                .collect(),
            table: view.table().map(|table| TablePicture::new(table, view, now)),
            news,
        }
    }
}

impl<'a> TablePicture<'a> {
    fn new(table: &'a Table, view: &View, now: Instant) -> Self {
        let (rules, start) = (table.game.rules(), table.game.start());
        let player = |mark| PlayerPicture {
            name: &table.players[mark].name,
            wins: table.players[mark].wins,
            you: table.role == Role::Player(mark),
            here: table.players[mark].presence == Presence::Here,
            clock: table.clocks.zip(view.time_left(mark, now)).map(|(clocks, left)| ClockPicture {
                left_ms: left.as_millis(),
                low_ms: clocks.control.low().as_millis(),
                running: clocks.running == Some(mark),
            }),
        };
        Self {
            id: table.id,
            title: rules.in_words(),
            board: rules,
            clock: table.clocks.map(|clocks| clocks.control),
            width: rules.width(),
            height: rules.height(),
            start: rules
                .cells()
                .filter_map(|cell| Some((cell, start.board().get(cell)?)))
                .collect(),
            first: start.turn(),
            moves: table.game.moves(),
            step: table.step,
            won: table.game.position().winning_cells(),
            lines: table.game.position().winning_lines(),
            players: Mark::ALL.map(player),
            draws: table.draws,
            turn: table.to_move(),
            winner: table.ending.and_then(|ending| ending.winner),
            watching: table.role == Role::Watcher,
            practice: table.is_practice(),
            over: view.is_over(),
            wants_move: view.wants_move(),
            choices: Choice::ALL.into_iter().filter(|choice| choice.is_open(view)).collect(),
        }
    }
}
