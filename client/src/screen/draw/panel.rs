//! Beside the board: the players, the moves, and what has been said.

use std::time::Instant;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph};
use ttt_protocol::board::Mark;
use ttt_protocol::text::{self, LineKind, sentences};
use ttt_protocol::wire::{Presence, Role, Table};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use super::canvas::{shorten, wrap};
use crate::screen::app::App;
use crate::screen::look::{self, BAD, QUIET, STRONG};
use crate::screen::study::Reviewing;

/// Two players, the draws and a frame.
const PLAYERS_HEIGHT: u16 = 5;
/// What the moves keep when there are messages too.
const LEAST_MOVES_HEIGHT: u16 = 5;
const LEGEND: &str = "? marks the mistake, and ! or \"better\" what to play instead.";

pub(super) fn draw(app: &App, table: &Table, area: Rect, canvas: &mut Canvas<'_>, now: Instant) {
    // Level with the board's top line, below its letters.
    let area = Rect { y: area.y + 1, height: area.height - 1, ..area };
    let width = frame("").inner(area).width;
    let review = review(app, table, width);
    let (title, reads_from_top) =
        if review.is_some() { (" Review ", true) } else { (" Room ", false) };
    let messages = review.unwrap_or_else(|| log(app, width));
    let wanted = if messages.is_empty() { 0 } else { messages.len() as u16 + 2 };
    let height = wanted.min(area.height.saturating_sub(PLAYERS_HEIGHT + LEAST_MOVES_HEIGHT));
    let rows =
        [Constraint::Length(PLAYERS_HEIGHT), Constraint::Fill(1), Constraint::Length(height)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(area);

    let mut players: Vec<Line<'_>> =
        Mark::ALL.iter().map(|&mark| player(app, table, mark, width.into(), now)).collect();
    players
        .push(Line::styled(format!("    drawn{:>1$}", table.draws, usize::from(width) - 9), QUIET));
    canvas.render(Paragraph::new(players).block(frame(" Score ")), top);
    if middle.height > 2 {
        canvas.render(
            Paragraph::new(moves(app, table, usize::from(middle.height - 2)))
                .block(frame(" Moves ")),
            middle,
        );
    }
    if bottom.height > 2 {
        let hidden = if reads_from_top { 0 } else { wanted - bottom.height };
        canvas.render(Paragraph::new(messages).scroll((hidden, 0)).block(frame(title)), bottom);
    }
}

fn frame(title: &str) -> Block<'_> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(QUIET)
        .title(title)
        .padding(Padding::horizontal(1))
}

/// `▸ X Ada (you)    2:58  1`
pub(super) fn player(
    app: &App,
    table: &Table,
    mark: Mark,
    width: usize,
    now: Instant,
) -> Line<'static> {
    let (player, to_move) = (&table.players[mark], table.to_move() == Some(mark));
    let clock = app.view().time_left(mark, now).zip(table.clocks).map(|(left, clocks)| {
        let style = match (to_move, left <= clocks.control.low()) {
            (true, true) => BAD.bold().reversed(),
            (true, false) => STRONG,
            (false, _) => QUIET,
        };
        [Span::raw(" "), Span::styled(sentences::clock_face(left), style)]
    });
    let score = Span::styled(format!(" {:>2}", player.wins), STRONG);
    let right: Vec<Span<'_>> = clock.into_iter().flatten().chain([score]).collect();
    let aside = match player.presence {
        Presence::Here if table.role == Role::Player(mark) => " (you)",
        Presence::Here => "",
        Presence::Left => " (left)",
        _ => " (away)",
    };
    let room = width.saturating_sub(4 + right.iter().map(Span::width).sum::<usize>());
    // One's own name says as much as "(you)" does.
    let least = if player.presence == Presence::Here { player.name.as_str().width() } else { 3 };
    let aside = if room >= aside.len() + least { aside } else { "" };
    let name = Span::styled(
        shorten(player.name.as_str(), room - aside.len()),
        if to_move { STRONG } else { Style::new() },
    );
    let padding = " ".repeat(room.saturating_sub(name.width() + aside.len()));
    let sign = Span::styled(
        format!("{} {mark} ", if to_move { '▸' } else { ' ' }),
        look::side(mark).bold(),
    );
    [sign, name, Span::styled(aside, QUIET), Span::raw(padding)].into_iter().chain(right).collect()
}

/// Two moves a line, numbered as a review numbers them, up to the one that is shown.
fn moves(app: &App, table: &Table, height: usize) -> Vec<Line<'static>> {
    let (game, shown) = (&table.game, app.study.shown(&table.game));
    let spans = |ply: usize| {
        let is_mistake = app.study.notes().iter().any(|note| note.ply == ply);
        let style = look::side(game.mover(ply));
        let style = match (ply + 1).cmp(&shown) {
            std::cmp::Ordering::Less => style,
            std::cmp::Ordering::Equal if app.study.ply.is_some() => style.bold().reversed(),
            std::cmp::Ordering::Equal => style.bold(),
            std::cmp::Ordering::Greater => QUIET,
        };
        let name = format!("{}{}", game.moves()[ply], if is_mistake { "?" } else { "" });
        let padding = " ".repeat(5usize.saturating_sub(name.len()));
        [
            Span::styled(format!("{:>3} ", ply + 1), QUIET),
            Span::styled(name, style),
            Span::raw(padding),
        ]
    };
    let count = game.moves().len();
    let first = (shown.div_ceil(2) + 1)
        .min(count.div_ceil(2))
        .saturating_sub(height)
        .min(shown.saturating_sub(1) / 2);
    (first..count.div_ceil(2))
        .take(height)
        .map(|line| (2 * line..count.min(2 * line + 2)).flat_map(spans).collect())
        .collect()
}

fn review(app: &App, table: &Table, width: u16) -> Option<Vec<Line<'static>>> {
    let Reviewing::Done(review) = &app.study.review else { return None };
    let text = match app.study.note(&table.game) {
        _ if app.study.ply.is_none() && !app.log.is_empty() => return None,
        // The status line has it too, where it fits.
        Some(note) if note.to_string().len() > app.area.width.into() => vec![format!("{note}.")],
        Some(_) => vec![LEGEND.to_owned()],
        None => review.opening_line().into_iter().chain(review.closing_lines()).collect(),
    };
    Some(text.iter().flat_map(|text| wrap(text, width)).map(Line::raw).collect())
}

fn log(app: &App, width: u16) -> Vec<Line<'static>> {
    let entry = |entry: &text::Line| {
        let style = if entry.kind == LineKind::Fact { QUIET } else { Style::new() };
        wrap(&entry.text, width).into_iter().map(move |line| Line::styled(line, style))
    };
    let is_shown = |entry: &&text::Line| entry.kind != LineKind::Aside || !app.view().is_playing();
    app.log.iter().filter(is_shown).flat_map(entry).collect()
}
