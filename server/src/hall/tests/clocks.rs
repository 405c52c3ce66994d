//! Timed games.

use std::time::Duration;

use super::Stage;

#[test]
fn each_side_pays_for_its_own_thinking_and_gains_the_increment() {
    let mut stage = Stage::pair("clock 3+2");
    stage.waits(10.0);
    stage.plays("b2");
    stage.waits(30.0);
    stage.plays("a1");
    stage.hears(0, "Your turn (2:52 left)");
    stage.types(1, "clock");
    stage.hears(1, "Time left: X has 2 minutes 52 seconds, and O has 2 minutes 32 seconds.");
}

#[test]
fn a_player_is_warned_once_and_then_loses() {
    let mut stage = Stage::pair("clock 1+0");
    stage.waits(59.9);
    assert_eq!(stage.heard(0), ["Low on time: X has 10 seconds left."]);
    stage.hears_nothing(1);
    stage.waits(0.2);
    stage.hears(1, "O wins: X ran out of time");
    assert_eq!(stage.hall.deadline(), None);
}

#[test]
fn a_move_that_arrives_after_the_flag_but_before_the_timer_is_too_late() {
    let mut stage = Stage::pair("clock 1+5");
    stage.now += Duration::from_secs(60);
    stage.types(0, "b2");
    assert!(stage.table(1).game.moves().is_empty());
    stage.hears(1, "O wins: X ran out of time");
}

#[test]
fn a_bot_on_a_short_clock_thinks_less() {
    let mut stage = Stage::new();
    stage.types(0, "clock 0.1+0;bot best;b2");
    assert_eq!(stage.bot_requests[0].time, Duration::from_millis(300));
}

#[test]
fn downtime_is_charged_to_no_clock_and_no_grace() {
    let mut stage = Stage::pair("clock 1+0");
    stage.waits(5.0);
    stage.plays("b2");
    stage.waits(20.0);
    stage.restarts(3600);
    stage.resumes(0);
    stage.hears(0, "Connection lost: P1. You can claim the win in 60 seconds.");
    stage.waits(30.0);
    stage.resumes(1);
    stage.waits(1.0);
    stage.types(0, "clock");
    stage.hears(0, "Time left: X has 55 seconds, and O has 59 seconds.");
}

#[test]
fn a_friend_who_waited_in_a_browser_is_charged_nothing_until_they_look() {
    let mut stage = Stage::new();
    stage.kind = crate::hall::CallerKind::Browser;
    stage.types(0, "clock 1+0;room tea");
    stage.types(1, "room tea");
    stage.resumes(1);
    stage.waits(300.0);
    stage.resumes(0);
    stage.hears(0, "Your turn (1:00 left)");
    (0..2).for_each(|who| stage.sends(who, ttt_protocol::wire::Request::Seen));
    stage.waits(60.0);
    stage.hears(1, "O wins: X ran out of time");
}
