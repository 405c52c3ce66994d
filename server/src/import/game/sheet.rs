//! A score sheet: titles, tags and column headings above a list of moves.

use ttt_protocol::board::{Cell, Game, Mark, Position, Rules};

use super::saved::{Games, Move, SavedGame, is_exact, replay};
use super::{moves, table};
use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;
use crate::import::stated::{Stated, size};
use crate::import::text::{has_digit, is_among, regex};

/// Reads the games in `text`. A tag below moves starts the next one.
pub(super) fn read(text: &str, given: Given, stated: &Stated) -> Games {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let sheets = lines.chunk_by(|line, next| tag(next).is_none() || is_title(line));
    sheets.map(|lines| read_sheet(lines, given, stated.clone())).collect()
}

fn read_sheet(lines: &[&str], given: Given, mut stated: Stated) -> Result<SavedGame, ReadError> {
    let (titles, rows) = lines.split_at(lines.iter().position(|line| !is_title(line)).unwrap_or(0));
    // An error such as `#REF!` would pass for a comment, and hide the rest of its row.
    if let Some(error) = regex!(r"#(N/A|[A-Z][A-Z/0]+[!?])").find(&rows.join("\n")) {
        refuse!("{} is a spreadsheet's error, not a move", error.as_str());
    }
    let table = titles.iter().rev().find_map(|&line| Some((line, table::moves(line, rows)?)));
    let (headings, text) = table.unwrap_or_else(|| ("", rows.join("\n")));
    for &title in titles.iter().filter(|&&title| title != headings) {
        match tag(title).map(|(name, value)| (name, value, value.split_once(','))) {
            // PlayOK's number for the game, and the side of the board.
            Some(("GameType", _, Some((_, side)))) => stated.size = size(&format!("{side}x{side}")),
            Some((name, value, _)) if is_among(name, "rule rules variant") => {
                stated.add_rule(is_exact(value)?)?
            }
            Some(_) => {}
            None => _ = stated.read(title)?,
        }
    }
    // A move just off 3x3 is more likely a slip, or a small board, than gomoku.
    let is_far =
        regex!(r"(?im)^[^#\n]*(\b|\d|_)([f-np-w][1-9]|[a-eo]([6-9]|\d\d))").is_match(&text);
    let is_gomoku = is_far || stated.is_gomoku || given.k.or(stated.k) == Some(Rules::GOMOKU.k());
    let usual = given.board.unwrap_or(if is_gomoku { Rules::GOMOKU } else { Rules::CLASSIC });
    let size = stated.size.unwrap_or((usual.width(), usual.height()));
    let rules = given.rules(size, stated.k, stated.exact)?;
    if is_gomoku && given.board.is_none() && stated.size.is_none() {
        let advice = "--board, or a title such as 20x20, names another";
        stated.notes.push(format!("the moves were played on {rules}; {advice}"));
    }
    if regex!(r"(?im)^\W*([a-z]\d+){3}").find_iter(&text).count() > 1 {
        stated.notes.push("the lines were read as one game; solve --batch reads one a line".into());
    }

    let play = |moves: &[Move]| {
        let is_reply = stated.turn_follows_moves && moves.len() % 2 == 1;
        let by_turn = stated.turn.map(|turn| if is_reply { turn.other() } else { turn });
        let first = stated.first.or(by_turn).or(moves.first().and_then(|&(_, mark)| mark));
        replay(Position::empty(rules, first.unwrap_or(Mark::X)), moves)
    };
    let moves = moves::parse(&text, rules, given.skips_i);
    if lines.iter().filter(|line| is_row_of_board(line)).count() >= 3 {
        if moves.is_err() {
            refuse!("a drawn board is no list of moves; give either a board or moves, not both");
        }
        stated.notes.push("there are both a board and moves, and only the moves were read".into());
    }
    let game = play(&moves?)?;
    if game.moves().is_empty() {
        refuse!("there are no moves; list cells, such as b2 a1 c3");
    }
    let without_i = moves::parse(&text, rules, true).and_then(|moves| play(&moves));
    stated.notes.extend(without_i.ok().and_then(|without_i| note_on_i(&game, &without_i)));
    Ok(SavedGame { notes: stated.notes, ..SavedGame::new(game) })
}

/// A warning, if the same moves seem to make more sense where the columns skip I.
fn note_on_i(game: &Game, without_i: &Game) -> Option<String> {
    let columns: Vec<usize> = game.moves().iter().copied().map(Cell::column).collect();
    // A long game on both sides of a column seldom leaves it empty.
    let straddles_i = columns.len() >= 8 && columns.contains(&7) && columns.contains(&9);
    let doubt = match (game.position().winner(), without_i.position().winner()) {
        (None, Some(winner)) => format!("{winner} has won if the columns skip I"),
        (None, None) if straddles_i && game != without_i => "the columns may skip I".to_owned(),
        _ => return None,
    };
    Some(format!("{doubt}, as in Go; ttt-engine's --skip-i reads them so"))
}

/// The name and value of a line such as `[Black "Ada"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.chars().all(char::is_alphabetic).then_some((name, value))
}

/// Whether `line` is three or more cells, with or without a label at either end.
fn is_row_of_board(line: &str) -> bool {
    regex!(r"(?i)^[\d\s|]*([xo.+][\s|]*){3,}\d*\s*$").is_match(line)
}

/// Whether `line` holds no move: it has no digit, or it has words and no number could be a cell.
fn is_title(line: &str) -> bool {
    let counted = regex!(concat!(
        r"(?i)\b(game|round|match|board|table|no|week|day|lesson|exercise|homework|puzzle)\W+\d+",
        r"|\bk *[-:=] *\d+|\b\d+.in.a.row|\b\d+x\d+(:\d+)?"
    ));
    let rest = counted.replace_all(line, "words").replace("plays", "");
    let has_words = regex!(r"[^\d\s[:punct:]]{3}").is_match(&rest);
    let has_move = regex!(r"(?i)(^|[^a-z\d'])[a-z](\d|\W+\d+\b)|\b\d\b").is_match(&rest);
    !has_digit(line) || tag(line).is_some() || has_words && !has_move
}
