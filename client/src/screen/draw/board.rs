//! The board. The cursor, the last move and the winning line each have a shape as well as a colour.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType};
use ttt_protocol::board::{Cell, Mark};
use ttt_protocol::scene::TableScene;
use ttt_protocol::study::{Sign, SignKind};

use super::{Canvas, Hit, marks};
use crate::screen::app::App;
use crate::screen::layout::{Grid, Scale, margin};
use crate::screen::look::{self, BAD, GOOD, QUIET, STRONG};

/// A word for a big cell, a sign for a small one, and their style.
type Label = (String, char, Style);

pub(super) fn draw(app: &App, table: &TableScene, grid: &Grid, canvas: &mut Canvas<'_>) {
    let (position, last, winning) = (&table.position, table.last_move(), &table.won);
    let note = table.mistake.as_ref();
    let is_hands_on = table.is_playing && !app.options.has_engine || table.study.wants_cell();
    let cursor = (is_hands_on || !app.entry.is_empty() || grid.scrolls() && !table.is_over)
        .then_some(app.cursor);

    coordinates(grid, cursor, canvas);
    if grid.scale.is_ruled() {
        lines(grid, canvas);
    }
    for (cell, area) in grid.cells() {
        if is_hands_on || table.study.is_trying {
            canvas.on_click(grid.reach(area), Hit::Cell(cell));
        }
        let Some(mark) = position.board().get(cell) else {
            let better = note
                .filter(|note| note.better.contains(&cell))
                .map(|_| ("better".to_owned(), '!', GOOD.bold()));
            let sign = table.study.signs.iter().find(|sign| sign.cell == cell).map(label);
            empty(grid, cell, area, better.or(sign), is_hands_on, canvas);
            continue;
        };
        let style = match (winning.is_empty(), winning.contains(&cell)) {
            (true, _) => look::side(mark),
            (_, true) => look::side(mark).reversed(),
            (_, false) => look::side(mark).dim(),
        };
        marked(mark, area, style, app.options.look.unicode, canvas);
    }

    let cursor = cursor.and_then(|cell| grid.rect(cell));
    let cursor_style = table.mover.map_or(QUIET, |mark| look::side(mark).bold().not_dim());
    // The last move's sign goes over a frame, and under brackets.
    if let Some(area) = cursor.filter(|_| grid.scale.is_ruled()) {
        let frame = Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
        canvas.render(
            Block::bordered().border_type(BorderType::Thick).border_style(cursor_style),
            frame,
        );
    }
    if let Some(area) =
        last.filter(|_| winning.is_empty() || note.is_some()).and_then(|cell| grid.rect(cell))
    {
        let style = look::side(position.turn().other()).bold();
        let (sign, pair) = if note.is_some() { ('?', ['?', '?']) } else { ('•', ['(', ')']) };
        match area.height {
            1 => beside(grid, area, pair, style, canvas),
            // The mark fills the cell, so the sign sits on its top line.
            2 | 3 => canvas.put(area.x + area.width / 2, area.y - 1, sign, style),
            _ => canvas.put(area.right() - 1, area.y, sign, style),
        }
    }
    if let Some(area) = cursor.filter(|_| !grid.scale.is_ruled()) {
        beside(grid, area, ['[', ']'], cursor_style, canvas);
    }
}

fn marked(mark: Mark, area: Rect, style: Style, unicode: bool, canvas: &mut Canvas<'_>) {
    if area.height > 1 {
        marks::draw(mark, area, style, unicode, canvas);
    } else {
        canvas.write(
            area.x,
            area.y,
            &format!("{:^1$}", mark.letter(), area.width.into()),
            style.bold(),
        );
    }
}

fn empty(
    grid: &Grid,
    cell: Cell,
    area: Rect,
    label: Option<Label>,
    is_hands_on: bool,
    canvas: &mut Canvas<'_>,
) {
    let number =
        grid.rules.index_of(cell).filter(|_| is_hands_on && grid.rules.has_numbered_cells());
    let (text, style) = match (label, number) {
        (Some((word, _, style)), _) if word.len() <= area.width.into() && area.height > 1 => {
            (word, style)
        }
        (Some((_, sign, style)), _) => (sign.to_string(), style),
        (None, Some(index)) if area.height > 1 => ((index + 1).to_string(), QUIET),
        (None, _) if grid.scale.is_ruled() => return,
        (None, _) => ("·".to_owned(), QUIET),
    };
    canvas.write(
        area.x + (area.width - text.chars().count() as u16) / 2,
        area.y + area.height / 2,
        &text,
        style,
    );
}

/// A proof is bold, and an estimate is not and has a question mark where there is room.
fn label(sign: &Sign) -> Label {
    let (word, letter) = sign.kind.label();
    let style = match sign.kind {
        SignKind::Best | SignKind::Win => GOOD,
        SignKind::Draw | SignKind::Reply => Style::new(),
        SignKind::Loss | SignKind::Wrong => BAD,
    };
    if sign.is_unproved {
        (format!("{word}?"), letter, style)
    } else {
        (word.to_owned(), letter, style.bold())
    }
}

/// Puts a pair of signs round a one-character mark.
fn beside(
    grid: &Grid,
    area: Rect,
    [left, right]: [char; 2],
    style: Style,
    canvas: &mut Canvas<'_>,
) {
    let middle = area.x + u16::from(grid.scale.is_ruled());
    canvas.put(middle - 1, area.y, left, style);
    canvas.put(middle + 1, area.y, right, style);
}

fn coordinates(grid: &Grid, cursor: Option<Cell>, canvas: &mut Canvas<'_>) {
    let style = |is_cursors| if is_cursors { STRONG } else { QUIET };
    for (cell, area) in grid.cells() {
        if cell.row() == grid.corner.row() {
            let style = style(cursor.is_some_and(|cursor| cursor.column() == cell.column()));
            canvas.write(area.x + area.width / 2, grid.area.y, &cell.column_name(), style);
        }
        if cell.column() == grid.corner.column() {
            let number = format!("{:>1$}", cell.row() + 1, usize::from(margin(grid.rules) - 1));
            canvas.write(
                grid.area.x,
                area.y + area.height / 2,
                &number,
                style(cursor.is_some_and(|cursor| cursor.row() == cell.row())),
            );
        }
    }
    if let Scale::Dotted(_) = grid.scale {
        let (area, corner) = (grid.area, grid.corner);
        let (right, bottom) = (area.right().saturating_sub(1), area.bottom().saturating_sub(1));
        for (is_more, x, y, arrow) in [
            (corner.column() > 0, area.x, area.y, '◂'),
            (
                corner.column() + usize::from(grid.span.width) < grid.rules.width(),
                right,
                area.y,
                '▸',
            ),
            (corner.row() > 0, right, area.y + 1, '▴'),
            (
                corner.row() + usize::from(grid.span.height) < grid.rules.height(),
                right,
                bottom,
                '▾',
            ),
        ] {
            if is_more {
                canvas.put(x, y, arrow, STRONG);
            }
        }
    }
}

fn lines(grid: &Grid, canvas: &mut Canvas<'_>) {
    const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
    let (left, top) = (grid.area.x + margin(grid.rules), grid.area.y + 1);
    let frame = Rect::new(left, top, grid.area.right() - left, grid.area.bottom() - top);
    let pitch = grid.scale.pitch();
    // Which line an offset is on, if any: the first, an inner one, or the last.
    let line = |offset: u16, pitch: u16, length: u16| {
        offset
            .is_multiple_of(pitch)
            .then(|| usize::from(offset > 0) + usize::from(offset + 1 == length))
    };
    for at in frame.positions() {
        let glyph = match (
            line(at.x - left, pitch.width, frame.width),
            line(at.y - top, pitch.height, frame.height),
        ) {
            (Some(across), Some(down)) => JOINTS[down][across],
            (Some(_), None) => '│',
            (None, Some(_)) => '─',
            (None, None) => continue,
        };
        canvas.put(at.x, at.y, glyph, QUIET);
    }
}
