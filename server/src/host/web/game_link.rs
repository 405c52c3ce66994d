//! A game or a position in a link's fragment, such as `#analyse=3x3:3,b2-a1` or
//! `#analyse=X../.O./...+x+3`. Links are kept and passed on, so this form must stay readable.

use std::error::Error;

use ttt_protocol::board::{Cell, Game, Mark, Position, Rules};

pub(super) const START: &str = "#analyse=";

pub(super) fn write(start: &Position, moves: &[Cell]) -> String {
    let mut link = match *start == Position::empty(start.rules(), Mark::X) {
        true => format!("{START}{}", start.rules()),
        false => format!("{START}{start}").replace(' ', "+"),
    };
    for (ply, cell) in moves.iter().enumerate() {
        link += &format!("{}{cell}", if ply == 0 { ',' } else { '-' });
    }
    link
}

/// Reads what follows [`START`].
pub(super) fn read(text: &str) -> Result<Game, String> {
    let game = || -> Result<Game, Box<dyn Error>> {
        let (start, moves) = text.split_once(',').unwrap_or((text, ""));
        let mut game = Game::new(match start.contains('/') {
            true => start.replace('+', " ").parse()?,
            false => Position::empty(start.parse::<Rules>()?.playable()?, Mark::X),
        });
        for cell in moves.split_terminator('-') {
            game.play(cell.parse()?)?;
        }
        Ok(game)
    };
    game().map_err(|cause| format!("that link is damaged: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_back_whole() {
        for link in ["3x3:3", "15x15:5=,h8-i9", "X../.O./...+x+3", ".../.../...+o+3,b2"] {
            let game = read(link).unwrap();
            assert_eq!(write(game.start(), game.moves()), format!("{START}{link}"));
        }
    }

    #[test]
    fn a_damaged_link_is_refused_with_its_cause() {
        assert_eq!(read("3x3:3,b2-b2").unwrap_err(), "that link is damaged: b2 is taken by X");
        assert!(read("X../.O./.").is_err() && read("3x3:3,b").is_err() && read("").is_err());
    }
}
