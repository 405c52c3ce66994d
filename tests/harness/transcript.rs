//! Lines from a pipe or a socket, awaited one by one.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a test that has already failed waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Transcript {
    incoming: Receiver<String>,
    pub(crate) lines: Vec<String>,
}

impl Transcript {
    pub(crate) fn of(source: impl Read + Send + 'static) -> Self {
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(source)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { incoming, lines: Vec::new() }
    }

    /// Skips to the next line that starts with `start`.
    #[track_caller]
    pub(crate) fn expect(&mut self, start: &str) -> String {
        loop {
            let Ok(line) = self.incoming.recv_timeout(PATIENCE) else {
                panic!("no {start:?} after {:#?}", self.lines)
            };
            self.lines.push(line.clone());
            if line.starts_with(start) {
                return line;
            }
        }
    }

    /// Reads to the end, and returns every line.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> Vec<String> {
        loop {
            match self.incoming.recv_timeout(PATIENCE) {
                Ok(line) => self.lines.push(line),
                Err(RecvTimeoutError::Disconnected) => return self.lines.clone(),
                Err(RecvTimeoutError::Timeout) => panic!("no end after {:#?}", self.lines),
            }
        }
    }
}
