//! Answers for programs: one JSON object a line.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use ttt_protocol::board::{Cell, Mark, Position};
use ttt_server::engine::{Analysis, SolvedMove, Verdict};
use ttt_server::import::{Labels, ReadError};

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    position: &'a Position,
    finished: bool,
    winner: &'static str,
    best: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_label: Option<String>,
    plies: Option<usize>,
    openers: &'a [Mark],
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<NextBoards<'a>>,
}

/// Made one at a time, since 10,000 boards of 100x100 would outgrow the memory limit.
struct NextBoards<'a>(&'a Position, &'a [SolvedMove]);

impl Serialize for NextBoards<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(position, moves) = self;
        serializer.collect_seq(moves.iter().filter_map(|solved| {
            let &SolvedMove { cell, verdict, plies, .. } = solved;
            let position = position.after(cell).ok()?;
            Some(NextBoard { cell, position, winner: winner(verdict), plies })
        }))
    }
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
    labels: &Labels,
    line: Option<usize>,
) -> io::Result<()> {
    let Analysis { position, solution, openers, moves } = analysis;
    let answer = Answer {
        line,
        position,
        finished: position.is_finished(),
        winner: winner(solution.verdict),
        best: solution.best,
        best_label: solution.best.and_then(|cell| labels.name(cell)),
        plies: solution.plies,
        openers,
        moves: moves.as_ref().map(|moves| NextBoards(position, moves)),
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
