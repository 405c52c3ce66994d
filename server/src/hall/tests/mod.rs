//! The hall in virtual time.

mod clocks;
mod fair_play;
mod host;
mod invitations;
mod lobby;
mod meeting;
mod offers;
mod openings;
mod people;
mod players;
mod playing;
mod presence;
mod ratings;
mod simulation;
mod stage;
mod tournament_simulation;
mod tournaments;
mod waiting;

pub(crate) use stage::Stage;
