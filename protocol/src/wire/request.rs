//! What a client asks for.

use serde::{Deserialize, Serialize};

use super::club::Errand;
use super::{Chat, GameId, Json, Name, Password, RoomWord, SeekId, TimeControl, Token};
use crate::Level;
use crate::board::{Cell, Mark, Opening, Position, Rules};

/// A message from a client. The server alone decides what comes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Asks for a `Pong` with this number, which follows the answers to all earlier requests.
    Ping(u32),
    /// Asks for a game. If the token holds a seat through another connection, resumes that instead.
    Join(Box<Join>),
    /// Returns to the seat that this token holds.
    Resume(Token),
    /// Asks to watch a game, and to chat under this name.
    Watch(Name, Target),
    /// Asks for the public games.
    ListGames,
    /// Plays a cell.
    Move {
        /// The table's [`step`](super::Table::step) as the player saw it. A move is played only
        /// on that very position, so sending it twice is harmless.
        step: u32,
        /// The cell to mark.
        cell: Cell,
    },
    /// Gives up the game, but keeps the seat.
    Resign,
    /// Makes an offer, or accepts it if the opponent has made the same one.
    Offer(Offer),
    /// Turns down the opponent's offer.
    Decline,
    /// Takes the win from an opponent who is [absent](super::Presence::Absent).
    Claim,
    /// Speaks to the room.
    Say(Chat),
    /// Stops waiting, watching or playing. A live game is lost at once, unless it waits for its players.
    Leave,

    /// Asks how a friend can reach this server. From here on, variants need version 2.
    Directions,
    /// Gives the server's password. Until then, a server that has one refuses every way in.
    /// With the token of a seat, it is tried even while others at that address guess too often.
    Password(Password, Option<Token>),
    /// Says that a person is here rather than a program. They are told the lobby while they wait,
    /// and are not paired unasked with a clock of under a minute.
    InPerson,
    /// Asks for the lobby, now and whenever it changes, until this connection next enters a room.
    Browse,
    /// Silences the others' chat and offers in this room, or hears them again.
    Mute(bool),
    /// From a watcher of a private room: asks the player who is there for the empty seat, which
    /// this token would then hold.
    AskForSeat(Token),
    /// Offers a rematch on this board and clock, or accepts it if the opponent has proposed the same.
    Propose(Rules, Option<TimeControl>),

    /// Accepts (`true`) or declines this very offer, and is refused if another has replaced it.
    /// From here on, variants need version 3.
    Answer(OpenOffer, bool),
    /// Says that the player has the board before their eyes, so that clocks need not wait for them.
    Seen,
    /// What a player asks.
    #[doc(hidden)]
    Club(Json<Errand>),
    /// Like `Join`, with wishes that it has no field for.
    #[doc(hidden)]
    JoinWith(Box<Join>, Json<Extras>),
    /// Like `Propose`, for a game with an opening.
    ProposeWith(Rules, Option<TimeControl>, Opening),
    /// Picks a side in [swap2](crate::board::Swap2).
    Take {
        /// The table's step, as for a move.
        step: u32,
        /// The side to play from now on.
        mark: Mark,
    },
}

impl Request {
    /// Asks for a game, in the oldest form that can say it all.
    #[doc(hidden)]
    pub fn joining(join: Join, extras: Extras) -> Self {
        if extras == Extras::default() {
            Self::Join(Box::new(join))
        } else {
            Self::JoinWith(Box::new(join), extras.into())
        }
    }

    /// The game that it asks for, if it does.
    #[doc(hidden)]
    pub fn join(&self) -> Option<&Join> {
        if let Self::Join(join) | Self::JoinWith(join, _) = self { Some(join) } else { None }
    }

    /// The offer that it makes or accepts, if it does.
    pub fn offer(&self) -> Option<OpenOffer> {
        let proposal = |rules, clock, opening| OpenOffer {
            offer: Offer::Proposal,
            terms: Some((rules, clock)),
            opening,
        };
        match *self {
            Self::Offer(offer) => Some(offer.into()),
            Self::Propose(rules, clock) => Some(proposal(rules, clock, Opening::None)),
            Self::ProposeWith(rules, clock, opening) => Some(proposal(rules, clock, opening)),
            Self::Answer(offer, true) => Some(offer),
            _ => None,
        }
    }

    /// Whether it offers or accepts another game between the same players.
    pub fn asks_for_rematch(&self) -> bool {
        self.offer().is_some_and(|it| it.offer == Offer::Rematch || it.terms.is_some())
    }
}

/// A request for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    /// The secret that will hold the seat. The client makes it up, so that it can return even if
    /// the answer is lost.
    pub token: Token,
    /// The player's name.
    pub name: Name,
    /// Whom to play.
    pub pairing: Pairing,
    /// What to play.
    pub wishes: Wishes,
}

impl Join {
    /// Asks to play anyone, with no name and no wishes.
    pub fn new(token: Token) -> Self {
        Self { token, name: Name::default(), pairing: Pairing::Anyone, wishes: Wishes::default() }
    }
}

/// Whom to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pairing {
    /// The next person whose board and clock agree.
    Anyone,
    /// Whoever gives the same word. Later arrivals watch.
    Room(RoomWord),
    /// The server's bot.
    Bot {
        /// Its strength.
        level: Level,
        /// Makes its choices repeat.
        seed: Option<u64>,
    },
    /// Nobody: this connection plays both sides.
    HotSeat,
    /// Someone in the lobby, on their terms. It needs version 2.
    Seek(SeekId),
    /// Like `Anyone`, but only for a game with no clock. It needs version 3.
    Untimed,
}

impl Pairing {
    /// Whether it asks for whichever stranger comes next.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Anyone | Self::Untimed)
    }
}

/// What a player would like. `None` leaves the choice to the opponent, or else to the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wishes {
    /// The board; by default an empty 3x3.
    pub start: Option<Start>,
    /// The clock; by default none.
    pub clock: Option<TimeControl>,
    /// The player's own mark; by default X for the earlier arrival.
    pub side: Option<Mark>,
    /// Who moves first on an empty board; by default X.
    pub first: Option<Mark>,
}

impl Wishes {
    /// The board that is wished for, or the default.
    pub fn rules(&self) -> Rules {
        match &self.start {
            Some(Start::Empty(rules)) => *rules,
            Some(Start::From(position)) => position.rules(),
            None => Rules::CLASSIC,
        }
    }
}

/// The wishes that version 3 adds. They travel as JSON, and so can gain fields.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// It goes with the board: whoever chooses the one chooses the other.
    pub opening: Opening,
    /// Whether the games that come of an invitation count for the ladder.
    pub is_rated: bool,
}

/// The board that a game begins on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// An empty one.
    Empty(Rules),
    /// One with marks on it. Not for [`Pairing::Anyone`].
    From(Position),
}

/// Something that both players must agree to. It lapses at the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Offer {
    /// End the game as a draw.
    Draw,
    /// Take back the asker's last move, and any reply to it.
    Undo,
    /// Play again, with the other player starting.
    Rematch,
    /// The same on other terms, made and accepted by [`Request::Propose`]. From here on, variants
    /// need version 2.
    Proposal,
    /// Give the empty seat to the watcher who [asked](Request::AskForSeat). It stands as that seat's offer.
    Seat,
}

/// An offer as it was made, with its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenOffer {
    /// What is asked for.
    pub offer: Offer,
    /// The board and clock, if it is an [`Offer::Proposal`].
    pub terms: Option<(Rules, Option<TimeControl>)>,
    /// The opening that goes with those.
    pub opening: Opening,
}

impl From<Offer> for OpenOffer {
    fn from(offer: Offer) -> Self {
        Self { offer, terms: None, opening: Opening::None }
    }
}

impl OpenOffer {
    /// The request that answers whichever offer of this kind is open.
    pub fn plain_answer(self, accepts: bool) -> Request {
        match self.terms {
            _ if !accepts => Request::Decline,
            Some((rules, clock)) if self.opening.is_none() => Request::Propose(rules, clock),
            Some((rules, clock)) => Request::ProposeWith(rules, clock, self.opening),
            None => Request::Offer(self.offer),
        }
    }
}

/// What to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// The newest public game, or the next to start.
    Any,
    /// A public game.
    Game(GameId),
    /// The game in a room, once it starts.
    Room(RoomWord),
}
