//! A teacher's work: many bots at once, marks sheets, and files that are no programs.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use super::{PATIENCE, our_engine, shell_bot};
use crate::harness::{Running, Server, binary};

/// Runs `ttt-engine` in `folder`, and gives its status, stdout and stderr.
fn run_in(folder: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(binary("ttt-engine"));
    command.args(args).args(["--time", PATIENCE, "--start-time", PATIENCE]);
    let output = command.current_dir(folder).env("PATH", path_with(folder)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn path_with(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[test]
fn every_mark_is_out_of_all_the_positions() {
    let (centre, crash) = (shell_bot("echo 1,1"), shell_bot("exit 1"));
    let (status, table, _) = run_in(Path::new("."), &["check", "best", &centre, &crash, "true"]);
    let rows = Vec::from_iter(table.lines().rev().take(4).map(|row| {
        let words = Vec::from_iter(row.split_whitespace());
        words[words.len() - 7..].join(" ")
    }));
    let expected = [
        "FAIL 0/4520 0 0 0 0 4520",
        "FAIL 0/4520 0 0 0 50 4470",
        "FAIL 1323/4520 120 560 2637 0 0",
        "PASS 4520/4520 0 0 0 0 0",
    ];
    assert_eq!((status, rows), (Some(1), expected.map(String::from).to_vec()), "{table}");
    let (_, alone, _) = run_in(Path::new("."), &["check", &crash]);
    assert!(alone.contains("\nFAIL in 4520 of the 4520 positions"), "{alone}");
}

#[test]
fn a_name_in_a_marks_sheet_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    symlink("/usr/bin/true", folder.path().join("=1+1,a;b")).unwrap();
    let sample = ["--board=4:3", "--positions=5", "--csv"];
    let (status, sheet, _) =
        run_in(folder.path(), &[&["check", "best", "=1+1,a;b"], &sample[..]].concat());
    let rows = Vec::from_iter(sheet.lines());
    assert!(status == Some(1) && rows[0].starts_with(r#""name","result","mark","#), "{sheet}");
    assert!(rows[1].starts_with(r#""best","PASS",5,5,"#), "{sheet}");
    let fault = "exited before it answered START";
    assert_eq!(rows[2], format!(r#""'=1+1,a;b","FAIL",0,5,0,0,0,0,0,0,5,"{fault}""#));

    let (_, sheet, _) = run_in(folder.path(), &["arena", "=1+1,a;b", "easy", "--games=2", "--csv"]);
    let rows = [r#""easy",1,2,2,0,0,0,2,1.000,140,"#, r#""'=1+1,a;b",2,2,0,0,2,2,0,0.000,-140,"#];
    assert!(rows.iter().zip(sheet.lines().skip(1)).all(|(a, b)| b.starts_with(a)), "{sheet}");
    assert_eq!(sheet.lines().count(), 3);
}

#[test]
fn a_command_of_several_words_gets_a_hint() {
    for words in [["python3", "mybot.py"], ["venv/bin/python3.12", "mybot.py"], ["true", "fast"]] {
        let (status, _, stderr) = run_in(Path::new("."), &[&["check"], &words[..]].concat());
        assert!(status == Some(2) && stderr.contains("in quotation marks"), "{stderr}");
    }
}

#[test]
fn a_file_that_is_no_program_is_run_or_explained_and_the_others_are_marked() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["my ivy.c", "Ivy.class", "Ivy.java"] {
        fs::write(folder.path().join(file), "exit 7").unwrap();
    }
    // A stand-in for Java, which runs the file as a script.
    symlink("/bin/sh", folder.path().join("java")).unwrap();
    let (status, table, stderr) =
        run_in(folder.path(), &["check", "my ivy.c", "Ivy.class", "Ivy.java", "best"]);
    assert!(status == Some(2) && table.contains("4520/4520"), "{table}");
    assert!(table.contains("Ivy.java crashed with exit status 7"), "{table}");
    assert!(stderr.contains("cc -O2 -o './my ivy' './my ivy.c'"), "{stderr}");
    assert!(stderr.contains("java -cp . Ivy"), "{stderr}");
}

#[test]
fn a_python_file_runs_as_python_unless_it_can_choose_its_own() {
    let folder = tempfile::tempdir().unwrap();
    // A stand-in for Python, which runs the file as a script.
    symlink("/bin/sh", folder.path().join("python3")).unwrap();
    for (file, text, ending) in [
        ("WIN.PY", "exit 7", "status 7"),
        ("./crlf.py", "#!/usr/bin/env python3\r\nexit 7", "status 7"),
        ("./own.py", "#!/usr/bin/env false\nexit 7", "status 1"),
    ] {
        let path = folder.path().join(file);
        fs::write(&path, text).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        let (_, report, _) = run_in(folder.path(), &["check", file]);
        assert!(report.contains(ending), "{file}: {report}");
    }
}

#[test]
fn a_wrong_path_with_a_space_is_not_blamed_on_its_first_word() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("My Bots")).unwrap();
    for (path, cause) in [
        ("My Bots", "My Bots is a folder"),
        ("My Bots/my bto.py", "no file has that name"),
        ("My Bots/O'Brian.py", "no file has that name"),
    ] {
        let (status, _, stderr) = run_in(folder.path(), &["check", path]);
        assert!(status == Some(2) && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_marks_sheet_names_the_error_behind_a_crash() {
    let bot = "sh -c 'echo Traceback >&2; echo IndexError >&2; exit 1'";
    let (_, sheet, _) = run_in(Path::new("."), &["check", bot, "--csv"]);
    assert!(sheet.ends_with("before it answered START: IndexError\"\n"), "{sheet}");
}

#[test]
fn engines_left_on_a_server_play_game_after_game_and_a_crash_loses_only_one() {
    let server = Server::start(&[]);
    let leave = |engine: &str| {
        let flags = [&server.address(), "--engine", engine, "--time", PATIENCE, "--repeat=2"];
        Running::spawn(Command::new(binary("ttt-client")).args(flags))
    };
    for mut client in [leave(&our_engine("best")), leave(&shell_bot("exit 1"))] {
        assert_eq!(client.finish(), Some(0));
        let wins = client.count("X wins") + client.count("O wins");
        assert_eq!((client.count("You are"), wins), (2, 2));
    }
}
