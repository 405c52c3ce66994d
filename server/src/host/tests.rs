//! Connections in virtual time, over in-memory streams.

use std::time::Duration;

use bytes::BytesMut;
use proptest::prelude::*;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep};
use ttt_protocol::wire::{self, Event, Goodbye, HEARTBEAT, Join, Limit, Pairing, Request, Token};

use super::Server;
use crate::Settings;

struct Remote {
    stream: DuplexStream,
    input: BytesMut,
}

impl Remote {
    async fn new(server: &Server, first_bytes: &[u8]) -> Self {
        let mut peer = Self { stream: server.connect(), input: BytesMut::new() };
        peer.line("ttt ").await;
        peer.write(first_bytes).await;
        peer
    }

    async fn write(&mut self, bytes: &[u8]) {
        // The server may rightly have hung up.
        let _ = self.stream.write_all(bytes).await;
    }

    async fn send(&mut self, request: &Request) {
        let mut frame = BytesMut::new();
        wire::encode(request, &mut frame).unwrap();
        self.write(&frame).await;
    }

    /// Skips to the line that starts with `start`.
    async fn line(&mut self, start: &str) -> String {
        loop {
            match self.input.iter().position(|&byte| byte == b'\n') {
                Some(end) => {
                    let line = String::from_utf8_lossy(&self.input.split_to(end + 1)).into_owned();
                    if line.starts_with(start) {
                        return line;
                    }
                }
                None => assert!(
                    self.stream.read_buf(&mut self.input).await.unwrap() > 0,
                    "no {start:?}"
                ),
            }
        }
    }

    /// All that is sent until the server hangs up.
    async fn rest(mut self) -> BytesMut {
        while self.stream.read_buf(&mut self.input).await.unwrap() > 0 {}
        self.input
    }

    async fn last_event(self) -> Option<Event> {
        let mut bytes = self.rest().await;
        std::iter::from_fn(|| wire::decode(&mut bytes, wire::MAX_FRAME).unwrap()).last()
    }
}

fn server() -> Server {
    Server::start(Settings::default(), None).unwrap().0
}

#[tokio::test(start_paused = true)]
async fn a_client_lives_as_long_as_it_pings_and_no_longer() {
    let mut peer = Remote::new(&server(), &wire::hello(1)).await;
    for beat in 0..100 {
        sleep(HEARTBEAT).await;
        peer.send(&Request::Ping(beat)).await;
    }
    let fell_silent = Instant::now();
    assert_eq!(peer.last_event().await, Some(Event::Pong(99)));
    assert!(fell_silent.elapsed() <= Duration::from_secs(30));
}

#[tokio::test(start_paused = true)]
async fn a_byte_a_second_is_no_sign_of_life() {
    let mut peer = Remote::new(&server(), &[&wire::hello(1)[..], &[1, 0]].concat()).await;
    for _ in 0..30 {
        sleep(Duration::from_secs(1)).await;
        peer.write(&[0]).await;
    }
    assert!(peer.stream.write_all(&[0]).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn a_guest_may_think_for_hours_but_must_answer_the_greeting() {
    let server = server();
    let (mut guest, silent) =
        (Remote::new(&server, b"\n").await, Remote::new(&server, b"no line end").await);
    sleep(Duration::from_secs(5 * 3600)).await;
    assert!(silent.rest().await.starts_with(b"Error: nothing arrived in time (limit: 60 seconds"));
    let _other = Remote::new(&server, b"\n").await;
    guest.line("Your turn").await;
}

#[tokio::test(start_paused = true)]
async fn the_password_must_come_by_the_same_deadline_however_much_else_does() {
    let settings = Settings { password: "tea".parse().ok(), ..Settings::default() };
    let server = Server::start(settings, None).unwrap().0;
    let mut member = Remote::new(&server, b"password tea\n").await;
    let mut guest = Remote::new(&server, b"\n").await;
    let mut client = Remote::new(&server, &wire::hello(2)).await;
    for beat in 0..6 {
        client.send(&Request::Ping(beat)).await;
        guest.write(b"password barley\n").await;
        sleep(HEARTBEAT).await;
    }
    guest.line("Error: nothing arrived in time (limit: 60 seconds").await;
    let late = Event::Goodbye(Goodbye::Limit(Limit::GreetTime(60)));
    assert_eq!(client.last_event().await, Some(late));
    sleep(Duration::from_secs(3600)).await;
    member.write(b"bot\n").await;
    member.line("Your turn").await;
}

#[tokio::test(start_paused = true)]
async fn a_browser_a_tls_hello_and_a_wrong_magic_take_no_seat() {
    let server = server();
    let _waiting = Remote::new(&server, b"\n").await;
    for stranger in
        [&b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"[..], b"\x16\x03\x01\n\n", b"\0abc\0\x01\n\n"]
    {
        let answer = Remote::new(&server, stranger).await.rest().await;
        assert!(!String::from_utf8_lossy(&answer).contains("You are"));
    }
    Remote::new(&server, b"\n").await.line("You are O").await;
}

#[tokio::test(start_paused = true)]
async fn each_fault_gets_a_goodbye_that_names_it() {
    let server = server();
    let pings = b"\0\x02\0\0".repeat(600);
    for (bytes, goodbye) in [
        (&b"\xff\xff"[..], Goodbye::Limit(Limit::MessageSize(2048))),
        (b"\0\x01\x63", Goodbye::Malformed),
        (&pings, Goodbye::Limit(Limit::Rate(100))),
    ] {
        let peer = Remote::new(&server, &[&wire::hello(1)[..], bytes].concat()).await;
        assert_eq!(peer.last_event().await, Some(Event::Goodbye(goodbye)));
    }
    Remote::new(&server, &[b'a'; 3000])
        .await
        .line("Error: a message was too long (limit: 2048 bytes)")
        .await;
}

#[tokio::test(start_paused = true)]
async fn a_watcher_who_never_reads_is_cut_off_and_delays_nobody() {
    let server =
        Server::start(Settings { max_queue: 16.try_into().unwrap(), ..Settings::default() }, None)
            .unwrap()
            .0;
    let mut x = Remote::new(&server, b"board 26\n\n").await;
    x.line("Waiting").await;
    let mut o = Remote::new(&server, b"\n").await;
    x.line("Your turn").await;
    let mut watcher = Remote::new(&server, b"watch\n").await;
    watcher.line("Watching").await;
    let began = Instant::now();
    for (column, row) in ('a'..='y').flat_map(|column| [(column, 1), (column, 2)]) {
        if row == 1 { &mut x } else { &mut o }.write(format!("{column}{row}\n").as_bytes()).await;
        let line = format!("{} plays {column}{row}", if row == 1 { 'X' } else { 'O' });
        tokio::join!(x.line(&line), o.line(&line));
    }
    assert_eq!(began.elapsed(), Duration::ZERO);
    watcher.line("Error: you are not reading fast enough (limit: 16 queued messages)").await;
}

#[tokio::test(start_paused = true)]
async fn the_ping_after_a_request_is_free() {
    let mut guest = Remote::new(&server(), b"bot\n").await;
    for _ in 0..400 {
        guest.write(b"resign\nrematch\n").await;
        guest.line("Type rematch").await;
    }
}

#[tokio::test(start_paused = true)]
async fn ctrl_z_in_telnet_is_answered() {
    let guest = Remote::new(&server(), b"bo\xff\xed\xff\xfd\x06quit\n").await;
    assert!(guest.rest().await.starts_with(b"\xff\xfc\x06Goodbye"));
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_returns_by_the_word_is_told_of_the_token_and_then_keeps_it() {
    let server = server();
    let mut x = Remote::new(&server, b"room tea\n").await;
    x.line("Waiting").await;
    let mut o = Remote::new(&server, b"room tea\n").await;
    let advice = x.line("If you are cut off").await;
    drop(x);
    o.line("Connection lost").await;
    let mut x = Remote::new(&server, b"room tea\n").await;
    x.line("If the empty seat is yours").await;
    x.write(format!("{}resign\nbot\n", advice.rsplit(':').next().unwrap()).as_bytes()).await;
    assert_eq!(x.line("If you are cut off").await, advice);
    x.write(b"quit\n").await;
    x.line("O wins: X left").await;
    assert!(!String::from_utf8_lossy(&x.rest().await).contains("Type"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..crate::seeded() })]

    #[test]
    fn any_bytes_leave_another_game_alone(is_client: bool, bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0..12u8], 0..200)) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        runtime.block_on(async {
            let server = server();
            let mut x = Remote::new(&server, b"room tea\n").await;
            x.line("Waiting").await;
            let mut o = Remote::new(&server, b"room tea\n").await;
            let hello = wire::hello(1);
            let mut noise = Remote::new(&server, &[if is_client { &hello[..] } else { b"" }, &bytes].concat()).await;
            noise.stream.shutdown().await.unwrap();
            noise.rest().await;
            x.line("Your turn").await;
            x.write(b"b2\n").await;
            o.line("X plays b2").await;
        });
    }
}

#[tokio::test(start_paused = true)]
async fn time_in_which_the_server_did_not_run_is_charged_to_no_clock_or_heartbeat() {
    let server = server();
    let mut x = Remote::new(&server, b"clock 0.05+0\nroom tea\n").await;
    x.line("Waiting").await;
    let mut o = Remote::new(&server, &wire::hello(1)).await;
    let join = Join { pairing: Pairing::Room("tea".parse().unwrap()), ..Join::new(Token([1; 16])) };
    o.send(&Request::Join(Box::new(join))).await;
    x.line("Your turn (0:03 left)").await;
    sleep(Duration::from_secs(1)).await;
    tokio::time::advance(Duration::from_secs(3600)).await;
    sleep(Duration::from_secs(1)).await;
    x.write(b"b2\nclock\n").await;
    assert!(x.line("Time left").await.starts_with("Time left: X has 2 seconds, and O has 3"));
    o.send(&Request::Resign).await;
    x.line("X wins: O resigned").await;
}

#[test]
fn a_queue_of_big_boards_is_bounded_in_bytes() {
    let mut stage = crate::hall::tests::Stage::new();
    stage.types(0, "board 26;bot");
    let (outbox, table) = (super::outbox::Outbox::default(), Box::new(stage.table(0)));
    (0..1024).for_each(|_| outbox.push(Event::Started(table.clone()), 1024));
    let mut queued = futures_util::FutureExt::now_or_never(outbox.take()).unwrap();
    assert_eq!(queued.pop(), Some(Event::Goodbye(Goodbye::Limit(Limit::Queue(1024)))));
    assert_eq!(queued.len(), 43);
}
