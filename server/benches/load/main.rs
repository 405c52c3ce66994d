//! Plays real games over loopback against `ttt-server` with its store on, and sends the same
//! requests through a bare relay, in one run. It reads `/proc`, so it needs Linux.
//!
//! ```text
//! cargo bench --bench load                # everything
//! cargo bench --bench load -- saturated   # or paced, players, web, tls, restart, churn, club or tournament
//! ```

mod club;
mod games;
mod player;
mod relay;
mod subject;
mod tournament;

use std::io::{Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use games::{Load, People};
use subject::{Kind, Subject};

/// Long enough for each paced pair to finish two games.
const RUN: Duration = Duration::from_secs(20);
/// Each pair of runs is repeated, and the one with the median ratio is reported.
const REPEATS: usize = 3;
const PACED: Option<Duration> = Some(Duration::from_secs(1));
const CHURN_GAMES: u32 = 1_000_000;

struct Measured {
    moves_a_second: f64,
    cpu_a_move: Duration,
    kib_a_connection: f64,
    /// From sending a move until the opponent has it, sorted.
    delays: Vec<Duration>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(16_384)?;
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    if words == [relay::COMMAND] {
        return relay::serve().await;
    }
    let guests = |connections, pause| Load { connections, pause, people: People::Guests };
    if wants("saturated") {
        compare(Kind::Server, Kind::Relay, guests(1000, None)).await?;
        compare(Kind::Server, Kind::Relay, guests(10_000, None)).await?;
    }
    if wants("paced") {
        compare(Kind::Server, Kind::Relay, guests(10_000, PACED)).await?;
    }
    if wants("players") {
        for people in [People::Players, People::RatedPlayers] {
            compare(Kind::Server, Kind::Relay, Load { people, ..guests(10_000, PACED) }).await?;
        }
    }
    if wants("web") {
        compare(Kind::Web, Kind::Server, guests(5000, PACED)).await?;
    }
    if wants("tls") {
        compare(Kind::Tls, Kind::Server, guests(10_000, PACED)).await?;
    }
    if wants("restart") {
        restart(guests(10_000, None)).await?;
    }
    if wants("churn") {
        churn().await?;
    }
    if wants("club") {
        club::run().await?;
    }
    if wants("tournament") {
        tournament::run().await?;
    }
    Ok(())
}

async fn compare(kind: Kind, peer: Kind, load: Load) -> Result<()> {
    let ratio = |(of_peer, of_kind): &(Measured, Measured)| {
        of_kind.cpu_a_move.div_duration_f64(of_peer.cpu_a_move)
    };
    let mut runs = Vec::new();
    for _ in 0..REPEATS {
        runs.push((measure(peer, load).await?, measure(kind, load).await?));
    }
    runs.sort_by(|one, other| ratio(one).total_cmp(&ratio(other)));
    let pace = if load.pause.is_some() { "a move a second in each game" } else { "saturated" };
    let ratios: Vec<f64> = runs.iter().map(ratio).collect();
    writeln!(
        stdout(),
        "{} {:?}, {pace}: {kind:?} takes {ratios:.2?} times the CPU of {peer:?}",
        load.connections,
        load.people
    )?;
    let (of_peer, of_kind) = &runs[REPEATS / 2];
    for (name, Measured { moves_a_second, cpu_a_move, kib_a_connection, delays }) in
        [(format!("{peer:?}"), of_peer), (format!("{kind:?}"), of_kind)]
    {
        let [median, p99, most] =
            [0.5, 0.99, 1.0].map(|rank| delays[((delays.len() - 1) as f64 * rank) as usize]);
        writeln!(
            stdout(),
            "  {name:6} {moves_a_second:6.0} moves/s, CPU {cpu_a_move:.1?} a move, {kib_a_connection:.1} KiB a connection, \
             delay median {median:.1?}, p99 {p99:.1?}, max {most:.1?}"
        )?;
    }
    Ok(())
}

async fn measure(kind: Kind, load: Load) -> Result<Measured> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let subject = Subject::start(kind, folder.path())?;
    let empty = subject.memory_kib()?;
    let pairs = games::seat(&subject, load).await?;
    let (cpu, began) = (subject.cpu()?, Instant::now());
    let (_open, mut delays) = games::play(pairs, load, RUN).await?;
    let (cpu, elapsed) = (subject.cpu()? - cpu, began.elapsed());
    delays.sort();
    Ok(Measured {
        moves_a_second: delays.len() as f64 / elapsed.as_secs_f64(),
        cpu_a_move: cpu / delays.len() as u32,
        kib_a_connection: (subject.memory_kib()? - empty) / load.connections as f64,
        delays,
    })
}

async fn restart(load: Load) -> Result<()> {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    drop(games::seat(&Subject::start(Kind::Server, folder.path())?, load).await?);
    let (began, server) = (Instant::now(), Subject::start(Kind::Tls, folder.path())?);
    // On a thread of its own, since this one is busy with the clients' half of each handshake.
    let address = server.address;
    let game = std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(games::worst_delay(address, &IS_OVER))
    });
    let back = games::come_back(&server, load.connections).await?;
    let (time, cpu) = (began.elapsed(), server.cpu()?);
    IS_OVER.store(true, Ordering::Relaxed);
    let worst = game.join().map_err(|_| anyhow::anyhow!("the game's thread failed"))??;
    let count = back.len();
    Ok(writeln!(
        stdout(),
        "{count} came back over TLS in {time:.1?}, for {cpu:.1?} of the server's CPU; a game's worst delay was {worst:.1?}"
    )?)
}

async fn churn() -> Result<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = Subject::start(Kind::Server, folder.path())?;
    writeln!(stdout(), "Memory over {CHURN_GAMES} games, each in a new room")?;
    for tenth in 1..=10 {
        games::churn(&server, CHURN_GAMES / 10).await?;
        writeln!(
            stdout(),
            "  {:7} games: {:.1} MiB",
            tenth * CHURN_GAMES / 10,
            server.memory_kib()? / 1024.0
        )?;
    }
    drop(server);
    let began = Instant::now();
    let server = Subject::start(Kind::Server, folder.path())?;
    games::churn(&server, 1).await?;
    let (time, memory) = (began.elapsed(), server.memory_kib()? / 1024.0);
    let stored = folder.path().join(subject::STORE).metadata()?.len() / u64::from(CHURN_GAMES);
    Ok(writeln!(
        stdout(),
        "  killed, restarted and a game played in {time:.1?}, with {memory:.1} MiB; {stored} bytes stored a game"
    )?)
}
