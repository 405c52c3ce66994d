//! The boards, openings and clocks that every face offers for a new game.

use serde::Serialize;

use crate::board::Opening;

/// A board, an opening or a clock to pick from a list.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preset {
    /// Its notation, such as `5x5:4` or `3+2`. No clock is the empty text.
    pub value: &'static str,
    /// Its name in the list.
    pub name: &'static str,
    /// What kind of game it makes.
    pub description: &'static str,
    /// The opening that a board comes with.
    #[serde(skip_serializing_if = "Opening::is_none")]
    #[cfg_attr(test, ts(as = "Option<Opening>", optional))]
    pub opening: Opening,
}

/// The boards, smallest first.
pub const BOARDS: &[Preset] = &[
    Preset::new("3x3:3", "Classic, 3x3", "The game everyone knows. Careful players draw."),
    Preset::new("4x4:4", "4x4, 4 in a row", "A little more room, and hard to win."),
    Preset::new("5x5:4", "5x5, 4 in a row", "A draw, but one slip loses it."),
    Preset::new("6x6:4", "6x6, 4 in a row", "The first player can force a win. Can you?"),
    Preset::new("7x7:4", "Quick, 7x7", "Two minutes, and either side can win.").with(Opening::Even),
    Preset::new("9x9:5", "9x9, 5 in a row", "Gomoku in a few minutes. Often a draw."),
    Preset::new("15x15:5", "Gomoku, 15x15", "Five in a row. The first player has the edge."),
    Preset::new("15x15:5=", "Championship", "Gomoku made fair: swap2, and exactly five.")
        .with(Opening::Swap2),
];

/// The ways to start.
pub const OPENINGS: &[Preset] = &[
    Preset::new("none", "Empty board", "Whoever moves first has the edge."),
    Preset::new("even", "Even start", "A few marks. Even for people, not for a solver."),
    Preset::new("swap2", "Swap2", "One places three marks; the other picks a side."),
];

/// No clock, and then the clocks, shortest first.
pub const CLOCKS: &[Preset] = &[
    Preset::new("", "None", "Take as long as you like."),
    Preset::new("1+0", "1 min", "One minute each, for the whole game."),
    Preset::new("3+2", "3 min + 2 s", "Three minutes each, and 2 s more a move."),
    Preset::new("5+3", "5 min + 3 s", "Five minutes each, and 3 s more a move."),
    Preset::new("10+5", "10 min + 5 s", "Ten minutes each, and 5 s more a move."),
];

impl Preset {
    /// One that comes with no opening.
    pub const fn new(value: &'static str, name: &'static str, description: &'static str) -> Self {
        Self { value, name, description, opening: Opening::None }
    }

    const fn with(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }
}
