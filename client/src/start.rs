//! The position that `--from` gives.

use std::path::Path;

use anyhow::ensure;
use ttt_protocol::board::{Position, Rules};
use ttt_protocol::wire::Refusal;
use ttt_server::cli::{self, BadInput};
use ttt_server::import::{self, Given, Reading};

/// Reads the position in `text`, or in the file that it names. A list of moves is played on `board`.
/// Notes on the reading go to stderr.
pub(crate) fn read(text: &str, board: Option<Rules>) -> Result<Position, BadInput> {
    let read = || {
        let path = Path::new(text);
        let bytes = if path.is_file() { cli::read_file(path)? } else { text.into() };
        let Reading { position, notes, .. } =
            import::read_position(&import::decode(&bytes), Given { board, ..Given::default() })?;
        notes.iter().for_each(|note| cli::note(note));
        position.rules().playable()?;
        ensure!(!position.is_finished(), Refusal::StartFinished);
        Ok(position)
    };
    read().map_err(|cause| BadInput::new(format!("--from: {cause}")))
}
