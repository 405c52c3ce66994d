//! Full-screen mode: a pure update ([`App`]) and a draw, and the loop that joins them to the world.

mod app;
mod draw;
mod history;
mod input;
mod layout;
mod look;
mod new_game;
mod news;
mod shortcut;
mod terminal;
mod type_ahead;
mod typing;

use std::io;
use std::path::Path;
use std::time::Instant;

use crossterm::event::{Event as Input, EventStream};
use futures_util::StreamExt;
use futures_util::future::ready;
use ttt_protocol::View;
use ttt_protocol::text::{Face, Recall, Task};

use crate::entry::{Asking, MustAsk};
use crate::flags::{Flags, Manner};
use crate::memory::Memory;
use crate::plan::User;
use crate::saving::free_name;
use crate::session::{Exit, News, Session};
use crate::visit::Visit;
use app::{Action, App, Mode, Notice, Options};
use history::HistoryList;
use look::Look;
use new_game::Elsewhere;
use terminal::Screen;
#[cfg(unix)]
pub(crate) use terminal::hold_stops;
use type_ahead::TypeAhead;

/// Shows the game until it is time to go, and returns how it stood.
pub(crate) async fn run(session: &mut Session, manner: &Manner) -> (anyhow::Result<Exit>, View) {
    let mut app = new_app(session, manner.has_bell);
    if manner.opens_puzzle {
        app.dialogue.open_with_puzzle();
    }
    // With the terminal gone, the player may be back.
    let exit = show(&mut app, session).await.unwrap_or(Exit::Interrupted);
    (Ok(exit), app.dialogue.view().clone())
}

fn new_app(session: &Session, bell: bool) -> App {
    let options = Options {
        look: Look::detect(),
        invitation: session.visit.invitation.clone(),
        is_encrypted: session.visit.is_encrypted,
        is_host: session.visit.hosting.is_some(),
        has_engine: session.has_engine(),
        bell,
    };
    let mut app = App::new(session.dialogue(Face::FullScreen), options);
    app.servers = session.memory.as_ref().map(Memory::choices).unwrap_or_default().servers;
    for warning in &session.visit.warnings {
        app.on_news(News::Warning(warning.clone()), Instant::now());
    }
    app
}

/// An error is the terminal's.
async fn show(app: &mut App, session: &mut Session) -> io::Result<Exit> {
    let mut screen = Screen::enter()?;
    let (mut keys, mut typed) = (EventStream::new(), TypeAhead::default());
    loop {
        app.dialogue.surroundings = session.surroundings(app.dialogue.view());
        session.serve(&mut app.dialogue);
        screen.draw(app)?;
        let holds_input =
            session.holds_input(app.dialogue.view()) || app.dialogue.study().is_about_to_move();
        let tick = app.next_tick(Instant::now());
        let actions = tokio::select! {
            biased;
            news = session.next(app.dialogue.view()) => match news {
                News::Failed(failure) | News::EngineFault(failure) => return Ok(Exit::Failed(Some(failure))),
                News::Signal(signal) => return Ok(signal.into()),
                news => app.on_news(news, Instant::now()),
            },
            key = typed.next(&mut keys, holds_input) => {
                app.dialogue.surroundings = session.surroundings(app.dialogue.view());
                app.on_input(key.ok_or(io::ErrorKind::UnexpectedEof)??, Instant::now())
            }
            () = screen.asked_to_suspend() => vec![Action::Suspend],
            () = tokio::time::sleep(tick.unwrap_or_default()), if tick.is_some() => Vec::new(),
        };
        for action in actions {
            match action {
                Action::Send(request) => {
                    session.send(request).unwrap_or_else(|cause| app.show_error(cause))
                }
                Action::Go(elsewhere) => {
                    app.notice = Some(Notice::Info("Connecting… Any key cancels.".into()));
                    screen.draw(app)?;
                    let opened = go(&elsewhere, &session.user, &mut screen, keys).await?;
                    keys = EventStream::new();
                    match opened {
                        // The present server is left only now.
                        Ok(visit) => {
                            session.switch(visit, None).await;
                            *app = new_app(session, app.options.bell);
                        }
                        Err(cause) => app.could_not_go(&format!("{cause:#}")),
                    }
                }
                Action::Choose(choices) => session.choose(&choices),
                Action::OfferToSave => {
                    let has_lines = !app.dialogue.annotations().lines.is_empty();
                    let name = if has_lines { "game.sgf" } else { "game.json" };
                    let command = format!("save {}", free_name(Path::new(name)));
                    app.mode = Mode::Command(command.into());
                }
                Action::Perform(Task::History { .. }) => match session.history() {
                    Ok(history) => {
                        app.mode = Mode::History(HistoryList::new(history, app.recalled))
                    }
                    Err(cause) => app.show_failure(&cause),
                },
                Action::Perform(Task::Recall(which)) => match session.recall(which).await {
                    Ok(()) => {
                        *app = new_app(session, app.options.bell);
                        if let Recall::Finished(number) = which {
                            app.recalled = Some(number);
                        }
                    }
                    Err(cause) => app.show_failure(&cause),
                },
                Action::Perform(task) => session.perform(task, &app.dialogue),
                Action::Bell => screen.ring()?,
                Action::Redraw => screen.clear()?,
                Action::Suspend => screen.suspend()?,
                Action::Quit => return Ok(Exit::Quit),
            }
        }
    }
}

/// Opens a visit to another server. The outer error is the terminal's.
async fn go(
    to: &Elsewhere,
    user: &User,
    screen: &mut Screen,
    keys: EventStream,
) -> io::Result<anyhow::Result<Visit>> {
    let open = async |asking| {
        let plan = match to {
            Elsewhere::Host(wishes, extras) => {
                Flags::plan_hosting(user.clone(), wishes.clone(), *extras)
            }
            Elsewhere::Join(pasted) => {
                Flags::plan_pasted(pasted, user).map_err(anyhow::Error::msg)?
            }
        };
        Visit::open(&plan, None, asking).await
    };
    let mut presses = keys.filter(|key| ready(key.as_ref().map_or(true, Input::is_key_press)));
    let opened = tokio::select! {
        opened = open(Asking::NotNow) => opened,
        _ = presses.next() => Err(anyhow::anyhow!("cancelled")),
    };
    // It reads the terminal for as long as it lives, and would take the answer to a question.
    drop(presses);
    if !opened.as_ref().is_err_and(|error| error.is::<MustAsk>()) {
        return Ok(opened);
    }
    screen.make_way_for(open(Asking::Freely)).await
}

#[cfg(test)]
mod tests;
