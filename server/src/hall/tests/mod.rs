//! The hall in virtual time.

mod clocks;
mod fair_play;
mod host;
mod invitations;
mod lobby;
mod meeting;
mod offers;
mod people;
mod players;
mod playing;
mod presence;
mod simulation;
mod stage;
mod waiting;

pub(crate) use stage::Stage;
