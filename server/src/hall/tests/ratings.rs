//! Which games are rated, and the ladder.

use serde_json::json;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use ttt_protocol::wire::Start;
use ttt_protocol::wire::club::Errand;

use super::Stage;

const X_WINS: &str = "a1 a2 b1 b2 c1";

fn strangers() -> Stage {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    (0..2).for_each(|who| stage.types(who, "play"));
    stage
}

fn ladder(stage: &mut Stage, words: &str) -> Vec<String> {
    stage.heard(0);
    stage.types(0, &format!("ladder {words}"));
    stage.heard(0)
}

fn is_empty(stage: &mut Stage) -> bool {
    ladder(stage, "")[1].starts_with("No rated game")
}

#[test]
fn the_library_agrees_with_the_example_in_glickmans_paper() {
    let rating = |rating, deviation| Glicko2Rating { rating, deviation, volatility: 0.06 };
    let games = [
        (1400.0, 30.0, Outcomes::WIN),
        (1550.0, 100.0, Outcomes::LOSS),
        (1700.0, 300.0, Outcomes::LOSS),
    ];
    let games = games.map(|(value, deviation, outcome)| (rating(value, deviation), outcome));
    let after = glicko2_rating_period(&rating(1500.0, 200.0), &games, &Glicko2Config::new());
    assert!(
        (after.rating - 1464.06).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.02,
        "{after:?}"
    );
}

#[test]
fn a_game_from_the_lobby_is_rated_and_both_see_the_change() {
    let mut stage = strangers();
    stage.hears(0, "This game is rated: you have 1500?, and they have 1500?.");
    stage.plays(X_WINS);
    stage.hears(0, "Your rating: 1662? (+162).");
    assert_eq!(stage.scene(1).note.unwrap(), "Your rating: 1338? (-162).");
    assert_eq!(stage.person(1).dialogue.view().record().unwrap().rated, Some(true));
    assert_eq!(
        ladder(&mut stage, "")[..4],
        [
            "Ladder for 3x3, 3 in a row:",
            "#  Name  Rating  Won  Drawn  Lost",
            "1  P0    1662?     1      0     0",
            "2  P1    1338?     0      0     1",
        ]
    );
    stage.types(1, "play");
    stage.types(0, "lobby");
    let heard = stage.heard(0).join("\n");
    assert!(
        heard.contains("Your rating: 1662? on 3x3") && heard.contains("P1 (1338?) wants"),
        "{heard}"
    );
    assert!(ladder(&mut stage, "gomoku")[1].starts_with("No rated game"));
}

#[test]
fn other_games_are_not_rated() {
    let mut undone = strangers();
    undone.plays("c3 c2");
    undone.types(0, "undo");
    undone.hears(1, "Your opponent asks for an undo, which would make the game unrated.");
    undone.types(1, "undo");
    undone.plays(X_WINS);
    let mut called_off = strangers();
    called_off.types(0, "a1;resign");
    let mut friends = Stage::friends("");
    friends.plays(X_WINS);
    let mut with_guest = Stage::new();
    with_guest.signs_in(0, 0);
    (0..2).for_each(|who| with_guest.types(who, "play"));
    with_guest.plays(X_WINS);
    assert!([undone, called_off, friends, with_guest].iter_mut().all(is_empty));
}

#[test]
fn an_invitation_can_say_that_it_is_rated_and_its_rematches_are_too() {
    let mut stage = Stage::friends("rated on");
    stage.plays(X_WINS);
    (0..2).for_each(|who| stage.types(who, "rematch"));
    stage.restarts(5);
    (0..2).for_each(|who| _ = stage.resumes(who));
    stage.plays(X_WINS);
    assert!(ladder(&mut stage, "")[2].ends_with("1      0     1"));
}

#[test]
fn a_rating_settles_with_games_and_grows_provisional_again_without_them() {
    let mut stage = strangers();
    for _ in 0..14 {
        stage.plays("b2 a1 c1 a3 a2 c2 b1 b3 c3");
        (0..2).for_each(|who| stage.types(who, "rematch"));
    }
    assert!(ladder(&mut stage, "")[2].starts_with("1  P0    1500 "));
    stage.waits_days(300.0);
    assert!(ladder(&mut stage, "")[3].starts_with("1  P1    1500?"));
}

#[test]
fn a_new_season_starts_afresh_and_the_old_one_stays() {
    let mut stage = strangers();
    stage.plays(X_WINS);
    assert!(stage.orders(json!({"end_season": 1})).is_done);
    assert!(!stage.orders(json!({"end_season": 1})).is_done);
    assert!(is_empty(&mut stage));
    let old = ladder(&mut stage, "3 season 1");
    assert_eq!((&*old[0], old.len()), ("Ladder for 3x3, 3 in a row, season 1 of 2:", 5));
    (0..2).for_each(|who| stage.types(who, "rematch"));
    stage.plays(X_WINS);
    assert_eq!(ladder(&mut stage, "")[2], old[2].replace("P0", "P1"));
    stage.types(1, "delete me;delete me");
    assert_eq!(ladder(&mut stage, "season 1").len(), 4);
}

#[test]
fn a_game_from_a_position_that_someone_chose_is_never_rated() {
    let mut stage = Stage::new();
    (0..2).for_each(|who| stage.signs_in(who, who));
    stage.person(0).dialogue.extras.is_rated = true;
    stage.types(0, "room word");
    stage.person(1).dialogue.join.wishes.start =
        Some(Start::From("XX./OO./... x 3".parse().unwrap()));
    stage.types(1, "room word");
    stage.plays("c1");
    stage.hears(1, "X wins");
    assert!(is_empty(&mut stage));
}

#[test]
fn the_first_ladder_is_that_with_most_players_and_results_start_with_the_latest() {
    let mut stage = Stage::friends("rated on");
    for _ in 0..3 {
        stage.plays(X_WINS);
        (0..2).for_each(|who| stage.types(who, "rematch"));
    }
    for (player, name) in [(2, "Bo"), (3, "Cy")] {
        (0..2).for_each(|who| stage.types(who, "later"));
        stage.signs_in(1, player);
        stage.types(0, &format!("board 4x4:3;rated on;room tea-{player}"));
        stage.types(1, &format!("name {name};room tea-{player}"));
        stage.plays(X_WINS);
    }
    // A newcomer has no board in view, and so is shown the first.
    stage.types(9, "ladder");
    stage.hears(9, "Ladder for 4x4");
    stage.types(0, "past");
    let results = stage.scene(0).history.unwrap().results;
    let opponents = Vec::from_iter(results.iter().map(|it| (&*it.opponent, &it.board[..3])));
    assert_eq!(opponents, [("Cy", "4x4"), ("Bo", "4x4"), ("P1", "3x3")]);

    for player in [2, 3] {
        stage.signs_in(1, player);
        stage.sends(1, Errand::Delete.into());
    }
    stage.types(9, "ladder");
    stage.hears(9, "Ladder for 3x3");
}
