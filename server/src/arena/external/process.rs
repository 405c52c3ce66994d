//! A running engine, which can't block or swamp us whatever it does with its pipes.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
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
/// A line that we write into the engine's stderr ourselves. Once it has come out of the pipe, so
/// has all that the engine wrote before.
const BOOKMARK: &str = "\0ttt has read this far\0";
/// The longest wait for the bookmark to come out.
const DRAIN_TIME: Duration = Duration::from_secs(5);
/// The standard library can't wait for a child with a time limit, so we look this often.
const EXIT_POLL: Duration = Duration::from_millis(1);

/// A child process with a thread on each pipe. Dropping it kills its whole group.
#[derive(Debug)]
pub(super) struct Process {
    group: Group,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    /// The end of its stderr that the engine writes to, shared for the sake of [`BOOKMARK`].
    stderr: PipeWriter,
    /// The last lines before each bookmark.
    tails: Receiver<VecDeque<String>>,
}

impl Process {
    /// Starts `command`, or says what is wrong with it.
    pub(super) fn spawn(command: &str) -> Result<Self, String> {
        let (input, requests) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(READ_AHEAD);
        let (found, tails) = mpsc::sync_channel(1);
        let (printed, stderr) = io::pipe().map_err(|error| error.to_string())?;
        let (group, (stdin, stdout)) = command::spawn(command, &stderr)?;
        on_thread(stdin, move |mut stdin| {
            // An engine that has stopped reading is found out by its silence.
            let _ = requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        })?;
        on_thread(stdout, move |stdout| {
            let _ = lines(stdout).try_for_each(|line| replies.send(line));
        })?;
        on_thread(Some(printed), move |printed| send_tails(printed, &found))?;
        Ok(Self { group, input: Some(input), output, stderr, tails })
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

    /// The last lines of its stderr since the previous call, safe to print.
    pub(super) fn take_stderr(&self) -> Vec<String> {
        let written = (&self.stderr).write_all(format!("\n{BOOKMARK}\n").as_bytes());
        let tail = written.ok().and_then(|()| self.tails.recv_timeout(DRAIN_TIME).ok());
        tail.iter().flatten().map(|line| clean(line.trim_end())).collect()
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

/// Reads `stderr` to its end, and at each bookmark sends the last lines before it.
fn send_tails(stderr: impl Read, tails: &SyncSender<VecDeque<String>>) {
    let mut tail = VecDeque::new();
    for line in lines(stderr).filter(|line| !line.trim().is_empty()) {
        if line == BOOKMARK {
            let _ = tails.try_send(std::mem::take(&mut tail));
            continue;
        }
        if tail.len() == TAIL_LINES {
            tail.pop_front();
        }
        tail.push_back(line.chars().take(TAIL_WIDTH).collect());
    }
}
