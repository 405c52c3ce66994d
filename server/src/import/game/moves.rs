//! A list of moves as people type it: `b2 a1 c3`, `1. b2 a1 2. c3`, `X: b2, O: a1`, `h8i9j10`.

use ttt_protocol::board::{Cell, CellError, Rules};
use ttt_protocol::text::quote;

use super::saved::Move;
use crate::import::error::{ReadError, refuse};
use crate::import::text::{has_digit, is_among, is_number, regex};

/// The moves in `text`, where `#` starts a comment. A result is dropped, as the moves tell it.
pub(super) fn parse(text: &str, rules: Rules, skips_i: bool) -> Result<Vec<Move>, ReadError> {
    let asides = regex!(r#"#.*|(^|[\s,;|"])(1-0|0-1|1/2-1/2|½-½|\*)([\s,;|"]|$)"#);
    let text = asides.replace_all(text, "$1$3");
    if let Some(pair) = find_pair(&text) {
        refuse!("{}", CellError::PairOfNumbers(quote(pair)));
    } else if rules.has_numbered_cells()
        && regex!(r"^\s*1([ \t,;]+\d)+\W*\n\s*2[ \t,;]+\d").is_match(&text)
    {
        return Err(ReadError::NumberOrCell(quote("1")));
    }
    let text: String = text.lines().map(|line| normalise(line, rules) + "\n").collect();
    // A number with its stop, a cell, or any other word.
    let words = regex!(r#"\(\d+\)|\d+[.):]|[[:alpha:]]*\d+|[^\s,;|"'\[\]().:>_-]+"#);
    let words = words.find_iter(&text).map(|word| word.as_str()).collect();
    let (mut moves, mut side) = (Vec::new(), None);
    for word in without_move_numbers(words, rules)? {
        let (word, number) = (word.trim_matches(['(', ')', '.', ':']), moves.len() + 1);
        // In PlayOK's swap opening, a player may choose a colour after three stones, instead of moving.
        if let Some(mark) = word.parse().ok().filter(|_| side.is_none()) {
            side = Some(mark);
        } else if !is_among(word, if number > 3 { "plays black white" } else { "plays" }) {
            let cell =
                cell(word, rules, skips_i).map_err(|cause| format!("move {number}: {cause}"));
            moves.push((cell?, side.take()));
        }
    }
    Ok(moves)
}

/// `line` with each column joined to its row, and each side before the cell that it played.
fn normalise(line: &str, rules: Rules) -> String {
    let mut line = regex!(r"(?i)\b([a-np-wyz])[\s,;|]+(\d)").replace_all(line, "$1$2").into_owned();
    if !rules.has_numbered_cells() {
        line = regex!(r"(?i)\b([xo]) +(\d+)($|[^.):\d])").replace_all(&line, "$1$2$3").into_owned();
    }
    // A line that ends with a side and does not start with one names each after its cell.
    let starts_with_side = regex!(r"(?i)^\W*(\d+[.):]\W*)?[xo]\b").is_match(&line);
    if starts_with_side || !regex!(r"(?i)\b[xo]\W*$").is_match(&line) {
        return line;
    }
    regex!(r#"(?i)([a-z]?\d+)[\s,;|("-]+([xo])\b"#).replace_all(&line, "$2 $1").into_owned()
}

fn cell(word: &str, rules: Rules, skips_i: bool) -> Result<Cell, String> {
    let shifted = match word.parse::<Cell>().map(|cell| (cell.column(), cell.row())) {
        Ok((8, _)) if skips_i => refuse!("{word} is in column I, which --skip-i leaves out"),
        Ok((column @ 9.., row)) if skips_i => rules.cell(column - 1, row),
        _ => None,
    };
    shifted.map_or_else(|| rules.parse_cell(word), Ok).map_err(|cause| match cause {
        CellError::OffBoard { cell, .. } if cell.column() == rules.width().max(9) && !skips_i => {
            format!("{cause}; name a larger one with --board, or add --skip-i if there is no I")
        }
        CellError::OffBoard { .. } => format!("{cause}; name a larger one with --board"),
        _ => cause.to_string(),
    })
}

/// Drops the numbers that count the moves. On 3x3, a number that could as well be a cell is refused.
fn without_move_numbers(words: Vec<&str>, rules: Rules) -> Result<Vec<&str>, ReadError> {
    let is_lettered = |word: &&str| word.starts_with(char::is_alphabetic) && has_digit(word);
    let are_lettered = words.iter().any(is_lettered) && !words.iter().any(|word| is_number(word));
    let (mut kept, mut last) = (Vec::<&str>::new(), None);
    for (&word, place) in words.iter().zip(1..) {
        let ordinal =
            word.strip_suffix(['.', ')', ':']).and_then(|word| word.parse::<usize>().ok());
        // Numbers count rounds or single moves, and may skip the reply.
        let counts_on = match (last, ordinal) {
            (Some(last), Some(number)) => number.checked_sub(last).is_some_and(|step| step <= 2),
            _ => ordinal <= Some(1) && place == 1,
        };
        let (is_final, may_be_cell) = (place == words.len(), rules.has_numbered_cells());
        if ordinal.is_none() || may_be_cell && is_final && !counts_on {
            kept.push(word);
        } else if !may_be_cell || are_lettered || counts_on && !is_final {
            last = ordinal;
        } else {
            return Err(ReadError::NumberOrCell(quote(word)));
        }
    }
    // Bare numbers count the moves if they run up from 1 with moves after each, as in `1 b2 a1 2 c3`.
    let numbers: Vec<usize> = kept.iter().filter_map(|word| word.parse().ok()).collect();
    let mut rounds = kept.split(|word| is_number(word));
    let are_rounds =
        rounds.next() == Some(&[]) && rounds.all(|moves| moves.iter().any(is_lettered));
    if are_rounds && numbers == [1] && rules.has_numbered_cells() {
        return Err(ReadError::NumberOrCell(quote("1")));
    } else if are_rounds && numbers.iter().copied().eq(1..=numbers.len()) {
        kept.retain(|word| !is_number(word));
    }
    Ok(kept)
}

/// The first two numbers that `text` sets apart from the rest, as in `(1,2) (2,3)` or `1 2, 2 3`.
fn find_pair(text: &str) -> Option<&str> {
    let alone = regex!(r"[(\[{]\W*\d+[^\w.):]+\d+\W*?[)\]}]|(^|\s)\d+[,;/-]\d+[,;.]?(\s|$)");
    // `1. 5 1` is a round, unless its numbers could be a row and a column.
    let pair = regex!(r"(?i)^\W*(([xo]\W+)?\d+[^\w.):]+\d+|\d+[.):][\Wxo]*[0-3]\W+[0-3])[\Wxo]*$");
    let in_groups = |gaps: &str| {
        let mut groups = text.split(|sign| gaps.contains(sign)).filter(|group| has_digit(group));
        let are_pairs = groups.clone().count() > 1 && groups.clone().all(|it| pair.is_match(it));
        groups.next().filter(|_| are_pairs)
    };
    let alone = alone.find(text).map(|pair| pair.as_str());
    alone.or_else(|| ["\n", "\n;|", "\n;|,"].into_iter().find_map(in_groups))
}
