//! `ttt-engine review`: the moves that changed a game's result.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use ttt_protocol::board::{Cell, Position, Rules};
use ttt_protocol::text::clean;
use ttt_server::cli::{self, BadInput, playable_board, time_limit};
use ttt_server::engine::coach::{REVIEW_TIME, Review, review_within, title};
use ttt_server::engine::search_on;
use ttt_server::import::{Given, ReadError, SavedGame, decode, read_games};
use ttt_server::workers::processors;

use crate::console;

/// Show each move that changed a game's result, and what was right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-engine review a1 b1 b2 c3 a3 a2 c1
  ttt-engine review --board gomoku h8 i9 i8 g8 j8
  ttt-engine review saved.json
  ttt-engine review games.jsonl --game 12
  ttt-engine review match.sgf --time 60")]
pub(crate) struct Flags {
    /// Files of game records, SGF, .psq or move lists (- is stdin), or the moves themselves
    #[arg(value_name = "FILE|CELL", required = true)]
    words: Vec<PathBuf>,
    /// The board of a move list: WxH:K, WxH:K=, classic, gomoku or standard [default: classic, or gomoku if a move is beyond e5]
    #[arg(long, value_name = "SPEC", value_parser = playable_board)]
    board: Option<Rules>,
    /// The columns of a move list skip the letter I, as in Go
    #[arg(long)]
    skip_i: bool,
    /// Review only this game of a file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The most time for each game [default: 8]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time: Option<Duration>,
    /// How many threads search [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the sentences without the boards
    #[arg(long, conflicts_with = "json")]
    brief: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

/// A game, and what to call it among others.
struct GameToReview {
    file: Option<String>,
    /// Its place in the file, if the file holds more.
    number: Option<usize>,
    saved: Result<SavedGame, ReadError>,
}

#[derive(Serialize)]
struct Json<'a> {
    file: Option<&'a str>,
    game: usize,
    board: Rules,
    moves: &'a [Cell],
    end: &'a Position,
    #[serde(flatten)]
    review: &'a Review,
}

pub(crate) fn run(flags: &Flags) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut gap = None;
    search_on(flags.threads.map_or(processors(), |threads| threads.min(processors())));
    if flags.skip_i {
        cli::note("the review names the columns with an i, so your J is its i, and your K its j");
    }
    for GameToReview { file, number, saved } in flags.entries()? {
        let place = |file: Option<String>| -> String {
            let game = number.map(|number| format!("game {number}"));
            file.into_iter().chain(game).map(|part| clean(&part) + ": ").collect()
        };
        let SavedGame { game, record, notes, .. } = match saved {
            Ok(saved) => saved.main_line(),
            Err(error) => {
                if flags.json {
                    let (game, error) = (number.unwrap_or(1), error.to_string());
                    console::print_json(&json!({ "file": file, "game": game, "error": error }))?;
                }
                status = cli::finish(Err(BadInput::new(format!("{}{error}", place(file))).into()));
                continue;
            }
        };
        for note in notes {
            cli::note(&(place(file.clone()) + &note));
        }
        let bar = console::progress_bar("moves", game.moves().len());
        let time = flags.time.unwrap_or(REVIEW_TIME);
        let marks = record.as_ref().map_or(0, |it| it.opening_state().unowned_marks());
        let review = review_within(&game, time, |done, _| bar.set_position(done as u64))
            .after_opening(marks);
        bar.finish_and_clear();

        if flags.json {
            let (board, moves, end) = (game.rules(), game.moves(), game.position());
            console::print_json(&Json {
                file: file.as_deref(),
                game: number.unwrap_or(1),
                board,
                moves,
                end,
                review: &review,
            })?;
        } else {
            let place = place(file.filter(|_| flags.words.len() > 1));
            let gap = gap.replace(String::new());
            console::print_lines(gap.into_iter().chain([place + &title(&game, record.as_ref())]))?;
            console::print_lines(if flags.brief {
                review.lines()
            } else {
                review.illustrated(&game)
            })?;
        }
    }
    Ok(status)
}

impl Flags {
    fn entries(&self) -> Result<Vec<GameToReview>, BadInput> {
        let given = Given { board: self.board, skips_i: self.skip_i, ..Given::default() };
        if !self.words.first().is_some_and(|word| is_file_name(word)) {
            let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
            return self.pick(None, read_games(&decode(words.join(" ").as_bytes()), given));
        }
        let mut entries = Vec::new();
        for path in &self.words {
            let games = read_games(&console::read(path)?, given);
            entries.extend(self.pick(Some(&console::name(path)), games)?);
        }
        Ok(entries)
    }

    /// The games that `--game` asks for.
    fn pick(
        &self,
        file: Option<&str>,
        games: Vec<Result<SavedGame, ReadError>>,
    ) -> Result<Vec<GameToReview>, BadInput> {
        // A text that can't be read at all has no games to count, and its error says why.
        let is_readable = !matches!(games[..], [Err(_)]);
        let (count, wanted) =
            (games.len(), self.game.filter(|_| is_readable).map(NonZeroUsize::get));
        if let Some(wanted) = wanted.filter(|&wanted| wanted > count) {
            let source = file.unwrap_or("the list");
            return Err(BadInput::new(format!(
                "there is no game {wanted}; {source} holds {count}"
            )));
        }
        let games = games
            .into_iter()
            .zip(1..)
            .filter(|&(_, number)| wanted.is_none_or(|wanted| wanted == number));
        let entry = |(saved, number)| GameToReview {
            file: file.map(String::from),
            number: (count > 1).then_some(number),
            saved,
        };
        Ok(games.map(entry).collect())
    }
}

/// Whether `word` names a file, or is meant to.
fn is_file_name(word: &Path) -> bool {
    let text = word.to_string_lossy();
    // No cell has three letters in a row, though a list of moves may: "X plays b2".
    let is_wordy = |part: &str| {
        part.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic))
    };
    let ending = word.extension().unwrap_or_default().to_string_lossy();
    let is_name = |part: &str| is_wordy(part) && !part.contains([' ', '\n', '[', '{']);
    text == "-" || word.exists() || is_name(&text) || is_name(&ending)
}
