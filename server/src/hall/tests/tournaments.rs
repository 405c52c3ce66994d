//! Running a tournament, and taking part in one.

use serde_json::json;
use ttt_protocol::board::{Opening, Rules};
use ttt_protocol::scene::{Choice, Dialogue};
use ttt_protocol::text::Face;
use ttt_protocol::wire::club::{Attendance, Errand, Length, Phase, Plan};
use ttt_protocol::wire::{Join, Token};

use super::Stage;
use crate::hall::Change;

/// The organiser's number.
pub(super) const TEACHER: u8 = 99;
const X_WINS: [&str; 5] = ["a1", "a2", "b1", "b2", "c1"];

pub(super) fn plan(length: Length) -> Plan {
    Plan { length, ..Plan::usual(&"cup".parse().unwrap()).on(Some(Rules::CLASSIC), None) }
}

impl Stage {
    pub(super) fn attends(&mut self, who: u8, attendance: Attendance) {
        let errand = self.person(who).dialogue.attend("cup".parse().unwrap(), attendance);
        self.sends(who, errand.into());
    }

    /// Persons 0 and up as guests, in a tournament that has just started.
    fn cup(plan: Plan, entrants: u8) -> Self {
        let mut stage = Self::new();
        stage.attends(TEACHER, Attendance::Organise(plan));
        stage.finds_starts();
        (0..entrants).for_each(|who| stage.types(who, "tournament cup"));
        stage.types(TEACHER, "start");
        stage.waits(0.3);
        stage
    }

    fn is_playing(&mut self, who: u8) -> bool {
        self.person(who).dialogue.view().is_playing()
    }

    fn opponent(&mut self, who: u8) -> u8 {
        self.table(who).opponent().unwrap().name.as_str()[1..].parse().unwrap()
    }

    /// X wins the game that `who` is in.
    fn plays_out(&mut self, who: u8) {
        let both = [who, self.opponent(who)];
        for cell in X_WINS {
            let mover = both[usize::from(!self.table(who).wants_move())];
            self.types(mover, cell);
        }
    }

    fn standings(&mut self) -> Vec<String> {
        self.heard(TEACHER);
        self.types(TEACHER, "standings");
        let rows = self.heard(TEACHER).into_iter().filter(|it| {
            it.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && !it.ends_with('.')
        });
        rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect()
    }

    fn phase(&mut self) -> Phase {
        self.person(TEACHER).dialogue.tournament_phase().unwrap()
    }
}

#[test]
fn all_play_all_gives_each_pair_both_marks_from_one_start_and_ends_by_itself() {
    let plan = Plan {
        starts_with: Some(4),
        ..plan(Length::Cycles(1)).on(Some(Rules::QUICK), Some(Opening::Even))
    };
    let mut stage = Stage::new();
    stage.attends(TEACHER, Attendance::Organise(plan));
    stage.finds_starts();
    stage.hears(TEACHER, "Entered cup as its organiser. All play all, 2 games a pair.");
    (0..4).for_each(|who| stage.types(who, "tournament cup"));
    stage.hears(3, "Entered cup as P3.");
    for _ in 0..6 {
        stage.waits(6.0);
        stage.finds_starts();
        assert!((0..4).all(|who| stage.is_playing(who)));
        for who in (0..4).rev() {
            if stage.is_playing(who) {
                stage.types(who, "resign");
            }
        }
    }
    stage.waits(1.0);
    stage.hears(3, "Tournament over: P0 wins.");
    let archived = stage
        .changes
        .iter()
        .filter_map(|it| if let Change::Archived(_, it) = it { Some(&**it) } else { None });
    let games = Vec::from_iter(archived);
    for game in &games {
        let is_return = |it: &&&ttt_protocol::Record| {
            (&it.x, &it.o, &it.start) == (&game.o, &game.x, &game.start)
        };
        assert_eq!(
            (games.iter().filter(is_return).count(), game.tournament.as_deref()),
            (1, Some("cup"))
        );
    }
    assert!(games.len() == 12 && games.iter().any(|it| it.start != games[0].start));
    assert_eq!(
        stage.standings(),
        ["1 P0 6 6 0 0 12", "2 P1 4 4 0 2 4", "3 P2 2 2 0 4 0", "4 P3 0 0 0 6 0"]
    );
}

#[test]
fn a_timed_one_avoids_repeats_evens_the_marks_and_has_nobody_wait_twice_running() {
    let mut stage = Stage::cup(plan(Length::Timed(600)), 5);
    let (mut waited, mut opponents) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        waited.extend((0..5).filter(|&who| !stage.is_playing(who)));
        opponents.extend(stage.is_playing(0).then(|| stage.opponent(0)));
        stage.waits(20.0);
        for who in 0..5 {
            if stage.is_playing(who) {
                stage.plays_out(who);
            }
        }
        stage.waits(5.5);
    }
    assert!(waited.len() == 10 && waited.windows(2).all(|it| it[0] != it[1]), "{waited:?}");
    assert!(opponents.windows(2).all(|it| it[0] != it[1]), "{opponents:?}");
    // X wins every game, so wins less losses is how often they had X rather than O.
    let standings = stage.scene(TEACHER).tournament.unwrap().standings;
    assert!(standings.iter().all(|it| it.won.abs_diff(it.lost) <= 2), "{standings:?}");
}

#[test]
fn the_last_games_are_played_out_when_time_is_up() {
    let mut stage = Stage::cup(plan(Length::Timed(20)), 2);
    stage.waits(21.0);
    assert_eq!(stage.phase(), Phase::Finishing);
    stage.plays_out(0);
    stage.waits(10.0);
    stage.hears(1, "You finished 2nd of 2, with 0 points.");
    stage.types(2, "tournament cup");
    stage.hears(2, "Tournament over: P0 wins.");
}

#[test]
fn a_no_show_loses_one_game_and_is_on_a_break_until_they_come_back() {
    let mut stage = Stage::cup(plan(Length::USUAL), 2);
    stage.waits(16.0);
    stage.hears(0, "Move within 15 seconds, or you lose this game.");
    stage.waits(120.0);
    stage.hears(
        0,
        "You are 2nd of 2, with 0 points. You missed a game, so you are on a break. Type back",
    );
    assert_eq!(stage.standings(), ["1 P1 1 1 0 0 0", "2 P0 0 0 0 1 0 on a break"]);
    stage.types(2, "tournament cup");
    stage.waits(0.5);
    assert_eq!(stage.opponent(2), 1);
    stage.types(0, "back");
    assert_eq!(stage.standings()[2], "- P2 0 0 0 0 0 playing");
    assert_eq!(stage.standings()[1], "2 P0 0 0 0 1 0");
    stage.types(TEACHER, "results");
    stage.hears(TEACHER, "Game 1: P0 against P1, won by P1, by forfeit.");
}

#[test]
fn someone_who_is_cut_off_returns_to_their_game_or_loses_it_unasked() {
    let mut stage = Stage::cup(Plan { clock: "10+0".parse().ok(), ..plan(Length::USUAL) }, 2);
    stage.types(0, "a1");
    stage.types(1, "a2;undo");
    stage.hears(1, "Error: there are no undos in a tournament");
    stage.drops(0);
    stage.hears(1, "Connection lost: P0. You win within 60 seconds unless they come back.");
    stage.waits(50.0);
    stage.resumes(0);
    stage.hears(0, "Your turn");
    stage.drops(0);
    stage.waits(61.0);
    stage.hears(1, "O wins: X did not come back");
}

#[test]
fn two_who_want_one_name_are_told_apart_and_a_new_name_shows_at_once() {
    let mut stage = Stage::cup(plan(Length::USUAL), 0);
    stage.signs_in(2, 2);
    (0..3).for_each(|who| stage.types(who, "name Sam;tournament cup"));
    stage.hears(1, "Entered cup as Sam 2.");
    stage.hears(2, "Entered cup as Sam 3.");
    stage.orders(json!({"rename": {"who": {"player": 1}, "name": "Kim"}}));
    assert_eq!(stage.standings()[2], "- Kim 0 0 0 0 0");
    stage.types(2, "delete me;delete me");
    stage.restarts(5);
    stage.resumes(TEACHER);
    assert_eq!(stage.standings()[2], "- Deleted player 0 0 0 0 0 away");
}

#[test]
fn the_organiser_alone_can_pause_add_time_remove_correct_and_stop() {
    let mut stage = Stage::cup(plan(Length::Timed(60)), 4);
    stage.types(0, "stop");
    stage.hears(0, "Error: only the organiser can do that");
    stage.types(TEACHER, "pause;add 2");
    stage.plays_out(0);
    stage.waits(20.0);
    assert_eq!(stage.scene(0).tournament.unwrap().left_ms.unwrap().div_ceil(1000), 180);
    stage.types(TEACHER, "result 2 x;remove p2;result 1 draw");
    stage.hears(TEACHER, "Error: that game has not ended yet");
    stage.types(2, "tournament cup");
    stage.hears(2, "Error: the organiser has taken you out");
    assert_eq!(stage.standings(), ["1 P3 1 1 0 0 0", "2 P0 0.5 0 1 0 0.25", "2 P1 0.5 0 1 0 0.25"]);
    stage.types(TEACHER, "readmit P2;result 2 void;start");
    stage.waits(6.0);
    assert!((0..4).all(|who| stage.is_playing(who)));
    stage.types(TEACHER, "stop;results");
    stage.hears(TEACHER, "Game 2: P2 against P3, void, as the organiser ruled. Type game 2.");
    stage.waits(1.0);
    stage.hears(3, "Tournament over: P0 and P1 share the win.");
    stage.types(3, "game 1");
    stage.hears(3, "A past game: P0 (X) against P1 (O).");
}

#[test]
fn a_removed_name_is_shown_only_to_the_organiser_whatever_it_is_changed_to() {
    let mut stage = Stage::cup(plan(Length::USUAL), 0);
    stage.signs_in(0, 0);
    (0..2).for_each(|who| stage.types(who, "tournament cup"));
    stage.types(TEACHER, "start");
    stage.waits(0.3);
    stage.plays_out(0);
    stage.types(TEACHER, "stop;remove p0");
    stage.hears(TEACHER, "Removed P0.");
    stage.types(0, "name Rude");
    stage.waits(1.0);
    stage.forget();
    stage.types(1, "standings;results;results Removed entrant;game 1");
    let heard = stage.heard(1).join("\n");
    assert!(
        !heard.contains("P0") && !heard.contains("Rude") && !heard.contains("Error"),
        "{heard}"
    );
    assert!(heard.contains("A past game: Removed entrant (X) against P1 (O)."), "{heard}");
    let cross = stage.scene(1).tournament.unwrap().results.unwrap().cross;
    assert_eq!(cross[0], ("P1".to_owned(), vec![None, Some(0.0)]));

    stage.types(TEACHER, "standings");
    stage.hears(TEACHER, "Removed: P0.");
    assert!(stage.scene(1).tournament.unwrap().removed.is_empty());
    stage.types(TEACHER, "readmit P0");
    stage.hears(TEACHER, "Readmitted P0.");
    assert_eq!(stage.standings()[0], "1 Rude 1 1 0 0 0");
}

#[test]
fn someone_who_is_removed_is_told_and_may_neither_join_nor_chat() {
    let mut stage = Stage::cup(plan(Length::USUAL), 4);
    stage.types(TEACHER, "remove P0");
    stage.waits(1.0);
    stage.hears(1, "O wins: X was removed by the organiser");
    stage.hears(0, "The organiser has taken you out");
    assert!(stage.scene(0).choices.iter().all(|it| it.choice != Choice::Enter));
    stage.types(0, "game 2;say hello");
    stage.hears(0, "Error: the organiser has taken you out");
}

#[test]
fn a_netcat_guest_can_take_a_name_late_and_is_shown_their_token_with_each_game() {
    let mut stage = Stage::cup(plan(Length::USUAL), 1);
    let netcat = |token| Dialogue::new(Face::Guest, Join::new(Token([token; 16])));
    let resume = format!("resume {}", Token([1; 16]));
    stage.person(1).dialogue = netcat(1);
    stage.types(1, "tournament cup;name Ned");
    stage.hears(1, "You are now Ned in the standings.");
    stage.drops(1);
    stage.person(2).dialogue = netcat(2);
    stage.types(2, &format!("{resume};tournament cup"));
    assert_eq!(stage.standings(), ["- P0 0 0 0 0 0", "- Ned 0 0 0 0 0"]);
    stage.forget();
    stage.types(TEACHER, "start");
    stage.waits(0.3);
    stage.hears(2, &format!("If you are cut off, reconnect and type: {resume}"));
}

#[test]
fn an_all_play_all_waits_a_minute_for_someone_who_has_gone() {
    let mut stage = Stage::cup(plan(Length::Cycles(1)), 2);
    stage.plays_out(0);
    stage.types(1, "quit");
    stage.waits(59.0);
    stage.hears(0, "Waiting for those who have games left, with 60 seconds left.");
    stage.waits(2.0);
    assert_eq!(stage.phase(), Phase::Over);
}

#[test]
fn an_outage_is_charged_to_nobody() {
    let mut stage = Stage::cup(Plan { clock: "1+0".parse().ok(), ..plan(Length::Timed(100)) }, 2);
    stage.types(0, "a1");
    stage.waits(10.5);
    stage.restarts(3600);
    [0, 1, TEACHER].into_iter().for_each(|who| _ = stage.resumes(who));
    stage.hears(1, "Your turn (1:00 left)");
    assert_eq!(stage.scene(TEACHER).tournament.unwrap().left_ms.unwrap() / 1000, 89);
}

#[test]
fn a_bot_is_marked_and_its_engines_fault_is_that_forfeit() {
    let mut stage = Stage::cup(plan(Length::Cycles(1)), 0);
    stage.sends(0, Errand::Greet { is_engine: true }.into());
    stage.types(0, "tournament cup");
    stage.types(TEACHER, "add easy;add easy;start");
    stage.hears(TEACHER, "Error: that bot has entered already");
    stage.waits(0.3);
    stage.sends(0, Errand::Forfeit { cause: "crashed".parse().unwrap() }.into());
    let Some(Change::Archived(_, record)) =
        stage.changes.iter().find(|it| matches!(it, Change::Archived(..)))
    else {
        panic!()
    };
    assert_eq!(
        (record.reason.as_deref(), record.bots.as_ref().unwrap().len()),
        (Some("forfeit: X crashed"), 2)
    );
    stage.waits(0.3);
    assert_eq!(
        stage.standings(),
        ["1 easy bot 1 1 0 0 0 bot, playing", "2 P0 0 0 0 1 0 bot, playing"]
    );
}

#[test]
fn its_games_are_watched_only_from_within_it() {
    let mut stage = Stage::cup(plan(Length::USUAL), 3);
    let resting = (0..3).find(|&who| !stage.is_playing(who)).unwrap();
    stage.types(5, "games;watch 1");
    assert_eq!(
        stage.heard(5),
        ["No public game is being played.", "Error: there is no public game 1"]
    );
    stage.types(resting, "game 1");
    stage.hears(resting, "Watching");
    stage.types(6, "tournament cup");
    stage.waits(0.3);
    assert_eq!(stage.opponent(6), resting);
}

#[test]
fn the_host_can_run_any_and_keep_the_making_of_them() {
    let mut stage = Stage::cup(plan(Length::USUAL), 2);
    stage.types(3, "organise cup");
    stage.hears(3, "Error: someone else's tournament has that word now");
    stage.orders(json!({"tournaments": {"is_host_only": true}}));
    let overview = stage.overview("");
    assert_eq!(overview["tournaments"][0]["word"], "cup");
    stage.person(4).dialogue.host_key = overview["host_key"].as_str().unwrap().parse().ok();
    stage.attends(4, Attendance::Return);
    stage.types(4, "stop");
    stage.types(3, "board 3;organise cup");
    stage.hears(3, "Error: only the host makes tournaments");
    stage.types(4, "board 3;organise cup");
    assert_eq!(stage.scene(4).tournament.unwrap().phase, Phase::Open);
}

#[test]
fn the_limits_are_refused_by_name_and_a_forgotten_one_ends() {
    let mut stage = Stage::cup(plan(Length::Cycles(1)), 51);
    stage.hears(50, "Error: this kind of tournament has room for 50 entrants");
    (0..6).for_each(|number| stage.types(60, &format!("board 3;organise cup{number}")));
    stage.hears(60, "Error: you or your address have too many tournaments going (limit: 5)");
    (0..=TEACHER).for_each(|who| stage.drops(who));
    stage.waits_days(8.0);
    stage.waits_days(0.1);
    assert!(stage.hall.state.tournaments.is_empty());
}

#[test]
fn a_long_clock_is_the_only_limit_after_the_first_move() {
    let mut stage = Stage::cup(Plan { clock: "30+0".parse().ok(), ..plan(Length::USUAL) }, 2);
    stage.types(0, "a1");
    stage.types(1, "a2");
    stage.waits(600.0);
    assert!(stage.is_playing(0));
}

#[test]
fn an_all_play_all_waits_as_long_as_only_its_organiser_is_there() {
    let mut stage = Stage::cup(plan(Length::Cycles(1)), 2);
    stage.plays_out(0);
    stage.restarts(5);
    stage.resumes(TEACHER);
    stage.waits(600.0);
    assert_eq!(stage.phase(), Phase::Running);
}
