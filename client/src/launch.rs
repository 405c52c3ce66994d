//! From the flags to a running game.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;
use ttt_protocol::text::Face;
use ttt_server::arena;
use ttt_server::cli::{self, BadInput};

use crate::engine_seat::EngineSeat;
use crate::entry::Asking;
use crate::flags::Flags;
use crate::memory::{FileToOpen, Memory};
use crate::session::{Exit, Session};
use crate::signals::Signals;
use crate::visit::Visit;
use crate::{last_words, line, screen};

/// The whole of `ttt-client`.
pub fn main() -> ExitCode {
    cli::finish(Flags::parse().complete().and_then(|flags| run(&flags)))
}

fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if flags.describe.run::<Flags>()? {
        return Ok(ExitCode::SUCCESS);
    }
    #[cfg(unix)]
    if flags.face() == Face::FullScreen {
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
    let mut signals = Signals::listen()?;
    let is_full_screen = flags.face() == Face::FullScreen;
    let asking = if io::stdin().is_terminal() { Asking::Freely } else { Asking::Never };
    let memory =
        cli::data_folder().ok().filter(|_| asking == Asking::Freely && !flags.has_engine());
    let memory = memory.map(Memory::new);
    let chosen =
        memory.as_ref().filter(|_| is_full_screen).map(Memory::choices).unwrap_or_default();
    let (plan, manner) = (flags.plan(&chosen), flags.manner(&chosen));
    let engine = match &plan.user.engine {
        Some(command) => tokio::select! {
            started = EngineSeat::start(command, plan.board(), plan.user.thinking_time, is_full_screen) => match started {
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
    let open = |file: FileToOpen| {
        let path = file.path.display();
        file.open().map_err(|cause| BadInput::new(format!("cannot open {path}: {cause:#}")))
    };
    let opened = flags.file_to_open().map(open).transpose()?;
    let visit = match &opened {
        Some(opened) => Visit::at_table(opened, &plan.user).await?,
        None => tokio::select! {
            visit = Visit::open(&plan, None, asking) => visit?,
            _ = signals.next() => return Ok(ExitCode::FAILURE),
        },
    };
    let _ = visit.warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "{warning}"));
    let mut session = Session::new(visit, opened, plan.user, memory, signals, engine)?;
    let (exit, mut view) = if is_full_screen {
        screen::run(&mut session, &manner).await
    } else {
        line::run(&mut session, &manner).await
    };
    let was_playing = view.is_playing();
    if !matches!(exit, Ok(Exit::Interrupted)) || session.visit.is_local() {
        session.leave(&mut view).await;
    }
    let way_back = match (&session.visit.seat_file, &session.memory) {
        _ if view.waits() => Some("It waits for you: come back to this server, and continue."),
        (Some(_), _) if session.has_switched => Some("Host or join in the same way to return."),
        (Some(_), _) => Some("The same command returns to it."),
        (_, Some(memory)) if memory.is_kept() => Some("It is kept, and offered at the next start."),
        _ => None,
    };
    if let Some(warning) = session.memory.as_mut().and_then(Memory::next_warning) {
        let _ = writeln!(io::stderr(), "{warning}");
    }
    session.visit.close().await;
    let lines = match (is_full_screen, was_playing && io::stdin().is_terminal()) {
        (true, _) => last_words::final_board(&view, way_back),
        (false, true) => {
            Vec::from_iter(view.table().map(|table| last_words::outcome(table, way_back)))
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
