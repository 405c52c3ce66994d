//! The one place that knows which version each message came with, and what an older peer is told.

use super::{
    Details, Ending, Event, Goodbye, Join, Limit, Offer, Pairing, Presence, Reason, Refusal,
    Request, Role, Table,
};
use crate::board::{Opening, Rules};

/// The newest wire version that this release speaks. It speaks every older one too.
pub const VERSION: u16 = 3;

impl Request {
    /// The first version that has this request. An older server would hang up on it.
    pub fn since(&self) -> u16 {
        // No wildcard here or below, so that a new variant must be given a version.
        match self {
            Self::Join(join) if join.wishes.rules().is_exact() => 3,
            Self::Propose(rules, _) if rules.is_exact() => 3,
            Self::Join(join) => match join.pairing {
                Pairing::Anyone | Pairing::Room(_) | Pairing::Bot { .. } | Pairing::HotSeat => 1,
                Pairing::Seek(_) => 2,
                Pairing::Untimed => 3,
            },
            Self::Offer(offer) if offer_in_1(*offer) == Some(*offer) => 1,
            Self::Ping(_)
            | Self::Resume(_)
            | Self::Watch(..)
            | Self::ListGames
            | Self::Move { .. }
            | Self::Resign
            | Self::Decline
            | Self::Claim
            | Self::Say(_)
            | Self::Leave => 1,
            Self::Offer(_)
            | Self::Directions
            | Self::Password(..)
            | Self::InPerson
            | Self::Browse
            | Self::Mute(_)
            | Self::AskForSeat(_)
            | Self::Propose(..) => 2,
            Self::Answer(..)
            | Self::Seen
            | Self::Club(_)
            | Self::JoinWith(..)
            | Self::ProposeWith(..)
            | Self::Take { .. } => 3,
        }
    }

    /// Whether it shows that its sender wants the events of version 3.
    pub fn asks_for_news(&self) -> bool {
        *self == Self::InPerson || self.since() >= 3
    }

    /// The nearest request that a server of `version` understands, if there is one.
    pub fn for_version(self, version: u16) -> Option<Self> {
        match self {
            request if request.since() <= version => Some(request),
            Self::Answer(offer, accepts) => offer.plain_answer(accepts).for_version(version),
            Self::Join(join) if join.pairing == Pairing::Untimed => {
                Self::Join(Box::new(Join { pairing: Pairing::Anyone, ..*join }))
                    .for_version(version)
            }
            Self::Browse => Some(Self::ListGames),
            _ => None,
        }
    }
}

impl Details {
    /// The first version that can show a game on `rules` with `opening`. An even start is only a position.
    pub fn version_for(rules: Rules, opening: Opening) -> u16 {
        if rules.is_exact() || opening == Opening::Swap2 { 3 } else { 1 }
    }
}

impl Event {
    /// How many variants this release knows.
    pub(super) const KINDS: u8 = 28;

    /// What a peer that speaks `version` is told of this event, if anything.
    pub fn for_version(self, version: u16) -> Option<Self> {
        match version {
            3.. => Some(self),
            2 => self.in_2(),
            _ => self.in_2()?.in_1(),
        }
    }

    fn in_2(self) -> Option<Self> {
        Some(match self {
            Self::Started(table) => Self::Started(table_in_2(table)),
            Self::Resumed(table) => Self::Resumed(table_in_2(table)),
            Self::Ended(Ending { reason: Reason::CalledOff, .. }) => Self::RoomClosed,
            Self::Presence(mark, Presence::Elsewhere) => Self::Presence(mark, Presence::Absent),
            Self::Refused(refusal) => Self::Refused(refusal_in_2(refusal)),
            Self::Goodbye(Goodbye::SignedOut | Goodbye::Suspended) => {
                Self::Goodbye(Goodbye::Removed)
            }
            Self::Details(_) | Self::Club(_) | Self::Took(_) => return None,
            event => event,
        })
    }

    fn in_1(self) -> Option<Self> {
        // Chat is the only way to put new words before a version 1 peer.
        let said = |name: &str, text: String| {
            Some(Self::Said(name.parse().ok()?, Role::Watcher, text.parse().ok()?))
        };
        Some(match self {
            Self::Started(table) => Self::Started(table_in_1(table)),
            Self::Resumed(table) => Self::Resumed(table_in_1(table)),
            Self::Offered(mark, offer) => Self::Offered(mark, offer_in_1(offer)?),
            Self::Declined(mark, offer) => Self::Declined(mark, offer_in_1(offer)?),
            Self::Refused(refusal) => Self::Refused(refusal_in_1(refusal)),
            Self::Goodbye(goodbye) => Self::Goodbye(match goodbye {
                Goodbye::Stopping | Goodbye::Replaced | Goodbye::Malformed => goodbye,
                Goodbye::Limit(limit) => Goodbye::Limit(limit_in_1(limit)),
                Goodbye::Removed | Goodbye::Banned(_) | Goodbye::SignedOut | Goodbye::Suspended => {
                    Goodbye::Limit(Limit::ConnectionsPerAddress(0))
                }
            }),
            Self::Notice(text) => said("the host", text.to_string())?,
            Self::Idle(mark, left) => said(
                "the server",
                match left.as_secs_f64().ceil() {
                    0.0 => {
                        format!("{mark} has taken too long, so {} may claim the win.", mark.other())
                    }
                    seconds => format!(
                        "{mark} has {seconds} s to move, or {} may claim the win.",
                        mark.other()
                    ),
                },
            )?,
            Self::Directions(_)
            | Self::Admitted
            | Self::Lobby(..)
            | Self::Muted(_)
            | Self::Proposed(..)
            | Self::Details(_)
            | Self::Club(_)
            | Self::Took(_) => return None,
            Self::Pong(_)
            | Self::Waiting(_)
            | Self::Moved(_)
            | Self::Undone(_)
            | Self::Ended(_)
            | Self::Clocks(_)
            | Self::LowTime(_)
            | Self::Presence(..)
            | Self::Said(..)
            | Self::Games(_)
            | Self::Overruled(_)
            | Self::RoomClosed => self,
        })
    }
}

fn table_in_2(mut table: Box<Table>) -> Box<Table> {
    for player in [&mut table.players.x, &mut table.players.o] {
        if player.presence == Presence::Elsewhere {
            player.presence = Presence::Absent;
        }
    }
    if let Some(ending) = table.ending.as_mut().filter(|it| it.reason == Reason::CalledOff) {
        ending.reason = Reason::Agreement;
    }
    table
}

fn refusal_in_2(refusal: Refusal) -> Refusal {
    use Refusal::*;
    match refusal {
        OfferChanged => NoOffer,
        OpponentExcused => NothingToClaim,
        UnknownCode | CodeReplaced | NotAPlayer | CannotWait | NotYourGame | DoorClosed
        | Silenced | NoSwap2 | NoEvenStart(_) | TwoStarts | MustPick | NothingToPick | TooOld
        | Tournament(_) => Unsupported,
        Limit(super::Limit::Games(_) | super::Limit::NewPlayers(_) | super::Limit::Codes(_)) => {
            Unsupported
        }
        refusal => refusal,
    }
}

fn table_in_1(mut table: Box<Table>) -> Box<Table> {
    table.offer = table.offer.and_then(|(mark, offer)| Some((mark, offer_in_1(offer)?)));
    table
}

fn offer_in_1(offer: Offer) -> Option<Offer> {
    match offer {
        Offer::Draw | Offer::Undo | Offer::Rematch => Some(offer),
        Offer::Proposal => Some(Offer::Rematch),
        Offer::Seat => None,
    }
}

fn refusal_in_1(refusal: Refusal) -> Refusal {
    use Refusal::*;
    match refusal {
        Limit(limit) => Limit(limit_in_1(limit)),
        AlreadyOffered(offer) => offer_in_1(offer).map_or(Unsupported, AlreadyOffered),
        Move(_) | NotYourTurn | Stale | NoGame | Watching | GameOver | GameNotOver
        | NothingToUndo | NoOffer | OpponentLeft | NothingToClaim | TooSoonToClaim(_)
        | UnknownSeat | UnknownGame(_) | BoardTooBig | StartFinished | StartNeedsConsent
        | Unsupported => refusal,
        _ => Unsupported,
    }
}

fn limit_in_1(limit: Limit) -> Limit {
    use Limit::*;
    match limit {
        Offers(count) => Chat(count),
        Waiting(count) => ConnectionsPerAddress(count),
        Passwords(count) | Games(count) | NewPlayers(count) | Codes(count) => Joins(count),
        Connections(_)
        | ConnectionsPerAddress(_)
        | GreetTime(_)
        | MessageSize(_)
        | Rate(_)
        | Queue(_)
        | Rooms(_)
        | Watchers(_)
        | Joins(_)
        | Chat(_) => limit,
    }
}
