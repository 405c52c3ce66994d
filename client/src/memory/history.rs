//! The player's finished games, and what they add up to.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Context;
use serde::Deserialize;
use serde::de::IgnoredAny;
use ttt_protocol::board::{Mark, PerMark, Rules};
use ttt_protocol::text::clean;
use ttt_protocol::text::sentences::count;
use ttt_protocol::wire::{Name, Reason, Role};
use ttt_protocol::{GameResult, Level, Record};

use super::journal;
use super::stored::{self, Stored};

/// A level is beaten regularly with so many wins in the latest games against it.
const WINS_NEEDED: usize = 4;
const GAMES_LOOKED_AT: usize = 5;
/// How far back a game is looked for, so that it is not added twice.
const RECENT: usize = 10;
/// How many games line mode lists, unless it is asked for all.
const FEW: usize = 10;

pub(crate) struct History {
    /// Newest first.
    pub(crate) games: Vec<Past>,
    /// The board that was played last comes first, and on each board the weakest level.
    pub(crate) tallies: Vec<Tally>,
    /// Lines that are damaged, or that only a later release can read.
    unread: usize,
}

/// One game, as far as a list needs it. Its moves are replayed only when it is opened.
pub(crate) struct Past {
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    pub(crate) board: Rules,
    pub(crate) moves: usize,
    role: Role,
    /// `None` for a person.
    level: Option<Level>,
    name: String,
    /// `None` for a game that was not played out.
    result: Option<GameResult>,
    is_from_position: bool,
    started: Option<SystemTime>,
}

/// The results on one board against one level, or against people.
pub(crate) struct Tally {
    pub(crate) board: Rules,
    level: Option<Level>,
    /// Won, drawn and lost.
    pub(crate) counts: [usize; 3],
}

/// How a game went for the player, in the order of a [`Tally`]'s counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OwnResult {
    Won,
    Drawn,
    Lost,
}

/// The part of a [`Stored`] game that is quick to read.
#[derive(Deserialize)]
struct Summary {
    board: Rules,
    x: String,
    o: String,
    moves: Vec<IgnoredAny>,
    result: Option<GameResult>,
    reason: Option<String>,
    start: Option<IgnoredAny>,
    started: Option<String>,
    bots: Option<Vec<Mark>>,
    you: Option<Mark>,
}

impl History {
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let (mut games, mut unread) = (Vec::new(), 0);
        for (line, number) in journal::read(path)?.zip(1..) {
            match serde_json::from_str(&line?) {
                Ok(game) => games.push(Past::new(number, game)),
                Err(_) => unread += 1,
            }
        }
        games.reverse();
        Ok(Self { tallies: tallies(&games), games, unread })
    }

    /// The level to try next, and anything else that is worth saying under the results.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let is_empty = (self.games.len() + self.unread == 0)
            .then(|| "No game has been finished yet.".to_owned());
        let unread = (self.unread > 0).then(|| {
            let lines = count(self.unread as u64, "line");
            format!("Left out: {lines} of games.jsonl, damaged or from a later release.")
        });
        is_empty.into_iter().chain(self.suggestion()).chain(unread).collect()
    }

    /// All of it in sentences, with only the last few games unless it `is_whole`.
    pub(crate) fn lines(&self, is_whole: bool) -> Vec<String> {
        let tally = |tally: &Tally| {
            let (board, [won, drawn, lost]) = (tally.board.in_words(), tally.counts);
            format!(
                "On {board}, against {}: {won} won, {drawn} drawn, {lost} lost.",
                tally.opponent()
            )
        };
        let game = |game: &Past| {
            let (board, moves) = (game.board.in_words(), count(game.moves as u64, "move"));
            let age = game.age().map(|age| format!(", {age}")).unwrap_or_default();
            let who = match game.role {
                Role::Player(mark) => format!("as {mark} against {}", game.opponent()),
                _ => "in hot seat".to_owned(),
            };
            format!("Game {}: {} {who}, on {board}, {moves}{age}.", game.number, game.outcome())
        };
        let shown = self.games.len().min(if is_whole { usize::MAX } else { FEW });
        let more = if shown < self.games.len() { ", or history all for every game" } else { "" };
        let how =
            (shown > 0).then(|| format!("Type history and a game's number to open it{more}."));
        let games = self.games[..shown].iter().map(game);
        self.tallies.iter().map(tally).chain(self.remarks()).chain(games).chain(how).collect()
    }

    /// Looks at the level that was last played on each board. Games from a set position prove nothing.
    fn suggestion(&self) -> Option<String> {
        self.tallies.chunk_by(|one, other| one.board == other.board).find_map(|tallies| {
            let board = tallies.first()?.board;
            let games = self.games.iter().filter(|game| {
                game.board == board && !game.is_from_position && game.own_result().is_some()
            });
            let level = games.clone().find_map(|game| game.level)?;
            let latest = games.filter(|game| game.level == Some(level)).take(GAMES_LOOKED_AT);
            let played = latest.clone().count();
            let won = latest.filter(|game| game.own_result() == Some(OwnResult::Won)).count();
            let next = Level::ALL.iter().skip_while(|&&it| it != level).nth(1)?;
            (won >= WINS_NEEDED).then(|| {
                format!(
                    "Try {next} on {}: you beat {level} in {won} of the last {played}.",
                    board.in_words()
                )
            })
        })
    }
}

impl Past {
    fn new(number: usize, game: Summary) -> Self {
        let names = PerMark { x: &*game.x, o: &*game.o };
        let levels = stored::levels(names, game.bots.as_deref());
        let role = stored::role(game.you, levels);
        let (level, name) = match role {
            Role::Player(mark) => (levels[mark.other()], names[mark.other()]),
            _ => (None, "hot seat"),
        };
        // Leaving the bot for another game is no defeat.
        let was_left = level.is_some() && game.reason.as_deref() == Some(Reason::Departure.name());
        Self {
            number,
            board: game.board,
            moves: game.moves.len(),
            role,
            level,
            name: name.chars().take(Name::MAX).collect(),
            result: game.result.filter(|_| !was_left),
            is_from_position: game.start.is_some(),
            started: game.started.and_then(|time| humantime::parse_rfc3339(&time).ok()),
        }
    }

    pub(crate) fn opponent(&self) -> String {
        clean(&self.name)
    }

    pub(crate) fn outcome(&self) -> &'static str {
        match (self.own_result(), self.result) {
            (Some(OwnResult::Won), _) => "won",
            (Some(OwnResult::Lost), _) => "lost",
            (_, Some(GameResult::X)) => "X won",
            (_, Some(GameResult::O)) => "O won",
            (_, Some(GameResult::Draw)) => "drawn",
            (_, None) => "left",
        }
    }

    /// How long ago it began, which reads the same in any time zone.
    pub(crate) fn age(&self) -> Option<String> {
        let minutes = self.started?.elapsed().unwrap_or_default().as_secs() / 60;
        Some(match minutes {
            0 => "just now".to_owned(),
            1..60 => count(minutes, "minute") + " ago",
            60..1440 => count(minutes / 60, "hour") + " ago",
            _ => count(minutes / 1440, "day") + " ago",
        })
    }

    /// `None` for a game that counts in no [`Tally`].
    fn own_result(&self) -> Option<OwnResult> {
        let Role::Player(mark) = self.role else { return None };
        Some(match self.result? {
            GameResult::Draw => OwnResult::Drawn,
            result if result == GameResult::won_by(Some(mark)) => OwnResult::Won,
            _ => OwnResult::Lost,
        })
    }
}

impl Tally {
    pub(crate) fn opponent(&self) -> String {
        self.level.map_or("people".to_owned(), |level| Name::of_bot(level).to_string())
    }
}

/// The game with this `number`, as [`Past`] counts them.
pub(super) fn game(path: &Path, number: usize) -> anyhow::Result<Stored> {
    let mut lines = journal::read(path)?;
    let line = number.checked_sub(1).and_then(|index| lines.nth(index));
    let line = line.with_context(|| format!("your history has no game {number}"))??;
    serde_json::from_str(&line).with_context(|| format!("game {number} cannot be read"))
}

/// Whether one of the last games has the same players, moves and result as `record`.
pub(super) fn holds(path: &Path, record: &Record) -> bool {
    let mut recent = VecDeque::new();
    for line in journal::read(path).into_iter().flatten().map_while(Result::ok) {
        recent.push_front(line);
        recent.truncate(RECENT);
    }
    let is_same = |mut other: Record| {
        other.started.clone_from(&record.started);
        other == *record
    };
    recent.iter().flat_map(|line| serde_json::from_str(line)).any(is_same)
}

fn tallies(games: &[Past]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    let rank = |level| Level::ALL.iter().take_while(|&&it| Some(it) != level).count();
    for (game, result) in games.iter().filter_map(|game| Some((game, game.own_result()?))) {
        let Past { board, level, .. } = *game;
        let earlier = tallies.iter().take_while(|it| it.board != board).count();
        let is_weaker = |it: &&Tally| it.board == board && rank(it.level) < rank(level);
        let at = earlier + tallies[earlier..].iter().take_while(is_weaker).count();
        if tallies.get(at).is_none_or(|it| (it.board, it.level) != (board, level)) {
            tallies.insert(at, Tally { board, level, counts: [0; 3] });
        }
        tallies[at].counts[result as usize] += 1;
    }
    tallies
}
