//! Games that wait, and what is kept with them.

use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{GameId, Reason};

use super::Stage;
use crate::hall::{Change, Input};

fn games(stage: &mut Stage, who: u8) -> Vec<String> {
    stage.types(who, "mine");
    stage.scene(who).games.into_iter().map(|row| row.sentence).collect()
}

#[test]
fn two_friends_make_a_move_a_day_through_restarts_and_it_takes_no_memory() {
    let mut stage = Stage::friends("");
    for (cell, who) in ["a1", "a2", "b1", "b2", "c1"].into_iter().zip([0, 1].into_iter().cycle()) {
        (0..2).for_each(|who| stage.drops(who));
        assert!(stage.hall.state.rooms.is_empty() && stage.hall.deadline().is_none());
        stage.waits_days(1.0);
        stage.restarts(60);
        stage.redials(who);
        let line =
            format!("Game 1: against P{}, 3x3, 3 in a row, your turn, 29 days left", 1 - who);
        assert_eq!(games(&mut stage, who), [line]);
        stage.types(who, &format!("open 1;claim;{cell}"));
        stage.hears(who, "Error: there is no win to claim");
    }
    stage.types(0, "say good game;rematch;quit");
    stage.redials(1);
    assert!(games(&mut stage, 1)[0].contains("wants a rematch, 7 days left"));
    stage.types(1, "room tea");
    stage.hears(1, "Chat from P0 (X): good game");
    stage.types(1, "accept");
    assert!(stage.table(1).wants_move());
}

#[test]
fn what_is_said_to_a_friend_who_has_left_is_listed_until_they_read_it() {
    let mut stage = Stage::friends("");
    stage.plays("a1 a2 b1 b2 c1");
    stage.drops(0);
    stage.types(1, "say Friday at mine?");
    stage.drops(1);
    stage.restarts(60);
    for is_unread in [true, false] {
        stage.redials(0);
        let listed = "Game 1: against P1, 3x3, 3 in a row, new message, 7 days left";
        assert_eq!(games(&mut stage, 0), Vec::from_iter(is_unread.then_some(listed)));
        stage.types(0, "open 1");
        assert_eq!((stage.scene(0).chat.len(), stage.scene(0).is_chat_news), (1, is_unread));
        stage.drops(0);
    }
}

#[test]
fn the_last_past_game_leads_to_its_room_and_so_to_a_rematch_on_any_terms() {
    let mut stage = Stage::friends("");
    stage.plays("a1 a2 b1 b2 c1");
    (0..2).for_each(|who| stage.drops(who));
    (0..2).for_each(|who| _ = stage.redials(who));
    stage.types(0, "past 1;rematch 4x4:3 3+2;later");
    for (who, state) in [(0, "Rematch offered"), (1, "Wants a rematch")] {
        stage.types(who, "mine");
        let row = stage.scene(who).games.remove(0);
        assert_eq!((row.state.as_deref(), &*row.clock), (Some(state), "3 min + 2 s"));
    }
    stage.types(1, "open 1;accept");
    assert!(games(&mut stage, 0)[0].contains("waits for you"));
    stage.types(1, "b2;later");
    assert!(games(&mut stage, 0)[0].contains("your turn"));
    assert!(games(&mut stage, 1)[0].contains("their turn"));
    stage.types(1, "past 1");
    assert_eq!(stage.table(1).game.moves().len(), 5);
}

#[test]
fn the_offer_of_a_rematch_is_stored_once_a_player_goes_or_the_server_stops() {
    let partings: [fn(&mut Stage); 3] =
        [|it| it.drops(0), |it| it.types(1, "later"), |it| it.input(Input::Stopping)];
    for part in partings {
        let mut stage = Stage::friends("");
        stage.plays("a1 a2 b1 b2 c1");
        stage.changes.clear();
        stage.types(0, "rematch");
        assert!(stage.changes.is_empty());
        part(&mut stage);
        let has_offer = |it: &Change| matches!(it, Change::Changed(it) if it.setup.offer.is_some());
        assert!(stage.changes.iter().any(has_offer), "{:?}", stage.changes);
    }
}

#[test]
fn leaving_is_not_resigning_and_continue_returns() {
    let mut stage = Stage::friends("");
    stage.plays("a1 b2");
    stage.types(0, "later");
    stage.hears(0, "It waits for you.");
    stage.types(1, "quit");
    stage.types(0, "bot;b2;later;room tea;later;continue");
    assert_eq!((stage.table(0).step, stage.table(0).ending), (2, None));
    assert_eq!(games(&mut stage, 0).len(), 2);

    let mut stage = Stage::friends("clock 3+2");
    stage.types(0, "later");
    stage.hears(0, "Error: this game cannot wait");
}

#[test]
fn a_game_with_a_guest_in_it_keeps_the_rules_for_guests() {
    let mut stage = Stage::new();
    stage.signs_in(0, 0);
    (0..2).for_each(|who| stage.types(who, "room tea"));
    stage.types(0, "quit");
    assert_eq!(stage.table(1).ending.unwrap().reason, Reason::Departure);
}

#[test]
fn after_30_days_it_closes_and_its_players_are_told_and_can_see_it() {
    let mut stage = Stage::friends("");
    stage.plays("a1 b2");
    (0..2).for_each(|who| stage.drops(who));
    stage.waits_days(29.9);
    stage.types(2, "room tea;quit");
    stage.waits_days(0.2);
    stage.redials(0);
    assert_eq!(games(&mut stage, 0), ["Game 1: against P1, 3x3, 3 in a row, closed unfinished"]);
    stage.types(0, "open 1");
    stage.hears(0, "Moves: X a1, O b2.");
    assert_eq!(games(&mut stage, 0), [""; 0]);
}

#[test]
fn a_claim_runs_only_while_the_absent_player_is_to_move() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    (0..2).for_each(|who| stage.types(who, "clock 10+0;play"));
    stage.plays("a1 b2");
    stage.drops(1);
    stage.waits(120.0);
    stage.types(0, "claim;c3");
    stage.hears(0, "Error: there is no win to claim");
    stage.waits(59.0);
    stage.types(0, "claim");
    stage.hears(0, "Error: your opponent still has 1 second");
    stage.waits(1.0);
    stage.types(0, "claim");
    stage.hears(0, "X wins: O did not come back");
}

#[test]
fn your_games_are_kept_up_to_date_and_limited_to_50() {
    let mut stage = Stage::friends("");
    stage.types(1, "later;mine");
    stage.heard(1);
    stage.types(0, "b2;later;later");
    stage.waits(1.0);
    assert_eq!(stage.scene(1).games[0].state.as_deref(), Some("Your turn"));
    (0..49).for_each(|_| stage.types(1, "bot;b2;later"));
    stage.types(1, "bot");
    stage.hears(1, "Error: you have too many games going (limit: 50)");
    assert!(games(&mut stage, 1)[0].starts_with("Game 1:"));
}

#[test]
fn a_finished_game_is_not_one_of_the_50_whether_or_not_its_room_is_in_memory() {
    let mut stage = Stage::friends("");
    stage.plays("a1 a2 b1 b2 c1");
    stage.drops(1);
    stage.signs_in(2, 1);
    (0..49).for_each(|_| stage.types(2, "bot;b2;later"));
    for _ in 0..2 {
        stage.heard(2);
        stage.types(2, "bot");
        stage.hears(2, "Your turn");
        stage.types(2, "resign");
        stage.drops(0);
    }
}

#[test]
fn watchers_are_heard_only_after_the_game_and_push_out_no_players_line() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    (0..2).for_each(|who| stage.types(who, "play"));
    stage.types(0, "say hello");
    stage.types(2, "watch");
    stage.hears(2, "1 person is watching. The players see your chat when the game ends.");
    stage.hears(0, "1 person is watching. You see their chat when the game ends.");
    (0..25).for_each(|count| stage.types(2, &format!("say tip {count}")));
    stage.hears_nothing(0);
    stage.signs_in(3, 1);
    stage.types(3, "play");
    assert_eq!(Vec::from_iter(stage.scene(3).chat.into_iter().map(|it| it.text)), ["hello"]);
    stage.plays("a1 a2 b1 b2 c1");
    stage.hears(0, "Chat from a watcher, P2: tip 24");
}

#[test]
fn chat_is_told_once_and_not_to_a_later_watcher_and_a_mute_lasts() {
    let mut stage = Stage::friends("");
    stage.types(0, "say one");
    stage.drops(1);
    stage.types(0, "say two");
    stage.resumes(1);
    let chat = |lines: Vec<String>| {
        Vec::from_iter(lines.into_iter().filter(|it| it.starts_with("Chat from")))
    };
    assert_eq!(chat(stage.heard(1)), ["Chat from P0 (X): one", "Chat from P0 (X): two"]);
    stage.types(2, "room tea");
    assert_eq!(chat(stage.heard(2)), [""; 0]);
    stage.types(1, "mute");
    (0..3).for_each(|who| stage.drops(who));
    stage.resumes(1);
    stage.hears(1, "Chat and offers are muted.");
}

#[test]
fn a_players_game_against_the_bot_is_listed_only_on_request() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    stage.types(0, "bot");
    stage.types(1, "games;watch 1");
    stage.sends(1, Errand::Open { room: GameId(1) }.into());
    let heard = stage.heard(1);
    assert!(
        heard[0].starts_with("No public game")
            && heard.iter().filter(|it| it.starts_with("Error")).count() == 2
    );
    stage.types(0, "public");
    stage.types(1, "watch 1");
    stage.hears(1, "Watching P0");
}

#[test]
fn a_game_against_the_bot_with_no_move_is_kept_only_if_it_is_left_for_later() {
    let mut stage = Stage::new();
    stage.signs_in(0, 0);
    stage.types(0, "bot;later;bot");
    stage.drops(0);
    stage.waits_days(1.0);
    stage.redials(0);
    assert_eq!(
        games(&mut stage, 0),
        ["Game 1: against medium bot, 3x3, 3 in a row, your turn, 29 days left"]
    );
}
