//! The scale of scores.

/// How the side to move stands. See [`Estimate::score`](super::Estimate::score).
pub(super) type Score = i32;

/// The points that multiply the odds of winning by e.
pub const POINTS_PER_ODDS: f32 = 200.0;

/// A win on the board now. Each ply that it lies ahead takes a point off.
const WIN: Score = 30_000;
/// Beyond every score.
pub(super) const INFINITE: Score = WIN + 1;
/// The highest score short of a forced win.
pub(super) const DECISIVE: Score = 5_000;

/// The score of a win whose last mark is the `plies`th from the root.
pub(super) const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

/// Whether `score` is a forced win or loss.
pub(super) const fn is_forced(score: Score) -> bool {
    score.abs() > DECISIVE
}

/// The plies to the end, if `score` is a forced win.
pub(super) fn plies_to_win(score: Score) -> Option<usize> {
    (score > DECISIVE).then(|| WIN.abs_diff(score) as usize)
}

/// `score` with the end of the game, if it is forced, `plies` further off.
pub(super) fn postponed(score: Score, plies: i32) -> Score {
    if is_forced(score) { score - score.signum() * plies } else { score }
}
