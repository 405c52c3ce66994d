//! One position, from a text in any format.

use serde_json::{Deserializer, Map, Value};
use ttt_protocol::board::{Board, Position, Rules};

use super::error::{ReadError, refuse};
use super::format::{Format, without_asides};
use super::game::games_of;
use super::given::Given;
use super::grid::{self, Grid, Labels};
use super::stated::{BOARD_NAMES, K_NAMES, Stated, TURN_NAMES};
use super::text::{bare, find_name, is_among, plain};

/// The most text that one position may take.
pub const MOST_POSITION_BYTES: usize = 1 << 20;

/// A position, and how its text was read.
#[derive(Debug, PartialEq, Eq)]
pub struct Reading {
    /// The board, or where a game's moves end.
    pub position: Position,
    /// The text's own names for the cells.
    pub labels: Labels,
    /// Whether the marks were numbers, of which 1 was taken for X.
    pub has_numeric_marks: bool,
    /// Where another reading was likely, in sentences that are safe to print.
    pub notes: Vec<String>,
}

/// Reads a board, or the end of one game. `text` is as [`decode`](super::decode) gives it.
pub fn read_position(text: &str, given: Given) -> Result<Reading, ReadError> {
    let mut stated = Stated::default();
    settle(read_grid(text, given, &mut stated)?, given, stated)
}

/// Reads the marks, and adds what the text says to what is `stated` already. The two must agree.
pub(super) fn read_grid(whole: &str, given: Given, stated: &mut Stated) -> Result<Grid, ReadError> {
    if whole.len() > MOST_POSITION_BYTES {
        return Err(ReadError::TooLong);
    } else if let Some(grid) = grid::bare::read(whole) {
        return Ok(grid);
    }
    let text = without_asides(whole, stated);
    let format = Format::of(&text);
    // JSON that starts with no object may be game records, whose reader names any damage.
    let mut values = Deserializer::from_str(&text).into_iter();
    let first = matches!(format, Format::Json).then(|| values.next()).flatten();
    let object = first.and_then(Result::ok).filter(|object| !is_record(object));
    let (position, has_turn, has_k) = match (format, object) {
        (Format::Grid, _) => return grid::read(&text, stated),
        (_, Some(_)) if values.next().is_some() => refuse!("there is more after the JSON object"),
        (_, Some(object)) => return read_object(&object, given, stated),
        (Format::Canonical(position), _) => {
            let words = text.split_whitespace().count();
            (position, words > 1, words > 2)
        }
        (format, _) => {
            stated.turn_follows_moves = true;
            let mut games = games_of(&format, whole, &text, given, stated);
            if games.len() > 1 {
                refuse!("there are {} games, and a position is the end of one", games.len());
            }
            let saved = games.pop().ok_or(ReadError::NoBoard)??;
            let is_one_round = stated.is_batch && saved.game.moves().len() <= 2;
            *stated = Stated { notes: saved.notes, ..Stated::default() };
            let note = "each line was read as a game by itself; --file reads the lines as one game";
            stated.notes.extend(is_one_round.then(|| note.to_owned()));
            (saved.game.position().clone(), true, true)
        }
    };
    let rules = position.rules();
    stated.add(has_turn.then(|| position.turn()), has_k.then(|| rules.k()))?;
    stated.add_rule(has_k.then(|| rules.is_exact()))?;
    let labels = if given.skips_i { Labels::skipping_i() } else { Labels::default() };
    let marks = position.board().marks().to_vec();
    Ok(Grid { marks, width: rules.width(), labels, is_numeric: false, parsed: Some(position) })
}

type Object = Map<String, Value>;

fn is_record(object: &Object) -> bool {
    let rules = object.get("board").and_then(|board| board.as_str()?.parse::<Rules>().ok());
    rules.and(object.get("moves")).or(object.get("games")).is_some_and(Value::is_array)
}

/// Reads an object such as the solver's own answer. A field that `given` overrules is not looked at.
fn read_object(object: &Object, given: Given, stated: &mut Stated) -> Result<Grid, ReadError> {
    let (mut names, mut values) = (Vec::new(), Vec::new());
    for (key, value) in object.iter().filter(|(_, value)| !value.is_null()) {
        let is_read = [BOARD_NAMES, TURN_NAMES, K_NAMES].map(|known| is_among(&bare(key), known));
        if let Some(words) = value.as_str().filter(|_| is_read == [false; 3]) {
            stated.read(&plain(&format!("{key}: {words}")))?;
        }
        names.push(bare(key));
        values.push(value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    let field = |known, is_wanted| find_name(&names, known).filter(|_| is_wanted);
    let (turn, k) = (field(TURN_NAMES, given.turn.is_none()), field(K_NAMES, given.k.is_none()));
    let [turn, k, board] =
        [turn, k, field(BOARD_NAMES, true)].map(|at| at.map_or("", |at| &values[at]));
    stated.add_fields(turn, k, board)?;
    read_grid(board, given, stated)
}

/// Gives a board its K and its turn: as given, or else as stated, or else the usual ones.
pub(super) fn settle(grid: Grid, given: Given, stated: Stated) -> Result<Reading, ReadError> {
    let (Grid { marks, width, labels, is_numeric, parsed }, mut notes) = (grid, stated.notes);
    let (height, mut k) = (marks.len() / width, stated.k);
    if given.k.or(k).is_none() && given.board.is_none() && !stated.is_gomoku {
        let side = *k.insert(width.min(height));
        let note = || format!("K was taken as {side}, the shorter side; gomoku is -k 5, or K = 5");
        notes.extend((side > Rules::GOMOKU.k()).then(note));
    }
    notes.extend(labels.note());
    let rules = given.rules((width, height), k, stated.exact)?;
    let turn = given.turn.or(stated.turn);
    let is_as_asked = |parsed: &Position| {
        parsed.rules() == rules && turn.map_or(stated.first.is_none(), |turn| turn == parsed.turn())
    };
    let position = parsed.filter(is_as_asked).unwrap_or_else(|| {
        let board = Board::from_fn(rules, |cell| marks[cell.row() * width + cell.column()]);
        let first = stated.first.filter(|&first| board.count(first) == board.count(first.other()));
        match turn.or(first) {
            Some(turn) => Position::new(board, turn),
            None => Position::with_usual_turn(board),
        }
    });
    Ok(Reading { position, labels, has_numeric_marks: is_numeric, notes })
}
