//! The games that are played.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::stream::{StreamExt, repeat_with};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use ttt_protocol::wire::club::{Errand, PlayerCode};
use ttt_protocol::wire::{self, Event, Extras, Join, Offer, Pairing, Request, RoomWord, Token};

use crate::player::Player;
use crate::subject::{Kind, Subject};

/// 3x3 is the dearest board a move: every nine moves, a game is stored and another begins.
pub(crate) const DRAWN_GAME: [&str; 9] = ["b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"];
const WON_GAME: [&str; 5] = ["a1", "a2", "b1", "b2", "c1"];
/// A crowded server greets once a tick, so dialling one by one would leave the first silent too long.
const DIALLED_AT_ONCE: usize = 20;
/// A run that is this late has failed.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub(crate) connections: usize,
    /// Between the moves of one game; none is as fast as possible.
    pub(crate) pause: Option<Duration>,
    pub(crate) people: People,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum People {
    Guests,
    Players,
    RatedPlayers,
}

/// X first.
pub(crate) struct Pair {
    players: [Player; 2],
    step: u32,
}

/// Starts every game, and plays each some way in so that they don't all end at once.
pub(crate) async fn seat(subject: &Subject, load: Load) -> Result<Vec<Pair>> {
    let mut seating = JoinSet::new();
    // The relay pairs connections in the order that they come.
    let at_once = if subject.kind == Kind::Relay { 1 } else { DIALLED_AT_ONCE };
    let mut dialled = repeat_with(|| Player::connect(subject.kind, subject.address))
        .take(load.connections)
        .buffered(at_once);
    for number in 0..load.connections / 2 {
        let mut next = async || dialled.next().await.context("too few connections")?;
        let mut players = [next().await?, next().await?];
        let (kind, word) = (subject.kind, RoomWord::random());
        seating.spawn(async move {
            if kind != Kind::Relay {
                for (player, side) in players.iter_mut().zip(0..) {
                    if load.people != People::Guests {
                        player.send(&[sign_in(&PlayerCode::random())]).await?;
                    }
                    let pairing = Pairing::Room(word.clone());
                    let join = Join { pairing, ..Join::new(token(2 * number + side)) };
                    let is_rated = load.people == People::RatedPlayers;
                    let extras = Extras { is_rated, ..Extras::default() };
                    player.send(&[Request::joining(join, extras)]).await?;
                    player
                        .hear(|event| matches!(event, Event::Waiting(_) | Event::Started(_)))
                        .await?;
                }
                players[0].reach(0, |event| matches!(event, Event::Started(_))).await?;
            }
            let mut pair = Pair { players, step: 0 };
            for _ in 0..=number % DRAWN_GAME.len() {
                pair.advance().await?;
            }
            Ok(pair)
        });
    }
    timeout(PATIENCE, seating.join_all()).await?.into_iter().collect()
}

/// Plays for `time`, and returns the pairs, still connected, and each move's delay.
pub(crate) async fn play(
    pairs: Vec<Pair>,
    load: Load,
    time: Duration,
) -> Result<(Vec<Pair>, Vec<Duration>)> {
    let (began, mut playing) = (Instant::now(), JoinSet::new());
    for mut pair in pairs {
        playing.spawn(async move {
            let (mut delays, mut due) =
                (Vec::new(), began + load.pause.unwrap_or_default().mul_f64(rand::random()));
            while due.max(Instant::now()) < began + time {
                if let Some(pause) = load.pause {
                    sleep_until(due).await;
                    due += pause;
                }
                delays.push(pair.advance().await?);
            }
            anyhow::Ok((pair, delays))
        });
    }
    let (pairs, delays): (_, Vec<_>) =
        timeout(PATIENCE, playing.join_all()).await?.into_iter().collect::<Result<_>>()?;
    Ok((pairs, delays.concat()))
}

/// Plays this many hot-seat games, each in a new room.
pub(crate) async fn churn(server: &Subject, games: u32) -> Result<()> {
    let (connections, mut playing) = (games.min(100), JoinSet::new());
    for _ in 0..connections {
        let mut player = Player::connect(server.kind, server.address).await?;
        playing.spawn(async move {
            for _ in 0..games / connections {
                let moves = WON_GAME
                    .iter()
                    .zip(0..)
                    .map(|(cell, step)| Ok(Request::Move { step, cell: cell.parse()? }));
                player
                    .send(
                        &[Ok(join(Pairing::HotSeat))]
                            .into_iter()
                            .chain(moves)
                            .collect::<Result<Vec<_>>>()?,
                    )
                    .await?;
                player.hear(|event| matches!(event, Event::Ended(_))).await?;
            }
            player.send(&[Request::Leave]).await
        });
    }
    timeout(PATIENCE, playing.join_all()).await?.into_iter().collect()
}

/// Has all of `connections` resume at once, as after a restart. Returns them, still connected.
pub(crate) async fn come_back(subject: &Subject, connections: usize) -> Result<Vec<Player>> {
    let (kind, address) = (subject.kind, subject.address);
    let resume = |number| async move {
        // As a real client does, if the server gives up on its handshake or its backlog is full.
        let mut player = loop {
            if let Ok(Ok(player)) = timeout(wire::SILENCE, Player::connect(kind, address)).await {
                break player;
            }
        };
        player.send(&[Request::Resume(token(number))]).await?;
        player.hear(|event| matches!(event, Event::Resumed(_))).await.map(|()| player)
    };
    timeout(PATIENCE, JoinSet::from_iter((0..connections).map(resume)).join_all())
        .await?
        .into_iter()
        .collect()
}

/// Plays a hot-seat move every 10 ms until `is_over`, and returns the longest wait for one.
pub(crate) async fn worst_delay(address: SocketAddr, is_over: &AtomicBool) -> Result<Duration> {
    let (mut player, mut worst) = (Player::connect(Kind::Server, address).await?, Duration::ZERO);
    while !is_over.load(Ordering::Relaxed) {
        player.send(&[join(Pairing::HotSeat)]).await?;
        for (cell, step) in WON_GAME.iter().zip(0..) {
            tokio::time::sleep(Duration::from_millis(10)).await;
            let sent = Instant::now();
            player.send(&[Request::Move { step, cell: cell.parse()? }]).await?;
            player.hear(|event| matches!(event, Event::Moved(_))).await?;
            worst = worst.max(sent.elapsed());
        }
    }
    Ok(worst)
}

fn token(number: usize) -> Token {
    Token((number as u128).to_be_bytes())
}

pub(crate) fn sign_in(code: &PlayerCode) -> Request {
    Errand::SignIn { code: code.clone(), is_typed: false }.into()
}

pub(crate) fn join(pairing: Pairing) -> Request {
    Request::Join(Box::new(Join { pairing, ..Join::new(Token(rand::random())) }))
}

impl Pair {
    /// Plays one move, and a rematch if that ends the game. Returns how long the opponent waited.
    async fn advance(&mut self) -> Result<Duration> {
        let ply = self.step as usize % (DRAWN_GAME.len() + 1);
        let request = Request::Move { step: self.step, cell: DRAWN_GAME[ply].parse()? };
        self.step += 1;
        let delay =
            self.exchange(ply % 2, request, |event| matches!(event, Event::Moved(_))).await?;
        if ply + 1 == DRAWN_GAME.len() {
            self.exchange(0, Request::Offer(Offer::Rematch), |event| {
                matches!(event, Event::Offered(..))
            })
            .await?;
            self.step += 1;
            self.exchange(1, Request::Offer(Offer::Rematch), |event| {
                matches!(event, Event::Started(_))
            })
            .await?;
            self.players.reverse();
        }
        Ok(delay)
    }

    async fn exchange(
        &mut self,
        sender: usize,
        request: Request,
        is_answer: fn(&Event) -> bool,
    ) -> Result<Duration> {
        let sent = Instant::now();
        self.players[sender].send(&[request]).await?;
        self.players[1 - sender].reach(self.step, is_answer).await?;
        let delay = sent.elapsed();
        self.players[sender].reach(self.step, is_answer).await?;
        Ok(delay)
    }
}
