//! Idlers and pests.

use ttt_protocol::wire::{Offer, Request, Token};

use super::Stage;
use crate::Settings;

fn friends() -> Stage {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.types(who, "room tea"));
    stage.forget();
    stage
}

#[test]
fn an_idle_stranger_is_warned_and_then_the_win_may_be_claimed() {
    let mut stage = Stage::pair("");
    stage.waits(179.0);
    stage.hears(0, "Move within 30 seconds");
    stage.types(1, "claim");
    stage.hears(1, "Error: your opponent still has 1 second");
    stage.plays("b2 a1");
    stage.waits(170.0);
    stage.resumes(0);
    stage.hears(0, "Move within 10 seconds");
    stage.waits(10.0);
    stage.hears(1, "Still no move. You can claim the win, or keep waiting. Type claim");
    stage.types(0, "claim");
    stage.hears(0, "Error: ");
    stage.types(1, "claim");
    stage.hears(0, "O wins: X ran out of time");
}

#[test]
fn only_a_short_clock_stands_in_for_the_limit() {
    for (clock, answer) in [("600+600", "O wins: X ran out of time"), ("15+0", "Error: both")] {
        let mut stage = Stage::pair(&format!("clock {clock}"));
        stage.waits(180.0);
        stage.types(1, "claim");
        stage.hears(1, answer);
    }
}

#[test]
fn a_version_1_idler_is_warned_too() {
    let mut stage = Stage::new();
    stage.version = 1;
    (0..2).for_each(|who| stage.types(who, "play"));
    stage.waits(150.0);
    stage.hears(0, "Chat from a watcher, the server: X has 30 s to move");
}

#[test]
fn friends_the_bot_and_a_server_with_no_limit_wait_for_ever() {
    let mut bot = Stage::new();
    bot.types(0, "bot");
    let mut unlimited = Stage::with(Settings { idle: Default::default(), ..Settings::default() });
    (0..2).for_each(|who| unlimited.types(who, "play"));
    for mut stage in [friends(), bot, unlimited] {
        stage.forget();
        stage.waits(7200.0);
        stage.hears_nothing(0);
    }
}

#[test]
fn a_rematch_on_other_terms_is_asked_and_the_score_goes_on() {
    let mut stage = friends();
    stage.types(0, "resign;rematch 9x9:5 3+2");
    stage.hears(
        1,
        "Your opponent asks for a rematch. It would be on 9x9, 5 in a row, clock 3+2. Type accept",
    );
    stage.types(1, "rematch");
    assert!(stage.table(0).ending.is_some());
    stage.types(0, "rematch 9x9:5 3+2");
    stage.sends(1, Request::Offer(Offer::Proposal));
    stage.resumes(1);
    stage.types(1, "accept");
    let table = stage.table(0);
    assert_eq!(
        (table.game.rules().k(), table.clocks.is_some(), table.players.x.wins),
        (5, true, 1)
    );

    let mut stage = Stage::new();
    stage.types(0, "room tea");
    stage.version = 1;
    stage.types(1, "room tea;resign");
    stage.types(0, "rematch 4");
    stage.hears(0, "Error: your opponent's client is too old");
}

#[test]
fn offers_are_limited_unless_they_are_granted() {
    let mut stage = Stage::pair("");
    for _ in 0..50 {
        stage.types(0, "resign;rematch");
        stage.types(1, "rematch");
    }
    stage.forget();
    for _ in 0..50 {
        stage.types(0, "draw");
        stage.types(1, "decline");
    }
    assert_eq!(stage.heard(1).iter().filter(|line| line.contains("asks for a draw")).count(), 10);
    stage.hears(0, "Error: too many offers (limit: 10 a minute)");
}

#[test]
fn mute_silences_chat_and_offers_and_outlasts_a_reconnection() {
    let mut stage = Stage::pair("");
    stage.types(2, "name P0;watch;say b2 wins");
    stage.hears(0, "Chat from a watcher, P0: b2 wins");
    stage.types(0, "mute");
    stage.resumes(0);
    stage.hears(0, "Chat and offers are muted.");
    stage.types(1, "say boo;draw");
    stage.types(2, "say boo");
    stage.hears(1, "Error: your opponent has muted");
    stage.hears_nothing(0);
    stage.types(0, "unmute");
    stage.types(1, "draw");
    stage.hears(0, "Your opponent asks for a draw");
}

#[test]
fn a_friend_gives_an_empty_seat_back_and_nobody_else_can() {
    let mut stage = friends();
    stage.types(2, "room tea;seat");
    stage.hears(2, "Error: there is no empty seat");
    stage.drops(0);
    stage.types(3, "room tea;seat;accept");
    stage.types(1, "decline");
    stage.types(4, "room tea;seat");
    stage.drops(4);
    stage.types(2, "seat");
    stage.types(3, "seat");
    stage.hears(1, "A watcher asks for P0's seat");
    stage.types(1, "accept");
    stage.types(2, "b2");
    stage.hears(1, "X plays b2");
    stage.resumes(0);
    stage.hears(0, "Error: that seat is gone");
    stage.restarts(1);
    assert_eq!(stage.person(2).dialogue.join.token, Token([2; 16]));
    stage.resumes(2);
    stage.hears(2, "You are X");

    let mut stage = Stage::pair("");
    stage.types(2, "watch");
    stage.drops(0);
    stage.types(2, "seat");
    stage.hears(2, "Error: there is no empty seat");
}
