//! Smart Game Format, as gomoku's managers save it. Black is X.

use std::collections::HashMap;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree};
use ttt_protocol::Record;
use ttt_protocol::board::{Board, Cell, Mark, Position, Rules};
use ttt_protocol::text::quote;

use super::saved::{Games, SavedGame, is_exact, replay};
use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;
use crate::import::text::{is_among, regex};

/// The crate frees a game's nodes by recursion, so a file must not choose how deep they go.
const MOST_NODES: usize = 3000;

/// Reads each game by itself, so that damage costs no other. Text between games is skipped.
pub(super) fn read(text: &str, given: Given) -> Games {
    let (mut games, mut start, mut depth, mut nodes) = (Vec::new(), 0, 0_usize, 0);
    // A value in square brackets may hold any of the other signs.
    for token in regex!(r"(?s)\(\s*;|[;)]|\[(\\.|[^\]])*\]?").find_iter(text) {
        match (&token.as_str()[..1], depth) {
            ("(", 0) => (start, depth, nodes) = (token.start(), 1, 1),
            ("(", _) => (depth, nodes) = (depth + 1, nodes + 1),
            (";", _) => nodes += 1,
            (")", 1..) => {
                depth -= 1;
                games.extend((depth == 0).then(|| game(&text[start..token.end()], nodes, given)));
            }
            _ => {}
        }
    }
    games.extend((depth > 0).then(|| Err("the SGF is cut short".to_owned().into())));
    games
}

fn game(text: &str, nodes: usize, given: Given) -> Result<SavedGame, ReadError> {
    if nodes > MOST_NODES {
        refuse!("the game has over {MOST_NODES} nodes; save its main line alone");
    }
    let trees = sgf_parse::parse(text).map_err(|error| format!("the SGF is damaged: {error}"))?;
    let root = match trees.first() {
        Some(GameTree::Unknown(root)) if root.get_property("GM") == Some(&Prop::GM(4)) => root,
        Some(GameTree::GoGame(root)) if root.get_property("GM").is_none() => {
            refuse!("the SGF has no GM[4], and so counts as Go; for gomoku, start it with (;GM[4]")
        }
        _ => refuse!("the SGF is of another game than gomoku, which has GM[4]"),
    };
    let has_branches = root.main_variation().count() < nodes;
    let mut notes = Vec::from_iter(has_branches.then(|| "only the main line was read".to_owned()));
    let rule = root.main_variation().find_map(|node| match node.get_property("RU") {
        Some(Prop::RU(rule)) if !rule.text.is_empty() => Some(&rule.text),
        _ => None,
    });
    let exact = rule.map(|rule| is_exact(rule)).transpose()?.flatten();
    let size = match (root.get_property("SZ"), given.board.unwrap_or(Rules::GOMOKU)) {
        (Some(&Prop::SZ((width, height))), _) => (width.into(), height.into()),
        (_, board) => (board.width(), board.height()),
    };
    let rules = given.rules(size, None, exact)?;
    if let Some(rule) = rule.filter(|_| exact.is_none() && !rules.is_exact()) {
        notes.push(format!("the rule {} was taken as freestyle", quote(rule)));
    }
    let (mut moves, mut stones, mut first) = (Vec::new(), HashMap::new(), None);
    let (mut x, mut o, mut result) = ("Black", "White", "");
    for property in root.main_variation().flat_map(|node| node.properties()) {
        let is_black = matches!(property, Prop::B(_) | Prop::AB(_) | Prop::PL(Color::Black));
        let mark = if is_black { Mark::X } else { Mark::O };
        match property {
            Prop::B(point) | Prop::W(point) => moves.push((cell(point, rules)?, Some(mark))),
            Prop::AB(points) | Prop::AW(points) if moves.is_empty() => {
                for point in points {
                    stones.extend(cells(point, rules)?.map(|cell| (cell, mark)));
                }
            }
            Prop::AB(_) | Prop::AW(_) | Prop::AE(_) => refuse!("the board is edited during play"),
            Prop::PL(_) => first = Some(mark),
            Prop::PB(name) => x = &name.text,
            Prop::PW(name) => o = &name.text,
            Prop::RE(value) => result = value.text.trim(),
            Prop::Invalid(name, _) if is_among(name, "B W AB AW SZ") => {
                refuse!("{name} is damaged")
            }
            _ => {}
        }
    }
    let board = Board::from_fn(rules, |cell| stones.get(&cell).copied());
    let game = match moves.first().map_or(first, |&(_, mark)| mark) {
        Some(first) => replay(Position::new(board, first), &moves)?,
        None => replay(Position::with_usual_turn(board), &moves)?,
    };
    let record = match (Record::new(&game, x, o), result.split('+').next()) {
        (record, Some("B")) => record.ended(Some(Mark::X), result),
        (record, Some("W")) => record.ended(Some(Mark::O), result),
        (record, Some("0" | "Draw")) => record.ended(None, result),
        (record, _) => record,
    };
    Ok(SavedGame { game, record: Some(record), notes })
}

/// The cell at a point, or those of a rectangle such as `hh:jh`, from its top left to its bottom right.
fn cells(points: &str, rules: Rules) -> Result<impl Iterator<Item = Cell>, String> {
    let (first, last) = points.split_once(':').unwrap_or((points, points));
    let (first, last) = (cell(first, rules)?, cell(last, rules)?);
    let (columns, rows) = (first.column()..=last.column(), first.row()..=last.row());
    if columns.is_empty() || rows.is_empty() {
        refuse!("{} must run from the top left to the bottom right", quote(points));
    }
    Ok(rules.cells().filter(move |it| columns.contains(&it.column()) && rows.contains(&it.row())))
}

/// The cell at a point such as `hh`: its column and then its row, counted from `a` at the top left.
fn cell(point: &str, rules: Rules) -> Result<Cell, String> {
    let cell = match *point.trim().as_bytes() {
        [] => refuse!("a move is a pass, which ttt doesn't play"),
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => rules.cell((x - b'a').into(), (y - b'a').into()),
        _ => None,
    };
    cell.ok_or_else(|| format!("{} is no point of the {rules} board", quote(point)))
}
