//! Killing the server loses nothing that anyone was told.

use std::sync::Arc;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use ttt_client::{Connection, ConnectionError};
use ttt_protocol::wire::{Event, Join, Name, Offer, Pairing, Request, Token, Wishes};
use ttt_protocol::{Record, View};

use crate::harness::{Server, run};
use crate::tournaments::{Entrant, checked_standings, sheet};

/// A game and the rematch that follows it are ten steps.
const DRAWN_GAME: [&str; 9] = ["b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"];
const GAMES: u8 = 20;
const ENTRANTS: u8 = 7;

pub(crate) fn store() -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.db").to_str().unwrap().to_owned();
    (folder, path)
}

pub(crate) fn exported(path: &str) -> Vec<Record> {
    let export = run("ttt-server", &["--db", path, "--export"], "");
    assert_eq!(export.status, Some(0), "{export:?}");
    export.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Two players who draw game after game.
struct Match {
    number: u8,
    /// The latest step that either has been told of.
    confirmed: Option<u32>,
}

impl Match {
    /// Plays until the connection fails, adding a permit to `steps` for each step.
    async fn play(&mut self, address: &str, steps: &Semaphore) -> Result<(), ConnectionError> {
        let (mut players, before) = (Vec::new(), self.confirmed);
        for side in 0..2 {
            let mut connection = Connection::open(&address.parse().unwrap()).await?;
            let (token, pairing) = (
                Token([2 * self.number + side; 16]),
                Pairing::Room(self.number.to_string().parse().unwrap()),
            );
            connection
                .send(&Request::Join(Box::new(Join {
                    token,
                    name: Name::default(),
                    pairing,
                    wishes: Wishes::default(),
                })))
                .await?;
            players.push((connection, View::default()));
        }
        let mut least = 0;
        loop {
            for (connection, view) in &mut players {
                while view.table().is_none_or(|table| {
                    table.step < least || table.step % 10 == 9 && !view.is_over()
                }) {
                    self.check(&connection.receive().await?, view, before);
                }
            }
            least = players[0].1.table().unwrap().step + 1;
            for (connection, view) in &mut players {
                if view.is_over() {
                    connection.send(&Request::Offer(Offer::Rematch)).await?;
                } else if view.wants_move() {
                    connection
                        .send(
                            &view
                                .request_move(
                                    DRAWN_GAME[(least as usize - 1) % 10].parse().unwrap(),
                                )
                                .unwrap(),
                        )
                        .await?;
                }
            }
            steps.add_permits(1);
        }
    }

    /// `before` is what had been confirmed when the server was last killed.
    fn check(&mut self, event: &Event, view: &mut View, before: Option<u32>) {
        assert!(!matches!(event, Event::Refused(_)), "{event:?}");
        let was_seated = view.table().is_some();
        view.apply(event, Instant::now());
        let Some(table) = view.table() else { return };
        if let (false, Some(confirmed)) = (was_seated, before) {
            // One more step may have been stored but not yet told.
            assert!(
                matches!(event, Event::Resumed(_))
                    && (confirmed..=confirmed + 1).contains(&table.step),
                "{confirmed}: {event:?}"
            );
            assert_eq!(table.draws, (table.step + 1) / 10);
        }
        assert!(
            table
                .game
                .moves()
                .iter()
                .map(ToString::to_string)
                .eq(DRAWN_GAME.into_iter().take(table.step as usize % 10))
        );
        self.confirmed = self.confirmed.max(Some(table.step));
    }
}

/// `TTT_KILL_ROUNDS` asks for more than the usual few rounds.
#[tokio::test]
async fn no_confirmed_move_or_point_is_lost_or_doubled_by_a_kill() {
    let rounds = std::env::var("TTT_KILL_ROUNDS").map_or(5, |rounds| rounds.parse().unwrap());
    let ((_folder, path), mut rng) = (store(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut matches: Vec<Match> =
        (0..GAMES).map(|number| Match { number, confirmed: None }).collect();
    let mut entrants = Vec::from_iter((0..ENTRANTS).map(Entrant::new));
    Server::start(&["--db", &path])
        .client("--organise cup --board 3 --minutes 1440 --entrants 2")
        .expect("Entered");
    for _ in 0..rounds {
        let (mut server, steps) = (Server::start(&["--db", &path]), Arc::new(Semaphore::new(0)));
        let play = |mut game: Match| {
            let (address, steps) = (server.address(), steps.clone());
            async move { (game.play(&address, &steps).await, game).1 }
        };
        let mut tasks: JoinSet<_> = matches.drain(..).map(play).collect();
        let moves = Arc::new(Semaphore::new(0));
        let compete = |mut entrant: Entrant| {
            let (address, moves) = (server.address(), moves.clone());
            async move { (entrant.play(&address, &moves).await, entrant).1 }
        };
        let tournament: JoinSet<_> = entrants.drain(..).map(compete).collect();
        let (step_count, move_count) = (rng.random_range(1..800), rng.random_range(1..60));
        tokio::select! {
            _ = async { tokio::join!(steps.acquire_many(step_count), moves.acquire_many(move_count)) } => server.process.kill(),
            _ = tasks.join_next() => panic!("a match ended before the kill"),
        }
        (matches, entrants) = (tasks.join_all().await, tournament.join_all().await);
    }
    let standings = checked_standings(&path);
    let ladder =
        sheet(&path, &["--ladder"], "board,rank,name,rating,deviation,played,won,drawn,lost");
    for Entrant { name, results, .. } in &entrants {
        // One result in each round may have been stored but not yet told.
        assert!((*results..=results + rounds).contains(&standings[name].iter().sum()), "{name}");
        let rated = ladder
            .iter()
            .find(|row| row[2] == *name)
            .map_or(vec!["0".to_owned(); 3], |row| row[6..].to_vec());
        assert_eq!(rated, standings[name].map(|count| count.to_string()));
    }
    let steps = || matches.iter().map(|game| game.confirmed.unwrap_or(0) as usize);
    let finished = exported(&path)
        .iter()
        .filter(|record| record.result.is_some() && record.tournament.is_none())
        .count();
    assert!(
        (steps().map(|step| (step + 1) / 10).sum()..=steps().map(|step| (step + 2) / 10).sum())
            .contains(&finished)
    );
    let in_tournament = standings.values().flatten().sum::<u32>() / 2;
    println!(
        "{rounds} kills, {} steps, {finished} games, and {in_tournament} in the tournament",
        steps().sum::<usize>()
    );
}

#[test]
fn clients_resume_by_themselves_after_a_kill() {
    let (_folder, path) = store();
    let mut server = Server::start(&["--db", &path]);
    let ((mut x, mut o), mut solo) = (server.pair("--clock 10+0"), server.client("--bot"));
    x.types("b2").expect("X plays b2");
    solo.types("b2").expect("O plays");
    server.process.kill();
    let _again = Server::start_on(server.port, &["--db", &path]);
    o.expect("Position: .../.X./... o 3");
    assert_eq!(o.expect("Your turn"), "Your turn (10:00 left)");
    solo.expect("You are X");
    solo.types("undo").expect("Position: .../.../... x 3");
    o.types("a1;a2");
    x.types("b1;b3").expect("X wins");
    let results: Vec<_> = exported(&path)
        .iter()
        .map(|record| (record.moves.len(), record.result.is_some()))
        .collect();
    assert_eq!(results, [(5, true), (0, false)]);
}

#[cfg(unix)]
#[test]
fn a_signal_tells_the_players_and_exits_cleanly() {
    for signal in ["TERM", "INT"] {
        let (_folder, path) = store();
        let mut server = Server::start(&["--db", &path]);
        let (mut player, mut guest) = (server.client("--hotseat"), server.guest());
        player.types("b2").expect("X plays");
        guest.types("", "Waiting");
        server.process.signal(signal);
        player.expect("The server has stopped. Reconnecting.");
        guest.hears.expect("Error: the server is stopping");
        assert_eq!((server.process.finish(), exported(&path)[0].moves.len()), (Some(0), 1));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_server_before_anyone_hears_of_the_move() {
    let (_folder, path) = store();
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "ulimit -f 256 && exec \"$@\"", "sh"])
        .arg(crate::harness::binary("ttt-server"));
    let mut server =
        Server::from(limited.args(["--bind", "127.0.0.1", "--port", "0", "--db", &path]));
    let mut player = server.client("--hotseat --board 26 --retry 0");
    let cells: Vec<String> =
        (1..=25).flat_map(|row| ('a'..='y').map(move |column| format!("{column}{row}"))).collect();
    player.types(&cells.join(";"));
    assert_eq!((server.process.finish(), player.finish()), (Some(1), Some(1)));
    server.process.stderr.expect("Error: stopping, because the store failed: ");
    assert_eq!(exported(&path)[0].moves.len(), player.count("X plays") + player.count("O plays"));
}

#[test]
fn a_store_in_use_and_a_foreign_file_are_refused() {
    let ((_folder, path), (_other, foreign)) = (store(), store());
    let _first = Server::start(&["--db", &path]);
    std::fs::write(&foreign, "a shopping list").unwrap();
    for (path, cause) in
        [(&path, "another ttt-server is using it"), (&foreign, "it is no ttt store")]
    {
        let refused = run("ttt-server", &["--bind", "127.0.0.1", "--port", "0", "--db", path], "");
        assert!(
            refused.status == Some(1)
                && refused.stdout.is_empty()
                && refused.stderr.contains(cause),
            "{refused:?}"
        );
    }
}
