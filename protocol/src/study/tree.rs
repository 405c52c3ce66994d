//! The lines that have been tried in a game, and which move of them is shown.

use crate::board::{Cell, Game, MoveError};

/// With more lines than this, the oldest is forgotten.
const MOST_LINES: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// Each is a whole list of moves from the game's start, and none is the start of another.
    pub(crate) lines: Vec<Vec<Cell>>,
    /// The index of the line that is followed, or `None` for the game itself.
    pub(crate) followed: Option<usize>,
    /// How many of its moves are shown, or `None` for the game as it stands.
    pub(crate) cursor: Option<usize>,
}

impl Tree {
    /// The moves of the line that is followed in `game`.
    pub(crate) fn moves<'a>(&'a self, game: &'a Game) -> &'a [Cell] {
        self.followed.and_then(|index| self.lines.get(index)).map_or(game.moves(), Vec::as_slice)
    }

    /// The line that is followed, as far as the cursor.
    pub(crate) fn shown(&self, game: &Game) -> Game {
        let moves = self.moves(game).iter().take(self.cursor.unwrap_or(usize::MAX));
        let mut shown = Game::new(game.start().clone());
        moves.take_while(|&&cell| shown.play(cell).is_ok()).for_each(drop);
        shown
    }

    /// Shows the game itself, after this many moves.
    pub(crate) fn show_game(&mut self, cursor: Option<usize>) {
        (self.followed, self.cursor) = (None, cursor);
    }

    /// Shows the position after `cell`, which begins a new line unless one has that move.
    pub(crate) fn play(&mut self, game: &Game, cell: Cell) -> Result<(), MoveError> {
        let mut shown = self.shown(game);
        shown.play(cell)?;
        let moves = shown.moves();
        self.cursor = Some(moves.len());
        if game.moves().starts_with(moves) {
            self.followed = None;
        } else if !self.moves(game).starts_with(moves) {
            self.followed =
                self.lines.iter().position(|line| line.starts_with(moves)).or_else(|| {
                    self.lines.retain(|line| !moves.starts_with(line));
                    self.lines.drain(..(self.lines.len() + 1).saturating_sub(MOST_LINES));
                    self.lines.push(moves.to_vec());
                    Some(self.lines.len() - 1)
                });
        }
        Ok(())
    }

    /// Plays `moves` from the game's start, as far as they are legal.
    pub(crate) fn add(&mut self, game: &Game, moves: &[Cell]) {
        self.show_game(Some(0));
        let _ = moves.iter().try_for_each(|&cell| self.play(game, cell));
    }
}

/// How many moves `line` shares with `game`, before it branches off.
pub(crate) fn shared(line: &[Cell], game: &Game) -> usize {
    line.iter().zip(game.moves()).take_while(|(one, other)| one == other).count()
}
