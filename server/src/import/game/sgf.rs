//! Smart Game Format, as gomoku's managers save it. Black is X.

use std::collections::HashMap;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, SgfNode};
use ttt_protocol::Record;
use ttt_protocol::board::{Board, Cell, Game, Mark, Position, Rules};
use ttt_protocol::text::quote;

use super::saved::{Games, SavedGame, is_exact, replay};
use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;
use crate::import::text::{is_among, regex};

type Node = SgfNode<Prop>;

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
    let main: Vec<&Node> = root.main_variation().collect();
    let mut notes = Vec::new();
    let rules = rules(&main, given, &mut notes)?;
    let game = play(&main, rules)?;
    // Each branch costs a whole board, and only a game that can be played on has a use for them.
    let lines =
        if rules.playable().is_ok() { branches(root, &game, &mut notes) } else { Vec::new() };
    let (mut x, mut o, mut result, mut reason) = ("Black", "White", "", None);
    let (mut comments, mut played) = (Vec::new(), 0);
    let (mut opening, mut picked_at, mut seconds, mut increment) = (None, None, None, None);
    for node in main {
        played += node.properties().filter(|it| matches!(it, Prop::B(_) | Prop::W(_))).count();
        for property in node.properties() {
            match property {
                Prop::PB(name) => x = &name.text,
                Prop::PW(name) => o = &name.text,
                Prop::RE(value) => result = value.text.trim(),
                Prop::Unknown(name, values) if name == "WHY" => reason = values.first(),
                Prop::ON(name) => opening = name.text.parse().ok(),
                Prop::Unknown(name, values) if name == "PICK" => {
                    picked_at = values.concat().parse().ok()
                }
                Prop::TM(limit) => seconds = Some(limit),
                Prop::OT(overtime) => increment = overtime.text.strip_suffix(" fischer"),
                Prop::C(comment) => comments.push((played, comment.text.clone())),
                _ => {}
            }
        }
    }
    let mut record = match (Record::new(&game, x, o), result.split('+').next()) {
        (record, Some("B")) => record.ended(Some(Mark::X), result),
        (record, Some("W")) => record.ended(Some(Mark::O), result),
        (record, Some("0" | "Draw")) => record.ended(None, result),
        (record, _) => record,
    };
    if let Some(reason) = reason {
        record.reason = (!reason.is_empty()).then(|| reason.clone());
    }
    (record.opening, record.picked_at) = (opening, picked_at);
    record.clock = seconds
        .zip(increment)
        .and_then(|(seconds, increment)| format!("{}+{increment}", seconds / 60.0).parse().ok());
    Ok(SavedGame { game, record: Some(record), notes, lines, comments })
}

/// The rules that SZ and RU give. RU is a rule's name, or a whole board such as `6x6:4`.
fn rules(main: &[&Node], given: Given, notes: &mut Vec<String>) -> Result<Rules, ReadError> {
    let rule = main.iter().find_map(|node| match node.get_property("RU") {
        Some(Prop::RU(rule)) if !rule.text.is_empty() => Some(&rule.text),
        _ => None,
    });
    let board: Option<Rules> = rule.filter(|it| it.contains(':')).and_then(|it| it.parse().ok());
    let usual = board.or(given.board).unwrap_or(Rules::GOMOKU);
    let size = match main.first().and_then(|root| root.get_property("SZ")) {
        Some(&Prop::SZ((width, height))) => (width.into(), height.into()),
        _ => (usual.width(), usual.height()),
    };
    if let Some(board) = board {
        if size != (board.width(), board.height()) {
            refuse!("RU says that the board is {board}, but SZ says {}x{}", size.0, size.1);
        }
        return given.rules(size, Some(board.k()), Some(board.is_exact()));
    }
    let exact = rule.map(|rule| is_exact(rule)).transpose()?.flatten();
    let rules = given.rules(size, None, exact)?;
    if let Some(rule) = rule.filter(|_| exact.is_none() && !rules.is_exact()) {
        notes.push(format!("the rule {} was taken as freestyle", quote(rule)));
    }
    Ok(rules)
}

/// The game along `path`, which runs from the root to a node with no children.
fn play(path: &[&Node], rules: Rules) -> Result<Game, ReadError> {
    let (mut moves, mut stones, mut first) = (Vec::new(), Vec::new(), None);
    for property in path.iter().flat_map(|node| node.properties()) {
        let is_black = matches!(property, Prop::B(_) | Prop::AB(_) | Prop::PL(Color::Black));
        let mark = if is_black { Mark::X } else { Mark::O };
        match property {
            Prop::B(point) | Prop::W(point) => moves.push((cell(point, rules)?, Some(mark))),
            Prop::AB(points) | Prop::AW(points) if moves.is_empty() => {
                for point in points {
                    stones.extend(cells(point, rules)?.map(|cell| (cell, mark)));
                    // Overlapping rectangles could otherwise make a short file take minutes.
                    if stones.len() > rules.area() {
                        refuse!("more stones are set up than the board has cells");
                    }
                }
            }
            Prop::AB(_) | Prop::AW(_) | Prop::AE(_) => refuse!("the board is edited during play"),
            Prop::PL(_) => first = Some(mark),
            Prop::Invalid(name, _) if is_among(name, "B W AB AW SZ") => {
                refuse!("{name} is damaged")
            }
            _ => {}
        }
    }
    let stones: HashMap<Cell, Mark> = stones.into_iter().collect();
    let board = Board::from_fn(rules, |cell| stones.get(&cell).copied());
    match moves.first().map_or(first, |&(_, mark)| mark) {
        Some(first) => replay(Position::new(board, first), &moves),
        None => replay(Position::with_usual_turn(board), &moves),
    }
}

/// The moves of each line that leaves the `main` one. A bad line is left out, with a note.
fn branches(root: &Node, main: &Game, notes: &mut Vec<String>) -> Vec<Vec<Cell>> {
    let (mut lines, mut path, mut unvisited) = (Vec::new(), Vec::new(), vec![(root, 0)]);
    while let Some((node, depth)) = unvisited.pop() {
        path.truncate(depth);
        path.push(node);
        unvisited.extend(node.children.iter().rev().map(|child| (child, depth + 1)));
        if !node.children.is_empty() {
            continue;
        }
        match play(&path, main.rules()) {
            Ok(game) if game.start() != main.start() => {
                notes.push("a branch was left out: it starts from another position".to_owned());
            }
            Ok(game) if main.moves().starts_with(game.moves()) => {}
            Ok(game) => lines.push(game.moves().to_vec()),
            Err(error) => notes.push(format!("a branch was left out: {error}")),
        }
    }
    notes.dedup();
    lines
}

/// The cell at a point, or those of a rectangle such as `hh:jh`, from its top left to its bottom right.
fn cells(points: &str, rules: Rules) -> Result<impl Iterator<Item = Cell>, String> {
    let (first, last) = points.split_once(':').unwrap_or((points, points));
    let (first, last) = (cell(first, rules)?, cell(last, rules)?);
    let (columns, rows) = (first.column()..=last.column(), first.row()..=last.row());
    if columns.is_empty() || rows.is_empty() {
        refuse!("{} must run from the top left to the bottom right", quote(points));
    }
    Ok(rows.flat_map(move |row| columns.clone().filter_map(move |column| rules.cell(column, row))))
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
