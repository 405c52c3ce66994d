//! Keeps other people's text from acting on a terminal or a log.

use unicode_segmentation::UnicodeSegmentation;

/// Enough of a mistyped word to recognise it.
const QUOTE_LENGTH: usize = 24;

/// `text` as one harmless line: line breaks and tabs become spaces, and control characters and
/// direction overrides are dropped. Accents, CJK and emoji stay.
pub fn clean(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| !acts(c)).collect()
}

/// `text` cleaned, shortened and in quotation marks, for an error message.
pub fn quote(text: &str) -> String {
    let cleaned = clean(text.trim());
    let mut signs = cleaned.graphemes(true);
    let shown: String = signs.by_ref().take(QUOTE_LENGTH).collect();
    let more = if signs.next().is_some() { "..." } else { "" };
    format!("\"{shown}{more}\"")
}

/// Whether a terminal would obey or hide `c` rather than show it. The joiners U+200C and U+200D
/// are not among these: emoji and several scripts need them.
fn acts(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' // direction
            | '\u{2060}'..='\u{206F}' // invisible operators, isolates, shaping controls
            | '\u{00AD}' | '\u{200B}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}') // no width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_acts_goes_and_what_shows_stays() {
        assert_eq!(clean("a\x1b[2J\u{9b}\u{202e}b\r\nc\u{2028}d\x07"), "a[2Jb  c d");
        assert_eq!(clean("Zoë 五目 👩‍👩‍👧"), "Zoë 五目 👩‍👩‍👧");
    }

    #[test]
    fn a_long_quotation_is_cut() {
        assert_eq!(quote(&"7".repeat(30)), format!("\"{}...\"", "7".repeat(24)));
    }
}
