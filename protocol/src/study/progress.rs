//! A puzzle, and how someone has done at puzzles. Their own device keeps that, as JSON.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::board::Position;

/// How far the level moves for a puzzle that is solved at once, solved with help, or given up.
const LEAP: isize = 12;
const STEP: isize = 2;
const FALL: isize = -12;
/// The newest missed wins are kept, up to this many cells in all, so that a page can send its
/// progress in one message.
const MISSED_CELLS: usize = 1_000;
const MOST_MISSED: usize = 20;

/// A position in which the side to move can force a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where it starts.
    pub position: Position,
    /// The winner's moves against the stubbornest defence.
    pub wins_in: usize,
    /// How the win works, in a few words.
    pub idea: &'static str,
    /// Where it comes from.
    pub source: Source,
}

/// Why a puzzle is posed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It suits the level. With its index among the built-in ones, and how many those are.
    Level(usize, usize),
    /// It is everyone's puzzle today.
    Daily,
    /// The user missed this win in a game.
    Missed,
}

/// These names are a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The index of the built-in puzzle that is thought to suit them. They come in rising difficulty.
    pub level: usize,
    /// One bit for each built-in puzzle that they have solved, lowest bit first.
    solved: Vec<u32>,
    /// On how many days running they have solved a puzzle, up to the day of the `last`.
    streak: u32,
    last: u32,
    /// The positions in which they missed a win. The last is posed next.
    pub missed: Vec<Position>,
    /// Whether the last puzzle was one of those.
    pub was_missed: bool,
}

/// The days since 1970 in UTC, so that everyone has the same day.
pub fn today() -> u32 {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    (seconds / (24 * 60 * 60)) as u32
}

impl Progress {
    /// Whether the built-in puzzle with this index has been solved.
    pub fn has_solved(&self, index: usize) -> bool {
        self.solved.get(index / 32).is_some_and(|bits| bits >> (index % 32) & 1 == 1)
    }

    /// On how many days running they have solved a puzzle. Today may be still to come.
    pub fn streak(&self, today: u32) -> u32 {
        if today.saturating_sub(self.last) <= 1 { self.streak } else { 0 }
    }

    pub(crate) fn note_solved(&mut self, puzzle: &Puzzle, has_had_help: bool, today: u32) {
        if self.last != today {
            (self.streak, self.last) = (self.streak(today).saturating_add(1), today);
        }
        if let Source::Level(index, _) = puzzle.source {
            self.solved.resize(self.solved.len().max(index / 32 + 1), 0);
            self.solved[index / 32] |= 1 << (index % 32);
        }
        self.finish(puzzle, if has_had_help { STEP } else { LEAP });
    }

    pub(crate) fn note_given_up(&mut self, puzzle: &Puzzle) {
        self.finish(puzzle, FALL);
    }

    pub(crate) fn note_missed(&mut self, position: Position) {
        self.missed.retain(|known| *known != position);
        self.missed.push(position);
        let cells = |all: &[Position]| all.iter().map(|it| it.rules().area()).sum::<usize>();
        while self.missed.len() > MOST_MISSED || cells(&self.missed) > MISSED_CELLS {
            self.missed.remove(0);
        }
    }

    /// Moves the level `by` so much, or drops the missed win that `puzzle` was made from.
    fn finish(&mut self, puzzle: &Puzzle, by: isize) {
        self.missed.retain(|position| *position != puzzle.position);
        if let Source::Level(index, count) = puzzle.source {
            self.level = index.saturating_add_signed(by).min(count.saturating_sub(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(index: usize) -> Puzzle {
        let position = "XX./OO./... x 3".parse().unwrap();
        Puzzle { position, wins_in: 1, idea: "", source: Source::Level(index, 500) }
    }

    #[test]
    fn the_streak_counts_days_running_and_the_level_follows_the_results() {
        let mut progress = Progress::default();
        for (index, day) in [(0, 100), (12, 100), (40, 101)] {
            progress.note_solved(&puzzle(index), false, day);
        }
        assert_eq!([101, 102, 103].map(|day| progress.streak(day)), [2, 2, 0]);
        assert_eq!([12, 13, 40].map(|index| progress.has_solved(index)), [true, false, true]);
        progress.note_given_up(&puzzle(progress.level));
        progress.note_solved(&puzzle(progress.level + 1), true, 105);
        assert_eq!((progress.level, progress.streak(105)), (43, 1));
    }

    #[test]
    fn the_stored_form_stays_and_fits_a_pages_message() {
        let stored = r#"{"level":3,"solved":[5],"streak":2,"last":20000,"missed":["XX./OO./... x 3"],"was_missed":false}"#;
        let mut progress: Progress = serde_json::from_str(stored).unwrap();
        assert_eq!(serde_json::to_string(&progress).unwrap(), stored);
        progress.solved = vec![u32::MAX; 32];
        let empty = Position::empty("7x7:4".parse().unwrap(), crate::board::Mark::X);
        empty.next_positions().for_each(|(_, next)| progress.note_missed(next));
        assert!(serde_json::to_string(&progress).unwrap().len() < 1900);
    }
}
