//! What all the programs do alike.

use std::process::Command;

use crate::harness::{Finished, binary, run};

const PROGRAMS: [&str; 3] = ["ttt-client", "ttt-engine", "ttt-server"];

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

#[test]
fn each_help_has_examples() {
    for name in PROGRAMS {
        assert!(run(name, &["--help"], "").stdout.contains("Examples:"), "{name}");
    }
}

#[test]
fn the_help_says_which_rooms_are_limited() {
    let help = run("ttt-server", &["--help"], "").stdout;
    let help = Vec::from_iter(help.split_whitespace()).join(" ");
    assert!(help.contains("--max-rooms <N> Rooms in memory;"), "{help}");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let completions = PROGRAMS.map(|name| (name, &["--completions", "zsh"][..]));
    let games = [("ttt-client", &["--hotseat"][..]), ("ttt-engine", &["solve", "--board", "3"])];
    for (name, args) in completions.into_iter().chain(games) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(binary(name)).args(args).stdout(writer).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{name} {args:?}");
    }
}
