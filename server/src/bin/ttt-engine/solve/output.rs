//! Stdout and the sign of progress, while results are awaited.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

/// How long an answer may take before progress is shown, and how often that is redrawn.
const PATIENCE: Duration = Duration::from_millis(250);

/// Stdout, which is buffered only while results come faster than they can be written.
pub(super) struct Output {
    pub(super) out: BufWriter<io::StdoutLock<'static>>,
}

impl Output {
    pub(super) fn new() -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()) }
    }

    /// The next of `results`, or `None` at their end.
    pub(super) fn next<T>(&mut self, results: &Receiver<T>) -> io::Result<Option<T>> {
        if let Ok(result) = results.try_recv() {
            return Ok(Some(result));
        }
        self.out.flush()?;
        Ok(results.recv().ok())
    }

    /// Waits for a result. If that takes long, shows `progress` on a terminal's stderr meanwhile.
    pub(super) fn wait<T>(
        &mut self,
        result: &Receiver<T>,
        progress: impl FnOnce() -> String,
    ) -> anyhow::Result<T> {
        if let Ok(result) = result.try_recv() {
            return Ok(result);
        }
        self.out.flush()?;
        if let Ok(result) = result.recv_timeout(PATIENCE) {
            return Ok(result);
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}")?;
        let spinner = ProgressBar::new_spinner().with_style(style).with_message(progress());
        spinner.enable_steady_tick(PATIENCE);
        let result = result.recv();
        spinner.finish_and_clear();
        result.context("the solver stopped")
    }
}
