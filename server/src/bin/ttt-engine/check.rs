//! `ttt-engine check`: marks a bot's moves against the solver.

use std::cell::LazyCell;
use std::io::{self, ErrorKind};
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use ttt_protocol::board::Rules;
use ttt_server::arena::check::{
    CheckOptions, Exam, Report, class_table, is_exhaustive, write_class_csv,
};
use ttt_server::arena::{Player, StartError, Supervisor};
use ttt_server::cli::{self, BadInput, playable_board, time_limit};
use ttt_server::engine::Bot;
use ttt_server::workers::{in_order, processors};

use crate::console;

/// Enough for a first minimax, in a slow language, to search the whole of 3x3.
const EXHAUSTIVE_TIME: Duration = Duration::from_secs(10);
/// Programs that run a bot and are none themselves, less any version number.
const INTERPRETERS: [&str; 12] =
    ["python", "py", "pypy", "java", "node", "deno", "ruby", "perl", "php", "lua", "sh", "bash"];
const QUOTING: &str =
    "put a command of several words in quotation marks, such as \"python3 mybot.py\"";

/// Ask bots for their move in every 3x3 position, and show where they go wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine check \"python3 mybot.py\"
  ttt-engine check ./mybot --board 4x4:3 --json
  ttt-engine check class/*.py --csv > marks.csv

Exits with 0 if every bot passes, and 1 if any fails. Bots run with your own rights, in no sandbox.")]
pub(crate) struct Flags {
    /// The command line of a Gomocup engine, in quotation marks, or a level. Several get one table
    #[arg(value_name = "COMMAND", required = true)]
    players: Vec<Player>,
    /// The board: WxH:K, WxH:K=, classic, gomoku or standard. Beyond 3x3 the positions are a sample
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
    /// Bots to check at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Print the counts and every mistake as JSON, a line for each bot
    #[arg(long)]
    json: bool,
    /// Print a header and a row for each bot, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if let [first, _, ..] = &flags.players[..]
        && is_interpreter(first)
    {
        return Err(BadInput::new(format!("{first} is no bot by itself; {QUOTING}")).into());
    }
    let _supervisor = Supervisor::install()?;
    let exam = Arc::new(flags.exam()?);
    let (mut reports, mut all_ran) = (Vec::new(), true);
    for (player, result) in flags.players.iter().zip(flags.check_all(&exam)?) {
        reports.push(match result {
            Ok(report) => report,
            Err(error) if flags.players.len() == 1 => return Err(BadInput::new(error).into()),
            // One bad file must not cost a class its marks.
            Err(error) => {
                let command = player.to_string();
                let is_word = !command.contains(' ') && !Path::new(&command).exists();
                cli::warn(&if is_word { format!("{error}; {QUOTING}") } else { error.to_string() });
                all_ran = false;
                exam.absent(player, error.into())
            }
        });
    }

    let printed = match &reports[..] {
        _ if flags.json => reports.iter().try_for_each(console::print_json),
        _ if flags.csv => write_class_csv(&reports, io::stdout()),
        [report] => console::print_lines(report.lines()),
        _ => console::print_lines(class_table(&reports)),
    };
    // A reader that closes the pipe early must not turn a failure into success.
    printed
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(match (all_ran, reports.iter().all(|report| report.passed)) {
        (false, _) => BadInput::status(),
        (true, false) => ExitCode::FAILURE,
        (true, true) => ExitCode::SUCCESS,
    })
}

impl Flags {
    fn exam(&self) -> Result<Exam, BadInput> {
        let Self { board: rules, seed, start_time, .. } = *self;
        let usual_time = if is_exhaustive(rules) { EXHAUSTIVE_TIME } else { Bot::DEFAULT_TIME };
        let (positions, time) = (self.positions.get() as usize, self.time.unwrap_or(usual_time));
        // Only a sample takes long enough to need a bar.
        let bar = LazyCell::new(|| console::progress_bar("positions solved", positions));
        let options = CheckOptions { rules, positions, seed, time, start_time };
        Exam::new(options, |done| bar.set_position(done as u64)).map_err(BadInput::new)
    }

    /// Checks the players side by side, and gives their results in order.
    fn check_all(&self, exam: &Arc<Exam>) -> anyhow::Result<Vec<Result<Report, StartError>>> {
        let (players, exam) = (self.players.clone(), Arc::clone(exam));
        let jobs = self.jobs.map_or_else(processors, NonZeroUsize::from).get().min(players.len());
        let bar = console::progress_bar("positions asked", players.len() * exam.positions());
        let shared = bar.clone();
        let check = move |player| exam.check(&player, |done| shared.inc(done as u64));
        let results = in_order(players.into_iter(), jobs, check)?;
        let results = results.iter().map(|result| result.recv()).collect::<Result<_, _>>();
        bar.finish_and_clear();
        Ok(results?)
    }
}

fn is_interpreter(player: &Player) -> bool {
    let Player::Command(command) = player else { return false };
    let name = Path::new(command).file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_numeric() || c == '.');
    !command.contains(' ') && INTERPRETERS.contains(&name)
}
