//! The keys that work right now. Each can be clicked.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::Clear;
use ttt_protocol::text::Choice;

use super::{Canvas, Hit};
use crate::screen::app::{App, Mode};
use crate::screen::look::{QUIET, STRONG};
use crate::screen::shortcut::Shortcut;

const GAP: usize = 2;

pub(super) struct KeyLabel {
    name: String,
    word: &'static str,
    hit: Option<Hit>,
}

impl KeyLabel {
    pub(super) fn new(name: &str, word: &'static str, code: impl Into<Option<KeyCode>>) -> Self {
        Self { name: name.to_owned(), word, hit: code.into().map(Hit::Key) }
    }

    fn width(&self) -> usize {
        self.name.chars().count() + 1 + self.word.len() + GAP
    }
}

pub(super) fn draw(app: &App, area: Rect, canvas: &mut Canvas<'_>) {
    let mut keys = match app.mode {
        Mode::Board => on_board(app),
        Mode::Chat(_) | Mode::Command(_) => {
            vec![
                KeyLabel::new(
                    "Enter",
                    if let Mode::Chat(_) = app.mode { "send" } else { "do it" },
                    KeyCode::Enter,
                ),
                KeyLabel::new("Esc", "cancel", KeyCode::Esc),
            ]
        }
        // A pop-up shows its own.
        _ => Vec::new(),
    };
    // The last two, help and quit, stay longest.
    while keys.iter().map(KeyLabel::width).sum::<usize>() > usize::from(area.width) + GAP {
        keys.remove(if keys.len() > 2 { keys.len() - 3 } else { keys.len() - 1 });
    }
    row(&keys, area, canvas);
}

/// Draws `keys` in the middle of one row.
pub(super) fn row(keys: &[KeyLabel], area: Rect, canvas: &mut Canvas<'_>) {
    if area.is_empty() {
        return;
    }
    canvas.render(Clear, area);
    let width = keys.iter().map(KeyLabel::width).sum::<usize>().saturating_sub(GAP) as u16;
    let mut x = area.x + area.width.saturating_sub(width) / 2;
    for key in keys {
        canvas.write(x, area.y, &key.name, STRONG);
        canvas.write(x + key.name.chars().count() as u16 + 1, area.y, key.word, QUIET);
        key.hit.into_iter().for_each(|hit| {
            canvas.on_click(Rect::new(x, area.y, (key.width() - GAP) as u16, 1), hit)
        });
        x += key.width() as u16;
    }
}

fn on_board(app: &App) -> Vec<KeyLabel> {
    let mut keys = Vec::new();
    if app.view().is_over() {
        keys.extend([
            KeyLabel::new("←", "back", KeyCode::Left),
            KeyLabel::new("→", "on", KeyCode::Right),
        ]);
        keys.extend(
            (app.study.notes().len() > usize::from(app.study.ply.is_some()))
                .then(|| KeyLabel::new("↓", "next mistake", KeyCode::Down)),
        );
    }
    let is_minor = |shortcut: &Shortcut| {
        matches!(shortcut, Shortcut::Bell | Shortcut::Command | Shortcut::Game(Choice::Mute))
    };
    let key = |shortcut: Shortcut| KeyLabel {
        name: app.key_name(shortcut),
        word: shortcut.word(),
        hit: Some(Hit::Shortcut(shortcut)),
    };
    keys.extend(app.shortcuts().filter(|shortcut| !is_minor(shortcut)).map(key));
    keys
}
