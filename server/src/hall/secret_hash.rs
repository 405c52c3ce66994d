//! Secrets in the only form that the server keeps them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use ttt_protocol::wire::club::PlayerCode;
use ttt_protocol::wire::{Password, RoomWord, Token};

/// The first 128 bits of the SHA-256 of a token, a sign-in code or a room word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SecretHash(u64, u64);

impl SecretHash {
    pub(super) fn of_token(token: Token) -> Self {
        Self::of("ttt token ", &token.0)
    }

    /// What a guest is known by in a tournament. Its seats are found through it, and not by token.
    pub(super) fn of_entry(token: Token) -> Self {
        Self::of("ttt entry ", &token.0)
    }

    pub(super) fn of_code(code: &PlayerCode) -> Self {
        Self::of("ttt player ", code.to_string().as_bytes())
    }

    pub(crate) fn of_word(word: &RoomWord) -> Self {
        Self::of("ttt room ", word.to_string().as_bytes())
    }

    /// Whether two passwords are the same, in a time that tells nothing of either.
    pub(crate) fn is_same_password(one: &Password, other: &Password) -> bool {
        let [one, other] =
            [one, other].map(|it| Self::of("ttt password ", it.to_string().as_bytes()));
        [one.0, one.1].ct_eq(&[other.0, other.1]).into()
    }

    pub(crate) fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.0) << 64 | u128::from(self.1)).to_be_bytes()
    }

    fn of(kind: &str, secret: &[u8]) -> Self {
        let digest = Sha256::new().chain_update(kind).chain_update(secret).finalize();
        let half =
            |start: usize| u64::from_be_bytes(std::array::from_fn(|index| digest[start + index]));
        Self(half(0), half(8))
    }
}
