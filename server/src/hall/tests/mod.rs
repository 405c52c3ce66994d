//! The hall in virtual time.

mod clocks;
mod fair_play;
mod host;
mod lobby;
mod meeting;
mod offers;
mod playing;
mod presence;
mod simulation;
mod stage;

pub(crate) use stage::Stage;
