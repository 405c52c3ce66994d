//! Takes the terminal, and gives it back as it was on every way out.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{panic, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{PrintStyledContent, Stylize};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
#[cfg(unix)]
use nix::sys::signal::{self, SIGTSTP, SigSet};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::App;
use super::draw;

/// So that a panic's hook and the drop that follows it give the terminal back only once.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_mouse: bool,
    /// Each SIGTSTP that came from outside.
    #[cfg(unix)]
    stops: tokio::sync::mpsc::Receiver<()>,
    #[cfg(unix)]
    was_signalled: bool,
}

/// Keeps SIGTSTP waiting until the terminal has been given back. Threads inherit this, so it comes
/// before any is started. A handler would not do, since safe code cannot put the default back.
#[cfg(unix)]
pub(crate) fn hold_stops() -> io::Result<()> {
    Ok(SigSet::from(SIGTSTP).thread_block()?)
}

#[cfg(unix)]
fn listen_for_stops() -> io::Result<tokio::sync::mpsc::Receiver<()>> {
    let (sender, stops) = tokio::sync::mpsc::channel(1);
    thread::Builder::new().name("stops".into()).spawn(move || {
        while SigSet::from(SIGTSTP).wait().is_ok() && sender.blocking_send(()).is_ok() {}
    })?;
    Ok(stops)
}

impl Screen {
    pub(super) fn enter() -> io::Result<Self> {
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner {
                give_back();
            }
            report(panic);
        }));
        // `Look` honours NO_COLOR already, and leaves a QR code the colours that it needs.
        crossterm::style::force_color_output(true);
        let mut screen = Self {
            terminal: Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?,
            has_mouse: false,
            #[cfg(unix)]
            stops: listen_for_stops()?,
            #[cfg(unix)]
            was_signalled: false,
        };
        take()?;
        // A client that was killed has left its picture on the alternate screen.
        screen.clear().map(|()| screen)
    }

    pub(super) fn draw(&mut self, app: &mut App) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, app.wants_mouse()), self.has_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        let mut wrapped = None;
        self.terminal.draw(|frame| {
            app.resize(frame.area());
            wrapped = draw::draw(app, frame.buffer_mut(), Instant::now());
        })?;
        // Written again in one piece, so that the terminal wraps it, and copies it as one line.
        if let Some((row, line)) = wrapped {
            execute!(io::stdout(), cursor::MoveTo(0, row), PrintStyledContent(line.bold()))?;
        }
        Ok(())
    }

    pub(super) fn ring(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout();
        stdout.write_all(b"\x07").and_then(|()| stdout.flush())
    }

    /// Makes the next draw start from a blank screen.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// Gives the terminal back while `task` runs.
    pub(super) async fn make_way_for<T>(&mut self, task: impl Future<Output = T>) -> io::Result<T> {
        give_back();
        self.has_mouse = false;
        let result = task.await;
        take()?;
        self.clear().map(|()| result)
    }

    /// Completes when something other than a key asks this process to stop.
    pub(super) async fn asked_to_suspend(&mut self) {
        #[cfg(unix)]
        if self.stops.recv().await.is_some() {
            return self.was_signalled = true;
        }
        std::future::pending::<()>().await;
    }

    /// Stops until `fg`, with the terminal given back meanwhile. The system drops SIGTSTP where
    /// there is no shell to return to, as under `ssh -t`, and then play goes on.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            self.has_mouse = false;
            SigSet::from(SIGTSTP).thread_unblock()?;
            if std::mem::take(&mut self.was_signalled) {
                signal::raise(SIGTSTP)?;
            } else {
                // The key stops the whole job, as it does outside raw mode.
                signal::killpg(nix::unistd::getpgrp(), SIGTSTP)?;
            }
            hold_stops()?;
            take()?;
        }
        self.clear()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Tells ratatui too, which would otherwise try it, and panic if the terminal is gone.
        let _ = self.terminal.show_cursor();
        give_back();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    // Pasted text must not be read as shortcuts, where the terminal can tell it apart.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)
}

/// Each step is tried, whatever became of the one before.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Runs itself again inside a terminal, and panics there.
    #[tokio::test]
    async fn a_panic_gives_the_terminal_back_before_it_is_reported() {
        const INSIDE: &str = "TTT_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _screen = Screen::enter().unwrap();
            execute!(io::stdout(), EnableMouseCapture).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize { rows: 50, ..PtySize::default() }).unwrap();
        let before = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::new(50.try_into().unwrap(), 80.try_into().unwrap(), 0);
        parser.process(&output);
        let screen = parser.screen();
        assert!(
            screen.contents().contains("on purpose")
                && !screen.alternate_screen()
                && !screen.hide_cursor()
        );
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), before);
    }
}
