//! The client in a real terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

use super::{PATIENCE, binary, signal};

pub(crate) struct Terminal {
    master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    parser: Parser,
    /// The terminal's modes before the client ran.
    modes: String,
    /// Every byte that the client has written.
    pub(crate) written: Vec<u8>,
}

impl Terminal {
    /// Runs the client at 80x24, with `home` for its files. Words such as `A=b` set the environment.
    pub(crate) fn client(home: &Path, words: &str) -> Self {
        Self::start(&binary("ttt-client"), home, words)
    }

    pub(crate) fn start(program: &Path, home: &Path, words: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        command.env("HOME", home);
        command.cwd(home);
        for word in ["TERM=xterm", "LANG=C.UTF-8"].into_iter().chain(words.split_whitespace()) {
            match word.split_once('=').filter(|_| !word.starts_with('-')) {
                Some((name, value)) => command.env(name, value),
                None => command.arg(word),
            }
        }
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut output, (sender, chunks)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while output
                .read(&mut chunk)
                .is_ok_and(|length| length > 0 && sender.send(chunk[..length].to_vec()).is_ok())
            {
            }
        });
        let parser = Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            child,
            chunks,
            parser,
            modes,
            written: Vec::new(),
        }
    }

    pub(crate) fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks at a column and row counted from 0.
    pub(crate) fn click(&mut self, column: usize, row: usize) -> &mut Self {
        let (x, y) = (column + 1, row + 1);
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub(crate) fn signal(&self, name: &str) {
        signal(self.child.process_id().unwrap(), name);
    }

    #[track_caller]
    pub(crate) fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.screen().contents().contains(text))
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(self.read(deadline), "no {what:?} in:\n{}", self.screen().contents());
        }
        self
    }

    /// Whether the main screen, the cursor and the mouse are as they were.
    pub(crate) fn looks_restored(&self) -> bool {
        let screen = self.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
    }

    /// Whether echo and line editing are as they were.
    pub(crate) fn has_its_modes(&self) -> bool {
        format!("{:?}", self.master.get_termios()) == self.modes
    }

    /// Waits for the client to exit, checks that the terminal is as it was, and returns the status.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let status = self.child.wait().unwrap();
        assert!(self.looks_restored() && self.has_its_modes(), "{}", self.screen().contents());
        status.exit_code()
    }

    /// Takes in more output, unless it has ended.
    fn read(&mut self, deadline: Instant) -> bool {
        match self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => {
                self.parser.process(&chunk);
                self.written.extend(chunk);
                true
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => false,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                panic!("stuck at:\n{}", self.screen().contents())
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
