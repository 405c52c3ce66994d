//! Turns a command line into a running program, with no shell between.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use super::group::{Group, Pipes};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Starts `command` with all three streams piped, or says what is wrong with it.
pub(super) fn spawn(command: &str) -> Result<(Group, Pipes), String> {
    let words = split(command).ok_or("a quotation mark is not closed")?;
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    let start = |program: &str, arguments: &[String]| {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Group::spawn(command).map_err(|error| explain(program, &error))
    };
    match start(program, arguments) {
        Err(_) if program.ends_with(".py") && Path::new(program).is_file() => start(PYTHON, &words),
        started => started,
    }
}

/// Splits as a shell would. The name of a file stays whole, so that `bots/*` may hold spaces.
fn split(command: &str) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        Some(vec![command.to_owned()])
    } else if cfg!(windows) {
        shlex::split(&command.replace('\\', "/"))
    } else {
        shlex::split(command)
    }
}

fn explain(program: &str, error: &io::Error) -> String {
    let path = Path::new(program);
    match error.kind() {
        _ if path.is_dir() => format!("{program} is a folder"),
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("{program} is not on the PATH; for the file in this folder, write ./{program}")
        }
        ErrorKind::NotFound if path.is_file() => {
            format!(
                "the interpreter on the #! line of {program} is missing, or the line ends in CRLF"
            )
        }
        ErrorKind::NotFound => format!("there is no program or file named {program}"),
        ErrorKind::PermissionDenied => {
            format!("{program} is not executable; put its interpreter before it, or use chmod +x")
        }
        _ => error.to_string(),
    }
}
