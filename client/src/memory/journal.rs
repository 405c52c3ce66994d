//! Files of JSON lines that are only ever added to. So two clients cannot undo each other, a write
//! that fails harms no other line, and what a later release wrote is left as it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use ttt_server::import;

/// The [`lines`] of the file at `path`, or none if there is no such file.
pub(super) fn read(path: &Path) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    let lines = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        file => Some(lines(file?)?),
    };
    Ok(lines.into_iter().flatten())
}

/// The lines that are not blank, as far as `file` has been written by now. They are read one at a
/// time, since a history may be long.
pub(super) fn lines(file: File) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    let length = file.metadata()?.len();
    let is_blank = |line: &String| line.trim().is_empty();
    Ok(import::lines(file.take(length)).filter(move |line| !line.as_ref().is_ok_and(is_blank)))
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
