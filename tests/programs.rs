//! What all the programs do alike.

use crate::harness::{Finished, run};

const PROGRAMS: [&str; 1] = ["ttt-engine"];

#[test]
fn each_program_has_a_version_and_completions() {
    for name in PROGRAMS {
        assert_eq!(
            run(name, &["--version"], "").stdout,
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
        assert!(run(name, &["--completions", "bash"], "").stdout.contains("--help"));
    }
}

#[test]
fn a_bad_flag_exits_with_2() {
    for name in PROGRAMS {
        let Finished { status, stderr, .. } = run(name, &["--no-such-flag"], "");
        assert_eq!(status, Some(2));
        assert!(stderr.contains("--no-such-flag"), "{stderr}");
    }
}
