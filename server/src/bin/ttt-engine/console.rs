//! How the subcommands read their files, and print.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use ttt_server::cli::{self, BadInput};
use ttt_server::import;

pub(crate) const STDIN: &str = "-";

/// The text of a file, or of stdin for `-`.
pub(crate) fn read(path: &Path) -> Result<String, BadInput> {
    let is_stdin = path.as_os_str() == STDIN;
    let bytes = if is_stdin { cli::read_stream(io::stdin()) } else { cli::read_file(path) };
    Ok(import::decode(&bytes.map_err(|error| unreadable(path, &error))?))
}

/// Opens a file, or stdin for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>, BadInput> {
    if path.as_os_str() == STDIN {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> BadInput {
    BadInput::new(format!("can't read {}: {error}", name(path)))
}

/// What a message calls the file.
pub(crate) fn name(path: &Path) -> String {
    if path.as_os_str() == STDIN { "stdin".to_owned() } else { path.display().to_string() }
}

pub(crate) fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"))
}

pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_lines([serde_json::to_string(value)?])
}

/// A bar on stderr, if that is a terminal, which goes when it is dropped. It shows the time so far
/// and no forecast, since the first steps are often far the slowest.
pub(crate) fn progress_bar(unit: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg} in {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length as u64).with_style(style).with_message(unit);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}
