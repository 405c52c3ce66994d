//! ttt's own game records, in JSON.

use serde_json::{Deserializer, Value};
use ttt_protocol::Record;

use super::saved::{Games, SavedGame};
use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;

/// Reads records one after another, in a list, or under `games` as `arena --json` prints them.
pub(super) fn read(text: &str, given: Given) -> Games {
    // Where a line is a whole object, each is read by itself, so that damage costs no other.
    let is_whole = |line: &str| line.starts_with('{') && line.trim_end().ends_with('}');
    let is_by_line = !text.trim_start().starts_with(['[']) && text.lines().any(is_whole);
    let (mut games, parts) = (Vec::new(), text.split(|sign| is_by_line && sign == '\n'));
    for (part, first) in parts.zip(0..) {
        for value in Deserializer::from_str(part).into_iter::<Value>() {
            match value.map(|mut value| value.get_mut("games").map(Value::take).unwrap_or(value)) {
                Ok(Value::Array(list)) => games.extend(list.into_iter().map(|it| game(it, given))),
                Ok(record) => games.push(game(record, given)),
                Err(error) => {
                    let place = format!("line {} column {}", first + error.line(), error.column());
                    games.push(Err(format!("the JSON is damaged at {place}").into()));
                }
            }
        }
    }
    games
}

fn game(value: Value, given: Given) -> Result<SavedGame, ReadError> {
    let record = serde_json::from_value::<Record>(value);
    let record = record.map_err(|error| format!("this is no game record: {error}"))?;
    let (board, first) = (record.board, record.first);
    given.rules((board.width(), board.height()), Some(board.k()), Some(board.is_exact()))?;
    let (rules, turn) = record.start.as_ref().map_or((board, first), |it| (it.rules(), it.turn()));
    if rules != board {
        refuse!("`start` is on {rules}, but `board` is {board}");
    } else if turn != first {
        refuse!("`start` has {turn} to move, but `first` is {first}");
    }
    let game = record.game().map_err(|error| error.to_string())?;
    Ok(SavedGame { record: Some(record), ..SavedGame::new(game) })
}
