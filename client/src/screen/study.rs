//! Going back over a finished game.

use ttt_protocol::board::Game;
use ttt_server::engine::coach::{Note, Review};

#[derive(Default)]
pub(super) struct Study {
    /// How many moves are shown, unless it is all of them and no review is being read.
    pub(super) ply: Option<usize>,
    pub(super) review: Reviewing,
}

#[derive(Default)]
pub(super) enum Reviewing {
    #[default]
    NotAsked,
    /// This many moves of that many are done.
    Running(usize, usize),
    Done(Review),
}

impl Study {
    pub(super) fn shown(&self, game: &Game) -> usize {
        self.ply.unwrap_or(usize::MAX).min(game.moves().len())
    }

    pub(super) fn step(&mut self, moves: isize, game: &Game) {
        self.ply = Some(self.shown(game).saturating_add_signed(moves))
            .filter(|&ply| ply < game.moves().len());
    }

    /// Shows the next or the previous mistake, going round.
    pub(super) fn jump(&mut self, forwards: bool) {
        let plies = || self.notes().iter().map(|note| note.ply + 1);
        let next = match self.ply {
            Some(shown) if forwards => plies().find(|&ply| ply > shown),
            Some(shown) => plies().rfind(|&ply| ply < shown),
            None => None,
        };
        self.ply =
            next.or(if forwards { plies().next() } else { plies().next_back() }).or(self.ply);
    }

    pub(super) fn notes(&self) -> &[Note] {
        if let Reviewing::Done(review) = &self.review { &review.notes } else { &[] }
    }

    /// The note on the last move that is shown.
    pub(super) fn note(&self, game: &Game) -> Option<&Note> {
        self.notes().iter().find(|note| note.ply + 1 == self.shown(game))
    }

    /// How many moves to keep for a retry: those shown, less a mistake among them or the last of the game.
    pub(super) fn retry_from(&self, game: &Game) -> usize {
        let shown = self.shown(game);
        let steps_back = self.note(game).is_some() || game.position_after(shown).is_finished();
        shown.saturating_sub(steps_back.into())
    }
}
