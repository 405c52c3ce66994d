//! Lost connections, returns, claims and leaving.

use ttt_protocol::wire::Request;

use super::Stage;
use crate::hall::{Change, Input};

#[test]
fn the_win_can_be_claimed_only_after_the_grace_and_before_a_return() {
    let mut stage = Stage::pair("");
    stage.types(0, "claim");
    stage.hears(0, "Error: both players are here");
    stage.drops(1);
    stage.hears(0, "Connection lost: P1");
    stage.waits(59.0);
    stage.types(0, "claim");
    stage.hears(0, "Error: your opponent still has 1 second to return");
    stage.waits(3600.0);
    stage.hears(0, "Still away: P1");
    stage.resumes(1);
    stage.types(0, "claim");
    stage.hears(0, "Error: both players are here");
    stage.drops(1);
    stage.waits(60.0);
    stage.types(0, "claim");
    stage.resumes(1);
    stage.hears(1, "X wins: O did not come back");
}

#[test]
fn a_move_sent_again_is_played_once_even_if_the_board_looks_the_same() {
    let mut stage = Stage::pair("");
    let b2 = Request::Move { step: 0, cell: "b2".parse().unwrap() };
    stage.sends(0, b2.clone());
    stage.resumes(0);
    stage.sends(0, b2.clone());
    assert_eq!(stage.table(1).game.moves().len(), 1);
    stage.types(0, "undo");
    stage.types(1, "undo");
    stage.sends(0, b2);
    assert!(stage.table(1).game.moves().is_empty());
}

#[test]
fn a_replaced_connection_changes_nothing() {
    let mut stage = Stage::pair("");
    let old = stage.resumes(0);
    stage.input(Input::Request(old, Request::Leave));
    stage.input(Input::Disconnected(old));
    stage.hears_nothing(1);
    stage.types(0, "b2");
    stage.hears(1, "X plays b2");
}

#[test]
fn a_join_whose_answer_was_lost_can_be_sent_again() {
    let mut stage = Stage::new();
    stage.types(0, "room tea");
    stage.redials(0);
    stage.types(0, "room tea");
    assert!(stage.saved().is_empty(), "paired with itself");
    stage.redials(0);
    stage.types(1, "room tea");
    stage.types(0, "room tea");
    stage.hears(0, "You are X, playing against P1");
}

#[test]
fn leaving_loses_at_once_and_spends_the_token() {
    let mut stage = Stage::pair("");
    stage.types(0, "quit");
    stage.hears(1, "O wins: X left the game");
    stage.resumes(0);
    stage.hears(0, "Error: that seat is gone");
}

#[test]
fn waiting_and_thinking_among_friends_have_no_deadline() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.types(who, "room tea"));
    stage.types(2, "play");
    assert_eq!(stage.hall.deadline(), None);
}

#[test]
fn a_deserted_room_closes_after_ten_minutes_and_its_game_is_kept() {
    let mut stage = Stage::pair("");
    stage.plays("b2");
    stage.drops(0);
    stage.waits(300.0);
    stage.drops(1);
    stage.waits(599.0);
    assert_eq!(stage.saved().len(), 1);
    stage.waits(1.0);
    assert!(stage.hall.state.rooms.is_empty());
    assert!(
        matches!(&stage.changes[..], [.., Change::Archived(_, record), Change::Closed(_)] if record.result.is_none())
    );
}

#[test]
fn a_bot_that_was_thinking_is_asked_again_after_a_restart() {
    let mut stage = Stage::new();
    stage.types(0, "bot;b2");
    stage.restarts(1);
    stage.bot_moves();
    stage.resumes(0);
    stage.hears(0, "Position: O../.X./... x 3");
}

#[test]
fn watchers_alone_keep_no_room_open() {
    let mut stage = Stage::pair("");
    stage.types(2, "watch");
    (0..2).for_each(|who| stage.drops(who));
    stage.waits(600.0);
    stage.hears(2, "The room has closed");
}
