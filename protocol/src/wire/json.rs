//! A part of a message that describes itself, and so can grow without a new wire version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A value that goes on the wire as a string of JSON. A reader ignores fields that it doesn't know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Json<T>(pub Box<T>);

impl<T> From<T> for Json<T> {
    fn from(value: T) -> Self {
        Self(Box::new(value))
    }
}

impl<T: Serialize> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(&self.0).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        serde_json::from_str(&text).map(Self).map_err(de::Error::custom)
    }
}

/// For leaving a field out of JSON that is written several times for every game.
#[doc(hidden)]
pub fn is_default<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}
