//! Transcripts between a manager and `ttt-engine gomocup`.

use std::process::{Command, Stdio};

use crate::harness::{Finished, binary, run};

/// Each request with its answer, or none. Every move is the only right one.
const TRANSCRIPT: &[(&str, &str)] = &[
    ("INFO timeout_turn 600000", ""),
    ("INFO folder C:\\Some Folder", ""),
    ("INFO max_memory 20000000", ""),
    ("BEGIN", "ERROR there is no board yet; send START first"),
    ("START 27", "ERROR a board for play has sides of at most 26"),
    ("START", "ERROR START needs a size, such as START 15"),
    ("start 3", "OK"),
    ("", ""),
    ("TURN 0,0", "1,1"),
    ("TURN 1, 0", "2,0"),
    ("TURN 1,1", "ERROR 1,1 is taken"),
    ("TURN 3,0", "ERROR 3,0 is off the board"),
    ("TURN b2", "ERROR \"b2\" is not x,y"),
    ("TAKEBACK 2,0", "OK"),
    ("TAKEBACK 1,0", "OK"),
    ("TAKEBACK 1,0", "ERROR 1,0 is empty"),
    ("TURN 0,1", "0,2"),
    ("RESTART", "OK"),
    ("INFO rule 4", ""),
    (
        "TURN 2,2",
        "ERROR rule 4 (renju) is not supported; only 0 (freestyle) and 1 (exactly five) are",
    ),
    ("INFO rule 0", ""),
    ("INFO time_left soon", ""),
    ("TURN 2,2", "ERROR INFO time_left needs a whole number, not \"soon\""),
    ("TURN 2,2", "1,1"),
    ("PLAY 0,0", "UNKNOWN \"PLAY\" is no command"),
    ("SWAP2BOARD|DONE", "ERROR swap2 needs a board where 4 or more in a row win, such as gomoku"),
    ("START 20", "OK"),
    ("SWAP2BOARD|1,1|DONE", "ERROR SWAP2BOARD takes 0, 3 or 5 cells, not 1"),
    ("SWAP2BOARD|9,9|0,0|10,9|19,0|11,9|DONE", "SWAP"),
    ("INFO rule 9", ""),
    ("BEGIN", "ERROR rule 9 (caro) is not supported; only 0 (freestyle) and 1 (exactly five) are"),
    // 3,0 would make six, so it blocks instead.
    ("INFO rule 1", ""),
    ("BOARD|0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|0,9,2|1,9,2|2,9,2|3,9,2|DONE", "4,9"),
    ("INFO rule 0", ""),
    ("BOARD|0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|0,9,2|1,9,2|2,9,2|3,9,2|DONE", "3,0"),
    ("BOARD|19,19,1|0,0,2|19,18,1|1,0,2|19,17,1|2,0,2|19,16,1|3,0,2|DONE", "19,15"),
    ("TURN 9,9", "ERROR the game is over"),
    ("BOARD|0,0,3|1,1,1|DONE", "ERROR side 3 at 0,0 is not supported; only 1 and 2 are"),
    ("INFO win_length 3", ""),
    ("RECTSTART 5,2", "OK"),
    ("BOARD|4,1,2|0,0,1|3,1,2|DONE", "2,1"),
    ("END", ""),
    ("ABOUT", ""),
];

#[test]
fn a_transcript_reads_the_same_with_each_line_end() {
    let answers = TRANSCRIPT.iter().map(|&(_, answer)| answer).filter(|answer| !answer.is_empty());
    let answers: Vec<&str> = answers.collect();
    for end in ["\n", "\r\n", "\r"] {
        let input: String =
            TRANSCRIPT.iter().map(|(request, _)| request.replace('|', end) + end).collect();
        let Finished { status, stdout, .. } = run("ttt-engine", &["gomocup"], input);
        assert_eq!((status, stdout.lines().collect()), (Some(0), answers.clone()), "{end:?}");
    }
}

#[test]
fn a_copy_named_pbrain_is_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("pbrain-ttt").with_extension(std::env::consts::EXE_EXTENSION);
    #[cfg(unix)]
    std::os::unix::fs::symlink(binary("ttt-engine"), &link).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(binary("ttt-engine"), &link).unwrap();
    let requests = folder.path().join("requests");
    std::fs::write(&requests, "ABOUT\r\nSTART 20").unwrap();
    let input = Stdio::from(std::fs::File::open(requests).unwrap());
    let output = Command::new(link).stdin(input).output().unwrap();
    let expected = format!("name=\"ttt\", version=\"{}\"\nOK\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
