//! What the client keeps from one run to the next, and `--open`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::harness::{Server, Terminal, run};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn data(home: &TempDir) -> PathBuf {
    home.path().join(".local/share/ttt")
}

#[test]
fn a_local_game_is_continued_after_each_way_out() {
    for way_out in ["quit", "KILL", "HUP"] {
        let home = TempDir::new().unwrap();
        let mut first =
            Terminal::client(home.path(), "--board 9:5 --level easy --as o --first o --clock 90+0");
        first.shows("Your turn").press("a1\r").until("the reply", |terminal| {
            let screen = terminal.screen().contents();
            screen.contains("1 a1") && screen.contains("Your turn")
        });
        match way_out {
            "quit" => assert_eq!(first.press("\x11").shows("It is kept").finish(), 0),
            "HUP" => {
                first.signal("HUP");
                assert_eq!(first.finish(), 1);
            }
            _ => {}
        }
        drop(first);
        let mut second = Terminal::client(home.path(), "");
        second.shows("Press y to continue: 9x9, 5 in a row, against easy bot, after 2 moves");
        second.press("y").shows("1 a1").shows("O Guest").shows("X easy bot").shows("Your turn");
        assert!(["89:", "90:00"].iter().any(|left| second.screen().contents().contains(left)));
        assert!(!data(&home).join("games.jsonl").exists());
    }
}

#[test]
fn line_mode_continues_a_game_and_then_lists_and_opens_it() {
    let home = TempDir::new().unwrap();
    let mut first = Terminal::client(home.path(), "--speech --hotseat");
    assert_eq!(first.press("a1\ra2\rb1\rb2\rquit\r").finish(), 0);
    let mut second = Terminal::client(home.path(), "--speech");
    second.shows("Type continue to return to your game: 3x3, 3 in a row, hot seat, after 4 moves");
    second.press("continue\rc1\r").shows("X wins: a1 b1 c1").press("history\r");
    second.shows("Game 1: X won in hot seat").press("history 2\r").shows("has no game 2");
    second.press("history 1\rreview\r").shows("The review is finished.");
    assert_eq!(second.press("continue\r").shows("no game to continue").press("quit\r").finish(), 0);

    let history = data(&home).join("games.jsonl");
    assert_eq!(fs::read_to_string(&history).unwrap().lines().count(), 1);
    let reviewed = run("ttt-engine", &["review", history.to_str().unwrap()], "");
    assert!(reviewed.stdout.contains("won by X after move 5"), "{reviewed:?}");
}

#[test]
fn an_online_game_is_found_in_the_history_and_played_again_from_a_move() {
    let (home, server) = (TempDir::new().unwrap(), Server::start(&[]));
    let mut other = server.client("--name Bo");
    other.types("b2;resign").expect("Waiting");
    let mut first = Terminal::client(home.path(), &server.address());
    assert_eq!(first.shows("Your turn").press("1").shows("You win").press("q").finish(), 0);

    let mut second = Terminal::client(home.path(), "");
    second.shows("Your turn").press("o").shows("people               1      0      0").shows("Bo");
    second.press("\r").shows("O wins: X resigned").press(LEFT).shows("Move 1 of 2: X b2");
    second.press("p").shows("X medium bot").shows("Your turn");
    second.press(&["n", LEFT].concat()).shows(&server.address());
    second.press(&[DOWN, DOWN, "\r"].concat()).shows("Waiting for an opponent");
}

#[test]
fn the_dialogs_choices_last_but_flags_overrule_them_and_scripts_never_see_them() {
    let home = TempDir::new().unwrap();
    let mut first = Terminal::client(home.path(), "");
    let keys = ["n", DOWN, LEFT, DOWN, RIGHT, DOWN, RIGHT, "\r"].concat();
    assert_eq!(
        first.shows("Your turn").press(&keys).shows("4x4, 4 in a row").press("q").finish(),
        0
    );
    Terminal::client(home.path(), "").shows("4x4, 4 in a row").shows("X easy bot");
    Terminal::client(home.path(), "--board 5:4 --as x")
        .shows("5x5, 4 in a row")
        .shows("O easy bot");

    let client = crate::harness::binary("ttt-client");
    let script = format!("printf 'b2\\nhistory\\nresign\\n' | '{}' --speech", client.display());
    fs::write(home.path().join("script"), script).unwrap();
    let mut script = Terminal::start("/bin/sh".as_ref(), home.path(), "script");
    script
        .shows("You are X, playing against medium bot")
        .shows("only for a person")
        .shows("You lose");
    assert_eq!(script.finish(), 0);
    assert_eq!(fs::read_dir(data(&home)).unwrap().count(), 1);
}

#[test]
fn with_nowhere_to_keep_it_a_game_goes_on_and_quitting_asks_first() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join(".local"), "").unwrap();
    let mut terminal = Terminal::client(home.path(), "--hotseat");
    terminal.shows("Your turn, X").press("1").shows("cannot be kept").press("q");
    terminal.shows("save it first").press("n4253").shows("X wins").press("q");
    terminal.shows("save it first").press("y");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_game_is_saved_twice_while_it_goes_on_and_opened_again() {
    let home = TempDir::new().unwrap();
    let mut first = Terminal::client(home.path(), "--hotseat --board gomoku");
    first.shows("Your turn, X").press("h8\r$\r").shows("Saved the game to game.json");
    first.press("i9\r$\r").shows("Saved the game to game-2.json");
    first.press("/save game.json\r").shows("game-3.json is free, and save! replaces a file");
    Terminal::client(home.path(), "--open game.json").shows("1 h8").shows("Your turn, O");
}

#[test]
fn any_game_that_review_reads_is_continued_or_shown() {
    let folder = TempDir::new().unwrap();
    let open = |text: &str, flags: &[&str], input: &str| {
        let path = folder.path().join("game");
        fs::write(&path, text).unwrap();
        run("ttt-client", &[&["--open", path.to_str().unwrap()], flags].concat(), input)
    };
    let record =
        r#"{"board":"3","first":"x","x":"hard bot","o":"Ada","moves":["b2"],"result":null}"#;
    let two = format!("{record}\n{}", record.replace("hard", "easy"));
    let cases: [(&str, &[&str], &str, &str); 7] = [
        ("a1 a2 b1 b2", &[], "c1\n", "X wins: a1 b1 c1"),
        ("a1 a2 b1 b2 c1", &[], "review\n", "The review is finished."),
        ("a1 a2", &["--board", "4:3", "--hotseat"], "quit\n", "Position: X.../O.../..../.... x 3"),
        ("(;GM[4]SZ[15]RE[W+R];B[hh];W[ii])", &[], "", "O wins: as recorded"),
        (&two, &[], "quit\n", "You are O, playing against easy bot."),
        (&two, &["--game", "1"], "quit\n", "You are O, playing against hard bot."),
        (record, &["--level", "best"], "quit\n", "You are O, playing against best bot."),
    ];
    for (text, flags, input, line) in cases {
        let played = open(text, flags, input);
        assert!(played.status == Some(0) && played.stdout.contains(line), "{played:?}");
    }
    for (text, flags, cause) in
        [("a1 a1", &[][..], "a1 is taken"), (&*two, &["--game", "3"], "no game 3")]
    {
        let refused = open(text, flags, "");
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn every_reader_refuses_a_file_that_is_too_large() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(700_000_000).unwrap();
    for (program, words) in [
        ("ttt-client", &["--open"][..]),
        ("ttt-client", &["--from"]),
        ("ttt-engine", &["review"]),
        ("ttt-engine", &["arena", "easy", "easy", "--openings"]),
    ] {
        let refused = run(program, &[words, &[file.path().to_str().unwrap()]].concat(), "");
        assert!(refused.status == Some(2) && refused.stderr.contains("512 MiB"), "{refused:?}");
    }
}

#[test]
fn where_no_file_may_grow_play_goes_on_and_a_failed_save_changes_nothing() {
    let home = TempDir::new().unwrap();
    let client = crate::harness::binary("ttt-client");
    let script = format!("ulimit -f 0; exec '{}' --hotseat", client.display());
    fs::write(home.path().join("script"), script).unwrap();
    fs::write(home.path().join("old"), "an earlier game").unwrap();
    let mut terminal = Terminal::start("/bin/sh".as_ref(), home.path(), "script");
    terminal.shows("Your turn, X").press("1").shows("cannot be kept");
    terminal.press("/save new\r").shows("annot write new: File too large");
    terminal.press("/save! old\r").shows("annot write old: File too large");
    assert_eq!(terminal.press("q").shows("save it first").press("y").finish(), 0);
    assert!(!home.path().join("new").exists());
    assert_eq!(fs::read_to_string(home.path().join("old")).unwrap(), "an earlier game");
}
