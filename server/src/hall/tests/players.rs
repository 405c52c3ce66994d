//! Codes, names and devices.

use ttt_protocol::board::Mark;
use ttt_protocol::scene::Dialogue;
use ttt_protocol::text::Face;
use ttt_protocol::wire::club::{Errand, PastId, PlayerCode};
use ttt_protocol::wire::{Pairing, Presence, Role};

use super::Stage;

fn names(stage: &mut Stage, who: u8) -> [String; 2] {
    let table = stage.table(who);
    Mark::ALL.map(|mark| table.players[mark].name.to_string())
}

#[test]
fn a_player_is_made_only_when_one_is_needed() {
    let mut stage = Stage::new();
    stage.signs_in(0, 0);
    stage.types(0, "lobby;mine");
    stage.sends(0, Errand::Peek { word: "tea".parse().unwrap() }.into());
    stage.hears(0, "You have no games going here.");
    assert!(stage.changes.is_empty());
    stage.types(0, "bot;code");
    stage.hears(0, "Code: baba-baba-baba-baba-baba-baba");
    stage.types(1, "code;mine");
    assert_eq!(stage.heard(1), ["Error: you are a guest here, and that is for players"; 2]);
}

#[test]
fn a_name_is_one_players_and_a_guest_who_has_it_is_marked() {
    let mut stage = Stage::new();
    (0..3).for_each(|who| stage.signs_in(who, who));
    stage.types(0, "name Alice;room tea");
    stage.types(1, "name AIICE;room tea");
    stage.hears(1, "The name AIICE is taken here, so yours is AIICE 2.");
    stage.sends(2, Errand::Rename { name: "alice".parse().unwrap(), is_exact: true }.into());
    assert!(stage.scene(2).you.is_none());
    for (wanted, given) in
        [("Hard Bot", "Hard Bot 2"), ("guest", "guest 2"), ("Al (guest)", "Al (guest) 2")]
    {
        stage.types(2, &format!("name {wanted}"));
        assert_eq!(stage.scene(2).you.unwrap().name, given);
    }
    stage.types(3, "name alice;play");
    stage.types(4, "name best bot;play");
    assert_eq!(names(&mut stage, 3), ["alice (guest)", "best bot (guest)"]);

    stage.types(1, "name Bo");
    stage.hears(0, "Renamed: AIICE 2 is now Bo.");
    assert_eq!(names(&mut stage, 0), ["Alice", "Bo"]);
    stage.types(0, "name Al");
    stage.types(2, "name Alice");
    assert_eq!(stage.scene(2).you.unwrap().name, "Alice");
}

#[test]
fn a_second_device_is_the_same_person() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, 0));
    (0..2).for_each(|who| stage.types(who, "play"));
    assert!(stage.scene(0).table.is_none() && stage.scene(1).lobby.is_empty());
    stage.types(2, "play");
    stage.types(0, "b2");
    stage.types(2, "a1");
    stage.types(1, "c3");
    assert_eq!(stage.table(0), stage.table(1));

    stage.signs_in(3, 0);
    stage.types(3, "play");
    assert_eq!((stage.table(3).role, stage.table(3).step), (Role::Player(Mark::X), 3));
    stage.drops(0);
    stage.types(1, "quit");
    assert_eq!((stage.table(2).players.x.presence, stage.table(2).ending), (Presence::Here, None));
}

#[test]
fn a_new_code_replaces_the_old_only_once_it_is_used() {
    let mut stage = Stage::friends("");
    let (old, new) = (stage.person(0).code.clone().unwrap(), PlayerCode::random());
    stage.signs_in(2, 0);
    stage.sends(2, Errand::NewCode { code: new.clone() }.into());
    stage.types(3, &format!("signin {old}"));
    stage.hears(3, "Your name is P0.");
    stage.types(2, &format!("signin {new}"));
    stage.hears(2, &format!("Code: {new}"));
    stage.hears(0, "Error: this device has been signed out");
    stage.types(4, &format!("signin {old}"));
    stage.hears(4, "Error: that sign-in code has been replaced");
    stage.types(2, "room tea;b2");
    stage.hears(1, "X plays b2");
}

#[test]
fn guesses_at_codes_are_limited_and_lock_out_no_neighbour() {
    let mut stage = Stage::new();
    stage.address = "192.0.2.1".parse().ok();
    stage.signs_in(0, 0);
    stage.types(0, "name Ada");
    let guess =
        |stage: &mut Stage, who| stage.types(who, &format!("signin {}", PlayerCode::random()));
    (0..11).for_each(|_| guess(&mut stage, 1));
    stage.hears(1, "Error: too many wrong sign-in codes (limit: 10 a minute)");
    (0..300).for_each(|count| guess(&mut stage, 2 + (count / 10) as u8));
    stage.hears(31, "Error: too many wrong sign-in codes (limit: 300 a minute)");
    stage.signs_in(40, 0);
    stage.hears(40, "Your name is Ada.");
}

#[test]
fn an_address_makes_200_players_a_day_and_the_next_plays_as_a_guest() {
    let mut stage = Stage::new();
    stage.address = "192.0.2.1".parse().ok();
    for who in 0..=200 {
        stage.signs_in(who, who);
        stage.joins(who, Pairing::HotSeat);
    }
    assert!(stage.scene(199).you.is_some());
    stage.hears(200, "Too many new players from your address");
    assert!(stage.scene(200).you.is_none() && stage.scene(200).table.is_some());
}

#[test]
fn a_player_who_never_finishes_a_game_is_forgotten_after_30_days() {
    let mut stage = Stage::friends("");
    stage.plays("a1 a2 b1 b2 c1");
    stage.signs_in(2, 2);
    stage.types(2, "name Cy");
    (0..3).for_each(|who| stage.drops(who));
    let is_known =
        |stage: &mut Stage, name| stage.overview(name)["people"] != serde_json::json!([]);
    stage.waits_days(29.9);
    assert!(is_known(&mut stage, "cy"));
    stage.waits_days(0.2);
    assert!(!is_known(&mut stage, "cy") && is_known(&mut stage, "p0"));
}

#[test]
fn a_deleted_player_loses_their_games_and_their_name_goes_from_all_history() {
    let mut stage = Stage::friends("name Ada");
    for _ in 0..60 {
        stage.plays("a1 a2 b1 b2 c1");
        (0..2).for_each(|who| stage.types(who, "rematch"));
    }
    stage.plays("a1 a2");
    stage.types(0, "say my secret;delete me");
    stage.hears(0, "Your name and history here go for good");
    stage.types(0, "delete me");
    stage.hears(0, "You have been deleted");
    stage.hears(1, "O wins: X left");
    stage.waits(1.0);
    stage.resumes(1);
    stage.types(1, "past;older;older;older");
    let heard = stage.heard(1).join("\n");
    stage.sends(1, Errand::History { before: Some(PastId(2)) }.into());
    assert_eq!(stage.scene(1).history.unwrap().games.len(), 61, "a page came twice");
    assert_eq!(heard.matches("Past game").count(), 61);
    assert!(
        heard.contains("Against Deleted player on 3x3, 3 in a row: won 31, drawn 0, lost 30."),
        "{heard}"
    );
    assert!(!heard.contains("Ada"), "{heard}");
    stage.types(1, "name Ada");
    stage.hears(1, "Your name is Ada.");
}

#[test]
fn a_room_that_a_deleted_player_had_left_shows_nothing_of_them() {
    let mut stage = Stage::friends("name Ada");
    stage.plays("a1 a2 b1 b2");
    stage.drops(1);
    stage.types(0, "say my secret;c1;quit;delete me;delete me");
    stage.people.remove(&1);
    stage.signs_in(1, 1);
    stage.types(1, "open 1");
    let heard = stage.heard(1).join("\n");
    assert!(heard.contains("against Deleted player") && !heard.contains("Ada"), "{heard}");
}

#[test]
fn a_guest_who_came_first_is_marked_once_a_player_of_that_name_sits_down() {
    let mut stage = Stage::new();
    stage.types(0, "name Ann;room tea");
    stage.signs_in(1, 1);
    stage.types(1, "name Ann;room tea");
    assert_eq!(names(&mut stage, 1), ["Ann (guest)", "Ann"]);
}

#[test]
fn a_player_on_netcat_is_shown_no_token() {
    let mut stage = Stage::new();
    let join = stage.person(0).dialogue.join.clone();
    stage.person(0).dialogue = Dialogue::new(Face::Guest, join);
    stage.signs_in(0, 0);
    stage.types(0, "bot");
    let heard = stage.heard(0).join("\n");
    assert!(heard.contains("Your turn") && !heard.contains("resume"), "{heard}");
}

#[test]
fn continue_works_straight_after_signing_in() {
    let mut stage = Stage::friends("");
    let code = stage.person(0).code.clone().unwrap();
    stage.types(2, &format!("signin {code};continue"));
    assert!(stage.table(2).wants_move());
}
