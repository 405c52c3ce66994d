//! Elo ratings that best explain a table of results (the Bradley-Terry model).

use std::f64::consts::LN_10;
use std::iter::Sum;

use serde::Serialize;

/// Elo points for each factor of e in the odds of winning.
const SCALE: f64 = 400.0 / LN_10;
/// Standard errors in a 95% interval.
const CONFIDENCE: f64 = 1.96;
const MOST_ROUNDS: usize = 10_000;
const SETTLED: f64 = 1e-9;

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Tally {
    pub(super) wins: usize,
    pub(super) draws: usize,
    pub(super) losses: usize,
}

impl Tally {
    pub(super) fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    pub(super) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            wins: a.wins + b.wins,
            draws: a.draws + b.draws,
            losses: a.losses + b.losses,
        })
    }
}

/// A rating relative to the average player's, and the half-width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub(super) elo: f64,
    pub(super) margin: f64,
}

/// Rates two or more players, where `table[a][b]` holds the results of `a` against `b`.
///
/// Each player is also credited with about one extra game, half won and half lost and spread over
/// its opponents. Without it a clean sweep would rate infinite, and all draws would have no margin.
pub(super) fn ratings(table: &[Vec<Tally>]) -> Vec<Rating> {
    let count = table.len() as f64;
    let extra = 1.0 / (count - 1.0).max(1.0);
    let opponents = |a: usize| table[a].iter().enumerate().filter(move |&(b, _)| b != a);

    let mut strengths = vec![1.0; table.len()];
    for _ in 0..MOST_ROUNDS {
        let mut change: f64 = 0.0;
        for a in 0..table.len() {
            let (mut points, mut weight) = (0.0, 0.0);
            for (b, tally) in opponents(a) {
                points += tally.points() + extra / 2.0;
                weight += (tally.games() as f64 + extra) / (strengths[a] + strengths[b]);
            }
            change = change.max((points / weight / strengths[a]).ln().abs());
            strengths[a] = points / weight;
        }
        if change < SETTLED {
            break;
        }
    }

    let average = strengths.iter().map(|strength| strength.ln()).sum::<f64>() / count;
    let rate = |a: usize| {
        // How far the score scatters, and how fast the expected score moves with the rating.
        let (mut variance, mut slope) = (0.0, 0.0);
        for (b, tally) in opponents(a) {
            let expected = strengths[a] / (strengths[a] + strengths[b]);
            variance += (tally.wins as f64 + extra / 2.0) * (1.0 - expected).powi(2)
                + tally.draws as f64 * (0.5 - expected).powi(2)
                + (tally.losses as f64 + extra / 2.0) * expected.powi(2);
            slope += (tally.games() as f64 + extra) * expected * (1.0 - expected);
        }
        // The player is part of the average that it is measured from.
        let error = variance.sqrt() / slope * (count - 1.0) / count;
        Rating { elo: SCALE * (strengths[a].ln() - average), margin: SCALE * CONFIDENCE * error }
    };
    (0..table.len()).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel(wins: usize, draws: usize, losses: usize) -> Vec<Rating> {
        let (none, reverse) = (Tally::default(), Tally { wins: losses, draws, losses: wins });
        ratings(&[vec![none, Tally { wins, draws, losses }], vec![reverse, none]])
    }

    #[test]
    fn three_points_in_four_are_worth_191() {
        let [a, b] = duel(7500, 0, 2500)[..] else { panic!() };
        assert_eq!((a.elo - b.elo).round(), 191.0);
        assert!((a.elo + b.elo).abs() < 1e-6);
        // 1.96 * 173.7 / sqrt(10000 * 0.75 * 0.25), shared between the two.
        assert!((a.margin + b.margin - 7.86).abs() < 0.01, "{a:?}");
    }

    #[test]
    fn sweeps_and_all_draws_have_finite_ratings_and_margins() {
        let sweep = duel(10, 0, 0)[0];
        assert_eq!((sweep.elo.round(), sweep.margin.round()), (264.0, 246.0));
        let level = duel(0, 10, 0)[0];
        assert_eq!((level.elo.round(), level.margin.round()), (0.0, 31.0));
    }
}
