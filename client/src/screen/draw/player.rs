//! The lists to choose from, the sign-in code, and the screen of a player who is in no game.

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use ttt_protocol::scene::{Choice, Group, Key, List, ListRow, Offering, Scene};
use ttt_protocol::text::sentences;

use super::footer::KeyLabel;
use super::popup::{CHROME_HEIGHT, popup};
use super::{Canvas, Hit};
use crate::screen::app::App;
use crate::screen::look::{QR, QUIET, STRONG};
use crate::screen::shortcut::Shortcut;

/// Above the past games.
const MOST_RESULTS: usize = 5;
/// Below a cross table.
const LEAST_GAMES: u16 = 6;

pub(super) fn home(app: &App, scene: &Scene, area: Rect, canvas: &mut Canvas<'_>) {
    let title = scene.you.as_ref().map(|you| format!("Your games, {}", you.name));
    let mut lines = Vec::from_iter(title.map(|title| Line::styled(title, STRONG).centered()));
    lines.push(Line::default());
    let first = lines.len() as u16;
    let shown = scene.games.iter().take(usize::from(area.height).saturating_sub(lines.len()));
    lines.extend(shown.clone().map(|row| line(row, false)));
    if scene.you.is_some() && scene.games.is_empty() {
        lines.push(Line::styled(List::Games.words().1, QUIET));
    }
    // The footer has no room for these.
    let is_about_you = |it: &&Offering| {
        it.wording.key != Key::Typed
            && (it.wording.group == Group::Account || it.choice == Choice::PastGames)
    };
    let key = |it: &Offering| {
        format!("{}: {}", app.key_name(Shortcut::Choose(it.choice)), it.wording.meaning)
    };
    lines.push(Line::default());
    lines.extend(
        scene.choices.iter().filter(is_about_you).map(|it| Line::styled(key(it), QUIET).centered()),
    );
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let block = area.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16));
    canvas.render(Paragraph::new(lines), block);
    make_clickable(shown, Rect { y: block.y + first, ..block }, canvas);
}

pub(super) fn list(scene: &Scene, list: List, chosen: Option<Choice>, canvas: &mut Canvas<'_>) {
    let (rows, (title, nothing)) = (scene.rows(list), list.words());
    let results = scene.history.iter().filter(|_| list == List::Past).flat_map(|it| &it.results);
    let mut lines = Vec::from_iter(
        results.take(MOST_RESULTS).map(|it| Line::styled(it.sentence.clone(), QUIET)),
    );
    let ratings = scene.ratings.iter().filter(|_| list == List::Lobby);
    lines.extend(ratings.map(|text| Line::styled(text.clone(), QUIET)));
    if list == List::Bouts {
        lines.extend(cross_table(scene, canvas.area()));
    }
    let above = lines.len() as u16;
    let at = rows.iter().position(|row| Some(row.choice) == chosen).unwrap_or(0);
    let height = usize::from(canvas.area().height.saturating_sub(CHROME_HEIGHT + above)).max(1);
    let shown = rows.iter().skip((at + 1).saturating_sub(height)).take(height);
    lines.extend(shown.clone().map(|row| line(row, Some(row.choice) == chosen)));
    lines.extend(rows.is_empty().then(|| Line::raw(nothing)));
    let keys = [
        KeyLabel::new("↑↓", "choose", None),
        KeyLabel::new("Enter", rows.get(at).map_or("open", |row| row.label), KeyCode::Enter),
        KeyLabel::new("Esc", "close", KeyCode::Esc),
    ];
    let area = popup(&format!(" {title} "), lines, &keys, canvas);
    make_clickable(
        shown,
        Rect { y: area.y + above, height: area.height.saturating_sub(above), ..area },
        canvas,
    );
}

/// As many of the leaders' rows as leave room for some games below.
fn cross_table(scene: &Scene, window: Rect) -> Vec<Line<'static>> {
    let results = scene.tournament.iter().filter_map(|it| it.results.as_ref());
    let room = window.height.saturating_sub(CHROME_HEIGHT + LEAST_GAMES + 1);
    let rows = results.flat_map(|it| &it.lines).take(room.into());
    let mut lines = Vec::from_iter(rows.map(|row| Line::raw(row.clone())));
    lines.extend((!lines.is_empty()).then(Line::default));
    lines
}

/// With a QR code for a phone, if the server has a page and the window has room.
pub(super) fn code(app: &App, keys: &[KeyLabel], canvas: &mut Canvas<'_>) {
    let Some(code) = app.dialogue.code() else { return };
    let link = app.options.invitation.as_ref().and_then(|it| it.sign_in_link(code));
    let qr = app.options.look.qr(link.as_deref());
    let height = usize::from(canvas.area().height.saturating_sub(CHROME_HEIGHT));
    let qr = qr.filter(|qr| qr.height() < height).unwrap_or_default();
    let qr = qr.into_iter().map(|row| Line::from_iter(row.into_iter().map(|span| span.style(QR))));
    let lines =
        qr.chain([Line::styled(sentences::code(code), STRONG)]).map(Line::centered).collect();
    popup(" Keep this secret: it signs in as you ", lines, keys, canvas);
}

fn line(row: &ListRow, is_chosen: bool) -> Line<'static> {
    let style = match (is_chosen, row.is_pressing) {
        (true, _) => STRONG.reversed(),
        (false, true) => STRONG,
        (false, false) => Style::new(),
    };
    Line::styled(row.sentence.clone(), style)
}

fn make_clickable<'a>(
    rows: impl Iterator<Item = &'a ListRow>,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    for (row, y) in rows.zip(area.y..area.bottom()) {
        canvas.on_click(Rect { y, height: 1, ..area }, Hit::Shortcut(Shortcut::Choose(row.choice)));
    }
}
