//! Whole games, in whichever format a file holds them.

mod moves;
mod openings;
mod psq;
mod records;
mod saved;
mod sgf;
#[cfg(test)]
mod sgf_tests;
mod sgf_writer;
mod sheet;
mod table;

use ttt_protocol::board::Rules;

use super::error::{ReadError, refuse};
use super::format::{Format, without_asides};
use super::given::Given;
use super::stated::Stated;
use super::text::plain;
use saved::Games;
pub use saved::SavedGame;
pub use sgf_writer::write_sgf;

/// Reads game records, SGF, a .psq file or a list of moves, on boards small enough to play on.
/// There is at least one entry, and a bad game does not hide the others.
pub fn read_games(whole: &str, given: Given) -> Games {
    let mut stated = Stated::default();
    let text = without_asides(whole, &mut stated);
    let mut games = games_of(&Format::of(&text), whole, &text, given, &stated);
    games.extend(games.is_empty().then(|| Err("there are no games".to_owned().into())));
    let playable = |saved: SavedGame| Ok(saved.game.rules().playable().and(Ok(saved))?);
    games.into_iter().map(|game| game.and_then(playable)).collect()
}

/// Hands a file to the reader of its `format`. `text` is the `whole` of it without asides, which
/// SGF can't use: a line in one of its comments may start with `#`.
pub(super) fn games_of(
    format: &Format,
    whole: &str,
    text: &str,
    given: Given,
    stated: &Stated,
) -> Games {
    match format {
        Format::Sgf => sgf::read(whole, given),
        Format::Json => records::read(text, given),
        Format::Psq => vec![psq::read(text, given)],
        Format::C5 => vec![Err(ReadError::ContestRecord)],
        _ => sheet::read(&plain(text), given, stated),
    }
}

/// Reads the openings for a tournament: one a line, or else the games of a game file. None may be over.
pub fn read_openings(whole: &str, rules: Rules) -> Result<Vec<SavedGame>, ReadError> {
    let text = without_asides(whole, &mut Stated::default());
    let (unit, games): (_, Vec<_>) = match Format::of(&text) {
        Format::Sgf | Format::Json | Format::Psq | Format::C5 => {
            let games = read_games(whole, Given { board: Some(rules), ..Given::default() });
            ("game", games.into_iter().map(|saved| saved.map(|it| Some(it.main_line()))).collect())
        }
        _ => {
            let opening = |line: &str| Ok(openings::read(line, rules)?.map(SavedGame::new));
            ("line", plain(&text).lines().map(opening).collect())
        }
    };
    let mut openings: Vec<SavedGame> = Vec::new();
    for (game, number) in games.into_iter().zip(1..) {
        openings.extend(game.map_err(|error| format!("{unit} {number}: {error}"))?);
        if openings.last().is_some_and(|saved| saved.game.position().is_finished()) {
            refuse!("{unit} {number}: the game is already over");
        }
    }
    if openings.is_empty() {
        refuse!("there are no openings; write one a line, such as h8 i9 or 0,0, 1,1");
    }
    Ok(openings)
}
