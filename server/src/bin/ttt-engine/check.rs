//! `ttt-engine check`: marks a bot's moves against the solver.

use std::io::ErrorKind;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::time::Duration;

use ttt_protocol::board::Rules;
use ttt_server::arena::check::{CheckOptions, Progress, check, is_exhaustive};
use ttt_server::arena::{Player, Supervisor};
use ttt_server::cli::{BadInput, playable_board, time_limit};
use ttt_server::engine::Bot;

use crate::console;

/// Enough for a first minimax, in a slow language, to search the whole of 3x3.
const EXHAUSTIVE_TIME: Duration = Duration::from_secs(10);

/// Ask a bot for its move in every 3x3 position, and show where it goes wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine check \"python3 mybot.py\"
  ttt-engine check ./mybot --board 4x4:3 --json
  ttt-engine check medium

Exits with 0 if the bot passes, and 1 if it fails. It runs with your own rights, in no sandbox.")]
pub(crate) struct Flags {
    /// The command line of a Gomocup engine, in quotation marks, or a level
    #[arg(value_name = "COMMAND")]
    player: Player,
    /// Words that were meant to be part of the command
    #[arg(hide = true)]
    stray: Vec<String>,
    /// The board: WxH:K, classic or gomoku. Beyond 3x3 the positions are a sample
    #[arg(long, value_name = "SPEC", default_value = "classic", value_parser = playable_board)]
    board: Rules,
    /// The size of the sample
    #[arg(long, value_name = "N", default_value = "200")]
    positions: NonZeroU32,
    /// Decides the sample
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Time for a move [default: 10 on 3x3, and 1 on larger boards]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time: Option<Duration>,
    /// Time for the bot to start and say OK
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = time_limit)]
    start_time: Duration,
    /// Print the counts and every mistake as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if !flags.stray.is_empty() {
        let advice = "check takes one bot; put a command of several words in quotation marks, such as \"python3 mybot.py\"";
        return Err(BadInput::new(advice).into());
    }
    let _supervisor = Supervisor::install()?;
    let Flags { board: rules, seed, start_time, .. } = *flags;
    let usual_time = if is_exhaustive(rules) { EXHAUSTIVE_TIME } else { Bot::DEFAULT_TIME };
    let (positions, time) = (flags.positions.get() as usize, flags.time.unwrap_or(usual_time));

    let bar = console::progress_bar("positions solved", positions);
    let options = CheckOptions { rules, positions, seed, time, start_time };
    let report = check(&flags.player, options, |progress| match progress {
        Progress::Solved(done) => bar.set_position(done as u64),
        Progress::Asked(1, total) => {
            bar.set_message("positions asked");
            bar.set_length(total as u64);
            bar.reset();
        }
        Progress::Asked(done, _) => bar.set_position(done as u64),
    });
    bar.finish_and_clear();
    let report = report.map_err(BadInput::new)?;

    let printed = if flags.json {
        console::print_json(&report)
    } else {
        console::print_lines(report.lines())
    };
    // A reader that closes the pipe early must not turn a failure into success.
    printed
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(if report.passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
