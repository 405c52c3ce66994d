//! Answers for people.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};

use ttt_protocol::board::{Cell, Mark, Outcome};
use ttt_protocol::text::{draw_grid, draw_position};
use ttt_server::engine::{Analysis, SolvedMove, Verdict};
use ttt_server::import::Labels;

/// The board as it was read, with each move's result on it if there are any, and the verdict.
pub(super) fn write_in_full(
    out: &mut impl Write,
    analysis: &Analysis,
    labels: &Labels,
) -> io::Result<()> {
    let position = &analysis.position;
    writeln!(out, "Position: {position}")?;
    let moves = analysis.moves.as_deref().unwrap_or_default();
    let board = if moves.is_empty() {
        draw_position(position, None)
    } else {
        let results: HashMap<Cell, String> =
            moves.iter().map(|solved| (solved.cell, short_result(solved))).collect();
        draw_grid(position.rules(), |cell| match position.board().get(cell) {
            Some(mark) => format!(" [{mark}] "),
            None => format!(" {} ", results.get(&cell).map_or("?", String::as_str)),
        })
    };
    writeln!(out, "\n{}\n", board.join("\n"))?;
    if !moves.is_empty() {
        writeln!(out, "Each move: X or O wins in that many half-moves; = draws; ? is not proved.")?;
    }
    let turn = if position.is_finished() {
        String::new()
    } else {
        format!(", {} to move", position.turn())
    };
    writeln!(out, "{}{turn}.", position.rules().in_words())?;
    writeln!(out, "{}", verdict(analysis, labels))?;
    doubt(analysis).map_or(Ok(()), |doubt| writeln!(out, "{doubt}"))
}

/// The same on one line of a batch.
pub(super) fn write_line(
    out: &mut impl Write,
    analysis: &Analysis,
    labels: &Labels,
    line: usize,
) -> io::Result<()> {
    write!(out, "{line}: {}  {}", analysis.position, verdict(analysis, labels))?;
    if let Some(doubt) = doubt(analysis) {
        write!(out, " {doubt}")?;
    }
    for solved in analysis.moves.iter().flatten() {
        write!(out, " {}:{}", solved.cell, short_result(solved))?;
    }
    writeln!(out)
}

fn short_result(solved: &SolvedMove) -> String {
    match (solved.verdict, solved.plies) {
        (Verdict::Win(mark), Some(plies)) => format!("{mark}{plies}"),
        (Verdict::Win(mark), None) => format!("{mark}?"),
        (Verdict::Draw, _) => "=".to_owned(),
        (Verdict::Both | Verdict::Unknown, _) => "?".to_owned(),
    }
}

fn verdict(Analysis { position, solution, .. }: &Analysis, labels: &Labels) -> String {
    let turn = position.turn();
    let soon = match solution.plies {
        None => "with perfect play".to_owned(),
        Some(1) => "at once".to_owned(),
        Some(2) => "on its next move".to_owned(),
        Some(plies) => format!("in {} moves ({plies} half-moves)", plies.div_ceil(2)),
    };
    let (result, advice) = match (position.outcome(), solution.verdict) {
        (Some(Outcome::Win(mark)), _) => return format!("The game is over: {mark} has won."),
        (Some(Outcome::Draw), _) => return "The game is over: a draw.".to_owned(),
        (Some(Outcome::Both), _) | (_, Verdict::Both) => {
            return "The game is over: both sides have a line.".to_owned();
        }
        (None, Verdict::Unknown) => {
            return "Unknown: no proof within the limits; a longer --time may find one.".to_owned();
        }
        (None, Verdict::Draw) => ("A draw with perfect play".to_owned(), Some("holds it")),
        (None, Verdict::Win(mark)) if mark == turn => {
            (format!("{mark} wins {soon}"), Some("does it"))
        }
        (None, Verdict::Win(mark)) => {
            let can_stall = solution.plies.is_some_and(|plies| plies > 2);
            let advice = can_stall.then_some("lasts longest");
            (format!("{mark} wins {soon}, whatever {turn} does"), advice)
        }
    };
    match solution.best.zip(advice) {
        Some((cell, advice)) => match labels.name(cell) {
            Some(name) => format!("{result}; {cell} {advice} ({name} by the board's own labels)."),
            None => format!("{result}; {cell} {advice}."),
        },
        None => format!("{result}."),
    }
}

/// Why no real game reaches the position, if none does.
fn doubt(Analysis { position, openers, .. }: &Analysis) -> Option<String> {
    let (turn, count) = (position.turn(), |mark| position.board().count(mark));
    let (crosses, noughts) = (count(Mark::X), count(Mark::O));
    let reason = if crosses.abs_diff(noughts) > 1 {
        format!("X has {crosses} marks and O has {noughts}")
    } else if openers.is_empty() {
        "play went on after a line was complete".to_owned()
    } else if !position.is_finished() && count(turn) > count(turn.other()) {
        format!("it would be {}'s turn", turn.other())
    } else {
        return None;
    };
    Some(format!("No real game reaches this position: {reason}."))
}

/// The results of a batch, counted.
#[derive(Default)]
pub(super) struct Tally {
    verdicts: HashMap<Verdict, usize>,
    pub(super) unreadable: usize,
}

impl Tally {
    /// Counts a line: `None` if it could not be read.
    pub(super) fn add(&mut self, analysis: Option<&Analysis>) {
        match analysis {
            Some(analysis) => *self.verdicts.entry(analysis.solution.verdict).or_default() += 1,
            None => self.unreadable += 1,
        }
    }

    pub(super) fn total(&self) -> usize {
        self.verdicts.values().sum::<usize>() + self.unreadable
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |verdict| self.verdicts.get(&verdict).copied().unwrap_or(0);
        let [x, o] = Mark::ALL.map(|mark| count(Verdict::Win(mark)));
        write!(f, "Total {}: X {x}, O {o}, draw {}", self.total(), count(Verdict::Draw))?;
        let rare = [
            ("both", count(Verdict::Both)),
            ("unknown", count(Verdict::Unknown)),
            ("unreadable", self.unreadable),
        ];
        rare.iter()
            .filter(|(_, count)| *count > 0)
            .try_for_each(|(name, count)| write!(f, ", {name} {count}"))
    }
}
