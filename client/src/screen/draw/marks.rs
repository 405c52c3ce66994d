//! Large X and O, computed for whatever size a cell has.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ttt_protocol::board::Mark;

use super::Canvas;

/// Indexed by which quarters are inked: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// Draws `mark` in the middle of `area`, which is at least two rows tall and an odd number wide.
pub(super) fn draw(mark: Mark, area: Rect, style: Style, unicode: bool, canvas: &mut Canvas<'_>) {
    let glyph = if unicode { block } else { stroke };
    for at in area.positions() {
        // From the middle, in columns; a row is about two columns tall.
        let x = i32::from(at.x - area.x) - i32::from(area.width / 2);
        let y = 2 * i32::from(at.y - area.y) + 1 - i32::from(area.height);
        canvas.put(at.x, at.y, glyph(mark, x, y, area.height.into()), style);
    }
}

fn block(mark: Mark, x: i32, y: i32, height: i32) -> char {
    let radius = if height <= 3 { height } else { height - 1 } as f32;
    let weight = (radius * 0.42).max(1.0);
    let is_inked = |(dx, dy): (f32, f32)| {
        let (x, y) = ((x as f32 + dx).abs(), (y as f32 + dy).abs());
        match mark {
            Mark::X => x.max(y) < radius && (x - y).abs() < weight * 0.75,
            Mark::O => (radius - weight..radius + 0.1).contains(&x.hypot(y)),
        }
    };
    let quarters = [(0.25, 0.5), (-0.25, 0.5), (0.25, -0.5), (-0.25, -0.5)];
    QUARTERS
        [quarters.into_iter().fold(0, |bits, quarter| 2 * bits + usize::from(is_inked(quarter)))]
}

fn stroke(mark: Mark, x: i32, y: i32, height: i32) -> char {
    let radius = if height <= 3 { height - 1 } else { height - 3 };
    let is_corner = x.abs() == radius && y.abs() == radius;
    match mark {
        _ if x.abs().max(y.abs()) > radius => ' ',
        Mark::X if x == 0 && y == 0 => 'X',
        Mark::X if x == y => '\\',
        Mark::X if x == -y => '/',
        Mark::O if is_corner && y < 0 => '.',
        Mark::O if is_corner => '\'',
        Mark::O if y.abs() == radius => '-',
        Mark::O if x.abs() == radius => '|',
        _ => ' ',
    }
}
