//! The new-game dialog's choices.

use crossterm::event::KeyCode;
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, Opening, Rules};
use ttt_protocol::scene::{BOARDS, CLOCKS, OPENINGS, Preset};
use ttt_protocol::wire::{Extras, Join, Pairing, RoomWord, Start, TimeControl, Wishes};
use ttt_server::cli::playable_board;

use super::typing::edit;
use crate::memory::Choices;

pub(super) struct NewGame {
    pub(super) focus: Row,
    opponent: GameKind,
    level: Level,
    side: Mark,
    /// One of [`BOARDS`], or whatever has been typed.
    board: String,
    is_own_board: bool,
    extras: Extras,
    clock: String,
    /// `None` when there is no server to meet anyone on.
    word: Option<String>,
    is_host: bool,
    can_rematch: bool,
    /// The server to join, as it was typed or pasted.
    address: String,
    /// The servers that were joined, latest first.
    pub(super) servers: Vec<String>,
    pub(super) error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Opponent,
    Level,
    Word,
    Address,
    /// One of the servers that were joined.
    Recent(usize),
    Side,
    Board,
    Opening,
    Clock,
    Rated,
}

/// The kind of game to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GameKind {
    Same,
    Bot,
    HotSeat,
    Anyone,
    Friend,
    Host,
    Join,
}

/// What the dialog comes to.
pub(super) enum Decision {
    /// A game on the present server.
    Here(Pairing, Wishes, Extras),
    Rematch(Rules, Option<TimeControl>, Opening),
    Elsewhere(Elsewhere),
}

#[derive(Debug, PartialEq)]
pub(super) enum Elsewhere {
    Host(Wishes, Extras),
    /// An address, or an invitation's line.
    Join(String),
}

impl NewGame {
    /// Starts from the last game that was asked for, on `rules` and `clock`. `word` is offered for a room.
    pub(super) fn new(
        last: &Join,
        extras: Extras,
        rules: Rules,
        clock: Option<TimeControl>,
        word: Option<&RoomWord>,
        is_host: bool,
    ) -> Self {
        let (opponent, level, word) = match &last.pairing {
            Pairing::Bot { level, .. } => (GameKind::Bot, *level, word),
            Pairing::HotSeat => (GameKind::HotSeat, Level::default(), word),
            Pairing::Room(word) => (GameKind::Friend, Level::default(), Some(word)),
            Pairing::Anyone | Pairing::Untimed | Pairing::Seek(_) => {
                (GameKind::Anyone, Level::default(), word)
            }
            // The dialog offers no other kind, and so starts on its first.
            _ => (GameKind::Bot, Level::default(), word),
        };
        let board = rules.to_string();
        Self {
            focus: Row::Opponent,
            opponent,
            level,
            // In a game from a position, the side was not chosen.
            side: last
                .wishes
                .side
                .filter(|_| !matches!(last.wishes.start, Some(Start::From(_))))
                .unwrap_or(Mark::X),
            is_own_board: BOARDS.iter().all(|preset| preset.value != board),
            board,
            extras,
            clock: clock.map(|clock| clock.to_string()).unwrap_or_default(),
            word: word.map(RoomWord::to_string),
            is_host,
            can_rematch: false,
            address: String::new(),
            servers: Vec::new(),
            error: None,
        }
    }

    /// Starts on the same opponent, who is still here.
    pub(super) fn with_rematch(self) -> Self {
        Self { opponent: GameKind::Same, can_rematch: true, ..self }
    }

    /// The rows that matter for this opponent.
    pub(super) fn rows(&self) -> Vec<Row> {
        let particular: &[Row] = match self.opponent {
            GameKind::Bot => &[Row::Level, Row::Side],
            GameKind::HotSeat | GameKind::Same => &[],
            GameKind::Anyone | GameKind::Host => &[Row::Side],
            GameKind::Join => {
                let recent = (0..self.servers.len()).map(Row::Recent);
                return [Row::Opponent, Row::Address].into_iter().chain(recent).collect();
            }
            GameKind::Friend => &[Row::Word, Row::Side],
        };
        let is_invitation = matches!(self.opponent, GameKind::Friend | GameKind::Host);
        let rated: &[Row] = if is_invitation { &[Row::Rated] } else { &[] };
        [&[Row::Opponent], particular, &[Row::Board, Row::Opening, Row::Clock], rated].concat()
    }

    pub(super) fn move_focus(&mut self, rows: isize) {
        self.focus = cycle(&self.rows(), &self.focus, rows);
    }

    /// Takes the next or the previous choice in the row that has the focus.
    pub(super) fn change(&mut self, by: isize) {
        self.error = None;
        match self.focus {
            Row::Opponent => {
                use GameKind::*;
                let all: &[GameKind] = match (&self.word, self.is_host) {
                    (None, _) => &[Bot, HotSeat, Host, Join],
                    (Some(_), true) => &[Bot, HotSeat, Anyone, Friend, Join],
                    (Some(_), false) => &[Bot, HotSeat, Anyone, Friend, Host, Join],
                };
                let same: &[GameKind] = if self.can_rematch { &[Same] } else { &[] };
                self.opponent = cycle(&[same, all].concat(), &self.opponent, by);
            }
            Row::Level => self.level = cycle(Level::ALL, &self.level, by),
            Row::Word | Row::Address | Row::Recent(_) => {}
            Row::Side => self.side = self.side.other(),
            Row::Board => {
                let all: Vec<&str> = BOARDS.iter().map(|preset| preset.value).chain([""]).collect();
                self.board =
                    cycle(&all, &if self.is_own_board { "" } else { self.board.as_str() }, by)
                        .to_owned();
                self.is_own_board = self.board.is_empty();
                self.extras.opening = self.preset().map(|it| it.opening).unwrap_or_default();
            }
            Row::Opening => self.extras.opening = cycle(Opening::ALL, &self.extras.opening, by),
            Row::Rated => self.extras.is_rated = !self.extras.is_rated,
            Row::Clock => {
                let all = Vec::from_iter(CLOCKS.iter().map(|preset| preset.value));
                self.clock = cycle(&all, &self.clock.as_str(), by).to_owned();
            }
        }
    }

    /// Types into the address, the room word, or one's own board.
    pub(super) fn edit(&mut self, key: KeyCode) {
        self.error = None;
        let text = match (&mut self.word, self.focus) {
            _ if self.opponent == GameKind::Join => {
                self.focus = Row::Address;
                &mut self.address
            }
            (Some(word), Row::Word) => word,
            (_, Row::Board) if self.is_own_board || matches!(key, KeyCode::Char('0'..='9')) => {
                if !std::mem::replace(&mut self.is_own_board, true) {
                    self.board.clear();
                }
                &mut self.board
            }
            _ => return,
        };
        *text = edit(text.as_str().into(), key).into();
    }

    /// A row's label, and its choice.
    pub(super) fn show(&self, row: Row) -> (&'static str, String) {
        match row {
            Row::Opponent => ("Opponent", self.opponent.words().0.to_owned()),
            Row::Level => ("Level", self.level.to_string()),
            Row::Word => ("Room word", self.word.clone().unwrap_or_default()),
            Row::Address => ("Server", format!("{}_", self.address)),
            Row::Recent(at) => (if at == 0 { "Recent" } else { "" }, self.servers[at].clone()),
            Row::Side => {
                ("You play", if self.side == Mark::X { "X, first" } else { "O, second" }.to_owned())
            }
            Row::Board => (
                "Board",
                self.preset().map_or(format!("your own: {}_", self.board), |preset| {
                    preset.name.to_lowercase()
                }),
            ),
            Row::Opening => ("Start", self.opening().name.to_lowercase()),
            Row::Rated => ("Rated", if self.extras.is_rated { "yes" } else { "no" }.to_owned()),
            Row::Clock => (
                "Clock",
                if self.clock.is_empty() { "none".to_owned() } else { self.clock.clone() },
            ),
        }
    }

    /// A line about the choice that has the focus.
    pub(super) fn explanation(&self) -> &'static str {
        match self.focus {
            Row::Opponent => self.opponent.words().1,
            Row::Level => self.level.description(),
            Row::Word => "Keep this word, or type your friend's.",
            Row::Address => "Type HOST:PORT, or paste an invitation's line.",
            Row::Recent(_) => "Enter joins this server again.",
            Row::Side => "A rematch swaps sides.",
            Row::Board => {
                self.preset().map_or("Type width x height : in a row, such as 7x6:4.", |preset| {
                    preset.description
                })
            }
            Row::Opening => self.opening().description,
            Row::Rated => "A rated game counts for the server's ladder.",
            Row::Clock => "Minutes each, and seconds added with each move.",
        }
    }

    /// Whom and what to play, or why that cannot be.
    pub(super) fn choice(&self) -> Result<Decision, Box<dyn std::error::Error>> {
        let wishes = playable_board(&self.board).map(|rules| Wishes {
            start: Some(Start::Empty(rules)),
            clock: self.clock.parse().ok(),
            side: Some(self.side),
            first: None,
        });
        if let (Ok(wishes), true) = (&wishes, self.opponent != GameKind::Join) {
            self.extras.opening.check(wishes.rules())?;
        }
        let extras = Extras {
            is_rated: self.extras.is_rated && self.rows().contains(&Row::Rated),
            ..self.extras
        };
        let pairing = match self.opponent {
            GameKind::Bot => Pairing::Bot { level: self.level, seed: None },
            GameKind::HotSeat => Pairing::HotSeat,
            GameKind::Anyone if self.clock.is_empty() => Pairing::Untimed,
            GameKind::Anyone => Pairing::Anyone,
            GameKind::Friend => Pairing::Room(self.word.as_deref().unwrap_or_default().parse()?),
            GameKind::Same => {
                return Ok(Decision::Rematch(
                    wishes?.rules(),
                    self.clock.parse().ok(),
                    extras.opening,
                ));
            }
            GameKind::Host => return Ok(Decision::Elsewhere(Elsewhere::Host(wishes?, extras))),
            GameKind::Join => {
                let address = if let Row::Recent(at) = self.focus {
                    &self.servers[at]
                } else {
                    &self.address
                };
                return Ok(Decision::Elsewhere(Elsewhere::Join(address.clone())));
            }
        };
        Ok(Decision::Here(pairing, wishes?, extras))
    }

    /// What the next start takes from the rows in view, which have come to these `wishes`.
    pub(super) fn lasting(&self, wishes: &Wishes) -> Choices {
        let has = |row| self.rows().contains(&row);
        Choices {
            board: Some(wishes.rules()),
            opening: self.extras.opening,
            level: has(Row::Level).then_some(self.level),
            side: has(Row::Side).then_some(self.side),
            ..Choices::default()
        }
    }

    fn opening(&self) -> &'static Preset {
        OPENINGS.iter().find(|it| it.value == self.extras.opening.name()).unwrap_or(&OPENINGS[0])
    }

    fn preset(&self) -> Option<&'static Preset> {
        BOARDS.iter().find(|preset| !self.is_own_board && preset.value == self.board)
    }
}

impl GameKind {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Same => ("the same again", "They are asked, and the score goes on."),
            Self::Bot => ("the bot", "It gives hints, and lets you undo."),
            Self::HotSeat => ("hot seat", "Two people take turns at this keyboard."),
            Self::Anyone => ("anyone", "The next person who wants this board."),
            Self::Friend => ("a friend", "Whoever gives the same room word."),
            Self::Host => ("a friend: host a game", "They scan a code, and play in their browser."),
            Self::Join => ("join a server", "A friend's, or any that you know of."),
        }
    }
}

/// The choice that is `by` places after `current`, going round. An unknown one counts as the first.
fn cycle<T: PartialEq<U> + Copy, U>(choices: &[T], current: &U, by: isize) -> T {
    let at = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[(at as isize + by).rem_euclid(choices.len() as isize) as usize]
}
