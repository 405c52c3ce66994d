//! Tournaments and the ladder, through the real programs.

use std::collections::BTreeMap;
use std::time::Instant;

use tokio::sync::Semaphore;
use ttt_client::{Connection, ConnectionError};
use ttt_protocol::wire::club::{Attendance, Errand, Pass, PlayerCode};
use ttt_protocol::wire::{Event, Token};
use ttt_protocol::{GameResult, Record, View};

use crate::durability::{exported, store};
use crate::harness::{Running, Server, run};
use crate::openings::engine_client;

/// The fields of each row that `ttt-server` prints for `flags`, after checking its heading.
pub(crate) fn sheet(path: &str, flags: &[&str], heading: &str) -> Vec<Vec<String>> {
    let printed = run("ttt-server", &[&["--db", path], flags].concat(), "");
    let mut lines = printed.stdout.lines();
    assert_eq!((printed.status, lines.next()), (Some(0), Some(heading)), "{printed:?}");
    lines.map(|line| line.split(',').map(|it| it.trim_matches('"').to_owned()).collect()).collect()
}

/// Each name's games won, drawn and lost in the tournament "cup", which its CSV must agree with.
pub(crate) fn checked_standings(path: &str) -> BTreeMap<String, [u32; 3]> {
    let mut counts = BTreeMap::<String, [u32; 3]>::new();
    for Record { x, o, result, .. } in
        exported(path).into_iter().filter(|it| it.tournament.is_some())
    {
        let results = [GameResult::X, GameResult::Draw, GameResult::O];
        let Some(of_x) = results.iter().position(|&it| Some(it) == result) else { continue };
        counts.entry(x).or_default()[of_x] += 1;
        counts.entry(o).or_default()[2 - of_x] += 1;
    }
    for row in
        sheet(path, &["--standings", "cup"], "rank,name,points,played,won,drawn,lost,tie_break")
    {
        let [won, drawn, lost] =
            *counts.entry(row[1].trim_start_matches('\'').to_owned()).or_default();
        let points = f64::from(won) + f64::from(drawn) / 2.0;
        let numbers = [points, (won + drawn + lost).into(), won.into(), drawn.into(), lost.into()];
        assert_eq!(row[2..7], numbers.map(|number| number.to_string()));
    }
    counts
}

/// A player who plays game after game in the tournament "cup", on whichever server is running.
pub(crate) struct Entrant {
    pub(crate) name: String,
    code: PlayerCode,
    /// How many results they have been told.
    pub(crate) results: u32,
}

impl Entrant {
    pub(crate) fn new(number: u8) -> Self {
        Self { name: format!("Entrant {number}"), code: PlayerCode::random(), results: 0 }
    }

    /// Plays until the connection fails, adding a permit to `moves` for each move.
    pub(crate) async fn play(
        &mut self,
        address: &str,
        moves: &Semaphore,
    ) -> Result<(), ConnectionError> {
        let (mut connection, mut view) =
            (Connection::open(&address.parse().unwrap()).await?, View::default());
        let pass =
            Pass { word: "cup".parse().unwrap(), token: Token(rand::random()), host_key: None };
        let attendance = Attendance::Enter(self.name.parse().unwrap());
        let sign_in = Errand::SignIn { code: self.code.clone(), is_typed: false };
        for errand in
            [sign_in, Errand::Greet { is_engine: true }, Errand::Attend { pass, attendance }]
        {
            connection.send(&errand.into()).await?;
        }
        loop {
            let event = connection.receive().await?;
            assert!(!matches!(event, Event::Refused(_)), "{event:?}");
            view.apply(&event, Instant::now());
            self.results += u32::from(matches!(event, Event::Ended(_)));
            if matches!(event, Event::Started(_) | Event::Resumed(_) | Event::Moved(_))
                && view.wants_move()
            {
                let cell = view.table().unwrap().game.position().legal_moves().next().unwrap();
                connection.send(&view.request_move(cell).unwrap()).await?;
                moves.add_permits(1);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_class_of_bots_plays_all_play_all_and_one_that_crashes_plays_on() {
    let (_folder, path) = store();
    let server = Server::start(&["--db", &path]);
    let mut teacher = server.client("--organise cup --cycles 1 --entrants 4");
    teacher.types("add easy").expect("Entered");
    let crashing = "sh -c 'while read -r line; do case $line in *START*) echo OK;; DONE*) exit 3;; esac; done'";
    let mut command = std::process::Command::new(crate::harness::binary("ttt-client"));
    command.arg(server.address()).args([
        "--tournament",
        "cup",
        "--name",
        "=Crash",
        "--engine",
        crashing,
    ]);
    let [one, other] = ["medium", "random"]
        .map(|level| engine_client(&server, level, "--tournament cup --name Bot"));
    for mut client in [one, other, Running::spawn(&mut command), teacher] {
        let ending = (client.finish(), client.count("Entered"), client.count("Tournament over"));
        assert_eq!(ending, (Some(0), 1, 1), "{:#?}", client.stdout.lines);
    }
    let standings = checked_standings(&path);
    assert_eq!(Vec::from_iter(standings.keys()), ["=Crash", "Bot", "Bot 2", "easy bot"]);
    assert_eq!(standings["=Crash"], [0, 0, 6]);
    let records = exported(&path);
    let is_forfeit =
        |it: &&Record| it.reason.as_ref().unwrap().contains(" crashed with exit status 3");
    assert_eq!((records.len(), records.iter().filter(is_forfeit).count()), (12, 6));
    assert!(records.iter().all(|it| it.bots.as_ref().unwrap().len() == 2 && it.start.is_some()));
    server.client("--organise cup").expect("Entered");
    let printed = run("ttt-server", &["--db", &path, "--standings", "CUP"], "").stdout;
    assert!(printed.ends_with("4,\"'=Crash\",0,6,0,0,6,0\n"), "{printed}");
}

#[test]
fn a_script_and_netcat_play_until_the_organiser_stops_it() {
    let server = Server::start(&[]);
    let mut teacher = server.client("--organise cup --board 3");
    teacher.expect("Entered");
    let mut script = server.client("--tournament cup --name Ada");
    script.types("a1;b1;c1").expect("Entered cup as Ada");
    let mut guest = server.guest();
    guest.types("name Bo;tournament cup", "If you are cut off");
    teacher.types("start");
    guest.hears.expect("Your turn");
    guest.types("a2", "Your turn");
    guest.types("b2", "X wins");
    guest.types("pause", "You are 2nd of 2");
    teacher.types("stop");
    assert_eq!([teacher.finish(), script.finish()], [Some(0); 2]);
    assert_eq!(script.stdout.lines.last().unwrap(), "Tournament over: Ada wins.");
}

#[test]
fn the_standings_are_downloaded_as_the_server_prints_them() {
    let (folder, path) = store();
    let server = Server::start(&["--db", &path]);
    let file = folder.path().join("results.csv");
    let mut teacher = server.client("--organise cup --board 3");
    teacher.types(&format!("add easy;download {}", file.display())).expect("Saved the standings");
    let printed = run("ttt-server", &["--db", &path, "--standings", "cup"], "").stdout;
    assert_eq!(std::fs::read_to_string(file).unwrap(), format!("\u{feff}{printed}"));
}

#[test]
fn an_unknown_tournament_or_season_is_refused_by_name() {
    let (_folder, path) = store();
    let server = Server::start(&["--db", &path]);
    let refused = run("ttt-client", &[&server.address(), "--tournament", "cup"], "");
    assert!(
        refused.status == Some(1) && refused.stderr.contains("no tournament here has that word")
    );
    for flags in [&["--standings", "cup"][..], &["--ladder", "--season", "2"]] {
        let refused = run("ttt-server", &[&["--db", &path], flags].concat(), "");
        assert!(refused.status == Some(2) && refused.stderr.contains("it has no "), "{refused:?}");
    }
}
