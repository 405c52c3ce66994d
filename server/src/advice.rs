//! Hints and reviews in the form that a scene takes, for the client and for the page.

use std::time::Duration;

use ttt_protocol::board::{Game, Position};
use ttt_protocol::study::{Advice, Findings, Hint, Mistake};

use crate::engine::coach::{self, Note};

/// A hint within `time`, unless the position is finished.
pub fn hint(position: Position, time: Duration) -> Option<Advice> {
    let hint = coach::hint(&position, time)?;
    Some(Advice::Hint(position, Hint { cell: hint.cell, text: format!("Hint: {hint}.") }))
}

/// A review within `time`. It tells `progress` how far it is as it goes.
pub fn review(game: Game, time: Duration, mut progress: impl FnMut(Advice)) -> Advice {
    let review =
        coach::review_within(&game, time, |done, all| progress(Advice::Progress(done, all)));
    let mistake = |note: &Note| Mistake {
        number: note.ply + 1,
        better: note.better.clone(),
        text: format!("{note}."),
        answer: note.punishment(&game.position_after(note.ply + 1)).map(|answer| answer + "."),
    };
    let findings = Findings {
        opening: review.opening_line(),
        mistakes: review.notes.iter().map(mistake).collect(),
        closing: review.closing_lines(),
    };
    Advice::Review(game, findings)
}
