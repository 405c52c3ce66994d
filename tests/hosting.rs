//! A client that is its own server, and the lines that bring others to a server.

use std::net::TcpListener;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Running, Server, Terminal, binary, run};

const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

/// A free port with a free one above it, below those that the system hands out to other tests.
fn two_ports() -> u16 {
    let is_free = |port| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut ports = std::iter::repeat_with(|| rand::random_range(11_000..30_000));
    ports.find(|&port| is_free(port) && is_free(port + 1)).unwrap()
}

fn host(home: &TempDir, port: u16) -> Terminal {
    Terminal::client(home.path(), &format!("--host {port} --bind 127.0.0.1"))
}

/// The flags of the invitation's `ttt-client` line.
fn invitation(host: &mut Terminal) -> String {
    let screen = host
        .shows("█▀▀▀▀▀█")
        .shows("/#room=")
        .shows("quit")
        .until("a line that runs on", |it| (0..24).any(|row| it.screen().row_wrapped(row)))
        .screen()
        .contents();
    // It is wider than the screen, so this also shows that the terminal would copy it whole.
    screen.split("ttt-client ").nth(1).unwrap().lines().next().unwrap().trim().to_owned()
}

#[test]
fn the_same_command_returns_a_host_to_the_game_after_a_crash() {
    let (home, port) = (TempDir::new().unwrap(), two_ports());
    let mut first = host(&home, port);
    let mut friend = Running::client(&invitation(&mut first));
    first.shows("Your turn").press("5");
    friend.expect("X plays b2");
    drop(first);
    let mut again = host(&home, port);
    friend.expect("Position: .../.X./... o 3");
    friend.types("a1");
    again.shows("2 a1").shows("Your turn");
}

#[test]
fn leaving_warns_a_host_if_others_are_playing() {
    let (home, port) = (TempDir::new().unwrap(), two_ports());
    let mut host = host(&home, port);
    host.shows("Waiting");
    let mut other = Running::client(&format!("127.0.0.1:{port} --bot"));
    other.expect("Your turn");
    host.press("q").shows("Leaving stops the server, and 1 other game on it.").press("y");
    assert_eq!(host.finish(), 0);
    other.expect("The server has stopped");
}

#[test]
fn line_mode_warns_a_host_each_time() {
    let (home, port) = (TempDir::new().unwrap(), two_ports());
    let mut host =
        Terminal::client(home.path(), &format!("--host {port} --bind 127.0.0.1 --speech"));
    host.shows("Waiting");
    let mut other = Running::client(&format!("127.0.0.1:{port} --bot"));
    other.expect("Your turn");
    host.press("quit\rname Ada\rquit\rname Bo\r").shows("Your name is Bo").press("quit\rquit\r");
    assert_eq!(host.finish(), 0);
}

#[test]
fn a_busy_port_for_the_game_or_the_page_is_named() {
    let port = two_ports();
    for busy in [port, port + 1] {
        let _taken = TcpListener::bind(("127.0.0.1", busy)).unwrap();
        let failed = run("ttt-client", &["--host", &port.to_string(), "--bind", "127.0.0.1"], "");
        let advice =
            format!("port {busy} is in use; stop what is using it, or choose another with --host");
        assert!(failed.status == Some(1) && failed.stderr.contains(&advice), "{failed:?}");
    }
}

#[test]
fn the_dialog_joins_a_pasted_invitation_and_outlives_a_wrong_one() {
    let (home, server) = (TempDir::new().unwrap(), Server::start(&["--web"]));
    let mut friend = server.client("--invite --name Ada");
    friend.expect("  http://127.0.0.1:");
    let line = friend.expect("  ttt-client ");
    let mut terminal = Terminal::client(home.path(), "");
    terminal.shows("Your turn").press("n").press(&RIGHT.repeat(2)).shows("a friend: host a game");
    terminal.press(RIGHT).press("no..such\r").shows("no such host");
    terminal.press(&"\x7f".repeat(8)).press(&format!("\x1b[200~{line}\x1b[201~\r"));
    terminal.shows("Waiting for Ada to move");
}

#[test]
fn the_dialog_makes_way_for_a_password() {
    let mut command = Command::new(binary("ttt-server"));
    let server = Server::from(
        command.args(["--bind", "127.0.0.1", "--port", "0"]).env("TTT_PASSWORD", "tea"),
    );
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::client(home.path(), "");
    terminal.shows("Your turn").press("n").press(&RIGHT.repeat(3)).press(&server.address());
    terminal
        .press("\r")
        .shows("Password for")
        .press("tea\r")
        .shows("Waiting for an opponent")
        .press("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn the_banner_and_the_greeting_name_the_page_or_its_flag() {
    Server::start(&[]).process.expect("Add --web");
    let mut server = Server::start(&["--web"]);
    let page = server.process.expect("Web on ").replace("Web on ", "") + "/";
    assert!(server.guest().hears.expect("ttt ").ends_with(&page));
}

#[test]
fn an_empty_password_is_pointed_out_and_the_server_is_open() {
    let mut command = Command::new(binary("ttt-server"));
    let mut server =
        Server::from(command.args(["--bind", "127.0.0.1", "--port", "0"]).env("TTT_PASSWORD", ""));
    while !server.process.stderr.expect("").contains("TTT_PASSWORD is empty") {}
    server.guest().types("bot", "Your turn");
}

#[test]
fn a_port_that_browsers_refuse_is_named_and_gets_no_link() {
    let mut host = Running::client("--host 6678 --bind 127.0.0.1");
    host.stderr.expect("Browsers refuse the page's port, 6679; choose another with --host PORT");
    host.expect("Send your friend this line");
    let mut server = Server::start(&["--web", "6566"]);
    server.process.expect("Browsers refuse the page's port, 6566; choose another with --web PORT");
}

#[test]
fn line_mode_asks_before_it_leaves_a_server_for_an_earlier_game() {
    let (home, server) = (TempDir::new().unwrap(), Server::start(&[]));
    let mut alone = Terminal::client(home.path(), "--plain --hotseat");
    assert_eq!(
        alone.shows("Your turn").press("b2\r").shows("X plays b2").press("quit\r").finish(),
        0
    );
    let mut online = Terminal::client(home.path(), &format!("{} --plain", server.address()));
    online.shows("Waiting").press("continue\r").shows("That leaves this server. Ask again");
    assert!(!online.screen().contents().contains("Moves: X b2"));
    online.press("continue\r").shows("Moves: X b2");
}

#[test]
fn after_joining_from_the_dialog_the_way_back_is_to_join_again() {
    let (home, mut server) = (TempDir::new().unwrap(), Server::start(&[]));
    let mut other = server.client("");
    other.expect("Waiting");
    let mut player = Terminal::client(home.path(), "--retry 0");
    player.shows("Your turn").press("n").shows("New game").press(LEFT).shows("join a server");
    player.press(&format!("{DOWN}{}\r", server.address())).shows("Waiting for");
    server.process.kill();
    assert_eq!(player.shows("Host or join in the same way to return.").finish(), 1);
}
