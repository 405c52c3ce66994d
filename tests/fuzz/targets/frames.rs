//! Bytes as a greeting, as a request, and as the events that a client words for its player.
#![no_main]

use std::time::Instant;

use bytes::BytesMut;
use ttt_fuzz::assert_safe;
use ttt_protocol::scene::{Dialogue, Reply};
use ttt_protocol::text::Face;
use ttt_protocol::wire::{self, Join, MAX_FRAME, Request, Token, VERSION};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match wire::read_greeting(&String::from_utf8_lossy(bytes)) {
        Ok(version) => assert!((1..=VERSION).contains(&version)),
        Err(error) => assert_safe(error),
    }
    let (mut input, mut again) = (BytesMut::from(bytes), BytesMut::new());
    if let Ok(Some(request)) = wire::decode::<Request>(&mut input.clone(), MAX_FRAME) {
        wire::encode(&request, &mut again).unwrap();
        assert_eq!(wire::decode(&mut again, MAX_FRAME), Ok(Some(request)));
    }

    let face = if bytes.len().is_multiple_of(2) { Face::Plain } else { Face::Speech };
    let (mut dialogue, now) = (Dialogue::new(face, Join::new(Token([0; 16]))), Instant::now());
    while let Ok(Some(event)) = wire::decode_event(&mut input).inspect_err(|it| assert_safe(it)) {
        dialogue.hear(&event, now).lines.iter().for_each(assert_safe);
        let scene = dialogue.scene(now);
        scene.note.iter().chain([&scene.headline]).for_each(assert_safe);
        wire::encode(&event, &mut again).unwrap();
        assert_eq!(wire::decode_event(&mut again), Ok(Some(event)));
    }
    for question in ["board", "clock", "last", "marks x", "moves", "row 1", "score"] {
        let Reply::Say(lines) = dialogue.respond(question, now) else { panic!("{question}") };
        lines.iter().for_each(assert_safe);
    }
});
