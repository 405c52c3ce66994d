//! Even starts, swap2 and the exact rule.

use std::time::Duration;

use ttt_protocol::board::{Mark, Opening, Rules};
use ttt_protocol::scene::Choice;
use ttt_protocol::wire::{Request, Role};

use super::Stage;
use crate::hall::Change;

const SWAP2: &str = "board 9x9:5;opening swap2";

/// Persons 0 and 1, who have both asked for `setup`.
fn pair(setup: &str) -> Stage {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.types(who, &format!("{setup};play")));
    stage.forget();
    stage
}

fn start(stage: &mut Stage) -> String {
    stage.table(0).game.start().to_string()
}

fn rematch(stage: &mut Stage) {
    stage.types(0, "resign;rematch");
    stage.types(1, "rematch");
}

fn takes(stage: &mut Stage, who: u8) -> Vec<Choice> {
    let choices = stage.scene(who).choices.into_iter().map(|it| it.choice);
    choices.filter(|it| matches!(it, Choice::TakeX | Choice::TakeO)).collect()
}

#[test]
fn an_even_start_is_played_from_both_sides_and_then_changed() {
    let mut stage = Stage::new();
    stage.types(0, "quick;room tea;say first");
    assert_eq!(stage.heard(0), ["Your board is 7x7, 4 in a row, even start."]);
    stage.finds_starts();
    assert!(stage.heard(0)[0].starts_with("Waiting for your friend"));
    // It is only a position, so the oldest client can play from it.
    stage.version = 1;
    stage.types(1, "room tea");
    stage.finds_starts();
    let first = start(&mut stage);
    assert_eq!((first.matches('X').count(), stage.table(1).game), (1, stage.table(0).game));
    rematch(&mut stage);
    assert_eq!((start(&mut stage), stage.table(0).role), (first.clone(), Role::Player(Mark::O)));
    rematch(&mut stage);
    assert_ne!(start(&mut stage), first);
}

#[test]
fn an_opening_that_the_board_does_not_have_is_refused_with_its_cause() {
    let mut stage = Stage::new();
    stage.types(0, "opening even;bot");
    stage.finds_starts();
    stage.hears(0, "Error: 3x3, 3 in a row has no even start");
    stage.types(0, "opening swap2;play");
    stage.hears(0, "Error: swap2 needs a board where 4 or more in a row win");
    stage.types(0, "board renju");
    stage.hears(0, "Error: ttt does not play renju");
}

#[test]
fn an_invitation_to_an_even_start_outlives_a_restart() {
    let mut stage = Stage::new();
    stage.signs_in(0, 0);
    stage.types(0, "quick;room tea");
    stage.finds_starts();
    stage.restarts(5);
    stage.types(1, "room tea");
    stage.finds_starts();
    stage.hears(1, "Board: 7x7, 4 in a row, even start.");
    assert_eq!(stage.table(1).game.start().board().count(Mark::X), 1);
}

#[test]
fn quick_is_suggested_after_three_draws_and_proposed_with_its_opening() {
    let mut stage = Stage::pair("");
    for game in 1..=3 {
        stage.plays("b2 a1 c1 a3 a2 c2 b1 b3 c3");
        let is_offered = stage.scene(0).choices.iter().any(|it| it.choice == Choice::Quick);
        assert_eq!(is_offered, game == 3);
        (0..2).filter(|_| game < 3).for_each(|who| stage.types(who, "rematch"));
    }
    stage.types(0, "quick");
    stage.finds_starts();
    stage.hears(1, "Your opponent asks for a rematch. It would be on 7x7, 4 in a row, even start");
    stage.types(1, "accept");
    assert_eq!(stage.scene(0).table.unwrap().opening, Opening::Even);
}

#[test]
fn in_swap2_the_second_player_may_take_the_openers_side_with_their_own_clock() {
    let mut stage = pair(&format!("{SWAP2};clock 1+0"));
    stage.types(2, "watch");
    stage.types(1, "a1;take x");
    assert_eq!(stage.heard(1), ["Error: it is not your turn"; 2]);
    stage.waits(10.0);
    stage.types(0, "say hi;e5;e6;f5");
    stage.hears(1, "Your turn: pick a side");
    assert_eq!(
        (takes(&mut stage, 0), takes(&mut stage, 1)),
        (vec![], vec![Choice::TakeX, Choice::TakeO])
    );
    stage.types(1, "take x");
    stage.hears(0, "You are O, playing against P1.");
    stage.hears(2, "Sides are picked: P1 takes X.");
    let scene = stage.scene(2);
    assert_eq!((scene.table.unwrap().left, scene.chat[0].side), (Mark::O, Some(Mark::O)));
    let clocks = stage.table(0).clocks.unwrap();
    assert_eq!((clocks.left.o, clocks.running), (Duration::from_secs(50), Some(Mark::O)));

    stage.types(1, "undo");
    stage.hears(1, "Error: you have no move to take back");
    stage.types(0, "a1;resign");
    assert_eq!(stage.table(1).players.x.wins, 1);
    let Some(Change::Archived(_, record)) =
        stage.changes.iter().rfind(|it| matches!(it, Change::Archived(..)))
    else {
        panic!()
    };
    assert_eq!((&*record.x, record.moves.len(), record.opening), ("P1", 4, Some(Opening::Swap2)));
    assert_eq!(record.picked_at, Some(3));
    (0..2).for_each(|who| stage.types(who, "rematch"));
    stage.hears(1, "Your turn: place an X");
}

#[test]
fn a_turn_of_swap2_earns_one_increment() {
    for turn in ["take x", "take o;a1", "a1;take o", "a1;a2"] {
        let mut stage = pair(&format!("{SWAP2};clock 1+5"));
        stage.types(0, "e5;e6;f5");
        stage.types(1, turn);
        let left = stage.table(0).clocks.unwrap().left;
        assert_eq!([left.x, left.o], [Duration::from_secs(65); 2], "{turn}");
    }
}

#[test]
fn swap2_goes_on_after_a_restart_at_each_stage() {
    let mut stage = pair(SWAP2);
    let steps = [(0, "e5"), (0, "e6"), (0, "f5"), (1, "a1"), (1, "a2"), (0, "take o"), (0, "b1")];
    for (who, line) in steps {
        stage.restarts(5);
        stage.forget();
        (0..2).for_each(|who| _ = stage.resumes(who));
        let is_prompted =
            |stage: &mut Stage, who| stage.heard(who).iter().any(|it| it.starts_with("Your turn"));
        assert_eq!([0, 1].map(|it| is_prompted(&mut stage, it)), [who == 0, who == 1], "{line}");
        if line == "take o" {
            stage.types(0, "b1");
            stage.hears(0, "Error: pick a side first");
            stage.types(0, "O");
            stage.hears(0, "Error: to pick a side, type take x or take o");
        }
        stage.types(who, line);
    }
    assert_eq!(
        (stage.table(0).role, stage.table(1).game.moves().len()),
        (Role::Player(Mark::O), 6)
    );
}

#[test]
fn a_fourth_mark_can_be_taken_back_or_kept_as_a_first_move() {
    let mut stage = pair(SWAP2);
    stage.types(0, "e5;e6;f5");
    stage.types(1, "a1;take x");
    stage.hears(1, "Error: that side is not there to be taken now");
    stage.types(1, "undo");
    stage.types(0, "undo");
    stage.types(1, "d5;take o");
    stage.hears(0, "Your turn");
    assert_eq!(stage.table(0).game.moves().len(), 4);
}

#[test]
fn the_bot_plays_either_part_of_swap2() {
    let mut stage = Stage::new();
    stage.types(0, &format!("{SWAP2};bot;e5;e6;f5"));
    stage.bot_moves();
    stage.hears(0, "Your opponent takes X, so you play O.");
    assert!(stage.scene(0).note.unwrap().ends_with("your opponent has X, and you have O."));
    stage.types(0, "resign;rematch");
    stage.bot_moves();
    stage.types(0, "take x");
    stage.bot_moves();
    let table = stage.table(0);
    assert_eq!(
        (table.role, table.game.moves().len(), table.players.o.wins),
        (Role::Player(Mark::X), 4, 1)
    );
    assert!(stage.bot_requests.is_empty());
}

#[test]
fn too_long_a_line_is_explained() {
    let mut stage = pair("board 5x5:3=");
    stage.plays("a1 a5 b1 c5 d1 e5 c1");
    stage.hears(0, "Too long: X has 4 in a row, and only exactly 3 in a row wins.");
    stage.plays("a3");
    assert!(stage.scene(0).note.unwrap().starts_with("Too long"));
}

#[test]
fn an_older_client_is_kept_from_a_game_that_it_cannot_read_and_told_why() {
    for setup in [SWAP2, "board standard"] {
        let mut stage = Stage::new();
        stage.types(0, &format!("{setup};play"));
        stage.types(1, &format!("{setup};room tea"));
        stage.version = 2;
        (2..4).for_each(|who| stage.sends(who, Request::InPerson));
        stage.types(3, "watch");
        stage.types(2, "lobby;play 1;room tea");
        let heard = stage.heard(2);
        assert!(heard[0].starts_with("Nobody else is waiting"), "{heard:?}");
        assert_eq!(heard.iter().filter(|it| it.contains("use ttt 0.3 or later")).count(), 2);
        stage.types(2, "play");
        stage.version = 3;
        stage.types(4, &format!("{setup};play"));
        stage.hears(4, "You are O, playing against P0.");
        stage.types(2, "games;watch 1");
        stage.hears(2, "No public game is being played.");
        assert!([2, 3].iter().all(|&who| stage.scene(who).table.is_none()));
    }
}

#[test]
fn a_new_rule_is_not_proposed_to_an_older_player_nor_shown_to_an_older_watcher() {
    let mut stage = Stage::pair("");
    stage.version = 2;
    stage.types(2, "watch");
    stage.types(0, "resign");
    stage.sends(0, Request::ProposeWith(Rules::CLASSIC, None, Opening::Swap2));
    assert!(!stage.heard(2).concat().contains("closed"));
    stage.types(0, "rematch standard");
    stage.hears(2, "The room has closed.");
    stage.types(3, "play");
    stage.types(0, "play;resign;rematch 9x9:5 swap2");
    stage.hears(0, "Error: your opponent's client is too old");
}

#[test]
fn a_program_that_asks_for_no_board_is_not_paired_into_swap2() {
    let mut stage = Stage::new();
    stage.types(0, &format!("{SWAP2};play"));
    stage.types(1, "play");
    stage.hears(1, "Waiting for an opponent");
    stage.sends(2, Request::InPerson);
    stage.types(2, "play");
    stage.hears(2, "Board: 9x9, 5 in a row, swap2.");
}
