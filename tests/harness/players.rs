//! A running server, and the people who connect to it.

use std::io::Write;
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use super::{Transcript, binary};

/// A process that dies with its test.
pub(crate) struct Running {
    child: Child,
    pub(crate) stdout: Transcript,
    pub(crate) stderr: Transcript,
}

impl Running {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut child = command
            // A server on a fixed port keeps its key there, even with no store.
            .env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (stdout, stderr) = (
            Transcript::of(child.stdout.take().unwrap()),
            Transcript::of(child.stderr.take().unwrap()),
        );
        Self { child, stdout, stderr }
    }

    /// `ttt-client` in line mode. The flags are split at spaces.
    pub(crate) fn client(flags: &str) -> Self {
        Self::spawn(Command::new(binary("ttt-client")).args(flags.split_whitespace()))
    }

    /// Types lines, which are separated by semicolons.
    pub(crate) fn types(&mut self, lines: &str) -> &mut Self {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", lines.replace(';', "\n")).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, start: &str) -> String {
        self.stdout.expect(start)
    }

    /// Ends its input, waits for it to exit, and returns its status.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        self.stdout.finish();
        self.child.wait().unwrap().code()
    }

    /// How many lines so far start with `start`.
    pub(crate) fn count(&self, start: &str) -> usize {
        self.stdout.lines.iter().filter(|line| line.starts_with(start)).count()
    }

    pub(crate) fn kill(&mut self) {
        // It may have exited by itself.
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        signal(self.child.id(), name);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
pub(crate) fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -s {name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

pub(crate) struct Server {
    pub(crate) process: Running,
    pub(crate) port: u16,
}

impl Server {
    /// On any free port of the loopback address.
    pub(crate) fn start(flags: &[&str]) -> Self {
        Self::start_on(0, flags)
    }

    pub(crate) fn start_on(port: u16, flags: &[&str]) -> Self {
        Self::from(
            Command::new(binary("ttt-server"))
                .args(["--bind", "127.0.0.1", "--port", &port.to_string()])
                .args(flags),
        )
    }

    pub(crate) fn from(command: &mut Command) -> Self {
        let mut process = Running::spawn(command);
        let port = process.expect("Listening on ").rsplit(':').next().unwrap().parse().unwrap();
        assert_eq!(process.stdout.lines.len(), 1);
        Self { process, port }
    }

    pub(crate) fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub(crate) fn client(&self, flags: &str) -> Running {
        Running::client(&format!("{} {flags}", self.address()))
    }

    /// Two clients who have been paired, X first.
    pub(crate) fn pair(&self, flags: &str) -> (Running, Running) {
        let mut x = self.client(&format!("--name Ada {flags}"));
        x.expect("Waiting");
        let mut o = self.client(&format!("--name Bo {flags}"));
        x.expect("You are X");
        o.expect("You are O");
        (x, o)
    }

    pub(crate) fn socket(&self) -> TcpStream {
        TcpStream::connect(self.address()).unwrap()
    }

    /// Someone with only netcat.
    pub(crate) fn guest(&self) -> Guest {
        let socket = self.socket();
        Guest { hears: Transcript::of(socket.try_clone().unwrap()), socket }
    }
}

pub(crate) struct Guest {
    pub(crate) socket: TcpStream,
    pub(crate) hears: Transcript,
}

impl Guest {
    /// Types lines, which are separated by semicolons, and skips to the answer.
    #[track_caller]
    pub(crate) fn types(&mut self, lines: &str, answer: &str) -> String {
        self.socket.write_all(format!("{lines};").replace(';', "\r\n").as_bytes()).unwrap();
        self.hears.expect(answer)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        // The transcript holds a copy of the socket, which would keep it open.
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}
