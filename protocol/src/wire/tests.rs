//! The wire's promise: these bytes, for ever.

use std::fmt::Debug;
use std::str::FromStr;
use std::time::Duration;

use bytes::BytesMut;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::club::{Bulletin, Errand, TournamentRefusal};
use super::*;
use crate::board::{Cell, Game, Mark, MoveError, Opening, PerMark, Rules};
use crate::{Level, seeded};

fn parsed<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Every variant of every type in a request.
fn requests() -> Vec<Request> {
    let token = Token([7; 16]);
    let join = |pairing, wishes| {
        Request::Join(Box::new(Join { token, name: parsed("Ada"), pairing, wishes }))
    };
    let wishes = |start| Wishes {
        start: Some(start),
        clock: Some(parsed("3+2")),
        side: Some(Mark::O),
        first: Some(Mark::X),
    };
    let mut all = vec![
        Request::Ping(300),
        join(Pairing::Anyone, Wishes::default()),
        join(Pairing::Room(parsed("tea")), wishes(Start::Empty(Rules::GOMOKU))),
        join(Pairing::HotSeat, wishes(Start::From(parsed("X../.../...")))),
        Request::Resume(token),
        Request::ListGames,
        Request::Move { step: 4, cell: parsed("b2") },
        Request::Resign,
        Request::Decline,
        Request::Claim,
        Request::Say(parsed("gg 五")),
        Request::Leave,
    ];
    all.extend(
        Level::ALL
            .iter()
            .map(|&level| join(Pairing::Bot { level, seed: Some(9) }, Wishes::default())),
    );
    all.extend([Offer::Draw, Offer::Undo, Offer::Rematch].map(Request::Offer));
    let targets = [Target::Any, Target::Game(GameId(5)), Target::Room(parsed("tea"))];
    all.extend(targets.map(|target| Request::Watch(parsed("Cy"), target)));
    all
}

/// Every variant of every type in an event.
fn events() -> Vec<Event> {
    let left = PerMark { x: Duration::from_millis(1500), o: Duration::from_secs(180) };
    let clocks = Clocks { control: parsed("3+2"), left, running: Some(Mark::O) };
    let player = |name, bot| Player { name: parsed(name), bot, wins: 2, presence: Presence::Here };
    let table = Table {
        id: Some(GameId(5)),
        role: Role::Player(Mark::X),
        players: PerMark { x: player("Ada", None), o: player("best bot", Some(Level::Best)) },
        draws: 1,
        game: Game::replay(parsed(".../.../..."), [parsed("b2")]).unwrap(),
        step: 12,
        clocks: Some(clocks),
        offer: Some((Mark::X, Offer::Draw)),
        ending: None,
    };
    let names = PerMark { x: parsed("Ada"), o: parsed("Bo") };
    let mut all = vec![
        Event::Pong(300),
        Event::Started(Box::new(table.clone())),
        Event::Resumed(Box::new(table)),
        Event::Moved(parsed("b2")),
        Event::Undone(3),
        Event::Clocks(clocks),
        Event::LowTime(Mark::X),
        Event::Offered(Mark::X, Offer::Undo),
        Event::Declined(Mark::O, Offer::Undo),
        Event::Games(vec![Listing { id: GameId(5), rules: Rules::CLASSIC, names, moves: 3 }]),
        Event::RoomClosed,
    ];
    all.extend([Wait::Opponent, Wait::Friend, Wait::Game].map(Event::Waiting));
    all.extend(
        [Role::Both, Role::Watcher].map(|role| Event::Said(parsed("Cy"), role, parsed("gg"))),
    );
    all.extend(
        [Overruled::Board, Overruled::Clock, Overruled::Side, Overruled::First]
            .map(Event::Overruled),
    );
    all.extend([Goodbye::Stopping, Goodbye::Replaced, Goodbye::Malformed].map(Event::Goodbye));
    let presences = [Presence::Away(Duration::from_secs(60)), Presence::Absent, Presence::Left];
    all.extend(presences.map(|presence| Event::Presence(Mark::O, presence)));
    let reasons = {
        use Reason::*;
        [Line, FullBoard, Agreement, Resignation, Departure, Time, Absence, Forfeit]
    };
    all.extend(reasons.map(|reason| Event::Ended(Ending { winner: Some(Mark::O), reason })));
    let limits = {
        use Limit::*;
        [
            Connections,
            ConnectionsPerAddress,
            GreetTime,
            MessageSize,
            Rate,
            Queue,
            Rooms,
            Watchers,
            Joins,
            Chat,
        ]
    };
    all.extend(limits.map(|limit| Event::Goodbye(Goodbye::Limit(limit(9)))));
    let illegal =
        [MoveError::Finished, MoveError::OffBoard(Cell::A1), MoveError::Taken(Cell::A1, Mark::O)];
    all.extend(illegal.map(Refusal::Move).map(Event::Refused));
    let refusals = {
        use Refusal::*;
        [
            NotYourTurn,
            Stale,
            NoGame,
            Watching,
            GameOver,
            GameNotOver,
            NothingToUndo,
            NoOffer,
            AlreadyOffered(Offer::Draw),
            OpponentLeft,
            NothingToClaim,
            TooSoonToClaim(9),
            UnknownSeat,
            UnknownGame(GameId(5)),
            BoardTooBig,
            StartFinished,
            StartNeedsConsent,
            Limit(super::Limit::Rooms(9)),
            Unsupported,
        ]
    };
    all.extend(refusals.map(Event::Refused));
    all
}

/// What version 2 adds.
fn requests_2() -> Vec<Request> {
    let take = Join { pairing: Pairing::Seek(SeekId(3)), ..Join::new(Token([7; 16])) };
    vec![
        Request::Directions,
        Request::Password(parsed("open sesame"), Some(Token([7; 16]))),
        Request::InPerson,
        Request::Browse,
        Request::Mute(true),
        Request::AskForSeat(take.token),
        Request::Join(Box::new(take)),
        Request::Propose(Rules::GOMOKU, Some(parsed("3+2"))),
        Request::Offer(Offer::Seat),
    ]
}

fn events_2() -> Vec<Event> {
    let directions = |address, page| {
        Event::Directions(Box::new(Directions { address: Some(parsed(address)), page: Some(page) }))
    };
    let seek = Seek {
        id: SeekId(3),
        name: parsed("Cy"),
        rules: Rules::GOMOKU,
        clock: Some(parsed("1+0")),
    };
    let names = PerMark { x: parsed("Ada"), o: parsed("Bo") };
    let games = vec![Listing { id: GameId(5), rules: Rules::CLASSIC, names, moves: 3 }];
    let mut all = vec![
        Event::Admitted,
        Event::Lobby(Lobby { seeks: vec![seek], games }.into(), Some(SeekId(3))),
        Event::Idle(Mark::X, Duration::from_secs(30)),
        Event::Muted(true),
        Event::Notice(parsed("five more minutes")),
        Event::Offered(Mark::X, Offer::Proposal),
        Event::Proposed(Rules::GOMOKU, None),
        Event::Declined(Mark::O, Offer::Seat),
        Event::Goodbye(Goodbye::Removed),
        Event::Goodbye(Goodbye::Banned(9)),
        directions("192.0.2.1:4000", Page::Port(4001)),
        directions("[2001:db8::1]:4000", Page::At(parsed("https://example.org/ttt"))),
    ];
    let limits = [Limit::Offers, Limit::Waiting, Limit::Passwords];
    all.extend(limits.map(|limit| Event::Refused(Refusal::Limit(limit(9)))));
    let refusals = {
        use Refusal::*;
        [PasswordNeeded, WrongPassword, UnknownSeek, Muted, OpponentTooOld, NoEmptySeat]
    };
    all.extend(refusals.map(Event::Refused));
    all
}

/// What version 3 adds.
fn requests_3() -> Vec<Request> {
    let terms = Some((Rules::GOMOKU, Some(parsed("3+2"))));
    vec![
        Request::Answer(OpenOffer { offer: Offer::Proposal, terms, opening: Opening::Even }, true),
        Request::Seen,
        Errand::SignIn { code: parsed("bako-rimu-tesa-lovi-nade-fusi"), is_typed: true }.into(),
        Request::Join(Box::new(Join { pairing: Pairing::Untimed, ..Join::new(Token([7; 16])) })),
        Request::joining(
            Join::new(Token([7; 16])),
            Extras { opening: Opening::Swap2, is_rated: true },
        ),
        Request::ProposeWith(Rules::QUICK, None, Opening::Even),
        Request::Propose(Rules::STANDARD, None),
        Request::Take { step: 3, mark: Mark::O },
    ]
}

fn events_3() -> Vec<Event> {
    let mut all = vec![
        Event::Details(Details::default().into()),
        Bulletin::Outside.into(),
        Event::Presence(Mark::X, Presence::Elsewhere),
        Event::Ended(Ending { winner: None, reason: Reason::CalledOff }),
        Event::Goodbye(Goodbye::SignedOut),
        Event::Goodbye(Goodbye::Suspended),
    ];
    let limits = [Limit::Games, Limit::NewPlayers, Limit::Codes];
    all.extend(limits.map(|limit| Event::Refused(Refusal::Limit(limit(9)))));
    let refusals = {
        use Refusal::*;
        [
            OfferChanged,
            UnknownCode,
            CodeReplaced,
            NotAPlayer,
            CannotWait,
            NotYourGame,
            DoorClosed,
            Silenced,
            OpponentExcused,
            NoSwap2,
            NoEvenStart(Rules::CLASSIC),
            TwoStarts,
            MustPick,
            NothingToPick,
            TooOld,
            Tournament(TournamentRefusal::NoUndo),
        ]
    };
    all.extend(refusals.map(Event::Refused));
    all.push(Event::Took(Mark::O));
    all
}

#[test]
fn a_players_message_from_a_later_release_is_read_as_far_as_it_is_known() {
    let read = |json| serde_json::from_str::<Errand>(json).unwrap();
    assert_eq!(read(r#"{"kind":"open","room":3,"as":"x"}"#), Errand::Open { room: GameId(3) });
    assert_eq!(read(r#"{"kind":"enter","tournament":"cup"}"#), Errand::Unknown);
}

fn bytes_of<T: Serialize>(messages: &[T]) -> BytesMut {
    let mut bytes = BytesMut::new();
    messages.iter().for_each(|message| encode(message, &mut bytes).unwrap());
    bytes
}

fn hex_lines<T: Serialize>(messages: &[T]) -> String {
    let line = |message| {
        bytes_of(&[message]).iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n"
    };
    messages.iter().map(line).collect()
}

#[test]
fn version_1_keeps_its_bytes() {
    assert!(hex_lines(&requests()).lines().eq(include_str!("golden/requests-1.hex").lines()));
    assert!(hex_lines(&events()).lines().eq(include_str!("golden/events-1.hex").lines()));
    assert_eq!(hex_lines(&[Request::Move { step: 4, cell: parsed("b2") }]), "00050504026232\n");
    assert_eq!(&hello(1), b"\0ttt\0\x01");
    assert!(requests().iter().all(|request| request.since() == 1));
    assert!(events().into_iter().all(|event| event.clone().for_version(1) == Some(event)));
}

#[test]
fn version_2_keeps_its_bytes() {
    let (requests, events) = (hex_lines(&requests_2()), hex_lines(&events_2()));
    assert!(requests.lines().eq(include_str!("golden/requests-2.hex").lines()), "\n{requests}");
    assert!(events.lines().eq(include_str!("golden/events-2.hex").lines()), "\n{events}");
    assert!(requests_2().iter().all(|request| request.since() == 2));
    survives_every_split(&requests_2());
    survives_every_split(&events_2());
}

#[test]
fn version_3_keeps_its_bytes() {
    let (requests, events) = (hex_lines(&requests_3()), hex_lines(&events_3()));
    assert!(requests.lines().eq(include_str!("golden/requests-3.hex").lines()), "\n{requests}");
    assert!(events.lines().eq(include_str!("golden/events-3.hex").lines()), "\n{events}");
    assert!(greeting().starts_with("ttt 3 "));
    assert!(requests_3().iter().all(|request| request.since() == 3));
    survives_every_split(&requests_3());
    survives_every_split(&events_3());
}

#[test]
fn version_2_is_told_all_that_it_has_and_nothing_newer() {
    for event in events().into_iter().chain(events_2()) {
        assert_eq!(event.clone().for_version(2), Some(event));
    }
    assert!(events_3().into_iter().all(|event| event.clone().for_version(2) != Some(event)));
}

#[test]
fn version_1_is_told_only_kinds_that_it_has() {
    // Up to three bytes name the event, and the variants inside it that could be new.
    let kind = |event: &Event| match event {
        Event::Said(..) => vec![],
        Event::Refused(Refusal::Limit(limit)) => {
            bytes_of(&[Event::Goodbye(Goodbye::Limit(*limit))])[2..5].to_vec()
        }
        Event::Offered(_, offer) | Event::Declined(_, offer) => {
            vec![(Request::Offer(*offer).since() == 1).into()]
        }
        _ => bytes_of(&[event]).iter().skip(2).take(3).copied().collect(),
    };
    let known: Vec<_> = events().iter().map(kind).collect();
    for told in events_2().into_iter().filter_map(|event| event.for_version(1)) {
        assert!(known.contains(&kind(&told)), "{told:?}");
    }
}

fn survives_every_split<T: Serialize + DeserializeOwned + PartialEq + Debug>(messages: &[T]) {
    let bytes = bytes_of(messages);
    for split in 0..=bytes.len() {
        let (mut input, mut read) = (BytesMut::new(), Vec::<T>::new());
        for part in [&bytes[..split], &bytes[split..]] {
            input.extend_from_slice(part);
            read.extend(std::iter::from_fn(|| decode(&mut input, MAX_FRAME).unwrap()));
        }
        assert_eq!(read, messages);
    }
}

#[test]
fn messages_survive_every_split_of_their_bytes() {
    survives_every_split(&requests());
    survives_every_split(&events());
}

#[test]
fn bad_frames_are_refused() {
    let error = |bytes: &[u8]| decode::<Request>(&mut BytesMut::from(bytes), 100).unwrap_err();
    assert_eq!(error(&[0, 101]), FrameError::TooLong { length: 101, limit: 100 });
    for malformed in [&b"\0\0"[..], b"\0\x02\x06\0", b"\0\x01\x63", b"\0\x07\x05\0\x04a101"] {
        assert!(matches!(error(malformed), FrameError::Malformed(_)));
    }
}

#[test]
fn only_an_event_of_an_unknown_kind_is_passed_over() {
    let last_kind = events_3().iter().map(|event| bytes_of(&[event])[2]).max().unwrap();
    let read = |kind| decode_event(&mut BytesMut::from(&[0, 3, kind, 99, 99, 0, 2, 0, 7][..]));
    assert_eq!(read(last_kind + 1), Ok(Some(Event::Pong(7))));
    assert!(read(last_kind).is_err());
}

#[test]
fn a_message_too_long_to_frame_writes_nothing() {
    let mut output = BytesMut::from(&b"kept"[..]);
    assert!(matches!(encode(&vec![0u8; MAX_FRAME], &mut output), Err(FrameError::TooLong { .. })));
    assert_eq!(&output[..], b"kept");
}

#[test]
fn both_ends_agree_on_the_lower_version() {
    assert_eq!(read_greeting("ttt 7 anything"), Ok(VERSION));
    assert_eq!(read_hello(hello(7)), Some(VERSION));
    assert_eq!(read_hello(hello(0)), None);
    assert_eq!(read_greeting("SSH-2.0-OpenSSH"), Err(GreetingError::Stranger));
    assert_eq!(read_greeting("Error: full\x1b\r\n"), Err(GreetingError::Refused("full".into())));
}

/// Whatever decodes can be sent on, and means the same.
fn decodes_soundly<T: Serialize + DeserializeOwned + PartialEq + Debug>(mut bytes: BytesMut) {
    if let Ok(Some(message)) = decode::<T>(&mut bytes, MAX_FRAME) {
        assert_eq!(decode(&mut bytes_of(&[&message]), MAX_FRAME), Ok(Some(message)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]

    #[test]
    fn arbitrary_bytes_decode_soundly_or_not_at_all(variant in 0..20u8, body in prop::collection::vec(any::<u8>(), 0..12)) {
        let frame: BytesMut = [0, body.len() as u8 + 1, variant].iter().chain(&body).collect();
        decodes_soundly::<Request>(frame.clone());
        decodes_soundly::<Event>(frame);
    }

    #[test]
    fn damaged_messages_decode_soundly_or_not_at_all(pick: prop::sample::Index, at: prop::sample::Index, byte: u8) {
        let damaged = |mut frame: BytesMut| {
            *at.get_mut(&mut frame) = byte;
            frame
        };
        decodes_soundly::<Request>(damaged(bytes_of(&[pick.get(&requests())])));
        decodes_soundly::<Event>(damaged(bytes_of(&[pick.get(&events())])));
    }
}
