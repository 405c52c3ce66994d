//! Boards in brackets: the lists of JSON, Python, NumPy and the like.

use super::prose::is_prose;
use crate::import::error::{ReadError, refuse};
use crate::import::text::regex;

/// `text` without brackets. Each innermost list becomes a line, and the prose round the lists
/// comes first. Brackets round single cells, as in `[X][ ][O]`, are only decoration.
pub(super) fn to_lines(text: &str) -> Result<String, ReadError> {
    if !text.contains(['[', '(', '{']) {
        return Ok(text.to_owned());
    }
    let has_one = |line| regex!(r"\(1(\.0*)?\)").is_match(line) && !is_prose(line);
    if text.contains("(1") && text.lines().any(has_one) && !regex!(r"\([^1]\)").is_match(text) {
        refuse!("(1) could be 1 or a spreadsheet's -1; write it without brackets");
    }
    let mut lists = Vec::new();
    let innermost = regex!(r"(\w )?[\[({]([^\[\](){}]*)([\])}])(,|\s*\])?");
    let outside = innermost.replace_all(text, |list: &regex_lite::Captures| {
        // Round brackets after a word, and words in brackets with no list beside, are in a title.
        if list.get(1).is_some() && &list[3] == ")" || list.get(4).is_none() && is_prose(&list[2]) {
            return list[0].to_owned();
        }
        lists.push(one_line(&list[2]));
        format!("{}\n", list.get(1).map_or("", |word| word.as_str()))
    });
    if lists.iter().all(|list| list.chars().count() <= 1) {
        let cells =
            |line: &str| line.replace("[ ]", " . ").replace("( )", " . ").replace(is_bracket, " ");
        let lines =
            text.lines().map(|line| if is_prose(line) { line.to_owned() } else { cells(line) });
        return Ok(lines.map(|line| line + "\n").collect());
    }
    let is_syntax = |c: char| is_bracket(c) || c.is_whitespace() || ",;`".contains(c);
    let outside = outside.lines().map(|line| line.trim_matches(is_syntax));
    let mut titles = String::new();
    // What is neither prose nor syntax stays below the rows, to be read as a turn or refused.
    for line in outside.filter(|line| !line.is_empty()) {
        match is_prose(line) || line.contains('=') {
            // The added word makes sure that the next step takes it for prose.
            true => titles.extend(["Title. ", line, "\n\n"]),
            false => lists.push(line.to_owned()),
        }
    }
    Ok(titles + &lists.join("\n"))
}

fn is_bracket(sign: char) -> bool {
    "[](){}".contains(sign)
}

/// The items of a list on one line, without a comma after the last.
fn one_line(list: &str) -> String {
    let list = list.trim().trim_end_matches(',');
    if list.contains(',') {
        return list.replace(['\n', '\t'], " ");
    }
    // NumPy prints strings with no commas between them.
    regex!(r#"("[^"]*"|'[^']*')\s+"#).replace_all(list, "$1,").into_owned()
}
