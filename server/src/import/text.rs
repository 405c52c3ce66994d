//! From bytes to lines, fields and words, before any of them has a meaning.

use anstream::adapter::strip_str;
use encoding_rs::{Encoding, UTF_8};

/// Signs that pass for X and O, among them Cyrillic and Greek letters.
const CROSSES: &str = "ХхΧχ×✕✖✗✘❌❎╳●";
const NOUGHTS: &str = "ОоΟο○◯〇⭕🅾";
const DOTS: &str = "·•・□▢☐◻◽▫⬜";
/// How far into a file the first node of SGF is looked for.
const HEAD_BYTES: usize = 1 << 14;

/// `bytes` as text with `\n` line ends. The encoding is that of a byte order mark, or else the one
/// that SGF names, or else UTF-8.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = sgf_charset(bytes).unwrap_or(UTF_8).decode(bytes);
    printable(text.as_bytes()).replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that `CA[]` names, if `bytes` are SGF and their first node has that property.
fn sgf_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(bytes.get(..HEAD_BYTES).unwrap_or(bytes));
    let property = regex!(r"(?ms)^\s*\(\s*;(?:[\w\s]*\[(?:\\.|[^\]])*\])*?\s*CA\s*\[([^\]]*)");
    // A name that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(property.captures(&head)?[1].as_bytes()).map(Encoding::output_encoding)
}

/// `utf8` without colour codes and control characters. As NULs go too, ASCII that was saved as
/// UTF-16 with no byte order mark comes out right.
pub(super) fn printable(utf8: &[u8]) -> String {
    strip_str(&String::from_utf8_lossy(utf8)).collect()
}

/// `text` with look-alikes, emoji and box drawing replaced by ASCII, and invisible signs removed.
pub(super) fn plain(text: &str) -> String {
    let ascii = |c: char| {
        Some(match c {
            '\n' | '\t' | ' '..='~' => c,
            _ if CROSSES.contains(c) => 'X',
            _ if NOUGHTS.contains(c) => 'O',
            _ if DOTS.contains(c) => '.',
            '‐'..='―' | '−' => '-',
            '│' | '┃' | '║' | '¦' => '|',
            '─' | '━' | '═' => '=',
            '┌'..='╋' | '╒'..='╰' => '+',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
            '\u{200B}'..='\u{200F}' | '\u{20E3}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => None?,
            '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            _ if c.is_whitespace() => ' ',
            _ => c,
        })
    };
    // Phones and word processors turn three dots into one sign, and shells leave `\n` as typed.
    text.replace("\\n", "\n").replace('…', "...").chars().filter_map(ascii).collect()
}

/// The fields of one record of a table, without their quotation marks but with their spaces.
pub(super) fn fields(record: &str, delimiter: char) -> Vec<String> {
    // The `csv` crate is slow to start, and is needed only where quotation marks hide something.
    let parts: Vec<&str> = record.trim_end_matches('\n').split(delimiter).map(unquote).collect();
    if !parts.iter().any(|part| part.contains('"')) {
        return parts.into_iter().map(str::to_owned).collect();
    }
    // To the `csv` crate, a quotation mark after a space opens nothing.
    let record = record.trim_start_matches(' ');
    let record = record.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
    let mut table = csv::ReaderBuilder::new();
    let table = table.has_headers(false).delimiter(delimiter as u8).from_reader(record.as_bytes());
    let fields = table.into_records().flatten().next().unwrap_or_default();
    fields.iter().map(|field| unquote(field).to_owned()).collect()
}

/// The first of `delimiters` that divides `record`, or else a space.
pub(super) fn delimiter(record: &str, delimiters: &[char]) -> char {
    let record = record.trim_end();
    let divides = |&delimiter: &char| {
        record.contains(delimiter) && (!record.contains('"') || fields(record, delimiter).len() > 1)
    };
    delimiters.iter().copied().find(divides).unwrap_or(' ')
}

/// As [`fields`], where a run of spaces is one delimiter.
pub(super) fn columns(record: &str, delimiter: char) -> Vec<String> {
    let mut columns = fields(record, delimiter);
    columns.retain(|column| delimiter != ' ' || !column.is_empty());
    columns
}

/// `text` without one pair of quotation marks round all of it.
pub(super) fn unquote(text: &str) -> &str {
    let mut signs = text.trim().chars();
    let quote = signs.next().filter(|sign| matches!(sign, '"' | '\'' | '`'));
    let inside = |quote| signs.as_str().strip_suffix(quote).filter(|it| !it.contains(quote));
    quote.and_then(inside).unwrap_or(text)
}

/// `name` without case, spaces or punctuation, so that `To move` and `to_move` are one.
pub(super) fn bare(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether `word` is in `list`, whose words stand between spaces.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&it| it == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// The index in `names`, which are [`bare`], of the earliest word of `list` that is there.
pub(super) fn find_name(names: &[String], list: &str) -> Option<usize> {
    list.split(' ').find_map(|known| names.iter().position(|name| name == known))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The regular expression with this constant pattern, compiled on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        #[allow(clippy::expect_used, reason = "no input is part of a pattern")]
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}
pub(super) use regex;
