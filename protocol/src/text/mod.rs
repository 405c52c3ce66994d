//! What people read and type: commands, sentences, and boards drawn in ASCII.

pub(crate) mod answers;
mod columns;
mod command;
mod grid;
mod line;
pub(crate) mod narration;
mod parsing;
mod runs;
pub mod sentences;
pub mod standings;

pub use crate::safe_text::{clean, quote};
pub use columns::align;
pub use command::{Command, CommandError, Inquiry, Question, Recall, Task};
pub use grid::{draw_grid, draw_position};
pub use line::{Line, LineKind};

/// What the user is reading on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// The client's line mode.
    Plain,
    /// Line mode for a screen reader: sentences only.
    Speech,
    /// Netcat or telnet.
    Guest,
    /// The client's full screen.
    FullScreen,
    /// The page in a browser.
    Page,
}

impl Face {
    /// Whether it keeps the scene in view, rather than printing one line after another.
    pub fn is_screen(self) -> bool {
        matches!(self, Self::FullScreen | Self::Page)
    }
}
