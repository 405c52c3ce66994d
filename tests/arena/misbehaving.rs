//! Bots that go wrong in each way, and the processes that they leave behind.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{PATIENCE, our_engine, run_json, shell_bot};
use crate::harness::{binary, run};

/// The first forfeit of `bot`, which must lose all its games while the others play theirs.
fn forfeit(bot: &str, time: &str, start_time: &str) -> Value {
    let limits = ["--games", "2", "--time", time, "--start-time", start_time, "--jobs", "4"];
    let (status, mut report) = run_json(&[&["arena", bot, "easy", "medium"], &limits[..]].concat());
    let last = &report["players"][2];
    assert_eq!((status, &last["name"], &last["forfeits"]), (Some(0), &json!(bot), &json!(4)));
    assert_eq!(report["games"].as_array().unwrap().len(), 6);
    let reason = report["forfeits"][0]["reason"].as_str().unwrap();
    assert!(report["games"][0]["reason"].as_str().unwrap().contains(reason));
    report["forfeits"][0].take()
}

#[test]
fn each_fault_forfeits_with_its_reason_and_the_end_of_stderr() {
    for (deed, kind, reason) in [
        ("exit 3", "crashed", "crashed with exit status 3 before it answered"),
        ("kill -9 $$", "crashed", "crashed with signal: 9"),
        ("echo thinking", "nonsense", "printed \"thinking\" instead of a move"),
        ("printf \"\\033[2J\\377\\n\"", "nonsense", "printed \"[2J\u{fffd}\" instead"),
        ("echo 1.5,1.0", "nonsense", "(x and y must be whole numbers)"),
        ("cat /dev/zero", "nonsense", "instead of a move"),
        ("yes MESSAGE $(seq 100)", "flooded", "flooded its output"),
        ("echo ERROR no; exit", "refused", "with \"ERROR no\""),
        ("echo 1,1", "illegal", "played 1,1, but b2 is taken by"),
        ("echo 3,-1", "illegal", "played 3,-1, but the board runs from 0,0 to 2,2"),
    ] {
        let forfeit = forfeit(&shell_bot(&format!("seq 20 >&2; {deed}")), PATIENCE, PATIENCE);
        assert_eq!(forfeit["kind"], kind, "{forfeit}");
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{forfeit}");
        assert_eq!(forfeit["stderr"], json!(["13", "14", "15", "16", "17", "18", "19", "20"]));
    }
}

#[test]
fn a_time_out_mentions_flushing() {
    for forfeit in
        [forfeit(&shell_bot("sleep 600"), "0.01", PATIENCE), forfeit("sleep 600", PATIENCE, "0.01")]
    {
        let reason = forfeit["reason"].as_str().unwrap();
        assert_eq!(forfeit["kind"], "timed_out");
        assert!(reason.contains("flush stdout"), " {reason}");
    }
}

#[test]
fn the_table_is_followed_by_the_reasons() {
    let args = ["arena", "easy", "sh -c 'echo oops >&2; exit 1'", "--start-time", PATIENCE];
    let finished = run("ttt-engine", &args, "");
    assert!(finished.stderr.contains("forfeits all its games"), "{finished:?}");
    let reasons = "forfeited 10 games.\n  In game 1 it crashed with exit status 1 before it \
                   answered START\n  Its stderr ended with:\n  | oops\n";
    assert!(finished.stdout.ends_with(reasons), "{finished:?}");
}

/// Runs an arena whose bot starts helpers that hold a named pipe open. The pipe reaches its end
/// only when all of them are dead, so a survivor makes the test hang rather than pass.
fn outlive(last_act: &str, interrupt: bool) -> Option<i32> {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // Only on Linux can a helper that leaves the process group be found.
    let escape = if cfg!(target_os = "linux") && Path::new("/usr/bin/setsid").exists() {
        "setsid"
    } else {
        ""
    };
    let helpers =
        format!("sleep 600 &\n{escape} sh -c 'sleep 600 & echo >ready; wait' >/dev/null 2>&1 &");
    let script = format!(
        "exec 3>pipe\nmkfifo ready\n{helpers}\nread line <ready\necho started >&3\n{last_act}\n"
    );
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let mut arena = Command::new(binary("ttt-engine"))
        .args(["arena", "easy", "sh bot.sh", "--start-time", PATIENCE])
        .current_dir(&folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut pipe = BufReader::new(File::open(pipe).unwrap());
    let mut said = String::new();
    pipe.read_line(&mut said).unwrap();
    if interrupt {
        let kill = format!("kill -INT {}", arena.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
    let status = arena.wait().unwrap();
    pipe.read_to_string(&mut said).unwrap();
    assert_eq!(said, "started\n");
    status.code()
}

#[test]
fn no_process_outlives_the_run() {
    assert_eq!(outlive("echo nonsense; wait", false), Some(0));
}

#[test]
fn no_process_outlives_ctrl_c() {
    assert_eq!(outlive("trap '' INT TERM; wait", true), Some(130));
}

#[test]
fn a_command_that_a_bot_does_not_know_is_no_time_out() {
    let forfeit = forfeit(&shell_bot("echo UNKNOWN what"), "2", PATIENCE);
    assert_eq!(forfeit["kind"], "refused", "{forfeit}");
}

#[test]
fn an_error_with_nothing_after_it_is_a_refusal() {
    let forfeit = forfeit(&shell_bot("echo ERROR no"), "2", PATIENCE);
    assert_eq!(forfeit["kind"], "refused", "{forfeit}");
    assert!(forfeit["reason"].as_str().unwrap().contains("with \"ERROR no\""), "{forfeit}");
}

/// The forfeits of our own engine in two games, when the arms of two `case` statements edit what
/// it reads and what it prints.
fn forfeits_through(input_filter: &str, output_filter: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let each_line = |filter| format!("while read -r line; do case $line in {filter} esac; done");
    let (input, output) = (each_line(input_filter), each_line(output_filter));
    let script = folder.path().join("bot.sh");
    fs::write(&script, format!("exec 3>&1\n{input} | {} | {output}", our_engine("easy"))).unwrap();
    let bot = format!("sh '{}'", script.display());
    let limits = ["--games", "2", "--time", PATIENCE, "--start-time", PATIENCE];
    run_json(&[&["arena", &bot, "easy"], &limits[..]].concat()).1["forfeits"].take()
}

const PASS_ON: &str = r#"*) echo "$line";;"#;

#[test]
fn an_engine_may_print_errors_before_its_answers_as_rapfi_does() {
    let stray_errors = r#"*) echo "ERROR Unknown command: 5"; echo "$line";;"#;
    assert_eq!(forfeits_through(PASS_ON, stray_errors), json!([]));
}

#[test]
fn a_suggestion_is_answered_with_play_and_must_be_repeated() {
    let suggest = format!(r#"*,*) echo "SUGGEST $line";; {PASS_ON}"#);
    let on_play = |reply| format!(r#"PLAY*) echo "{reply}" >&3;; {PASS_ON}"#);
    assert_eq!(forfeits_through(&on_play("${line#PLAY }"), &suggest), json!([]));
    assert_eq!(forfeits_through(&on_play("7,7"), &suggest)[0]["kind"], "nonsense");
}

#[test]
fn two_bots_that_never_start_both_lose() {
    let args = ["arena", "true", "false", "easy", "--games", "2", "--start-time", PATIENCE];
    let (_, report) = run_json(&args);
    for row in [&report["players"][1], &report["players"][2]] {
        let counts =
            ["wins", "draws", "losses", "forfeits"].map(|name| row[name].as_u64().unwrap());
        assert_eq!(counts, [0, 0, 4, 4], "{row}");
        assert!(row["elo"].as_i64() < Some(0), "{row}");
    }
    assert_eq!(report["games"][0]["result"], Value::Null);
}
