//! The history: the results by board and level, and under them the games.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::canvas::shorten;
use super::footer::KeyLabel;
use super::popup::{CHROME_HEIGHT, popup};
use super::{Canvas, Hit};
use crate::memory::{Past, Tally};
use crate::screen::history::HistoryList;
use crate::screen::look::{QUIET, STRONG};

const NAME_WIDTH: usize = 14;

pub(super) fn draw(list: &HistoryList, canvas: &mut Canvas<'_>) {
    let history = &list.history;
    let height = usize::from(canvas.area().height.saturating_sub(CHROME_HEIGHT));
    // Above the games, the results get at most a third of the rows.
    let results = if list.shows_results { 0 } else { history.tallies.len().min(height / 3) };
    let heading = |text| Line::styled(text, QUIET);
    let results_heading = heading(columns("Board", "Against", "   Won  Drawn   Lost"));

    let mut lines = Vec::from_iter((results > 0).then(|| results_heading.clone()));
    lines.extend(history.tallies[..results].iter().map(|it| Line::raw(tally(it))));
    if list.shows_results {
        lines.push(results_heading);
    } else {
        lines.extend(history.remarks().into_iter().map(|remark| Line::styled(remark, STRONG)));
        if !history.games.is_empty() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(heading(columns("Board", "Against", "Result  Moves  Started")));
        }
    }
    let (top, room) = (lines.len() as u16, height.saturating_sub(lines.len()).max(1));
    let first = (list.at / room * room).min(list.rows().saturating_sub(room));
    let shown = first..list.rows().min(first + room);
    lines.extend(shown.clone().map(|row| {
        let text = if list.shows_results {
            tally(&history.tallies[row])
        } else {
            game(&history.games[row])
        };
        Line::styled(text, if row == list.at { STRONG.reversed() } else { Style::new() })
    }));

    let mut keys = Vec::new();
    if list.number(list.at).is_some() {
        keys.push(KeyLabel::new("↑↓", "choose", None));
        keys.push(KeyLabel::new("Enter", "open", KeyCode::Enter));
    }
    if list.shows_results || results < history.tallies.len() {
        let other = if list.shows_results { "games" } else { "all results" };
        keys.push(KeyLabel::new("Tab", other, KeyCode::Tab));
    }
    keys.push(KeyLabel::new("Esc", "close", KeyCode::Esc));
    let title = match list.number(list.at) {
        Some(number) => format!(" History: game {number} "),
        None => " History ".to_owned(),
    };
    let area = popup(&title, lines, &keys, canvas);
    for (row, y) in shown.zip(area.y + top..area.bottom().saturating_sub(1)) {
        if let Some(number) = list.number(row) {
            canvas.on_click(Rect { y, height: 1, ..area }, Hit::Game(number));
        }
    }
}

fn tally(tally: &Tally) -> String {
    let [won, drawn, lost] = tally.counts;
    columns(&tally.board.in_words(), &tally.opponent(), &format!("{won:>6}{drawn:>7}{lost:>7}"))
}

fn game(game: &Past) -> String {
    let rest =
        format!("{:<6}{:>7}  {}", game.outcome(), game.moves, game.age().unwrap_or_default());
    columns(&game.board.in_words(), &game.opponent(), &rest)
}

/// Each row is as wide as the longest can be, so that the frame stays still while the list scrolls.
fn columns(board: &str, name: &str, rest: &str) -> String {
    let name = shorten(name, NAME_WIDTH);
    let padding = " ".repeat(NAME_WIDTH.saturating_sub(name.width()));
    format!("{board:<20}{name}{padding}  {rest:<29}")
}
