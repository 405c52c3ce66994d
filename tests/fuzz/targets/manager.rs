//! An engine's lines, into our end of the Gomocup protocol as a manager. The engine is `cat`.
#![no_main]

use std::io::Write;
use std::sync::Arc;

use ttt_fuzz::assert_safe;
use ttt_protocol::board::{Mark, Position, Rules, Step};
use ttt_server::arena::{Engine, FaultKind};

libfuzzer_sys::fuzz_target!(init: survive_closed_pipes(), |bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let rules = Rules::new(4, 4, 4).unwrap();
    let mut engine = match Engine::start(&format!("cat {:?}", file.path()), rules) {
        Ok(engine) => engine,
        Err(error) => return assert_safe(error),
    };
    let mut position = Position::empty(rules, Mark::X);
    // An input of odd length begins with swap2, in which the engine plays both parts.
    while bytes.len() % 2 == 1
        && let Ok(steps @ [Step::Place(_), ..]) = engine.ask_swap2(&position, Engine::START_TIME).as_deref()
    {
        for step in steps {
            let &Step::Place(cell) = step else { panic!("a side is taken by itself") };
            position = position.after(cell).expect("only a legal move is passed on");
        }
    }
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
