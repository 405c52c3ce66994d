//! What the three programs do alike: exit statuses, error lines, completions and man pages.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::CommandFactory;
use clap_complete::Shell;
use etcetera::BaseStrategy;
use ttt_protocol::board::{Rules, RulesError};
use ttt_protocol::text::clean;
use ttt_protocol::wire::Password;

/// In seconds: longer than any flag needs, and short enough to add to any instant.
const WEEK: f64 = 604_800.0;
/// The most that is read of any one file, in bytes: room for a million game records.
const LARGEST_FILE: u64 = 512 << 20;

/// Marks an error as the fault of the flags or the input, which exits with 2 rather than 1.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BadInput(Box<dyn Error + Send + Sync>);

impl BadInput {
    /// Blames the input for `cause`, which is an error or a message.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }

    /// The status that such an error exits with.
    pub fn status() -> ExitCode {
        ExitCode::from(2)
    }
}

/// Ends a program: an error becomes one line on stderr and its status. A reader that closes the
/// pipe early, as `head` does, is no failure.
pub fn finish(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        tell("Error", &format!("{error:#}"));
        if error.is::<BadInput>() { BadInput::status() } else { ExitCode::FAILURE }
    })
}

/// Tells the user, on stderr, how a text was read.
pub fn note(text: &str) {
    tell("Note", text);
}

/// Tells the user, on stderr, of something that went wrong without stopping the work.
pub fn warn(text: &str) {
    tell("Warning", text);
}

fn tell(label: &str, text: &str) {
    // The work goes on, and the status tells, even if stderr is gone.
    let _ = writeln!(io::stderr(), "{label}: {}", clean(text));
}

// The flags by which a program describes itself to a shell or to `man`. A doc comment here would
// replace the program's own in `--help`.
#[allow(missing_docs)]
#[derive(clap::Args, Clone, Default)]
pub struct Describe {
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", help_heading = None)]
    completions: Option<Shell>,

    /// Write the man pages into this folder
    #[arg(long, value_name = "FOLDER", hide = true)]
    man_pages: Option<PathBuf>,
}

impl Describe {
    /// Describes the program whose flags are `Flags`, and returns whether that was asked for.
    pub fn run<Flags: CommandFactory>(&self) -> io::Result<bool> {
        if let Some(shell) = self.completions {
            let mut command = Flags::command();
            let name = command.get_name().to_owned();
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, name, &mut script);
            io::stdout().write_all(&script)?;
        }
        if let Some(folder) = &self.man_pages {
            clap_mangen::generate_to(Flags::command(), folder)?;
        }
        Ok(self.completions.is_some() || self.man_pages.is_some())
    }
}

/// Where ttt keeps a user's files: `$XDG_DATA_HOME/ttt`, or the system's equivalent.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.data_dir().join("ttt"))
}

/// The bytes of a file. Whatever reads a file whole does it here, so that all have one limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_length(file.metadata()?.len())?;
    read_stream(file)
}

/// Like [`read_file`], for input whose length is not known beforehand.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_length(stream.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn check_length(length: u64) -> io::Result<()> {
    if length < LARGEST_FILE {
        return Ok(());
    }
    let cause = format!("the file is too large; the limit is {} MiB", LARGEST_FILE >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
}

/// The text of a small file, in whichever encoding its byte order mark names.
pub fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(encoding_rs_io::DecodeReaderBytes::new(&read_file(path)?[..]))
}

/// The password in `TTT_PASSWORD`, unless that is unset or empty.
pub fn password_from_environment() -> anyhow::Result<Option<Password>> {
    let text = std::env::var_os("TTT_PASSWORD").filter(|text| !text.is_empty());
    let password = text.map(|text| text.to_string_lossy().parse()).transpose();
    Ok(password.map_err(|cause| BadInput::new(format!("TTT_PASSWORD: {cause}")))?)
}

/// Where the server on `port` keeps its games, unless it is told otherwise. Port 0 keeps none.
pub fn usual_store(port: u16) -> anyhow::Result<Option<PathBuf>> {
    (port != 0).then(|| Ok(data_folder()?.join(format!("server-{port}.db")))).transpose()
}

/// Reads a flag's value as seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=WEEK).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("give a number of seconds from 0 to {WEEK}"))
}

/// Like [`seconds`], for a time in which something must be done.
pub fn time_limit(text: &str) -> Result<Duration, String> {
    seconds(text)
        .ok()
        .filter(|time| !time.is_zero())
        .ok_or_else(|| format!("give a number of seconds above 0 and up to {WEEK}, such as 0.5"))
}

/// Reads a flag's value as a board that is small enough to play on.
pub fn playable_board(text: &str) -> Result<Rules, RulesError> {
    text.parse::<Rules>()?.playable()
}

/// Reads a flag's value as an IP address.
pub fn ip_address(text: &str) -> Result<IpAddr, String> {
    let text = if text == "localhost" { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    text.parse().map_err(|_| "give an address without a port, such as 127.0.0.1 or ::1".to_owned())
}
