//! From the flags to a running game.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU32;
use std::process::ExitCode;

use clap::Parser;
use ttt_protocol::text::{Dialogue, Face, clean};
use ttt_server::cli::{self, BadInput};
use ttt_server::host;
use ttt_server::{Settings, arena};

use crate::engine_seat::EngineSeat;
use crate::flags::Flags;
use crate::invitation::Invitation;
use crate::link::{Destination, Link};
use crate::seat_file::{SeatFile, Secrets};
use crate::session::{Exit, Session};
use crate::signals::Signals;
use crate::{last_words, line, screen};

/// The whole of `ttt-client`.
pub fn main() -> ExitCode {
    cli::finish(run(&Flags::parse()))
}

fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if let Some(shell) = flags.completions {
        return cli::print_completions::<Flags>(shell);
    }
    #[cfg(unix)]
    if wants_full_screen(flags) {
        screen::hold_stops()?;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let status = runtime.block_on(play(flags));
    arena::kill_engines();
    // A name look-up that hangs is no reason to stay.
    runtime.shutdown_background();
    status
}

async fn play(flags: &Flags) -> anyhow::Result<ExitCode> {
    let (secrets, seat_file) = find_seat(flags);
    let join = flags.join(secrets.token, &secrets.invitation);
    let server = match &flags.server {
        Some(address) => Destination::Remote(address.clone()),
        None => Destination::Embedded(embedded(flags)?),
    };
    let mut signals = Signals::listen()?;
    let engine = match &flags.engine {
        Some(command) => tokio::select! {
            started = EngineSeat::start(command, join.wishes.rules(), flags.time, wants_full_screen(flags)) => match started {
                Ok(engine) => Some(engine),
                Err(failure) => {
                    failure.report();
                    return Ok(BadInput::status());
                }
            },
            _ = signals.next() => return Ok(ExitCode::FAILURE),
        },
        None => None,
    };
    let link = tokio::select! {
        link = Link::open(server, flags.entrance(&join), flags.retry) => link?,
        _ = signals.next() => return Ok(ExitCode::FAILURE),
    };
    let mut session = Session::new(link, signals, engine);

    let invitation =
        flags.server.as_ref().map(|server| Invitation::new(server, secrets.invitation));
    let dialogue = Dialogue::new(if flags.speech { Face::Speech } else { Face::Plain }, join);
    let is_full_screen = wants_full_screen(flags);
    let (exit, mut view) = if is_full_screen {
        screen::run(&mut session, dialogue, invitation, !flags.no_bell).await
    } else {
        line::run(&mut session, dialogue, invitation.filter(|_| flags.invite), !flags.no_bell).await
    };
    let (was_playing, mut can_return) = (view.is_playing(), seat_file.is_some());
    if !matches!(exit, Ok(Exit::Interrupted)) && session.leave(&mut view).await {
        seat_file.into_iter().for_each(SeatFile::discard);
        can_return = false;
    }
    let lines = match (is_full_screen, was_playing && io::stdin().is_terminal()) {
        (true, _) => last_words::final_board(&view, can_return),
        (false, true) => {
            Vec::from_iter(view.table().map(|table| last_words::outcome(table, can_return)))
        }
        (false, false) => Vec::new(),
    };
    // The terminal may be gone.
    let _ = lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"));
    Ok(match exit? {
        Exit::Quit => ExitCode::SUCCESS,
        Exit::Failed(Some(failure)) => {
            failure.report();
            ExitCode::FAILURE
        }
        Exit::Failed(None) | Exit::Interrupted => ExitCode::FAILURE,
    })
}

/// The server for playing with no network, where a player can flood nobody else.
fn embedded(flags: &Flags) -> anyhow::Result<host::Server> {
    let usual = Settings::default();
    let bot_time = flags.time.unwrap_or(usual.bot_time);
    Ok(host::Server::start(Settings { bot_time, max_rate: NonZeroU32::MAX, ..usual }, None)?)
}

/// The secrets of a game that this same command was cut off from, or new ones.
fn find_seat(flags: &Flags) -> (Secrets, Option<SeatFile>) {
    if flags.server.is_none() || flags.watch.is_some() || !io::stdin().is_terminal() {
        return (Secrets::new(), None);
    }
    match cli::data_folder()
        .and_then(|folder| Ok(SeatFile::take(&folder.join("seats"), &flags.identity())?))
    {
        Ok((secrets, file)) => (secrets, Some(file)),
        Err(error) => {
            let cause = clean(&error.to_string());
            let _ =
                writeln!(io::stderr(), "Your seat cannot be kept if this window closes: {cause}");
            (Secrets::new(), None)
        }
    }
}

fn wants_full_screen(flags: &Flags) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    !(flags.plain || flags.speech || is_dumb)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
}
