//! What is said of a search that has not come to its end.

use std::time::Duration;

use indicatif::HumanCount;
use ttt_protocol::board::{Cell, Mark};
use ttt_server::engine::{Analysis, Progress, Settled, Verdict};

/// What follows the time so far while the search runs, for at most `time`.
pub(super) fn so_far(progress: &Progress, mover: Mark, time: Duration) -> String {
    let Settled { cannot_win, refuted, open_moves } = progress.settled();
    let nodes = HumanCount(progress.nodes());
    let mut parts = vec![format!("of at most {}s: {nodes} positions", time.as_secs_f64())];
    if let Some(moves) = open_moves {
        parts.push(format!("moves to go: {moves}"));
    } else {
        parts.extend(cannot_win.map(|mark| format!("{mark} can't win")));
        if cannot_win != Some(mover) && !refuted.is_empty() {
            parts.push(format!("{mover}'s moves refuted: {}", refuted.len()));
        }
    }
    parts.join("; ")
}

/// What an interrupted search has proved beyond its `analysis`.
pub(super) fn at_interrupt(progress: &Progress, analysis: &Analysis) -> String {
    let Settled { cannot_win, refuted, .. } = progress.settled();
    let mover = analysis.position.turn();
    let mut parts = vec![format!("interrupted after {} positions", HumanCount(progress.nodes()))];
    if analysis.solution.verdict == Verdict::Unknown {
        parts.extend(cannot_win.map(|mark| format!("{mark} can't force a win")));
        if cannot_win != Some(mover) && !refuted.is_empty() {
            let cells: Vec<String> = refuted.iter().map(Cell::to_string).collect();
            parts.push(format!("{mover} can't force a win by {}", cells.join(", ")));
        } else if cannot_win.is_none() {
            parts.push("neither side's win is ruled out".to_owned());
        }
    }
    parts.join("; ")
}
