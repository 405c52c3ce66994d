//! Reaching a server, and failing to.

use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use crate::harness::{Running, Server, binary, run};

#[track_caller]
fn fails_in_one_line(name: &str, args: &[&str], cause: &str) {
    let failed = run(name, args, "");
    assert_eq!(
        (failed.status, failed.stdout.as_str(), failed.stderr.lines().count()),
        (Some(1), "", 1),
        "{failed:?}"
    );
    assert!(failed.stderr.starts_with("Error: ") && failed.stderr.contains(cause), "{failed:?}");
}

#[test]
fn each_name_of_this_machine_works() {
    let server = Server::from(Command::new(binary("ttt-server")).args(["--port", "0"]));
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    for host in ["localhost", "127.0.0.1"].into_iter().chain(has_ipv6.then_some("[::1]")) {
        Running::client(&format!("{host}:{} --bot", server.port)).expect("Your turn");
    }
}

#[test]
fn each_failure_to_connect_says_what_to_try() {
    // Nothing listens on the local port of a connection, and nothing else can take it meanwhile.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    fails_in_one_line(
        "ttt-client",
        &[&connection.local_addr().unwrap().to_string()],
        "refused; check that ttt-server is running",
    );
    // An empty label fails without a question to any name server.
    fails_in_one_line("ttt-client", &["no..such"], "no such host is known; check its spelling");

    for (greeting, cause) in [
        ("SSH-2.0-Other\r\n", "it is no ttt server; check the port"),
        ("", "closed the connection"),
    ] {
        let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = stranger.local_addr().unwrap().to_string();
        thread::spawn(move || stranger.accept().unwrap().0.write_all(greeting.as_bytes()));
        fails_in_one_line("ttt-client", &[&address], cause);
    }
}

#[test]
fn a_port_in_use_says_what_to_try() {
    let port = Server::start(&[]);
    let args = ["--bind", "127.0.0.1", "--port", &port.port.to_string(), "--db", ":memory:"];
    fails_in_one_line(
        "ttt-server",
        &args,
        "is in use; stop what is using it, or choose another with --port",
    );
}

#[test]
fn flags_that_make_no_game_exit_with_2() {
    for args in [
        &["--board", "27"][..],
        &["--room", "tea"],
        &["--hotseat", "--bot"],
        &["--from", "XXX/.../..."],
        &["--name", ""],
        &["4000"],
    ] {
        assert_eq!(run("ttt-client", args, "").status, Some(2), "{args:?}");
    }
}
