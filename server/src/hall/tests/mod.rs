//! The hall in virtual time.

mod clocks;
mod meeting;
mod offers;
mod playing;
mod presence;
mod simulation;
mod stage;

pub(crate) use stage::Stage;
