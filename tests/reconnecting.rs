//! Games over a link that fails.

use crate::harness::{Proxy, Running, Server, Way};

fn pair_through_proxy(server: &Server) -> (Proxy, Running, Running) {
    let proxy = Proxy::to(server);
    let mut x = Running::client(&format!("{} --name Ada", proxy.address));
    x.expect("Waiting");
    let o = server.client("");
    x.expect("Your turn");
    (proxy, x, o)
}

fn play_out(mut x: Running, mut o: Running) {
    x.types("b1;b3");
    o.types("a1;a2");
    assert_eq!((x.finish(), o.finish()), (Some(0), Some(0)));
    assert_eq!((o.count("X plays b2"), o.count("X wins: b1 b2 b3")), (1, 1));
    assert_eq!((x.count("Your turn"), x.count("Error")), (3, 0), "{:#?}", x.stdout.lines);
}

#[test]
fn a_move_is_played_once_whether_it_or_its_answer_is_lost() {
    for way in [Way::ToServer, Way::ToClient] {
        let server = Server::start(&[]);
        let (proxy, mut x, mut o) = pair_through_proxy(&server);
        proxy.stall(way);
        x.types("b2");
        proxy.swallows();
        proxy.cut();
        x.expect("The connection dropped. Reconnecting.");
        x.expect("You are X");
        o.expect("You are O");
        play_out(x, o);
    }
}

#[test]
fn someone_who_was_waiting_waits_again() {
    let server = Server::start(&[]);
    let proxy = Proxy::to(&server);
    let mut x = Running::client(&format!("{} --room tea", proxy.address));
    x.expect("Waiting");
    proxy.cut();
    x.expect("Waiting");
    let _o = server.client("--room tea");
    x.expect("You are X");
}

#[test]
fn a_seat_that_is_gone_is_reported() {
    let mut server = Server::start(&[]);
    let mut player = server.client("--bot");
    player.expect("Your turn");
    server.process.kill();
    let _forgetful = Server::start_on(server.port, &["--db", ":memory:"]);
    player.expect("Error: that seat is gone");
    assert_eq!(player.finish(), Some(1));
}

#[test]
fn a_lost_resignation_is_sent_again_and_lost_chat_is_reported() {
    let server = Server::start(&[]);
    let (proxy, mut x, mut o) = pair_through_proxy(&server);
    proxy.stall(Way::ToServer);
    x.types("say hello");
    proxy.swallows();
    proxy.cut();
    x.expect("Your last chat may not have arrived.");
    x.types("score").expect("Score");
    proxy.stall(Way::ToServer);
    x.types("resign");
    proxy.swallows();
    proxy.cut();
    o.expect("O wins: X resigned");
}
