//! The lines above and below the board: what is being played, and what is happening.

use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph};
use ttt_protocol::board::Mark;
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{Role, Table};
use tui_input::Input;

use super::canvas::{shorten, wrap};
use super::{Canvas, panel};
use crate::screen::app::{App, Mode, Notice};
use crate::screen::layout::Layout;
use crate::screen::look::{self, BAD, QUIET, STRONG};
use crate::screen::shortcut::Shortcut;
use crate::screen::study::Reviewing;

pub(super) fn header(app: &App, layout: &Layout, canvas: &mut Canvas<'_>, now: Instant) {
    let area = layout.header;
    let mut spans = vec![
        Span::styled(" t", look::side(Mark::X).bold()),
        Span::styled("t", look::side(Mark::O).bold()),
        Span::styled("t  ", look::side(Mark::X).bold()),
    ];
    let link = match app.options.is_encrypted {
        Some(true) => Span::styled("encrypted ", QUIET),
        Some(false) => Span::styled("not encrypted ", BAD),
        None => Span::default(),
    };
    let Some(table) = app.view().table() else {
        canvas.render(link.into_right_aligned_line(), area);
        return canvas.render(Line::from(spans), Rect { width: area.width / 2, ..area });
    };
    spans.push(Span::raw(table.game.rules().in_words()));
    let mut left = Line::from(spans);
    let right = if layout.panel.is_none() {
        // The players move up here, and the rule gives way to them if it must.
        const PLAYER_WIDTH: usize = 20;
        if usize::from(area.width) < left.width() + 2 * PLAYER_WIDTH + 3 {
            left = Line::default();
        }
        let width = PLAYER_WIDTH.min(usize::from(area.width.saturating_sub(3) / 2));
        let player = |mark| {
            panel::player(app, table, mark, width, now).spans.into_iter().chain([Span::raw(" ")])
        };
        Mark::ALL.into_iter().flat_map(player).collect()
    } else {
        let place = match (table.role, table.id, &app.options.invitation) {
            (_, _, None) => String::new(),
            (Role::Watcher, Some(id), _) => format!("watching game {id} "),
            (Role::Watcher, None, _) => "watching a private room ".to_owned(),
            (_, Some(id), _) => format!("game {id} "),
            (_, None, _) => "private room ".to_owned(),
        };
        Line::from(vec![Span::styled(place, QUIET), Span::raw(" "), link])
    };
    canvas.render(right.right_aligned(), area);
    canvas.render(left, Rect { width: area.width / 2, ..area });
}

pub(super) fn draw(app: &App, layout: &Layout, canvas: &mut Canvas<'_>, now: Instant) {
    let table = app.view().table();
    let status = match (app.outage, table) {
        (Some(cause), _) => Line::styled(format!("{cause}. Reconnecting…"), BAD.bold()),
        (None, Some(table)) => headline(app, table),
        (None, None) => Line::default(),
    };
    canvas.render(status.centered(), layout.status);

    // In a window too short for both, what is typed or refused takes the status line.
    let is_pressing = app.notice.is_some() || matches!(app.mode, Mode::Chat(_) | Mode::Command(_));
    let area = if layout.notice.is_empty() && is_pressing { layout.status } else { layout.notice };
    canvas.render(Clear, area);
    let (text, style) = match (&app.mode, &app.notice) {
        (Mode::Chat(text), _) => return prompt(" Say: ", text, area, canvas),
        (Mode::Command(text), _) => return prompt(" /", text, area, canvas),
        (_, Some(Notice::Info(text))) => (text.clone(), Style::new()),
        (_, Some(Notice::Error(text))) => (text.clone(), BAD),
        (_, Some(Notice::Thinking)) => ("Thinking…".to_owned(), Style::new()),
        (_, None) => table.and_then(|table| standing_notice(app, table, now)).unwrap_or_default(),
    };
    let (mut lines, mut area) = (wrap(&text, area.width), area);
    if matches!(app.notice, Some(Notice::Error(_))) && !area.is_empty() {
        // An error's advice comes last, so it covers what is above it rather than be cut short.
        let more = (lines.len() as u16).saturating_sub(area.height).min(area.y);
        area = Rect { y: area.y - more, height: area.height + more, ..area };
        canvas.render(Clear, area);
    } else if area.height <= 1 {
        lines = vec![shorten(&text, area.width.into())];
    }
    canvas.render(Paragraph::new(lines.join("\n")).style(style).centered(), area);
}

fn headline(app: &App, table: &Table) -> Line<'static> {
    let game = &table.game;
    if let Some(ply) = app.study.ply {
        return match (app.study.note(game), game.moves()[..app.study.shown(game)].last()) {
            (Some(note), _) => {
                Line::styled(shorten(&note.to_string(), app.area.width.into()), STRONG)
            }
            (None, Some(cell)) => Line::styled(
                format!("Move {ply} of {}: {} {cell}", game.moves().len(), game.mover(ply - 1)),
                STRONG,
            ),
            (None, None) => Line::styled("The start of the game", STRONG),
        };
    }
    let Some(mark) = table.to_move() else {
        let Some(ending) = table.ending else { return Line::default() };
        let style = ending.winner.map_or(Style::new(), look::side).bold().reversed();
        let cheer = match (table.role, ending.winner) {
            (Role::Player(own), Some(winner)) if !app.options.has_engine => {
                if own == winner {
                    "You win!  "
                } else {
                    "You lose.  "
                }
            }
            _ => "",
        };
        let text = format!("  {cheer}{}  ", sentences::result(table, ending));
        return Line::from(Span::styled(shorten(&text, app.area.width.into()), style));
    };
    let (text, style) = match table.wants_move() {
        true if app.options.has_engine => ("Your engine is thinking…".to_owned(), Style::new()),
        true => (sentences::status(app.view()), look::side(mark).bold()),
        false => (sentences::status(app.view()), Style::new()),
    };
    let entry = (!app.entry.is_empty())
        .then(|| [Span::raw("  "), Span::styled(format!(" {}_ ", app.entry), STRONG.reversed())]);
    [Span::styled(text, style)].into_iter().chain(entry.into_iter().flatten()).collect()
}

/// What is worth saying for as long as it holds.
fn standing_notice(app: &App, table: &Table, now: Instant) -> Option<(String, Style)> {
    let (view, game) = (app.view(), &table.game);
    if let Reviewing::Running(done, all) = app.study.review {
        return Some((format!("Reviewing: {done} of {all} moves…"), Style::new()));
    }
    if let Some(text) = sentences::standing(view, now) {
        let is_own_offer = table.offer.is_some() && table.offer_received().is_none();
        return Some((text, if is_own_offer { Style::new() } else { STRONG }));
    }
    if let Some(note) = app.study.note(game).filter(|_| app.study.ply.is_some()) {
        return Some((note.punishment(&game.position_after(note.ply + 1))?, Style::new()));
    }
    if let Some(game) = &app.unfinished
        && view.is_playing()
        && app.offers(Shortcut::Continue)
    {
        return Some((
            format!("Press {} to continue: {game}.", app.key_name(Shortcut::Continue)),
            STRONG,
        ));
    }
    let is_newcomer =
        view.wants_move() && !app.options.has_engine && game.moves().len() < 2 && table.step < 2;
    let typed = if game.rules().has_numbered_cells() {
        "press its number".to_owned()
    } else {
        format!("type one, such as {}", game.rules().centre())
    };
    is_newcomer.then(|| (format!("Click a cell, use the arrows and Enter, or {typed}."), QUIET))
}

/// A line that is being typed, scrolled to its cursor.
fn prompt(label: &str, input: &Input, area: Rect, canvas: &mut Canvas<'_>) {
    canvas.render(Span::styled(label, STRONG), area);
    let indent = (label.len() as u16).min(area.width);
    let field = Rect { x: area.x + indent, width: area.width - indent, ..area };
    let scroll = input.visual_scroll(field.width.saturating_sub(1).into());
    canvas.render(Paragraph::new(input.value()).scroll((0, scroll as u16)), field);
    let x = field.x + input.visual_cursor().saturating_sub(scroll) as u16;
    canvas.render(
        Block::new().style(Style::new().reversed()),
        Rect::new(x, area.y, 1, area.height.min(1)),
    );
}
