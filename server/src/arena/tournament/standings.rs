//! The outcome of a tournament, as a cross table, CSV or JSON.

use std::io::{self, Write};
use std::iter::once;

use serde::Serialize;
use ttt_protocol::board::{Mark, Opening, Rules};
use ttt_protocol::text::align;
use ttt_protocol::text::sentences::count;
use ttt_protocol::{GameResult, Record};

use super::elo::{Tally, ratings};
use super::{Played, TournamentOptions};
use crate::arena::external::MORE_TIME;
use crate::arena::table::write_csv;
use crate::arena::{Fault, FaultKind};

/// How many different faults of one player the table spells out.
const FAULTS_SHOWN: usize = 3;

/// Every player's results, best first, and every game.
#[derive(Debug, Serialize)]
pub struct Standings {
    board: Rules,
    #[serde(skip_serializing_if = "Opening::is_none")]
    opening: Opening,
    seed: u64,
    /// Seconds a move.
    time: f64,
    players: Vec<Row>,
    forfeits: Vec<Forfeited>,
    games: Vec<Record>,
}

#[derive(Debug, Serialize)]
struct Row {
    rank: usize,
    name: String,
    games: usize,
    #[serde(flatten)]
    total: Tally,
    forfeits: usize,
    points: f64,
    /// The share of all points that it could have had.
    score: f64,
    elo: i64,
    margin: i64,
    /// Its results against each player, in the order of the rows.
    against: Vec<Option<Tally>>,
}

#[derive(Debug, Serialize)]
struct Forfeited {
    game: usize,
    player: String,
    #[serde(flatten)]
    fault: Fault,
}

impl Standings {
    pub(super) fn new(names: Vec<String>, games: Vec<Played>, options: &TournamentOptions) -> Self {
        let table = cross_table(names.len(), games.iter());
        let forfeits: Vec<Forfeited> = games
            .iter()
            .flat_map(|played| {
                played.forfeits.iter().map(|(mark, fault)| {
                    let player = names[played.players[*mark]].clone();
                    Forfeited { game: played.number, player, fault: fault.clone() }
                })
            })
            .collect();
        let totals: Vec<Tally> = table.iter().map(|row| row.iter().copied().sum()).collect();
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&a, &b| totals[b].points().total_cmp(&totals[a].points()));
        // A game that both sides lost says nothing of which is the stronger.
        let rated = games.iter().filter(|played| played.record.result.is_some());
        let ratings = ratings(&cross_table(names.len(), rated));
        let row = |&a: &usize| Row {
            rank: 1 + totals.iter().filter(|other| other.points() > totals[a].points()).count(),
            name: names[a].clone(),
            games: totals[a].games(),
            total: totals[a],
            forfeits: forfeits.iter().filter(|forfeit| forfeit.player == names[a]).count(),
            points: totals[a].points(),
            score: totals[a].points() / totals[a].games().max(1) as f64,
            elo: ratings[a].elo.round() as i64,
            margin: ratings[a].margin.round() as i64,
            against: order.iter().map(|&b| (a != b).then_some(table[a][b])).collect(),
        };
        Self {
            board: options.rules,
            opening: options.opening,
            seed: options.seed,
            time: options.time.as_secs_f64(),
            players: order.iter().map(row).collect(),
            forfeits,
            games: games.into_iter().map(|played| played.record).collect(),
        }
    }

    /// The cross table, then the reasons for any forfeits.
    pub fn lines(&self) -> Vec<String> {
        let Self { board, opening, seed, time, .. } = self;
        let games = count(self.games.len() as u64, "game");
        let opening =
            if opening.is_none() { String::new() } else { format!(", {opening} opening") };
        let title = format!("{}{opening}: {games}, {time} s a move, seed {seed}", board.in_words());
        let headings = ["#", "Player", "Score", "Won", "Drawn", "Lost", "Elo", "+/-"];
        let opponents = (1..=self.players.len()).map(|number| format!("v{number}"));
        let headings = headings.into_iter().map(String::from).chain(opponents).collect();
        let rows = self.players.iter().zip(1..).map(|(row, number)| row.cells(number));

        let mut lines = vec![title, String::new()];
        lines.extend(align(&once(headings).chain(rows).collect::<Vec<_>>(), &[1]));
        lines.push(String::new());
        lines.push("Elo is relative to the average player, with a 95% margin.".to_owned());
        lines
            .push("v1 is the points won against player 1: 1 for a win, 0.5 for a draw.".to_owned());
        lines.extend(self.players.iter().flat_map(|row| self.forfeit_lines(row)));
        if self.forfeits.iter().any(|forfeit| forfeit.fault.kind == FaultKind::TimedOut) {
            lines.extend([String::new(), MORE_TIME.to_owned()]);
        }
        lines
    }

    /// Writes a header, and a row for each player.
    pub fn write_csv(&self, output: impl Write) -> io::Result<()> {
        let header = "name rank games wins draws losses forfeits points score elo margin";
        let row = |row: &Row| {
            let Tally { wins, draws, losses } = row.total;
            let counts = [row.rank, row.games, wins, draws, losses, row.forfeits];
            let mut fields = counts.map(|count| count.to_string()).to_vec();
            fields.extend([row.points.to_string(), format!("{:.3}", row.score)]);
            fields.extend([row.elo.to_string(), row.margin.to_string()]);
            (row.name.clone(), fields)
        };
        write_csv(output, header, self.players.iter().map(row))
    }

    /// A player's first forfeit of each kind.
    fn forfeit_lines(&self, row: &Row) -> Vec<String> {
        let mut shown: Vec<&Forfeited> = Vec::new();
        for forfeit in self.forfeits.iter().filter(|forfeit| forfeit.player == row.name) {
            if shown.iter().all(|earlier| earlier.fault.kind != forfeit.fault.kind) {
                shown.push(forfeit);
            }
        }
        if shown.is_empty() {
            return Vec::new();
        }
        let heading = format!("{} forfeited {}.", row.name, count(row.forfeits as u64, "game"));
        let details =
            shown.into_iter().take(FAULTS_SHOWN).flat_map(|Forfeited { game, fault, .. }| {
                once(format!("  In game {game} it {}", fault.reason)).chain(fault.stderr_lines())
            });
        [String::new(), heading].into_iter().chain(details).collect()
    }
}

impl Row {
    fn cells(&self, number: usize) -> Vec<String> {
        let Tally { wins, draws, losses } = self.total;
        let summary = [
            number.to_string(),
            self.name.clone(),
            format!("{:.1}%", self.score * 100.0),
            wins.to_string(),
            draws.to_string(),
            losses.to_string(),
            format!("{:+}", self.elo),
            self.margin.to_string(),
        ];
        let points = |tally: &Option<Tally>| {
            tally.map_or("-".to_owned(), |tally| format!("{:.1}", tally.points()))
        };
        summary.into_iter().chain(self.against.iter().map(points)).collect()
    }
}

/// The results of each player against each other. A game with no result is lost by both.
fn cross_table<'a>(players: usize, games: impl Iterator<Item = &'a Played>) -> Vec<Vec<Tally>> {
    let mut table = vec![vec![Tally::default(); players]; players];
    for (Played { players, record, .. }, mark) in
        games.flat_map(|played| Mark::ALL.map(|mark| (played, mark)))
    {
        let tally = &mut table[players[mark]][players[mark.other()]];
        match record.result {
            Some(GameResult::Draw) => tally.draws += 1,
            Some(result) if result == GameResult::won_by(Some(mark)) => tally.wins += 1,
            Some(_) | None => tally.losses += 1,
        }
    }
    table
}
