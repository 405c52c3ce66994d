//! How two players' wishes become one game.

use ttt_protocol::board::{Mark, Position, Rules};
use ttt_protocol::wire::{Overruled, Pairing, Refusal, Start, TimeControl, Wishes};

/// What a game is played on.
pub(super) struct Terms {
    pub(super) start: Position,
    pub(super) clock: Option<TimeControl>,
    /// The mark of the earlier arrival.
    pub(super) side: Mark,
}

impl Terms {
    /// Grants each wish of the earlier arrival, and the later one's where the earlier has none.
    pub(super) fn agree(earlier: &Wishes, later: &Wishes) -> Self {
        let first = earlier.first.or(later.first).unwrap_or(Mark::X);
        let start = match earlier.start.as_ref().or(later.start.as_ref()) {
            None => Position::empty(Rules::CLASSIC, first),
            Some(Start::Empty(rules)) => Position::empty(*rules, first),
            Some(Start::From(position)) => position.clone(),
        };
        let side = earlier.side.or(later.side.map(Mark::other)).unwrap_or(Mark::X);
        Self { start, clock: earlier.clock.or(later.clock), side }
    }
}

/// Refuses wishes that no game can grant.
pub(super) fn check(wishes: &Wishes, pairing: &Pairing) -> Result<(), Refusal> {
    match &wishes.start {
        Some(Start::From(_)) if pairing.is_open() => Err(Refusal::StartNeedsConsent),
        Some(Start::From(position)) if position.is_finished() => Err(Refusal::StartFinished),
        _ => wishes.rules().playable().map(drop).map_err(|_| Refusal::BoardTooBig),
    }
}

/// Whether two strangers want the same kind of game. Sides are not worth waiting for.
pub(super) fn suit(earlier: &Wishes, later: &Wishes) -> bool {
    !clash(&earlier.start, &later.start) && !clash(&earlier.clock, &later.clock)
}

/// Whether `these` wishes would give someone who asked for no clock too little time to see the board.
pub(super) fn rushes(these: &Wishes, those: &Wishes) -> bool {
    those.clock.is_none() && these.clock.is_some_and(|clock| clock.base().as_secs() < 60)
}

/// The later arrival's wishes that give way.
pub(super) fn overruled(earlier: &Wishes, later: &Wishes) -> impl Iterator<Item = Overruled> {
    [
        (Overruled::Board, clash(&earlier.start, &later.start)),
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
