//! How two players' wishes become one game.

use ttt_protocol::board::{Mark, Opening, Position};
use ttt_protocol::wire::{Extras, Overruled, Pairing, Refusal, Start, TimeControl, Wishes};

use super::effect::Context;
use super::lobby::Arrival;
use super::room::BoutRef;

/// What a game is played on.
pub(super) struct Terms {
    pub(super) start: Position,
    pub(super) clock: Option<TimeControl>,
    /// The mark of the earlier arrival.
    pub(super) side: Mark,
    pub(super) opening: Opening,
    /// Whether an invitation or a tournament asks for a rated game.
    pub(super) is_rated: bool,
    pub(super) bout: Option<BoutRef>,
}

impl Terms {
    /// Grants each wish of the earlier arrival, and the later one's where the earlier has none.
    /// Against the bot, and in hot seat, the two are the same arrival.
    pub(super) fn agree(earlier: &Arrival, later: &Arrival, context: &mut Context<'_>) -> Self {
        let chooser = if earlier.wishes.start.is_some() { earlier } else { later };
        let rules = chooser.wishes.rules();
        let opening = chooser.wished_opening().unwrap_or_default();
        let first = earlier.wishes.first.or(later.wishes.first).filter(|_| opening.is_none());
        let start = match (&chooser.wishes.start, opening) {
            (Some(Start::From(position)), _) => Some(position.clone()),
            (_, Opening::Even) => context.even_start(rules),
            _ => None,
        };
        let side = earlier.wishes.side.or(later.wishes.side.map(Mark::other));
        Self {
            start: start.unwrap_or_else(|| Position::empty(rules, first.unwrap_or(Mark::X))),
            clock: earlier.wishes.clock.or(later.wishes.clock),
            side: side.unwrap_or(Mark::X),
            opening,
            // Whoever chose a position could have chosen a won one.
            is_rated: earlier.extras.is_rated
                && !matches!(chooser.wishes.start, Some(Start::From(_))),
            bout: None,
        }
    }
}

/// Refuses wishes that no game can grant.
pub(super) fn check(wishes: &Wishes, extras: Extras, pairing: &Pairing) -> Result<(), Refusal> {
    match &wishes.start {
        Some(Start::From(_)) if pairing.is_open() => Err(Refusal::StartNeedsConsent),
        Some(Start::From(position)) if position.is_finished() => Err(Refusal::StartFinished),
        Some(Start::From(_)) if !extras.opening.is_none() => Err(Refusal::TwoStarts),
        _ => wishes.rules().playable().map(drop).map_err(|_| Refusal::BoardTooBig),
    }
}

/// Whether two strangers want the same kind of game. Sides are not worth waiting for.
pub(super) fn suit(earlier: &Arrival, later: &Arrival) -> bool {
    !boards_clash(earlier, later) && !clash(&earlier.wishes.clock, &later.wishes.clock)
}

fn boards_clash(one: &Arrival, other: &Arrival) -> bool {
    clash(&one.wishes.start, &other.wishes.start)
        || clash(&one.wished_opening(), &other.wished_opening())
}

/// Whether `these` wishes would give someone who asked for no clock too little time to see the board.
pub(super) fn rushes(these: &Wishes, those: &Wishes) -> bool {
    those.clock.is_none() && these.clock.is_some_and(|clock| clock.base().as_secs() < 60)
}

/// The later arrival's wishes that give way.
pub(super) fn overruled(earlier: &Arrival, later: &Arrival) -> impl Iterator<Item = Overruled> {
    let has_other_board = boards_clash(earlier, later);
    let earlier = &earlier.wishes;
    let later = &later.wishes;
    [
        (Overruled::Board, has_other_board),
        (Overruled::Clock, clash(&earlier.clock, &later.clock)),
        (Overruled::Side, clash(&earlier.side, &later.side.map(Mark::other))),
        (Overruled::First, clash(&earlier.first, &later.first)),
    ]
    .into_iter()
    .filter_map(|(wish, clashes)| clashes.then_some(wish))
}

fn clash<T: PartialEq>(earlier: &Option<T>, later: &Option<T>) -> bool {
    matches!((earlier, later), (Some(one), Some(other)) if one != other)
}
