//! Turns a command line into a running program, with no shell between.

use std::ffi::OsStr;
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
    let path = Path::new(program);
    // A file's name must not pass for an option of its interpreter.
    let file = if program.starts_with('-') { format!("./{program}") } else { program.clone() };
    let start_with = |interpreter, options: &[&str]| {
        let before = options.iter().map(|&option| option.to_owned()).chain([file.clone()]);
        start(interpreter, &Vec::from_iter(before.chain(arguments.iter().cloned())))
    };
    match path.extension().and_then(OsStr::to_str).filter(|_| path.is_file()) {
        Some("py") => start(program, arguments).or_else(|_| start_with(PYTHON, &[])),
        Some("java") => start_with("java", &[]),
        Some("jar") => start_with("java", &["-jar"]),
        Some("class") => Err(how_to_run_class(path)),
        Some("c") => Err(how_to_compile("cc", path)),
        Some("cc" | "cpp") => Err(how_to_compile("c++", path)),
        _ => start(program, arguments),
    }
}

fn how_to_run_class(file: &Path) -> String {
    let folder =
        file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (folder, class) = (shell_word(folder), shell_word(file.file_stem().unwrap_or_default()));
    format!("a Java class is run by this command, given as one argument: java -cp {folder} {class}")
}

fn how_to_compile(compiler: &str, file: &Path) -> String {
    let file = Path::new(".").join(file.strip_prefix(".").unwrap_or(file));
    let (source, program) = (shell_word(&file), shell_word(file.with_extension("")));
    format!("it is source code; run {compiler} -O2 -o {program} {source}, and then give {program}")
}

/// `text` as one word that a shell leaves alone.
fn shell_word(text: impl AsRef<OsStr>) -> String {
    shlex::try_quote(&text.as_ref().to_string_lossy()).unwrap_or_default().into_owned()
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
