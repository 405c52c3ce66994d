//! `ttt-server`: hosts games over TCP.

fn main() {}
