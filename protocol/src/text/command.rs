//! What a user asks for, by typing or by taking a choice.

use std::fmt::Display;
use std::path::PathBuf;

use crate::board::{Cell, Mark, Opening, Position, Rules};
use crate::study::Step;
use crate::wire::club::TournamentId;
use crate::wire::{
    Name, OpenOffer, Pairing, Refusal, Request, RoomWord, Target, TimeControl, Token,
};

/// What a typed line asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// An empty line.
    Enter,
    /// A cell.
    Play(Cell),
    /// A side, in swap2.
    Take(Mark),
    /// Something that goes to the server as it is.
    Send(Request),
    /// Yes (`true`) or no to the offer that was shown.
    Answer(OpenOffer, bool),
    /// Something to do with the coach.
    Inquire(Inquiry),
    /// A rematch on another board, clock or opening. A new board comes with no opening unless one is named.
    RematchOn(Option<Rules>, Option<Option<TimeControl>>, Option<Opening>),
    /// The quick game: as a rematch if there can be one, and otherwise for the next game.
    Quick,
    /// The empty seat of the room that is being watched.
    AskForSeat,
    /// A new game.
    Join(Pairing),
    /// Play the bot, at the level that was last asked for.
    UsualBot,
    /// Play the next level of the bot.
    Harder,
    /// Play the same bot on the next board.
    Bigger,
    /// Return to a game that waits.
    Continue,
    /// The next page of the player's history.
    Older,
    /// The player's sign-in code.
    ShowCode,
    /// Replace that code.
    NewCode,
    /// A game to watch.
    Watch(Target),
    /// A seat to return to.
    Resume(Token),
    /// A player's new name, or a guest's for the next game.
    SetName(Name),
    /// The board for the next game.
    SetBoard(Rules),
    /// The clock for the next game.
    SetClock(Option<TimeControl>),
    /// The opening for the next game.
    SetOpening(Opening),
    /// Whether the next invitation is to a rated game.
    SetRated(bool),
    /// The ladder of a board and a season, or else of the present ones.
    Ladder(Option<Rules>, Option<u32>),
    /// Make a tournament with this word.
    Organise(RoomWord),
    /// Enter the tournament with this word, or else the one that is followed.
    EnterTournament(Option<RoomWord>),
    /// Return to one of the player's tournaments.
    OpenTournament(TournamentId),
    /// The standings of the tournament that is followed.
    Standings,
    /// Something that the view can answer.
    Ask(Question),
    /// Something that only the client does.
    Task(Task),
    /// The list of commands.
    Help,
    /// Leave.
    Quit,
}

/// A question about the game in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The whole board.
    Board,
    /// The moves so far.
    Moves,
    /// The row that holds this cell.
    Row(Cell),
    /// The column that holds this cell.
    Column(Cell),
    /// Both diagonals through this cell.
    Diagonals(Cell),
    /// This cell and its neighbours.
    Around(Cell),
    /// The lines that are nearly complete.
    Lines,
    /// One side's marks.
    Marks(Mark),
    /// The last move.
    Last,
    /// The clocks.
    Clock,
    /// The score.
    Score,
}

/// What can be done in a study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inquiry {
    /// Suggest a move.
    Hint,
    /// Find the game's mistakes.
    Review,
    /// Move through the finished game.
    Step(Step),
    /// Try a move on the position that is shown.
    Try(Cell),
    /// Try these moves from the game's start.
    Line(Vec<Cell>),
    /// Ask for a better move, at the next mistake.
    Retry,
    /// Give up on the move that is asked for.
    Answer,
    /// Start or stop shading each cell by where it leads.
    Shade,
    /// Pose a puzzle.
    Puzzle {
        /// Whether it is the one of the day, rather than the next that suits the user.
        is_daily: bool,
    },
    /// Show this position, or an empty board to set one up on.
    SetUp(Option<Position>),
    /// Start or stop changing that position.
    Edit(bool),
    /// Give its move to the other side.
    OtherTurn,
    /// Return to the game in view.
    Close,
}

/// Work that is not the hall's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Write the game record.
    Save {
        /// Where.
        path: PathBuf,
        /// Whether a file that is there may be replaced.
        overwrite: bool,
    },
    /// Write all the player's finished games on this server.
    Download {
        /// Where.
        path: PathBuf,
    },
    /// Write the tournament's standings as CSV.
    Standings {
        /// Where.
        path: PathBuf,
    },
    /// List the player's results and finished games.
    History {
        /// Whether to list every game, rather than the last few.
        is_whole: bool,
    },
    /// Put an earlier game on the board.
    Recall(Recall),
}

/// One of the player's earlier games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    /// The one that was last left unfinished.
    Unfinished,
    /// The one with this number in the history.
    Finished(usize),
}

/// Why a line cannot be obeyed, in words that are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CommandError(String);

impl CommandError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal)
    }
}
