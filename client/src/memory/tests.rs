//! The stored formats. Each fixture ends in a torn line, and has fields or lines from a later release.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;
use ttt_protocol::Level;
use ttt_protocol::board::Mark;
use ttt_protocol::wire::Ending;

use super::*;

const GAMES: &str = include_str!("fixtures/games.jsonl");
const UNFINISHED: &str = include_str!("fixtures/unfinished.jsonl");
const CHOICES: &str = include_str!("fixtures/choices.jsonl");

fn holding(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, Memory) {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("unfinished")).unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let memory = Memory::new(folder.path().to_owned());
    (folder, memory)
}

fn continue_in(memory: &mut Memory) {
    let opened = memory.recall(Recall::Unfinished).unwrap();
    let resumed = Event::Resumed(opened.table.clone().into());
    memory.begin(true, Some(opened));
    memory.hear(&resumed);
}

const RESIGNED: Event = Event::Ended(Ending { winner: Some(Mark::X), reason: Reason::Resignation });

#[test]
fn the_history_adds_up_however_it_was_saved() {
    for text in [GAMES.to_owned(), format!("\u{feff}{}", GAMES.replace('\n', "\r\n\r\n"))] {
        let (_folder, memory) = holding("games.jsonl", text);
        let lines = memory.history().unwrap().lines(false);
        let expected = [
            "On 3x3, 3 in a row, against easy bot: 4 won, 0 drawn, 0 lost.",
            "On 3x3, 3 in a row, against people: 0 won, 1 drawn, 0 lost.",
            "On 15x15, 5 in a row, against hard bot: 0 won, 0 drawn, 1 lost.",
            "Try medium on 3x3, 3 in a row: you beat easy in 4 of the last 4.",
            "Left out: 2 lines of games.jsonl, damaged or from a later release.",
        ];
        assert_eq!(lines[..5], expected);
        assert!(lines[7].starts_with("Game 6: left as X against easy bot, on 3x3"), "{lines:?}");
        let table = memory.recall(Recall::Finished(2)).unwrap().table;
        assert_eq!((table.role, table.players.x.bot), (Role::Player(Mark::O), Some(Level::Hard)));
        assert_eq!(table.ending.map(Event::Ended), Some(RESIGNED));
        assert!([0, 9, 10, 11].iter().all(|&n| memory.recall(Recall::Finished(n)).is_err()));
    }
}

#[test]
fn an_unfinished_game_goes_to_one_client_and_then_into_the_history() {
    let (folder, mut memory) = holding("unfinished/game.jsonl", UNFINISHED);
    fs::write(memory.history_file(), GAMES).unwrap();
    let Opened { table, .. } = memory.recall(Recall::Unfinished).unwrap();
    assert_eq!((table.game.moves().len(), table.players.x.wins, table.draws), (3, 2, 3));
    assert_eq!(table.clocks.unwrap().left.o, Duration::from_millis(170_500));

    continue_in(&mut memory);
    assert!(Memory::new(folder.path().to_owned()).recall(Recall::Unfinished).is_err());
    memory.hear(&Event::Moved("h7".parse().unwrap()));
    memory.begin(true, None);
    assert_eq!(memory.offer(), Some("15x15, 5 in a row, against hard bot, after 4 moves"));

    continue_in(&mut memory);
    memory.hear(&RESIGNED);
    let line = r#"{"board":"15x15:5","first":"x","x":"hard bot","o":"Ada","moves":["h8","i9","h9","h7"],"result":"x","reason":"resignation","started":"2026-12-20T10:00:00Z","clock":"3+2","bots":["x"],"you":"o"}"#;
    assert_eq!(fs::read_to_string(memory.history_file()).unwrap(), format!("{GAMES}\n{line}\n"));
    assert_eq!(fs::read_dir(memory.unfinished_folder()).unwrap().count(), 0);
}

#[test]
fn a_game_that_only_a_later_release_can_play_is_left_alone() {
    let later = UNFINISHED.replace("hard bot", "master bot");
    let (folder, mut memory) = holding("unfinished/game.jsonl", &later);
    memory.begin(true, None);
    assert_eq!(memory.offer(), None);
    let refusal = memory.recall(Recall::Unfinished).err().unwrap();
    assert!(refusal.to_string().ends_with("from a later release"));
    assert_eq!(fs::read_to_string(folder.path().join("unfinished/game.jsonl")).unwrap(), later);
}

#[test]
fn a_game_that_the_history_cannot_take_is_told_of_and_written_once_it_can() {
    let (_folder, mut memory) = holding("unfinished/game.jsonl", UNFINISHED);
    fs::write(memory.history_file(), b"\xff\xfe").unwrap();
    continue_in(&mut memory);
    memory.hear(&RESIGNED);
    assert!(memory.next_warning().unwrap().contains("save it as UTF-8"));
    assert!(memory.is_at_risk());
    assert_eq!(fs::read_dir(memory.unfinished_folder()).unwrap().count(), 1);
    fs::remove_file(memory.history_file()).unwrap();
    memory.set_aside();
    assert_eq!(memory.history().unwrap().games.len(), 1);
    assert!(memory.recall(Recall::Unfinished).is_err());
}

#[test]
fn a_game_that_ended_on_a_server_while_the_player_was_away_is_added_once() {
    let (_folder, mut memory) = holding("games.jsonl", GAMES);
    let mut table = memory.recall(Recall::Finished(2)).unwrap().table;
    table.game.truncate(2);
    for _ in 0..2 {
        memory.begin(false, None);
        memory.hear(&Event::Resumed(table.clone().into()));
        assert_eq!(memory.history().unwrap().games.len(), 9);
    }
}

#[test]
fn the_last_usable_value_of_each_choice_counts() {
    let (_folder, mut memory) = holding("choices.jsonl", CHOICES);
    memory.choose(&Choices { side: Some(Mark::X), ..Choices::default() });
    let expected = Choices {
        opening: Default::default(),
        board: "gomoku".parse().ok(),
        level: Some(Level::Hard),
        side: Some(Mark::X),
        bell: Some(false),
        servers: vec!["club.example:4000".into(), "[::1]:4000".into()],
    };
    assert_eq!(memory.choices(), expected);
}

#[test]
fn a_choice_may_be_spelt_as_for_its_flag() {
    let line = r#"{"board":"Gomoku","level":"Hard","side":"O"}"#;
    let Choices { board, level, side, .. } = holding("choices.jsonl", line).1.choices();
    assert_eq!((board, level, side), ("gomoku".parse().ok(), Some(Level::Hard), Some(Mark::O)));
}

#[test]
#[cfg(unix)]
fn a_game_can_be_continued_while_another_client_looks_at_it() {
    let (folder, memory) = holding("unfinished/game.jsonl", UNFINISHED);
    let mut other = Memory::new(folder.path().to_owned());
    let looking = std::thread::spawn(move || (0..500).for_each(|_| other.begin(true, None)));
    assert!((0..500).all(|_| memory.recall(Recall::Unfinished).is_ok()));
    looking.join().unwrap();
}

#[test]
#[cfg(unix)]
fn a_game_that_was_read_only_is_kept_again_once_it_can_be() {
    let (folder, mut memory) = holding("unfinished/game.jsonl", UNFINISHED);
    let file = folder.path().join("unfinished/game.jsonl");
    let usual = file.metadata().unwrap().permissions();
    let mut read_only = usual.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&file, read_only).unwrap();
    continue_in(&mut memory);
    fs::set_permissions(&file, usual).unwrap();
    memory.hear(&Event::Moved("h7".parse().unwrap()));
    assert_eq!((memory.next_warning(), memory.is_kept()), (None, true));
}
