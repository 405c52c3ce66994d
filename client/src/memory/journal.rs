//! Files of JSON lines that are only ever added to. So two clients cannot undo each other, a write
//! that fails harms no other line, and what a later release wrote is left as it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use ttt_server::import;

/// The text at `path`, which is empty if there is no such file.
pub(super) fn read(path: &Path) -> io::Result<String> {
    match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(String::new())
        }
        file => read_from(&file?),
    }
}

/// The text of a file that has just been opened, as far as it has been written by now.
pub(super) fn read_from(file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(file.metadata()?.len()).read_to_end(&mut bytes)?;
    Ok(import::decode(&bytes))
}

/// The lines of `text` that are not blank.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

pub(super) fn append_to(path: &Path, value: &impl Serialize) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let file = File::options().read(true).append(true).create(true).open(path)?;
    append(&file, value)?;
    file.sync_data()
}

/// Adds `value` in one write, on a line of its own even if the last one was torn.
pub(super) fn append(mut file: &File, value: &impl Serialize) -> io::Result<()> {
    let (mut first, mut last) = ([b'{'], [b'\n']);
    if file.metadata()?.len() > 0 {
        file.rewind()?;
        file.read_exact(&mut first)?;
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // After the byte order mark of UTF-16, a line in UTF-8 could never be read back.
    if let [0xfe | 0xff] = first {
        return Err(io::Error::other("a file there has been saved as UTF-16; save it as UTF-8"));
    }
    let lead = if last == *b"\n" { "" } else { "\n" };
    file.write_all(format!("{lead}{}\n", serde_json::to_string(value)?).as_bytes())
}
