//! `ttt-engine puzzles`: the built-in puzzles, or new ones from saved games.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ttt_protocol::board::{Game, Rules};
use ttt_protocol::text::{clean, draw_position, sentences};
use ttt_server::cli::{self, BadInput, playable_board};
use ttt_server::engine::puzzles::{Puzzle, Selection, built_in, pose};
use ttt_server::import::{Given, SavedGame, read_games};

use crate::console;

/// Print the built-in puzzles, or find new ones in saved games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine puzzles --json
  ttt-engine puzzles --from games.jsonl")]
pub(crate) struct Flags {
    /// Find puzzles in a file of game records, SGF, .psq or a move list (- is stdin)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The board of a move list [default: classic, or gomoku if a move is beyond e5]
    #[arg(long, value_name = "SPEC", value_parser = playable_board, requires = "from")]
    board: Option<Rules>,
    /// The columns of a move list skip the letter I, as in Go
    #[arg(long, requires = "from")]
    skip_i: bool,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    if let Some(path) = &flags.from {
        return find(path, flags);
    }
    for (puzzle, number) in built_in().iter().zip(1..) {
        print(puzzle, &format!("Puzzle {number}"), flags)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn find(path: &Path, flags: &Flags) -> anyhow::Result<ExitCode> {
    let given = Given { board: flags.board, skips_i: flags.skip_i, ..Given::default() };
    let games = read_games(&console::read(path)?, given);
    let (mut status, mut selection) = (ExitCode::SUCCESS, Selection::beyond_built_in());
    let mut is_none_found = true;
    for (saved, number) in games.into_iter().zip(1..) {
        let place = format!("{}: game {number}", clean(&console::name(path)));
        match saved.map(SavedGame::main_line) {
            Ok(SavedGame { game, notes, .. }) => {
                notes.iter().for_each(|note| cli::note(&format!("{place}: {note}")));
                for (ply, puzzle) in puzzles_in(&game, &mut selection) {
                    print(&puzzle, &format!("Game {number}, move {}", ply + 1), flags)?;
                    is_none_found = false;
                }
            }
            Err(error) => {
                status = cli::finish(Err(BadInput::new(format!("{place}: {error}")).into()));
            }
        }
    }
    if is_none_found && status == ExitCode::SUCCESS {
        cli::note("the games hold no new puzzle");
    }
    Ok(status)
}

/// Each new puzzle in `game`, with the number of moves played before it. The later steps of a
/// puzzle that a player solved are left out.
fn puzzles_in(game: &Game, selection: &mut Selection) -> Vec<(usize, Puzzle)> {
    let (mut puzzles, mut resume_at) = (Vec::new(), 0);
    for ply in 0..=game.moves().len() {
        if ply >= resume_at
            && let Some(puzzle) = pose(&game.position_after(ply))
            && selection.takes(&puzzle)
        {
            if game.moves().get(ply).is_some_and(|played| puzzle.moves.contains(played)) {
                resume_at = ply + 2 * puzzle.wins_in - 1;
            }
            puzzles.push((ply, puzzle));
        }
    }
    puzzles
}

fn print(puzzle: &Puzzle, title: &str, flags: &Flags) -> io::Result<()> {
    if flags.json {
        return console::print_json(puzzle);
    }
    let Puzzle { position, moves, wins_in, difficulty, idea } = puzzle;
    let (rules, turn) = (position.rules().in_words(), position.turn());
    let answer = sentences::cells(moves.iter().copied(), " or ");
    console::print_lines([
        format!("{title}: {turn} wins in {wins_in} ({rules}; difficulty {difficulty})"),
        draw_position(position, None).join("\n"),
        format!("Answer: {answer} ({idea})\n"),
    ])
}
