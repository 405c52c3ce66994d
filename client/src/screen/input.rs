//! Keys, clicks and pastes, in each mode.

use std::mem::{replace, take};
use std::time::Instant;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use ttt_protocol::board::Cell;
use ttt_protocol::study::Step;
use ttt_protocol::text::{Command, Recall, Task, clean};

use super::app::{Action, App, Deed, Mode};
use super::draw::{self, Hit};
use super::new_game::{Decision, Elsewhere};
use super::typing::edit;

/// A letter and two digits.
const LONGEST_CELL: usize = 3;
/// Rows for a turn of the wheel, and moves for a page.
const STRIDE: isize = 3;
/// Rows of a list for a page.
const PAGE_ROWS: isize = 10;

impl App {
    pub(super) fn on_input(&mut self, event: Event, now: Instant) -> Vec<Action> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key, now),
            Event::Mouse(mouse) => self.mouse(mouse, now),
            Event::Paste(text) => {
                let text = clean(&text);
                match self.mode {
                    Mode::Chat(_) | Mode::Command(_) | Mode::NewGame(_) => {
                        text.chars().for_each(|c| self.press(KeyCode::Char(c).into(), now))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        self.finish()
    }

    fn press(&mut self, mut key: KeyEvent, now: Instant) {
        // AltGr arrives as Ctrl and Alt together, and only types a character.
        if key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) {
            key.modifiers = KeyModifiers::NONE;
        }
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            key = match key.code {
                KeyCode::Char('c')
                    if matches!(self.mode, Mode::Confirm(_, Deed::Obey(Command::Quit))) =>
                {
                    return self.go_ahead(Deed::Obey(Command::Quit), now);
                }
                KeyCode::Char('c') => return self.obey(Command::Quit, now),
                KeyCode::Char('z') => return self.actions.push(Action::Suspend),
                KeyCode::Char('l') => return self.actions.push(Action::Redraw),
                // What some terminals send for these keys.
                KeyCode::Char('j') => KeyCode::Enter.into(),
                KeyCode::Char('h') => KeyCode::Backspace.into(),
                KeyCode::Char(_) if !matches!(self.mode, Mode::Board | Mode::Help) => return,
                _ => key,
            };
        }
        match replace(&mut self.mode, Mode::Board) {
            Mode::Board => self.press_on_board(key, now),
            _ if key.code == KeyCode::Esc => {}
            Mode::Chat(text) if key.code == KeyCode::Enter && !text.value().trim().is_empty() => {
                self.run(&format!("say {text}"), now)
            }
            Mode::Chat(_) if matches!(key.code, KeyCode::Enter | KeyCode::Tab) => {}
            Mode::Chat(text) => self.mode = Mode::Chat(edit(text, key.code)),
            Mode::Command(text) if key.code == KeyCode::Enter => self.run(text.value(), now),
            Mode::Command(text) => self.mode = Mode::Command(edit(text, key.code)),
            Mode::Confirm(confirmation, deed) => match key.code {
                KeyCode::Char('y' | 'Y') => self.go_ahead(deed, now),
                KeyCode::Char(_) => {}
                _ => self.mode = Mode::Confirm(confirmation, deed),
            },
            Mode::NewGame(mut dialog) => {
                match key.code {
                    KeyCode::Up | KeyCode::BackTab => dialog.move_focus(-1),
                    KeyCode::Down | KeyCode::Tab => dialog.move_focus(1),
                    KeyCode::Left => dialog.change(-1),
                    KeyCode::Right => dialog.change(1),
                    KeyCode::Char(_) | KeyCode::Backspace => dialog.edit(key.code),
                    KeyCode::Enter => match dialog.choice() {
                        Ok(Decision::Here(pairing, wishes, extras)) => {
                            self.actions.push(Action::Choose(dialog.lasting(&wishes)));
                            return self.attempt(Deed::NewGame(pairing, wishes, extras), now);
                        }
                        Ok(Decision::Rematch(rules, clock, opening)) => {
                            return self.obey(
                                Command::RematchOn(Some(rules), Some(clock), Some(opening)),
                                now,
                            );
                        }
                        Ok(Decision::Elsewhere(to)) => {
                            if let Elsewhere::Host(wishes, _) = &to {
                                self.actions.push(Action::Choose(dialog.lasting(wishes)));
                            }
                            return self.attempt(Deed::Go(to, dialog.into()), now);
                        }
                        Err(error) => dialog.error = Some(error.to_string()),
                    },
                    _ => {}
                }
                self.mode = Mode::NewGame(dialog);
            }
            Mode::List(list, chosen) => match (key.code, chosen) {
                (KeyCode::Enter, Some(choice)) => self.obey(choice.command(), now),
                (KeyCode::Up, _) => self.move_in(list, chosen, -1, now),
                (KeyCode::Down, _) => self.move_in(list, chosen, 1, now),
                (KeyCode::PageUp, _) => self.move_in(list, chosen, -PAGE_ROWS, now),
                (KeyCode::PageDown, _) => self.move_in(list, chosen, PAGE_ROWS, now),
                _ => self.mode = Mode::List(list, chosen),
            },
            Mode::History(mut list) => match list.number(list.at) {
                Some(number) if key.code == KeyCode::Enter => self.open_game(number, now),
                _ => {
                    list.press(key.code);
                    self.mode = Mode::History(list);
                }
            },
            // Any key closes these, and one that the help lists does its work too.
            Mode::Help if key.code != KeyCode::Char('?') => self
                .shortcut_for(key)
                .into_iter()
                .for_each(|shortcut| self.run_shortcut(shortcut, now)),
            Mode::Help | Mode::Code | Mode::Ladder | Mode::Text(_) => {}
        }
    }

    fn press_on_board(&mut self, key: KeyEvent, now: Instant) {
        self.notice = None;
        self.host_notice.take_if(|_| key.code == KeyCode::Esc);
        let follows_digit = take(&mut self.played_by_digit);
        if let Some(shortcut) = self.shortcut_for(key) {
            self.entry.clear();
            return self.run_shortcut(shortcut, now);
        }
        let Some(table) = self.dialogue.scene(now).table else { return };
        let is_typing = matches!(key.code, KeyCode::Char(_) | KeyCode::Backspace)
            && key.code != KeyCode::Char(' ')
            || !self.entry.is_empty();
        // Where a move is wanted the arrows point at a cell, and otherwise they step through the moves.
        if table.is_over && !table.study.wants_cell() && !(table.study.is_trying && is_typing) {
            return match key.code {
                KeyCode::Left => self.step(Step::Back, now),
                KeyCode::Right => self.step(Step::On, now),
                KeyCode::Home => self.step(Step::To(0), now),
                KeyCode::End | KeyCode::Esc => self.step(Step::End, now),
                KeyCode::Up if table.mistakes.is_empty() => self.shift((0, -STRIDE)),
                KeyCode::Down if table.mistakes.is_empty() => self.shift((0, STRIDE)),
                KeyCode::Up => self.step(Step::PreviousMistake, now),
                KeyCode::Down => self.step(Step::NextMistake, now),
                _ => {}
            };
        }
        match key.code {
            KeyCode::Left => self.shift((-1, 0)),
            KeyCode::Right => self.shift((1, 0)),
            KeyCode::Up => self.shift((0, -1)),
            KeyCode::Down => self.shift((0, 1)),
            KeyCode::Esc => self.entry.clear(),
            KeyCode::Backspace => {
                self.entry.pop();
                self.follow_entry();
            }
            // A space may stand inside a cell's name, and an Enter after a digit is only habit.
            KeyCode::Char(' ') if self.entry.len() == 1 => {}
            KeyCode::Enter if follows_digit => {}
            KeyCode::Enter | KeyCode::Char(' ') if self.entry.is_empty() => {
                self.obey(Command::Play(self.cursor), now)
            }
            KeyCode::Enter | KeyCode::Char(' ') => {
                let entry = take(&mut self.entry);
                self.run(&entry, now);
            }
            KeyCode::Char(c)
                if c.is_ascii_alphanumeric() && !key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                self.type_cell(c, now)
            }
            _ => {}
        }
    }

    /// A letter starts a cell afresh, and digits follow it. On 3x3, a digit alone plays at once.
    fn type_cell(&mut self, c: char, now: Instant) {
        if c.is_ascii_alphabetic() {
            if self.may_be_chatting() {
                self.inform("To chat, press Tab first. Esc clears what you typed.");
            }
            self.entry.clear();
        }
        if self.entry.len() < LONGEST_CELL {
            self.entry.push(c.to_ascii_lowercase());
        }
        self.follow_entry();
        if c.is_ascii_digit() && self.entry.len() == 1 && self.rules().has_numbered_cells() {
            let entry = take(&mut self.entry);
            self.played_by_digit = true;
            self.run(&entry, now);
        }
    }

    fn follow_entry(&mut self) {
        let rules = self.rules();
        let is_column =
            self.entry.len() == 1 && self.entry.chars().all(|c| c.is_ascii_alphabetic());
        let name = if is_column {
            format!("{}{}", self.entry, self.cursor.row() + 1)
        } else {
            self.entry.clone()
        };
        if let Ok(cell) = rules.parse_cell(&name) {
            self.point_at(cell);
        }
    }

    fn shift(&mut self, (columns, rows): (isize, isize)) {
        let last = self.rules().last_cell();
        let column = self.cursor.column().saturating_add_signed(columns).min(last.column());
        let row = self.cursor.row().saturating_add_signed(rows).min(last.row());
        self.entry.clear();
        self.point_at(Cell::new(column, row).unwrap_or(last));
    }

    fn run(&mut self, line: &str, now: Instant) {
        match self.dialogue.parse(line) {
            Ok(Command::Enter) => {}
            Ok(command) => self.obey(command, now),
            Err(error) => self.show_error(error),
        }
    }

    fn open_game(&mut self, number: usize, now: Instant) {
        self.obey(Command::Task(Task::Recall(Recall::Finished(number))), now);
    }

    fn mouse(&mut self, mouse: MouseEvent, now: Instant) {
        let hit = draw::hit(self, Position::new(mouse.column, mouse.row), now);
        let is_history = matches!(self.mode, Mode::History(_));
        match (mouse.kind, hit) {
            // The board must not scroll under the pointer.
            (MouseEventKind::Moved, Some(Hit::Cell(cell))) if self.entry.is_empty() => {
                self.cursor = cell
            }
            (MouseEventKind::ScrollUp, _) if self.is_on_board() => self.shift((0, -STRIDE)),
            (MouseEventKind::ScrollDown, _) if self.is_on_board() => self.shift((0, STRIDE)),
            (MouseEventKind::ScrollUp, _) if is_history => self.press(KeyCode::Up.into(), now),
            (MouseEventKind::ScrollDown, _) if is_history => self.press(KeyCode::Down.into(), now),
            (MouseEventKind::Down(MouseButton::Left), Some(hit)) => self.click(hit, now),
            _ => {}
        }
    }

    fn click(&mut self, hit: Hit, now: Instant) {
        self.notice = None;
        self.entry.clear();
        match (hit, &mut self.mode) {
            (Hit::Cell(cell), _) => {
                self.cursor = cell;
                self.obey(Command::Play(cell), now);
            }
            (Hit::Shortcut(shortcut), _) => self.run_shortcut(shortcut, now),
            (Hit::Key(code), _) => self.press(code.into(), now),
            (Hit::DialogRow(row, by), Mode::NewGame(dialog)) => {
                dialog.focus = row;
                dialog.change(by);
            }
            (Hit::Game(number), _) => self.open_game(number, now),
            (Hit::DialogRow(..), _) => {}
        }
    }
}
