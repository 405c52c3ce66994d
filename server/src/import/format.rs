//! Which reader a text goes to.

use ttt_protocol::board::Position;
use ttt_protocol::text::quote;

use super::grid::is_prose;
use super::stated::Stated;
use super::text::{plain, regex};

pub(super) enum Format {
    /// `ROWS [TURN [K]]`, already parsed.
    Canonical(Position),
    /// Objects: a position, or game records.
    Json,
    Sgf,
    Psq,
    /// The record of Chinese student contests, which is known only so as to be refused by name.
    C5,
    Moves,
    Grid,
}

impl Format {
    /// The format of `text`, which is [`without_asides`].
    pub(super) fn of(text: &str) -> Self {
        match text.parse() {
            Ok(position) => Self::Canonical(position),
            // No other format has only these signs, so most lines of a batch skip the patterns.
            _ if text.bytes().all(|it| b"XOxo012._-,/|[]'\" \n".contains(&it)) => Self::Grid,
            _ if regex!(r#"^[\s\[]*\{\s*["}]"#).is_match(text) => Self::Json,
            _ if regex!(r"(?m)^\s*\(\s*;").is_match(text) => Self::Sgf,
            _ if regex!(r#"(?im)^[\s",;]*piskvorky\b"#).is_match(text) => Self::Psq,
            _ if text.trim_start().starts_with("{[C5]") => Self::C5,
            // A file of records whose first line is damaged is known by any other line.
            _ if regex!(r#"(?m)^\{".*"moves": ?\["#).is_match(text) => Self::Json,
            _ if is_move_list(&plain(text)) => Self::Moves,
            _ => Self::Grid,
        }
    }
}

/// Whether a line of `text` starts with a move, and no board follows. X and O are never a column
/// here, since `X23` is a row. The numbers of 3x3 must be too high for a board's cells, and not
/// those that an empty board shows.
fn is_move_list(text: &str) -> bool {
    let starts = regex!(r"(?im)^[^\w\n]*(\d+\W+)?([xo]\W+(plays )?)?(o\d+\W*)*[a-np-wyz] ?[1-9]");
    let cell_or_result = regex!(r"(?i)[a-z] ?[1-9]|^(1-0|0-1|1/2-1/2|\*)$");
    let lettered_row = regex!(r"(?im)^\W*[a-z](\W+[012]){3,}\W*$");
    // A spreadsheet saves a blank row as its delimiters.
    let last = text.trim_end_matches([' ', '\t', '\n', ',', ';']).lines().last().unwrap_or("");
    let ends_well = || cell_or_result.is_match(last) || is_prose(last);
    let digits = text.replace(|sign: char| !sign.is_ascii_digit(), "");
    let is_empty_board = "123456789".starts_with(&digits) || digits == "789456123";
    let is_numbered = regex!(r"^([1-9][\s,]+){1,8}[1-9]\s*$").is_match(text);
    starts.is_match(text) && !lettered_row.is_match(text) && ends_well()
        || is_numbered && regex!("[3-9]").is_match(text) && !is_empty_board
}

/// `text` without the `>` of a quoted reply, and with its comments and Markdown fences emptied, so
/// that the other lines keep their numbers.
pub(super) fn without_asides(text: &str, stated: &mut Stated) -> String {
    let mut kept = String::with_capacity(text.len() + 1);
    for mut line in text.lines() {
        while let Some(quoted) = line.trim_start().strip_prefix('>') {
            line = quoted.strip_prefix(' ').unwrap_or(quoted);
        }
        let is_aside = ["#", "%", "//", "```"].iter().any(|it| line.trim_start().starts_with(it));
        // In a table, `#` heads a column of numbers, and `#N/A` or `#REF!` is a bad cell.
        let is_kept = !is_aside || regex!(r"^(#N/A|#[^\s,;]*[!?]|#[,;\t].*)[,;\t]").is_match(line);
        // A comment after a row is left for the row's reader to drop.
        let comment = if is_kept { line.find(" # ").map(|at| &line[at + 1..]) } else { Some(line) };
        if let Some(comment) = comment.filter(|it| Stated::default().read(&plain(it)) != Ok(false))
        {
            stated.notes.push(format!("{} is a comment, and was ignored", quote(comment)));
        }
        kept.extend(is_kept.then_some(line));
        kept.push('\n');
    }
    kept
}
