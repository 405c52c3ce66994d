//! The standings, which are always counted afresh from the games.

use std::cmp::Reverse;

use ttt_protocol::wire::Name;
use ttt_protocol::wire::club::Placing;

use super::{Bout, Tournament};

pub(super) struct Standings {
    /// The index of each entrant who has not been taken out, best first.
    pub(super) order: Vec<usize>,
    /// By entrant.
    scores: Vec<Score>,
}

#[derive(Clone, Copy, Default)]
struct Score {
    rank: u32,
    /// Games lost, drawn and won: the index is their half points.
    games: [u32; 3],
    /// Sonneborn-Berger, in quarter points: each opponent's points, times the points taken from them.
    tie_break: u64,
}

impl Score {
    fn half_points(self) -> u32 {
        self.games[1] + 2 * self.games[2]
    }

    fn merit(self) -> (u32, u64, u32) {
        (self.half_points(), self.tie_break, self.games[2])
    }
}

impl Tournament {
    pub(super) fn standings(&mut self) -> &Standings {
        let standings = self.standings.take().unwrap_or_else(|| self.count());
        self.standings.insert(standings)
    }

    /// Every entrant who has not been taken out, best first, or only the first `most`.
    pub(crate) fn placings(&mut self, most: usize) -> Vec<Placing> {
        let leaders = Vec::from_iter(self.standings().order.iter().copied().take(most));
        leaders.into_iter().map(|index| self.placing(index)).collect()
    }

    pub(super) fn placing(&mut self, index: usize) -> Placing {
        let Score { rank, games: [lost, drawn, won], tie_break } = self.standings().scores[index];
        let entrant = &self.entrants[index];
        let name = entrant.entry.name.clone();
        let is_bot = entrant.entry.is_bot();
        let activity = entrant.activity();
        Placing { rank, name, is_bot, activity, won, drawn, lost, tie_break }
    }

    /// The first `most`, each with the half points that they took from each of the others. All
    /// who were removed share one more row and column, so that the rows still add up.
    pub(super) fn cross_table(&mut self, most: usize) -> Vec<(Name, Vec<Option<u32>>)> {
        let leaders = Vec::from_iter(self.standings().order.iter().copied().take(most));
        let mut names =
            Vec::from_iter(leaders.iter().map(|&it| self.entrants[it].entry.name.clone()));
        let mut row_of = vec![None; self.entrants.len()];
        leaders.iter().enumerate().for_each(|(row, &index)| row_of[index] = Some(row));
        for (index, ..) in self.bouts.iter().flat_map(Bout::scores) {
            if self.entrants[index].entry.is_removed {
                names.resize_with(leaders.len() + 1, Name::of_removed);
                row_of[index] = Some(leaders.len());
            }
        }
        let mut table = vec![vec![None; names.len()]; names.len()];
        for (own, other, halves) in self.bouts.iter().flat_map(Bout::scores) {
            if let Some((row, column)) = row_of[own].zip(row_of[other])
                && row != column
            {
                *table[row][column].get_or_insert(0) += halves;
            }
        }
        names.into_iter().zip(table).collect()
    }

    fn count(&self) -> Standings {
        let mut scores = vec![Score::default(); self.entrants.len()];
        let results = || self.bouts.iter().flat_map(Bout::scores);
        results().for_each(|(own, _, halves)| scores[own].games[halves as usize] += 1);
        for (own, other, halves) in results() {
            scores[own].tie_break += u64::from(halves) * u64::from(scores[other].half_points());
        }
        let mut order = Vec::from_iter(self.field());
        // Among equals, those who have yet to play come last, since they are shown without a rank.
        order.sort_by_key(|&index| (Reverse(scores[index].merit()), scores[index].games == [0; 3]));
        let mut above: Option<Score> = None;
        for (&index, place) in order.iter().zip(1..) {
            let level = above.filter(|it| it.merit() == scores[index].merit());
            scores[index].rank = level.map_or(place, |it| it.rank);
            above = Some(scores[index]);
        }
        Standings { order, scores }
    }
}
