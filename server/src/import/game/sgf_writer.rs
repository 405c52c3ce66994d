//! Writes a game as SGF, with its branches and comments. Black is X.

use ttt_protocol::board::{Cell, Mark, Rules};
use ttt_protocol::wire::Reason;
use ttt_protocol::{GameResult, Record};

/// `record` as SGF. Each of `lines` is a branch, as a whole list of moves from the game's start.
/// Each of `comments` has the number of moves played in the main line, and its text.
pub fn write_sgf(record: &Record, lines: &[Vec<Cell>], comments: &[(usize, String)]) -> String {
    let mut writer = Writer { record, comments, text: format!("(;{}", root(record)) };
    writer.follow(0, true, lines.iter().map(Vec::as_slice).collect());
    writer.text + ")\n"
}

struct Writer<'a> {
    record: &'a Record,
    comments: &'a [(usize, String)],
    text: String,
}

impl Writer<'_> {
    /// Writes all that follows the node of move number `played`, through which `lines` pass.
    fn follow(&mut self, played: usize, is_main: bool, lines: Vec<&[Cell]>) {
        let mut nexts = Vec::new();
        if is_main {
            self.comment(played);
            nexts.extend(self.record.moves.get(played));
        }
        let ends_main = is_main && nexts.is_empty();
        for &cell in lines.iter().filter_map(|line| line.get(played)) {
            if !nexts.contains(&cell) {
                nexts.push(cell);
            }
        }
        let forks = nexts.len() > 1 || ends_main && !nexts.is_empty();
        if ends_main && forks {
            // The first variation is the main line, so an empty one keeps a branch from extending it.
            self.text += "\n(;)";
        }
        let first = self.record.first;
        let mover = colour(if played.is_multiple_of(2) { first } else { first.other() });
        let (open, close) = if forks { ("\n(", ")") } else { ("", "") };
        for cell in nexts {
            self.text += &format!("{open};{mover}{}", point(cell));
            let through = lines.iter().copied().filter(|line| line.get(played) == Some(&cell));
            let is_main = is_main && self.record.moves.get(played) == Some(&cell);
            self.follow(played + 1, is_main, through.collect());
            self.text += close;
        }
    }

    /// A node may have only one comment, so several become its paragraphs.
    fn comment(&mut self, played: usize) {
        let here = self.comments.iter().filter(|(at, _)| *at == played);
        let paragraphs: Vec<&str> = here.map(|(_, text)| text.as_str()).collect();
        if !paragraphs.is_empty() {
            self.text += &property("C", &paragraphs.join("\n\n"));
        }
    }
}

/// The properties of the whole game.
fn root(record: &Record) -> String {
    let rules = record.board;
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let is_gomoku =
        rules.k() == Rules::GOMOKU.k() && rules.width().min(rules.height()) >= rules.k();
    let rule = match (is_gomoku, rules.is_exact()) {
        (true, false) => "Freestyle".to_owned(),
        (true, true) => "Standard".to_owned(),
        // SGF has no property for K.
        (false, _) => rules.to_string(),
    };
    let mut text = format!("GM[4]FF[4]CA[UTF-8]SZ[{size}]RU[{rule}]");
    text += &(property("PB", &record.x) + &property("PW", &record.o));
    text.extend(
        record.started.as_ref().and_then(|time| Some(property("DT", time.split_once('T')?.0))),
    );
    if let Some(clock) = record.clock {
        let (base, increment) = (clock.base().as_secs(), clock.increment().as_secs());
        text += &format!("TM[{base}]OT[{increment} fischer]");
    }
    text.extend(record.opening.map(|opening| format!("ON[{opening}]")));
    // PICK is our own property.
    text.extend(record.picked_at.map(|marks| format!("PICK[{marks}]")));
    if let Some(result) = result(record) {
        // WHY is our own property, since RE can tell only some reasons.
        text +=
            &(property("RE", &result) + &property("WHY", record.reason.as_deref().unwrap_or("")));
    }
    for mark in Mark::ALL {
        let cells = record.start.iter().flat_map(|start| start.board().cells_of(mark));
        let points: String = cells.map(point).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", colour(mark));
        }
    }
    text + &format!("PL[{}]", colour(record.first))
}

fn result(record: &Record) -> Option<String> {
    let how = match record.ending()?.reason {
        Reason::Resignation => "R",
        Reason::Time => "T",
        Reason::Departure | Reason::Absence | Reason::Forfeit | Reason::Removal => "F",
        _ => "",
    };
    Some(match record.result {
        Some(GameResult::X) => format!("B+{how}"),
        Some(GameResult::O) => format!("W+{how}"),
        Some(GameResult::Draw) => "0".to_owned(),
        None => "Void".to_owned(),
    })
}

fn property(name: &str, text: &str) -> String {
    format!("{name}[{}]", text.replace('\\', r"\\").replace(']', r"\]"))
}

fn colour(mark: Mark) -> char {
    if mark == Mark::X { 'B' } else { 'W' }
}

/// A cell's column and row as letters, in brackets. No board for play has more than 26 of either.
fn point(cell: Cell) -> String {
    let letter = |index: usize| ('a'..='z').nth(index).unwrap_or('?');
    format!("[{}{}]", letter(cell.column()), letter(cell.row()))
}
