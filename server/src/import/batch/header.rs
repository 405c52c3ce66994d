//! The names of a batch's columns, and records read by them.

use std::collections::HashSet;
use std::ops::Range;

use super::cell_names::{in_reading_order, kind};
use super::columns::{DELIMITERS, Read, find_board, looks_like_board, read_beside, refuse_move};
use crate::import::error::refuse;
use crate::import::given::Given;
use crate::import::grid::is_square;
use crate::import::grid::sign::is_letter_sign;
use crate::import::stated::{BOARD_NAMES, K_NAMES, Stated, TURN_NAMES};
use crate::import::text::{bare, columns, delimiter, find_name, is_among, regex};

/// How the names of columns that say nothing of the position end.
const LABELS: &str = "id index no n number name game label class target result outcome winner wins \
    won expected answer value score best plies depth moves count y";

/// What each column holds, by its index.
pub(super) struct Header {
    pub(super) delimiter: char,
    width: usize,
    /// The columns of the board in reading order; or, unless `is_sure`, those that may be.
    board: Vec<usize>,
    is_sure: bool,
    turn: Option<usize>,
    k: Option<usize>,
    /// The columns whose names say nothing.
    unknown: Vec<usize>,
}

impl Header {
    /// The header that `line` is, if it is no title and no board.
    pub(super) fn of_line(line: &str) -> Option<Self> {
        let delimiter = delimiter(line, &DELIMITERS);
        let mut names = columns(line, delimiter);
        names.truncate(names.iter().rposition(|name| !name.trim().is_empty())? + 1);
        let header = Self::new(&names, delimiter);
        // Cells have names of their own, while their values repeat. But `h8 h9 i8` are moves, and
        // brackets can make values look unlike, as in `[[2,2,2],[1,1,0],[0,0,0]]`.
        let cells: HashSet<&String> = header.board.iter().map(|&at| &names[at]).collect();
        let is_data = regex!(r"(?i)^[a-z]([2-9]|\d\d) |^\s*[\[({][^\])}]*[,; ]").is_match(line);
        let names_cells = header.is_sure && cells.len() >= header.board.len().max(9) && !is_data;
        names.retain(|name| !name.trim().is_empty());
        let count = |kind: fn(&str) -> bool| names.iter().filter(|name| kind(name.trim())).count();
        let known = count(|name| name.contains(char::is_alphabetic) && is_known(name));
        let values = count(|name| is_letter_sign(name) || name.parse::<i32>().is_ok());
        let is_telling = match delimiter {
            ' ' => known == names.len() && header.is_sure,
            _ => known > 0 || names.len() >= 9,
        };
        // Beside a known name, those of the cells may all be the same.
        let is_board = looks_like_board(line) && (known == 0 || values > 0 || names.len() < 9);
        let are_names = is_telling && 2 * values < names.len() && !is_board;
        (names.len() > 1 && (names_cells || are_names)).then_some(header)
    }

    pub(super) fn new(names: &[String], delimiter: char) -> Self {
        let run = cell_run(names).unwrap_or_default();
        // Among the cells `a` to `p`, `k` is one more.
        let others = (0..names.len()).filter(|at| !run.contains(at));
        let bare: Vec<String> = others.clone().map(|at| bare(&names[at])).collect();
        let find = |known| others.clone().nth(find_name(&bare, known)?);
        let unknown: Vec<usize> = others.clone().filter(|&at| !is_known(&names[at])).collect();
        let (turn, k) = (find(TURN_NAMES), find(K_NAMES));
        let labels = others.clone().filter(|&at| ![turn, k].contains(&Some(at)));
        let (board, is_sure) = match find(BOARD_NAMES) {
            _ if !run.is_empty() => (in_reading_order(names, run.clone().collect()), true),
            Some(at) => (vec![at], true),
            // A column named `game` may be the board after all.
            None if unknown.is_empty() => (labels.collect(), false),
            None => (in_reading_order(names, unknown.clone()), false),
        };
        Self { delimiter, width: names.len(), board, is_sure, turn, k, unknown }
    }

    /// Whether there are columns besides the board's.
    pub(super) fn has_labels(&self) -> bool {
        self.board.len() < self.width
    }

    pub(super) fn read(&self, record: &str, given: Given, mut stated: Stated) -> Read {
        let mut values = columns(record, self.delimiter);
        if values.len() == 1 && self.board.len() > 1 {
            values = columns(record, delimiter(record, &DELIMITERS));
        }
        // With one value too many or too few, the cells could have shifted.
        let is_short = values.len() < self.width && self.board.len() > 1;
        if is_short || values.iter().skip(self.width).any(|value| !value.trim().is_empty()) {
            refuse!("the line has {} columns and the header names {}", values.len(), self.width);
        }
        values.resize(self.width, String::new());
        let pick = |columns: &[usize]| Vec::from_iter(columns.iter().map(|&at| values[at].clone()));
        let (mut board, mut labels) = (pick(&self.board), pick(&self.unknown));
        if !self.is_sure {
            let found: Vec<String> = board.drain(find_board(&board)).collect();
            if found.len() > 9 && !is_square(found.len()) {
                refuse!("the header does not tell which columns are cells; name the others label");
            }
            (labels, board) = (if self.unknown.is_empty() { Vec::new() } else { board }, found);
        }
        // Beside a move, a side is the one that played it, and not the one to move next.
        let has_side = self.turn.is_some() || labels.iter().any(|it| is_among(it.trim(), "x o"));
        if has_side || !self.is_sure {
            refuse_move(&board)?;
        }
        let turn = self.turn.filter(|_| given.turn.is_none()).map_or("", |at| &values[at]);
        let k = self.k.filter(|_| given.k.is_none()).map_or("", |at| &values[at]);
        if !turn.is_empty() || !k.is_empty() {
            stated.add_fields(turn, k, &board.concat())?;
        }
        read_beside(&board, &labels, given, stated)
    }
}

fn is_known(name: &str) -> bool {
    let (bare, last_word) = (bare(name), name.trim().rsplit(|c: char| !c.is_alphanumeric()).next());
    // pandas calls its own index `Unnamed: 0`.
    bare.is_empty()
        || bare.starts_with("unnamed")
        || is_among(last_word.unwrap_or(name), LABELS)
        || [BOARD_NAMES, TURN_NAMES, K_NAMES].iter().any(|known| is_among(&bare, known))
}

/// The only run of like names that makes a square, such as `c1` to `c9`.
fn cell_run(names: &[String]) -> Option<Range<usize>> {
    let kinds: Vec<Option<String>> = names.iter().map(|name| kind(name)).collect();
    let (mut start, mut squares) = (0, Vec::new());
    for like in kinds.chunk_by(|one, next| one.is_some() && one == next) {
        let mut run = start..start + like.len();
        start = run.end;
        // A label at either end may have the cells' kind of name, as `id` has beside `TL`.
        while run.len() > 9 && !is_square(run.len()) && is_known(&names[run.start]) {
            run.start += 1;
        }
        while run.len() > 9 && !is_square(run.len()) && is_known(&names[run.end - 1]) {
            run.end -= 1;
        }
        squares.extend(is_square(run.len()).then_some(run));
    }
    squares.pop().filter(|_| squares.is_empty())
}
