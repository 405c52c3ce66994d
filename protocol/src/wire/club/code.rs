//! The secret that makes a device a player.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::syllables;

/// A sign-in code, such as `bako-rimu-tesa-lovi-nade-fusi`.
#[derive(Clone, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct PlayerCode(String);

impl PlayerCode {
    /// Six words are 70 bits.
    const WORDS: usize = 6;

    /// A code that nobody can guess.
    pub fn random() -> Self {
        Self(syllables::random(Self::WORDS))
    }
}

/// Reads a code in any case and with any spacing, alone or as it is shown in a line or a link.
impl FromStr for PlayerCode {
    type Err = PlayerCodeError;

    fn from_str(text: &str) -> Result<Self, PlayerCodeError> {
        let words = text.rsplit([':', '=']).next().unwrap_or(text);
        syllables::read(words, Self::WORDS).map(Self).ok_or(PlayerCodeError)
    }
}

impl fmt::Display for PlayerCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Keeps the secret out of logs.
impl fmt::Debug for PlayerCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PlayerCode(..)")
    }
}

/// Text that is no sign-in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is no sign-in code; a code is six words of four letters, so check each one")]
pub struct PlayerCodeError;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed_or_pasted() {
        let code = "bako-rimu-tesa-lovi-nade-fusi";
        for text in [
            "Bako Rimu tesa lovi  nade fusi.\r\n",
            "\u{feff}BAKORIMUTESALOVINADEFUSI",
            "Code: bako–rimu–tesa–lovi–nade–fusi",
            "http://a:1/#signin=bako-rimu-tesa-lovi-nade-fusi",
        ] {
            assert_eq!(text.parse::<PlayerCode>().unwrap().to_string(), code);
        }
        for slip in [&code[1..], &code.replace('l', "1"), &format!("{code}-bako"), ""] {
            assert_eq!(slip.parse::<PlayerCode>(), Err(PlayerCodeError));
        }
        let random = PlayerCode::random();
        assert_eq!(random.to_string().parse(), Ok(random));
    }
}
