//! Stdout and the sign of progress, while results are awaited.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How long an answer may take before progress is shown, and how often that is redrawn.
const PATIENCE: Duration = Duration::from_millis(250);
/// This many looks in a row that find a result ready show that a batch is streaming in, rather than
/// waiting for each answer.
const STREAMING: usize = 4;
/// How long results may then pile up. Being woken for each would cost more than a small solve does.
const NAP: Duration = Duration::from_micros(500);

/// Stdout, which is buffered only while results come faster than they can be written.
pub(super) struct Output {
    pub(super) out: BufWriter<io::StdoutLock<'static>>,
    /// How many looks in a row have found a result ready.
    streak: usize,
}

impl Output {
    pub(super) fn new() -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), streak: 0 }
    }

    /// The next of `results`, or `None` at their end.
    pub(super) fn next<T>(&mut self, results: &Receiver<T>) -> io::Result<Option<T>> {
        Ok(self.take_or_flush(results)?.or_else(|| results.recv().ok()))
    }

    /// Waits for a result. If that takes long, asks for its `progress` every so often, and shows
    /// that on stderr if it is a terminal.
    pub(super) fn wait<T>(
        &mut self,
        result: &Receiver<T>,
        progress: impl Fn() -> String,
    ) -> anyhow::Result<T> {
        let soon = self.take_or_flush(result)?.or_else(|| result.recv_timeout(PATIENCE).ok());
        if let Some(result) = soon {
            return Ok(result);
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?;
        let spinner =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        loop {
            spinner.set_message(progress());
            spinner.tick();
            match result.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return result.context("the solver stopped"),
            }
        }
    }

    /// The next of `results` if it is ready. If not, the caller is about to wait, so all that has
    /// been written goes out.
    fn take_or_flush<T>(&mut self, results: &Receiver<T>) -> io::Result<Option<T>> {
        let mut ready = results.try_recv().ok();
        if ready.is_none() && self.streak >= STREAMING {
            thread::sleep(NAP);
            ready = results.try_recv().ok();
        }
        self.streak = if ready.is_some() { self.streak + 1 } else { 0 };
        if ready.is_none() {
            self.out.flush()?;
        }
        Ok(ready)
    }
}
