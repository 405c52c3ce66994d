//! Starts the real programs and watches what they do.

mod binaries;

pub(crate) use binaries::{Finished, binary, run};
