//! What is written as SGF is read back whole.

use proptest::prelude::*;
use proptest::sample::Index;
use ttt_protocol::Record;
use ttt_protocol::board::{Cell, Game, Mark, Opening, Position, Rules};

use super::{SavedGame, read_games, write_sgf};
use crate::import::{Given, decode};

fn read(text: &str) -> SavedGame {
    let [saved] = read_games(&decode(text.as_bytes()), Given::default()).try_into().unwrap();
    saved.unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// `game` with a further move for each of `picks`, until it ends.
fn extended(mut game: Game, picks: &[Index]) -> Game {
    for pick in picks {
        let moves: Vec<Cell> = game.position().legal_moves().collect();
        if !moves.is_empty() {
            game.play(*pick.get(&moves)).unwrap();
        }
    }
    game
}

#[test]
fn a_study_is_written_as_other_programs_expect() {
    let game = Game::replay(".X../..../..../.... o 3=".parse().unwrap(), cells("a1 d3")).unwrap();
    let record = Record::new(&game, r"A[d]a\", "Zoë").ended(Some(Mark::O), "resignation");
    let comments = [(1, "Good: very".to_owned()), (1, "Or c1".to_owned())];
    // .ci/bots reads the same file with another library.
    let expected = include_str!("../../../fixtures/study.sgf");
    assert_eq!(write_sgf(&record, &[cells("c1"), cells("a1 d3 b2")], &comments), expected);
}

#[test]
fn the_opening_and_the_clock_are_kept_and_the_date_is_written() {
    let game = Game::replay(Position::empty(Rules::GOMOKU, Mark::X), cells("h8 a1 h9")).unwrap();
    let mut record = Record::new(&game, "Ada", "Bo");
    (record.opening, record.picked_at) = (Some(Opening::Swap2), Some(3));
    record.clock = "0.5+2".parse().ok();
    let text = write_sgf(&record.clone().started_at(std::time::UNIX_EPOCH), &[], &[]);
    assert!(text.contains("DT[1970-01-01]TM[30]OT[2 fischer]ON[swap2]PICK[3]"), "{text}");
    assert_eq!(read(&text).record, Some(record));
}

#[test]
fn a_bad_branch_costs_only_itself() {
    let saved = read("(;GM[4];B[hh](;W[hi])(;W[hh])(;W[zz])(;AB[aa])(;B[aa])(;W[ii]C[x];B[jj]))");
    assert_eq!(saved.game.moves(), cells("h8 h9"));
    assert_eq!((saved.lines, saved.comments), (vec![cells("h8 i9 j10")], vec![]));
    assert_eq!(saved.notes.len(), 4);
    assert!(saved.notes.iter().all(|note| note.starts_with("a branch was left out: ")));
    let saved = read("(;GM[4](;AB[aa];W[hi])(;W[hh]))");
    assert_eq!(saved.notes, ["a branch was left out: it starts from another position"]);
}

#[test]
fn a_setup_may_fill_the_board_but_not_cover_it_again_and_again() {
    assert!(read("(;GM[4]SZ[3]AB[aa:cb]AW[ac:cc])").game.position().board().is_full());
    let games = read_games("(;GM[4]SZ[3]AB[aa:cc][aa:cb](;)(;))", Given::default());
    assert!(games[0].as_ref().is_err_and(|error| error.to_string().contains("more stones")));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn what_is_written_is_read_back_whole(
        (width, height, k) in (3..=26_usize, 3..=26_usize, 3..=7_usize),
        (exact, o_starts, ending) in (any::<bool>(), any::<bool>(), 0..5),
        setup in prop::collection::vec(any::<Index>(), 0..4),
        main in prop::collection::vec(any::<Index>(), 0..20),
        branches in prop::collection::vec(any::<(Index, [Index; 3])>(), 0..5),
        names in [r"[a-cé界 :;()\[\]\\]{0,8}", r"[a-cé界 :;()\[\]\\]{0,8}"],
        comments in prop::collection::btree_map(0..20_usize, r"[aé #>:;()\[\]\\\n]{0,12}", 0..4),
    ) {
        let rules = Rules::new(width, height, k.min(width.max(height))).unwrap().exactly(exact);
        let empty = Position::empty(rules, if o_starts { Mark::O } else { Mark::X });
        let start = extended(Game::new(empty), &setup).position().clone();
        let game = extended(Game::new(start), &main);
        let record = Record::new(&game, &names[0], &names[1]);
        let record = match ending {
            0 => record.ended(Some(Mark::O), "time"),
            1 => record.ended(None, "agreement"),
            _ => record,
        };
        let branch = |(from, picks): &(Index, [Index; 3])| {
            let mut line = game.clone();
            line.truncate(from.index(game.moves().len() + 1));
            extended(line, picks).moves().to_vec()
        };
        let mut lines: Vec<_> = branches.iter().map(branch).collect();
        let comments: Vec<_> = comments.into_iter().filter(|it| it.0 <= game.moves().len()).collect();

        let mut saved = read(&write_sgf(&record, &lines, &comments));

        // A line that only starts another is part of it.
        let all = lines.clone();
        lines.retain(|line| !all.iter().any(|it| it.starts_with(line) && it != line));
        lines.retain(|line| !game.moves().starts_with(line));
        lines.sort();
        lines.dedup();
        saved.lines.sort();
        let whole = SavedGame { game, record: Some(record), notes: Vec::new(), lines, comments };
        prop_assert_eq!(saved, whole);
    }
}
