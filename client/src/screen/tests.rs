//! The main screens as snapshots, and the update under any input.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ttt_protocol::Level;
use ttt_protocol::board::{Game, Mark, PerMark, Position};
use ttt_protocol::scene::{Dialogue, Surroundings};
use ttt_protocol::study::Job;
use ttt_protocol::study::Step as Move;
use ttt_protocol::text::Face;
use ttt_protocol::wire::*;
use ttt_server::advice::Work;
use unicode_width::UnicodeWidthStr;

use super::app::{Action, App, Mode, Options};
use super::draw;
use super::look::Look;
use crate::invitation::Invitation;
use crate::session::News;

struct Rig {
    app: App,
    now: Instant,
}

impl Rig {
    fn waiting() -> Self {
        let word: RoomWord = "bako-rimu-tesa-lovi".parse().unwrap();
        let join = Join { pairing: Pairing::Room(word.clone()), ..Join::new(Token([0; 16])) };
        let invitation =
            Invitation::new(Some(&"games.example".parse().unwrap()), &Default::default(), word);
        let options = Options {
            look: Look { unicode: true, colour: true },
            invitation,
            is_host: false,
            is_encrypted: Some(true),
            has_engine: false,
            bell: true,
        };
        let mut rig = Self {
            app: App::new(Dialogue::new(Face::FullScreen, join), options),
            now: Instant::now(),
        };
        rig.app.resize(Rect::new(0, 0, 80, 24));
        rig.hear(Event::Waiting(Wait::Friend));
        rig
    }

    /// Ada is X, against the bot or else against a person with a wide name.
    fn playing(board: &str, moves: &str, bot: Option<Level>) -> Self {
        let player = |name: &str, bot| Player {
            name: name.parse().unwrap(),
            bot,
            wins: 1,
            presence: Presence::Here,
        };
        let moves = moves.split_whitespace().map(|cell| cell.parse().unwrap());
        let table = Table {
            id: Some(GameId(7)),
            role: Role::Player(Mark::X),
            players: PerMark {
                x: player("Ada", None),
                o: player(if bot.is_some() { "hard bot" } else { "五目 Zoë 🐢" }, bot),
            },
            draws: 0,
            game: Game::replay(Position::empty(board.parse().unwrap(), Mark::X), moves).unwrap(),
            step: 20,
            clocks: None,
            offer: None,
            ending: None,
        };
        let mut rig = Self::waiting();
        rig.hear(Event::Started(Box::new(table)));
        rig
    }

    fn hear(&mut self, event: Event) -> Vec<Action> {
        self.app.on_news(News::Event(event), self.now)
    }

    fn press(&mut self, keys: &str) -> Vec<Action> {
        let code = |key| if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars()
            .flat_map(|key| self.app.on_input(Input::Key(code(key).into()), self.now))
            .collect()
    }

    /// Has the coach do all that it has been asked.
    fn consult(&mut self) {
        let time = std::time::Duration::from_secs(60);
        for job in self.app.dialogue.take_jobs() {
            let mut work = Work::new(job.clone());
            let advice =
                std::iter::repeat_with(|| work.take_turn(time, time)).find(|it| !it.is_partial());
            self.app.on_news(News::Coach(job, advice.unwrap()), self.now);
        }
    }

    fn picture(&self) -> String {
        let mut buffer = Buffer::empty(self.app.area);
        draw::draw(&self.app, &mut buffer, self.now);
        let row = |y| {
            let mut text = String::new();
            while let Some(cell) = buffer.cell((text.width() as u16, y)) {
                text += cell.symbol();
            }
            text.trim_end().to_owned() + "\n"
        };
        (0..buffer.area.height).map(row).collect()
    }
}

#[test]
fn the_main_screens() {
    insta::assert_snapshot!("waiting", Rig::waiting().picture());

    let mut rig = Rig::playing("3", "b2 a1 c1 b1", Some(Level::Hard));
    rig.press("a3");
    insta::assert_snapshot!("classic", rig.picture());
    rig.press("n");
    insta::assert_snapshot!("new_game", rig.picture());
    rig.press("\r?");
    insta::assert_snapshot!("help", rig.picture());

    let mut rig = Rig::playing("4:3", "b2 a1 c2 b1 d2", None);
    rig.hear(Event::Ended(Ending { winner: Some(Mark::X), reason: Reason::Line }));
    rig.app.options.look.unicode = false;
    insta::assert_snapshot!("won_in_ascii", rig.picture());

    let mut rig = Rig::playing("gomoku", "h8 i9 g9 i7", None);
    let left = PerMark { x: Duration::from_secs(95), o: Duration::from_secs(170) };
    rig.hear(Event::Clocks(Clocks {
        control: "3+2".parse().unwrap(),
        left,
        running: Some(Mark::X),
    }));
    rig.hear(Event::Said(
        "五目 Zoë 🐢".parse().unwrap(),
        Role::Player(Mark::O),
        "back in a moment, 待って".parse().unwrap(),
    ));
    rig.hear(Event::Presence(Mark::O, Presence::Away(Duration::from_secs(60))));
    rig.now += Duration::from_secs(18);
    rig.press("i8");
    insta::assert_snapshot!("gomoku", rig.picture());

    let mut rig = Rig::playing("26:5", "m13 x24", None);
    rig.press("z26");
    insta::assert_snapshot!("scrolled", rig.picture());
    rig.app.resize(Rect::new(0, 0, 40, 10));
    insta::assert_snapshot!("small_window", rig.picture());
    rig.press("?");
    insta::assert_snapshot!("small_help", rig.picture());
}

#[test]
fn the_code_and_both_lines_of_the_longest_lan_invitation_fit_80x24() {
    let mut rig = Rig::waiting();
    let directions =
        Directions { address: "192.168.100.200:40000".parse().ok(), page: Some(Page::Port(40001)) };
    let met = crate::link::Acquaintance {
        directions,
        key: "a".repeat(26).parse().ok(),
        ..Default::default()
    };
    rig.app.options.invitation = Invitation::new(None, &met, "tea".parse().unwrap());
    insta::assert_snapshot!("hosting", rig.picture());
}

#[test]
fn on_every_board_typing_a_cell_only_plays_it() {
    for width in 2..=26 {
        for letter in ('a'..='z').take(width) {
            let cell = format!("{letter}2");
            for typed in [cell.clone(), cell.to_uppercase()] {
                let actions = Rig::playing(&format!("{width}x2:2"), "", Some(Level::Easy))
                    .press(&format!("{typed}\r"));
                assert_eq!(
                    actions,
                    [Action::Send(Request::Move { step: 20, cell: cell.parse().unwrap() })]
                );
            }
        }
    }
}

#[test]
fn releases_and_input_out_of_turn_play_nothing() {
    let mut rig = Rig::playing("3", "b2", None);
    assert_eq!(rig.press("1a1\r"), []);
    assert_eq!(rig.hear(Event::Moved("c3".parse().unwrap())), [Action::Bell]);
    let release =
        KeyEvent::new_with_kind(KeyCode::Char('1'), KeyModifiers::NONE, KeyEventKind::Release);
    assert_eq!(rig.app.on_input(Input::Key(release), rig.now), []);
}

#[test]
fn resigning_asks_first_and_a_person_is_never_played_with_help() {
    let mut rig = Rig::playing("3", "", None);
    assert_eq!(rig.press("rnhs/hint\r/shade\r/puzzle\r/resign\r"), []);
    assert_eq!(rig.app.dialogue.take_jobs(), []);
    assert_eq!(rig.press("y"), [Action::Send(Request::Resign)]);
    let mut rig = Rig::playing("3", "", Some(Level::Easy));
    rig.press("hs");
    assert!(matches!(rig.app.dialogue.take_jobs()[..], [Job::Hint(_), Job::Look(_, true)]));
}

#[test]
fn a_warning_outlasts_the_wait_for_a_friend() {
    let mut rig = Rig::waiting();
    rig.app.on_news(News::Warning("Your seat cannot be kept".into()), rig.now);
    rig.hear(Event::Waiting(Wait::Friend));
    assert!(rig.picture().contains("Your seat cannot be kept"));
    assert_eq!(rig.app.log.len(), 1);
}

#[test]
fn only_a_running_clock_needs_ticks() {
    let mut rig = Rig::playing("3", "", None);
    assert_eq!(rig.app.next_tick(rig.now), None);
    let left = PerMark::from_fn(|_| Duration::from_millis(2300));
    rig.hear(Event::Clocks(Clocks {
        control: "3+2".parse().unwrap(),
        left,
        running: Some(Mark::X),
    }));
    assert_eq!(rig.app.next_tick(rig.now).map(|tick| tick.as_millis()), Some(300));
}

#[test]
fn keys_meant_for_a_prompt_or_a_dialog_never_fall_on_a_new_game() {
    for (before, after) in [("/name A", "ry5"), ("n", "5")] {
        let started = Event::Started(Box::new(
            Rig::playing("3", "", None).app.view().table().unwrap().clone(),
        ));
        let mut rig = Rig::waiting();
        rig.press(before);
        rig.hear(started);
        assert_eq!(rig.press(after), []);
    }
}

#[test]
fn holding_the_key_for_games_asks_once() {
    let mut rig = Rig::waiting();
    assert_eq!(rig.press("g"), [Action::Send(Request::Browse)]);
    rig.hear(Event::Games(Vec::new()));
    assert_eq!(rig.press("ggg"), []);
    assert!(rig.picture().contains("no public game"));
}

#[test]
fn the_lobbys_choice_stays_on_its_entry_as_the_list_changes() {
    let lobby = |ids: &[u64]| {
        let seek = |&id| Seek {
            id: SeekId(id),
            name: Name::default(),
            rules: "4".parse().unwrap(),
            clock: None,
        };
        Event::Lobby(
            Lobby { seeks: ids.iter().map(seek).collect(), games: Vec::new() }.into(),
            Some(SeekId(9)),
        )
    };
    let mut rig = Rig::waiting();
    rig.hear(Event::Waiting(Wait::Opponent));
    rig.hear(lobby(&[9, 1]));
    assert!(rig.picture().contains("Seek 1: Guest wants 4x4") && !rig.picture().contains("Seek 9"));
    rig.press("g");
    rig.hear(lobby(&[9, 2, 1]));
    let [Action::Send(Request::Join(join))] = &rig.press("\r")[..] else { panic!("no join") };
    assert_eq!(join.pairing, Pairing::Seek(SeekId(1)));
}

#[test]
fn watchers_are_heard_only_after_the_game_and_the_dialog_then_offers_a_rematch() {
    let mut rig = Rig::playing("3", "", None);
    rig.hear(Event::Said("Ada".parse().unwrap(), Role::Watcher, "psst".parse().unwrap()));
    assert!(!rig.picture().contains("psst"));
    rig.hear(Event::Ended(Ending { winner: None, reason: Reason::Agreement }));
    assert!(rig.picture().contains("a watcher, Ada: psst"));
    rig.press("n");
    rig.app.on_input(Input::Key(KeyCode::Down.into()), rig.now);
    let proposal = Request::Propose("7x6:4".parse().unwrap(), None);
    assert_eq!(rig.press("7x6:4\r"), [Action::Send(proposal)]);
}

#[test]
fn the_winning_line_is_scrolled_into_view() {
    let mut rig = Rig::playing("26:3", "a24 c1 a25 c2 a26", None);
    rig.app.point_at("a1".parse().unwrap());
    rig.hear(Event::Ended(Ending { winner: Some(Mark::X), reason: Reason::Line }));
    for cell in ["a24", "a26"] {
        assert!(rig.app.layout().grid.rect(cell.parse().unwrap()).is_some());
    }
}

#[test]
fn chat_that_is_typed_without_tab_gives_nothing_away() {
    for words in ["sorry", "your try", "really", "quite scary"] {
        let mut rig = Rig::playing("3", "b2 a1", None);
        assert_eq!(rig.press(words), [], "{words}");
        assert!(rig.picture().contains("press Tab first"), "{words}");
    }
}

#[test]
fn a_review_opens_on_the_players_own_first_mistake() {
    // O's b1 loses, and X's c1 gives the win away.
    let mut rig = Rig::playing("3", "a1 b1 c1", Some(Level::Easy));
    rig.hear(Event::Ended(Ending { winner: Some(Mark::O), reason: Reason::Resignation }));
    rig.press("v");
    rig.consult();
    assert_eq!(rig.app.dialogue.scene(rig.now).table.unwrap().mistakes, [2, 3]);
    assert!(rig.picture().contains("Move 3, X c1, let the win slip"));
    rig.press("u5");
    rig.consult();
    assert!(rig.picture().contains("b2 is a better move"), "{}", rig.picture());
}

#[test]
fn nobody_has_a_side_until_one_is_picked_and_a_hint_says_why_it_must_wait() {
    let mut rig = Rig::playing("standard", "", Some(Level::Easy));
    let rating = club::Rating { value: 1500, is_provisional: true, change: None };
    let (opening, ratings) = (
        OpeningState::new(ttt_protocol::board::Opening::Swap2),
        Some(PerMark::from_fn(|_| rating)),
    );
    rig.hear(Event::Details(Details { opening, ratings, ..Details::default() }.into()));
    rig.app.on_input(Input::Key(KeyEvent::new(KeyCode::Char('t'), KeyModifiers::CONTROL)), rig.now);
    for text in ["? Ada", "? hard bot", "rated 1500?, 1500?", "once the sides are picked"] {
        assert!(rig.picture().contains(text), "{text}: {}", rig.picture());
    }
}

#[test]
fn a_tournaments_results_have_a_cross_table_and_scroll_on_to_older_games() {
    use club::{BoutRow, Bulletin, Phase, Plan, Report, Results};
    let word: RoomWord = "cup".parse().unwrap();
    let report = Report {
        plan: Plan::usual(&word),
        word,
        phase: Phase::Over,
        time_left: None,
        entrants: 2,
        played: 2,
        planned: None,
        standings: Vec::new(),
        boards: Vec::new(),
        removed: Vec::new(),
    };
    let [x, o]: [Name; 2] = ["Ada", "五目"].map(|name| name.parse().unwrap());
    let cross = vec![(x.clone(), vec![None, Some(2)]), (o.clone(), vec![Some(2), None])];
    let game = |number| BoutRow {
        number,
        names: PerMark { x: x.clone(), o: o.clone() },
        is_live: false,
        result: Some(ttt_protocol::GameResult::Draw),
        is_forfeit: false,
        is_corrected: false,
    };
    let page = |number, older| {
        let games = vec![game(number)];
        Event::from(Bulletin::Results(Results { of: None, games, older, cross: cross.clone() }))
    };
    let (mut rig, report) = (Rig::waiting(), report.into());
    rig.hear(Bulletin::Outside.into());
    rig.hear(
        Bulletin::Tournament { report, you: None, is_organiser: true, is_removed: false }.into(),
    );
    rig.press("/results\r");
    rig.hear(page(2, Some(2)));
    let actions = rig.app.on_input(Input::Key(KeyCode::PageDown.into()), rig.now);
    let older = club::Errand::Results { of: None, before: Some(2) };
    assert!(matches!(&actions[..], [Action::Send(request)] if request.errand() == Some(&older)));
    // As when a held key has asked twice.
    (0..2).for_each(|_| drop(rig.hear(page(1, None))));
    insta::assert_snapshot!("results", rig.picture());

    rig.app.on_input(Input::Key(KeyCode::Esc.into()), rig.now);
    rig.press("/results\r");
    rig.hear(page(1, None));
    assert!(!rig.picture().contains("Game 2"), "{}", rig.picture());
    rig.hear(Event::Refused(club::TournamentRefusal::UnknownEntrant.into()));
    assert!(matches!(rig.app.mode, Mode::Board));
}

#[test]
fn both_helps_fit_the_usual_window_and_no_key_needs_what_vs_code_takes() {
    for (board, bot) in
        [("3", Some(Level::Easy)), ("3", None), ("9:5", Some(Level::Easy)), ("9:5", None)]
    {
        for is_over in [false, true] {
            let mut rig = Rig::playing(board, "a1 b2", bot);
            let unfinished = Some("a game".to_owned());
            rig.app.dialogue.surroundings =
                Surroundings { has_history: true, unfinished, ..Default::default() };
            rig.hear(Event::Offered(Mark::O, Offer::Undo));
            rig.hear(Event::Presence(Mark::O, Presence::Absent));
            if is_over {
                rig.hear(Event::Ended(Ending { winner: None, reason: Reason::Agreement }));
                rig.app.step(Move::To(1), rig.now);
            } else if bot.is_some() {
                // The bot neither asks nor stays away.
                rig.hear(Event::Declined(Mark::X, Offer::Undo));
                rig.hear(Event::Presence(Mark::O, Presence::Here));
            }
            for keys in ["?", "/help\r"] {
                rig.press(keys);
                let picture = rig.picture();
                assert!(
                    !["bigger window", "…  │", "^F", "^K", "^P"]
                        .iter()
                        .any(|it| picture.contains(it)),
                    "{picture}"
                );
                rig.app.mode = Mode::Board;
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Step {
    Input(Input),
    Hear(Event),
    Resize(u16, u16),
}

fn any_step() -> impl Strategy<Value = Step> {
    use KeyCode::*;
    let key = |code, modifiers| Step::Input(Input::Key(KeyEvent::new(code, modifiers)));
    let special = prop::sample::select(vec![
        Enter, Enter, Esc, Tab, Backspace, Left, Right, Up, Down, Home, End,
    ]);
    let sign = prop::sample::select(
        "abchnpqrsuvwyz0123456789 ?/=!:五\u{301}\x1b".chars().collect::<Vec<_>>(),
    );
    let kind = prop::sample::select(vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::ScrollDown,
    ]);
    let names = PerMark::from_fn(|_| "五".repeat(Name::MAX).parse::<Name>().unwrap());
    let left = PerMark::from_fn(|_| Duration::MAX);
    let event = prop::sample::select(vec![
        Event::Ended(Ending { winner: Some(Mark::O), reason: Reason::Time }),
        Event::Undone(1),
        Event::Offered(Mark::O, Offer::Draw),
        Event::Presence(Mark::O, Presence::Away(Duration::MAX)),
        Event::Clocks(Clocks { control: "1+0".parse().unwrap(), left, running: Some(Mark::X) }),
        Event::Said(names.x.clone(), Role::Watcher, "🐢".repeat(Chat::MAX).parse().unwrap()),
        Event::Games(vec![
            Listing {
                id: GameId(u64::MAX),
                rules: "100".parse().unwrap(),
                names,
                moves: 1
            };
            30
        ]),
        Event::Waiting(Wait::Opponent),
    ]);
    prop_oneof![
        4 => special.prop_map(move |code| key(code, KeyModifiers::NONE)),
        6 => (sign, prop::bool::weighted(0.2)).prop_map(move |(c, control)| key(Char(c), if control { KeyModifiers::CONTROL } else { KeyModifiers::NONE })),
        2 => (kind, 0..90u16, 0..30u16).prop_map(|(kind, column, row)| Step::Input(Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))),
        2 => event.prop_map(Step::Hear),
        2 => prop_oneof![(0..14u16, 0..12u16), (0..130u16, 0..50u16)].prop_map(|(width, height)| Step::Resize(width, height)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_size_or_input_panics_or_lets_a_control_character_through(
        board in prop::sample::select(vec!["2", "3", "4:3", "26x2:3", "2x26:3", "9:5", "gomoku", "26:5", "100"]),
        bot in prop::option::of(Just(Level::Easy)),
        steps in prop::collection::vec(any_step(), 0..40),
    ) {
        let mut rig = Rig::playing(board, "a1 b2", bot);
        for step in steps {
            let actions = match step {
                Step::Input(input) => rig.app.on_input(input, rig.now),
                Step::Hear(event) => rig.hear(event),
                Step::Resize(width, height) => (rig.app.resize(Rect::new(0, 0, width, height)), Vec::new()).1,
            };
            if actions.iter().any(|action| matches!(action, Action::Send(Request::Move { .. }))) {
                prop_assert!(rig.app.view().wants_move());
            }
            let mut buffer = Buffer::empty(rig.app.area);
            draw::draw(&rig.app, &mut buffer, rig.now);
            prop_assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
        }
    }
}
