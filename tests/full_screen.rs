//! The real client in a real terminal.

use tempfile::TempDir;

use crate::harness::{Server, Terminal, binary};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn hot_seat(home: &TempDir, flags: &str) -> Terminal {
    let mut terminal = Terminal::client(home.path(), &format!("--hotseat {flags}"));
    terminal.shows("Your turn, X").shows("quit");
    terminal
}

fn home() -> TempDir {
    TempDir::new().unwrap()
}

#[test]
fn a_game_is_won_by_mouse_and_left_in_the_scrollback() {
    let home = home();
    let mut terminal = hot_seat(&home, "");
    let rows: Vec<String> = terminal.screen().rows(0, 80).collect();
    for digit in ['1', '4', '2', '5', '3'] {
        // An empty cell shows its number, inside the board's frame.
        let inside = |row: &String| {
            row.chars()
                .enumerate()
                .skip_while(|&(_, c)| c != '│' && c != '┃')
                .take(36)
                .find(|&(_, c)| c == digit)
        };
        let (row, (column, _)) =
            rows.iter().enumerate().find_map(|(y, row)| Some((y, inside(row)?))).unwrap();
        terminal.click(column, row);
    }
    terminal.shows("X wins: a1 b1 c1").press("q");
    assert_eq!(terminal.finish(), 0);
    terminal.shows("1 [X][X][X]").shows("X wins: a1 b1 c1");
}

#[test]
fn a_game_is_won_by_arrows() {
    let keys = ["\r", UP, " ", LEFT, "\r", DOWN, "\r", DOWN, RIGHT, RIGHT, "\r"].concat();
    hot_seat(&home(), "").press(&keys).shows("X wins: a1 b2 c3");
}

#[test]
fn a_game_is_won_by_typing_cells_that_look_like_shortcuts() {
    hot_seat(&home(), "").press("5\r1b1\r4B3 ").shows("X wins: b1 b2 b3");
    hot_seat(&home(), "--board 26:3").press("q26\rh1\rr26\rn1\rs26\r").shows("X wins: q26 r26 s26");
}

#[test]
fn the_terminal_is_given_back_on_each_way_out() {
    let home = home();
    for (keys, signal, status) in [
        ("q", None, 0),
        ("\x03", None, 0),
        ("", Some("INT"), 0),
        ("", Some("TERM"), 1),
        ("", Some("HUP"), 1),
    ] {
        let mut terminal = hot_seat(&home, "");
        assert!(!terminal.looks_restored() && !terminal.has_its_modes());
        terminal.press(keys);
        signal.into_iter().for_each(|signal| terminal.signal(signal));
        assert_eq!(terminal.finish(), status, "{keys:?} {signal:?}");
    }
    let mut server = Server::start(&[]);
    let mut terminal = hot_seat(&home, &format!("{} --retry 0", server.address()));
    server.process.kill();
    assert_eq!(terminal.finish(), 1);
    terminal.shows("Error: gave up on");
}

#[test]
fn help_a_bad_flag_and_a_refusal_never_touch_the_terminal() {
    let server = Server::start(&[]);
    for flags in ["--help", "--board 0", "no..such", &format!("{} --watch=7", server.address())] {
        let home = home();
        let mut terminal = Terminal::client(home.path(), flags);
        terminal.finish();
        assert!(
            !terminal.written.is_empty()
                && !terminal.written.windows(3).any(|bytes| bytes == b"\x1b[?"),
            "{flags}"
        );
    }
}

/// Runs `command` as a job of a shell, which resumes it when a line is typed.
fn as_a_job(home: &TempDir, command: &str) -> Terminal {
    let script = format!("set -m\n{command}\necho \"Stopped by $(kill -l $?)\"\nread line\nfg");
    std::fs::write(home.path().join("job"), script).unwrap();
    std::os::unix::fs::symlink(binary("ttt-client"), home.path().join("client")).unwrap();
    Terminal::start("/bin/sh".as_ref(), home.path(), "job")
}

#[test]
fn the_terminal_is_given_back_across_ctrl_z() {
    let (alone, wrapped) = ("echo $$ >pid; exec ./client --hotseat", "./client --hotseat; exit $?");
    for (command, by_key) in [(alone, true), (wrapped, true), (alone, false)] {
        let home = home();
        let mut terminal = as_a_job(&home, &format!("/bin/sh -c '{command}'"));
        terminal.shows("Your turn, X").press("5").shows("Your turn, O");
        if by_key {
            terminal.press("\x1a");
        } else {
            let pid = std::fs::read_to_string(home.path().join("pid")).unwrap();
            crate::harness::signal(pid.trim().parse().unwrap(), "TSTP");
        }
        terminal.shows("Stopped by TSTP");
        assert!(terminal.looks_restored() && terminal.has_its_modes());
        terminal.press("\n").shows("Your turn, O").press("1").shows("Your turn, X").press("q");
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn with_no_shell_to_return_to_ctrl_z_freezes_nothing() {
    let home = home();
    let mut terminal = hot_seat(&home, "");
    terminal.press("\x1a5").shows("Your turn, O").press("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn ctrl_c_ends_hot_seat_while_a_move_is_unanswered() {
    let (home, server) = (home(), Server::start(&[]));
    let mut terminal = hot_seat(&home, &server.address());
    server.process.signal("STOP");
    terminal.press("51\x03");
    assert_eq!(terminal.finish(), 0);
    // The key did not have to wait for the link to time out.
    assert!(!String::from_utf8_lossy(&terminal.written).contains("Reconnecting"));
}

#[test]
fn the_game_survives_any_size() {
    let home = home();
    let mut terminal = hot_seat(&home, "");
    terminal.press("5").shows("Your turn, O");
    for (columns, rows) in [(1, 1), (200, 60), (9, 3), (80, 24)] {
        let drawn = terminal.written.len();
        terminal.resize(columns, rows);
        terminal.until("a redraw", |terminal| terminal.written.len() > drawn);
    }
    terminal.press("1248").shows("X wins: b1 b2 b3");
}

#[test]
fn a_plain_locale_gets_ascii_and_no_color_gets_none() {
    let home = home();
    let mut terminal = hot_seat(&home, "LC_ALL=C NO_COLOR=1");
    terminal.press("5?").shows("Help");
    assert!(terminal.written.is_ascii());
    let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    assert!(cells.all(|(row, column)| terminal.screen().cell(row, column).unwrap().fgcolor()
        == vt100::Color::Default));
}

#[test]
fn against_a_person_it_rings_refuses_input_out_of_turn_and_asks_before_quitting() {
    let (home, server) = (home(), Server::start(&[]));
    let mut other = server.client("");
    other.expect("Waiting");
    let mut terminal = Terminal::client(home.path(), &server.address());
    terminal.shows("to move").press("1").shows("It is not your turn.");
    other.types("b2");
    terminal.shows("Your turn").until("the bell", |terminal| terminal.written.contains(&7));
    terminal.press("\thello\r").press("q").shows("That resigns").press("n9");
    other.expect("Chat from Player 1 (O): hello");
    assert_eq!(other.expect("O plays"), "O plays c3");
    terminal.press("\x03").shows("That resigns").press("y");
    assert_eq!(terminal.finish(), 0);
    terminal.shows("X wins: O left the game");
    other.expect("X wins: O left the game");
    assert_eq!(std::fs::read_dir(home.path().join(".local/share/ttt/seats")).unwrap().count(), 0);
}

#[test]
fn the_same_command_returns_to_the_game_but_never_takes_a_live_seat() {
    let (home, server) = (home(), Server::start(&[]));
    let start = || Terminal::client(home.path(), &server.address());
    let mut x = start();
    x.shows("Waiting for an opponent");
    let mut o = start();
    x.shows("Your turn").press("5");
    o.shows("Your turn");
    drop(o);
    x.shows("Connection lost: Guest");
    start().shows("Your turn").press("1").shows("to move");
    x.shows("2 a1");
}

#[test]
fn one_key_swaps_waiting_for_the_bot_and_the_dialog_starts_another_game() {
    let (home, server) = (home(), Server::start(&[]));
    let mut terminal = Terminal::client(home.path(), &server.address());
    terminal.shows("Waiting").press("b").shows("medium bot").press("n").shows("New game");
    terminal
        .press(&[DOWN, RIGHT, DOWN, DOWN, "7x6:4\r"].concat())
        .shows("7x6, 4 in a row")
        .shows("hard bot");
}

#[test]
fn a_review_shows_the_mistake_and_the_game_can_be_retried_from_it() {
    let home = home();
    let mut terminal = hot_seat(&home, "");
    terminal
        .press("1259743")
        .shows("X wins")
        .press("v")
        .shows("Move 2, O b1, lost the game")
        .shows("better");
    terminal.press("p").shows("medium bot").press("h").shows("Hint: b2");
}

#[test]
fn shading_says_what_it_means() {
    hot_seat(&home(), "")
        .press("s")
        .shows("Each move leads to")
        .shows("no shading")
        .press("s")
        .shows("s shade");
}

#[test]
fn puzzles_need_no_network_and_the_next_start_goes_on_from_the_last() {
    let home = home();
    let mut terminal = Terminal::client(home.path(), "--puzzle");
    terminal.shows("to move, and win in 2").shows("Puzzle 1 of");
    let first = &ttt_server::engine::puzzles::built_in()[0];
    for cell in ttt_server::engine::puzzles::solution(&first.position, 2).iter().step_by(2) {
        terminal.press(&format!("{cell}\r"));
    }
    terminal.shows("Solved!").shows("Your streak: 1 day.").press("x").shows("Your turn");
    Terminal::client(home.path(), "--puzzle").shows("Puzzle 13 of");
}

#[test]
fn no_key_of_a_long_burst_is_left_waiting() {
    hot_seat(&home(), "").press(&(RIGHT.repeat(400) + "5")).shows("Your turn, O");
}

#[test]
fn a_friend_who_changes_the_board_keeps_the_clock_and_the_other_is_told() {
    let (home, server) = (home(), Server::start(&[]));
    let start =
        |flags| Terminal::client(home.path(), &format!("{} --room tea {flags}", server.address()));
    let mut ada = start("--name Ada --clock 10+5");
    ada.shows("Waiting for your friend");
    let mut bo = start("--name Bo");
    ada.shows("Your turn").press("5");
    bo.shows("Your turn").press("1").shows("to move").press("n").shows("10+5");
    bo.press(&[UP, UP, UP, UP, RIGHT, "\r"].concat()).shows("That resigns").press("y");
    ada.shows("4x4, 4 in a row").shows("New game, with Bo. In the last one, X wins: O left");
}
