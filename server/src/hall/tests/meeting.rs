//! Pairing, wishes and rooms.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Pairing, Role, Start};

use super::Stage;
use crate::Settings;

#[test]
fn arrivals_are_paired_in_order_and_the_odd_one_waits() {
    let mut stage = Stage::new();
    (0..5).for_each(|who| stage.types(who, "name Ada;play"));
    for (who, start) in
        [(0, "You are X"), (1, "You are O"), (2, "You are X"), (3, "You are O"), (4, "Waiting")]
    {
        stage.hears(who, start);
    }
    stage.plays("b2");
    stage.hears_nothing(2);
}

#[test]
fn nobody_is_paired_with_someone_who_has_gone() {
    let mut stage = Stage::new();
    stage.types(0, "play");
    stage.drops(0);
    stage.types(1, "play;play");
    assert_eq!(stage.heard(1), ["Waiting for an opponent."; 2]);
}

#[test]
fn strangers_meet_only_on_a_board_and_clock_that_suit_both() {
    let mut stage = Stage::new();
    stage.types(0, "board 4;clock 3+2;play");
    stage.types(1, "board 5;play");
    stage.types(2, "board 4;clock 1+0;play");
    assert!(stage.saved().is_empty());
    stage.types(3, "play");
    stage.hears(3, "Clock: 3 minutes each, plus 2 seconds a move.");
    assert_eq!(stage.table(0).game.rules().to_string(), "4x4:4");
}

#[test]
fn the_earlier_arrivals_wishes_hold_and_the_later_is_told() {
    let mut stage = Stage::new();
    for (who, first) in [(0, Mark::O), (1, Mark::X)] {
        let wishes = &mut stage.person(who).dialogue.join.wishes;
        (wishes.side, wishes.first) = (Some(Mark::O), Some(first));
    }
    stage.types(0, "board 4;clock 3+2;room Tea");
    stage.types(1, "board 5;clock 1+0;room tEA");
    assert_eq!(stage.heard(1).iter().filter(|line| line.contains("arrived first")).count(), 4);
    let table = stage.table(0);
    assert_eq!(table.role, Role::Player(Mark::O));
    assert_eq!(table.game.start().to_string(), "..../..../..../.... o 4");
}

#[test]
fn a_room_is_never_listed_and_later_arrivals_watch() {
    let mut stage = Stage::new();
    stage.types(3, "play");
    (0..3).for_each(|who| stage.types(who, "room tea"));
    stage.hears(2, "Watching P0 (X) against P1 (O)");
    stage.types(3, "games");
    stage.hears(3, "No public game");
    stage.types(3, "watch 1");
    stage.hears(3, "Error: there is no public game 1");
}

#[test]
fn a_friend_who_left_and_comes_back_gets_a_game() {
    let mut stage = Stage::new();
    stage.types(0, "board 4;room tea");
    stage.types(1, "room tea;quit");
    stage.forget();
    stage.types(2, "room tea");
    stage.hears(0, "You are X, playing against P2");
    stage.hears(2, "Board: 4x4");
}

#[test]
fn guessing_is_limited_by_connection_and_by_address() {
    let mut stage =
        Stage::with(Settings { max_joins: 15.try_into().unwrap(), ..Settings::default() });
    stage.address = Some("192.0.2.1".parse().unwrap());
    for (who, allowed, limit) in [(0, 10, "(limit: 10 a minute)"), (1, 5, "(limit: 15 a minute)")] {
        (0..=allowed).for_each(|guess| stage.types(who, &format!("room word{who}{guess}")));
        let heard = stage.heard(who);
        assert!(
            heard[allowed - 1].starts_with("Waiting") && heard[allowed].contains(limit),
            "{heard:?}"
        );
    }
    stage.waits(60.0);
    stage.types(0, "room tea");
    stage.hears(0, "Waiting");
}

#[test]
fn a_start_that_cannot_be_played_is_refused() {
    let from = |text: &str| Start::From(text.parse().unwrap());
    for (start, pairing, error) in [
        (
            Start::Empty("27:5".parse().unwrap()),
            Pairing::Anyone,
            "Error: a board for play has sides of at most 26",
        ),
        (from("XXX/.../..."), Pairing::HotSeat, "Error: that position is already finished"),
        (from("XX./.../... x"), Pairing::Anyone, "Error: a game from a position needs"),
    ] {
        let mut stage = Stage::new();
        stage.person(0).dialogue.join.wishes.start = Some(start);
        stage.joins(0, pairing);
        stage.hears(0, error);
    }
}

#[test]
fn a_live_game_is_not_lost_by_asking_for_another() {
    let mut stage = Stage::pair("");
    for line in ["bot", "play", "room tea", "watch"] {
        stage.types(0, line);
        stage.hears(0, "Error: your game is not over");
    }
    stage.hears_nothing(1);
}

#[test]
fn friends_can_change_the_board_in_their_room_and_its_watchers_stay() {
    let mut stage = Stage::new();
    stage.types(0, "clock 3+2;room tea");
    (1..3).for_each(|who| stage.types(who, "room tea"));
    stage.types(0, "resign;board 5:4;clock off;room tea");
    for who in 0..3 {
        let table = stage.table(who);
        assert_eq!((table.game.rules().width(), table.clocks, table.ending), (5, None, None));
    }
    assert_eq!(stage.table(2).role, Role::Watcher);
}

#[test]
fn a_room_whose_players_are_gone_is_free_for_its_word() {
    for stays in [true, false] {
        let mut stage = Stage::new();
        (0..2).for_each(|who| stage.types(who, "room tea"));
        stage.drops(1);
        if !stays {
            stage.drops(0);
        }
        stage.types(2, "room tea");
        stage.hears(2, "Watching");
        stage.waits(60.0);
        stage.types(0, "claim");
        stage.types(2, "room tea");
        stage.hears(2, if stays { "You are O" } else { "Waiting for your friend" });
    }
}

#[test]
fn a_watcher_waits_for_a_game_that_someone_is_playing() {
    let mut stage = Stage::pair("");
    (0..2).for_each(|who| stage.drops(who));
    stage.types(2, "watch");
    stage.hears(2, "Waiting for a game");
    (0..2).for_each(|who| _ = stage.resumes(who));
    stage.hears(2, "Watching");
    stage.types(0, "resign;rematch");
    stage.types(3, "watch");
    stage.types(1, "rematch");
    stage.hears(3, "Watching");
}

#[test]
fn one_address_cannot_fill_the_store_with_rematches() {
    let mut stage =
        Stage::with(Settings { max_joins: 3.try_into().unwrap(), ..Settings::default() });
    stage.address = Some("192.0.2.1".parse().unwrap());
    stage.types(0, "bot;resign;rematch;resign;rematch;resign;rematch");
    stage.hears(0, "Error: too many attempts to join or begin a game (limit: 3 a minute)");
    assert_eq!(stage.table(0).opponent().unwrap().wins, 3);
}
