//! A position as a JSON object, such as the solver's own answer.

use serde_json::Value;

use super::error::ReadError;
use super::names;
use super::stated::Stated;

/// The board in a JSON object. Other text is left as it is. A field that `given` overrules is not
/// looked at.
pub(super) fn board(text: &str, given: Stated, stated: &mut Stated) -> Result<String, ReadError> {
    let object = text.trim_start().starts_with('{').then(|| serde_json::from_str(text));
    let Some(Ok(Value::Object(object))) = object else { return Ok(text.to_owned()) };
    let bare = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let fields = object.iter().filter(|(_, value)| !value.is_null());
    let (keys, values): (Vec<String>, Vec<String>) =
        fields.map(|(key, value)| (names::bare(key), bare(value))).unzip();
    let field = |known| names::find(&keys, known).map(|index| &values[index]);
    let board = field(names::BOARD).ok_or(ReadError::NoBoard)?;
    if let Some(turn) = field(names::TURN).filter(|_| given.turn.is_none()) {
        stated.note_turn(turn, board)?;
    }
    if let Some(k) = field(names::K).filter(|_| given.k.is_none()) {
        stated.note_k(k)?;
    }
    for (key, value) in &object {
        stated.note(&format!("{key}, {}", bare(value)))?;
    }
    Ok(board.clone())
}
