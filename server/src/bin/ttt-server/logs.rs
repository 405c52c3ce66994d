//! Logs go out on a thread of their own, and are dropped rather than let a blocked stderr stop games.

use std::io::{self, BufWriter, Stderr, Write};
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

const BUFFERED_LINES: usize = 4096;
/// Lines gather for this long after a write, so that a busy server doesn't wake the thread for each.
const GATHER: Duration = Duration::from_millis(20);

/// The last lines are written when the guard is dropped.
pub(crate) fn start() -> WorkerGuard {
    let stderr = Gathering(BufWriter::new(io::stderr()));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(BUFFERED_LINES).finish(stderr);
    tracing_subscriber::fmt().with_writer(writer).with_target(false).init();
    guard
}

struct Gathering(BufWriter<Stderr>);

impl Write for Gathering {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(GATHER))
    }
}
