//! The secret that holds a seat.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// 128 secret bits, written as 32 hex digits. Draw them from a secure generator.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub [u8; 16]);

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// Keeps the secret out of logs.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl FromStr for Token {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Self, TokenError> {
        let digits = Some(text.trim()).filter(|digits| digits.len() == 32).ok_or(TokenError)?;
        u128::from_str_radix(digits, 16)
            .map(|bits| Self(bits.to_be_bytes()))
            .map_err(|_| TokenError)
    }
}

/// Text that is no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is 32 hex digits")]
#[non_exhaustive]
pub struct TokenError;
