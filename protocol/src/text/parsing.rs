//! Reads a typed line as a [`Command`].

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::{Command, CommandError, Inquiry, Question, Recall, Task, quote};
use crate::GameResult;
use crate::board::{CellError, Mark, Opening, Position, Rules};
use crate::study::Step;
use crate::wire::club::{Errand, Order, PastId};
use crate::wire::{GameId, Pairing, Request, SeekId, Target};

impl Command {
    /// Reads a line, whatever its case. Cells are read as cells of `rules`. The words of a scene's
    /// choices are not known here: `Dialogue::parse` reads those first.
    pub fn parse(line: &str, rules: Rules) -> Result<Self, CommandError> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let send = |request| Ok(Self::Send(request));
        let direct = |order| send(Errand::Direct { order }.into());
        let ask = |question| Ok(Self::Ask(question));
        let step = |step| Self::Inquire(Inquiry::Step(step));
        let cell = |name: &str| rules.parse_cell(name).map_err(CommandError::new);
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => Ok(Self::Enter),
            ("help" | "?", _) => Ok(Self::Help),

            ("rematch", terms) => rematch(terms),
            ("take", mark) => argument_or(mark, "take x or take o").map(Self::Take),
            ("opening", "") => Err(usage("opening none, opening even or opening swap2")),
            ("opening", name) => argument(name).map(Self::SetOpening),
            ("rated", switch) => match switch.to_lowercase().as_str() {
                "on" | "" => Ok(Self::SetRated(true)),
                "off" => Ok(Self::SetRated(false)),
                _ => Err(usage("rated on or rated off")),
            },
            ("ladder", words) => ladder(&words.to_lowercase()),
            ("tournament" | "organise" | "organize", "") => {
                Err(usage(format_args!("{} and its word", word.to_lowercase())))
            }
            ("tournament", word) => Ok(Self::EnterTournament(Some(argument(word)?))),
            ("organise" | "organize", word) => argument(word).map(Self::Organise),
            ("results", name) => {
                send(Errand::Results { of: Some(argument(name)?), before: None }.into())
            }
            ("game", number) => {
                let number =
                    argument_or(number, "game and a number from the list that results gives")?;
                send(Errand::Bout { number }.into())
            }
            ("add", what) => direct(addition(what)?),
            ("remove", name) => direct(Order::Remove(argument(name)?)),
            ("readmit", name) => direct(Order::Readmit(argument(name)?)),
            ("result", words) => direct(correction(&words.to_lowercase())?),
            ("password", word) => send(Request::Password(argument(word)?, None)),
            ("games", "") => send(Request::ListGames),
            ("say", text) => send(Request::Say(argument(text)?)),

            ("play", "") => Ok(Self::Join(Pairing::Anyone)),
            ("play", number) => {
                let form = "play, or play and a number from the list that lobby gives";
                Ok(Self::Join(Pairing::Seek(SeekId(argument_or(number, form)?))))
            }
            ("bot", level) => Ok(Self::Join(Pairing::Bot { level: argument(level)?, seed: None })),
            ("room", word) => Ok(Self::Join(Pairing::Room(argument(word)?))),
            ("watch", "") => Ok(Self::Watch(Target::Any)),
            ("watch", number) => {
                let form = "watch and a number from the list that games gives";
                Ok(Self::Watch(Target::Game(GameId(argument_or(number, form)?))))
            }
            ("resume", token) => argument(token).map(Self::Resume),
            ("signin", code) => {
                send(Errand::SignIn { code: argument(code)?, is_typed: true }.into())
            }
            ("open", number) => {
                let form = "open and a number from the list that mine gives";
                send(Errand::Open { room: GameId(argument_or(number, form)?) }.into())
            }
            ("past", number) => {
                let form = "past, or past and a number from the list that it gives";
                send(Errand::Past { game: PastId(argument_or(number, form)?) }.into())
            }
            ("download", "") => {
                Err(usage("download and a file name, such as games.jsonl or results.csv"))
            }
            ("download", path) if path.to_ascii_lowercase().ends_with(".csv") => {
                Ok(Self::Task(Task::Standings { path: path.into() }))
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
            ("marks", mark) => ask(Question::Marks(argument_or(mark, "marks x or marks o")?)),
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
            ("move", number) => {
                Ok(step(Step::To(argument_or(number, "move and a move's number")?)))
            }
            ("previous", "") => Ok(step(Step::Back)),
            ("forward", "") => Ok(step(Step::On)),
            ("mistake", "") => Ok(step(Step::NextMistake)),
            ("branch", number) => {
                let number: NonZeroUsize = argument_or(number, "branch and a number from 1")?;
                Ok(step(Step::Branch(number.get() - 1)))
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
            ("history", number) => {
                let form = "history, history all, or history and a game's number";
                Ok(Self::Task(Task::Recall(Recall::Finished(argument_or(number, form)?))))
            }
            ("save" | "save!", "") => Err(usage("save and a file name, such as save game.json")),
            (verb @ ("save" | "save!"), path) => {
                Ok(Self::Task(Task::Save { path: path.into(), overwrite: verb == "save!" }))
            }

            _ => rules.parse_cell(line).map(Self::Play).map_err(|error| match error {
                CellError::Malformed(_) if word.chars().count() > 2 => CommandError::new(format!(
                    "{} is no cell or command; type a cell such as b2, or help",
                    quote(line)
                )),
                error => CommandError::new(error),
            }),
        }
    }
}

fn rematch(terms: &str) -> Result<Command, CommandError> {
    const FORM: &str = "rematch, a board, a clock and an opening, such as rematch 9x9:5 3+2 swap2";
    let (mut rules, mut clock, mut opening) = (None, None, None);
    for term in terms.split_whitespace() {
        match term.parse::<Opening>() {
            Ok(named) => opening = Some(named),
            _ if term.eq_ignore_ascii_case("off") => clock = Some(None),
            _ if term.contains('+') => clock = Some(Some(argument(term)?)),
            _ if rules.is_none() => rules = Some(board(term)?),
            _ => return Err(usage(FORM)),
        }
    }
    Ok(Command::RematchOn(rules, clock, opening))
}

fn ladder(words: &str) -> Result<Command, CommandError> {
    const FORM: &str = "ladder, a board and a season, such as ladder gomoku season 1";
    let (spec, season) = match words.split_once("season") {
        Some((spec, number)) => (spec, Some(argument_or(number.trim(), FORM)?)),
        None => (words, None),
    };
    let rules = if spec.is_empty() { None } else { Some(board(spec)?) };
    Ok(Command::Ladder(rules, season))
}

/// What an organiser adds to a tournament: minutes, or a bot.
fn addition(words: &str) -> Result<Order, CommandError> {
    let first = words.split_whitespace().next().unwrap_or_default().to_lowercase();
    let order = first.parse().map(Order::AddMinutes).or(first.parse().map(Order::AddBot));
    order.map_err(|_| usage("add and some minutes, or add and a bot's level"))
}

/// What an organiser rules that a game counts as.
fn correction(words: &str) -> Result<Order, CommandError> {
    const FORM: &str = "result, a game's number, and x, o, draw or void";
    let (number, result) = match Vec::from_iter(words.split_whitespace())[..] {
        [number, "x"] => (number, Some(GameResult::X)),
        [number, "o"] => (number, Some(GameResult::O)),
        [number, "draw"] => (number, Some(GameResult::Draw)),
        [number, "void"] => (number, None),
        _ => return Err(usage(FORM)),
    };
    Ok(Order::Correct(argument_or(number, FORM)?, result))
}

fn argument<T: FromStr<Err: Display>>(text: &str) -> Result<T, CommandError> {
    text.parse().map_err(CommandError::new)
}

/// The same, but a mistake is answered with the command's `form`.
fn argument_or<T: FromStr>(text: &str, form: &str) -> Result<T, CommandError> {
    text.parse().map_err(|_| usage(form))
}

fn board(spec: &str) -> Result<Rules, CommandError> {
    argument::<Rules>(spec)?.playable().map_err(CommandError::new)
}

fn usage(form: impl Display) -> CommandError {
    CommandError::new(format!("type {form}"))
}
