//! Who wins from a position, and where each move leads.

use std::time::Duration;

use ttt_protocol::board::{Cell, Outcome, Position};
use ttt_protocol::study::{Look, Sign, SignKind};

use crate::engine::coach::{Assessment, Evaluation, Outlook, assess_moves};

/// On a board with more cells than this, few moves can be judged in a moment.
const SMALL_AREA: usize = 36;
/// On a big board, a sign that more cells than this would have only hides the game.
const MOST_SIGNS: usize = 12;

/// Looks at `position` for about `time`, and with `shades` at each move in it.
pub(super) fn at(position: &Position, shades: bool, time: Duration) -> Look {
    let evaluation = Evaluation::of(position, time / 2);
    let mut look = Look {
        verdict: verdict(position, evaluation),
        best: evaluation.best,
        shades: Vec::new(),
        legend: None,
    };
    if shades && !position.is_finished() {
        shade(&mut look, position.rules().area() > SMALL_AREA, assess_moves(position, time));
    }
    look
}

pub(super) fn verdict(position: &Position, evaluation: Evaluation) -> String {
    let (turn, Assessment { outlook, proved }) = (position.turn(), evaluation.assessment);
    let Some(best) = evaluation.best.filter(|_| !position.is_finished()) else {
        return match position.winner() {
            Some(winner) => format!("{winner} has won."),
            None if position.outcome() == Some(Outcome::Draw) => "It is a draw.".to_owned(),
            None => "Both sides have a line.".to_owned(),
        };
    };
    // These start with "From here", since a line that starts with "X wins" announces a game's end.
    let wins = if proved { "wins" } else { "seems to win" };
    match outlook {
        Outlook::Winning => format!("From here {turn} {wins}, by {best}."),
        Outlook::Losing => {
            format!("From here {} {wins}, even after {turn}'s best, {best}.", turn.other())
        }
        Outlook::Drawing => format!("It is a draw with best play, such as {turn} {best}."),
        Outlook::Unclear => {
            let balance = match evaluation.chance {
                0.6.. => format!("{turn} seems better"),
                ..0.4 => format!("{} seems better", turn.other()),
                _ => "It looks level".to_owned(),
            };
            format!("{balance}, and {turn}'s best seems to be {best}.")
        }
    }
}

/// Adds a sign for each move whose outlook is known. Only a big board marks the best move too, and
/// it leaves out any kind of sign that more than [`MOST_SIGNS`] cells would have.
pub(super) fn shade(look: &mut Look, is_big: bool, cells: Vec<(Cell, Assessment)>) {
    let sign = |&(cell, how): &(Cell, Assessment)| {
        let kind = match how.outlook {
            Outlook::Winning => SignKind::Win,
            Outlook::Drawing => SignKind::Draw,
            Outlook::Losing => SignKind::Loss,
            Outlook::Unclear => return None,
        };
        Some(Sign { cell, kind, is_unproved: !how.proved })
    };
    let all = Vec::from_iter(cells.iter().filter_map(sign));
    let is_crowd = |kind| is_big && all.iter().filter(|it| it.kind == kind).count() > MOST_SIGNS;
    look.shades = all.iter().copied().filter(|it| !is_crowd(it.kind)).collect();
    look.best = look.best.filter(|_| is_big);
    look.legend = Some(match (is_big, look.shades.is_empty()) {
        (true, _) if is_crowd(SignKind::Loss) => {
            "! is the hint. Too many other moves lose to mark them all."
        }
        (true, false) => "! is the hint. Others may win (+), draw (=) or lose (-); bold is proved.",
        (true, true) => "! is the hint. No other move stands out.",
        (false, true) => "Nothing to shade: no move is known to win, draw or lose.",
        _ if cells.iter().all(|(_, how)| how.proved) => {
            "Each move leads to a win (+), a draw (=) or a loss (-)."
        }
        _ => "Win (+), draw (=) or loss (-), where known. Only bold ones are proved.",
    });
}
