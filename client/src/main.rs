//! `ttt-client`: plays a game in a terminal.

fn main() {}
