//! What several targets assert.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ttt_protocol::text::clean;

/// Asserts that `text` is one line, with nothing that a terminal would obey or hide.
#[track_caller]
pub fn assert_safe(text: impl Display) {
    let text = text.to_string().replace(|c: char| c.is_whitespace() && !c.is_control(), " ");
    assert_eq!(text, clean(&text));
}

/// Asserts that `value` is safe to print, and reads back as itself.
#[track_caller]
pub fn assert_reads_back<T: Display + FromStr + PartialEq + Debug>(value: &T) {
    assert_safe(value);
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(value));
}
