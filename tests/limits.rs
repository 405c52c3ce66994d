//! Peers that misbehave, each beside a game that must finish.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use ttt_protocol::wire;

use crate::harness::{Server, binary, run};

/// Runs `misbehave` in the middle of a game, and keeps what it returns open until the end.
fn beside_a_game<T>(flags: &[&str], misbehave: impl FnOnce(&Server) -> T) {
    let mut server = Server::start(flags);
    let (mut x, mut o) = server.pair("--room tea");
    x.types("b2").expect("X plays b2");
    let _open = misbehave(&server);
    x.types("b1;b3");
    o.types("a1;a2").expect("X wins");
    assert_eq!(o.count("Connection lost") + o.count("The connection dropped"), 0);
    while !server.process.stderr.expect("").contains("reason=\"line\"") {}
    assert!(
        server.process.stderr.lines.iter().all(|line| line.contains("INFO game ")),
        "{:#?}",
        server.process.stderr.lines
    );
}

fn client_sending(server: &Server, bytes: &[u8]) -> TcpStream {
    let mut socket = server.socket();
    // The server may rightly hang up halfway.
    let _ = socket.write_all(&[&wire::hello(1)[..], bytes].concat());
    socket
}

#[test]
fn oversized_malformed_and_flooding_peers_are_hung_up_on() {
    beside_a_game(&[], |server| {
        for bytes in [b"\xff\xff".to_vec(), b"\0\x03abc".to_vec(), b"\0\x02\0\0".repeat(100_000)] {
            let mut answer = Vec::new();
            let _ = client_sending(server, &bytes).read_to_end(&mut answer);
            assert!(answer.starts_with(b"ttt "));
        }
        server
            .guest()
            .types(&"a".repeat(5000), "Error: a message was too long (limit: 2048 bytes)");
        server
            .guest()
            .types(&"score;".repeat(5000), "Error: too many messages (limit: 100 a second)");
    });
}

#[test]
fn truncated_frames_and_trickles_hold_up_nobody() {
    beside_a_game(&[], |server| {
        drop(client_sending(server, b"\0\x09\x05"));
        let mut trickle = client_sending(server, b"\x01\0");
        (0..5).for_each(|_| trickle.write_all(b"\0").unwrap());
        (trickle, server.socket())
    });
}

#[test]
fn a_watcher_who_never_reads_holds_up_nobody() {
    beside_a_game(&["--max-rate", "10000"], |server| {
        let mut deaf = server.socket();
        // Some megabytes of answers, which is more than the sockets hold.
        deaf.write_all(format!("room tea\n{}", "help\n".repeat(8000)).as_bytes()).unwrap();
        deaf
    });
}

#[test]
fn a_full_server_says_so() {
    beside_a_game(&["--max-connections", "2"], |server| {
        let refused = run("ttt-client", &[&server.address()], "");
        assert!(
            refused.stderr.contains("the server is full (limit: 2 connections)"),
            "{refused:?}"
        );
    });
}

/// The answer to an HTTP request with no body.
fn get(page: SocketAddr, path: &str) -> String {
    let (mut socket, mut answer) = (TcpStream::connect(page).unwrap(), String::new());
    write!(socket, "GET {path} HTTP/1.1\r\n\r\n").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn those_who_never_get_in_yield_to_members_and_a_full_server_serves_its_pages() {
    let flags = ["--bind", "127.0.0.1", "--port", "0", "--web", "--max-connections", "3"];
    let mut command = Command::new(binary("ttt-server"));
    let mut server = Server::from(command.args(flags).env("TTT_PASSWORD", "tea"));
    let page = server.process.expect("Web on ").replace("Web on http://", "").parse().unwrap();
    let (mut lingerer, mut silent, mut in_tls) = (server.guest(), server.guest(), server.socket());
    lingerer.types("", "Error: this server needs a password");
    in_tls.write_all(b"\x16\x03\x01").unwrap();
    in_tls.read_exact(&mut [0]).unwrap();
    assert!(get(page, "/health").contains(r#""connections":3"#));

    let members = [(); 3].map(|()| {
        let mut member = server.guest();
        member.types("password tea", "Welcome");
        member
    });
    lingerer.hears.expect("Error: the server is full");
    silent.hears.expect("Error: the server is full");
    // It is closed, or reset if its bytes were not yet read.
    let _ = in_tls.read_to_end(&mut Vec::new());
    assert!(["/", "/host", "/health"].iter().all(|path| get(page, path).contains(" 200 OK")));
    for _ in 0..3 {
        assert!(get(page, "/admission").contains("Error: the server is full"));
    }
    // A game's line marks the end of the log so far.
    let [mut member, ..] = members;
    member.types("bot", "Your turn");
    while !server.process.stderr.expect("").contains("game started") {}
    let logged = server.process.stderr.lines.iter().filter(|it| it.contains("the server is full"));
    assert_eq!(logged.count(), 1);
}

#[test]
fn bots_that_think_for_ever_hold_up_nobody() {
    beside_a_game(&["--bot-time", "3600", "--max-thinking", "1"], |server| {
        let mut thinkers = [server.guest(), server.guest()];
        thinkers
            .iter_mut()
            .for_each(|guest| drop(guest.types("board 20:5;bot best;j10", "X plays j10")));
        server.guest().types("bot easy;b2", "O plays");
        thinkers
    });
}

#[test]
fn a_bot_short_of_time_does_not_wait_behind_one_that_has_plenty() {
    let server = Server::start(&["--bot-time", "3600", "--max-thinking", "1"]);
    let (mut thinker, mut hurried) = (server.guest(), server.guest());
    thinker.types("board 20:5;bot best;j10", "X plays j10");
    hurried.types("board gomoku;clock 0.2+0;bot best;h8", "O plays");
}
