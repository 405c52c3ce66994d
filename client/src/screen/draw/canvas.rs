//! A buffer that clips whatever is drawn on it, and remembers what can be clicked.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ttt_protocol::board::Cell;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::screen::new_game::Row;
use crate::screen::shortcut::Shortcut;

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::screen) enum Hit {
    Cell(Cell),
    Shortcut(Shortcut),
    Key(KeyCode),
    /// The next or the previous choice in a row of the new-game dialog.
    DialogRow(Row, isize),
    /// The game with this number in the history.
    Game(usize),
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    hits: Vec<(Rect, Hit)>,
    /// A line to be copied that is wider than the window, and the row on which it starts.
    pub(super) wrapped: Option<(u16, String)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer) -> Self {
        Self { buffer, hits: Vec::new(), wrapped: None }
    }

    pub(super) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(super) fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Replaces one character and its style.
    pub(super) fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes text whose characters are each one column wide.
    pub(super) fn write(&mut self, x: u16, y: u16, text: &str, style: Style) {
        text.chars().zip(x..=u16::MAX).for_each(|(glyph, x)| self.put(x, y, glyph, style));
    }

    pub(super) fn on_click(&mut self, area: Rect, hit: Hit) {
        self.hits.push((area, hit));
    }

    /// Pushes all that is drawn so far into the background, out of the mouse's reach.
    pub(super) fn recede(&mut self) {
        self.hits.clear();
        self.wrapped = None;
        self.buffer.set_style(self.buffer.area, Style::new().dim().not_bold());
    }

    /// The topmost thing at `point`.
    pub(super) fn hit(&self, point: Position) -> Option<Hit> {
        self.hits.iter().rfind(|(area, _)| area.contains(point)).map(|&(_, hit)| hit)
    }
}

/// `text` in at most `width` columns, with an ellipsis if it had to be cut.
pub(super) fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |sign: &&str| {
        used += sign.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect()
}

/// `text` as lines of at most `width` columns.
pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}
