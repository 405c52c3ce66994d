//! Rooms, rematches, clocks, watchers and guests.

use std::io::Write;

use crate::harness::{Running, Server};

#[test]
fn an_invitation_is_a_line_to_paste_and_its_word_is_never_logged() {
    let mut server = Server::start(&[]);
    let mut host = server.client("--invite --board 4");
    let line = host.expect("  ttt-client ");
    let (flags, word) =
        (line.trim().strip_prefix("ttt-client ").unwrap(), line.rsplit(' ').next().unwrap());
    let mut friend = Running::client(&format!("{flags} --board 5"));
    friend.expect("Your opponent arrived first");
    friend.expect("Board: 4x4");
    let mut watcher = server.client(&format!("--room {}", word.to_uppercase()));
    watcher.expect("Watching");
    host.types("resign");
    watcher.expect("O wins: X resigned");
    assert_eq!(watcher.finish(), Some(0));
    while !server.process.stderr.expect("").contains("game ended") {}
    assert!(server.process.stderr.lines.iter().all(|line| !line.contains(word)));
}

#[test]
fn scripts_play_a_rematch_and_keep_the_score() {
    let server = Server::start(&[]);
    let (mut x, mut o) = server.pair("");
    x.types("a1;b1;c1;rematch;a2;b2");
    o.types("a2;b2;rematch;a1;b1;c1");
    for player in [&mut x, &mut o] {
        assert_eq!((player.finish(), player.count("X wins")), (Some(0), 2));
        assert_eq!(player.count("Score: Bo 1, Ada 1, drawn 0."), 1);
    }
}

#[test]
fn running_out_of_time_loses() {
    let server = Server::start(&[]);
    let (mut x, _o) = server.pair("--clock 0.02+0");
    x.expect("O wins: X ran out of time");
}

#[test]
fn a_watcher_joins_midway_and_needs_no_input() {
    let server = Server::start(&[]);
    let (mut x, mut o) = server.pair("");
    x.types("a1;games").expect("X plays a1");
    let mut watcher = server.client("--watch");
    watcher.expect("Position: X../.../... o 3");
    o.types("a2;b2");
    x.types("b1;c1").expect("Game 1: Ada against Bo");
    assert_eq!(
        (watcher.finish(), watcher.count("X plays"), watcher.count("X wins")),
        (Some(0), 2, 1)
    );
}

#[test]
fn a_guest_plays_chats_resumes_and_rematches() {
    let server = Server::start(&[]);
    let mut guest = server.guest();
    guest.hears.expect("ttt ");
    guest.socket.write_all(b"\xff\xfd\x03\xff\xfb\x18").unwrap();
    guest.types("name Zoë\x1b[31m 五;board 4:3;room Tea", "Waiting");
    let mut client = server.client("--room tea --name Bo");
    assert_eq!(client.expect("You are O"), "You are O, playing against Zoë[31m 五.");
    let token = guest.hears.expect("If you are cut off").rsplit(' ').next().unwrap().to_owned();
    guest.types("b2;c2", "Error: it is not your turn");
    guest.types("say \u{202e}hi\x07", "Chat from");
    assert!(client.expect("Chat from Zoë").ends_with("(X): hi"));
    guest.types("save game.json", "Error: hints, reviews and files need ttt-client");

    drop(guest);
    client.expect("Connection lost: Zoë");
    let mut guest = server.guest();
    guest.types(&format!("resume {token}"), "Position: ..../.X../..../.... o 3");
    guest.types("resign;rematch", "You asked for a rematch");
    client.expect("O wins");
    client.types("rematch");
    guest.hears.expect("You are O");
    guest.types("quit", "X wins: O left the game");
    guest.hears.finish();
}
