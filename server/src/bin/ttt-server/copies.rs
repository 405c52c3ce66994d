//! `--export`, `--backup`, `--ladder` and `--standings`, which read a store and exit.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use ttt_protocol::board::Rules;
use ttt_protocol::wire::RoomWord;
use ttt_server::cli::BadInput;
use ttt_server::store::{self, StoreError};

pub(crate) fn export(path: &Path) -> anyhow::Result<ExitCode> {
    let left_out = match store::export(path, BufWriter::new(io::stdout().lock())) {
        Ok(left_out) => left_out,
        Err(StoreError::Output(error)) => return Err(error.into()),
        Err(error) => {
            return Err(BadInput::new(format!("cannot read {}: {error}", path.display())).into());
        }
    };
    // With stderr gone, the status still tells.
    let _ = left_out.iter().try_for_each(|damage| writeln!(io::stderr(), "Error: {damage}"));
    Ok(if left_out.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub(crate) fn backup(path: &Path, to: &Path) -> anyhow::Result<ExitCode> {
    store::backup(path, to)
        .with_context(|| format!("cannot back up {} to {}", path.display(), to.display()))?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn ladder(
    path: &Path,
    board: Option<Rules>,
    season: Option<u32>,
) -> anyhow::Result<ExitCode> {
    print_sheet(path, store::ladder(path, board, season), "it has no season with that number")
}

pub(crate) fn standings(path: &Path, word: &RoomWord) -> anyhow::Result<ExitCode> {
    print_sheet(path, store::standings(path, word), "it has no tournament with that word")
}

/// `missing` is the cause to give if the store has no such sheet.
fn print_sheet(
    path: &Path,
    sheet: Result<Option<String>, StoreError>,
    missing: &str,
) -> anyhow::Result<ExitCode> {
    let refuse =
        |cause: &dyn Display| BadInput::new(format!("cannot read {}: {cause}", path.display()));
    let sheet = sheet.map_err(|error| refuse(&error))?.ok_or_else(|| refuse(&missing))?;
    io::stdout().write_all(sheet.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
