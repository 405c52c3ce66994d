//! A store that a big club has filled, beside an empty one.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::task::JoinSet;
use ttt_protocol::Level;
use ttt_protocol::wire::club::{Bulletin, Errand, PlayerCode};
use ttt_protocol::wire::{Event, Offer, Pairing, Request, RoomWord};

use crate::games::{self, Load, People, join, sign_in};
use crate::player::Player;
use crate::subject::{self, Kind, Subject};
use crate::{PACED, RUN};

/// Each pair finishes 20 games and leaves two waiting. That is 100,000 players, as many waiting
/// games, and a million finished ones.
const PAIRS: usize = 50_000;
const FINISHED: u32 = 20;
const PAIRS_AT_ONCE: usize = 250;
const LIVE: Load = Load { connections: 2000, pause: PACED, people: People::Players };
const REPEATS: usize = 5;

pub(crate) async fn run() -> Result<()> {
    let [empty, full] = [(); 2].map(|()| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")));
    let (empty, full) = (empty?, full?);
    let busy = fill(full.path()).await?;
    let bytes = full.path().join(subject::STORE).metadata()?.len();
    writeln!(
        stdout(),
        "A full store ({} MiB) beside an empty one, as medians of {REPEATS}",
        bytes >> 20
    )?;

    let folders = [full.path(), empty.path()];
    let (mut starts, mut memory, mut delays) = ([vec![], vec![]], [0.0; 2], [vec![], vec![]]);
    // All the starts come first, since a server that is killed in mid-play leaves a log to recover.
    for (side, folder) in folders.iter().enumerate().cycle().take(2 * REPEATS) {
        let (began, server) = (Instant::now(), Subject::start(Kind::Server, folder)?);
        games::churn(&server, 1).await?;
        starts[side].push(began.elapsed());
        memory[side] = server.memory_kib()? / 1024.0;
        server.stop()?;
    }
    report("start and play a game", starts)?;
    writeln!(stdout(), "  memory then: {:.1} MiB against {:.1} MiB", memory[0], memory[1])?;
    writeln!(
        stdout(),
        "  a player's 50 games, at worst: {:.1?}",
        list_games(full.path(), &busy).await?
    )?;
    for (side, folder) in folders.iter().enumerate().cycle().take(2 * REPEATS) {
        let server = Subject::start(Kind::Server, folder)?;
        let (_, mut moves) = games::play(games::seat(&server, LIVE).await?, LIVE, RUN).await?;
        moves.sort();
        delays[side].push(moves[moves.len() * 99 / 100]);
        server.stop()?;
    }
    report("p99 of a live move", delays)
}

fn report(what: &str, mut times: [Vec<Duration>; 2]) -> Result<()> {
    times.iter_mut().for_each(|times| times.sort());
    let [full, empty] = times.map(|times| times[REPEATS / 2]);
    let ratio = full.div_duration_f64(empty);
    Ok(writeln!(stdout(), "  {what}: {full:.1?} against {empty:.1?}, {ratio:.2} times")?)
}

/// Fills the store by playing, and returns the code of a player who has 50 games going.
async fn fill(folder: &Path) -> Result<PlayerCode> {
    let server = Subject::start(Kind::Server, folder)?;
    let (address, mut playing) = (server.address, JoinSet::new());
    for _ in 0..PAIRS_AT_ONCE {
        playing.spawn(async move {
            for _ in 0..PAIRS / PAIRS_AT_ONCE {
                let connect = || Player::connect(Kind::Server, address);
                play_as_friends([connect().await?, connect().await?]).await?;
            }
            anyhow::Ok(())
        });
    }
    playing.join_all().await.into_iter().collect::<Result<()>>()?;
    let code = PlayerCode::random();
    for _ in 0..50 {
        let mut player = Player::connect(Kind::Server, address).await?;
        player.send(&[sign_in(&code)]).await?;
        leave_a_game_with_the_bot(&mut player).await?;
    }
    server.stop()?;
    Ok(code)
}

async fn play_as_friends(mut pair: [Player; 2]) -> Result<()> {
    let word = RoomWord::random();
    for player in &mut pair {
        player.send(&[sign_in(&PlayerCode::random()), join(Pairing::Room(word.clone()))]).await?;
        player.hear(|event| matches!(event, Event::Waiting(_) | Event::Started(_))).await?;
    }
    for game in 0..=FINISHED {
        // Two moves, and then a resignation and a rematch, which is a step too.
        let [x, o] = &mut pair;
        x.send(&[Request::Move { step: 3 * game, cell: "b2".parse()? }]).await?;
        x.hear(|event| matches!(event, Event::Moved(_))).await?;
        o.send(&[Request::Move { step: 3 * game + 1, cell: "a1".parse()? }]).await?;
        x.hear(|event| matches!(event, Event::Moved(_))).await?;
        if game < FINISHED {
            x.send(&[Request::Resign, Request::Offer(Offer::Rematch)]).await?;
            o.hear(|event| matches!(event, Event::Offered(..))).await?;
            o.send(&[Request::Offer(Offer::Rematch)]).await?;
            for player in &mut pair {
                player.hear(|event| matches!(event, Event::Started(_))).await?;
            }
            pair.reverse();
        }
    }
    leave_a_game_with_the_bot(&mut pair[0]).await
}

async fn leave_a_game_with_the_bot(player: &mut Player) -> Result<()> {
    let bot = join(Pairing::Bot { level: Level::Random, seed: None });
    player
        .send(&[bot, Request::Move { step: 0, cell: "b2".parse()? }, Errand::Later.into()])
        .await?;
    player.hear(|event| event.bulletin() == Some(&Bulletin::Outside)).await
}

/// The longest that the player with `code` waits for their games, on a server that has just started.
async fn list_games(folder: &Path, code: &PlayerCode) -> Result<Duration> {
    let (server, mut worst) = (Subject::start(Kind::Server, folder)?, Duration::ZERO);
    let mut player = Player::connect(Kind::Server, server.address).await?;
    player.send(&[sign_in(code)]).await?;
    for _ in 0..20 {
        let asked = Instant::now();
        player.send(&[Errand::Mine.into()]).await?;
        player.hear(|event| matches!(event.bulletin(), Some(Bulletin::Games { games, .. }) if games.len() == 50)).await?;
        worst = worst.max(asked.elapsed());
    }
    server.stop().map(|()| worst)
}
