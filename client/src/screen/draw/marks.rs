//! Large X and O, computed for whatever size a cell has.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ttt_protocol::board::Mark;

use super::Canvas;

/// Indexed by which quarters are inked: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// Draws `mark` in the middle of `area`, which is at least two rows tall.
pub(super) fn draw(mark: Mark, area: Rect, style: Style, unicode: bool, canvas: &mut Canvas<'_>) {
    let height = f32::from(area.height);
    // In columns; a row is about two columns tall.
    let radius = if area.height <= 3 { 2.0 } else { height - 1.0 };
    let stroke = (radius * 0.42).max(1.0);
    let is_inked = |x: f32, y: f32| {
        let (x, y) = ((x - f32::from(area.width) / 2.0).abs(), (2.0 * y - height).abs());
        match mark {
            Mark::X => x.max(y) < radius && (x - y).abs() < stroke * 0.65,
            Mark::O => (radius - stroke..radius + 0.1).contains(&x.hypot(y)),
        }
    };
    for at in area.positions() {
        let (x, y) = (f32::from(at.x - area.x), f32::from(at.y - area.y));
        let quarters = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .map(|(dx, dy)| is_inked(x + dx, y + dy));
        let index = quarters.iter().rev().fold(0, |bits, &inked| 2 * bits + usize::from(inked));
        let glyph = if unicode {
            QUARTERS[index]
        } else if index.count_ones() >= 2 {
            mark.letter()
        } else {
            ' '
        };
        canvas.put(at.x, at.y, glyph, style);
    }
}
