//! `ttt-engine gomocup`: our bot as an engine for Piskvork and other managers.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use ttt_protocol::Level;
use ttt_server::arena::gomocup;

/// Be an engine for Piskvork and other Gomocup managers, on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  printf 'START 15\\nTURN 7,7\\nEND\\n' | ttt-engine gomocup
  ttt-engine check \"ttt-engine gomocup --level medium\"

A copy of this program, or a link to it, named pbrain-ttt starts in this mode.")]
pub(crate) struct Flags {
    /// random, easy, medium, hard or best
    #[arg(long, default_value = "best")]
    level: Level,
    /// Repeat the bot's choices, wherever no time limit cuts its search short
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    let seed = flags.seed.unwrap_or_else(rand::random);
    gomocup::serve(flags.level, seed, io::stdin().lock(), io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

/// The program's arguments, with `gomocup` put first if it is named `pbrain-*`: Piskvork demands
/// such a name, and passes no arguments.
pub(crate) fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let name = arguments.first().and_then(|path| Path::new(path).file_name()).unwrap_or_default();
    if name.to_string_lossy().to_lowercase().starts_with("pbrain-")
        && arguments.get(1).is_none_or(|word| word != "gomocup" && word != "--version")
    {
        arguments.insert(1, "gomocup".into());
    }
    arguments
}
