//! Heartbeats, in virtual time.

use ttt_protocol::wire::{Join, Pairing, Token, Wait};
use ttt_server::Settings;

use super::*;

fn access(server: host::Server) -> Access {
    let server = Destination::Embedded(server);
    Access {
        server,
        trust: Trust::Anyone,
        password: None,
        credential: None,
        is_engine: false,
        is_person: false,
        retry: Duration::ZERO,
    }
}

fn server() -> host::Server {
    host::Server::start(Settings::default(), None).unwrap().0
}

fn entrance() -> Entrance {
    Entrance { request: Request::Join(Box::new(Join::new(Token([1; 16])))), yields_to_games: false }
}

#[tokio::test(start_paused = true)]
async fn waiting_for_hours_is_no_reason_to_be_dropped() {
    let mut link = Link::open(&mut access(server()), &entrance(), |_| None).await.unwrap().0;
    assert!(matches!(link.next().await, Report::Event(Event::Waiting(Wait::Opponent))));
    let end = Instant::now() + Duration::from_secs(2 * 3600);
    while Instant::now() < end {
        assert!(matches!(link.next().await, Report::Event(Event::Pong(_))));
    }
}

#[tokio::test(start_paused = true)]
async fn a_stalled_link_is_replaced_within_30_seconds_and_its_move_is_played_once() {
    let server = server();
    let ((near, mut this_end), mut that_end) = (tokio::io::duplex(1024), server.connect());
    let ((ask, requests), (reports, hear)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));

    let task =
        LinkTask { access: access(server), resumption: Resumption::default(), requests, reports };
    tokio::spawn(async { task.run(Connection::over(near).await.unwrap()).await });
    let mut link = Link { requests: ask, reports: hear };
    link.send(Request::Join(Box::new(Join {
        pairing: Pairing::HotSeat,
        ..Join::new(Token([1; 16]))
    })));
    tokio::select! {
        _ = tokio::io::copy_bidirectional(&mut this_end, &mut that_end) => panic!("the link closed"),
        report = link.next() => assert!(matches!(report, Report::Event(Event::Started(_)))),
    }

    // Nothing is copied from here on, though both ends stay open.
    let (stalled, cell) = (Instant::now(), "b2".parse().unwrap());
    link.send(Request::Move { step: 0, cell });
    assert!(matches!(link.next().await, Report::Event(Event::Resumed(_))));
    assert!((SILENCE..=Duration::from_secs(30)).contains(&stalled.elapsed()));
    assert!(matches!(link.next().await, Report::Event(Event::Details(_))));
    assert!(matches!(link.next().await, Report::Event(Event::Moved(moved)) if moved == cell));
    assert!(matches!(link.next().await, Report::Event(Event::Pong(_))));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_never_speaks_is_given_up_on() {
    let (near, _silent) = tokio::io::duplex(1024);
    assert!(matches!(Connection::over(near).await, Err(ConnectionError::NoGreeting)));
}
