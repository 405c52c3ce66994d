//! What a page opens for study: a link, a file, or pasted text.

use std::error::Error;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use ttt_protocol::board::Game;

use super::game_link;
use crate::import::{self, Given, SavedGame};

pub(super) const MOST_BYTES: usize = 64 << 10;

/// Reads `bytes` away from the loop, since an awkward text takes tenths of a second. Pages take
/// turns, so that together they use only one core.
pub(super) async fn read_in_turn(bytes: Vec<u8>) -> Result<SavedGame, String> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let turn = TURN.acquire().await;
    let work = move || {
        let _turn = turn;
        read(&bytes).map_err(|cause| cause.to_string())
    };
    spawn_blocking(work).await.map_err(|cause| cause.to_string())?
}

/// The last game in `bytes`, or else its position.
fn read(bytes: &[u8]) -> Result<SavedGame, Box<dyn Error>> {
    if bytes.len() > MOST_BYTES {
        Err(format!("that is too long to open here (limit: {} KiB)", MOST_BYTES >> 10))?;
    }
    let (text, given) = (import::decode(bytes), Given::default());
    if text.trim().is_empty() {
        Err("there is nothing to open; choose a file, or paste some text")?;
    }
    if let Some(link) = text.strip_prefix(game_link::START) {
        return Ok(SavedGame::new(game_link::read(link)?));
    }
    let mut games = import::read_games(&text, given);
    let count = games.len();
    if let Some(last) = games.iter().rposition(Result::is_ok) {
        let mut saved = games.swap_remove(last)?;
        saved.notes.extend((count > 1).then(|| format!("this is game {} of {count}", last + 1)));
        return Ok(saved);
    }
    let reading = import::read_position(&text, given)
        .map_err(|cause| games.pop().and_then(Result::err).unwrap_or(cause))?;
    Ok(SavedGame { notes: reading.notes, ..SavedGame::new(Game::new(reading.position)) })
}
