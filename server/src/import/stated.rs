//! What a text says of the turn and K, in words or in named fields.

use std::sync::LazyLock;

use regex_lite::Regex;
use ttt_protocol::board::Mark;
use ttt_protocol::text::quote;

use super::error::{ReadError, refuse};
use super::text::{plain, regex};

/// Names of a field or column for the whole board, the surest first.
pub(super) const BOARD_NAMES: &str = "position board grid cells rows";
/// The same for the side to move. A vague name such as `player` counts only if no surer one is there.
pub(super) const TURN_NAMES: &str = "turn tomove toplay sidetomove playertomove whoseturn \
    currentturn nextturn playerturn nextplayer currentplayer activeplayer xisnext mover next \
    player side";
/// The same for the length of a winning line.
pub(super) const K_NAMES: &str = "k inarow winlength connect";

/// A clause counts only if these phrases make up all of it, but for a caption that ends in a colon.
/// They are taken out in this order. S is a side, N a number, and an apostrophe counts as a space.
const PHRASES: [(Meaning, &str); 14] = [
    (Meaning::First, "S (to |is |was )?(move[sd]? |play(s|ed)? |goes |went )?first"),
    (Meaning::First, "S (starts|started|begins|began|to start)|first (player |move )?(: )?S"),
    (Meaning::Turn, "S (is )?to (move|play|go)|S (s )?turn|S s move"),
    (Meaning::Turn, "S (is |moves |plays |goes )?next|S moves"),
    (Meaning::Turn, "(next|current|active|whose|player) ?(turn|player|move) (: )?S"),
    (Meaning::Turn, "((side |player |next )?to ?(move|play)|turn|next) (: )?S|(player|side) : S"),
    (Meaning::Exact, "exact(ly)?( N( in a row)?( wins)?)?|standard gomoku"),
    (Meaning::K, r"k (: )?N|N in a row( wins)?|(in a row|win ?length|\d+x\d+) : N"),
    (Meaning::Size, r"\d+x\d+"),
    (Meaning::OtherRule, "renju|caro"),
    (Meaning::Gomoku, "gomoku"),
    (
        Meaning::Nothing,
        "(and|to) (wins?|draw|move|play)( in N( moves)?)?|(first to|you) (get|need)",
    ),
    (Meaning::Nothing, "(game|puzzle|board)( N)?|it i?s|and|with|now|player|get|freestyle|rules?"),
    (Meaning::Nothing, "tic tac toe|here|in this position"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Turn,
    First,
    K,
    Exact,
    Size,
    Gomoku,
    OtherRule,
    Nothing,
}

static PATTERNS: LazyLock<Vec<(Meaning, Regex)>> = LazyLock::new(|| {
    let compile = |&(meaning, phrase): &(Meaning, &str)| {
        let phrase = phrase.replace('S', "[xo]").replace('N', r"(\d+|two|three|four|five|six)");
        Some((meaning, Regex::new(&format!(r"\b({phrase})\b")).ok()?))
    };
    PHRASES.iter().filter_map(compile).collect()
});

/// What a text says besides its cells or moves.
#[derive(Clone, Default)]
pub(super) struct Stated {
    pub(super) turn: Option<Mark>,
    /// The side that began the game.
    pub(super) first: Option<Mark>,
    pub(super) k: Option<usize>,
    /// Whether a longer line than K does not win.
    pub(super) exact: Option<bool>,
    pub(super) size: Option<(usize, usize)>,
    pub(super) is_gomoku: bool,
    /// Whether `turn` is the side to move after a list of moves, rather than before it.
    pub(super) turn_follows_moves: bool,
    /// Whether the text is one record of a batch.
    pub(super) is_batch: bool,
    /// What the user should know of how the text was read.
    pub(super) notes: Vec<String>,
}

impl Stated {
    /// Obeys each clause of `line` that is in the table, and notes the others that seem meant to be.
    /// Returns whether any was obeyed.
    pub(super) fn read(&mut self, line: &str) -> Result<bool, ReadError> {
        // A line of two fields, such as `turn,O`, is a name and its value.
        let line = line.replace(" - ", ", ");
        let line =
            regex!(r"(?i)((\bk|\dx\d+|length|row)\W{0,4}\d+) ?=").replace(&line, "$1, exactly,");
        let line = regex!(r"(?i)^\W*([a-z ]+)[,;\t]\W*([xo]|\d+)\W*$").replace(&line, "$1: $2");
        // Punctuation ends a clause, but not a colon before a value, nor the bracket after `(O`.
        let clauses = regex!(r"(?i)(\([xo]\))?([:=]\W*([xo]|[a-z]?\d+)\b|[^:=,;\t|.!?(){}\[\]])+");
        let mut is_obeyed = false;
        for clause in clauses.find_iter(&line).map(|clause| clause.as_str()) {
            // A hyphen before a digit is part of a word, as in `K-2`.
            let lower = clause.to_lowercase().replace('=', ":");
            let words = regex!(r":|(-\d|[^[:punct:]\s])+").find_iter(&lower);
            let words = words.map(|word| word.as_str()).collect::<Vec<_>>().join(" ");
            let (mut rest, mut phrases) = (words.clone(), Vec::new());
            for (meaning, pattern) in PATTERNS.iter() {
                phrases
                    .extend(pattern.find_iter(&rest).map(|it| (*meaning, it.as_str().to_owned())));
                rest = pattern.replace_all(&rest, "").into_owned();
            }
            if rest.trim_end().chars().last().is_none_or(|last| last == ':') {
                for (meaning, phrase) in phrases {
                    self.obey(meaning, &phrase)?;
                    is_obeyed |= meaning != Meaning::Nothing;
                }
            } else if speaks_of_turn_or_k(&words) {
                let advice = r#"the turn and K are written as "O to move" and "K = 4", or "exactly 4 in a row""#;
                self.notes.push(format!("{} was ignored; {advice}", quote(clause)));
            }
        }
        Ok(is_obeyed)
    }

    fn obey(&mut self, meaning: Meaning, phrase: &str) -> Result<(), ReadError> {
        let side = phrase.split(' ').find_map(|word| word.parse().ok());
        self.size = phrase.split(' ').find_map(size).or(self.size);
        match meaning {
            Meaning::Turn => self.add(side, None)?,
            Meaning::First => agree(&mut self.first, side, "the side that began")?,
            Meaning::K => self.add(None, phrase.split(' ').find_map(count))?,
            Meaning::Exact => {
                self.is_gomoku |= phrase.ends_with("gomoku");
                self.add(None, phrase.split(' ').find_map(count))?;
                self.add_rule(Some(true))?;
            }
            Meaning::Gomoku => self.is_gomoku = true,
            Meaning::OtherRule => return Err(ReadError::OtherRule(quote(phrase))),
            Meaning::Size | Meaning::Nothing => {}
        }
        Ok(())
    }

    /// Takes the values of the fields that are named as the turn and K, which may be blank. A number
    /// is a side only as it is one in `board`, since it may as well count the turns.
    pub(super) fn add_fields(&mut self, turn: &str, k: &str, board: &str) -> Result<(), ReadError> {
        let whole = |value| {
            let value = plain(value);
            value.trim().trim_end_matches('0').strip_suffix('.').unwrap_or(value.trim()).to_owned()
        };
        let is_numeric = || regex!("^([^XOxo]|None)*[012]([^XOxo]|None)*$").is_match(&plain(board));
        let side = match whole(turn).as_str() {
            "1" if is_numeric() => Some(Mark::X),
            "2" if is_numeric() && !board.contains("-1") => Some(Mark::O),
            "-1" if is_numeric() && !board.contains('2') => Some(Mark::O),
            side => side.parse().ok(),
        };
        let length = k.trim_end().strip_suffix('=');
        self.add_rule(length.map(|_| true))?;
        match (side, count(&whole(length.unwrap_or(k)))) {
            (None, _) if !turn.trim().is_empty() => {
                refuse!("{} is no side; use x or o", quote(turn))
            }
            (_, None) if !k.trim().is_empty() => refuse!("{} is no value for K", quote(k)),
            (turn, k) => self.add(turn, k),
        }
    }

    /// Takes a turn and a K, which must agree with those that are known.
    pub(super) fn add(&mut self, turn: Option<Mark>, k: Option<usize>) -> Result<(), ReadError> {
        agree(&mut self.turn, turn, "the turn").and(agree(&mut self.k, k, "K"))
    }

    /// Takes whether the rule is `exact`, which must agree with what is known.
    pub(super) fn add_rule(&mut self, exact: Option<bool>) -> Result<(), ReadError> {
        agree(&mut self.exact, exact, "the rule on longer lines")
    }
}

fn agree<T: Copy + Eq>(old: &mut Option<T>, new: Option<T>, name: &str) -> Result<(), ReadError> {
    if new.is_some_and(|new| *old.get_or_insert(new) != new) {
        refuse!("the text gives two different values for {name}");
    }
    Ok(())
}

fn speaks_of_turn_or_k(words: &str) -> bool {
    regex!(r"\b(x|o|black|white|crosses|noughts)\b").is_match(words)
        && regex!(r"\b(turn|move[sd]?|play(s|ed)?|go|goes|next|first|starts)\b").is_match(words)
        || regex!(r"\b(gomoku|renju|overline|rules? : standard|to move|in a (row|line)|(k|connect) (: |is )?\d)")
            .is_match(words)
}

fn count(word: &str) -> Option<usize> {
    let spelt = ["two", "three", "four", "five", "six"].iter().position(|&name| name == word);
    spelt.map(|index| index + 2).or_else(|| word.parse().ok())
}

/// The width and height in a word such as `15x15`.
pub(super) fn size(word: &str) -> Option<(usize, usize)> {
    let (width, height) = word.split_once(['x', 'X'])?;
    width.parse().ok().zip(height.parse().ok())
}
