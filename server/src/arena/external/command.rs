//! Turns a command line into a running program, with no shell between.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeWriter};
use std::path::Path;
use std::process::{Command, Stdio};

use super::group::{Group, Pipes};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Starts `command` with its stdin and stdout piped, or says what is wrong with it.
pub(super) fn spawn(command: &str, stderr: &PipeWriter) -> Result<(Group, Pipes), String> {
    let words = command_words(command)
        .ok_or("no file has that name, and as a command it leaves a quotation mark open")?;
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    let start = |program: &str, arguments: &[String]| {
        let stderr = stderr.try_clone().map_err(|error| error.to_string())?;
        let mut process = Command::new(program);
        process.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        Group::spawn(process).map_err(|error| explain(command, program, &error))
    };
    let path = Path::new(program);
    // A file's name must not pass for an option of its interpreter.
    let file = if program.starts_with('-') { format!("./{program}") } else { program.clone() };
    let start_with = |interpreter, options: &[&str]| {
        let before = options.iter().map(|&option| option.to_owned()).chain([file.clone()]);
        start(interpreter, &Vec::from_iter(before.chain(arguments.iter().cloned())))
    };
    let extension = path.extension().filter(|_| path.is_file()).map(OsStr::to_ascii_lowercase);
    match extension.as_deref().and_then(OsStr::to_str) {
        // Its `#!` line may choose another Python, such as that of a virtual environment.
        Some("py") if names_its_interpreter(path) => {
            start(program, arguments).or_else(|_| start_with(PYTHON, &[]))
        }
        Some("py") => start_with(PYTHON, &[]),
        Some("java") => start_with("java", &[]),
        Some("jar") => start_with("java", &["-jar"]),
        Some("class") => Err(how_to_run_class(path)),
        Some("c") => Err(how_to_compile("cc", path)),
        Some("cc" | "cpp") => Err(how_to_compile("c++", path)),
        _ => start(program, arguments),
    }
}

/// Whether `script` starts with a `#!` line that Unix can follow, which one that ends in CRLF is not.
fn names_its_interpreter(script: &Path) -> bool {
    let mut line = String::new();
    let read = File::open(script).and_then(|file| BufReader::new(file).read_line(&mut line));
    read.is_ok() && line.starts_with("#!") && !line.contains('\r')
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

/// Splits an engine's command as a shell would. A path that exists stays whole, so that `bots/*`
/// may hold spaces. `None` if a quotation mark is left open.
pub fn command_words(command: &str) -> Option<Vec<String>> {
    if Path::new(command).exists() {
        Some(vec![command.to_owned()])
    } else if cfg!(windows) {
        shlex::split(&command.replace('\\', "/"))
    } else {
        shlex::split(command)
    }
}

/// Why `program`, which was to run `command`, did not start.
fn explain(command: &str, program: &str, error: &io::Error) -> String {
    let path = Path::new(program);
    let is_missing = path.is_dir() || error.kind() == ErrorKind::NotFound && !path.exists();
    match error.kind() {
        // A mistyped path with a space in it has been split like any other command.
        _ if is_missing && command.starts_with(&format!("{program} ")) => {
            format!("no file has that name, and there is no program named {program}")
        }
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
