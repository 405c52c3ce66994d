//! Shades each empty cell by where playing it leads.

use ttt_protocol::View;
use ttt_protocol::board::{Cell, Position};
use ttt_server::engine::coach::{Assessment, Outlook};

use crate::coach::Job;

/// On a big board, a sign that more cells than this would have only hides the game.
const MOST_SIGNS: usize = 12;

#[derive(Default)]
pub(super) struct Shading {
    pub(super) is_on: bool,
    /// The last position that the coach was asked about, and its answer so far.
    asked: Option<Position>,
    cells: Vec<(Cell, Assessment)>,
    /// The move to mark on a big board.
    hint: Option<Cell>,
    /// Whether so many moves lose that they are not marked.
    hides_losses: bool,
}

impl Shading {
    pub(super) fn toggle(&mut self) {
        *self = Self { is_on: !self.is_on, ..Self::default() };
    }

    /// The job that shades the position in view, unless it has been asked for.
    pub(super) fn job(&mut self, view: &View) -> Option<Job> {
        let position =
            self.wanted(view).filter(|&position| self.asked.as_ref() != Some(position))?;
        *self = Self { is_on: true, asked: Some(position.clone()), ..Self::default() };
        Some(Job::Shade(position.clone()))
    }

    pub(super) fn learn(
        &mut self,
        position: &Position,
        mut cells: Vec<(Cell, Assessment)>,
        hint: Option<Cell>,
    ) {
        if self.asked.as_ref() != Some(position) {
            return;
        }
        for outlook in [Outlook::Winning, Outlook::Drawing, Outlook::Losing] {
            let count = cells.iter().filter(|(_, how)| how.outlook == outlook).count();
            if hint.is_some() && count > MOST_SIGNS {
                self.hides_losses = outlook == Outlook::Losing;
                cells.retain(|(_, how)| how.outlook != outlook);
            }
        }
        (self.cells, self.hint) = (cells, hint);
    }

    /// Two searches may differ, and the mark must not contradict a hint that was asked for.
    pub(super) fn follow_hint(&mut self, cell: Cell) {
        self.hint = self.hint.and(Some(cell));
    }

    pub(super) fn hint(&self, view: &View) -> Option<Cell> {
        self.hint.filter(|_| self.is_current(view))
    }

    pub(super) fn cells(&self, view: &View) -> &[(Cell, Assessment)] {
        if self.is_current(view) { &self.cells } else { &[] }
    }

    /// What the shading in view means, once there is any.
    pub(super) fn legend(&self, view: &View) -> Option<&'static str> {
        let cells = self.cells(view);
        let is_decided =
            |(_, assessment): &(Cell, Assessment)| assessment.outlook != Outlook::Unclear;
        Some(match cells {
            _ if self.hint(view).is_some() => {
                match (self.hides_losses, cells.iter().any(is_decided)) {
                    (true, _) => "! is the hint. Too many other moves lose to mark them all.",
                    (false, true) => {
                        "! is the hint. Others may win (+), draw (=) or lose (-); bold is proved."
                    }
                    (false, false) => "! is the hint. No other move stands out.",
                }
            }
            [] => return None,
            _ if !cells.iter().any(is_decided) => {
                "Nothing to shade: no move is known to win, draw or lose."
            }
            _ if cells.iter().all(|(_, assessment)| assessment.proved) => {
                "Each move leads to a win (+), a draw (=) or a loss (-)."
            }
            _ => "Win (+), draw (=) or loss (-), where known. Only bold ones are proved.",
        })
    }

    fn is_current(&self, view: &View) -> bool {
        self.wanted(view).is_some_and(|position| self.asked.as_ref() == Some(position))
    }

    fn wanted<'a>(&self, view: &'a View) -> Option<&'a Position> {
        let table =
            view.table().filter(|table| self.is_on && view.wants_move() && table.is_practice())?;
        Some(table.game.position())
    }
}
