//! What the name of a JSON field or a column says that it holds.

/// Names for a whole board, the surest first.
pub(in crate::import) const BOARD: &[&str] = &["position", "board", "grid", "cells", "rows"];

/// Names for the side to move, the surest first: beside `turn`, `player` is something else.
pub(in crate::import) const TURN: &[&str] = &[
    "turn",
    "tomove",
    "toplay",
    "sidetomove",
    "playertomove",
    "whoseturn",
    "currentturn",
    "nextturn",
    "playerturn",
    "nextplayer",
    "currentplayer",
    "activeplayer",
    "xisnext",
    "mover",
    "next",
    "player",
    "side",
];

/// Names for the length of a winning line.
pub(in crate::import) const K: &[&str] = &["k", "inarow", "winlength", "connect"];

/// `name` without case, spaces or punctuation, so that `To move` and `to_move` are one.
pub(in crate::import) fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The index in `names`, which are bare, of the surest of `known`.
pub(in crate::import) fn find(names: &[String], known: &[&str]) -> Option<usize> {
    known.iter().find_map(|known| names.iter().position(|name| name == known))
}
