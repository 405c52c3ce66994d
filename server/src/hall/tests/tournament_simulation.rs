//! Thousands of random tournaments, with entrants who are late, absent or cut off, an organiser who
//! interferes, and restarts. Each must end, with the standings and ratings that its records give.

use std::collections::{BTreeMap, HashSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::board::{Opening, Rules, Swap2};
use ttt_protocol::wire::club::{Attendance, Length, PastId, Phase, Plan};
use ttt_protocol::{GameResult, Record};

use super::Stage;
use super::tournaments::{TEACHER, plan};

const SERVERS: u64 = 20;
const TOURNAMENTS_EACH: usize = 100;
const STEPS: usize = 30;
const GAMES: [(&str, Opening); 3] =
    [("3", Opening::None), ("4:3", Opening::Even), ("4x2:4", Opening::Swap2)];
const PEOPLE: u8 = 5;
const LINES: [&str; 9] =
    ["pause", "back", "back", "quit", "resign", "draw", "game 1", "game 2", "undo"];
const ORDERS: [&str; 9] = [
    "hold",
    "start",
    "start",
    "add 1",
    "add easy",
    "remove P1",
    "readmit P1",
    "result 1 draw",
    "result 2 void",
];

fn act(stage: &mut Stage, rng: &mut Xoshiro256PlusPlus) {
    let who = rng.random_range(0..PEOPLE);
    stage.finds_starts();
    match rng.random_range(0..100) {
        0..45 => (0..rng.random_range(1..6)).for_each(|_| play(stage, rng)),
        45..70 => stage.waits(*[0.3, 0.3, 6.0, 6.0, 31.0].choose(rng).unwrap()),
        70..80 => stage.types(who, "tournament cup"),
        80..87 => stage.types(who, LINES.choose(rng).unwrap()),
        87..91 => stage.types(TEACHER, ORDERS.choose(rng).unwrap()),
        91..94 => stage.drops(who),
        94..99 => come_back(stage, who),
        _ => {
            stage.restarts(500);
            let returning = Vec::from_iter((0..PEOPLE).filter(|_| rng.random_ratio(4, 5)));
            returning.into_iter().chain([TEACHER]).for_each(|who| come_back(stage, who));
        }
    }
}

fn come_back(stage: &mut Stage, who: u8) {
    stage.redials(who);
    stage.attends(who, Attendance::Return);
}

/// Everyone who is to act does so, at random.
fn play(stage: &mut Stage, rng: &mut Xoshiro256PlusPlus) {
    (0..stage.bot_requests.len()).for_each(|_| stage.bot_moves());
    for who in 0..PEOPLE {
        let view = stage.person(who).dialogue.view();
        let line = match (view.table(), view.swap2()) {
            _ if !view.wants_move() => continue,
            (_, Some(Swap2::FirstPick | Swap2::LastPick)) if rng.random() => {
                format!("take {}", ["x", "o"].choose(rng).unwrap())
            }
            (table, _) => {
                table.unwrap().game.position().legal_moves().choose(rng).unwrap().to_string()
            }
        };
        stage.types(who, &line);
    }
}

fn records_after(stage: &Stage, count: usize) -> Vec<Record> {
    stage
        .store
        .turn(0, |records| (count as u64 + 1..).map_while(|id| records.game(PastId(id))).collect())
        .unwrap()
}

/// Each name's games won, drawn and lost.
fn recount(records: &[Record]) -> BTreeMap<&str, [u32; 3]> {
    let mut counts = BTreeMap::<&str, [u32; 3]>::new();
    for record in records {
        let ruling =
            record.ruling.as_ref().map(|it| serde_json::from_value(it.as_str().into()).ok());
        let Some(result) = ruling.unwrap_or(record.result) else { continue };
        let of_x = [GameResult::X, GameResult::Draw, GameResult::O]
            .iter()
            .position(|&it| it == result)
            .unwrap();
        counts.entry(&record.x).or_default()[of_x] += 1;
        counts.entry(&record.o).or_default()[2 - of_x] += 1;
    }
    counts
}

fn rerate(records: &[Record], board: Rules) -> BTreeMap<String, String> {
    let mut ratings = BTreeMap::<&str, Glicko2Rating>::new();
    for record in records.iter().filter(|it| it.rated == Some(true) && it.board == board) {
        let outcome = match record.result.unwrap() {
            GameResult::X => Outcomes::WIN,
            GameResult::O => Outcomes::LOSS,
            GameResult::Draw => Outcomes::DRAW,
        };
        let [x, o] = [&record.x, &record.o].map(|name| *ratings.entry(name).or_default());
        let (x, o) = glicko2(&x, &o, &outcome, &Glicko2Config::new());
        ratings.extend([(&*record.x, x), (&*record.o, o)]);
    }
    ratings.into_iter().map(|(name, it)| (name.to_owned(), format!("{:.0}", it.rating))).collect()
}

fn random_plan(rng: &mut Xoshiro256PlusPlus) -> Plan {
    let (board, opening) = GAMES.choose(rng).unwrap();
    let length = *[Length::Timed(40), Length::Cycles(1)].choose(rng).unwrap();
    let plan = plan(length).on(board.parse().ok(), Some(*opening));
    Plan { clock: ["", "0.5+1"].choose(rng).unwrap().parse().ok(), starts_with: Some(2), ..plan }
}

/// Plays one tournament to its end.
fn hold_tournament(stage: &mut Stage, rng: &mut Xoshiro256PlusPlus) {
    stage.attends(TEACHER, Attendance::Organise(random_plan(rng)));
    stage.finds_starts();
    for who in [0, 2, 3] {
        stage.redials(who);
        stage.types(who, "tournament cup");
    }
    (0..STEPS).for_each(|_| act(stage, rng));
    // From here on nobody moves, and someone who is there waits for the rest.
    come_back(stage, 0);
    stage.types(TEACHER, "start");
    for minutes in 0.. {
        if stage.person(TEACHER).dialogue.tournament_phase() == Some(Phase::Over) {
            break;
        }
        assert!(minutes < 30, "it never ends");
        stage.finds_starts();
        stage.waits(60.0);
    }
    assert!(stage.hall.state.rooms.is_empty());
}

#[test]
fn every_tournament_ends_with_the_standings_and_ratings_that_its_records_give() {
    let mut seen = HashSet::new();
    for seed in 0..SERVERS {
        let (mut stage, rng) = (Stage::new(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        (1..PEOPLE).for_each(|who| stage.signs_in(who, who));
        let mut all = Vec::new();
        for _ in 0..TOURNAMENTS_EACH {
            hold_tournament(&mut stage, rng);
            // Read afresh from the store.
            stage.restarts(5);
            come_back(&mut stage, TEACHER);
            let (tournament, played) =
                (stage.scene(TEACHER).tournament.unwrap(), records_after(&stage, all.len()));
            assert_eq!(tournament.played, played.len(), "seed {seed}");
            let counts = recount(&played);
            for row in &tournament.standings {
                let recounted = counts.get(&*row.name).copied().unwrap_or_default();
                assert_eq!([row.won, row.drawn, row.lost], recounted, "seed {seed}");
            }
            assert!(
                tournament
                    .standings
                    .is_sorted_by(|a, b| (a.points, a.tie_break) >= (b.points, b.tie_break))
            );
            all.extend(played);
            stage.forget();
            stage.changes.clear();
        }
        for (board, _) in GAMES {
            stage.types(TEACHER, &format!("ladder {board}"));
            let ladder = stage.scene(TEACHER).ladder.unwrap();
            let ratings = ladder.rows.into_iter().map(|it| (it.name, it.rating.replace('?', "")));
            assert_eq!(BTreeMap::from_iter(ratings), rerate(&all, ladder.board), "seed {seed}");
        }
        seen.extend(
            all.into_iter()
                .flat_map(|it| [it.reason, it.ruling, it.rated.map(|_| "rated".into())])
                .flatten(),
        );
    }
    for kind in ["line", "full board", "resignation", "departure", "time", "void", "draw", "rated"]
    {
        assert!(seen.contains(kind), "no game had {kind:?}");
    }
}
