//! A review as text, with or without boards.

use ttt_protocol::board::{Cell, Game, Mark, Position};
use ttt_protocol::text::{clean, draw_grid};
use ttt_protocol::{GameResult, Record};

use super::{Assessment, Outlook, Review};

impl Review {
    /// The whole review, a sentence a line.
    pub fn lines(&self) -> Vec<String> {
        let notes = self.notes.iter().map(|note| format!("{note}."));
        self.opening_line().into_iter().chain(notes).chain(self.closing_lines()).collect()
    }

    /// The review of `game`, with a board under each note.
    pub fn illustrated(&self, game: &Game) -> Vec<String> {
        let mut lines = Vec::from_iter(self.opening_line());
        for note in &self.notes {
            let position = game.position_after(note.ply);
            let punishment = note.punishment(&game.position_after(note.ply + 1));
            lines.extend([String::new(), format!("{note}.")]);
            lines.extend(diagram(&position, Some(note.cell), &note.better));
            lines.extend(punishment.map(|punishment| format!("  {punishment}.")));
            lines.push(format!("  Try again: ttt-client --from \"{position}\""));
        }
        let closing = self.closing_lines();
        if !self.notes.is_empty() && !closing.is_empty() {
            lines.push(String::new());
        }
        lines.extend(closing);
        lines
    }

    /// How the game stood before the first move that is judged, if that is known.
    pub fn opening_line(&self) -> Option<String> {
        let when = if self.opening_marks == 0 { "At the start" } else { "After the opening" };
        Some(format!("{when}, {}.", prospect(*self.course.get(self.opening_marks)?)?))
    }

    /// What is to be said after the notes.
    pub fn closing_lines(&self) -> Vec<String> {
        let moved = self.course.len() > 1;
        let all_proved = self.course.iter().all(|assessment| assessment.proved);
        let clean = self.notes.is_empty().then_some(match (moved, all_proved) {
            (false, _) => "No move has been played.",
            (true, true) => "No move changed the result.",
            (true, false) => "No move seems to have changed the result.",
        });
        let end =
            self.course.last().filter(|_| moved && !self.finished).and_then(|&last| prospect(last));
        let caveat = self.notes.iter().any(|note| !note.proved).then_some(
            "\"Probably\", \"seems\" and \"looks\" mark estimates: there was no time for a proof.",
        );
        let end = end.map(|prospect| format!("On the board where play stopped, {prospect}."));
        let overlines =
            self.overlines.iter().map(|it| format!("{} {} made {it}.", it.mark, it.cell));
        overlines
            .chain(clean.map(String::from))
            .chain(end)
            .chain(caveat.map(String::from))
            .collect()
    }
}

/// Words for how X stands.
fn prospect(for_x: Assessment) -> Option<String> {
    let winner = match for_x.outlook {
        Outlook::Winning => Mark::X,
        Outlook::Losing => Mark::O,
        Outlook::Drawing => return Some("perfect play leads to a draw".to_owned()),
        Outlook::Unclear => return None,
    };
    let claim = if for_x.proved { "can force a win" } else { "seems to have a forced win" };
    Some(format!("{winner} {claim}"))
}

/// Who played on what, and how it ended.
pub fn title(game: &Game, record: Option<&Record>) -> String {
    let players = record.map(|record| format!("{} (X) against {} (O), ", record.x, record.o));
    let end = game.position();
    let on_board = end.is_finished().then(|| GameResult::won_by(end.winner()));
    let result = match on_board.or(record.and_then(|record| record.result)) {
        Some(GameResult::X) => "won by X",
        Some(GameResult::O) => "won by O",
        Some(GameResult::Draw) => "drawn",
        None => "unfinished",
    };
    let reason = record.and_then(|record| record.reason.as_ref()).filter(|_| on_board.is_none());
    clean(&format!(
        "{}{}, {result} after move {}{}",
        players.unwrap_or_default(),
        game.rules().in_words(),
        game.moves().len(),
        // After a semicolon, the arena quotes a bot's stderr.
        reason
            .and_then(|reason| reason.split(';').next())
            .map(|reason| format!(" ({reason})"))
            .unwrap_or_default(),
    ))
}

/// Draws `position` with the move that was `played` in brackets, and a star on each `better` one.
pub(crate) fn diagram(position: &Position, played: Option<Cell>, better: &[Cell]) -> Vec<String> {
    draw_grid(position.rules(), |cell| match position.board().get(cell) {
        Some(mark) => format!(" {mark} "),
        None if played == Some(cell) => format!("({})", position.turn()),
        None if better.contains(&cell) => " * ".to_owned(),
        None => " . ".to_owned(),
    })
}
