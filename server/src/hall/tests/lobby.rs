//! Seeing who waits, and taking them up.

use ttt_protocol::wire::Request;

use super::Stage;
use crate::hall::CallerKind;

fn people() -> Stage {
    let mut stage = Stage::new();
    stage.kind = CallerKind::Guest;
    stage
}

#[test]
fn two_who_wait_for_different_boards_see_each_other_and_one_takes_the_other_up() {
    let mut stage = people();
    stage.types(0, "board gomoku;clock 5+3;play");
    stage.types(1, "board classic;play");
    stage.types(2, "room tea");
    stage.waits(1.0);
    assert_eq!(stage.heard(0)[3..], ["Seek 2: P1 wants 3x3, 3 in a row, no clock. Type play 2."]);
    stage.hears(1, "Seek 1: P0 wants 15x15, 5 in a row, clock 5+3. Type play 1.");
    stage.types(1, "play 2");
    stage.hears(1, "Error: nobody else is waiting under that number");
    stage.types(1, "play 1");
    stage.hears(1, "Board: 15x15");
    stage.types(3, "lobby");
    assert_eq!(
        stage.heard(3),
        ["Game 1: P0 against P1, 15x15, 5 in a row, 0 moves. Type watch 1."]
    );
    stage.types(0, "resign");
    stage.waits(1.0);
    assert!(stage.person(3).dialogue.view().games().is_empty());
}

#[test]
fn a_number_names_the_terms_that_were_seen() {
    let mut stage = people();
    stage.types(0, "play;clock 0.02+0;play");
    stage.types(1, "play 1");
    stage.hears(1, "Error: nobody else");
}

#[test]
fn a_crowd_is_told_a_hundred_at_a_time_and_ends_up_to_date() {
    let mut stage = people();
    (1..=250).for_each(|who| stage.types(who, "lobby"));
    stage.types(0, "play");
    stage.waits(0.25);
    let has_heard = |&who: &u8| stage.person(who).dialogue.view().seeks().next().is_some();
    assert_eq!((1..=250).filter(has_heard).count(), 100);
    stage.types(0, "board 4;play");
    stage.waits(3.0);
    assert!(
        (1..=250).all(|who| stage.person(who).dialogue.view().seeks().map(|it| it.id.0).eq([2]))
    );
    assert_eq!(stage.hall.deadline(), None);
}

#[test]
fn a_person_is_shown_a_very_short_clock_but_a_program_is_paired_with_it() {
    for (is_person, lines, outcome) in [
        (true, "play", "Seek 1: P0"),
        (true, "clock 0.5+0;play", "You are O"),
        (false, "play", "You are O"),
    ] {
        let mut stage = Stage::new();
        stage.types(0, "clock 0.5+0;play");
        stage.sends(1, if is_person { Request::InPerson } else { Request::Ping(0) });
        stage.types(1, lines);
        stage.hears(1, outcome);
    }
    let mut stage = people();
    stage.types(0, "play");
    stage.types(1, "clock 0.5+9;play");
    stage.types(2, "clock 1+0;play");
    stage.hears(0, "You are X, playing against P2");
}

#[test]
fn one_address_cannot_fill_the_queue_but_can_still_be_paired() {
    let mut stage = people();
    stage.address = "192.0.2.1".parse().ok();
    (0..6).for_each(|who| stage.types(who, &format!("board {};play", who + 4)));
    stage.hears(5, "Error: too many from your address are waiting (limit: 5)");
    stage.types(4, "board 20;play");
    stage.hears(4, "Waiting");
    stage.types(5, "board 20;play");
    stage.hears(5, "You are O");
}
