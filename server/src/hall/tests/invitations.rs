//! An invitation lasts, and no game starts behind anyone's back.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{Pairing, Reason, Request, Role};

use super::Stage;
use crate::hall::CallerKind;

const WORD: &str = "bako-rimu-tesa-lovi";

/// Person 0 has invited on these terms, and gone.
fn invited(terms: &str) -> Stage {
    let mut stage = Stage::new();
    stage.kind = CallerKind::Browser;
    (0..3).for_each(|who| stage.signs_in(who, who));
    stage.types(0, &format!("name Ada;{terms};room {WORD}"));
    stage.drops(0);
    stage
}

fn peek(stage: &mut Stage, who: u8) -> Option<String> {
    stage.sends(who, Errand::Peek { word: WORD.parse().unwrap() }.into());
    stage.scene(who).invitation.map(|it| format!("{}: {}", it.headline, it.detail))
}

#[test]
fn an_invitation_keeps_its_seat_and_terms_and_a_look_takes_nothing() {
    let mut stage = invited("board 5x5:4");
    stage.waits_days(6.9);
    stage.restarts(5);
    (0..3).for_each(|who| _ = stage.redials(who));
    for who in [1, 2] {
        assert_eq!(
            peek(&mut stage, who).unwrap(),
            "Ada invites you to play: 5x5, 4 in a row, no clock. You play O."
        );
    }
    stage.types(1, &format!("name Bo;room {WORD}"));
    assert_eq!(
        (stage.table(1).role, stage.table(1).game.rules().width()),
        (Role::Player(Mark::O), 5)
    );
    assert!(peek(&mut stage, 2).unwrap().starts_with("Ada and Bo are playing here"));
    assert_eq!(peek(&mut stage, 0), None);
    assert!(stage.table(0).wants_move());
}

#[test]
fn its_maker_returns_to_it_and_can_cancel_it() {
    let mut stage = invited("board 4");
    stage.redials(0);
    stage.signs_in(3, 0);
    assert_eq!(peek(&mut stage, 0), None);
    stage.types(3, &format!("room {WORD}"));
    assert_eq!(stage.scene(3).terms.unwrap(), "4x4, 4 in a row, no clock, as X");
    stage.types(3, "cancel");
    assert_eq!(stage.scene(0).waiting, None);
    assert!(peek(&mut stage, 1).unwrap().starts_with("This invitation is no longer open"));
}

#[test]
fn it_is_dead_after_a_week() {
    let mut stage = invited("board 4");
    stage.waits_days(7.1);
    assert!(peek(&mut stage, 1).unwrap().starts_with("This invitation is no longer open"));
}

#[test]
fn no_clock_starts_until_both_have_seen_the_board_in_a_rematch_too() {
    let mut stage = invited("clock 1+0");
    stage.types(1, &format!("room {WORD}"));
    stage.sends(1, Request::Seen);
    stage.waits_days(2.0);
    stage.redials(0);
    peek(&mut stage, 0);
    for _ in 0..2 {
        stage.waits(100.0);
        assert_eq!(stage.table(0).clocks.unwrap().running, None);
        (0..2).for_each(|who| stage.sends(who, Request::Seen));
        assert_eq!(stage.table(0).clocks.unwrap().running, Some(Mark::X));
        stage.plays("a1 a2 b1 b2 c1");
        (0..2).for_each(|who| stage.types(who, "rematch"));
    }
}

#[test]
fn a_game_in_which_someone_never_moved_counts_for_nobody() {
    let mut stage = Stage::friends("clock 1+0");
    stage.types(0, "b2");
    stage.waits(61.0);
    stage.hears(1, "Called off");
    stage.types(1, "score;past");
    stage.hears(1, "Score: P0 0, P1 0, drawn 0");
    assert_eq!(stage.scene(1).history.unwrap().games.len(), 0);
}

#[test]
fn a_guest_wins_nothing_from_a_maker_who_never_saw_the_board() {
    let mut stage = invited("board 3");
    stage.types(5, &format!("room {WORD}"));
    stage.waits(61.0);
    stage.types(5, "claim");
    assert_eq!(stage.table(5).ending.unwrap().reason, Reason::CalledOff);
    stage.redials(0);
    stage.types(0, "mine");
    stage.hears(0, "Game 1: against P5, 3x3, 3 in a row, called off");
}

#[test]
fn no_clock_is_not_paired_with_a_clock_but_any_clock_is() {
    let mut stage = Stage::new();
    stage.types(0, "clock 1+0;play");
    stage.joins(1, Pairing::Untimed);
    assert!(stage.scene(1).table.is_none());
    stage.types(2, "play");
    assert!(stage.table(2).clocks.is_some());
}

#[test]
fn a_timed_game_that_is_left_while_it_waits_goes_on_waiting() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    stage.types(0, "clock 5+0;room tea;later");
    stage.types(1, "room tea;later");
    stage.types(0, "room tea;a1;later");
    stage.types(1, "room tea;b2");
    stage.waits(3600.0);
    stage.types(1, "claim");
    stage.hears(1, "Error: there is no win to claim");
    stage.types(0, "room tea");
    assert_eq!(stage.table(0).clocks.unwrap().running, Some(Mark::X));
}

#[test]
fn a_maker_who_never_saw_the_board_wins_nothing_from_a_guest_who_looks_in() {
    let mut stage = invited("board 3");
    stage.types(5, &format!("room {WORD};quit"));
    stage.hears(5, "Called off");
}

#[test]
fn an_old_link_leads_only_its_players_to_their_closed_game() {
    let mut stage = invited("");
    stage.types(1, &format!("room {WORD}"));
    stage.redials(0);
    peek(&mut stage, 0);
    stage.plays("a1 a2 b1 b2 c1");
    (0..2).for_each(|who| stage.drops(who));
    stage.waits_days(8.0);
    stage.redials(1);
    assert!(peek(&mut stage, 1).unwrap().starts_with("Your game here has closed"));
    assert!(peek(&mut stage, 2).unwrap().starts_with("This invitation is no longer open"));
}
