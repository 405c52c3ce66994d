//! The screen before there is a game.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use ttt_protocol::board::Mark;
use ttt_protocol::text::{LineKind, sentences};
use ttt_protocol::wire::{Pairing, Wait};

use super::{Canvas, marks};
use crate::screen::app::App;
use crate::screen::look::{self, QUIET, STRONG};

const EMBLEM: Rect = Rect::new(0, 0, 11, 5);

pub(super) fn draw(app: &App, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(wait) = app.view().waiting() else { return };
    let mut lines = vec![
        Line::styled(format!("{}…", sentences::waiting(wait)), STRONG).centered(),
        Line::default(),
    ];
    match (wait, &app.dialogue.join.pairing, &app.options.invitation) {
        (Wait::Friend, Pairing::Room(word), Some(invitation)) => {
            lines.extend(invitation.lines(word).iter().map(|line| {
                Line::styled(
                    line.to_string(),
                    if line.kind == LineKind::Paste { STRONG } else { QUIET },
                )
            }));
        }
        (Wait::Opponent, ..) => lines
            .push(Line::styled("The game starts when the next person connects.", QUIET).centered()),
        _ => {}
    }
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let emblem =
        if area.height > lines.len() as u16 + EMBLEM.height { EMBLEM.height + 1 } else { 0 };
    let block =
        area.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + emblem));
    if emblem > 0 {
        let left = (area.x + area.width / 2).saturating_sub(EMBLEM.width);
        for (mark, x) in Mark::ALL.into_iter().zip([left, left + EMBLEM.width]) {
            marks::draw(
                mark,
                Rect { x, y: block.y, ..EMBLEM },
                look::side(mark),
                app.options.look.unicode,
                canvas,
            );
        }
    }
    canvas.render(
        Paragraph::new(lines),
        Rect { y: block.y + emblem, height: block.height - emblem, ..block },
    );
}
