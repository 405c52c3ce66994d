//! The progress of the search for a single position, and its interruption by Ctrl-C.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, PoisonError};

use indicatif::HumanCount;
#[cfg(unix)]
use signal_hook::{consts::SIGINT, flag, low_level::emulate_default_handler};
use ttt_protocol::board::Mark;
use ttt_protocol::text::sentences;
use ttt_server::cli;
use ttt_server::engine::{Progress, Settled};

pub(super) static PROGRESS: LazyLock<Progress> = LazyLock::new(Progress::default);

/// What the search has done and proved so far, in a position where `mover` is to move.
pub(super) fn in_words(mover: Mark) -> String {
    let settled = PROGRESS.settled.lock().unwrap_or_else(PoisonError::into_inner);
    let Settled { cannot_win, refuted } = &*settled;
    let mut parts = vec![format!("{} positions", HumanCount(PROGRESS.nodes.load(Relaxed)))];
    parts.extend(cannot_win.map(|mark| format!("{mark} can't win")));
    if *cannot_win != Some(mover) && !refuted.is_empty() {
        let cells = sentences::cells(refuted.iter().copied(), " ");
        parts.push(format!("{mover} can't win by {} of its moves: {cells}", refuted.len()));
    }
    parts.join("; ")
}

/// Lets the first Ctrl-C stop only the search, on Unix. The second ends the program.
pub(super) fn stop_at_ctrl_c() -> io::Result<()> {
    #[cfg(unix)]
    flag::register_conditional_default(SIGINT, PROGRESS.stop.clone())
        .and_then(|_| flag::register(SIGINT, PROGRESS.stop.clone()))?;
    Ok(())
}

/// After a Ctrl-C, says what was settled and ends by that signal, so that a shell's loop stops too.
pub(super) fn end_if_interrupted(mover: Mark) -> io::Result<()> {
    if PROGRESS.stop.load(Relaxed) {
        cli::note(&format!("interrupted after {}", in_words(mover)));
        #[cfg(unix)]
        emulate_default_handler(SIGINT)?;
    }
    Ok(())
}
