//! Colours and glyphs, and doing without them.
//!
//! Everything is drawn in colour and Unicode, and then reduced to what the terminal can show.
//! Only the terminal's own 16 colours are used, on its own background.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::text::Text;
use ttt_protocol::board::Mark;
use ttt_server::invitation::qr_blocks;

pub(super) const QUIET: Style = Style::new().dim();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const GOOD: Style = Style::new().green();
pub(super) const BAD: Style = Style::new().red();

/// A camera needs black on white, whatever the terminal's own colours are and even with `NO_COLOR`.
pub(super) const QR: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));

/// Red and blue read on dark and light alike, and to most colour-blind eyes.
pub(super) const fn side(mark: Mark) -> Style {
    match mark {
        Mark::X => Style::new().light_red(),
        Mark::O => Style::new().light_blue(),
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) unicode: bool,
    pub(super) colour: bool,
}

impl Look {
    pub(super) fn detect() -> Self {
        let set = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let is_utf8 =
            |locale: String| locale.to_ascii_lowercase().replace('-', "").contains("utf8");
        Self { unicode: locale.map_or(cfg!(windows), is_utf8), colour: set("NO_COLOR").is_none() }
    }

    /// The QR code of `link`, if there is one and the terminal has the blocks for it.
    pub(super) fn qr(self, link: Option<&str>) -> Option<Text<'static>> {
        link.filter(|_| self.unicode).map(|link| Text::raw(qr_blocks(link)))
    }

    pub(super) fn reduce(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour && Some(cell.bg) != QR.bg {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if !self.unicode && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii));
            }
        }
    }
}

fn ascii(glyph: char) -> char {
    match glyph {
        '─' => '-',
        '│' => '|',
        '━' => '=',
        '┃' | '┏' | '┓' | '┗' | '┛' => '#',
        '\u{2500}'..='\u{257f}' => '+',
        '·' | '…' => '.',
        '•' => '*',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '↑' | '▴' => '^',
        '↓' | '▾' => 'v',
        _ => '?',
    }
}
