//! The signals that stop a server.

use std::io;

/// Listens from now on for Ctrl-C, SIGTERM, and the closing of the terminal.
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate, mut hangup) = {
        use tokio::signal::unix::{SignalKind as Kind, signal};
        // Handled, so that a file-size limit fails the commit as a full disk does.
        drop(signal(Kind::from_raw(signal_hook::consts::SIGXFSZ))?);
        let hangup = (!ignores_hangups()).then(|| signal(Kind::hangup())).transpose()?;
        (signal(Kind::interrupt())?, signal(Kind::terminate())?, hangup)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate, mut hangup) = {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
        (ctrl_c()?, ctrl_break()?, Some(ctrl_close()?))
    };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Whether SIGHUP is ignored, as under nohup. Asking the system takes unsafe code, but a child
/// inherits the answer, and shows it by surviving the signal.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    child.is_ok_and(|status| status.success())
}
