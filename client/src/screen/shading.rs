//! Shades each empty cell by where playing it leads.

use ttt_protocol::View;
use ttt_protocol::board::{Cell, Position};
use ttt_server::engine::coach::{Assessment, Outlook};

use crate::coach::Job;

#[derive(Default)]
pub(super) struct Shading {
    pub(super) is_on: bool,
    /// The last position that the coach was asked about, and its answer so far.
    asked: Option<Position>,
    cells: Vec<(Cell, Assessment)>,
}

impl Shading {
    pub(super) fn toggle(&mut self) {
        *self = Self { is_on: !self.is_on, ..Self::default() };
    }
    /// The job that shades the position in view, unless it has been asked for.
    pub(super) fn job(&mut self, view: &View) -> Option<Job> {
        let position =
            self.wanted(view).filter(|&position| self.asked.as_ref() != Some(position))?;
        (self.asked, self.cells) = (Some(position.clone()), Vec::new());
        Some(Job::Shade(position.clone()))
    }

    pub(super) fn learn(&mut self, position: &Position, cells: Vec<(Cell, Assessment)>) {
        if self.asked.as_ref() == Some(position) {
            self.cells = cells;
        }
    }

    pub(super) fn cells(&self, view: &View) -> &[(Cell, Assessment)] {
        if self.wanted(view).is_some_and(|position| self.asked.as_ref() == Some(position)) {
            &self.cells
        } else {
            &[]
        }
    }

    /// What the shading in view means, once there is any.
    pub(super) fn legend(&self, view: &View) -> Option<&'static str> {
        let cells = self.cells(view);
        let is_decided =
            |(_, assessment): &(Cell, Assessment)| assessment.outlook != Outlook::Unclear;
        Some(match cells {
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

    fn wanted<'a>(&self, view: &'a View) -> Option<&'a Position> {
        let table =
            view.table().filter(|table| self.is_on && view.wants_move() && table.is_practice())?;
        Some(table.game.position())
    }
}
