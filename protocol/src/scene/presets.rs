//! The boards and clocks that every face offers for a new game.

use serde::Serialize;

/// A board or a clock to pick from a list.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preset {
    /// Its notation, such as `5x5:4` or `3+2`. No clock is the empty text.
    pub value: &'static str,
    /// Its name in the list.
    pub name: &'static str,
    /// What kind of game it makes.
    pub description: &'static str,
}

/// The boards, smallest first.
pub const BOARDS: &[Preset] = &[
    preset("3x3:3", "Classic, 3x3", "The game everyone knows."),
    preset("4x4:4", "4x4, 4 in a row", "A little more room, and hard to win."),
    preset("5x5:4", "5x5, 4 in a row", "A draw, but one slip loses it."),
    preset("6x6:4", "6x6, 4 in a row", "The first player can force a win. Can you?"),
    preset("9x9:5", "9x9, 5 in a row", "Gomoku in a few minutes."),
    preset("15x15:5", "Gomoku, 15x15", "Five in a row, on the full board."),
];

/// No clock, and then the clocks, shortest first.
pub const CLOCKS: &[Preset] = &[
    preset("", "None", "Take as long as you like."),
    preset("1+0", "1 min", "One minute each, for the whole game."),
    preset("3+2", "3 min + 2 s", "Three minutes each, and 2 s more a move."),
    preset("5+3", "5 min + 3 s", "Five minutes each, and 3 s more a move."),
    preset("10+5", "10 min + 5 s", "Ten minutes each, and 5 s more a move."),
];

const fn preset(value: &'static str, name: &'static str, description: &'static str) -> Preset {
    Preset { value, name, description }
}
