//! A program written against the first release's libraries, on a plain socket. It never changes,
//! and `scripts/check-compat` runs it against that release too.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use bytes::BytesMut;
use ttt_protocol::wire::{self, Event, Join, Pairing, Reason, Request, Token, Wishes};
use ttt_protocol::{Level, View};
use ttt_server::engine::{Bot, Opponent};

use crate::harness::Server;

/// Plays the server's best bot with the library's, and returns all that the server said.
fn play(address: &str) -> Result<Vec<Event>, Box<dyn Error>> {
    let mut socket = TcpStream::connect(address)?;
    let (mut reader, mut greeting) = (BufReader::new(socket.try_clone()?), String::new());
    reader.read_line(&mut greeting)?;
    socket.write_all(&wire::hello(wire::read_greeting(&greeting)?))?;
    let mut send = |request| -> Result<(), Box<dyn Error>> {
        let mut frame = BytesMut::new();
        wire::encode(&request, &mut frame)?;
        Ok(socket.write_all(&frame)?)
    };
    send(Request::Join(Box::new(Join {
        token: Token([1; 16]),
        name: "Ada".parse()?,
        pairing: Pairing::Bot { level: Level::Best, seed: None },
        wishes: Wishes { start: None, clock: None, side: None, first: None },
    })))?;
    let (mut view, mut input, mut events) = (View::default(), BytesMut::new(), Vec::new());
    while !view.is_over() {
        let Some(event) = wire::decode(&mut input, wire::MAX_FRAME)? else {
            let mut byte = [0];
            reader.read_exact(&mut byte)?;
            input.extend(byte);
            continue;
        };
        view.apply(&event, Instant::now());
        events.push(event);
        if let Some(table) = view.table().filter(|_| view.wants_move()) {
            let deadline = Instant::now() + 60 * Bot::DEFAULT_TIME;
            send(view.request_move(
                Bot::new(Level::Best, 1).choose(table.game.position(), deadline)?,
            )?)?;
        }
    }
    Ok(events)
}

#[test]
fn a_program_on_the_released_api_plays_a_game_and_is_told_nothing_else() {
    let server = Server::start(&[]);
    let [Event::Started(_), moves @ .., Event::Ended(ending)] =
        &play(&server.address()).unwrap()[..]
    else {
        panic!("no whole game")
    };
    assert!(moves.len() == 9 && moves.iter().all(|event| matches!(event, Event::Moved(_))));
    assert_eq!(ending.reason, Reason::FullBoard);
}
