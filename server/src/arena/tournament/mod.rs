//! A round robin: every pair of players meets from the same openings, with both colours.

mod elo;
mod openings;
mod standings;

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ttt_protocol::Record;
use ttt_protocol::board::{Cell, Game, Mark, Opening, PerMark, Rules, Step, Swap2};
use ttt_protocol::wire::{Ending, OpeningState};

pub use self::openings::{OpeningTooLong, even_openings, random_openings, usual_opening_moves};
pub use self::standings::Standings;
use super::player::Running;
use super::{Fault, FaultKind, Player, StartError};
use crate::workers::in_order;

/// How a tournament is played.
#[derive(Clone, Debug)]
pub struct TournamentOptions {
    /// The board.
    pub rules: Rules,
    /// How the games start. For an even start `openings` holds the positions, and for swap2 it is empty.
    pub opening: Opening,
    /// Unfinished games to play on from. Each serves two games, and they repeat if they run out.
    pub openings: Vec<Game>,
    /// How many games each pair plays.
    pub games: usize,
    /// The time for a move.
    pub time: Duration,
    /// The time that an outside engine has to start.
    pub start_time: Duration,
    /// Decides the choices of the built-in levels.
    pub seed: u64,
    /// How many games run at once.
    pub jobs: NonZeroUsize,
}

/// Players whose commands have been tried, and the games that they are to play.
#[derive(Debug)]
pub struct Tournament {
    entrants: Vec<Entrant>,
    pairs: Vec<[usize; 2]>,
    options: TournamentOptions,
}

#[derive(Debug)]
struct Entrant {
    player: Player,
    name: String,
    /// What it did instead of saying `OK` when it was first started. It is not waited for again.
    start_fault: Option<Fault>,
}

/// One finished game.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its place in the tournament, counted from 1.
    pub number: usize,
    /// The index of each side's player.
    pub players: PerMark<usize>,
    /// The moves, the opening included, and the result.
    pub record: Record,
    /// The sides that lost by a fault. That is both if neither got ready.
    pub forfeits: Vec<(Mark, Fault)>,
}

impl Tournament {
    /// Starts each player once, and fails if a command can't be run at all.
    pub fn new(players: &[Player], options: TournamentOptions) -> Result<Self, StartError> {
        let mut entrants = Vec::new();
        for (index, player) in players.iter().enumerate() {
            let start_fault = match player.start(options.rules, options.seed, options.start_time) {
                Ok(_) => None,
                Err(StartError::Handshake { fault, .. }) => Some(fault),
                Err(error) => return Err(error),
            };
            let name = match players[..index].iter().filter(|&other| other == player).count() {
                0 => player.to_string(),
                namesakes => format!("{player} #{}", namesakes + 1),
            };
            entrants.push(Entrant { player: player.clone(), name, start_fault });
        }
        let count = players.len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        Ok(Self { entrants, pairs, options })
    }

    /// The players that ran but did not get ready, and so forfeit all their games.
    pub fn start_faults(&self) -> impl Iterator<Item = (&str, &Fault)> {
        self.entrants
            .iter()
            .filter_map(|entrant| Some((&*entrant.name, entrant.start_fault.as_ref()?)))
    }

    /// How many games there are in all.
    pub fn game_count(&self) -> usize {
        self.pairs.len().saturating_mul(self.options.games)
    }

    /// Plays every game, and passes each to `report` in order. An error from it stops the rest.
    pub fn run<E: From<io::Error>>(
        self,
        mut report: impl FnMut(&Played) -> Result<(), E>,
    ) -> Result<Standings, E> {
        let (count, jobs) = (self.game_count(), self.options.jobs.get());
        let tournament = Arc::new(self);
        let shared = Arc::clone(&tournament);
        let mut games = Vec::new();
        for result in in_order(0..count, jobs.min(count), move |index| shared.play(index))? {
            let played = result.recv().map_err(io::Error::other)?;
            report(&played)?;
            games.push(played);
        }
        let names = tournament.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        Ok(Standings::new(names, games, &tournament.options))
    }

    fn play(&self, index: usize) -> Played {
        let TournamentOptions { rules, opening, openings, games, .. } = &self.options;
        let ([a, b], round) = (self.pairs[index / games], index % games);
        let mut players =
            if round % 2 == 0 { PerMark { x: a, o: b } } else { PerMark { x: b, o: a } };
        let mut game = match (round / 2).checked_rem(openings.len()) {
            Some(opening) => openings[opening].clone(),
            None => openings::empty_game(*rules),
        };
        let mut opening = OpeningState::new(*opening);
        let forfeits =
            self.play_out(&mut game, &mut opening, &mut players, index).err().unwrap_or_default();
        let [x, o] = Mark::ALL.map(|mark| &self.entrants[players[mark]].name);
        let mut record = Record::new(&game, x, o).played_with(None, |_| true).opened_with(opening);
        let record = match &forfeits[..] {
            [(_, x), (_, o), ..] => {
                record.reason = Some(format!("both forfeit: X {x}; O {o}"));
                record
            }
            [(mark, fault)] => record.ended(Some(mark.other()), format!("forfeit: {mark} {fault}")),
            [] => record.with_ending(Ending::on_board(game.position())),
        };
        Played { number: index + 1, players, record, forfeits }
    }

    /// Plays `game` to its end, or to the first fault. Each game has processes of its own.
    /// In swap2, `players` may trade marks.
    fn play_out(
        &self,
        game: &mut Game,
        opening: &mut OpeningState,
        players: &mut PerMark<usize>,
        index: usize,
    ) -> Result<(), Vec<(Mark, Fault)>> {
        let TournamentOptions { rules, time, start_time, seed, .. } = self.options;
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        let mut start = |mark| -> Result<Running, (Mark, Fault)> {
            let Entrant { player, start_fault, .. } = &self.entrants[players[mark]];
            match start_fault {
                Some(fault) => Err(fault.clone()),
                None => player.start(rules, seeds.next_u64(), start_time).map_err(Fault::from),
            }
            .map_err(|fault| (mark, fault))
        };
        let mut running = match (start(Mark::X), start(Mark::O)) {
            (Ok(x), Ok(o)) => PerMark { x, o },
            (x, o) => return Err(x.err().into_iter().chain(o.err()).collect()),
        };
        play_swap2(game, opening, &mut running, time)?;
        if opening.has_traded {
            players.swap();
            running.swap();
        }
        while !game.position().is_finished() {
            let mark = game.position().turn();
            let answer = running[mark].ask(game.position(), time);
            answer.and_then(|cell| place(game, cell)).map_err(|fault| vec![(mark, fault)])?;
        }
        Ok(())
    }
}

/// If the `opening` is swap2, plays it until a side is taken.
fn play_swap2(
    game: &mut Game,
    opening: &mut OpeningState,
    running: &mut PerMark<Running>,
    time: Duration,
) -> Result<(), Vec<(Mark, Fault)>> {
    while let Some(actor) = opening.stage(game).map(Swap2::actor) {
        let blame = |fault| vec![(actor, fault)];
        for step in running[actor].swap2(game.position(), time).map_err(blame)? {
            match step {
                Step::Place(cell) => place(game, cell).map_err(blame)?,
                Step::Take(side) => opening.take(game, side),
            }
        }
    }
    Ok(())
}

fn place(game: &mut Game, cell: Cell) -> Result<(), Fault> {
    game.play(cell).map_err(|cause| Fault::new(FaultKind::Illegal, cause.to_string()))
}
