//! Where everything goes, for drawing and for the mouse alike.

use ratatui::layout::{Constraint, Rect, Size};
use ttt_protocol::board::{Cell, Rules};

const PANEL_WIDTHS: std::ops::RangeInclusive<u16> = 22..=30;
const PANEL_HEIGHT: u16 = 18;
const GAP: u16 = 3;
/// Taller cells would only be emptier.
const TALLEST_CELL: u16 = 9;

pub(super) struct Layout {
    pub(super) header: Rect,
    pub(super) grid: Grid,
    pub(super) panel: Option<Rect>,
    pub(super) status: Rect,
    pub(super) notice: Rect,
    pub(super) footer: Rect,
}

/// The part of a board that is on the screen.
pub(super) struct Grid {
    pub(super) rules: Rules,
    /// With its coordinates.
    pub(super) area: Rect,
    pub(super) scale: Scale,
    /// The top left cell in view.
    pub(super) corner: Cell,
    /// How many columns and rows are in view.
    pub(super) span: Size,
}

/// How big a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    /// This many rows tall and as wide as that looks, between ruled lines.
    Ruled(u16),
    /// One character, in a column this wide.
    Dotted(u16),
}

impl Layout {
    /// `corner` is where the board was last scrolled to.
    pub(super) fn new(area: Rect, rules: Rules, corner: Cell) -> Self {
        // A short window gives up its rows in order of how little they say.
        let row = |least_height: u16| Constraint::Length((area.height >= least_height).into());
        let rows = [row(9), Constraint::Fill(1), row(4), row(7), row(6)];
        let [header, body, mut status, mut notice, footer] =
            ratatui::layout::Layout::vertical(rows).areas(area);

        let smallest = Scale::SMALLEST.size(rules, whole(rules));
        let has_panel = body.width > smallest.width + PANEL_WIDTHS.start() && body.height >= 6;
        let room = Size::new(
            body.width - if has_panel { PANEL_WIDTHS.start() + 1 } else { 0 },
            body.height,
        );
        // Cells that are large anyway leave the panel its full width.
        let roomy = Size::new(body.width.saturating_sub(PANEL_WIDTHS.end() + GAP), body.height);
        let scale = match Scale::largest_within(roomy, rules) {
            scale @ Scale::Ruled(3..) if has_panel => scale,
            _ => Scale::largest_within(room, rules),
        };
        let span = scale.span(rules, room);
        let size = scale.size(rules, span);
        let size = Size::new(size.width.min(room.width), size.height.min(room.height));

        let spare = body.width - size.width;
        let panel_width = if has_panel {
            spare.saturating_sub(GAP + 2).clamp(*PANEL_WIDTHS.start(), *PANEL_WIDTHS.end())
        } else {
            0
        };
        let gap = if has_panel { GAP.min(spare - panel_width) } else { 0 };
        let height =
            if has_panel { size.height.max(PANEL_HEIGHT.min(body.height)) } else { size.height };
        let group = body.centered(
            Constraint::Length(size.width + gap + panel_width),
            Constraint::Length(height),
        );
        let board =
            Rect::new(group.x, group.y + (height - size.height) / 2, size.width, size.height);
        let panel = has_panel.then(|| Rect::new(board.right() + gap, group.y, panel_width, height));

        // The status follows the board, rather than sink to the bottom of a tall window.
        // The first spare row gives the notice a second line, and the next is left blank.
        let spare_rows = body.bottom() - group.bottom();
        let lift = if spare_rows > 1 { spare_rows - 1 } else { spare_rows };
        (status.y, notice.y) = (status.y.saturating_sub(lift), notice.y.saturating_sub(lift));
        notice.height += lift.min(1);
        let last = |cells: usize, shown: u16| cells - usize::from(shown);
        let corner = rules.cell(
            corner.column().min(last(rules.width(), span.width)),
            corner.row().min(last(rules.height(), span.height)),
        );
        let grid = Grid { rules, area: board, scale, corner: corner.unwrap_or(Cell::A1), span };
        Self { header, grid, panel, status, notice, footer }
    }
}

impl Grid {
    pub(super) fn scrolls(&self) -> bool {
        self.span != whole(self.rules)
    }

    /// The cells in view, each with the area inside its lines.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, Rect)> + '_ {
        self.rules.cells().filter_map(|cell| Some((cell, self.rect(cell)?)))
    }

    pub(super) fn rect(&self, cell: Cell) -> Option<Rect> {
        let offset = |at: usize, first: usize, shown: u16| {
            Some(at.checked_sub(first)? as u16).filter(|&offset| offset < shown)
        };
        let column = offset(cell.column(), self.corner.column(), self.span.width)?;
        let row = offset(cell.row(), self.corner.row(), self.span.height)?;
        let (pitch, inside) = (self.scale.pitch(), self.scale.inside());
        let x = self.area.x + margin(self.rules) + 1 + column * pitch.width;
        let y = self.area.y + 1 + u16::from(self.scale.is_ruled()) + row * pitch.height;
        Some(Rect::new(x, y, inside.width, inside.height))
    }

    /// Where a click hits the cell in `rect`. The gaps of a dotted board count; ruled lines don't.
    pub(super) fn reach(&self, rect: Rect) -> Rect {
        match self.scale {
            Scale::Ruled(_) => rect,
            Scale::Dotted(width) => Rect { x: rect.x - 1, width, ..rect },
        }
    }

    /// The corner that is nearest to this one, and has `cell` in view with a neighbour beyond it.
    pub(super) fn corner_showing(&self, cell: Cell) -> Cell {
        let first = |first: usize, at: usize, shown: u16| {
            let border = usize::from(shown > 4);
            first.min(at.saturating_sub(border)).max((at + border + 1).saturating_sub(shown.into()))
        };
        let column = first(self.corner.column(), cell.column(), self.span.width);
        Cell::new(column, first(self.corner.row(), cell.row(), self.span.height))
            .unwrap_or(self.corner)
    }
}

impl Scale {
    const SMALLEST: Self = Self::Dotted(2);

    fn largest_within(room: Size, rules: Rules) -> Self {
        let fits = |scale: &Self| {
            let size = scale.size(rules, whole(rules));
            // A dotted board may scroll down.
            size.width <= room.width && (size.height <= room.height || !scale.is_ruled())
        };
        (1..=TALLEST_CELL)
            .rev()
            .map(Self::Ruled)
            .chain([Self::Dotted(3)])
            .find(fits)
            .unwrap_or(Self::SMALLEST)
    }

    pub(super) fn is_ruled(self) -> bool {
        matches!(self, Self::Ruled(_))
    }

    fn inside(self) -> Size {
        match self {
            Self::Ruled(height) => Size::new(2 * height + 1, height),
            Self::Dotted(_) => Size::new(1, 1),
        }
    }

    pub(super) fn pitch(self) -> Size {
        match self {
            Self::Ruled(height) => Size::new(2 * height + 2, height + 1),
            Self::Dotted(width) => Size::new(width, 1),
        }
    }

    /// What the coordinates and the outer lines add. A dotted board has a column for scroll arrows.
    fn frame(self, rules: Rules) -> Size {
        if self.is_ruled() {
            Size::new(margin(rules) + 1, 2)
        } else {
            Size::new(margin(rules) + 2, 1)
        }
    }

    fn size(self, rules: Rules, span: Size) -> Size {
        let (frame, pitch) = (self.frame(rules), self.pitch());
        Size::new(frame.width + span.width * pitch.width, frame.height + span.height * pitch.height)
    }

    fn span(self, rules: Rules, room: Size) -> Size {
        let (frame, pitch, all) = (self.frame(rules), self.pitch(), whole(rules));
        Size::new(
            (room.width.saturating_sub(frame.width) / pitch.width).clamp(1, all.width),
            (room.height.saturating_sub(frame.height) / pitch.height).clamp(1, all.height),
        )
    }
}

fn whole(rules: Rules) -> Size {
    Size::new(rules.width() as u16, rules.height() as u16)
}

/// The width of the row numbers, with a space after them.
pub(super) fn margin(rules: Rules) -> u16 {
    rules.height().to_string().len() as u16 + 1
}
