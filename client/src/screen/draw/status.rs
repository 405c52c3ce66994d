//! The lines above and below the board: what is being played, and what is happening.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph};
use ttt_protocol::board::Mark;
use ttt_protocol::scene::{Choice, Scene, TableScene};
use ttt_protocol::wire::club::Outcome;
use tui_input::Input;

use super::canvas::{shorten, wrap};
use super::{Canvas, panel, tournament};
use crate::screen::app::{App, Mode, Notice};
use crate::screen::layout::Layout;
use crate::screen::look::{self, BAD, QUIET, STRONG};
use crate::screen::shortcut::Shortcut;

pub(super) fn header(app: &App, scene: &Scene, layout: &Layout, canvas: &mut Canvas<'_>) {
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
    let Some(table) = &scene.table else {
        canvas.render(link.into_right_aligned_line(), area);
        return canvas.render(Line::from(spans), Rect { width: area.width / 2, ..area });
    };
    spans.push(Span::raw(&table.title));
    let mut left = Line::from(spans);
    let right = if table.study.is_aside {
        Line::default()
    } else if layout.panel.is_none() {
        // The players move up here, and the rule gives way to them if it must.
        const PLAYER_WIDTH: usize = 20;
        if usize::from(area.width) < left.width() + 2 * PLAYER_WIDTH + 3 {
            left = Line::default();
        }
        let width = PLAYER_WIDTH.min(usize::from(area.width.saturating_sub(3) / 2));
        let player =
            |mark| panel::player(table, mark, width).spans.into_iter().chain([Span::raw(" ")]);
        [table.left, table.left.other()].into_iter().flat_map(player).collect()
    } else {
        let place = match (table.is_watching, table.id, &app.options.invitation) {
            _ if scene.tournament.is_some() => {
                scene.tournament.iter().map(tournament::beside_game).collect()
            }
            (_, _, None) => String::new(),
            (true, Some(id), _) => format!("watching game {id} "),
            (true, None, _) => "watching a private room ".to_owned(),
            (_, Some(id), _) => format!("game {id} "),
            (_, None, _) => "private room ".to_owned(),
        };
        Line::from(vec![Span::styled(place, QUIET), Span::raw(" "), link])
    };
    canvas.render(right.right_aligned(), area);
    canvas.render(left, Rect { width: area.width / 2, ..area });
}

pub(super) fn draw(app: &App, scene: &Scene, layout: &Layout, canvas: &mut Canvas<'_>) {
    let table = scene.table.as_ref();
    let status = match (app.outage, table) {
        (Some(cause), _) => Line::styled(format!("{cause}. Reconnecting…"), BAD.bold()),
        (None, Some(table)) => headline(app, scene, table),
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
        (_, None) => match table {
            Some(table) => note(app, scene, table).unwrap_or_default(),
            None => (scene.note.clone().unwrap_or_default(), QUIET),
        },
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

/// It lies over the top of whatever is shown, until it is dismissed.
pub(super) fn host_notice(app: &App, canvas: &mut Canvas<'_>) {
    let Some(notice) = &app.host_notice else { return };
    let lines = wrap(&format!("{notice} (Esc closes this.)"), app.area.width);
    let area = Rect { height: lines.len() as u16, ..app.area };
    canvas.render(Clear, area);
    canvas.render(Paragraph::new(lines.join("\n")).style(STRONG.reversed()).centered(), area);
}

fn headline(app: &App, scene: &Scene, table: &TableScene) -> Line<'static> {
    let fitted = |text: &str| shorten(text, app.area.width.into());
    let style = scene.side.map_or(Style::new(), |side| look::side(side).bold());
    let entry = (!app.entry.is_empty())
        .then(|| [Span::raw("  "), Span::styled(format!(" {}_ ", app.entry), STRONG.reversed())]);
    let with_entry = |status| [status].into_iter().chain(entry.into_iter().flatten()).collect();
    if table.has_stepped || table.study.is_aside {
        let text = table.mistake.as_ref().map_or(&scene.headline, |mistake| &mistake.text);
        return with_entry(Span::styled(fitted(text), STRONG));
    }
    if table.is_over {
        let cheer = match scene.outcome.filter(|_| !app.options.has_engine) {
            Some(Outcome::Won) => "You win!  ",
            Some(Outcome::Lost) => "You lose.  ",
            _ => "",
        };
        let text = format!("  {cheer}{}  ", scene.status);
        return with_entry(Span::styled(fitted(&text), style.bold().reversed()));
    }
    with_entry(match table.mover {
        Some(_) if app.options.has_engine => Span::raw("Your engine is thinking…"),
        _ => Span::styled(scene.headline.clone(), style),
    })
}

/// The scene's note, or else a word about the keys.
fn note(app: &App, scene: &Scene, table: &TableScene) -> Option<(String, Style)> {
    if let Some(note) = &scene.note {
        return Some((note.clone(), if scene.is_pressing { STRONG } else { Style::new() }));
    }
    if let Some(game) = &app.dialogue.surroundings.unfinished
        && table.is_playing
        && scene.choices.iter().any(|offering| offering.choice == Choice::Continue)
    {
        let key = app.key_name(Shortcut::Choose(Choice::Continue));
        return Some((format!("Press {key} to continue: {game}."), STRONG));
    }
    if table.study.is_trying {
        return table
            .mover
            .map(|_| ("Click a cell, or type one, to try a move.".to_owned(), QUIET));
    }
    let is_newcomer =
        table.mover.is_some() && !app.options.has_engine && table.moves.len() < 2 && table.step < 2;
    let typed = if table.board.has_numbered_cells() {
        "press its number".to_owned()
    } else {
        format!("type one, such as {}", table.board.centre())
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
