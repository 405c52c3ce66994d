//! Text that people supply. Each type is cleaned and bounded whether it is parsed or decoded.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::Level;
use crate::board::Mark;
use crate::safe_text::clean;
use crate::syllables;

/// Bounds the bytes as well, since one character can carry any number of accents.
const BYTES_PER_CHARACTER: usize = 8;

/// A player's name: up to [`Name::MAX`] characters, safe to print.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Name(Arc<str>);

/// A chat message: one line of up to [`Chat::MAX`] characters, safe to print.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Chat(Box<str>);

/// The word that friends meet by: up to [`RoomWord::MAX`] characters, kept in lower case.
#[derive(Clone, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct RoomWord(Box<str>);

/// A server's password: up to [`Password::MAX`] characters. Spaces round it don't count.
#[derive(Clone, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Password(Box<str>);

impl Name {
    /// The most characters in a name.
    pub const MAX: usize = 24;

    /// The name of a built-in bot.
    pub fn of_bot(level: Level) -> Self {
        Self(format!("{level} bot").into())
    }

    /// The name of one side in hot seat.
    pub fn of_side(mark: Mark) -> Self {
        Self(format!("Player {mark}").into())
    }

    /// The name of a player who has yet to choose one.
    #[doc(hidden)]
    pub fn of_number(number: u64) -> Self {
        Self(format!("Player {number}").into())
    }

    /// What stands in place of the name of a player who has been deleted.
    #[doc(hidden)]
    pub fn of_deleted() -> Self {
        Self("Deleted player".into())
    }

    /// What stands in place of the name of anyone whom a tournament's organiser has removed.
    #[doc(hidden)]
    pub fn of_removed() -> Self {
        Self("Removed entrant".into())
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// As much of this name as fits before a space and a short `ending`.
    #[doc(hidden)]
    pub fn followed_by(&self, ending: &str) -> Self {
        let starts =
            (1..Self::MAX).rev().map(|n| String::from_iter(self.0.graphemes(true).take(n)));
        let mut names =
            starts.filter_map(|start| format!("{} {ending}", start.trim()).parse().ok());
        // One character with enough accents leaves no room at all.
        names.next().unwrap_or_else(|| Self(format!("Player {ending}").into()))
    }
}

/// The name of someone who gave none.
impl Default for Name {
    fn default() -> Self {
        Self("Guest".into())
    }
}

impl Chat {
    /// The most characters in a message.
    pub const MAX: usize = 200;

    /// The message as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl RoomWord {
    /// The most characters in a room word.
    pub const MAX: usize = 64;
    /// Four words are 47 bits.
    const RANDOM_WORDS: usize = 4;

    /// A word that nobody can guess, such as `bako-rimu-tesa-lovi`.
    pub fn random() -> Self {
        Self(syllables::random(Self::RANDOM_WORDS).into())
    }

    /// A word for a tournament, such as `bako-rimu`, which a class can copy from a projector.
    #[doc(hidden)]
    pub fn short() -> Self {
        Self(syllables::random(2).into())
    }

    /// Whether it was made for an invitation, rather than agreed on by friends.
    pub(crate) fn looks_random(&self) -> bool {
        syllables::read(&self.0, Self::RANDOM_WORDS).is_some()
    }
}

impl Password {
    /// The most characters in a password.
    pub const MAX: usize = 128;
}

impl FromStr for Password {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        bounded(text, "a password", Self::MAX).map(Self)
    }
}

impl FromStr for Name {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        bounded(text, "a name", Self::MAX).map(|name| Self(name.into()))
    }
}

impl FromStr for Chat {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        bounded(text, "a message", Self::MAX).map(Self)
    }
}

impl FromStr for RoomWord {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        // By way of upper case, so that "straße" meets "STRASSE". Nothing may be left for a second
        // reading to change, since a client's word is read twice and a guest's only once.
        let folded = clean(text).to_lowercase().to_uppercase().to_lowercase();
        bounded(&folded, "a room word", Self::MAX).map(Self)
    }
}

fn bounded(text: &str, what: &'static str, limit: usize) -> Result<Box<str>, WordsError> {
    let cleaned = clean(text);
    let text = cleaned.trim();
    if text.width() == 0 {
        Err(WordsError::Empty(what))
    } else if text.len() > limit * BYTES_PER_CHARACTER || text.graphemes(true).count() > limit {
        Err(WordsError::TooLong(what, limit))
    } else {
        Ok(text.into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Chat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for RoomWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Keeps the password out of logs.
impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

/// Keeps the word out of logs.
impl fmt::Debug for RoomWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RoomWord(..)")
    }
}

/// Why text is no name, message or room word. Each variant says which was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordsError {
    /// Nothing in it shows.
    #[error("{0} cannot be empty")]
    Empty(&'static str),
    /// It is over this many characters.
    #[error("{0} is too long; the limit is {1} characters")]
    TooLong(&'static str, usize),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_cleans_as_parsing_does() {
        let name: Name = serde_json::from_str(r#"" A\u001b[31m\nda\u202e ""#).unwrap();
        assert_eq!(name.as_str(), "A[31m da");
    }

    #[test]
    fn length_counts_what_people_see_but_bytes_are_bounded() {
        assert!("五".repeat(Name::MAX).parse::<Name>().is_ok());
        assert_eq!(
            "a".repeat(Name::MAX + 1).parse::<Name>(),
            Err(WordsError::TooLong("a name", Name::MAX))
        );
        assert!(format!("a{}", "\u{301}".repeat(200)).parse::<Name>().is_err());
        assert_eq!("\u{200d}\x07 ".parse::<Name>(), Err(WordsError::Empty("a name")));
    }

    #[test]
    fn a_long_name_makes_room_for_an_ending() {
        let name: Name = "五".repeat(Name::MAX).parse().unwrap();
        assert_eq!(name.followed_by("12").as_str(), "五".repeat(Name::MAX - 3) + " 12");
        assert_eq!(Name::default().followed_by("2").as_str(), "Guest 2");
        let heavy: Name = format!("a{}", "\u{301}".repeat(95)).parse().unwrap();
        assert_eq!(heavy.followed_by("2").as_str(), "Player 2");
    }

    #[test]
    fn a_random_room_word_has_at_least_40_bits() {
        use std::collections::HashSet;
        let words: Vec<String> = (0..2000).map(|_| RoomWord::random().to_string()).collect();
        let choices =
            |at| words.iter().map(|word| word.as_bytes()[at]).collect::<HashSet<_>>().len();
        let bits: f64 = (0..words[0].len()).map(|at| (choices(at) as f64).log2()).sum();
        assert!(bits >= 40.0 && words.iter().collect::<HashSet<_>>().len() > 1990, "{bits}");
    }

    #[test]
    fn room_words_ignore_case() {
        assert_eq!("Straße ".parse::<RoomWord>(), "STRASSE".parse());
    }

    #[test]
    fn a_room_word_is_the_same_however_often_it_is_read() {
        let letters = ('A'..=char::MAX).filter(|c| c.is_lowercase() || c.is_uppercase());
        for text in letters.map(|letter| format!("a\0{letter}")) {
            let word: RoomWord = text.parse().unwrap();
            assert_eq!(word.to_string().parse(), Ok(word), "{text}");
        }
    }
}
