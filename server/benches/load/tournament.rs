//! A full tournament with a crowd watching its standings, beside as many players in plain games.

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout_at};
use ttt_protocol::View;
use ttt_protocol::board::Rules;
use ttt_protocol::wire::club::{Attendance, Bulletin, Errand, Pass, Plan, PlayerCode};
use ttt_protocol::wire::{Event, Name, Request, RoomWord, Token};

use crate::games::{self, DRAWN_GAME, Load, People, sign_in};
use crate::player::Player;
use crate::subject::{Kind, Subject};
use crate::{PACED, REPEATS};

const ENTRANTS: usize = 1000;
const PAGES: usize = 200;
/// Long enough for three games each.
const RUN: Duration = Duration::from_secs(45);
/// What the server gives a person to see a result. They are free after that.
const REST: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Timings {
    /// From sending a move until the server has confirmed it.
    moves: Vec<Duration>,
    /// From becoming free until the next game.
    waits: Vec<Duration>,
}

pub(crate) async fn run() -> Result<()> {
    writeln!(
        stdout(),
        "{ENTRANTS} entrants and {PAGES} pages, beside {ENTRANTS} players in plain games"
    )?;
    for _ in 0..REPEATS {
        let plain = p99(plain_games().await?);
        let Timings { moves, waits } = tournament().await?;
        let (delay, longest) = (p99(moves), waits.iter().max().copied().unwrap_or_default());
        let long = waits.iter().filter(|wait| wait.as_secs() >= 1).count();
        let ratio = delay.div_duration_f64(plain);
        writeln!(
            stdout(),
            "  p99 of a move {delay:.1?} against {plain:.1?}, {ratio:.2} times; of {} waits, {long} took a second, and the longest {longest:.0?}",
            waits.len()
        )?;
    }
    Ok(())
}

fn p99(mut delays: Vec<Duration>) -> Duration {
    delays.sort();
    delays[delays.len() * 99 / 100]
}

async fn plain_games() -> Result<Vec<Duration>> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = Subject::start(Kind::Server, folder.path())?;
    let load = Load { connections: ENTRANTS, pause: PACED, people: People::Players };
    Ok(games::play(games::seat(&server, load).await?, load, RUN).await?.1)
}

async fn tournament() -> Result<Timings> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let (server, word) = (Subject::start(Kind::Server, folder.path())?, RoomWord::short());
    let plan = Plan {
        starts_with: Some(ENTRANTS as u32),
        ..Plan::usual(&word).on(Some(Rules::CLASSIC), None)
    };
    arrive(Kind::Server, server.address, &word, Attendance::Organise(plan)).await?;
    let (mut pages, mut entrants) = (JoinSet::<Result<()>>::new(), JoinSet::new());
    for _ in 0..PAGES {
        let mut page = arrive(Kind::Web, server.web_address, &word, Attendance::Show).await?;
        pages.spawn(async move {
            loop {
                page.hear(|_| true).await?;
            }
        });
    }
    let end = Instant::now() + RUN;
    for _ in 0..ENTRANTS {
        let entrant =
            arrive(Kind::Server, server.address, &word, Attendance::Enter(Name::default())).await?;
        entrants.spawn(compete(entrant, end));
    }
    let mut all = Timings::default();
    for timings in entrants.join_all().await {
        let Timings { moves, waits } = timings?;
        all.moves.extend(moves);
        all.waits.extend(waits);
    }
    pages.try_join_next().transpose()?.transpose()?;
    Ok(all)
}

async fn arrive(
    kind: Kind,
    address: SocketAddr,
    word: &RoomWord,
    attendance: Attendance,
) -> Result<Player> {
    let mut player = Player::connect(kind, address).await?;
    if kind == Kind::Server {
        player.send(&[sign_in(&PlayerCode::random())]).await?;
    }
    let pass = Pass { word: word.clone(), token: Token(rand::random()), host_key: None };
    player.send(&[Errand::Attend { pass, attendance }.into()]).await?;
    player.hear(|event| event.bulletin() == Some(&Bulletin::Outside)).await?;
    Ok(player)
}

/// Makes a move about a second after each of the opponent's, until `end`.
async fn compete(mut player: Player, end: Instant) -> Result<Timings> {
    let (mut timings, mut view) = (Timings::default(), View::default());
    let (mut sent, mut ended) = (None::<Instant>, None::<Instant>);
    while let Ok(event) = timeout_at(end, player.next_event()).await {
        let event = event?;
        view.apply(&event, Instant::now().into_std());
        match event {
            Event::Started(_) => {
                timings.waits.extend(ended.map(|at| at.elapsed().saturating_sub(REST)))
            }
            Event::Moved(_) => timings.moves.extend(sent.take().map(|at| at.elapsed())),
            Event::Ended(_) => ended = Some(Instant::now()),
            _ => continue,
        }
        if let Some(table) = view.table().filter(|_| view.wants_move()) {
            let cell =
                DRAWN_GAME.get(table.game.moves().len()).context("too long a game")?.parse()?;
            sleep(Duration::from_secs_f64(rand::random_range(0.5..1.5))).await;
            sent = Some(Instant::now());
            player.send(&[Request::Move { step: table.step, cell }]).await?;
        }
    }
    // It stays connected, so that nobody else's last move is refused.
    tokio::spawn(async move { while player.next_event().await.is_ok() {} });
    Ok(timings)
}
