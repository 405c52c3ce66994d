//! A file, into each reader of boards and games. Its length chooses the flags.
#![no_main]

use ttt_fuzz::{assert_reads_back, assert_safe};
use ttt_protocol::Record;
use ttt_protocol::board::{Mark, Rules};
use ttt_server::import::{self, Given, ReadError, Reading, SavedGame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let given = match bytes.len() % 8 {
        0 => Given { turn: Some(Mark::O), k: Some(3), ..Given::default() },
        1 => Given { board: Some(Rules::GOMOKU), skips_i: true, ..Given::default() },
        2 => Given { exact: true, ..Given::default() },
        _ => Given::default(),
    };
    let text = import::decode(bytes);
    check_position(import::read_position(&text, given));
    import::read_batch(bytes, given).for_each(|line| check_position(line.unwrap().1));
    for saved in import::read_games(&text, given) {
        saved.map_or_else(assert_safe, check_game);
    }
    match import::read_openings(&text, given.board.unwrap_or(Rules::CLASSIC)) {
        Ok(games) => assert!(games.iter().all(|it| !it.game.position().is_finished())),
        Err(error) => assert_safe(error),
    }
});

fn check_position(reading: Result<Reading, ReadError>) {
    reading.map_or_else(assert_safe, |Reading { position, notes, .. }| {
        assert_reads_back(&position);
        notes.iter().for_each(assert_safe);
    });
}

/// A game that was read can be saved and read again.
fn check_game(SavedGame { game, notes, .. }: SavedGame) {
    notes.iter().for_each(assert_safe);
    let record = serde_json::to_vec(&Record::new(&game, "Ada", "Bo")).unwrap();
    assert_eq!(
        import::read_games(&import::decode(&record), Given::default()).remove(0).unwrap().game,
        game
    );
}
