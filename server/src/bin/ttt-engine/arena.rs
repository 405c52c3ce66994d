//! `ttt-engine arena`: a round robin between levels and outside engines.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use ttt_protocol::board::{Opening, Rules};
use ttt_server::arena::tournament::{
    Tournament, TournamentOptions, even_openings, random_openings, usual_opening_moves,
};
use ttt_server::arena::{Player, Supervisor};
use ttt_server::cli::{self, BadInput, playable_board, time_limit};
use ttt_server::{import, workers};

use crate::console;

const USUAL_GAMES: usize = 10;

/// Play a round robin between levels and outside engines, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine arena \"python3 mybot.py\" easy medium best
  ttt-engine arena class/*.py --games 18 --records games.jsonl
  ttt-engine arena best ./pbrain-other --board gomoku --time 0.5 --jobs 1

Commands run with your own rights, in no sandbox.")]
pub(crate) struct Flags {
    /// A level (random, easy, medium, hard, best), or the command line of a Gomocup engine
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<Player>,
    /// The board: WxH:K, WxH:K= if a longer line does not win, classic, gomoku or standard
    #[arg(long, value_name = "SPEC", default_value = "classic", value_parser = playable_board)]
    board: Rules,
    /// Games for each pair, two from each opening [default: 10, or all of --openings]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Repeat the openings and the levels' choices of an earlier run [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Time for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = time_limit)]
    time: Duration,
    /// Time for an engine to start and say OK
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = time_limit)]
    start_time: Duration,
    /// Games to play at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// How each game starts: none (the empty board), even or swap2 [default: random moves]
    #[arg(long, value_name = "KIND", conflicts_with_all = ["openings", "opening_moves"])]
    opening: Option<Opening>,
    /// Take the openings from a file: one a line, as cells or as x,y offsets from the centre
    #[arg(long, value_name = "FILE", conflicts_with = "opening_moves")]
    openings: Option<PathBuf>,
    /// Random moves that open a game; 0 is the empty board [default: 1, or 3 on boards like gomoku]
    #[arg(long, value_name = "N")]
    opening_moves: Option<u16>,
    /// Write each game to a new file, one JSON record a line
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Let --records replace a file
    #[arg(long, requires = "records")]
    overwrite: bool,
    /// Print the standings and every game as JSON
    #[arg(long)]
    json: bool,
    /// Print a header and a row for each player, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if flags.players.len() < 2 {
        return Err(BadInput::new(
            "name at least two players, such as: ttt-engine arena mybot.py medium",
        )
        .into());
    }
    let _supervisor = Supervisor::install()?;
    let options = flags.options()?;
    let uneven = options.games % 2 == 1;
    let tournament = Tournament::new(&flags.players, options).map_err(BadInput::new)?;
    let mut records =
        flags.records.as_deref().map(|path| create(path, flags.overwrite)).transpose()?;
    for (name, fault) in tournament.start_faults() {
        cli::warn(&format!("{name} forfeits all its games: it {}", fault.reason));
    }
    if uneven {
        cli::warn("with an odd number of games, the player named first has X once more");
    }

    let bar = console::progress_bar("games", tournament.game_count());
    let standings = tournament.run(|played| {
        bar.inc(1);
        let Some(file) = &mut records else { return anyhow::Ok(()) };
        // One write a game, so that an interrupted run leaves whole records.
        let line = serde_json::to_string(&played.record)? + "\n";
        file.write_all(line.as_bytes()).context("can't write the records")
    })?;
    bar.finish_and_clear();

    if flags.json {
        console::print_json(&standings)?;
    } else if flags.csv {
        standings.write_csv(io::stdout())?;
    } else {
        console::print_lines(standings.lines())?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Flags {
    fn options(&self) -> anyhow::Result<TournamentOptions> {
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
        let asked = self.games.map(|games| games.get() as usize);
        let opening = self.opening.unwrap_or_default();
        opening.check(self.board).map_err(BadInput::new)?;
        let (games, openings) = if let Some(path) = &self.openings {
            let openings = import::read_openings(&console::read(path)?, self.board)
                .map_err(|error| BadInput::new(format!("{}: {error}", console::name(path))))?;
            let notes = BTreeSet::from_iter(openings.iter().flat_map(|saved| &saved.notes));
            notes.into_iter().for_each(|note| cli::note(note));
            let openings = Vec::from_iter(openings.into_iter().map(|saved| saved.game));
            (asked.unwrap_or(2 * openings.len()), openings)
        } else {
            let games = asked.unwrap_or(USUAL_GAMES);
            let (board, count) = (self.board, games.div_ceil(2));
            let moves = self.opening_moves.map_or(usual_opening_moves(board), usize::from);
            let openings = match self.opening {
                None => random_openings(board, moves, count, seed).map_err(BadInput::new)?,
                Some(Opening::Even) => even_openings(board, count, seed).map_err(BadInput::new)?,
                Some(_) => Vec::new(),
            };
            (games, openings)
        };
        let jobs = self.jobs.map_or_else(workers::processors, NonZeroUsize::from);
        let Self { board: rules, time, start_time, .. } = *self;
        Ok(TournamentOptions { rules, opening, openings, games, time, start_time, seed, jobs })
    }
}

fn create(path: &Path, overwrite: bool) -> Result<File, BadInput> {
    let file = if overwrite { File::create(path) } else { File::create_new(path) };
    file.map_err(|error| {
        BadInput::new(if error.kind() == io::ErrorKind::AlreadyExists {
            format!("{} exists; choose another name, or add --overwrite", path.display())
        } else {
            format!("can't create {}: {error}", path.display())
        })
    })
}
