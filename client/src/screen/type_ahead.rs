//! Keys that are typed before the game is ready for them.

use std::collections::VecDeque;
use std::io;

use crossterm::event::{Event, EventStream, KeyCode, KeyEvent, KeyModifiers};
use futures_util::StreamExt;

#[derive(Default)]
pub(super) struct TypeAhead(VecDeque<Event>);

impl TypeAhead {
    /// The next input in order. While it `must_wait`, only Ctrl-C and Ctrl-Z get through, as they
    /// do in a busy terminal. Cancelling this loses nothing.
    pub(super) async fn next(
        &mut self,
        keys: &mut EventStream,
        must_wait: bool,
    ) -> Option<io::Result<Event>> {
        if !must_wait && let Some(event) = self.0.pop_front() {
            return Some(Ok(event));
        }
        loop {
            match keys.next().await? {
                Ok(event) if must_wait && !is_urgent(&event) => self.0.push_back(event),
                input => return Some(input),
            }
        }
    }
}

fn is_urgent(event: &Event) -> bool {
    matches!(
        event,
        Event::Key(KeyEvent {
            code: KeyCode::Char('c' | 'z'),
            modifiers: KeyModifiers::CONTROL,
            ..
        })
    )
}
