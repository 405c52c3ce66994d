//! Draws, undos and rematches.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::Role;

use super::Stage;

#[test]
fn rematch_offers_that_cross_start_one_game_with_the_other_starter() {
    let mut stage = Stage::pair("");
    stage.types(1, "resign;rematch;rematch");
    stage.hears(1, "Error: you have already asked");
    stage.types(0, "rematch;rematch");
    assert_eq!(stage.heard(1).iter().filter(|line| line.starts_with("You are X")).count(), 1);
    let table = stage.table(0);
    assert_eq!(
        (table.role, table.to_move(), table.offer),
        (Role::Player(Mark::O), Some(Mark::X), None)
    );
    assert_eq!((table.players.x.wins, table.players.o.wins), (0, 1));
}

#[test]
fn a_draw_needs_both_and_the_offer_lapses_at_the_next_move() {
    let mut stage = Stage::pair("");
    stage.types(0, "draw;b2");
    stage.types(1, "draw");
    assert_eq!(stage.table(0).ending, None);
    stage.types(1, "decline");
    stage.hears(1, "Error: there is no offer");
    stage.types(0, "decline");
    stage.hears(1, "Your opponent declines a draw.");
    stage.types(0, "draw");
    stage.types(1, "accept");
    stage.hears(0, "Draw: both players agreed");
    assert_eq!(stage.table(0).draws, 1);
}

#[test]
fn an_undo_takes_back_the_askers_last_move() {
    for (asker, position) in [(0, "Position: O../.X./... x 3"), (1, "Position: .../.X./... o 3")] {
        let mut stage = Stage::pair("");
        stage.plays("b2 a1 c3");
        stage.types(asker, "undo");
        assert_eq!(stage.table(0).game.moves().len(), 3);
        stage.forget();
        stage.types(1 - asker, "undo");
        stage.hears(asker, position);
    }
}

#[test]
fn there_is_no_undo_before_ones_first_move_and_no_rematch_with_one_who_left() {
    let mut stage = Stage::pair("");
    stage.plays("b2");
    stage.types(1, "undo");
    stage.hears(1, "Error: you have no move to take back");
    stage.types(1, "resign;rematch;quit");
    stage.types(0, "rematch");
    stage.hears(0, "Error: your opponent has left");
}

#[test]
fn a_bot_grants_undos_and_rematches_but_plays_on() {
    let mut stage = Stage::new();
    stage.types(0, "bot;b2");
    stage.bot_moves();
    stage.types(0, "draw");
    stage.hears(0, "Your opponent declines a draw.");
    stage.types(0, "undo");
    stage.hears(0, "Position: .../.../... x 3");
    stage.types(0, "resign;rematch");
    stage.bot_moves();
    stage.hears(0, "X plays a1");
}

#[test]
fn an_offer_goes_with_the_grace_of_whoever_made_it() {
    let mut stage = Stage::pair("");
    stage.types(1, "resign;rematch");
    stage.drops(1);
    stage.waits(60.0);
    assert_eq!(stage.table(0).offer, None);
    stage.types(0, "rematch");
    assert!(stage.table(0).ending.is_some());
}
