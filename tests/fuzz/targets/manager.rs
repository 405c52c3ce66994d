//! An engine's lines, into our end of the Gomocup protocol as a manager. The engine is `cat`.
#![no_main]

use std::io::Write;
use std::sync::Arc;

use ttt_fuzz::assert_safe;
use ttt_protocol::board::{Mark, Position, Rules};
use ttt_server::arena::{Engine, FaultKind};

libfuzzer_sys::fuzz_target!(init: survive_closed_pipes(), |bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let mut engine = match Engine::start(&format!("cat {:?}", file.path()), Rules::CLASSIC) {
        Ok(engine) => engine,
        Err(error) => return assert_safe(error),
    };
    let mut position = Position::empty(Rules::CLASSIC, Mark::X);
    let fault = loop {
        match engine.ask_patiently(&position, Engine::START_TIME, Engine::START_TIME) {
            Ok(cell) => position = position.after(cell).expect("only a legal move is passed on"),
            Err(fault) => break fault,
        }
        let reply = position.legal_moves().next();
        if let Some(cell) = reply {
            position = position.after(cell).unwrap();
        }
    };
    assert_ne!(fault.kind, FaultKind::TimedOut, "an engine that has ended is not waited for");
    assert_safe(fault);
});

/// Rust's own `main` sees to this, but libFuzzer's runs instead.
fn survive_closed_pipes() {
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Arc::default()).unwrap();
}
