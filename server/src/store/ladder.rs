//! Ratings and seasons, in the store.

use rusqlite::Row;
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::board::Rules;
use ttt_protocol::wire::club::{Outcome, PlayerId, Rung};

use super::StoreError;
use super::ledger::{Ledger, text};
use super::writing::{Writer, key, won_drawn_lost};
use crate::hall::ratings::{Skill, shown};

/// A rank is counted only this far, so that it takes no longer on a long ladder.
const COUNTED: u32 = 1000;

impl Writer<'_> {
    pub(super) fn rating(
        &self,
        player: PlayerId,
        rules: Rules,
        glicko: Glicko2Rating,
        outcome: Outcome,
    ) -> Result<(), StoreError> {
        self.notes.add_skill(player, rules, Skill { glicko, date: self.date });
        let [won, drawn, lost] = won_drawn_lost(outcome);
        let (board, Glicko2Rating { rating, deviation, volatility }) = (rules.to_string(), glicko);
        let sql = "INSERT INTO ratings
            VALUES (?1, (SELECT * FROM this_season), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
            ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, date = ?6,
            won = won + ?7, drawn = drawn + ?8, lost = lost + ?9";
        self.run(
            sql,
            (key(player.0), board, rating, deviation, volatility, self.date, won, drawn, lost),
        )
    }

    pub(super) fn new_season(&self) -> Result<(), StoreError> {
        self.notes.skills.take();
        self.run("INSERT INTO seasons VALUES ((SELECT * FROM this_season) + 1, ?)", [self.date])
    }
}

impl Ledger<'_> {
    /// The first `most` boards of a season. The busiest, which has most players, comes first.
    pub(super) fn boards(&self, season: u32, most: usize) -> Vec<Rules> {
        let sql =
            "SELECT board FROM ladders WHERE season = ? AND players ORDER BY players DESC, board";
        self.some(sql, [season], most, |row| text(row, "board")?.parse().ok())
    }

    pub(super) fn top_rungs(&self, rules: Rules, season: u32, most: usize) -> Vec<Rung> {
        let sql = "SELECT * FROM ratings JOIN players ON id = player WHERE season = ? AND board = ?
            ORDER BY rating DESC";
        let mut rungs = self.some(sql, (season, rules.to_string()), most, |row| {
            Some((skill(row)?.glicko.rating, self.rung_in(row)?))
        });
        // Those who are level share a rank.
        for place in 0..rungs.len() {
            let level = place
                .checked_sub(1)
                .map(|above| &rungs[above])
                .filter(|above| above.0 == rungs[place].0);
            rungs[place].1.rank = level.map_or(Some(place as u32 + 1), |above| above.1.rank);
        }
        rungs.into_iter().map(|(_, rung)| rung).collect()
    }

    pub(super) fn own_rung(&self, player: PlayerId, rules: Rules, season: u32) -> Option<Rung> {
        let sql = "SELECT *, (SELECT count(*) FROM (SELECT 1 FROM ratings
                WHERE season = ?2 AND board = ?3 AND rating > own.rating LIMIT ?4)) AS above
            FROM ratings AS own JOIN players ON id = player WHERE player = ?1 AND season = ?2 AND board = ?3";
        self.one(sql, (key(player.0), season, rules.to_string(), COUNTED), |row| {
            let above = row.get::<_, u32>("above").ok()?;
            Some(Rung { rank: (above < COUNTED).then_some(above + 1), ..self.rung_in(row)? })
        })
    }

    fn rung_in(&self, row: &Row<'_>) -> Option<Rung> {
        let glicko = skill(row)?.on(self.date);
        Some(Rung {
            rank: None,
            name: text(row, "name")?.parse().ok()?,
            rating: shown(glicko),
            deviation: glicko.deviation.round() as u32,
            won: row.get("won").ok()?,
            drawn: row.get("drawn").ok()?,
            lost: row.get("lost").ok()?,
        })
    }
}

pub(super) fn skill(row: &Row<'_>) -> Option<Skill> {
    let [rating, deviation, volatility] = ["rating", "deviation", "volatility"].map(|column| {
        // Glicko's search for a volatility need not end on numbers that no game could have made.
        row.get::<_, f64>(column)
            .ok()
            .filter(|it| it.abs() < 1e4 && (column == "rating" || *it > 0.0))
    });
    let glicko = Glicko2Rating { rating: rating?, deviation: deviation?, volatility: volatility? };
    Some(Skill { glicko, date: row.get("date").ok()? })
}
