//! Guests, clients and pages that meet on one server, in virtual time.
//!
//! The input is steps with `;` between them. A step's first byte names one of [`PEERS`], who sends
//! the rest, connecting first if need be. With no rest, that peer hangs up.
#![no_main]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, WriteHalf};
use tokio::task::JoinSet;
use tokio::time::sleep;
use ttt_fuzz::assert_safe;
use ttt_protocol::View;
use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{self, Event, Request};
use ttt_server::Settings;
use ttt_server::host::Server;
use tungstenite::protocol::frame::FrameSocket;
use tungstenite::protocol::frame::coding::{Data, OpCode};

/// `a` and `b` send bare bytes to the game port, and `w` to the page's socket. `1`, `2` and
/// `3` are clients of those versions, and `p` and `q` are pages: each of their steps is put in a
/// frame. A step of `3` may also be an errand's JSON.
const PEERS: &[u8] = b"ab123pqw";
/// The time between steps, so that a few of them outlast a grace or a short clock.
const STEP: Duration = Duration::from_millis(250);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().unwrap().block_on(play(bytes));
});

async fn play(bytes: &[u8]) {
    let settings = Settings {
        grace: 4 * STEP,
        idle: 8 * STEP,
        bot_time: Duration::ZERO,
        ..Settings::default()
    };
    let (server, running) = Server::start(settings, None).unwrap();
    let (mut writers, mut readers) = (BTreeMap::new(), JoinSet::new());
    for (&peer, message) in bytes.split(|&byte| byte == b';').filter_map(<[u8]>::split_first) {
        if !PEERS.contains(&peer) {
            continue;
        }
        let mut writer = match writers.remove(&peer) {
            Some(writer) => writer,
            None => connect(&server, peer, &mut readers).await,
        };
        let length = (message.len() as u16).to_be_bytes();
        let frame = match peer {
            b'1' | b'2' => [&length, message].concat(),
            b'3' => errand_frame(message).unwrap_or_else(|| [&length, message].concat()),
            // A masked text frame, whose mask changes nothing.
            b'p' | b'q' => [&[0x81, 0xfe], &length, &[0; 4][..], message].concat(),
            _ => message.to_vec(),
        };
        if !message.is_empty() && writer.write_all(&frame).await.is_ok() {
            writers.insert(peer, writer);
        } else {
            writer.shutdown().await.unwrap();
        }
        sleep(STEP).await;
    }
    for writer in writers.values_mut() {
        writer.shutdown().await.unwrap();
    }
    readers.join_all().await;
    sleep(STEP).await;
    let counts = server.counts();
    assert_eq!((counts.connections, counts.games), (0, 0), "whoever has gone is forgotten");
    server.stop().await;
    running.await.unwrap().unwrap();
}

fn errand_frame(json: &[u8]) -> Option<Vec<u8>> {
    let (errand, mut frame) = (serde_json::from_slice::<Errand>(json).ok()?, BytesMut::new());
    wire::encode(&Request::from(errand), &mut frame).ok()?;
    Some(frame.into())
}

/// Connects `peer`, and adds a task that checks all that it is sent.
async fn connect(server: &Server, peer: u8, readers: &mut JoinSet<()>) -> WriteHalf<DuplexStream> {
    let is_page = b"pqw".contains(&peer);
    let stream = if is_page { server.connect_page() } else { server.connect() };
    let (mut reader, mut writer) = tokio::io::split(stream);
    let version = char::from(peer).to_digit(10).map(|digit| digit as u16);
    if let Some(version) = version {
        writer.write_all(&wire::hello(version)).await.unwrap();
    }
    readers.spawn(async move {
        let mut heard = Vec::new();
        reader.read_to_end(&mut heard).await.unwrap();
        if is_page {
            return check_pictures(&heard);
        }
        let heard = heard.strip_prefix(wire::greeting().as_bytes()).unwrap();
        // A frame here is shorter than 8 KiB, so its first byte is one that no line starts with.
        if version.is_some() || heard.first().is_some_and(|&byte| byte < b' ') {
            check_events(heard.into(), version.unwrap_or(wire::VERSION));
        } else {
            // Without the answer to telnet's Ctrl-Z.
            String::from_utf8_lossy(heard)
                .replace("\u{fffd}\x06", "")
                .split("\r\n")
                .for_each(assert_safe);
        }
    });
    writer
}

fn check_events(mut heard: BytesMut, version: u16) {
    let mut view = View::default();
    while !heard.is_empty() {
        let event: Event = wire::decode(&mut heard, wire::MAX_FRAME).unwrap().unwrap();
        assert_eq!(event.clone().for_version(version).as_ref(), Some(&event));
        if let Event::Moved(cell) = event {
            assert!(!view.is_over());
            view.table().unwrap().game.position().check(cell).unwrap();
        }
        view.apply(&event, Instant::now());
    }
}

fn check_pictures(heard: &[u8]) {
    let mut frames = FrameSocket::new(heard);
    while let Some(frame) = frames.read(None).unwrap() {
        if frame.header().opcode == OpCode::Data(Data::Text) {
            let picture: serde_json::Value = serde_json::from_slice(frame.payload()).unwrap();
            assert_safe(picture["scene"]["headline"].as_str().unwrap());
            let lines = picture["lines"].as_array().unwrap();
            lines.iter().for_each(|line| assert_safe(line["text"].as_str().unwrap()));
        }
    }
}
