//! A tournament between its games: the way in, and the standings.

use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;
use textwrap::core::Word;
use ttt_protocol::scene::{Scene, TournamentScene};
use ttt_protocol::text::sentences;
use ttt_protocol::wire::RoomWord;
use ttt_protocol::wire::club::Phase;

use super::Canvas;
use super::canvas::wrap;
use crate::invitation::Door;
use crate::screen::app::App;
use crate::screen::look::{QR, QUIET, STRONG};

/// What the words beside a QR code need, and the most that they take.
const BESIDE_QR: u16 = 40;
const WIDEST: u16 = 72;

pub(super) fn draw(app: &App, scene: &Scene, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(tournament) = &scene.tournament else { return };
    // Below the header.
    let area = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
    let (link, ways_in) = ways_in(app, tournament);
    let fits = |qr: &Text<'_>| {
        qr.height() <= area.height.into() && qr.width() as u16 + 2 + BESIDE_QR <= area.width
    };
    let qr = app.options.look.qr(link.as_deref());
    let qr = qr.filter(fits).unwrap_or_default();
    let indent = if qr.width() > 0 { qr.width() as u16 + 2 } else { 0 };
    let width = (area.width - indent).min(WIDEST);

    let paragraph = |text: &str, style: Style| {
        Vec::from_iter(wrap(text, width).into_iter().map(|row| Line::styled(row, style)))
    };
    let heading = format!("{}: {}{}", tournament.title, tournament.state, time_left(tournament));
    let mut above = paragraph(&heading, STRONG);
    above.extend(paragraph(&tournament.terms, QUIET));
    above.extend(tournament.own_note.iter().flat_map(|note| paragraph(note, Style::new())));
    above.extend(ways_in.iter().flat_map(|text| paragraph(text, Style::new())));
    above.push(Line::default());
    let room = usize::from(area.height).saturating_sub(above.len());
    let mut lines = match tournament.phase {
        Phase::Open => paragraph(&entrants(tournament), Style::new()),
        _ => standings(tournament, width.into(), room),
    };
    let rule = paragraph(tournament.rule, QUIET);
    if tournament.phase != Phase::Open && lines.len() + rule.len() < room {
        lines.extend([Line::default()].into_iter().chain(rule));
    }
    above.extend(lines);

    let height = above.len().max(qr.height()) as u16;
    let block = area.centered(Constraint::Length(indent + width), Constraint::Length(height));
    let code = Rect { width: qr.width() as u16, height: qr.height() as u16, ..block };
    canvas.render(Paragraph::new(qr).style(QR), code);
    canvas.render(Paragraph::new(above), Rect { x: block.x + indent, width, ..block });
}

/// How it stands, without the count of games, which is not kept up to date for someone who plays.
pub(super) fn beside_game(tournament: &TournamentScene) -> String {
    let is_running = tournament.phase == Phase::Running;
    let words = if is_running { &tournament.title } else { &tournament.state };
    format!("{words}{}", time_left(tournament))
}

fn time_left(tournament: &TournamentScene) -> String {
    let left =
        tournament.left_ms.filter(|_| tournament.phase != Phase::Open).map(Duration::from_millis);
    left.map(|left| format!(", {} left", sentences::clock_face(left))).unwrap_or_default()
}

/// The link for a QR code, and the lines that an organiser passes on.
fn ways_in(app: &App, tournament: &TournamentScene) -> (Option<String>, Vec<String>) {
    let word = tournament.word.parse::<RoomWord>().ok().filter(|_| tournament.is_organiser);
    let Some((invitation, word)) = app.options.invitation.as_ref().zip(word) else {
        return Default::default();
    };
    let (door, is_over) = (Door::Tournament(&word), tournament.phase == Phase::Over);
    let link = invitation.link(door);
    let mut lines = match &link {
        Some(link) if is_over => vec![format!("Results: {link}")],
        Some(link) => vec![format!("Join: {link}")],
        None => Vec::new(),
    };
    if tournament.phase == Phase::Open {
        let lead = if lines.is_empty() { "Join" } else { "Or" };
        lines.push(format!("{lead}: {}", invitation.command(door)));
    }
    lines.extend(invitation.projector_link(&word).map(|link| format!("Projector: {link}")));
    lines.extend(is_over.then(|| "Type /download results.csv to save the standings.".to_owned()));
    (link.filter(|_| !is_over), lines)
}

fn entrants(tournament: &TournamentScene) -> String {
    match Vec::from_iter(tournament.standings.iter().rev().map(|row| row.name.as_str())).join(", ")
    {
        none if none.is_empty() => "Nobody has entered yet.".to_owned(),
        names => format!("{} entered: {names}", tournament.entrants),
    }
}

/// As many columns and rows as fit, with the user's own row among them.
fn standings(tournament: &TournamentScene, width: usize, height: usize) -> Vec<Line<'static>> {
    let Some((heading, texts)) = tournament.lines.split_first() else { return Vec::new() };
    let own = tournament.standings.iter().position(|row| row.is_you);
    let most = height.saturating_sub(1);
    let others = most.saturating_sub(usize::from(own.is_some_and(|own| own >= most)));
    let shown = texts.iter().enumerate().filter(|&(at, _)| at < others || Some(at) == own);
    // Each column of numbers ends where its heading does.
    let ends =
        heading.match_indices("  ").map(|(at, _)| at).filter(|&at| !heading[..at].ends_with(' '));
    let width = if heading.len() <= width {
        width
    } else {
        ends.take_while(|&end| end <= width).last().unwrap_or(width)
    };
    let line = |text: &str, style| {
        let fitted = Word::from(text).break_apart(width.max(1)).next();
        Line::styled(fitted.map(|it| it.word.to_owned()).unwrap_or_default(), style)
    };
    let rows = shown.map(|(at, text)| {
        line(text, if Some(at) == own { STRONG.reversed() } else { Style::new() })
    });
    [line(heading, QUIET)].into_iter().chain(rows).collect()
}
