//! Beside the board: the players, the moves, and what has been said.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Sparkline, SparklineBar};
use ttt_protocol::board::Mark;
use ttt_protocol::scene::TableScene;
use ttt_protocol::text::{self, LineKind, sentences};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use super::canvas::{shorten, wrap};
use crate::screen::app::App;
use crate::screen::look::{self, BAD, QUIET, STRONG};

/// Two players, the draws and a frame.
const PLAYERS_HEIGHT: u16 = 5;
/// What the moves keep when there are messages too.
const LEAST_MOVES_HEIGHT: u16 = 5;
const LEGEND: &str = "? marks the mistake, and ! or \"better\" what to play instead.";

pub(super) fn draw(app: &App, table: &TableScene, area: Rect, canvas: &mut Canvas<'_>) {
    // Level with the board's top line, below its letters.
    let area = Rect { y: area.y + 1, height: area.height - 1, ..area };
    let width = frame("").inner(area).width;
    let review = review(app, table, width);
    let (title, reads_from_top) =
        if review.is_some() { (" Review ", true) } else { (" Room ", false) };
    let messages = review.unwrap_or_else(|| log(app, table, width));
    let wanted = if messages.is_empty() { 0 } else { messages.len() as u16 + 2 };
    // Old messages may scroll away, but a review must not stop in mid-sentence.
    let moves_height = if reads_from_top { 0 } else { LEAST_MOVES_HEIGHT };
    let height = wanted.min(area.height.saturating_sub(PLAYERS_HEIGHT + moves_height));
    let top_height =
        if table.study.is_aside && table.study.course.is_empty() { 0 } else { PLAYERS_HEIGHT };
    let rows = [Constraint::Length(top_height), Constraint::Fill(1), Constraint::Length(height)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(area);

    let mut players: Vec<Line<'_>> =
        [table.left, table.left.other()].map(|mark| player(table, mark, width.into())).into();
    let ratings = [table.left, table.left.other()].map(|mark| table.seats[mark].rating.as_ref());
    players.push(match ratings {
        [Some(one), Some(other)] if !table.is_over => {
            Line::styled(format!("rated {one}, {other}"), QUIET).right_aligned()
        }
        _ => Line::styled(format!("    drawn{:>1$}", table.draws, usize::from(width) - 9), QUIET),
    });
    if table.study.course.is_empty() || !table.has_stepped {
        canvas.render(Paragraph::new(players).block(frame(" Score ")), top);
    } else {
        canvas.render(course(table, width.into()).block(frame(" X's chances ")), top);
    }
    if middle.height > 2 {
        canvas.render(
            Paragraph::new(moves(table, usize::from(middle.height - 2))).block(frame(" Moves ")),
            middle,
        );
    }
    if bottom.height > 2 {
        let hidden = if reads_from_top { 0 } else { wanted - bottom.height };
        canvas.render(Paragraph::new(messages).scroll((hidden, 0)).block(frame(title)), bottom);
    }
}

/// Who stood better, across the whole width, with the move that is shown picked out.
fn course(table: &TableScene, width: usize) -> Sparkline<'static> {
    let chances = &table.study.course;
    let shown = table.study.branch.map_or(table.shown, |it| table.study.branches[it].shared);
    let bar = |column: usize| {
        let [first, next] = [column, column + 1].map(|it| it * chances.len() / width);
        let last = next.saturating_sub(1).max(first);
        let is_shown = (first..=last).contains(&shown);
        // A column shows the last of its moves, so that the graph ends as the game did.
        let chance = chances[if is_shown { shown } else { last }];
        // A lost game still has a bar, to tell it from one that is yet to be reviewed.
        let height = chance.map_or(0, |it| u64::from(it).max(5));
        SparklineBar::from(height).style(if is_shown { STRONG } else { look::side(Mark::X).dim() })
    };
    Sparkline::default().max(100).data((0..width).map(bar))
}

fn frame(title: &str) -> Block<'_> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(QUIET)
        .title(title)
        .padding(Padding::horizontal(1))
}

/// `▸ X Ada (you)    2:58  1`
pub(super) fn player(table: &TableScene, mark: Mark, width: usize) -> Line<'static> {
    let (player, to_move) = (&table.seats[mark], table.seats[mark].has_turn);
    let clock = player.clock.map(|clock| {
        let left = Duration::from_millis(clock.left_ms);
        let style = match (to_move, clock.left_ms <= clock.low_ms) {
            (true, true) => BAD.bold().reversed(),
            (true, false) => STRONG,
            (false, _) => QUIET,
        };
        [Span::raw(" "), Span::styled(sentences::clock_face(left), style)]
    });
    let score = Span::styled(format!(" {:>2}", player.wins), STRONG);
    let right: Vec<Span<'_>> = clock.into_iter().flatten().chain([score]).collect();
    let aside =
        player.absence.or(player.is_you.then_some("you")).or(player.is_program.then_some("bot"));
    let aside = aside.map(|word| format!(" ({word})")).unwrap_or_default();
    let room = width.saturating_sub(4 + right.iter().map(Span::width).sum::<usize>());
    // One's own name says as much as "(you)" does.
    let least = if player.absence.is_none() { player.name.as_str().width() } else { 3 };
    let aside = if room >= aside.len() + least { aside } else { String::new() };
    let name = Span::styled(
        shorten(player.name.as_str(), room - aside.len()),
        if to_move { STRONG } else { Style::new() },
    );
    let padding = " ".repeat(room.saturating_sub(name.width() + aside.len()));
    let (letter, style) =
        if table.is_picking { ('?', STRONG) } else { (mark.letter(), look::side(mark).bold()) };
    let sign = Span::styled(format!("{} {letter} ", if to_move { '▸' } else { ' ' }), style);
    [sign, name, Span::styled(aside, QUIET), Span::raw(padding)].into_iter().chain(right).collect()
}

/// Two moves a line, numbered as a review numbers them, up to the one that is shown.
fn moves(table: &TableScene, height: usize) -> Vec<Line<'static>> {
    let shown = table.shown;
    let spans = |ply: usize| {
        let is_tried = table.study.branch.is_some_and(|it| ply >= table.study.branches[it].shared);
        let is_mistake = table.mistakes.contains(&(ply + 1)) && !is_tried;
        let style = look::side(table.mover_of(ply));
        let style = if is_tried { style.italic() } else { style };
        let style = match (ply + 1).cmp(&shown) {
            std::cmp::Ordering::Less => style,
            std::cmp::Ordering::Equal if table.has_stepped => style.bold().reversed(),
            std::cmp::Ordering::Equal => style.bold(),
            std::cmp::Ordering::Greater => QUIET,
        };
        let name = format!("{}{}", table.moves[ply], if is_mistake { "?" } else { "" });
        let padding = " ".repeat(5usize.saturating_sub(name.len()));
        [
            Span::styled(format!("{:>3} ", ply + 1), QUIET),
            Span::styled(name, style),
            Span::raw(padding),
        ]
    };
    let count = if table.study.is_asking { shown } else { table.moves.len() };
    let first = (shown.div_ceil(2) + 1)
        .min(count.div_ceil(2))
        .saturating_sub(height)
        .min(shown.saturating_sub(1) / 2);
    (first..count.div_ceil(2))
        .take(height)
        .map(|line| (2 * line..count.min(2 * line + 2)).flat_map(spans).collect())
        .collect()
}

fn review(app: &App, table: &TableScene, width: u16) -> Option<Vec<Line<'static>>> {
    let summary = table.summary.as_ref().filter(|_| table.has_stepped || app.log.is_empty())?;
    let text = match &table.mistake {
        _ if table.study.is_asking => return None,
        // The status line has it too, where it fits.
        Some(mistake) if mistake.text.len() > app.area.width.into() => &mistake.text,
        Some(_) => LEGEND,
        None => summary,
    };
    Some(wrap(text, width).into_iter().map(Line::raw).collect())
}

fn log(app: &App, table: &TableScene, width: u16) -> Vec<Line<'static>> {
    let entry = |entry: &text::Line| {
        let style = if entry.kind == LineKind::Fact { QUIET } else { Style::new() };
        wrap(&entry.text, width).into_iter().map(move |line| Line::styled(line, style))
    };
    let is_shown = |entry: &&text::Line| entry.kind != LineKind::Aside || !table.is_playing;
    app.log.iter().filter(|_| !table.study.is_aside).filter(is_shown).flat_map(entry).collect()
}
