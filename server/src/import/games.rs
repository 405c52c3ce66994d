//! Whole games, in whichever form a file holds them.

use serde_json::{Deserializer, Value};
use ttt_protocol::Record;
use ttt_protocol::board::{CellError, Game, Rules};
use ttt_protocol::text::clean;

use super::MovesError;
use super::moves::read_sheet;
use super::psq::{is_psq, read_psq};

/// A game, and its record if the file had one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    /// The moves, all legal.
    pub game: Game,
    /// The players, and how the game ended.
    pub record: Option<Record>,
}

/// Why one game can't be read. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(String);

/// Reads game records, a .psq file or a list of moves. There is at least one entry, and a bad game
/// does not hide the others.
///
/// A list of moves is played on `board`, or on 3x3. The other forms name their own board, and it
/// is an error if `board` differs.
pub fn read_games(text: &str, board: Option<Rules>) -> Vec<Result<SavedGame, GameError>> {
    let unnamed = |game| SavedGame { game, record: None };
    let text = &without_asides(text);
    let mut games = if is_json(text) {
        read_records(text)
    } else if is_psq(text) {
        vec![read_psq(text, board).map(unnamed)]
    } else {
        vec![read_list(text, board).map(unnamed)]
    };
    if games.is_empty() {
        games.push(Err("there are no games".to_owned()));
    }
    let checked = |saved: SavedGame| {
        let rules = saved.game.rules().playable().map_err(|error| error.to_string())?;
        match board.filter(|&board| board != rules) {
            Some(board) => Err(format!("the game is on {rules}, not {board}; leave out --board")),
            None => Ok(saved),
        }
    };
    games
        .into_iter()
        .map(|game| game.and_then(checked).map_err(|cause| GameError(clean(&cause))))
        .collect()
}

fn read_list(text: &str, board: Option<Rules>) -> Result<Game, String> {
    match read_sheet(text, board.unwrap_or(Rules::CLASSIC)) {
        Ok(game) if game.moves().is_empty() => {
            Err("there are no moves; list cells, such as b2 a1 c3".to_owned())
        }
        Ok(game) => Ok(game),
        Err(error @ MovesError::Cell { cause: CellError::OffBoard { .. }, .. })
            if board.is_none() =>
        {
            Err(format!("{error}; name a larger one with --board, such as --board gomoku"))
        }
        Err(error) => Err(error.to_string()),
    }
}

/// Empties the lines that are comments or Markdown fences, which keeps the others' numbers.
fn without_asides(text: &str) -> String {
    let is_aside =
        |line: &str| ["```", "//", "#"].iter().any(|sign| line.trim_start().starts_with(sign));
    text.lines().flat_map(|line| [if is_aside(line) { "" } else { line }, "\n"]).collect()
}

/// Whether `text` opens as a JSON object or a list of them does.
fn is_json(text: &str) -> bool {
    text.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '[').starts_with('{')
}

/// Reads records one after another, in a list, or under `games` as `arena --json` prints them.
fn read_records(text: &str) -> Vec<Result<SavedGame, String>> {
    let mut games = Vec::new();
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    let broken = values.by_ref().try_for_each(|value| {
        let mut value = value?;
        let value = value.get_mut("games").map(Value::take).unwrap_or(value);
        match value {
            Value::Array(values) => games.extend(values.into_iter().map(read_record)),
            value => games.push(read_record(value)),
        }
        Ok::<_, serde_json::Error>(())
    });
    match broken {
        Ok(()) => games,
        Err(error) => read_lines(text).unwrap_or_else(|| {
            games.push(Err(format!("the JSON is damaged: {error}")));
            games
        }),
    }
}

/// Reads each line by itself, so that one damaged record costs no other. `None` unless some line
/// holds a whole record.
fn read_lines(text: &str) -> Option<Vec<Result<SavedGame, String>>> {
    let lines = text.lines().zip(1_usize..).filter(|(line, _)| !line.trim().is_empty());
    let games: Vec<_> = lines
        .map(|(line, number)| match serde_json::from_str(line) {
            Ok(value) => read_record(value),
            Err(error) => {
                Err(format!("the JSON is damaged at line {number} column {}", error.column()))
            }
        })
        .collect();
    games.iter().any(Result::is_ok).then_some(games)
}

fn read_record(value: Value) -> Result<SavedGame, String> {
    let record: Record = serde_json::from_value(value)
        .map_err(|error| format!("this is no game record: {error}"))?;
    if let Some(start) = &record.start {
        let (rules, turn) = (start.rules(), start.turn());
        if rules != record.board {
            return Err(format!("`start` is on {rules}, but `board` is {}", record.board));
        }
        if turn != record.first {
            return Err(format!("`start` has {turn} to move, but `first` is {}", record.first));
        }
    }
    let game = record.game().map_err(|error| error.to_string())?;
    Ok(SavedGame { game, record: Some(record) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECORD: &str =
        r#"{"board":"4x4:3","first":"o","x":"Ada","o":"Bo","moves":["b2","d4"],"result":null}"#;
    const READ: &str = "4x4:3 O [b2, d4]";

    fn read(text: &str, board: Option<&str>) -> Vec<String> {
        let show = |game: Result<SavedGame, GameError>| match game {
            Ok(SavedGame { game, .. }) => {
                format!("{} {} {:?}", game.rules(), game.start().turn(), game.moves())
            }
            Err(error) => error.to_string(),
        };
        read_games(text, board.map(|board| board.parse().unwrap())).into_iter().map(show).collect()
    }

    #[test]
    fn records_come_alone_in_lines_in_lists_and_from_the_arena() {
        assert_eq!(read(&RECORD.replace(",\"", ",\n  \""), None), [READ]);
        for text in [
            format!("{RECORD}\n\n{RECORD}\n"),
            format!("```json\n// two games\n{RECORD}\n{RECORD}\n```"),
            format!(" [\n{RECORD},{RECORD}]"),
            format!(r#"{{"seed":1,"games":[{RECORD},{RECORD}]}}"#),
        ] {
            assert_eq!(read(&text, None), [READ, READ], "{text}");
        }
    }

    #[test]
    fn a_bad_record_costs_no_other() {
        let text = format!("{}\n{}\n{{}}\n{RECORD}", RECORD.replace("d4", "b2"), &RECORD[..20]);
        assert_eq!(
            read(&text, None),
            [
                "move 2, b2, is illegal: b2 is taken by O",
                "the JSON is damaged at line 2 column 20",
                "this is no game record: missing field `board`",
                READ
            ]
        );
    }

    #[test]
    fn psq_counts_from_one_and_ends_at_the_names() {
        let text = "Piskvorky 15x12, 11:11, 0\n1,1,250\n15,12\nada.exe\nbo.zip\n-1\n1,Freestyle\n";
        assert_eq!(read(text, None), ["15x12:5 X [a1, o12]"]);
        assert_eq!(read(text, Some("15x12:4")), ["15x12:4 X [a1, o12]"]);
        assert_eq!(
            read(text, Some("gomoku")),
            ["the game is on 15x12:5, not 15x15:5; leave out --board"]
        );
        assert!(read(&text.replace("1,1,", "0,1,"), None)[0].starts_with("move 1: 0,1 is off"));
        assert!(
            read(&text.replace("1,1,", "1,l,"), None)[0]
                .starts_with("line 2: \"1,l,250\" is no move")
        );
    }

    #[test]
    fn a_damaged_last_move_is_no_name() {
        let psq = |end: &str| read(&format!("Piskvorky 15x15, 11:11, 0\n1,1,250\n{end}"), None);
        for end in ["4,l,1200", "l,4,1200\nada.exe", "4,", "4;l;1200", "4 l 1200"] {
            assert!(psq(end)[0].starts_with("line 3: "), "{end}");
        }
        for end in ["ada.exe,,\n-1,,", "0,,", "-1", "1,Freestyle", "Embryo 20"] {
            assert_eq!(psq(end), ["15x15:5 X [a1]"], "{end}");
        }
    }

    #[test]
    fn a_start_agrees_with_its_record() {
        let with = |start| read(&RECORD.replace('}', &format!(r#","start":"{start}"}}"#)), None);
        assert_eq!(with("X.../..../..../.... o 3"), [READ]);
        assert_eq!(with("X.../..../..../.... o 4"), ["`start` is on 4x4:4, but `board` is 4x4:3"]);
        assert_eq!(with("X.../..../..../.... x 3"), ["`start` has X to move, but `first` is O"]);
    }

    #[test]
    fn titles_and_headings_say_whose_the_moves_are() {
        for (text, first) in [
            ("Game 1\nb2 a1 c3", "X"),
            ("Round 2, 2020-01-02, 3x3\n5 1 9", "X"),
            ("O vs X\nb2 a1 c3", "X"),
            ("move,x,o,seconds\n1,5,1,12\n2,9,,3", "X"),
            ("move,o,x\n1,b2,a1\n2,c3", "O"),
            ("move,x,o\n1,,b2\n2,a1,c3", "O"),
            ("O X\n1. b2 a1\n2. c3", "O"),
            ("| move | O | X |\n|---|---|---|\n| 1 | b2 | a1 |\n| 2 | c3 | |", "O"),
            ("O moves first\nb2 a1 c3", "O"),
        ] {
            assert_eq!(read(text, None), [format!("3x3:3 {first} [b2, a1, c3]")], "{text}");
        }
        for text in ["Opening 5\n1 9", "Game 1: b2\na1 c3", "O starts\nX b2"] {
            assert!(read(text, None)[0].starts_with("move 1"), "{text}");
        }
    }

    #[test]
    fn a_list_needs_moves_and_the_right_board() {
        assert_eq!(read("h8 i9", Some("gomoku")), ["15x15:5 X [h8, i9]"]);
        assert_eq!(read("My game\nmove,x,o\n1,b2,a1\n2,c3", None), ["3x3:3 X [b2, a1, c3]"]);
        assert!(read("h8 i9", None)[0].ends_with("such as --board gomoku"));
        assert!(read(" \n", None)[0].starts_with("there are no moves"));
    }
}
