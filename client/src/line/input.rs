//! Lines from stdin, read on a thread: a pending read cannot be cancelled.

use std::io::{self, BufRead, Read};
use std::thread;

use tokio::sync::mpsc::{self, Receiver};

/// No command is near this long. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 8192;

/// Input that has already ended.
pub(super) fn none() -> Receiver<String> {
    mpsc::channel(1).1
}

/// The channel closes at the end of input.
pub(super) fn lines() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
        while let Ok(1..) = stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            let is_cut = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
            if sender.blocking_send(String::from_utf8_lossy(&line).into_owned()).is_err()
                || is_cut && stdin.skip_until(b'\n').is_err()
            {
                return;
            }
            line.clear();
        }
    });
    receiver
}
