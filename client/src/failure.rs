//! Why a session cannot go on.

use std::fmt::Display;
use std::io::{self, Write};

use ttt_protocol::text::{clean, sentences};

/// An `Error:` line, and any lines that explain it.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) lines: Vec<String>,
}

impl Failure {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { lines: vec![clean(&sentences::error(cause))] }
    }

    /// Prints it on stderr, if that is still there.
    pub(crate) fn report(&self) {
        let _ = self.lines.iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
    }
}

impl From<(String, Vec<String>)> for Failure {
    fn from((cause, details): (String, Vec<String>)) -> Self {
        let mut failure = Self::new(cause);
        failure.lines.extend(details);
        failure
    }
}
