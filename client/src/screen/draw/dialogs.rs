//! The dialogs that lie over the board.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ttt_protocol::scene::{Confirmation, Scene};
use ttt_protocol::text::{Face, standings};
use unicode_width::UnicodeWidthStr;

use super::canvas::{shorten, wrap};
use super::footer::KeyLabel;
use super::popup::{CHROME_HEIGHT, popup};
use super::{Canvas, Hit, history, player};
use crate::screen::app::{App, Mode};
use crate::screen::look::{BAD, QUIET, STRONG};
use crate::screen::new_game::{NewGame, Row};
use crate::screen::shortcut::Shortcut;

const SETUP_WIDTH: u16 = 48;
const LABEL_WIDTH: u16 = 11;

pub(super) fn draw(app: &App, scene: &Scene, canvas: &mut Canvas<'_>) {
    let close = [KeyLabel::new("Esc", "close", KeyCode::Esc)];
    match &app.mode {
        Mode::Board | Mode::Chat(_) | Mode::Command(_) => {}
        Mode::Help => drop(popup(" Help ", help(app, scene), &close, canvas)),
        Mode::Text(text) => {
            popup("", textwrap::dedent(text).lines().map(Line::raw).collect(), &close, canvas);
        }
        Mode::NewGame(dialog) => new_game(dialog, canvas),
        Mode::List(list, chosen) => player::list(scene, *list, *chosen, canvas),
        Mode::Ladder => ladder(app, &close, canvas),
        Mode::Code => player::code(app, &close, canvas),
        Mode::History(list) => history::draw(list, canvas),
        Mode::Confirm(Confirmation { question, warning, yes }, _) => {
            let mut lines = vec![Line::styled(question, STRONG).centered()];
            let warning =
                warning.iter().flat_map(|text| wrap(text, canvas.area().width.saturating_sub(8)));
            lines.extend(warning.map(|row| Line::styled(row, BAD).centered()));
            let keys = [
                KeyLabel::new("y", yes, KeyCode::Char('y')),
                KeyLabel::new(
                    "n",
                    if app.view().is_playing() { "keep playing" } else { "no" },
                    KeyCode::Char('n'),
                ),
            ];
            popup("", lines, &keys, canvas);
        }
    }
}

fn ladder(app: &App, keys: &[KeyLabel], canvas: &mut Canvas<'_>) {
    let Some(ladder) = app.dialogue.ladder() else { return };
    // The heading, the user's own row and the last line take three more.
    let most = canvas.area().height.saturating_sub(CHROME_HEIGHT + 3).into();
    let width = canvas.area().width.saturating_sub(6);
    let lines = standings::ladder(ladder, most, Face::FullScreen);
    let lines =
        if ladder.rungs.is_empty() { wrap(&lines.concat(), width.min(SETUP_WIDTH)) } else { lines };
    popup(
        &format!(" {} ", standings::ladder_title(ladder)),
        lines.into_iter().map(Line::raw).collect(),
        keys,
        canvas,
    );
}

fn help(app: &App, scene: &Scene) -> Vec<Line<'static>> {
    let entry = |key: &str, meaning: &str| {
        Line::from(vec![Span::styled(format!("{key:>7}  "), STRONG), Span::raw(meaning.to_owned())])
    };
    let rules = app.dialogue.tournament_rules().unwrap_or_else(|| app.rules());
    let mut lines = vec![
        Line::raw(format!("Get {}: across, down or diagonally.", rules.aim())),
        Line::default(),
    ];
    if scene.table.as_ref().is_some_and(|table| table.is_playing) {
        lines.push(entry("click", "play a cell"));
        lines.push(entry("←↑↓→", "move, then Enter or Space to play"));
        lines.push(entry(&rules.centre().to_string(), "type a cell, then Enter"));
        lines.extend(rules.has_numbered_cells().then(|| entry("1-9", "play that cell at once")));
    } else if scene.table.as_ref().is_some_and(|table| table.is_over) {
        lines.push(entry("← →", "step through the game"));
        lines.push(entry("↑ ↓", "go to a mistake, after a review"));
    }
    if scene.tournament.as_ref().is_some_and(|it| it.is_organiser) {
        lines.push(entry("/remove", "with a name, take that entrant out"));
    }
    let shortcuts =
        app.shortcuts().into_iter().filter(|&(it, is_enabled)| is_enabled && it != Shortcut::Help);
    lines.extend(shortcuts.map(|(it, _)| entry(&app.key_name(it), it.wording().meaning)));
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
    lines.resize(8, Line::default());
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
        canvas.on_click(Rect { y, height: 1, ..area }, Hit::DialogRow(row, 1));
        canvas.on_click(Rect::new(area.x + LABEL_WIDTH - 1, y, 4, 1), Hit::DialogRow(row, -1));
    }
}
