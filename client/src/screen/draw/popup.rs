//! The dialogs that lie over the board.

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};
use ttt_protocol::text::sentences;
use unicode_width::UnicodeWidthStr;

use super::canvas::{shorten, wrap};
use super::footer::{self, KeyLabel};
use super::{Canvas, Hit, history};
use crate::screen::app::{App, GivingUp, Mode};
use crate::screen::lobby::{self, Entry};
use crate::screen::look::{BAD, QUIET, STRONG};
use crate::screen::new_game::{NewGame, Row};

const SETUP_WIDTH: u16 = 48;
const LABEL_WIDTH: u16 = 11;
/// The frame, a blank row, and the keys.
pub(super) const CHROME_HEIGHT: u16 = 4;

pub(super) fn draw(app: &App, canvas: &mut Canvas<'_>) {
    let close = [KeyLabel::new("Esc", "close", KeyCode::Esc)];
    match &app.mode {
        Mode::Board | Mode::Chat(_) | Mode::Command(_) => {}
        Mode::Help => drop(popup(" Help ", help(app), &close, canvas)),
        Mode::Text(text) => {
            popup("", textwrap::dedent(text).lines().map(Line::raw).collect(), &close, canvas);
        }
        Mode::NewGame(dialog) => new_game(dialog, canvas),
        Mode::Lobby(chosen) => lobby(app, *chosen, canvas),
        Mode::History(list) => history::draw(list, canvas),
        Mode::Confirm(giving_up) => {
            let resigns = app.view().is_playing() && !app.dialogue.abilities.is_offline;
            let (question, yes) = match giving_up {
                GivingUp::Resign => ("Resign this game?", "resign"),
                GivingUp::Quit if resigns => ("Quit? That resigns this game.", "quit"),
                GivingUp::Quit => ("Quit?", "quit"),
                GivingUp::Recall(_) if resigns => {
                    ("Open that game? That resigns this one.", "open")
                }
                GivingUp::Recall(_) if app.dialogue.abilities.is_offline => {
                    ("Open that game?", "open")
                }
                GivingUp::Recall(_) => ("Open that game? That leaves this server.", "open"),
                GivingUp::Go(..) if !resigns => ("Go to another server?", "go"),
                GivingUp::NewGame(..) | GivingUp::Go(..) => {
                    ("Start a new game? That resigns this one.", "start")
                }
            };
            let mut lines = vec![Line::styled(question, STRONG).centered()];
            if let (GivingUp::Quit | GivingUp::Go(..) | GivingUp::Recall(_), Some(warning)) =
                (giving_up, &app.leaving_warning)
            {
                lines.push(Line::styled(warning.clone(), BAD).centered());
            }
            let keys = [
                KeyLabel::new("y", yes, KeyCode::Char('y')),
                KeyLabel::new("n", "keep playing", KeyCode::Char('n')),
            ];
            popup("", lines, &keys, canvas);
        }
    }
}

/// Draws `lines` and `keys` in a frame, and returns where the lines are.
pub(super) fn popup(
    title: &str,
    lines: Vec<Line<'_>>,
    keys: &[KeyLabel],
    canvas: &mut Canvas<'_>,
) -> Rect {
    const LEAST_WIDTH: usize = 26;
    let width = lines.iter().map(Line::width).max().unwrap_or(0).clamp(LEAST_WIDTH, 200) as u16 + 6;
    let area = canvas.area().centered(
        Constraint::Length(width),
        Constraint::Length(lines.len() as u16 + CHROME_HEIGHT),
    );
    let padding = Padding::horizontal(if area.width < width { 0 } else { 2 });
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(Span::styled(title, STRONG))
        .padding(padding);
    let inside = frame.inner(area);
    let lines = fit(lines, inside);
    canvas.recede();
    canvas.render(Clear, area);
    canvas.render(Paragraph::new(lines).block(frame), area);
    if inside.height > 1 {
        footer::row(keys, Rect { y: inside.bottom() - 1, height: 1, ..inside }, canvas);
    }
    inside
}

/// Marks with an ellipsis whatever a small window has no room for, above the keys.
fn fit(mut lines: Vec<Line<'_>>, inside: Rect) -> Vec<Line<'_>> {
    let (width, height) = (usize::from(inside.width), usize::from(inside.height.saturating_sub(1)));
    if lines.len() > height {
        lines.truncate(height.saturating_sub(1));
        lines.push(Line::styled("… a bigger window shows more", QUIET));
    }
    for line in &mut lines {
        let excess = line.width().saturating_sub(width);
        if let Some(last) = line.spans.last_mut().filter(|_| excess > 0) {
            last.content = shorten(&last.content, last.width().saturating_sub(excess)).into();
        }
    }
    lines
}

fn help(app: &App) -> Vec<Line<'static>> {
    let entry = |key: &str, meaning: &str| {
        Line::from(vec![Span::styled(format!("{key:>7}  "), STRONG), Span::raw(meaning.to_owned())])
    };
    let rules = app.rules();
    let mut lines = vec![
        Line::raw(format!("Get {} in a row: across, down or diagonally.", rules.k())),
        Line::default(),
    ];
    if app.view().is_playing() {
        lines.push(entry("click", "play a cell"));
        lines.push(entry("←↑↓→", "move, then Enter or Space to play"));
        lines.push(entry(&rules.centre().to_string(), "type a cell, then Enter"));
        lines.extend(rules.has_numbered_cells().then(|| entry("1-9", "play that cell at once")));
    } else if app.view().is_over() {
        lines.push(entry("← →", "step through the game"));
        lines.push(entry("↑ ↓", "go to a mistake, after a review"));
    }
    lines
        .extend(app.shortcuts().map(|shortcut| entry(&app.key_name(shortcut), shortcut.meaning())));
    if !app.has_free_letters() {
        lines.push(Line::styled("^ is Ctrl: on a wide board, letters name cells.", QUIET));
    }
    lines
}

fn new_game(dialog: &NewGame, canvas: &mut Canvas<'_>) {
    let rows = dialog.rows();
    let width = SETUP_WIDTH.min(canvas.area().width.saturating_sub(2));
    let room = usize::from(width.saturating_sub(LABEL_WIDTH + 4));
    let line = |&row| {
        let (label, choice) = dialog.show(row);
        let choice = shorten(&choice, room);
        let spare = room.saturating_sub(choice.width());
        let [less, more] = if let Row::Recent(_) = row { [' '; 2] } else { ['◂', '▸'] };
        let choice = format!(
            "{less} {}{choice}{} {more}",
            " ".repeat(spare / 2),
            " ".repeat(spare - spare / 2)
        );
        let style = if row == dialog.focus { STRONG.reversed() } else { Style::new() };
        Line::from(vec![
            Span::raw(format!("{label:<0$}", LABEL_WIDTH.into())),
            Span::styled(choice, style),
        ])
    };
    let mut lines: Vec<Line<'_>> =
        [Line::default()].into_iter().chain(rows.iter().map(line)).collect();
    // As tall for every opponent, so that the dialog stays still.
    lines.resize(7, Line::default());
    let (text, style) =
        dialog.error.as_deref().map_or((dialog.explanation(), QUIET), |error| (error, BAD));
    lines.extend(wrap(text, width).into_iter().map(|line| Line::styled(line, style).centered()));
    let keys = [
        KeyLabel::new("↑↓←→", "choose", None),
        KeyLabel::new("Enter", "start", KeyCode::Enter),
        KeyLabel::new("Esc", "cancel", KeyCode::Esc),
    ];
    let area = popup(" New game ", lines, &keys, canvas);
    for (row, y) in rows.into_iter().zip(area.y + 1..area.bottom().saturating_sub(1)) {
        canvas.on_click(Rect { y, height: 1, ..area }, Hit::Choice(row, 1));
        canvas.on_click(Rect::new(area.x + LABEL_WIDTH - 1, y, 4, 1), Hit::Choice(row, -1));
    }
}

fn lobby(app: &App, chosen: Option<Entry>, canvas: &mut Canvas<'_>) {
    let entries = lobby::entries(app.view());
    let at = entries.iter().position(|&(entry, _)| Some(entry) == chosen).unwrap_or(0);
    let height = usize::from(canvas.area().height.saturating_sub(CHROME_HEIGHT)).max(1);
    let shown = || entries.iter().skip((at + 1).saturating_sub(height)).take(height);
    let line = |(entry, text): &(Entry, String)| {
        Line::styled(
            text.clone(),
            if Some(*entry) == chosen { STRONG.reversed() } else { Style::new() },
        )
    };
    let mut lines: Vec<_> = shown().map(line).collect();
    lines.extend(entries.is_empty().then(|| Line::raw(sentences::EMPTY_LOBBY)));
    let keys = [
        KeyLabel::new("↑↓", "choose", None),
        KeyLabel::new(
            "Enter",
            if let Some(Entry::Seek(_)) = chosen { "play" } else { "watch" },
            KeyCode::Enter,
        ),
        KeyLabel::new("Esc", "close", KeyCode::Esc),
    ];
    let area = popup(" Lobby ", lines, &keys, canvas);
    for (&(entry, _), y) in shown().zip(area.y..area.bottom()) {
        canvas.on_click(Rect { y, height: 1, ..area }, Hit::Entry(entry));
    }
}
