//! The frame that a dialog is drawn in.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use super::Canvas;
use super::canvas::shorten;
use super::footer::{self, KeyLabel};
use crate::screen::look::{QUIET, STRONG};

/// The frame, a blank row, and the keys.
pub(super) const CHROME_HEIGHT: u16 = 4;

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
