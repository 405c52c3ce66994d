//! Glicko-2 ratings for each board, and the ladder that they make.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};
use ttt_protocol::board::{Mark, PerMark, Rules};
use ttt_protocol::wire::club::{Bulletin, Ladder, Outcome, PlayerId, Rating};
use ttt_protocol::wire::{Ending, Refusal};

use crate::hall::effect::Context;
use crate::hall::records::{DAY, Date, Records};
use crate::hall::{Change, ConnectionId, State};
use crate::sheets;

/// A rating whose deviation is this or more is provisional.
const PROVISIONAL: f64 = 110.0;
/// Each such time with no game widens the deviation by one step.
const PERIOD: Date = 5 * DAY;
/// By then the deviation is as wide as a newcomer's.
const MOST_PERIODS: Date = 1200;
/// The players that a ladder shows, and that the page's CSV has.
const SHOWN: usize = 100;
const IN_A_SHEET: usize = 1000;

/// A player's rating on one board, as of their last game on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    pub(crate) glicko: Glicko2Rating,
    pub(crate) date: Date,
}

impl Skill {
    /// The rating on `date`, which is less certain the longer its player has been away.
    pub(crate) fn on(self, date: Date) -> Glicko2Rating {
        let periods = (date.saturating_sub(self.date) / PERIOD).min(MOST_PERIODS);
        (0..periods).fold(self.glicko, |glicko, _| decay_deviation(&glicko))
    }
}

pub(crate) fn shown(glicko: Glicko2Rating) -> Rating {
    Rating {
        value: glicko.rating.round() as i32,
        is_provisional: glicko.deviation >= PROVISIONAL,
        change: None,
    }
}

/// `None` for someone who has played no rated game on that board this season.
pub(in crate::hall) fn of(player: PlayerId, rules: Rules, records: &dyn Records) -> Option<Rating> {
    records.skill(player, rules).map(|skill| shown(skill.on(records.date())))
}

/// The ratings that two players bring to a game.
pub(in crate::hall) fn before(
    players: PerMark<PlayerId>,
    rules: Rules,
    records: &dyn Records,
) -> PerMark<Rating> {
    PerMark::from_fn(|mark| shown(current(players[mark], rules, records)))
}

/// Rates a game, and returns the new ratings with their changes.
pub(in crate::hall) fn after(
    players: PerMark<PlayerId>,
    rules: Rules,
    ending: Ending,
    context: &mut Context<'_>,
) -> PerMark<Rating> {
    let old = PerMark::from_fn(|mark| current(players[mark], rules, context.records));
    let outcome = match ending.winner {
        Some(Mark::X) => Outcomes::WIN,
        Some(Mark::O) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (x, o) = glicko2(&old.x, &old.o, &outcome, &Glicko2Config::new());
    PerMark::from_fn(|mark| {
        let glicko = PerMark { x, o }[mark];
        let outcome = Outcome::of(Some(ending), mark);
        context.store(Change::Rated { player: players[mark], rules, glicko, outcome });
        Rating { change: Some(shown(glicko).value - shown(old[mark]).value), ..shown(glicko) }
    })
}

fn current(player: PlayerId, rules: Rules, records: &dyn Records) -> Glicko2Rating {
    records.skill(player, rules).map_or(Glicko2Rating::new(), |skill| skill.on(records.date()))
}

impl State {
    /// With no board, it is the season's busiest.
    pub(in crate::hall) fn tell_ladder(
        &self,
        from: ConnectionId,
        board: Option<Rules>,
        season: Option<u32>,
        context: &mut Context<'_>,
    ) {
        let (records, last_season) = (context.records, context.records.season());
        let season = season.unwrap_or(last_season).clamp(1, last_season);
        let boards = records.rated_boards(season);
        let rules = board.or(boards.first().copied()).unwrap_or(Rules::QUICK);
        let you = self.player_of(from).and_then(|player| records.rung(player, rules, season));
        let rungs = records.rungs(rules, season, SHOWN);
        context.send(
            from,
            Bulletin::Ladder(Ladder { rules, season, last_season, boards, rungs, you }),
        );
    }

    pub(in crate::hall) fn hand_over_ladder(
        &mut self,
        from: ConnectionId,
        board: Rules,
        season: u32,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        // It can be longer than a frame, and is slow to make.
        if !self.device(from).is_page {
            return Err(Refusal::Unsupported);
        }
        self.charge(from, true, context)?;
        let text = sheets::ladders([(board, context.records.rungs(board, season, IN_A_SHEET))]);
        context.send(from, Bulletin::Sheet { text });
        Ok(())
    }

    /// Tells a player their ratings, if they have any.
    pub(in crate::hall) fn tell_ratings(&self, to: ConnectionId, context: &mut Context<'_>) {
        let records = context.records;
        let skills = self.player_of(to).map(|player| records.skills(player)).unwrap_or_default();
        let ratings = Vec::from_iter(
            skills.into_iter().map(|(rules, skill)| (rules, shown(skill.on(records.date())))),
        );
        if !ratings.is_empty() {
            context.send(to, Bulletin::Ratings { ratings });
        }
    }
}
