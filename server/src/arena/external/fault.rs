//! The ways in which an outside engine goes wrong.

use std::fmt;

use serde::Serialize;
use ttt_protocol::text::clean;

use crate::engine::Forfeit;

/// The advice that follows a report with time-outs in it.
pub(in crate::arena) const MORE_TIME: &str =
    "--time allows longer for each move, and --start-time for the answer to START.";

/// Why an engine gave no legal move. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// The sort of fault.
    pub kind: FaultKind,
    /// What the engine did, as a phrase that follows its name: "crashed with exit status 1".
    pub reason: String,
    /// The last lines that it wrote to stderr.
    pub stderr: Vec<String>,
}

/// The sort of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It ended, or closed its output.
    Crashed,
    /// It did not answer in time.
    TimedOut,
    /// It printed far too much.
    Flooded,
    /// It printed something that is no answer.
    Nonsense,
    /// It answered `UNKNOWN`, or `ERROR` and nothing more.
    Refused,
    /// It named a cell that is taken or off the board.
    Illegal,
}

impl Fault {
    pub(in crate::arena) fn new(kind: FaultKind, reason: impl AsRef<str>) -> Self {
        Self { kind, reason: clean(reason.as_ref()), stderr: Vec::new() }
    }

    /// What the engine run by `command` did, in one line, and then the tail of its stderr.
    pub fn explain(&self, command: &str) -> (String, Vec<String>) {
        (format!("\"{}\" {}", clean(command), self.reason), self.stderr_lines().collect())
    }

    /// The tail of stderr under a heading, indented to follow a line that gives the reason.
    pub fn stderr_lines(&self) -> impl Iterator<Item = String> {
        stderr_lines(&self.stderr)
    }

    /// The reason, and after a crash the last line of stderr, where Python names the error.
    pub(in crate::arena) fn summary(&self) -> String {
        match self.stderr.last().filter(|_| self.kind == FaultKind::Crashed) {
            Some(line) => format!("{}: {}", self.reason, line.trim()),
            None => self.reason.clone(),
        }
    }
}

/// The `tail` of an engine's stderr, indented under a heading. Nothing if it is empty.
pub(in crate::arena) fn stderr_lines(tail: &[String]) -> impl Iterator<Item = String> {
    let heading = tail.first().map(|_| "  Its stderr ended with:".to_owned());
    heading.into_iter().chain(tail.iter().map(|line| format!("  | {line}")))
}

/// The reason and the tail of stderr, on one line.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        if self.stderr.is_empty() {
            return Ok(());
        }
        let lines: Vec<&str> = self.stderr.iter().map(|line| line.trim()).collect();
        write!(f, "; its stderr ended with: {}", lines.join(" | "))
    }
}

/// Why an engine is not ready to play. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// No program was started.
    #[error("can't start \"{command}\": {cause}")]
    Command {
        /// The command line.
        command: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The program started, but did not answer `START` with `OK`.
    #[error("\"{command}\" {fault}")]
    Handshake {
        /// The command line.
        command: String,
        /// What it did instead.
        fault: Fault,
    },
}

impl StartError {
    /// The cause in one line, and then the tail of stderr.
    pub fn explain(&self) -> (String, Vec<String>) {
        match self {
            Self::Command { .. } => (self.to_string(), Vec::new()),
            Self::Handshake { command, fault } => fault.explain(command),
        }
    }
}

impl From<Forfeit> for Fault {
    fn from(forfeit: Forfeit) -> Self {
        Self::new(FaultKind::Refused, forfeit.to_string())
    }
}

impl From<StartError> for Fault {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Command { cause, .. } => {
                Self::new(FaultKind::Crashed, format!("could not be started: {cause}"))
            }
            StartError::Handshake { fault, .. } => fault,
        }
    }
}
