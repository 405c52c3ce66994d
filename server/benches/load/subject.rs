//! The process that is measured.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};

pub(crate) const STORE: &str = "games.db";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Relay,
    Server,
    /// The server, by way of its page's socket.
    Web,
    /// The server, with TLS.
    Tls,
}

pub(crate) struct Subject {
    pub(crate) kind: Kind,
    pub(crate) address: SocketAddr,
    /// That of the page, whichever `address` is.
    pub(crate) web_address: SocketAddr,
    child: Child,
}

impl Subject {
    /// Its store and its log go in `folder`.
    pub(crate) fn start(kind: Kind, folder: &Path) -> Result<Self> {
        let (program, args) = match kind {
            Kind::Relay => (env::current_exe()?, &[crate::relay::COMMAND][..]),
            Kind::Server | Kind::Web | Kind::Tls => (
                env!("CARGO_BIN_EXE_ttt-server").into(),
                &["--bind", "127.0.0.1", "--port", "0", "--web", "--db", STORE][..],
            ),
        };
        let log = fs::File::create(folder.join("log"))?;
        let mut child = Command::new(program)
            .args(args)
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()?;
        let mut banner = BufReader::new(child.stdout.take().context("no stdout")?).lines();
        let mut announced = |start| {
            banner
                .find_map(|line| line.ok()?.strip_prefix(start)?.parse().ok())
                .context("it did not start")
        };
        let game = announced("Listening on ")?;
        let web_address = if kind == Kind::Relay { game } else { announced("Web on http://")? };
        Ok(Self {
            kind,
            address: if kind == Kind::Web { web_address } else { game },
            web_address,
            child,
        })
    }

    /// Stops it as its host would, so that it folds its log into the store.
    pub(crate) fn stop(mut self) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status()?;
        Ok(self.child.wait().map(drop)?)
    }

    /// The time that all its threads have run, in the kernel too.
    pub(crate) fn cpu(&self) -> Result<Duration> {
        let thread = |thread: std::io::Result<fs::DirEntry>| {
            let statistics = fs::read_to_string(thread?.path().join("schedstat"))?;
            Ok(Duration::from_nanos(statistics.split(' ').next().unwrap_or_default().parse()?))
        };
        fs::read_dir(format!("/proc/{}/task", self.child.id()))?.map(thread).sum()
    }

    /// Its resident memory, which leaves out the kernel's socket buffers.
    pub(crate) fn memory_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
