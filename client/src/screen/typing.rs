//! Editing a line of text.

use crossterm::event::{Event, KeyCode};
use ttt_protocol::text::clean;
use ttt_protocol::wire::Chat;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

/// Longer than any command, in bytes.
const LONGEST_LINE: usize = 8 * Chat::MAX;

/// `input` after `key`. A character that would act on the terminal is not typed.
pub(super) fn edit(mut input: Input, key: KeyCode) -> Input {
    let fits = |c: char| input.value().len() < LONGEST_LINE && clean(&c.to_string()).starts_with(c);
    if key.as_char().is_none_or(fits) {
        input.handle_event(&Event::Key(key.into()));
    }
    input
}
