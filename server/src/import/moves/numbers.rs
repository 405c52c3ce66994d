//! What the numbers in a list of moves are: cells, move numbers, or pairs that name no cell.

use ttt_protocol::board::Rules;
use ttt_protocol::text::quote;

use super::{MovesError, is_number};

/// `words` without the move numbers, such as `12.` or `12)`. On 3x3 `9.` may also be a cell.
pub(super) fn without_move_numbers<'a>(
    words: &[&'a str],
    rules: Rules,
) -> Result<Vec<&'a str>, MovesError> {
    let parts: Vec<(Option<usize>, &str)> = words.iter().map(|word| split_number(word)).collect();
    let is_lettered = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
    let cells = || parts.iter().map(|&(_, rest)| rest).filter(|rest| has_digit(rest));
    let all_lettered = cells().next().is_some() && cells().all(is_lettered);
    let (mut kept, mut last) = (Vec::<&str>::new(), None);
    for (index, (&word, &(number, rest))) in words.iter().zip(&parts).enumerate() {
        let Some(number) = number else {
            kept.push(word);
            continue;
        };
        let is_final = index + 1 == words.len() && !rest.contains(char::is_alphanumeric);
        // Numbers count rounds or single moves, and may skip the reply.
        let counts_on = match last {
            Some(last) => number.checked_sub(last).is_some_and(|step| step <= 2),
            None => number <= 1 && !kept.iter().any(|word| has_digit(word)),
        };
        let is_row = kept.last().is_some_and(|word| word.len() == 1 && is_lettered(word));
        if is_final && (is_row || !counts_on && rules.has_numbered_cells()) {
            kept.push(word);
        } else if !rules.has_numbered_cells() || all_lettered || counts_on && !is_final {
            last = Some(number);
            kept.push(rest);
        } else {
            return Err(MovesError::NumberOrCell(quote(word)));
        }
    }
    Ok(kept)
}

fn split_number(word: &str) -> (Option<usize>, &str) {
    let (digits, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    match (digits.parse(), rest.strip_prefix(['.', ')', ':'])) {
        (Ok(number), Some(rest)) => (Some(number), rest),
        _ => (None, word),
    }
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// The first two numbers that `text` sets apart from the rest, as in `(1,2) (2,3)` or `1 2, 2 3`.
pub(super) fn pair(text: &str) -> Option<&str> {
    let mut bracketed =
        text.split(['(', '[', '{']).skip(1).filter_map(|rest| rest.split_once([')', ']', '}']));
    let in_brackets = bracketed.find(|(inside, _)| as_pair(inside).is_some());
    let in_a_word = || {
        let is_score = |word: &str| super::RESULTS.contains(&word);
        text.split_whitespace().find(|word| !is_score(word) && as_pair(word).is_some())
    };
    let in_groups = |gaps: &[char]| {
        let groups: Vec<&str> = text.split(gaps).filter(|group| has_digit(group)).collect();
        // `1. 5 1` is a round, unless its numbers could all be rows and columns.
        let is_pair = |group: &&str| match split_number(group.trim_start()).0 {
            Some(_) => as_pair(group).is_some_and(|pair| pair.iter().all(|&number| number <= 3)),
            None => as_pair(group).is_some(),
        };
        groups.first().copied().filter(|_| groups.len() > 1 && groups.iter().all(is_pair))
    };
    (in_brackets.map(|(inside, _)| inside))
        .or_else(in_a_word)
        .or_else(|| in_groups(&['\n']))
        .or_else(|| in_groups(&['\n', ';', '|']))
        .or_else(|| in_groups(&['\n', ';', '|', ',']))
        .map(str::trim)
}

/// The numbers in `text`, if it has just two after a move number and a side.
fn as_pair(text: &str) -> Option<[usize; 2]> {
    let text = split_number(text.trim_start()).1;
    let mut words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    words.next_if(|word| ["x", "o"].contains(&word.to_lowercase().as_str()));
    let mut numbers = words.map(str::parse);
    let pair = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    numbers.next().is_none().then_some(pair)
}

/// Whether the bare numbers count the moves, as in `1 b2 a1 2 c3`, rather than name cells.
pub(super) fn count_moves(words: &[&str], rules: Rules) -> bool {
    let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    words.first() == Some(&"1")
        && numbers.iter().copied().eq(1..=numbers.len())
        && words.split(|word| is_number(word)).skip(1).all(|moves| !moves.is_empty())
        && (numbers.len() > 1 || !rules.has_numbered_cells())
}

/// Whether `text` is lines of bare numbers whose first ones count the lines, as `1,5,3` above `2,9`.
pub(super) fn count_lines(text: &str) -> bool {
    let lines = text.lines().filter(|line| has_digit(line)).zip(1_usize..);
    let is_counted = |(line, number): (&str, usize)| {
        let cells = line.trim_start().strip_prefix(&number.to_string());
        cells.is_some_and(|cells| cells.starts_with([' ', '\t', ',', ';']) && has_digit(cells))
    };
    !text.contains(char::is_alphabetic)
        && lines.clone().count() > 1
        && lines.clone().all(is_counted)
}
