//! Other people's bots: the Gomocup mode, the arena and the checker.

mod check;
#[cfg(unix)]
mod class;
mod gomocup;
#[cfg(unix)]
mod misbehaving;
mod tournament;

use serde_json::Value;

use crate::harness::{Finished, binary, run};

/// No test waits this long unless it fails, so a busy machine can't make a bot late.
const PATIENCE: &str = "600";

/// The command line of our own bot as an outside engine.
fn our_engine(level: &str) -> String {
    format!("'{}' gomocup --seed 1 --level {level}", binary("ttt-engine").display())
}

/// Runs `ttt-engine` with `--json`, and gives its status and what it printed.
fn run_json(args: &[&str]) -> (Option<i32>, Value) {
    let Finished { status, stdout, stderr } = run("ttt-engine", &[args, &["--json"]].concat(), "");
    (status, serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{stdout}{stderr}")))
}

/// A bot in the shell that says `OK` to `START` and `RESTART`, and runs `on_move` for each move.
#[cfg(unix)]
fn shell_bot(on_move: &str) -> String {
    format!(
        "sh -c 'while read -r line; do case $line in *START*) echo OK;; \
         BEGIN*|TURN*|DONE*) {on_move};; END*) exit;; esac; done'"
    )
}
