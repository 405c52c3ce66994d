//! A typed line, and what it asks.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use super::quote;
use crate::GameResult;
use crate::board::{Cell, CellError, Mark, Opening, Position, Rules};
use crate::study::Step;
use crate::wire::club::{Errand, Order, PastId, TournamentId};
use crate::wire::{
    GameId, Name, OpenOffer, Pairing, Refusal, Request, RoomWord, SeekId, Target, TimeControl,
    Token,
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

impl Command {
    /// Reads a line, whatever its case. Cells are read as cells of `rules`. The words of a scene's
    /// choices are not known here: `Dialogue::parse` reads those first.
    pub fn parse(line: &str, rules: Rules) -> Result<Self, CommandError> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let send = |request| Ok(Self::Send(request));
        let ask = |question| Ok(Self::Ask(question));
        let step = |step| Self::Inquire(Inquiry::Step(step));
        let cell = |name: &str| rules.parse_cell(name).map_err(CommandError::new);
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => Ok(Self::Enter),
            ("help" | "?", _) => Ok(Self::Help),

            ("rematch", terms) => {
                let (mut rules, mut clock, mut opening) = (None, None, None);
                for term in terms.split_whitespace() {
                    match term {
                        _ if term.eq_ignore_ascii_case("off") => clock = Some(None),
                        _ if term.parse::<Opening>().is_ok() => opening = term.parse().ok(),
                        _ if term.contains('+') => clock = Some(Some(argument(term)?)),
                        _ if rules.is_none() => rules = Some(board(term)?),
                        _ => {
                            return Err(usage(
                                "rematch, a board, a clock and an opening, such as rematch 9x9:5 3+2 swap2",
                            ));
                        }
                    }
                }
                Ok(Self::RematchOn(rules, clock, opening))
            }
            ("take", mark) => mark.parse().map(Self::Take).map_err(|_| usage("take x or take o")),
            ("opening", "") => Err(usage("opening none, opening even or opening swap2")),
            ("opening", name) => argument(name).map(Self::SetOpening),
            ("rated", switch) => match switch.to_lowercase().as_str() {
                "on" | "" => Ok(Self::SetRated(true)),
                "off" => Ok(Self::SetRated(false)),
                _ => Err(usage("rated on or rated off")),
            },
            ("ladder", words) => {
                let words = words.to_lowercase();
                let (spec, season) = words
                    .split_once("season")
                    .map_or((&*words, None), |(spec, number)| (spec, Some(number)));
                let season = season.map(|number| number.trim().parse()).transpose();
                let season = season.map_err(|_| {
                    usage("ladder, a board and a season, such as ladder gomoku season 1")
                })?;
                Ok(Self::Ladder(
                    Some(spec).filter(|it| !it.is_empty()).map(board).transpose()?,
                    season,
                ))
            }
            ("tournament" | "organise" | "organize", "") => {
                Err(usage(format_args!("{} and its word", word.to_lowercase())))
            }
            ("tournament", word) => Ok(Self::EnterTournament(Some(argument(word)?))),
            ("organise" | "organize", word) => argument(word).map(Self::Organise),
            ("results", name) => {
                send(Errand::Results { of: Some(argument(name)?), before: None }.into())
            }
            ("game", number) => number
                .parse()
                .map(|number| Self::Send(Errand::Bout { number }.into()))
                .map_err(|_| usage("game and a number from the list that results gives")),
            (verb @ ("add" | "remove" | "readmit" | "result"), rest) => {
                send(Errand::Direct { order: order(verb, rest)? }.into())
            }
            ("password", word) => send(Request::Password(argument(word)?, None)),
            ("games", "") => send(Request::ListGames),
            ("say", text) => send(Request::Say(argument(text)?)),

            ("play", "") => Ok(Self::Join(Pairing::Anyone)),
            ("play", number) => number
                .parse()
                .map(|number| Self::Join(Pairing::Seek(SeekId(number))))
                .map_err(|_| usage("play, or play and a number from the list that lobby gives")),
            ("bot", level) => Ok(Self::Join(Pairing::Bot { level: argument(level)?, seed: None })),
            ("room", word) => Ok(Self::Join(Pairing::Room(argument(word)?))),
            ("watch", "") => Ok(Self::Watch(Target::Any)),
            ("watch", game) => game
                .parse()
                .map(|number| Self::Watch(Target::Game(GameId(number))))
                .map_err(|_| usage("watch and a number from the list that games gives")),
            ("resume", token) => argument(token).map(Self::Resume),
            ("signin", code) => {
                send(Errand::SignIn { code: argument(code)?, is_typed: true }.into())
            }
            ("open", number) => number
                .parse()
                .map(|number| Self::Send(Errand::Open { room: GameId(number) }.into()))
                .map_err(|_| usage("open and a number from the list that mine gives")),
            ("past", number) => number
                .parse()
                .map(|number| Self::Send(Errand::Past { game: PastId(number) }.into()))
                .map_err(|_| usage("past, or past and a number from the list that it gives")),
            ("download", "") => {
                Err(usage("download and a file name, such as download games.jsonl"))
            }
            ("download", path) => Ok(Self::Task(Task::Download { path: path.into() })),
            ("name", name) => argument(name).map(Self::SetName),

            ("board", "") => ask(Question::Board),
            ("board", spec) => board(spec).map(Self::SetBoard),
            ("clock", "") => ask(Question::Clock),
            ("clock", off) if off.eq_ignore_ascii_case("off") => Ok(Self::SetClock(None)),
            ("clock", control) => Ok(Self::SetClock(Some(argument(control)?))),
            ("moves", "") => ask(Question::Moves),
            ("last", "") => ask(Question::Last),
            ("score", "") => ask(Question::Score),
            ("marks", mark) => {
                ask(Question::Marks(mark.parse().map_err(|_| usage("marks x or marks o"))?))
            }
            ("row", row) => rules
                .parse_cell(&format!("a{row}"))
                .ok()
                .filter(|cell| cell.column() == 0)
                .map(|cell| Self::Ask(Question::Row(cell)))
                .ok_or_else(|| {
                    usage(format_args!("row and a number from 1 to {}", rules.height()))
                }),
            ("column" | "col", column) => rules
                .cells()
                .take(rules.width())
                .find(|cell| cell.column_name().eq_ignore_ascii_case(column))
                .map(|cell| Self::Ask(Question::Column(cell)))
                .ok_or_else(|| {
                    usage(format_args!(
                        "column and a letter from a to {}",
                        rules.last_cell().column_name()
                    ))
                }),
            ("diagonals" | "diagonal" | "around", "") => Err(usage(format_args!(
                "{} and a cell, such as {}",
                word.to_lowercase(),
                rules.centre()
            ))),
            ("diagonals" | "diagonal", name) => ask(Question::Diagonals(cell(name)?)),
            ("around", name) => ask(Question::Around(cell(name)?)),
            ("lines", "") => ask(Question::Lines),

            ("try", name) => Ok(Self::Inquire(Inquiry::Try(cell(name)?))),
            ("move", number) => number
                .parse()
                .map(Step::To)
                .map(step)
                .map_err(|_| usage("move and a move's number")),
            ("previous", "") => Ok(step(Step::Back)),
            ("forward", "") => Ok(step(Step::On)),
            ("mistake", "") => Ok(step(Step::NextMistake)),
            ("branch", number) => {
                let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                index.map(Step::Branch).map(step).ok_or_else(|| usage("branch and a number from 1"))
            }
            ("position", text) => {
                let position = match text.parse::<Rules>() {
                    Ok(rules) => Position::empty(rules, Mark::X),
                    Err(_) => argument(text)?,
                };
                position.rules().playable().map_err(CommandError::new)?;
                Ok(Self::Inquire(Inquiry::SetUp(Some(position))))
            }

            ("history", which) if which.eq_ignore_ascii_case("all") => {
                Ok(Self::Task(Task::History { is_whole: true }))
            }
            ("history", number) => number
                .parse()
                .map(|number| Self::Task(Task::Recall(Recall::Finished(number))))
                .map_err(|_| usage("history, history all, or history and a game's number")),
            ("save" | "save!", "") => Err(usage("save and a file name, such as save game.json")),
            (verb @ ("save" | "save!"), path) => {
                Ok(Self::Task(Task::Save { path: path.into(), overwrite: verb == "save!" }))
            }

            _ => rules.parse_cell(line).map(Self::Play).map_err(|error| match error {
                CellError::Malformed(_) if word.chars().count() > 2 => CommandError(format!(
                    "{} is no cell or command; type a cell such as b2, or help",
                    quote(line)
                )),
                error => CommandError::new(error),
            }),
        }
    }
}

/// An organiser's order that takes more words.
fn order(verb: &str, rest: &str) -> Result<Order, CommandError> {
    let lower = rest.to_lowercase();
    match (verb, &Vec::from_iter(lower.split_whitespace())[..]) {
        ("remove", _) => argument(rest).map(Order::Remove),
        ("readmit", _) => argument(rest).map(Order::Readmit),
        ("add", words) => {
            let first = words.first().unwrap_or(&"");
            let order = first.parse().map(Order::AddMinutes).or(first.parse().map(Order::AddBot));
            order.map_err(|_| usage("add and some minutes, or add and a bot's level"))
        }
        (_, words) => {
            let result = match words {
                [_, "x"] => Some(Some(GameResult::X)),
                [_, "o"] => Some(Some(GameResult::O)),
                [_, "draw"] => Some(Some(GameResult::Draw)),
                [_, "void"] => Some(None),
                _ => None,
            };
            let order =
                words.first().and_then(|it| Some(Order::Correct(it.parse().ok()?, result?)));
            order.ok_or_else(|| usage("result, a game's number, and x, o, draw or void"))
        }
    }
}

fn argument<T: FromStr<Err: Display>>(text: &str) -> Result<T, CommandError> {
    text.parse().map_err(CommandError::new)
}

fn board(spec: &str) -> Result<Rules, CommandError> {
    argument::<Rules>(spec)?.playable().map_err(CommandError::new)
}

fn usage(form: impl Display) -> CommandError {
    CommandError(format!("type {form}"))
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
