//! A study as its user meets it, in line mode's words.

use std::time::{Duration, Instant};

use ttt_protocol::board::{Game, Mark, PerMark, Position};
use ttt_protocol::scene::{Annotations, Dialogue, Reply, TableScene};
use ttt_protocol::study::{Advice, Job, Look, Progress};
use ttt_protocol::text::Face;
use ttt_protocol::wire::{Ending, Event, Join, Player, Presence, Reason, Role, Table, Token};

use super::{Coach, Work, look, quiz, sgf};
use crate::engine::coach::{Assessment, Outlook};
use crate::engine::puzzles::{built_in, solution};
use crate::import::{Given, read_games};

/// Far more than a proof on a small board takes.
const TIME: Duration = Duration::from_secs(60);

struct Desk(Dialogue);

fn game(moves: &str) -> Game {
    let moves = moves.split_whitespace().map(|cell| cell.parse().unwrap());
    Game::replay(".../.../... x 3".parse().unwrap(), moves).unwrap()
}

impl Desk {
    fn empty() -> Self {
        Self(Dialogue::new(Face::Plain, Join::new(Token([0; 16]))))
    }

    /// X, in a live game against a person.
    fn playing(moves: &str) -> Self {
        let mut desk = Self::empty();
        desk.is_paired(moves);
        desk
    }

    /// X, who has resigned and had the game reviewed.
    fn reviewing(moves: &str) -> Self {
        let mut desk = Self::playing(moves);
        let ending = Ending { winner: Some(Mark::O), reason: Reason::Resignation };
        desk.0.hear(&Event::Ended(ending), Instant::now());
        desk.types("review", "The review is finished.");
        desk
    }

    fn is_paired(&mut self, moves: &str) {
        let player =
            |_| Player { name: Default::default(), bot: None, wins: 0, presence: Presence::Here };
        let (role, players, game) = (Role::Player(Mark::X), PerMark::from_fn(player), game(moves));
        let (id, draws, step, clocks, offer, ending) = Default::default();
        let table = Table { id, role, players, draws, game, step, clocks, offer, ending };
        self.0.hear(&Event::Started(table.into()), Instant::now());
    }

    /// Types `line`, lets the coach finish, and expects `wanted` among what is said.
    #[track_caller]
    fn types(&mut self, line: &str, wanted: &str) {
        let Reply::Say(mut said) = self.0.respond(line, Instant::now()) else {
            panic!("{line} left")
        };
        while let Some(job) = self.0.take_jobs().pop() {
            let mut work = Work::new(job.clone());
            let advice =
                std::iter::repeat_with(|| work.take_turn(TIME, TIME)).find(|it| !it.is_partial());
            said.extend(self.0.advise(job, advice.unwrap()));
        }
        assert!(said.join("\n").contains(wanted), "{line}: {said:#?}");
    }

    fn table(&self) -> TableScene {
        self.0.scene(Instant::now()).table.unwrap()
    }
}

#[test]
fn a_tried_line_is_a_branch_with_its_best_reply_and_the_game_stays() {
    let mut desk = Desk::reviewing("a1 b1 c1");
    assert_eq!(desk.table().study.course, [50, 50, 100, 50].map(Some));
    desk.types("move 1", "Move 1 of 3: X a1");
    desk.types("b2", "It is a draw with best play");
    desk.types("c3", "Trying move 3: X c3");
    desk.types("c1", "X wins, by a3.");
    desk.types("c1", "Error: c1 is taken");
    desk.types("main line", "Move 1 of 3");
    desk.types("try b1", "Move 2 of 3");
    desk.types("branch 1", "Trying move 4: O c1");
    assert_eq!(
        (desk.table().study.branches.len(), desk.0.view().table().unwrap().game.moves().len()),
        (1, 3)
    );
}

#[test]
fn the_marks_of_an_opening_are_nobodys_mistakes() {
    let numbers = |spared| {
        let mut work = Work::new(Job::Review(game("a1 b1 c1"), spared));
        match std::iter::repeat_with(|| work.take_turn(TIME, TIME)).find(|it| !it.is_partial()) {
            Some(Advice::Review(found)) => {
                Vec::from_iter(found.mistakes.iter().map(|it| it.number))
            }
            other => panic!("{other:?}"),
        }
    };
    assert_eq!([0, 2, 3].map(numbers), [vec![2, 3], vec![3], vec![]]);
}

#[test]
fn a_review_with_no_mistake_says_how_the_game_stood_at_its_start() {
    let note = Desk::reviewing("b2").0.scene(Instant::now()).note.unwrap();
    assert!(note.starts_with("At the start, perfect play leads to a draw. No move"), "{note}");
}

#[test]
fn a_second_try_takes_any_move_that_keeps_the_result() {
    let mut desk = Desk::reviewing("a1 b1 c1");
    desk.types("retry", "In the game, move 3 was c1.\nFind a better move for X");
    assert_eq!((desk.table().shown, desk.table().mistake), (2, None));
    desk.types("c1", "c1 is the move that was played.");
    desk.types("c3", "c3 is no better. It is a draw");
    desk.types("hint", "Hint: look at row");
    desk.types("a3", "a3 is a better move.\nSolved!");
    desk.types("retry", "Error: there is no mistake left");
    desk.types("mistake", "Move 2, O b1");

    let mut desk = Desk::reviewing("b2 a1 c3 c1 a3");
    desk.types("retry", "move 5 was a3");
    desk.types("b1", "Solved!");
    assert!(!desk.table().study.has_other_mistake);
}

#[test]
fn what_is_saved_as_sgf_opens_whole() {
    let mut desk = Desk::reviewing("a1 b1 c1");
    ["move 1", "b2", "c3", "move 2", "a3"].iter().for_each(|line| desk.types(line, ""));
    let text = sgf(&desk.0).unwrap();
    let saved = read_games(&text, Given::default()).remove(0).unwrap();
    let mut other = Desk::empty();
    let annotations = Annotations { lines: saved.lines, comments: saved.comments };
    other.0.open_aside(&saved.record.unwrap(), annotations).unwrap();
    other.types("move 3", "let the win slip");
    // The date, which comes before the result, is not read back.
    let again = sgf(&other.0).unwrap();
    assert_eq!(again.split_once("RE[").unwrap().1, text.split_once("RE[").unwrap().1);
    assert_eq!(other.table().study.branches.len(), 2);
}

#[test]
fn a_saved_swap2_game_is_reviewed_from_where_the_sides_were_picked() {
    let open = |pick: &str| {
        let text =
            format!("(;GM[4]RU[5x5:4]ON[swap2]{pick};B[bc];W[aa];B[cc];W[ea];B[dc];W[ac];B[ec])");
        let saved = read_games(&text, Given::default()).remove(0).unwrap();
        let mut desk = Desk::empty();
        desk.0.open_aside(&saved.record.unwrap(), Annotations::default()).unwrap();
        assert_eq!(desk.table().title, "5x5, 4 in a row, swap2");
        desk.0.respond("review", Instant::now());
        match desk.0.take_jobs().pop() {
            Some(Job::Review(_, spared)) => spared,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(["PICK[3]", "PICK[5]", ""].map(open), [3, 5, 5]);
}

#[test]
fn a_position_is_set_up_cell_by_cell_and_each_move_is_shaded() {
    let mut desk = Desk::empty();
    desk.types("position", "It is a draw");
    desk.types("a1", "1  X  -  -\n  2  -  =  -");
    desk.types("b1", "Setting up, with O to move");
    desk.types("b1", "X wins");
    desk.types("turn", "O to move");
    desk.types("try", "O to move");
    desk.types("b2", "Trying move 1: O b2");
    desk.types("position XXX/OOO/... x 3", "Both sides have a line.");
    desk.types("close", "");
    assert!(desk.0.scene(Instant::now()).table.is_none());
}

#[test]
fn a_puzzle_is_played_against_its_defence_and_the_next_is_harder() {
    let (mut desk, first) = (Desk::empty(), &built_in()[0]);
    desk.types("puzzle", "to move, and win in 2");
    let wrong = first.position.legal_moves().find(|cell| !first.moves.contains(cell)).unwrap();
    desk.types("shade", "Error: answer first");
    desk.types(&wrong.to_string(), "to move, and win in 2");
    desk.types("hint", first.idea);
    let line = solution(&first.position, 2);
    desk.types(&line[0].to_string(), &format!("answers {}", line[1]));
    desk.types(&line[2].to_string(), "Your streak: 1 day.\nSolved!");
    assert!(desk.0.take_progress().unwrap().has_solved(0) && desk.0.take_progress().is_none());
    desk.types("puzzle", "Puzzle 3 of");
    desk.types("answer", "The answer:");
    desk.types("puzzle", "Puzzle 2 of");
}

#[test]
fn a_missed_win_comes_back_as_a_puzzle_and_the_day_has_one_for_everyone() {
    let mut desk = Desk::reviewing("a1 a2 b1 b2 c3");
    desk.types("puzzle", "You missed this win in a game.");
    desk.types("c1", "Solved!");
    desk.types("close", "");
    assert_eq!(desk.table().moves.len(), 5);
    let of_day = |day, level| {
        let mut progress = Progress::default();
        progress.level = level;
        quiz::choose(&mut progress, Some(day)).unwrap()
    };
    assert!(of_day(1, 0) == of_day(1, 300) && of_day(1, 0) != of_day(2, 0));
}

#[test]
fn a_missed_win_stays_until_it_is_solved_or_given_up() {
    for ending in ["c1", "answer"] {
        let mut desk = Desk::reviewing("a1 a2 b1 b2 c3");
        desk.types("puzzle", "You missed this win");
        desk.types("puzzle", "Puzzle 1 of");
        desk.types("puzzle", "You missed this win");
        let before = desk.0.take_progress().unwrap().missed.len();
        desk.types(ending, "");
        assert_eq!(desk.0.take_progress().unwrap().missed.len(), before - 1);
    }
}

#[test]
fn none_of_it_works_beside_a_live_game_against_a_person() {
    let mut desk = Desk::empty();
    desk.types("position", "It is a draw");
    desk.is_paired("a1 b1");
    assert!(!desk.0.is_aside() && desk.0.take_jobs().is_empty());
    for line in ["puzzle", "daily", "position", "position X../.../...", "shade", "try b2", "move 1"]
    {
        desk.types(line, "Error: that is off until this game is over");
    }
}

#[test]
fn on_a_big_board_shading_marks_the_best_move_and_not_all_that_loses() {
    let position = Position::empty("gomoku".parse().unwrap(), Mark::X);
    let losing = Assessment { outlook: Outlook::Losing, proved: true };
    let mut found =
        Look { verdict: String::new(), best: "h8".parse().ok(), shades: Vec::new(), legend: None };
    look::shade(&mut found, true, position.legal_moves().map(|cell| (cell, losing)).collect());
    assert!(
        found.best.is_some()
            && found.shades.is_empty()
            && found.legend.unwrap().contains("Too many")
    );
}

#[tokio::test]
async fn a_whole_class_is_answered() {
    let coach = Coach::start(false).unwrap();
    let start = game("").start().clone();
    let games = start.next_positions().flat_map(|(first, next)| {
        Vec::from_iter(next.legal_moves().map(|second| game(&format!("{first} {second}"))))
    });
    let mut class = Vec::from_iter(games.map(|game| (coach.consult(), Job::Review(game, 0))));
    class.iter_mut().for_each(|(pupil, job)| pupil.ask(job.clone()));
    for (mut pupil, job) in class {
        let (answered, advice) = pupil.next().await;
        assert!(answered == job && matches!(advice, Advice::Review(_)));
    }
}
