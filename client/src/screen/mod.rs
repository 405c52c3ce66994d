//! Full-screen mode: a pure update ([`App`]) and a draw, and the loop that joins them to the world.

mod app;
mod draw;
mod input;
mod layout;
mod look;
mod new_game;
mod news;
mod shading;
mod shortcut;
mod study;
mod terminal;
mod type_ahead;
mod typing;

use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use crossterm::event::EventStream;
use ttt_protocol::View;
use ttt_protocol::text::Dialogue;
use ttt_protocol::wire::Role;

use crate::invitation::Invitation;
use crate::session::{Exit, News, Session};
use app::{Action, App, Options};
use look::Look;
use terminal::Screen;
#[cfg(unix)]
pub(crate) use terminal::hold_stops;
use type_ahead::TypeAhead;

/// Shows the game until it is time to go, and returns how it stood.
pub(crate) async fn run(
    session: &mut Session,
    dialogue: Dialogue,
    invitation: Option<Invitation>,
    bell: bool,
) -> (anyhow::Result<Exit>, View) {
    let options =
        Options { look: Look::detect(), invitation, has_engine: session.has_engine(), bell };
    let mut app = App::new(dialogue, options);
    // With the terminal gone, the player may be back.
    let exit = show(&mut app, session).await.unwrap_or(Exit::Interrupted);
    (Ok(exit), app.view().clone())
}

/// An error is the terminal's.
async fn show(app: &mut App, session: &mut Session) -> io::Result<Exit> {
    let mut screen = Screen::enter()?;
    let (mut keys, mut typed) = (EventStream::new(), TypeAhead::default());
    loop {
        screen.draw(app)?;
        // In hot seat the next key is the other side's, and must see this move.
        let is_hot_seat = app.view().table().is_some_and(|table| table.role == Role::Both);
        let awaits_move = is_hot_seat && session.is_connected() && session.is_move_on_its_way();
        let tick = app.next_tick(Instant::now());
        let actions = tokio::select! {
            biased;
            news = session.next(app.view()) => match news {
                News::Failed(failure) => return Ok(Exit::Failed(Some(failure))),
                News::Signal(signal) => return Ok(signal.into()),
                news => app.on_news(news, Instant::now()),
            },
            key = typed.next(&mut keys, awaits_move) => app.on_input(key.ok_or(io::ErrorKind::UnexpectedEof)??, Instant::now()),
            () = screen.asked_to_suspend() => vec![Action::Suspend],
            () = tokio::time::sleep(tick.unwrap_or_default()), if tick.is_some() => Vec::new(),
        };
        if carry_out(actions, app, session, &mut screen)?.is_break() {
            return Ok(Exit::Quit);
        }
    }
}

fn carry_out(
    actions: Vec<Action>,
    app: &mut App,
    session: &mut Session,
    screen: &mut Screen,
) -> io::Result<ControlFlow<()>> {
    for action in actions {
        match action {
            Action::Send(request) => {
                session.send(request).unwrap_or_else(|cause| app.show_error(cause))
            }
            Action::Consult(job) => session.consult(job),
            Action::Bell => screen.ring()?,
            Action::Redraw => screen.clear()?,
            Action::Suspend => screen.suspend()?,
            Action::Quit => return Ok(ControlFlow::Break(())),
        }
    }
    Ok(ControlFlow::Continue(()))
}

#[cfg(test)]
mod tests;
