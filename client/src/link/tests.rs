//! Heartbeats, in virtual time.

use ttt_protocol::wire::{self, Join, Name, Pairing, Token, Wait, Wishes};
use ttt_server::Settings;

use super::*;

fn embedded() -> Server {
    Server::Embedded(Embedded::start(Settings::default()).unwrap())
}

fn entrance() -> Request {
    let join = Join {
        token: Token([1; 16]),
        name: Name::default(),
        pairing: Pairing::Anyone,
        wishes: Wishes::default(),
    };
    Request::Join(Box::new(join))
}

#[tokio::test(start_paused = true)]
async fn waiting_for_hours_is_no_reason_to_be_dropped() {
    let mut link = Link::open(embedded(), entrance(), Duration::ZERO).await.unwrap();
    assert!(matches!(link.next().await, Report::Event(Event::Waiting(Wait::Opponent))));
    let end = Instant::now() + Duration::from_secs(2 * 3600);
    while Instant::now() < end {
        assert!(matches!(link.next().await, Report::Event(Event::Pong(_))));
    }
}

#[tokio::test(start_paused = true)]
async fn a_stalled_link_is_noticed_within_30_seconds_and_replaced() {
    let (near, mut stalled) = tokio::io::duplex(1024);
    tokio::io::AsyncWriteExt::write_all(&mut stalled, wire::greeting().as_bytes()).await.unwrap();
    let ((ask, requests), (reports, hear)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
    let mut keeper = Keeper {
        server: embedded(),
        retry: Duration::ZERO,
        bookmark: Bookmark::default(),
        requests,
        reports,
    };
    keeper.bookmark.sent(&entrance());
    tokio::spawn(keeper.keep(Connection::over(near).await.unwrap()));
    let (mut link, began) = (Link { requests: ask, reports: hear }, Instant::now());
    assert!(matches!(link.next().await, Report::Event(Event::Waiting(Wait::Opponent))));
    assert!((SILENCE..=Duration::from_secs(30)).contains(&began.elapsed()));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_never_speaks_is_given_up_on() {
    let (near, _silent) = tokio::io::duplex(1024);
    assert!(matches!(Connection::over(near).await, Err(ConnectionError::NoGreeting)));
}
