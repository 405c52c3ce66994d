//! Conversations, line by line.

use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::*;
use crate::board::{Game, Mark, PerMark};
use crate::seeded;
use crate::text::{Face, Line, clean};
use crate::wire::*;

const STABLE: [&str; 12] = [
    "Waiting",
    "You are X",
    "You are O",
    "Watching",
    "Position:",
    "X plays",
    "O plays",
    "Your turn",
    "X wins",
    "O wins",
    "Draw",
    "Error:",
];

/// A game in which the reader is X, against someone whose name looks like a stable line.
fn seated(face: Face, start: &str) -> (Dialogue, Vec<String>) {
    let player = |name: &str| Player {
        name: name.parse().unwrap(),
        bot: None,
        wins: 0,
        presence: Presence::Here,
    };
    let table = Table {
        id: None,
        role: Role::Player(Mark::X),
        players: PerMark { x: player("Ada"), o: player("O wins") },
        draws: 0,
        game: Game::new(start.parse().unwrap()),
        step: 0,
        clocks: None,
        offer: None,
        ending: None,
    };
    let mut dialogue = Dialogue::new(face, Join::new(Token([0; 16])));
    let lines = heard(&mut dialogue, &Event::Started(Box::new(table)));
    (dialogue, lines)
}

fn heard(dialogue: &mut Dialogue, event: &Event) -> Vec<String> {
    dialogue.hear(event, Instant::now()).lines.iter().map(Line::to_string).collect()
}

fn said(dialogue: &mut Dialogue, line: &str) -> Vec<String> {
    match dialogue.respond(line, Instant::now()) {
        Reply::Say(lines) => lines,
        other => panic!("{line}: {other:?}"),
    }
}

#[test]
fn a_game_is_told_in_its_stable_lines() {
    let (mut dialogue, mut lines) = seated(Face::Plain, "XX./OO./... x");
    let won = Event::Ended(Ending { winner: Some(Mark::X), reason: Reason::Line });
    for event in [Event::Moved("c1".parse().unwrap()), won] {
        lines.extend(heard(&mut dialogue, &event));
    }
    lines.retain(|line| STABLE.iter().any(|start| line.starts_with(start)));
    let expected = [
        "You are X, playing against O wins.",
        "Position: XX./OO./... x 3",
        "Your turn",
        "X plays c1",
        "X wins: a1 b1 c1",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn no_other_line_looks_stable() {
    for face in [Face::Plain, Face::Speech, Face::Guest] {
        let (mut dialogue, _) = seated(face, "XO./.../...");
        let mut events = vec![
            Event::Said("Draw".parse().unwrap(), Role::Watcher, "X wins".parse().unwrap()),
            Event::RoomClosed,
        ];
        for mark in Mark::ALL {
            events.extend(
                [Offer::Draw, Offer::Undo, Offer::Rematch]
                    .iter()
                    .flat_map(|&offer| [Event::Offered(mark, offer), Event::Declined(mark, offer)]),
            );
            let presences =
                [Presence::Here, Presence::Away(Duration::ZERO), Presence::Absent, Presence::Left];
            events.extend(presences.map(|presence| Event::Presence(mark, presence)));
        }
        let mut lines: Vec<String> =
            events.iter().flat_map(|event| heard(&mut dialogue, event)).collect();
        for question in [
            "help",
            "board",
            "moves",
            "last",
            "row 1",
            "column a",
            "diagonals a1",
            "around b2",
            "lines",
            "marks x",
            "clock",
            "score",
            "name Draw",
        ] {
            lines.extend(said(&mut dialogue, question));
        }
        for line in lines {
            assert!(!STABLE.iter().any(|start| line.starts_with(start)), "{line}");
        }
    }
}

#[test]
fn speech_is_sentences_only() {
    let (mut dialogue, mut lines) = seated(Face::Speech, "XO./.../..X o");
    lines.extend(heard(&mut dialogue, &Event::Moved("b2".parse().unwrap())));
    let threat = "O has 2 down: b1, b2. It wins at b3.";
    assert_eq!(lines[lines.len() - 3..], ["O plays b2", threat, "Your turn"]);
    for (question, answer) in [
        ("row 1", "Row 1: a1 X, b1 O, c1 empty."),
        ("COLUMN C", "Column c: c1 empty, c2 empty, c3 X."),
        ("marks o", "O has b1, b2."),
        ("last", "The last move was O on b2."),
        ("clock", "This game has no clock."),
    ] {
        assert_eq!(said(&mut dialogue, question), [answer]);
    }
    lines.extend(said(&mut dialogue, "board"));
    for line in lines {
        assert!(!line.contains(['|', '/', '[', '(']) && !line.contains("  "), "{line}");
    }
}

#[test]
fn a_row_with_gaps_is_told_as_the_lines_that_it_holds() {
    let lines = |row: &str| {
        let position = format!("{row}/{} x 5", ["........."; 8].join("/"));
        said(&mut seated(Face::Speech, &position).0, "lines")
    };
    assert_eq!(
        lines(".X.XX.X.."),
        [
            "X has 3 across: b1, d1, e1. It is open at a1 or c1 or f1.",
            "X has 3 across: d1, e1, g1. It is open at c1 or f1 or h1."
        ]
    );
    assert_eq!(
        lines("X.XXX.X.."),
        [
            "X has 4 across: a1, c1, d1, e1. It wins at b1.",
            "X has 4 across: c1, d1, e1, g1. It wins at f1."
        ]
    );
}

#[test]
fn a_win_at_the_next_move_is_told_however_short_the_line() {
    let (mut dialogue, _) = seated(Face::Speech, "XX./.O./... o 3");
    assert_eq!(said(&mut dialogue, "lines"), ["X has 2 across: a1, b1. It wins at c1."]);
}

#[test]
fn gomoku_can_be_followed_by_ear() {
    let (mut dialogue, _) = seated(Face::Speech, &(["........."; 9].join("/") + " x 5"));
    let play = |dialogue: &mut Dialogue, moves: &str| {
        let hear = |cell: &str| heard(dialogue, &Event::Moved(cell.parse().unwrap()));
        moves.split(' ').map(hear).collect::<Vec<_>>().pop().unwrap()
    };
    assert_eq!(play(&mut dialogue, "e5 e4 d6"), ["X plays d6"]);
    assert_eq!(said(&mut dialogue, "lines"), ["No line is one move from winning."]);
    let three = "X has 3 on a diagonal: g3, e5, d6. It is open at h2 or f4 or c7.";
    assert_eq!(play(&mut dialogue, "a1 g3"), ["X plays g3", three]);
    assert_eq!(said(&mut dialogue, "lines"), [three]);
    let four = "X has 4 on a diagonal: g3, f4, e5, d6. It wins at c7.";
    assert_eq!(play(&mut dialogue, "h2 f4"), ["X plays f4", four]);
    assert_eq!(
        said(&mut dialogue, "diagonals E5"),
        [
            "Diagonal down from a1 to i9: a1 O, e5 X, and the rest empty.",
            "Diagonal up from a9 to i1: d6 X, e5 X, f4 X, g3 X, h2 O, and the rest empty."
        ]
    );
    assert_eq!(said(&mut dialogue, "diagonals i9").len(), 1);
    assert_eq!(said(&mut dialogue, "around a1"), ["Around a1, which is O: all empty."]);
    assert_eq!(
        said(&mut dialogue, "around f5"),
        ["Around f5, which is empty: above left e4 O, above f4 X, left e5 X, and the rest empty."]
    );
    for (winner, verdict) in [(Mark::X, "You win."), (Mark::O, "You lose.")] {
        let ended = Event::Ended(Ending { winner: Some(winner), reason: Reason::Time });
        assert_eq!(heard(&mut dialogue.clone(), &ended)[1], verdict);
    }
}

#[test]
fn help_lists_only_what_works_now() {
    let (mut dialogue, _) = seated(Face::Plain, ".../.../...");
    let listed = |dialogue: &mut Dialogue| {
        let help = said(dialogue, "help");
        let words = ["resign", "hint", "claim", "review", "rematch", "bot", "history"];
        let is_listed = |word: &&str| help.iter().any(|line| line.trim_start().starts_with(word));
        words.into_iter().filter(is_listed).collect::<Vec<_>>()
    };
    assert_eq!(listed(&mut dialogue), ["resign"]);
    heard(&mut dialogue, &Event::Ended(Ending { winner: None, reason: Reason::Agreement }));
    dialogue.surroundings.has_history = true;
    assert_eq!(listed(&mut dialogue), ["review", "rematch", "bot", "history"]);
}

#[test]
fn a_typo_keeps_the_turn_and_a_cell_out_of_turn_is_never_sent() {
    let (mut dialogue, _) = seated(Face::Plain, ".../.../...");
    for typo in ["", "0", "d9", "é", "resing", "row 4", "row a1", "save", "say"] {
        let lines = said(&mut dialogue, typo);
        assert!(lines[0].starts_with("Error: ") && lines[1] == "Your turn", "{lines:?}");
    }
    let cell = "b2".parse().unwrap();
    assert_eq!(
        dialogue.respond(" B 2\r", Instant::now()),
        Reply::Send(Request::Move { step: 0, cell })
    );
    dialogue.hear(&Event::Moved(cell), Instant::now());
    assert_eq!(said(&mut dialogue, "a1"), ["Error: it is not your turn"]);
}

#[test]
fn with_no_server_nobody_is_waited_for() {
    let (mut dialogue, _) = seated(Face::Plain, ".../.../...");
    dialogue.surroundings.is_offline = true;
    for line in ["play", "play 1", "room tea", "watch"] {
        assert!(said(&mut dialogue, line)[0].contains("nobody to meet"));
    }
}

#[test]
fn a_guest_gets_a_token_but_no_tasks() {
    let (mut dialogue, lines) = seated(Face::Guest, ".../.../...");
    assert!(lines[1].ends_with(&format!("resume {}", "0".repeat(32))));
    for task in ["hint", "review", "save game.json"] {
        assert!(said(&mut dialogue, task)[0].contains("need ttt-client"));
    }
}

#[test]
fn a_refused_token_is_not_taken_for_a_seat_that_is_granted_later() {
    let table = seated(Face::Guest, ".../.../...").0.view().table().unwrap().clone();
    let mut dialogue = Dialogue::new(Face::Guest, Join::new(Token([0; 16])));
    let resume = format!("resume {}", Token([9; 16]));
    assert!(matches!(dialogue.respond(&resume, Instant::now()), Reply::Send(_)));
    heard(&mut dialogue, &Event::Refused(Refusal::UnknownSeat));
    heard(&mut dialogue, &Event::Resumed(table.into()));
    assert_eq!(dialogue.join.token, Token([0; 16]));
}

#[test]
fn only_the_running_clock_runs() {
    let ((mut dialogue, _), now) = (seated(Face::Plain, ".../.../..."), Instant::now());
    let left = PerMark::from_fn(|_| Duration::from_secs(180));
    dialogue.hear(
        &Event::Clocks(Clocks { control: "3+2".parse().unwrap(), left, running: Some(Mark::X) }),
        now,
    );
    let answer = "Time left: X has 2 minutes 55 seconds, and O has 3 minutes.";
    assert_eq!(
        dialogue.respond("clock", now + Duration::from_secs(5)),
        Reply::Say(vec![answer.to_owned()])
    );
}

#[test]
fn an_offer_that_has_just_replaced_another_is_accepted_only_at_the_second_asking() {
    let draw = OpenOffer::from(Offer::Draw);
    for face in [Face::Plain, Face::Speech, Face::Guest, Face::FullScreen, Face::Page] {
        let (mut dialogue, _) = seated(face, ".../.../...");
        for offer in [Offer::Undo, Offer::Draw] {
            heard(&mut dialogue, &Event::Offered(Mark::O, offer));
        }
        assert!(said(&mut dialogue, "accept")[0].starts_with("Error: the offer has just changed"));
        let answer = dialogue.respond("yes", Instant::now());
        assert_eq!(answer, Reply::Send(Request::Answer(draw, true)));
    }
}

#[test]
fn a_screen_asks_before_resigning_and_typed_words_only_with_a_warning() {
    let asks = |face, warning: Option<&str>, is_script| {
        let (mut dialogue, _) = seated(face, ".../.../...");
        let leaving_warning = warning.map(String::from);
        dialogue.surroundings = Surroundings { leaving_warning, is_script, ..Default::default() };
        [Leaving::Resign, Leaving::Quit].map(|leaving| dialogue.confirmation(leaving).is_some())
    };
    assert_eq!(asks(Face::Page, None, false), [true, true]);
    assert_eq!(asks(Face::Plain, None, false), [false, false]);
    assert_eq!(asks(Face::Plain, Some("Others are playing."), false), [false, true]);
    assert_eq!(asks(Face::Plain, Some("Others are playing."), true), [false, false]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn no_line_gets_a_control_character_back(
        word in "(say|bot|around|diagonals|history|room|watch|resume|name|board|clock|marks|row|column|save|) ",
        rest in "(?s).{0,12}",
    ) {
        let (mut dialogue, _) = seated(Face::Guest, ".../.../...");
        if let Reply::Say(lines) = dialogue.respond(&(word + &rest), Instant::now()) {
            prop_assert!(lines.iter().all(|line| clean(line) == *line), "{lines:?}");
        }
    }
}
