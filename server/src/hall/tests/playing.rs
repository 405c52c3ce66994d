//! Moves, bots, the hot seat, watching and chat.

use ttt_protocol::board::{Mark, Step};
use ttt_protocol::wire::{Pairing, Request};

use super::Stage;
use crate::Settings;
use crate::hall::Input;

fn move_at(step: u32, cell: &str) -> Request {
    Request::Move { step, cell: cell.parse().unwrap() }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason_and_changes_nothing() {
    let mut stage = Stage::pair("");
    stage.plays("b2");
    stage.forget();
    let (before, changes) = (stage.saved(), stage.changes.len());
    for (who, request, error) in [
        (0, move_at(1, "a1"), "Error: it is not your turn"),
        (1, move_at(1, "d1"), "Error: d1 is off the board"),
        (1, move_at(1, "b2"), "Error: b2 is taken by X"),
        (1, move_at(0, "a1"), "Error: the board changed"),
        (2, move_at(1, "a1"), "Error: you are not in a game"),
    ] {
        stage.sends(who, request);
        stage.hears(who, error);
        stage.hears_nothing(u8::from(who == 0));
    }
    assert_eq!((stage.saved(), stage.changes.len()), (before, changes));
    stage.plays("a1 b1 a2 b3");
    stage.hears(1, "X wins: b1 b2 b3");
    stage.sends(1, move_at(5, "a3"));
    stage.hears(1, "Error: the game is over");
}

#[test]
fn a_full_board_is_a_draw() {
    let mut stage = Stage::pair("");
    stage.plays("b2 a1 c1 a3 a2 c2 b1 b3 c3");
    stage.hears(0, "Draw: the board is full");
}

#[test]
fn a_bot_answer_to_an_undone_move_is_ignored() {
    let mut stage = Stage::new();
    stage.types(0, "bot;a1;undo;b2");
    stage.bot_moves();
    assert_eq!(stage.table(0).game.moves().len(), 1);
    stage.bot_moves();
    assert_eq!(stage.table(0).game.position().to_string(), "O../.X./... x 3");
}

#[test]
fn a_bot_with_no_legal_move_forfeits() {
    for cell in [None, Some("a1".parse().unwrap())] {
        let mut stage = Stage::new();
        stage.types(0, "bot;a1");
        stage.input(Input::BotMoved {
            room: stage.bot_requests[0].room,
            step: 1,
            steps: Vec::from_iter(cell.map(Step::Place)),
        });
        stage.hears(0, "X wins: O forfeited");
    }
}

#[test]
fn the_hot_seat_plays_both_sides_and_hears_each_thing_once() {
    let mut stage = Stage::new();
    stage.joins(0, Pairing::HotSeat);
    stage.types(0, "a1;b1;undo;b2");
    assert_eq!(stage.heard(0).iter().filter(|line| line.contains(" plays ")).count(), 3);
    stage.types(0, "resign");
    stage.hears(0, "O wins: X resigned");
    stage.types(0, "rematch");
    assert_eq!(stage.table(0).to_move(), Some(Mark::O));
}

#[test]
fn a_watcher_sees_every_move_and_may_only_chat() {
    let mut stage = Stage::pair("");
    stage.plays("b2 a1");
    stage.types(2, "games");
    stage.hears(2, "Game 1: P0 against P1, 3x3, 3 in a row, 2 moves");
    stage.types(2, "watch 1");
    stage.hears(2, "Moves: X b2, O a1.");
    for request in [move_at(2, "c1"), Request::Resign, Request::Claim] {
        stage.sends(2, request);
        stage.hears(2, "Error: you are watching");
    }
    stage.types(2, "say go\x1b[2J on");
    stage.hears(0, "Chat from a watcher, P2: go[2J on");
    stage.plays("c1");
    stage.hears(2, "X plays c1");
    stage.types(0, "quit");
    stage.types(1, "quit");
    stage.hears(2, "The room has closed.");
}

#[test]
fn a_watcher_who_is_early_waits_for_a_public_game() {
    let mut stage = Stage::new();
    stage.types(2, "watch");
    stage.hears(2, "Waiting");
    stage.types(0, "room tea");
    stage.types(1, "room tea");
    stage.hears_nothing(2);
    stage.types(3, "bot");
    stage.hears(2, "Watching P3 (X) against medium bot (O)");
}

#[test]
fn someone_refused_by_a_full_room_is_still_waiting() {
    let max_watchers = 1.try_into().unwrap();
    let mut stage = Stage::with(Settings { max_watchers, ..Settings::default() });
    (0..3).for_each(|who| stage.types(who, "room tea"));
    stage.types(3, "play;room tea");
    stage.hears(3, "Error: that game has too many watchers");
    stage.types(4, "play");
    stage.hears(3, "You are X");
}

#[test]
fn watchers_rooms_and_chat_have_limits_that_name_themselves() {
    let one = 1.try_into().unwrap();
    let mut stage =
        Stage::with(Settings { max_watchers: one, max_rooms: one, ..Settings::default() });
    stage.types(0, "bot");
    stage.types(1, "bot");
    stage.hears(1, "Error: the server has no room for another game (limit: 1 rooms)");
    stage.types(1, "watch");
    stage.types(2, "watch 1");
    stage.hears(2, "Error: that game has too many watchers (limit: 1)");
    stage.forget();
    stage.types(1, &"say hi;".repeat(31));
    stage.hears(1, "Error: too much chat");
    assert_eq!(stage.heard(0).len(), 30);
}
