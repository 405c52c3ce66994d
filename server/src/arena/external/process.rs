//! A running engine, which can't block or swamp us whatever it does with its pipes.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ttt_protocol::text::clean;

use super::command;
use super::group::Group;
use crate::arena::wire::read_line;

/// Enough for the end of a traceback.
const TAIL_LINES: usize = 8;
const TAIL_WIDTH: usize = 200;
/// Lines read ahead, after which the engine's writes block.
const READ_AHEAD: usize = 16;
/// How long a killed engine's stderr may stay open, held by a process that escaped.
const DRAIN_TIME: Duration = Duration::from_millis(500);
/// The standard library can't wait for a child with a time limit, so we look this often.
const EXIT_POLL: Duration = Duration::from_millis(1);

/// A child process with a thread on each pipe. Dropping it kills its whole group.
#[derive(Debug)]
pub(super) struct Process {
    group: Group,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    tail: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects when stderr has been read to its end.
    drained: Receiver<()>,
}

impl Process {
    /// Starts `command`, or says what is wrong with it.
    pub(super) fn spawn(command: &str) -> Result<Self, String> {
        let (input, requests) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(READ_AHEAD);
        let (draining, drained) = mpsc::channel();
        let (group, (stdin, stdout, stderr)) = command::spawn(command)?;
        let process = Self { group, input: Some(input), output, tail: Arc::default(), drained };
        let tail = Arc::clone(&process.tail);
        on_thread(stdin, move |mut stdin| {
            // An engine that has stopped reading is found out by its silence.
            let _ = requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        })?;
        on_thread(stdout, move |stdout| {
            let _ = lines(stdout).try_for_each(|line| replies.send(line));
        })?;
        on_thread(stderr, move |stderr| {
            keep_tail(stderr, &tail);
            drop(draining);
        })?;
        Ok(process)
    }

    /// Queues `text` for the engine's stdin.
    pub(super) fn send(&self, text: String) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// The next line of stdout, if it comes by `deadline`.
    pub(super) fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    }

    /// Closes stdin, once all that is queued has been written.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// The exit status, if the engine ends within `patience`.
    pub(super) fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            match self.group.status() {
                None if Instant::now() < deadline => thread::sleep(EXIT_POLL),
                status => return status,
            }
        }
    }

    /// Kills the engine, and gives the last lines of its stderr, safe to print.
    pub(super) fn kill(self) -> Vec<String> {
        drop(self.group);
        let _ = self.drained.recv_timeout(DRAIN_TIME);
        let tail = self.tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.iter().map(|line| clean(line.trim_end())).collect()
    }
}

/// Gives `pipe` a thread of its own, which ends when the pipe closes.
fn on_thread<P: Send + 'static>(
    pipe: Option<P>,
    work: impl FnOnce(P) + Send + 'static,
) -> Result<(), String> {
    let pipe = pipe.ok_or_else(|| io::Error::from(io::ErrorKind::BrokenPipe));
    let thread = pipe.and_then(|pipe| thread::Builder::new().spawn(|| work(pipe)));
    thread.map(drop).map_err(|error| error.to_string())
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || read_line(&mut pipe).ok().flatten())
}

fn keep_tail(stderr: impl Read, tail: &Mutex<VecDeque<String>>) {
    for line in lines(stderr).filter(|line| !line.trim().is_empty()) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        if tail.len() == TAIL_LINES {
            tail.pop_front();
        }
        tail.push_back(line.chars().take(TAIL_WIDTH).collect());
    }
}
