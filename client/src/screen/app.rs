//! The state of the screen, and how commands change it. Nothing here does any I/O.

use std::collections::VecDeque;
use std::fmt::Display;
use std::mem::take;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ttt_protocol::View;
use ttt_protocol::board::{Cell, Rules};
use ttt_protocol::scene::{Choice, Confirmation, Dialogue, Leaving, List, Reply};
use ttt_protocol::study::Step;
use ttt_protocol::text::{Command, Inquiry, Line, Task, clean, sentences};
use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{Extras, Pairing, Request, Wishes};
use tui_input::Input;

use super::history::HistoryList;
use super::layout::Layout;
use super::look::Look;
use super::new_game::{Elsewhere, NewGame};
use crate::invitation::Invitation;
use crate::memory::Choices;

pub(super) struct App {
    pub(super) dialogue: Dialogue,
    pub(super) options: Options,
    pub(super) mode: Mode,
    pub(super) area: Rect,
    pub(super) cursor: Cell,
    /// The top left cell in view, on a board that scrolls.
    corner: Cell,
    /// The cell that is being typed.
    pub(super) entry: String,
    /// Whether the last key was a digit that played a move.
    pub(super) played_by_digit: bool,
    /// Shown until the next key or move.
    pub(super) notice: Option<Notice>,
    /// What the host has said, until it is dismissed.
    pub(super) host_notice: Option<String>,
    pub(super) log: VecDeque<Line>,
    /// Why the link is down, while it is.
    pub(super) outage: Option<&'static str>,
    /// The number of the game that was opened from the history, until another begins.
    pub(super) recalled: Option<usize>,
    /// The servers that were joined, latest first.
    pub(super) servers: Vec<String>,
    /// The board that the cursor is on.
    board: Rules,
    pub(super) actions: Vec<Action>,
}

pub(super) struct Options {
    pub(super) look: Look,
    /// `None` when there is no server.
    pub(super) invitation: Option<Invitation>,
    pub(super) is_host: bool,
    /// `None` when the server is in this process.
    pub(super) is_encrypted: Option<bool>,
    pub(super) has_engine: bool,
    pub(super) bell: bool,
}

/// What has the keyboard.
pub(super) enum Mode {
    Board,
    Chat(Input),
    Command(Input),
    Confirm(Confirmation, Deed),
    NewGame(NewGame),
    /// With the row that is chosen. It is kept as a choice, since rows come and go.
    List(List, Option<Choice>),
    /// The sign-in code.
    Code,
    Ladder,
    History(HistoryList),
    Help,
    /// The answer to a command.
    Text(String),
}

/// Something that may need confirming first.
pub(super) enum Deed {
    Obey(Command),
    NewGame(Pairing, Wishes, Extras),
    /// With the dialog, to return to if that fails.
    Go(Elsewhere, Box<NewGame>),
}

pub(super) enum Notice {
    Info(String),
    Error(String),
}

/// Something for the loop to do.
#[derive(Debug, PartialEq)]
pub(super) enum Action {
    Send(Request),
    Perform(Task),
    Go(Elsewhere),
    Choose(Choices),
    OfferToSave,
    Bell,
    Redraw,
    Suspend,
    Quit,
}

impl App {
    pub(super) fn new(dialogue: Dialogue, options: Options) -> Self {
        Self {
            dialogue,
            options,
            mode: Mode::Board,
            area: Rect::ZERO,
            cursor: Cell::A1,
            corner: Cell::A1,
            entry: String::new(),
            played_by_digit: false,
            notice: None,
            host_notice: None,
            log: VecDeque::new(),
            outage: None,
            recalled: None,
            servers: Vec::new(),
            board: Rules::CLASSIC,
            actions: Vec::new(),
        }
    }

    /// What is on the screen.
    pub(super) fn view(&self) -> &View {
        self.dialogue.shown()
    }

    pub(super) fn is_on_board(&self) -> bool {
        matches!(self.mode, Mode::Board)
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.area, self.rules(), self.corner)
    }

    pub(super) fn resize(&mut self, area: Rect) {
        if std::mem::replace(&mut self.area, area) != area {
            self.point_at(self.cursor);
        }
    }

    /// While waiting, the mouse is left to the terminal, for copying the invitation.
    pub(super) fn wants_mouse(&self) -> bool {
        self.view().table().is_some() || !self.is_on_board()
    }

    /// How soon a running clock or countdown shows another second.
    pub(super) fn next_tick(&self, now: Instant) -> Option<Duration> {
        let view = self.view();
        let clock = view.table().and_then(|table| view.time_left(table.clocks?.running?, now));
        view.countdowns(now)
            .chain(clock)
            .chain(self.dialogue.tournament_countdown(now))
            .filter(|left| !left.is_zero())
            .map(|left| Duration::new(0, left.subsec_nanos() + 1))
            .min()
    }

    /// Moves the cursor, and scrolls to it.
    pub(super) fn point_at(&mut self, cell: Cell) {
        self.board = self.rules();
        self.cursor = self.board.index_of(cell).map_or(self.board.centre(), |_| cell);
        self.corner = self.layout().grid.corner_showing(self.cursor);
    }

    pub(super) fn obey(&mut self, command: Command, now: Instant) {
        self.attempt(Deed::Obey(self.dialogue.meaning(command)), now);
    }

    /// Does `deed`, unless the dialogue has a question to put first.
    pub(super) fn attempt(&mut self, deed: Deed, now: Instant) {
        let leaving = match &deed {
            Deed::Obey(command) => Leaving::of(command),
            Deed::NewGame(..) => Some(Leaving::NewGame),
            Deed::Go(..) => Some(Leaving::OtherServer),
        };
        match leaving.and_then(|leaving| self.dialogue.confirmation(leaving)) {
            Some(confirmation) => self.mode = Mode::Confirm(confirmation, deed),
            None => self.go_ahead(deed, now),
        }
    }

    pub(super) fn go_ahead(&mut self, deed: Deed, now: Instant) {
        self.mode = Mode::Board;
        match deed {
            Deed::Obey(command) => self.carry_out(command, now),
            Deed::Go(elsewhere, dialog) => {
                self.mode = Mode::NewGame(*dialog);
                self.actions.push(Action::Go(elsewhere));
            }
            Deed::NewGame(pairing, wishes, extras) => {
                if self.dialogue.view().is_playing() {
                    self.actions.push(Action::Send(Request::Leave));
                }
                (self.dialogue.join.wishes, self.dialogue.extras) = (wishes, extras);
                self.log.clear();
                self.carry_out(Command::Join(pairing), now);
            }
        }
    }

    fn carry_out(&mut self, command: Command, now: Instant) {
        if command == Command::ShowCode && self.dialogue.code().is_some() {
            return self.mode = Mode::Code;
        }
        match self.dialogue.obey(command, now) {
            Ok(Reply::Send(request)) => {
                match (&request, request.errand()) {
                    (Request::Browse | Request::ListGames, _) => {
                        self.move_in(List::Lobby, None, 0, now)
                    }
                    (_, Some(Errand::Mine)) => self.move_in(List::Games, None, 0, now),
                    (_, Some(Errand::History { .. })) => self.move_in(List::Past, None, 0, now),
                    (_, Some(Errand::Results { .. })) => self.move_in(List::Bouts, None, 0, now),
                    (_, Some(Errand::Ladder { .. })) => self.mode = Mode::Ladder,
                    _ => {}
                }
                self.actions.push(Action::Send(request));
            }
            Ok(Reply::Quit) => self.actions.push(Action::Quit),
            Ok(Reply::Say(lines)) => match &lines[..] {
                [] => {}
                [line] => self.inform(line),
                _ => self.mode = Mode::Text(lines.join("\n")),
            },
            Ok(Reply::Task(task)) => self.actions.push(Action::Perform(task)),
            Err(error) => self.show_error(error),
        }
    }

    /// Shows `list`, on the row that is `by` places after `chosen`, or on the first if that has
    /// gone. To go past the last of some games asks for older ones.
    pub(super) fn move_in(&mut self, list: List, chosen: Option<Choice>, by: isize, now: Instant) {
        let scene = self.dialogue.scene(now);
        let rows = scene.rows(list);
        let at = rows.iter().position(|row| Some(row.choice) == chosen);
        let at = at.map_or(0, |at| at.saturating_add_signed(by));
        let next = rows.get(at).or(rows.last()).map(|row| row.choice);
        if by > 0 && next == chosen {
            self.actions.extend(self.dialogue.rest_of(list).map(Action::Send));
        }
        self.mode = Mode::List(list, next);
    }

    pub(super) fn step(&mut self, step: Step, now: Instant) {
        self.obey(Command::Inquire(Inquiry::Step(step)), now);
        self.follow_study(now);
    }

    pub(super) fn could_not_go(&mut self, cause: &str) {
        self.notice = None;
        if let Mode::NewGame(dialog) = &mut self.mode {
            dialog.error = Some(clean(cause));
        }
    }

    /// Keeps the hint, or else the move that is being studied, in view.
    pub(super) fn follow_study(&mut self, now: Instant) {
        let table = self.dialogue.scene(now).table;
        if let Some(cell) = table.and_then(|table| table.hint.or(table.last_move())) {
            self.point_at(cell);
        }
    }

    /// What the last input left to do.
    pub(super) fn finish(&mut self) -> Vec<Action> {
        if self.board != self.rules() {
            self.point_at(self.rules().centre());
        }
        take(&mut self.actions)
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    pub(super) fn show_failure(&mut self, cause: &anyhow::Error) {
        self.show_error(clean(&format!("{cause:#}")));
    }

    pub(super) fn show_error(&mut self, cause: impl Display) {
        self.notice = Some(Notice::Error(sentences::slip(cause)));
    }
}
