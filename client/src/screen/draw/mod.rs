//! The state as a picture. Whatever can be clicked says so as it is drawn.

mod board;
mod canvas;
mod dialogs;
mod footer;
mod history;
mod marks;
mod panel;
mod player;
mod popup;
mod status;
mod tournament;
mod waiting;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::app::App;
use canvas::Canvas;
pub(super) use canvas::Hit;

/// Returns any line that runs on into the next row, and the row on which it starts.
pub(super) fn draw(app: &App, buffer: &mut Buffer, now: Instant) -> Option<(u16, String)> {
    let mut canvas = Canvas::new(buffer);
    paint(app, &mut canvas, now);
    let wrapped = canvas.wrapped;
    app.options.look.reduce(buffer);
    wrapped
}

/// What is under the mouse.
pub(super) fn hit(app: &App, point: Position, now: Instant) -> Option<Hit> {
    let mut buffer = Buffer::empty(app.area);
    let mut canvas = Canvas::new(&mut buffer);
    paint(app, &mut canvas, now);
    canvas.hit(point)
}

fn paint(app: &App, canvas: &mut Canvas<'_>, now: Instant) {
    let layout = app.layout();
    let scene = app.dialogue.scene(now);
    status::header(app, &scene, &layout, canvas);
    let whole = layout.header.union(layout.status);
    match &scene.table {
        Some(table) => {
            board::draw(app, table, &layout.grid, canvas);
            layout.panel.into_iter().for_each(|area| panel::draw(app, table, area, canvas));
        }
        None if scene.tournament.is_some() => tournament::draw(app, &scene, whole, canvas),
        None if scene.waiting.is_none() => player::home(app, &scene, whole, canvas),
        None => waiting::draw(app, &scene, whole, canvas),
    }
    status::draw(app, &scene, &layout, canvas);
    footer::draw(app, &scene, layout.footer, canvas);
    dialogs::draw(app, &scene, canvas);
    status::host_notice(app, canvas);
}
