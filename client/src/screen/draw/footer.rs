//! The keys that work right now. Each can be clicked.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::Clear;
use ttt_protocol::scene::{Choice, Group, Scene};

use super::{Canvas, Hit};
use crate::screen::app::{App, Mode};
use crate::screen::look::{QUIET, STRONG};
use crate::screen::shortcut::Shortcut;

const GAP: usize = 2;

pub(super) struct KeyLabel {
    name: String,
    word: String,
    is_enabled: bool,
    hit: Option<Hit>,
}

impl KeyLabel {
    pub(super) fn new(name: &str, word: &str, code: impl Into<Option<KeyCode>>) -> Self {
        let hit = code.into().map(Hit::Key);
        Self { name: name.to_owned(), word: word.to_lowercase(), is_enabled: true, hit }
    }

    fn width(&self) -> usize {
        self.name.chars().count() + 1 + self.word.len() + GAP
    }
}

pub(super) fn draw(app: &App, scene: &Scene, area: Rect, canvas: &mut Canvas<'_>) {
    let mut keys = match app.mode {
        Mode::Board => on_board(app, scene),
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
    // The ways out and the help, which come last, stay longest.
    let kept = 1 + scene.choices.iter().filter(|it| it.wording.group == Group::Exit).count();
    while keys.iter().map(KeyLabel::width).sum::<usize>() > usize::from(area.width) + GAP {
        keys.remove(keys.len().checked_sub(kept + 1).unwrap_or(keys.len() - 1));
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
        canvas.write(x, area.y, &key.name, if key.is_enabled { STRONG } else { QUIET });
        canvas.write(x + key.name.chars().count() as u16 + 1, area.y, &key.word, QUIET);
        if let Some(hit) = key.hit {
            canvas.on_click(Rect::new(x, area.y, (key.width() - GAP) as u16, 1), hit);
        }
        x += key.width() as u16;
    }
}

fn on_board(app: &App, scene: &Scene) -> Vec<KeyLabel> {
    let mut keys = Vec::new();
    if let Some(table) = scene
        .table
        .as_ref()
        .filter(|it| it.is_over && !it.study.wants_cell() && !it.moves.is_empty())
    {
        keys.push(KeyLabel::new("←", "back", KeyCode::Left));
        keys.push(KeyLabel::new("→", "on", KeyCode::Right));
        if table.study.has_other_mistake {
            keys.push(KeyLabel::new("↓", "next mistake", KeyCode::Down));
        }
    }
    // The help has room for the rest.
    let is_listed = |(shortcut, _): &(Shortcut, bool)| {
        shortcut.wording().group != Group::Chat || *shortcut == Shortcut::Choose(Choice::Unmute)
    };
    let key = |(shortcut, is_enabled): (Shortcut, bool)| KeyLabel {
        is_enabled,
        hit: Some(Hit::Shortcut(shortcut)),
        ..KeyLabel::new(&app.key_name(shortcut), app.wording(shortcut).label, None)
    };
    keys.extend(app.shortcuts().into_iter().filter(is_listed).map(key));
    keys
}
