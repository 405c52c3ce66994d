//! `ttt-engine`: the solver, the review and the arena on the command line.

mod arena;
mod check;
mod console;
mod gomocup;
mod puzzles;
mod review;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use ttt_server::cli;

const EXAMPLES: &str = "\
Examples:
  ttt-engine solve X../.O./..X --moves           who wins, after each move
  ttt-engine review game.json                    where a game was won and lost
  ttt-engine check \"python3 mybot.py\"            the boards on which a bot goes wrong
  ttt-engine arena easy hard \"python3 mybot.py\"  a tournament";

/// Solves positions, reviews games and tests bots, from tic-tac-toe to gomoku.
#[derive(Parser)]
#[command(name = "ttt-engine", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Flags {
    #[command(flatten)]
    describe: cli::Describe,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Flags),
    Review(review::Flags),
    Puzzles(puzzles::Flags),
    Gomocup(gomocup::Flags),
    Arena(arena::Flags),
    Check(check::Flags),
}

fn main() -> ExitCode {
    cli::finish(run(Flags::parse_from(solve::detach_values(gomocup::arguments()))))
}

fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    if flags.describe.run::<Flags>()? {
        return Ok(ExitCode::SUCCESS);
    }
    match flags.command {
        Some(Command::Solve(flags)) => solve::run(&flags),
        Some(Command::Review(flags)) => review::run(&flags),
        Some(Command::Puzzles(flags)) => puzzles::run(&flags),
        Some(Command::Gomocup(flags)) => gomocup::run(&flags),
        Some(Command::Arena(flags)) => arena::run(&flags),
        Some(Command::Check(flags)) => check::run(&flags),
        None => {
            Flags::command().print_help()?;
            Ok(ExitCode::from(2))
        }
    }
}
