//! What the host sees of people, and does about them.

use serde_json::json;

use super::Stage;
use crate::Settings;

/// Players 1 and 2, as persons 0 and 1, in a public game from one address.
fn class() -> Stage {
    let mut stage = Stage::new();
    stage.address = "192.0.2.1".parse().ok();
    (0..2).for_each(|who| stage.signs_in(who, who));
    (0..2).for_each(|who| stage.types(who, "play"));
    stage
}

#[test]
fn a_pests_chat_and_silence_outlive_a_reload() {
    let mut stage = class();
    stage.types(1, "say rude");
    stage.drops(1);
    let receipt = stage.orders(json!({"remove": {"player": 2}}));
    assert_eq!(
        (receipt.is_done, &*receipt.text),
        (false, "They are no longer connected, so nothing was done.")
    );
    assert_eq!(
        stage.orders(json!({"silence": {"who": {"player": 2}, "is_on": true}})).text,
        "P1 is silenced."
    );
    stage.resumes(1);
    stage.types(1, "say again;name Rude");
    assert_eq!(
        stage.heard(1).iter().filter(|it| *it == "Error: the host has silenced you").count(),
        2
    );
    let row = &stage.overview("p1")["people"][0];
    assert_eq!(
        json!([row["chat"], row["refusals"], row["doing"]]),
        json!([["rude"], ["the host has silenced you"], "playing"])
    );
}

#[test]
fn private_chat_is_not_shown_to_the_host() {
    let mut stage = Stage::friends("");
    stage.types(0, "say secret");
    assert!(!stage.overview("").to_string().contains("secret"));
}

#[test]
fn a_suspension_lasts_through_a_restart_and_touches_no_neighbour() {
    let mut stage = class();
    stage.orders(json!({"suspend": {"who": {"player": 2}, "is_on": true}}));
    stage.hears(1, "Error: the host has suspended you");
    stage.restarts(5);
    (0..2).for_each(|who| _ = stage.resumes(who));
    assert_eq!(stage.heard(1), ["Error: the host has suspended you"]);
    stage.hears(0, "Your turn");
    assert_eq!(stage.overview("")["people"][1]["is_suspended"], true);
    stage.orders(json!({"suspend": {"who": {"player": 2}, "is_on": false}}));
    stage.resumes(1);
    stage.hears(1, "You are O");
}

#[test]
fn the_host_renames_gives_a_new_code_and_deletes() {
    let mut stage = class();
    let mut rename =
        |name| stage.orders(json!({"rename": {"who": {"player": 2}, "name": name}})).text;
    assert_eq!(rename("p0"), "The name p0 is taken, but p0 2 is free.");
    assert_eq!(rename("Bo"), "P1 is now Bo.");
    let code = stage.orders(json!({"new_code": {"player": 2}})).code.unwrap();
    stage.types(2, &format!("signin {code};play"));
    stage.hears(2, "You are O");
    stage.hears(1, "Error: this device has been signed out");
    assert!(stage.orders(json!({"delete": {"player": 2}})).is_done);
    assert!(!stage.orders(json!({"delete": {"player": 2}})).is_done);
    assert_eq!(stage.table(0).players.o.name.as_str(), "Deleted player");
}

#[test]
fn a_closed_door_keeps_out_only_newcomers_even_after_a_restart() {
    let mut stage = class();
    stage.orders(json!({"door": {"is_closed": true}}));
    stage.restarts(5);
    stage.signs_in(2, 2);
    for who in [2, 3] {
        stage.types(who, "bot;watch");
        assert_eq!(stage.heard(who), ["Error: the host has closed the door to newcomers"; 2]);
    }
    stage.resumes(0);
    stage.hears(0, "Your turn");
}

#[test]
fn a_guesser_shows_up_and_locks_out_no_player() {
    let mut stage =
        Stage::with(Settings { password: "Sesame".parse().ok(), ..Settings::default() });
    stage.address = "192.0.2.1".parse().ok();
    stage.signs_in(0, 0);
    stage.types(0, "password Sesame");
    for who in 1..50 {
        stage.signs_in(who, who);
        stage.types(who, "password barley");
        stage.drops(who);
    }
    let row = &stage.overview("")["people"][1];
    assert_eq!(
        json!([row["strikes"], row["address"], row["doing"]]),
        json!([49, "192.0.2.1", "away"])
    );
    stage.redials(0);
    stage.types(0, "password Sesame;bot");
    stage.hears(0, "Your turn");
}
