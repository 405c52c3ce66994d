//! Random words that are easy to read out and to type, such as `bako-rimu`.

use rand::random_range;

/// Letters that are hard to mistake when they are read out.
const CONSONANTS: &[u8] = b"bdfhklmnrstv";
const VOWELS: &[u8] = b"aeiou";
/// A word is two syllables of 60 kinds each, and so nearly 12 bits.
const WORD: [&[u8]; 4] = [CONSONANTS, VOWELS, CONSONANTS, VOWELS];

/// This many random words, joined by hyphens.
pub(crate) fn random(words: usize) -> String {
    let letter = |letters: &[u8]| char::from(letters[random_range(..letters.len())]);
    Vec::from_iter((0..words).map(|_| String::from_iter(WORD.map(letter)))).join("-")
}

/// Spells `text` as [`random`] would, if its letters make this many words. Its case, and whatever
/// stands between its letters, do not count.
pub(crate) fn read(text: &str, words: usize) -> Option<String> {
    let letters = Vec::from_iter(text.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
    let fits = |(&letter, kind): (&char, &&[u8])| kind.iter().any(|&it| char::from(it) == letter);
    (letters.len() == words * WORD.len() && letters.iter().zip(WORD.iter().cycle()).all(fits))
        .then(|| Vec::from_iter(letters.chunks(WORD.len()).map(String::from_iter)).join("-"))
}
