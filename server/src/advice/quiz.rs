//! Chooses puzzles, and rules on the moves that are tried in them and at mistakes.

use std::mem::replace;
use std::time::Duration;

use ttt_protocol::board::{Cell, Position};
use ttt_protocol::study::{Chance, Goal, Progress, Puzzle, Ruling, Source};

use super::{chance, look};
use crate::engine::coach::Evaluation;
use crate::engine::puzzles::{self, Judgement, built_in};

/// Where nothing is forced, a move is as good as the best if its chance is this close.
const AS_GOOD: Chance = 15;
/// The puzzle of the day is this many on from yesterday's. It is a prime, so each comes in turn.
const STRIDE: u64 = 7_919;

/// The puzzle for `day`. With none, every other one is a win that was missed, while there are any,
/// and the rest are the first from the level on that have not been solved.
pub(super) fn choose(progress: &mut Progress, day: Option<u32>) -> Option<Puzzle> {
    let all = built_in();
    if let Some(day) = day {
        // It is for everyone, so it comes from the easier half.
        let index = (u64::from(day) * STRIDE).checked_rem(all.len() as u64 / 2)?;
        return Some(posed(all.get(index as usize)?, Source::Daily));
    }
    if !replace(&mut progress.was_missed, false)
        && let Some(puzzle) = progress.missed.pop().as_ref().and_then(missed_win)
    {
        // It waits behind the others until it is solved or given up.
        progress.missed.insert(0, puzzle.position.clone());
        progress.was_missed = true;
        return Some(puzzle);
    }
    let level = progress.level.checked_rem(all.len())?;
    let mut order = (level..all.len()).chain((0..level).rev());
    let index = order.find(|&index| !progress.has_solved(index)).unwrap_or(level);
    // Moves on at once, so that a puzzle that is skipped does not come straight back.
    progress.level = index + 1;
    Some(posed(&all[index], Source::Level(index, all.len())))
}

/// Whether `cell` reaches `goal` in `position`.
pub(super) fn rule(position: &Position, cell: Cell, goal: Goal, time: Duration) -> Ruling {
    let them = position.turn().other();
    let wrong = |reply, what: &str| Ruling {
        is_right: false,
        is_excused: false,
        reply,
        text: format!("{cell} {what}"),
    };
    let right = |reply, what: &str| Ruling { is_right: true, ..wrong(reply, what) };
    let excused = |what: &str| Ruling { is_excused: true, ..wrong(None, what) };
    match goal {
        Goal::WinIn(moves) => match puzzles::judge(position, moves, cell) {
            Judgement::Right { reply: None } => right(None, "wins."),
            Judgement::Right { reply: Some(reply) } => {
                right(Some(reply), &format!("is right. {them} answers {reply}."))
            }
            Judgement::Slower => excused("wins too, but there is a faster way."),
            Judgement::Unproved => excused("may win, but there is a surer way."),
            Judgement::Wrong { refutation } => {
                let answer =
                    refutation.map(|reply| format!(": {them} answers {reply}")).unwrap_or_default();
                wrong(refutation, &format!("does not win in {moves}{answer}. Try again."))
            }
        },
        Goal::Keep(before) => {
            let next = position.after(cell).unwrap_or_else(|_| position.clone());
            let theirs = Evaluation::of(&next, time);
            let verdict = look::verdict(&next, theirs);
            let needed = if before == 100 { before } else { before.saturating_sub(AS_GOOD).max(1) };
            if chance(theirs.reversed()) >= needed {
                right(None, &format!("is a better move. {verdict}"))
            } else {
                wrong(theirs.best, &format!("is no better. {verdict} Try again."))
            }
        }
    }
}

/// The puzzle that a missed win makes. A page may send any position, so a board that is too large
/// for play is not searched.
fn missed_win(position: &Position) -> Option<Puzzle> {
    position.rules().playable().ok().filter(|_| !position.is_finished())?;
    if position.completing_cells(position.turn()).next().is_some() {
        let (position, idea) = (position.clone(), "complete the line");
        return Some(Puzzle { position, wins_in: 1, idea, source: Source::Missed });
    }
    puzzles::pose(position).map(|puzzle| posed(&puzzle, Source::Missed))
}

fn posed(puzzle: &puzzles::Puzzle, source: Source) -> Puzzle {
    Puzzle { position: puzzle.position.clone(), wins_in: puzzle.wins_in, idea: puzzle.idea, source }
}
