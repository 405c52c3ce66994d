//! A line of text that says what kind it is, so that nothing has to go by its wording.

use std::fmt;

use serde::Serialize;

/// One line for a person to read. It displays as line mode prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    /// What it is for.
    pub kind: LineKind,
    /// Its words, without what `Display` adds for its kind.
    pub text: String,
}

/// What a [`Line`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum LineKind {
    /// Tells what has happened, or how things stand.
    Fact,
    /// Says why something was refused.
    Error,
    /// Asks for a move.
    Prompt,
    /// Matters only to someone who stays: the score, or what to type next.
    Guidance,
    /// What a player said.
    Chat,
    /// What a watcher said. A face that can keeps it from the players until the game ends.
    Aside,
    /// What the server's host said.
    Notice,
    /// Is to be copied and pasted.
    Paste,
}

impl LineKind {
    /// A line of this kind.
    pub fn line(self, text: impl Into<String>) -> Line {
        Line { kind: self, text: text.into() }
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        LineKind::Fact.line(text)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = match self.kind {
            LineKind::Fact | LineKind::Prompt | LineKind::Guidance | LineKind::Notice => "",
            LineKind::Error => "Error: ",
            LineKind::Chat | LineKind::Aside => "Chat from ",
            LineKind::Paste => "  ",
        };
        write!(f, "{lead}{}", self.text)
    }
}
