//! `ttt-engine solve`: the result of a position with perfect play.

mod json;
mod output;
mod progress;
mod words;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::num::{NonZeroU16, NonZeroU32, ParseIntError};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use ttt_protocol::board::{Mark, Position, Rules};
use ttt_server::cli::{self, BadInput, time_limit};
use ttt_server::engine::{Analysis, Limits};
use ttt_server::import::{self, BatchLine, Given, Labels, MOST_POSITION_BYTES, ReadError, Reading};
use ttt_server::workers::{in_order, processors};

use crate::console::{STDIN, name, open, unreadable};
use output::Output;

/// Prove who wins a position with perfect play, how, and how soon
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine solve X../.O./..X --moves
  ttt-engine solve \"X.../.O../..../.... o 3\"
  ttt-engine solve --board 6x5:4
  ttt-engine solve h8h9i8g9j8f10
  ttt-engine solve --file homework.txt --turn o
  ttt-engine solve --batch boards.csv --json

A position is ROWS [TURN [K]], or a board in any usual form: rows on lines, a drawn grid, CSV, JSON.
A game, as a list of moves, SGF, .psq or a record, stands for its last position.
With --moves, a cell marked X5 leads to a win for X in 5 half-moves, = to a draw, and ? is unknown.")]
pub(crate) struct Flags {
    #[command(flatten)]
    source: Source,
    /// The further words of a position that was not quoted
    #[arg(hide = true)]
    rest: Vec<String>,
    /// The side to move [default: the one with fewer marks, or else X]
    #[arg(long, value_name = "x|o")]
    turn: Option<Mark>,
    /// How many in a row win, such as 4, or 4= if a longer line does not [default: the shorter side]
    #[arg(short, value_name = "K", value_parser = length_and_rule)]
    k: Option<(usize, bool)>,
    /// The columns of a list of moves skip the letter I, as in Go
    #[arg(long)]
    skip_i: bool,
    /// Solve every next board too
    #[arg(long)]
    moves: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Time for each position, after which its result is unknown
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = time_limit)]
    time: Duration,
    /// Memory for the search, shared between the jobs of a batch
    #[arg(long, value_name = "MIB", default_value = "1024")]
    memory: NonZeroU32,
    /// Positions of a batch to solve at once [default: one for each processor]
    #[arg(long, short, value_name = "N", requires = "batch")]
    jobs: Option<NonZeroU16>,
    /// Threads that search a single position [default: one for each processor]
    #[arg(long, value_name = "N", conflicts_with = "batch")]
    threads: Option<NonZeroU16>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Source {
    /// The position, such as XX./.O./XOO
    #[arg(allow_hyphen_values = true, value_parser = unless_flag, conflicts_with_all = ["file", "batch"])]
    position: Option<String>,
    /// An empty board, or the board of a list of moves: WxH:K, WxH:K=, classic, gomoku or standard
    #[arg(long, value_name = "SPEC")]
    board: Option<Rules>,
    /// A file with one position in any form, or - for stdin
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    file: Option<PathBuf>,
    /// A file with one position a line, or - for stdin
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if let Some(path) = &flags.source.batch {
        return run_batch(flags, path);
    }
    let Reading { position, labels, notes, .. } = flags.reading()?;
    notes.iter().for_each(|note| cli::note(note));
    progress::stop_at_ctrl_c()?;
    let mover = position.turn();
    let threads = flags.threads.map_or_else(processors, Into::into);
    let limits = flags.limits(1).threads(threads).watched(&progress::PROGRESS);
    let results = in_order([position].into_iter(), 1, flags.analyser(limits))?;
    let mut output = Output::new();
    let analysis = output.wait(&results.recv()?, || progress::in_words(mover))?;
    if flags.json {
        json::write(&mut output.out, &analysis, &labels, None)?;
    } else {
        words::write_in_full(&mut output.out, &analysis, &labels)?;
    }
    output.out.flush()?;
    progress::end_if_interrupted(mover)?;
    Ok(ExitCode::SUCCESS)
}

fn run_batch(flags: &Flags, path: &Path) -> anyhow::Result<ExitCode> {
    let jobs = flags.jobs.map_or_else(processors, Into::into).get();
    let analyse = flags.analyser(flags.limits(jobs));
    let lines = import::read_batch(open(path)?, flags.given());
    let solve = move |reading: Reading| (analyse(reading.position.clone()), reading);
    let work =
        move |line: io::Result<BatchLine>| line.map(|(line, reading)| (line, reading.map(solve)));
    let results = in_order(lines, jobs, work)?;

    let (mut output, mut tally) = (Output::new(), words::Tally::default());
    let (mut first_bad, mut noted) = (None, HashSet::new());
    // The sides that must have begun a game whose marks are numbers.
    let mut sure_openers = HashSet::new();
    while let Some(result) = output.next(&results)? {
        let result = output.wait(&result, || format!("{} solved", tally.total()))?;
        let (line, result) = result.map_err(|error| unreadable(path, &error))?;
        tally.add(result.as_ref().ok().map(|(analysis, _)| analysis));
        first_bad = first_bad.or(result.is_err().then_some(line));
        match result {
            Ok((analysis, Reading { labels, has_numeric_marks, notes, .. })) => {
                // A note that holds for many lines is given once.
                let new_notes = notes.iter().filter(|&note| noted.insert(note.clone()));
                new_notes.for_each(|note| cli::note(note));
                if has_numeric_marks && let [opener] = analysis.openers[..] {
                    sure_openers.insert(opener);
                }
                if flags.json {
                    json::write(&mut output.out, &analysis, &labels, Some(line))?;
                } else {
                    words::write_line(&mut output.out, &analysis, &labels, line)?;
                }
            }
            Err(error) if flags.json => json::write_error(&mut output.out, &error, line)?,
            Err(error) => writeln!(output.out, "{line}: Error: {error}")?,
        }
    }
    if tally.total() > 0 && !flags.json {
        writeln!(output.out, "{tally}")?;
    }
    output.out.flush()?;
    if sure_openers == HashSet::from([Mark::O]) {
        cli::note(
            "1 was read as X, and then O would have begun every game; the numbers may be the other way round, which swaps the winners",
        );
    }
    let complaint = match first_bad {
        None if tally.total() > 0 => return Ok(ExitCode::SUCCESS),
        None => ReadError::NoBoard.to_string(),
        Some(line) => format!("{} of the lines can't be read, first line {line}", tally.unreadable),
    };
    Err(BadInput::new(format!("{}: {complaint}", name(path))).into())
}

impl Flags {
    fn given(&self) -> Given {
        let (k, exact) = (self.k.map(|(k, _)| k), self.k.is_some_and(|(_, exact)| exact));
        Given { turn: self.turn, k, exact, board: self.source.board, skips_i: self.skip_i }
    }

    fn reading(&self) -> Result<Reading, BadInput> {
        let read = |bytes: &[u8]| import::read_position(&import::decode(bytes), self.given());
        let words: Vec<&str> =
            self.source.position.iter().chain(&self.rest).map(String::as_str).collect();
        let text = words.join(" ");
        if let Some(path) =
            self.source.file.as_deref().or((text == STDIN).then_some(Path::new(STDIN)))
        {
            let mut bytes = Vec::new();
            let length = open(path)?.take(MOST_POSITION_BYTES as u64 + 1).read_to_end(&mut bytes);
            let reading = match length.map_err(|error| unreadable(path, &error))? {
                length if length > MOST_POSITION_BYTES => Err(ReadError::TooLong),
                _ => read(&bytes),
            };
            return reading.map_err(|error| BadInput::new(format!("{}: {error}", name(path))));
        }
        if let Some(board) = self.source.board.filter(|_| words.is_empty()) {
            let (k, exact) = self.k.unwrap_or((board.k(), false));
            let rules = Rules::new(board.width(), board.height(), k).map_err(BadInput::new)?;
            let rules = rules.exactly(exact || board.is_exact());
            let position = Position::empty(rules, self.turn.unwrap_or(Mark::X));
            let labels = Labels::default();
            return Ok(Reading { position, labels, has_numeric_marks: false, notes: Vec::new() });
        }
        read(text.as_bytes()).map_err(|error| match text.parse::<Rules>() {
            Ok(rules) => BadInput::new(format!("for an empty board, use --board {rules}")),
            Err(_) if Path::new(&text).is_file() => {
                BadInput::new(format!("to read the file {text}, use --file or --batch"))
            }
            Err(_) => BadInput::new(error),
        })
    }

    /// The limits of one of `jobs` searches that run at once.
    fn limits(&self, jobs: usize) -> Limits {
        let bytes = usize::try_from(u64::from(self.memory.get()) << 20).unwrap_or(usize::MAX);
        Limits::default().time(self.time).memory(bytes / jobs)
    }

    fn analyser(&self, limits: Limits) -> impl Fn(Position) -> Analysis + Copy + Send + use<> {
        let analyse = if self.moves { Analysis::with_moves } else { Analysis::new };
        move |position| analyse(position, limits)
    }
}

/// Reads `4` or `4=`, as K and whether it is exact.
fn length_and_rule(word: &str) -> Result<(usize, bool), ParseIntError> {
    let length = word.strip_suffix('=');
    Ok((length.unwrap_or(word).parse()?, length.is_some()))
}

/// Turns `-k4` into `-k 4` in a `solve` command, where the parser would take it for a position.
pub(crate) fn detach_values(arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_none_or(|command| command != "solve") {
        return arguments;
    }
    let detach =
        |argument: OsString| match argument.to_str().and_then(|word| word.split_at_checked(2)) {
            Some((flag @ ("-k" | "-j"), value)) if !value.is_empty() => {
                vec![flag.into(), value.trim_start_matches('=').into()]
            }
            _ => vec![argument],
        };
    arguments.into_iter().flat_map(detach).collect()
}

/// A position may start with a dash, as `--X/-O-/---` does, so a mistyped flag arrives here too.
fn unless_flag(word: &str) -> Result<String, &'static str> {
    let is_name = |c: char| c.is_ascii_alphabetic() && !"XOxo".contains(c);
    if word.starts_with('-') && word.contains(is_name) && !word.contains(['/', ',', ' ']) {
        Err("there is no such flag")
    } else {
        Ok(word.to_owned())
    }
}
