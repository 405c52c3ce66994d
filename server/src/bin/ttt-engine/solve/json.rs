//! Answers for programs: one JSON object a line.

use std::io::{self, Write};

use serde::Serialize;
use ttt_protocol::board::{Cell, Mark, Position};
use ttt_server::engine::{Analysis, SolvedMove, Verdict};
use ttt_server::import::ReadError;

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    position: &'a Position,
    finished: bool,
    winner: &'static str,
    best: Option<Cell>,
    plies: Option<usize>,
    openers: &'a [Mark],
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<NextBoard>>,
}

#[derive(Serialize)]
struct NextBoard {
    cell: Cell,
    position: Position,
    winner: &'static str,
    plies: Option<usize>,
}

/// `line` is where a batch had the position.
pub(super) fn write(
    out: &mut impl Write,
    analysis: &Analysis,
    line: Option<usize>,
) -> io::Result<()> {
    let Analysis { position, solution, openers, moves } = analysis;
    let next_board = |&SolvedMove { cell, verdict, plies, .. }: &SolvedMove| {
        Some(NextBoard {
            cell,
            position: position.after(cell).ok()?,
            winner: winner(verdict),
            plies,
        })
    };
    let answer = Answer {
        line,
        position,
        finished: position.is_finished(),
        winner: winner(solution.verdict),
        best: solution.best,
        plies: solution.plies,
        openers,
        moves: moves.as_ref().map(|moves| moves.iter().filter_map(next_board).collect()),
    };
    serde_json::to_writer(&mut *out, &answer)?;
    writeln!(out)
}

pub(super) fn write_error(out: &mut impl Write, error: &ReadError, line: usize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::json!({ "line": line, "error": error.to_string() }))
}

fn winner(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win(Mark::X) => "x",
        Verdict::Win(Mark::O) => "o",
        Verdict::Draw => "draw",
        Verdict::Both => "both",
        Verdict::Unknown => "unknown",
    }
}
