//! The ways that a peer can speak. Each is a [`Transport`](super::peer::Transport).

mod frames;
pub(super) mod lines;
mod telnet;

pub(super) use frames::Frames;
pub(super) use lines::Lines;
