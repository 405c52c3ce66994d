//! The screen before there is a game.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;
use ttt_protocol::board::Mark;
use ttt_protocol::scene::Scene;
use ttt_protocol::text::{self, LineKind};
use ttt_protocol::wire::Wait;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, marks};
use crate::invitation::{Door, Invitation};
use crate::screen::app::App;
use crate::screen::look::{self, Look, QR, QUIET, STRONG};

const EMBLEM: Rect = Rect::new(0, 0, 11, 5);
const MOST_ROWS: usize = 8;
/// What the words beside a QR code need.
const BESIDE_QR: u16 = 38;

pub(super) fn draw(app: &App, scene: &Scene, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(wait) = scene.waiting else { return };
    let mut lines =
        vec![Line::styled(format!("{}…", scene.headline), STRONG).centered(), Line::default()];
    match (wait, &scene.room, &app.options.invitation) {
        (Wait::Friend, Some(word), Some(invitation)) => {
            return invite(invitation, Door::Room(word), app.options.look, area, canvas);
        }
        (Wait::Opponent, ..) => {
            lines.extend(scene.terms.iter().map(|terms| Line::raw(terms).centered()));
            lines.push(
                Line::styled("The game starts when the next person connects.", QUIET).centered(),
            );
        }
        _ => {}
    }
    if !scene.lobby.is_empty() {
        lines
            .extend([Line::default(), Line::styled("Or press g, and choose one of these:", QUIET)]);
        lines.extend(scene.lobby.iter().take(MOST_ROWS).map(|row| Line::raw(&row.sentence)));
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

/// The code on the left if there is room for it, words on the right, and the long lines below.
fn invite(
    invitation: &Invitation,
    door: Door<'_>,
    look: Look,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let link = invitation.link(door);
    let command = pad_to_wrap(&invitation.command(door), area.width);
    let rows = |text: &str| wrap_anywhere(text, area.width);
    let below: Vec<String> = link.iter().chain([&command]).flat_map(|text| rows(text)).collect();
    let fits = |qr: &Text<'_>| {
        qr.width() > 0
            && qr.width() as u16 + BESIDE_QR <= area.width
            && qr.height() + below.len() <= area.height.into()
    };
    let qr = look.qr(link.as_deref()).filter(fits);
    let how: &[&str] = match (&qr, &link) {
        (Some(_), _) => &[
            "They point a phone at this code,",
            "or open the link below, or paste",
            "the line under it into a terminal.",
        ],
        (None, Some(_)) => &["Send them the link below, or the", "line under it for a terminal."],
        (None, None) => &["Send them the ttt-client line below."],
    };
    let mut words = vec![Line::styled("Waiting for your friend…", STRONG), Line::default()];
    words.extend(how.iter().copied().map(Line::raw).chain([Line::default()]));
    words.extend(invitation.netcat(door).iter().map(styled).chain([Line::default()]));

    let qr = qr.unwrap_or_default();
    let (qr_width, height) = (qr.width() as u16, qr.height().max(words.len()) as u16);
    let width = below.iter().map(|row| row.width() as u16).fold(qr_width + BESIDE_QR, u16::max);
    let block =
        area.centered(Constraint::Length(width), Constraint::Length(height + below.len() as u16));
    let x = block.x + if qr_width > 0 { qr_width + 2 } else { 0 };
    let y = block.y + (height - words.len() as u16) / 2;
    canvas.render(Paragraph::new(qr).style(QR), Rect { width: qr_width, height, ..block });
    canvas.render(
        Paragraph::new(words),
        Rect::new(x, y, area.right().saturating_sub(x), height).intersection(area),
    );
    let (y, end) = (block.y + height, block.y + height + below.len() as u16);
    canvas.render(
        Paragraph::new(below.join("\n")).style(STRONG),
        Rect { y, height: end - y, ..block }.intersection(area),
    );
    if command.len() > area.width.into() && command.is_ascii() && end <= area.bottom() {
        canvas.wrapped = Some((end - rows(&command).len() as u16, command));
    }
}

/// `command` with spaces before each flag that would straddle the end of a row. It is still one
/// line when it is copied, and a shell takes no notice of the spaces.
fn pad_to_wrap(command: &str, width: u16) -> String {
    let width = usize::from(width.max(1));
    let (start, quoted) = command.split_at(command.rfind(" --room \"").unwrap_or(command.len()));
    let mut parts = start.split(" --");
    let mut padded = parts.next().unwrap_or_default().to_owned();
    // A word in quotes may hold anything, so it is taken whole.
    for flag in parts.chain(quoted.strip_prefix(" --")) {
        let (used, needed) = (padded.width() % width, " --".len() + flag.width());
        let gap = if used + needed > width && needed <= width { width - used } else { 1 };
        padded += &format!("{}--{flag}", " ".repeat(gap));
    }
    padded
}

/// `text` in rows that are filled to their last column, as a terminal would wrap it.
fn wrap_anywhere(text: &str, width: u16) -> Vec<String> {
    let word = textwrap::core::Word::from(text);
    word.break_apart(width.max(1).into()).map(|row| row.word.to_owned()).collect()
}

fn styled(line: &text::Line) -> Line<'static> {
    Line::styled(line.to_string(), if line.kind == LineKind::Paste { STRONG } else { QUIET })
}
