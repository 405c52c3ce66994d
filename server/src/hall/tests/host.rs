//! The password, the host's orders, and a server that is full or stopping.

use serde_json::json;
use ttt_protocol::wire::{Password, Request, Token};

use super::Stage;
use crate::Settings;
use crate::hall::{Change, Input};

#[test]
fn nobody_plays_watches_or_lists_without_the_password_and_guesses_are_limited() {
    let mut stage =
        Stage::with(Settings { password: "Sesame".parse().ok(), ..Settings::default() });
    stage.address = "192.0.2.1".parse().ok();
    for line in ["play", "bot", "room tea", "watch", "games", "lobby"] {
        stage.types(0, line);
        assert_eq!(
            stage.heard(0),
            ["Error: this server needs a password; type password and the word"]
        );
    }
    (1..100).for_each(|who| stage.types(who, "password Sesame"));
    stage.hears(99, "Welcome");
    (100..130).for_each(|who| stage.types(who, "password sesame"));
    stage.hears(129, "Error: that is not this server's password");
    stage.types(0, "password Sesame");
    stage.hears(0, "Error: too many wrong passwords");
    stage.orders(json!({"tell": "the answer is b2"}));
    stage.hears_nothing(0);
    stage.hears(1, "From the host: the answer is b2");
    stage.waits(2.0);
    stage.types(0, "password Sesame;bot");
    stage.hears(0, "Your turn");
}

#[test]
fn a_guessing_neighbour_keeps_nobody_from_their_seat() {
    let password: Password = "Sesame".parse().unwrap();
    let mut stage =
        Stage::with(Settings { password: Some(password.clone()), ..Settings::default() });
    stage.address = "192.0.2.1".parse().ok();
    (0..100).for_each(|_| stage.types(1, "password barley"));
    stage.hears(1, "Error: too many wrong passwords");
    stage.types(0, "password Sesame;bot");
    stage.hears(0, "Your turn");
    let overview = stage.overview("");
    assert_eq!(overview["people"][1]["strikes"], 100);

    (2..40).for_each(|who| stage.types(who, "password barley"));
    let token = stage.person(0).dialogue.join.token;
    stage.sends(40, Request::Password(password.clone(), Some(Token([0xee; 16]))));
    stage.hears(40, "Error: too many wrong passwords");
    stage.sends(41, Request::Password(password, Some(token)));
    stage.hears(41, "Welcome");
}

#[test]
fn a_ban_puts_out_an_address_until_it_ends_or_is_lifted() {
    let mut stage = Stage::new();
    stage.types(0, "play");
    stage.address = "192.0.2.1".parse().ok();
    stage.types(1, "play");
    stage.types(2, "watch");
    stage.resumes(1);
    let overview = stage.overview("p1");
    let person = json!({"id": 4, "name": "P1", "kind": "client", "address": "192.0.2.1", "sharing": 2, "game": 1, "doing": "playing", "strikes": 0,
        "is_silenced": false, "is_suspended": false, "refusals": [], "chat": []});
    assert_eq!(overview["people"], json!([person]));

    stage.orders(json!({"ban": {"address": "192.0.2.1", "minutes": 10}}));
    stage.hears(0, "X wins: O left");
    stage.hears(2, "Error: the host has banned your address (minutes left: 10)");
    stage.waits(599.0);
    stage.types(3, "bot");
    assert!(stage.person(3).dialogue.view().table().is_none());
    stage.waits(1.0);
    stage.types(4, "bot");
    stage.hears(4, "Your turn");
    for minutes in [10, 0] {
        stage.orders(json!({"ban": {"address": "192.0.2.1", "minutes": minutes}}));
    }
    stage.types(5, "bot");
    stage.hears(5, "Your turn");
}

#[test]
fn a_full_server_closes_a_room_whose_grace_is_over_and_no_other() {
    let mut stage =
        Stage::with(Settings { max_rooms: 1.try_into().unwrap(), ..Settings::default() });
    stage.types(0, "bot");
    stage.drops(0);
    stage.waits(59.0);
    stage.types(1, "bot");
    stage.hears(1, "Error: the server has no room");
    stage.waits(1.0);
    stage.types(1, "bot");
    stage.hears(1, "Your turn");
}

#[test]
fn a_clean_stop_stores_the_time_that_the_present_move_has_taken() {
    let mut stage = Stage::pair("clock 1+0");
    stage.waits(20.0);
    stage.input(Input::Stopping);
    let Some(Change::Changed(room)) = stage.changes.last() else { panic!("nothing was stored") };
    assert_eq!(room.left.map(|left| (left.x.as_secs(), left.o.as_secs())), Some((40, 60)));
}
