//! The screen before there is a game.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;
use ttt_protocol::board::Mark;
use ttt_protocol::text::{self, LineKind, sentences};
use ttt_protocol::wire::{Pairing, RoomWord, Wait};
use ttt_server::invitation::qr_blocks;

use super::{Canvas, marks};
use crate::invitation::Invitation;
use crate::screen::app::App;
use crate::screen::look::{self, QR, QUIET, STRONG};

const EMBLEM: Rect = Rect::new(0, 0, 11, 5);
/// What the words beside a QR code need.
const BESIDE_QR: u16 = 36;

pub(super) fn draw(app: &App, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(wait) = app.view().waiting() else { return };
    let mut lines = vec![
        Line::styled(format!("{}…", sentences::waiting(wait)), STRONG).centered(),
        Line::default(),
    ];
    match (wait, &app.dialogue.join.pairing, &app.options.invitation) {
        (Wait::Friend, Pairing::Room(word), Some(invitation)) => {
            if app.options.look.unicode && with_qr(invitation, word, area, canvas).is_some() {
                return;
            }
            lines.extend(invitation.lines(word).iter().map(styled));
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
            let place = Rect { x, y: block.y, ..EMBLEM };
            marks::draw(mark, place, look::side(mark), app.options.look.unicode, canvas);
        }
    }
    canvas.render(
        Paragraph::new(lines),
        Rect { y: block.y + emblem, height: block.height - emblem, ..block },
    );
}

/// The code on the left, words on the right, and the two long lines below. Draws nothing if there
/// is no link, or no room for its code.
fn with_qr(
    invitation: &Invitation,
    word: &RoomWord,
    area: Rect,
    canvas: &mut Canvas<'_>,
) -> Option<()> {
    let link = invitation.link(word)?;
    let (qr, below) = (Text::raw(qr_blocks(&link)), [link, invitation.command(word)]);
    let (qr_width, qr_height) = (qr.width() as u16, qr.height() as u16);
    let (width, height) = (qr_width + 2 + BESIDE_QR, qr_height + below.len() as u16);
    (area.width >= width && area.height >= height).then_some(())?;
    let width = below.iter().map(|line| line.len() as u16).fold(width, u16::max);
    let block = area.centered(Constraint::Length(width), Constraint::Length(height));
    canvas
        .render(Paragraph::new(qr).style(QR), Rect { width: qr_width, height: qr_height, ..block });

    let mut beside = vec![
        Line::styled("Waiting for your friend…", STRONG),
        Line::default(),
        Line::raw("They point a phone at this code,"),
        Line::raw("or open the link below, or paste"),
        Line::raw("the line under it into a terminal."),
        Line::default(),
    ];
    beside.extend(invitation.netcat(word).iter().map(styled));
    let y = block.y + qr_height.saturating_sub(beside.len() as u16) / 2;
    let x = block.x + qr_width + 2;
    canvas.render(Paragraph::new(beside), Rect::new(x, y, area.right() - x, qr_height));
    let y = block.y + qr_height;
    canvas.render(Paragraph::new(below.join("\n")).style(STRONG), Rect { y, height: 2, ..block });
    Some(())
}

fn styled(line: &text::Line) -> Line<'static> {
    Line::styled(line.to_string(), if line.kind == LineKind::Paste { STRONG } else { QUIET })
}
