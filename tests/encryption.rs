//! TLS on the game port, and what someone on the path can do about it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use crate::harness::{Proxy, Running, Server, binary, run};

fn key_of(server: &mut Server) -> String {
    server.process.expect("Key ").replace("Key ", "")
}

fn with_password(program: &str, flags: &str) -> Command {
    let mut command = Command::new(binary(program));
    command.args(flags.split(' ')).env("TTT_PASSWORD", "open-sesame");
    command
}

#[test]
fn a_relay_that_records_finds_no_secret_unless_encryption_is_off() {
    for (flag, is_readable) in [("--no-bell", false), ("--unencrypted", true)] {
        let server = Server::from(&mut with_password("ttt-server", "--bind 127.0.0.1 --port 0"));
        let proxy = Proxy::to(&server);
        let flags = format!("{} --room tea-for-two --name Adalovelace {flag}", proxy.address);
        let mut x = Running::spawn(&mut with_password("ttt-client", &flags));
        x.expect(if is_readable { "The link is not encrypted." } else { "The link is encrypted." });
        x.expect("Waiting");
        let mut guest = server.guest();
        guest.types("room tea-for-two", "Error: this server needs a password");
        guest.types("password open-sesame;room tea-for-two", "You are O");
        x.types("say good-luck").expect("Chat from");
        let bytes = proxy.carried();
        let find =
            |secret: &str| bytes.windows(secret.len()).position(|it| it == secret.as_bytes());
        // The token stands just before the name, in the same message.
        for secret in ["Adalovelace", "tea-for-two", "good-luck", "open-sesame"] {
            assert_eq!(find(secret).is_some(), is_readable, "{secret}");
        }
    }
}

/// Passes for a server that has no TLS, and returns all that it is then sent.
fn downgrader() -> (String, JoinHandle<Vec<u8>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let listen = move || {
        let (mut client, mut sent) = (listener.accept().unwrap().0, Vec::new());
        client.write_all(b"ttt 1 - rewritten\r\n").unwrap();
        client.read_to_end(&mut sent).map(|_| sent).unwrap()
    };
    (address, thread::spawn(listen))
}

#[test]
fn a_relay_that_rewrites_the_greeting_gets_nothing() {
    let (address, sent) = downgrader();
    let refused = run("ttt-client", &[&address, "--key", &"a".repeat(26), "--room", "tea"], "");
    assert!(
        refused.status == Some(1) && refused.stderr.contains("offers no encryption"),
        "{refused:?}"
    );
    assert_eq!(sent.join().unwrap(), ttt_protocol::wire::hello(1));
}

#[test]
fn a_key_is_kept_privately_and_another_is_never_taken() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let (db, other) = (path("games.db"), path("other.key"));
    let mut server = Server::start(&["--db", &db]);
    let (key, port) = (key_of(&mut server), server.port);
    let mut player = server.client(&format!("--hotseat --key {}", key.to_uppercase()));
    player.expect("Your turn");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(path("games.key")).unwrap())
            & 0o077,
        0
    );

    drop(server);
    let mut server = Server::start_on(port, &["--db", &db]);
    assert_eq!(key_of(&mut server), key);
    player.expect("You are X and O");

    drop(server);
    let mut server = Server::start_on(port, &["--db", &db, "--key-file", &other]);
    assert!(player.expect("Error: ").ends_with("the server no longer has the same key"));
    let refused = run("ttt-client", &[&server.address(), "--key", &key, "--bot"], "");
    assert!(
        refused.stderr.contains(&format!("has the key {}", key_of(&mut server))),
        "{refused:?}"
    );
}

#[test]
fn a_key_that_cannot_be_saved_is_a_warning_and_one_that_cannot_be_read_an_error() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file").to_str().unwrap().to_owned();
    std::fs::write(&file, "a shopping list").unwrap();
    let mut server = Server::start(&["--key-file", &format!("{file}/key")]);
    assert!(server.process.stderr.expect("").contains("cannot be saved"));
    server.client("--bot").expect("Your turn");
    let refused =
        run("ttt-server", &["--bind", "127.0.0.1", "--port", "0", "--key-file", &file], "");
    assert!(
        refused.status == Some(1) && refused.stderr.contains("holds no private key"),
        "{refused:?}"
    );
}

#[test]
fn encrypted_only_tells_plain_peers_why() {
    let server = Server::start(&["--encrypted-only"]);
    let mut guest = server.guest();
    guest.types("bot", "Error: TLS only: this server takes only encrypted connections");
    assert_eq!(guest.hears.finish().len(), 1);
    let refused = run("ttt-client", &[&server.address(), "--unencrypted"], "");
    assert!(refused.stderr.contains("only encrypted connections"), "{refused:?}");
    server.client("--bot").expect("Your turn");
}

#[test]
fn slow_cut_and_garbled_handshakes_end_only_themselves() {
    let server = Server::start(&[]);
    let (mut x, mut o) = server.pair("");
    let begin = |bytes: &[u8]| {
        let mut socket = server.socket();
        BufReader::new(&socket).read_line(&mut String::new()).unwrap();
        socket.write_all(bytes).map(|()| socket).unwrap()
    };
    let _slow: Vec<TcpStream> = (0..50).map(|_| begin(b"\x16\x03\x01\x02")).collect();
    drop(begin(b"\x16\x03\x01\x02\0\x01"));
    for garbled in [&b"\x16 no hello at all\n"[..], b"\x16\x03\x01\0\x04\x01\xff\xff\xff"] {
        let _ = begin(garbled).read_to_end(&mut Vec::new());
    }
    server.client("--bot").expect("Your turn");
    x.types("a1;b1;c1");
    o.types("a2;b2").expect("X wins");
}

#[test]
fn a_password_comes_from_a_file_as_people_save_it() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("password").to_str().unwrap().to_owned();
    let utf16: Vec<u8> =
        "\u{feff}open-sesame \r\n\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&file, utf16).unwrap();
    let server = Server::start(&["--password-file", &file]);
    let refused = run("ttt-client", &[&server.address()], "");
    assert!(refused.status == Some(1) && refused.stderr.contains("TTT_PASSWORD"), "{refused:?}");
    Running::spawn(&mut with_password("ttt-client", &format!("{} --bot", server.address())))
        .expect("Your turn");
    #[cfg(unix)]
    {
        let mut terminal =
            crate::harness::Terminal::client(folder.path(), &format!("{} --bot", server.address()));
        for (prompt, answer) in [("Password for 127", "barley\r"), ("Try again", "open-sesame\r")] {
            terminal.shows(prompt).press(answer);
        }
        terminal.shows("Your turn").shows(" encrypted");
    }
    for (text, cause) in [("\n", "cannot be empty"), ("one\ntwo\n", "more than one line")] {
        std::fs::write(&file, text).unwrap();
        let refused = run("ttt-server", &["--port", "0", "--password-file", &file], "");
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
}
