//! A hall, and people who type at it in line mode's words.

use std::collections::BTreeMap;
use std::mem::take;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::board::{Mark, Position, Rules, Step};
use ttt_protocol::scene::{Dialogue, Reply, Scene};
use ttt_protocol::text::{Face, Task};
use ttt_protocol::wire::club::{Errand, PlayerCode};
use ttt_protocol::wire::{Event, Join, Pairing, Request, Table, Token};

use crate::Settings;
use crate::hall::records::Date;
use crate::hall::{
    BotRequest, Caller, CallerKind, Change, ConnectionId, Effect, Hall, Input, Legacy, Receipt,
    SavedRoom, Turn,
};
use crate::store::Store;

/// The date on which every stage begins.
const FIRST_DATE: Date = 1_700_000_000;

/// People are numbered from 0, and come into being when they are first named.
pub(crate) struct Stage {
    pub(super) hall: Hall,
    pub(crate) store: Store,
    start: Instant,
    pub(super) now: Instant,
    pub(super) people: BTreeMap<u8, Person>,
    pub(super) bot_requests: Vec<BotRequest>,
    /// The boards on which an even start is being sought.
    pub(super) searches: Vec<Rules>,
    starts_found: usize,
    pub(crate) changes: Vec<Change>,
    /// Where new connections come from.
    pub(super) address: Option<IpAddr>,
    pub(super) kind: CallerKind,
    pub(super) version: u16,
    connections: u64,
}

pub(super) struct Person {
    pub(super) connection: ConnectionId,
    pub(super) version: u16,
    pub(super) dialogue: Dialogue,
    /// What they sign in with on each connection, if they are a player.
    pub(super) code: Option<PlayerCode>,
    heard: Vec<String>,
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self::with(Settings::default())
    }

    pub(super) fn with(settings: Settings) -> Self {
        Self::on(settings, Store::in_memory().unwrap())
    }

    pub(crate) fn on(settings: Settings, store: Store) -> Self {
        let now = Instant::now();
        let open = |records: &dyn crate::hall::records::Records| {
            let turn = &mut Turn { now, records, effects: &mut Vec::new() };
            Hall::new(Arc::new(settings), store.legacy().unwrap(), turn)
        };
        Self {
            hall: store.turn(FIRST_DATE, open).unwrap(),
            store,
            start: now,
            now,
            people: BTreeMap::new(),
            bot_requests: Vec::new(),
            searches: Vec::new(),
            starts_found: 0,
            changes: Vec::new(),
            address: None,
            kind: CallerKind::Client,
            version: ttt_protocol::wire::VERSION,
            connections: 0,
        }
    }

    /// Person 0 as X and person 1 as O, after 0 has typed `setup`, with nothing heard yet.
    pub(super) fn pair(setup: &str) -> Self {
        let mut stage = Self::new();
        stage.types(0, setup);
        stage.types(0, "play");
        stage.types(1, "play");
        stage.forget();
        stage
    }

    pub(super) fn person(&mut self, who: u8) -> &mut Person {
        if !self.people.contains_key(&who) {
            let name = format!("P{who}").parse().unwrap();
            let join = Join { name, ..Join::new(Token([who; 16])) };
            let person = Person {
                connection: self.connect(self.version),
                version: self.version,
                dialogue: Dialogue::new(Face::Plain, join),
                code: None,
                heard: Vec::new(),
            };
            self.people.insert(who, person);
        }
        self.people.get_mut(&who).unwrap()
    }

    /// Makes person `who` a device of the player with this number. They are named when they first play.
    pub(crate) fn signs_in(&mut self, who: u8, player: u8) {
        let vowel = |digit: u8| char::from(b"aeiou"[usize::from(digit % 5)]);
        let [a, b, c, d] = [player, player / 5, player / 25, player / 125].map(vowel);
        let code: PlayerCode = format!("b{a}b{b}-b{c}b{d}-baba-baba-baba-baba").parse().unwrap();
        self.person(who).code = Some(code.clone());
        self.sends(who, Errand::SignIn { code, is_typed: false }.into());
    }

    /// Persons 0 and 1 as players in room "tea", after 0 has typed `setup`, with nothing heard yet.
    pub(super) fn friends(setup: &str) -> Self {
        let mut stage = Self::new();
        (0..2).for_each(|who| stage.signs_in(who, who));
        stage.types(0, setup);
        (0..2).for_each(|who| stage.types(who, "room tea"));
        stage.forget();
        stage
    }

    /// Types lines, which are separated by semicolons.
    pub(crate) fn types(&mut self, who: u8, lines: &str) {
        for line in lines.split(';').filter(|line| !line.is_empty()) {
            let now = self.now;
            match self.person(who).dialogue.respond(line, now) {
                Reply::Send(request) => self.sends(who, request),
                Reply::Quit => self.sends(who, Request::Leave),
                Reply::Say(lines) => self.person(who).heard.extend(lines),
                // A guest's `continue` looks on this machine.
                Reply::Task(Task::Recall(_)) => {}
                Reply::Task(task) => panic!("{task:?}"),
            }
        }
    }

    pub(super) fn sends(&mut self, who: u8, request: Request) {
        let &mut Person { connection, version, .. } = self.person(who);
        if let Some(request) = request.for_version(version) {
            self.input(Input::Request(connection, request));
        }
    }

    pub(super) fn joins(&mut self, who: u8, pairing: Pairing) {
        let join = Join { pairing, ..self.person(who).dialogue.join.clone() };
        self.sends(who, Request::Join(Box::new(join)));
    }

    /// Persons 0 and 1 play these cells, each when it is their turn.
    pub(crate) fn plays(&mut self, cells: &str) {
        for cell in cells.split(' ') {
            let who = u8::from(!self.table(0).wants_move());
            self.types(who, cell);
        }
    }

    pub(crate) fn drops(&mut self, who: u8) {
        let connection = self.person(who).connection;
        self.input(Input::Disconnected(connection));
    }

    /// Gives a person a new connection, and returns the old one, which stays as it is.
    pub(super) fn redials(&mut self, who: u8) -> ConnectionId {
        let version = self.person(who).version;
        let connection = self.connect(version);
        let old = std::mem::replace(&mut self.person(who).connection, connection);
        if let Some(code) = self.person(who).code.clone() {
            self.sends(who, Errand::SignIn { code, is_typed: false }.into());
        }
        old
    }

    pub(super) fn resumes(&mut self, who: u8) -> ConnectionId {
        let old = self.redials(who);
        let token = self.person(who).dialogue.join.token;
        self.sends(who, Request::Resume(token));
        old
    }

    /// Lets time pass, waking the hall at each of its deadlines.
    pub(crate) fn waits(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        while let Some(deadline) = self.hall.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.turn(|hall, turn| hall.wake(turn));
        }
        self.now = end;
    }

    /// Lets days pass, with a sweep at the end.
    pub(super) fn waits_days(&mut self, days: f64) {
        self.waits(days * 24.0 * 3600.0);
        self.input(Input::Sweep);
        self.waits(10.0);
    }

    /// Kills the server, and starts it again this many seconds later.
    pub(super) fn restarts(&mut self, downtime: u64) {
        self.now += Duration::from_secs(downtime);
        self.bot_requests.clear();
        self.searches.clear();
        // A store in memory keeps no single moves.
        let legacy = Legacy { rooms: self.saved(), ..self.store.legacy().unwrap() };
        self.turn(|hall, turn| *hall = Hall::new(hall.settings.clone(), legacy, turn));
    }

    /// The rooms in memory, as the store should have them.
    pub(crate) fn saved(&self) -> Vec<SavedRoom> {
        self.hall.state.rooms.newest_first().rev().map(|room| room.saved()).collect()
    }

    /// The bot answers its oldest question with the first empty cell. In swap2 it takes X.
    pub(super) fn bot_moves(&mut self) {
        let BotRequest { room, step, position, is_picking, .. } = self.bot_requests.remove(0);
        let (marks, cells) =
            (position.board().marks().iter().flatten().count(), position.legal_moves());
        let steps = match marks {
            3.. if is_picking => vec![Step::Take(Mark::X)],
            _ => cells.take(if is_picking { 3 - marks } else { 1 }).map(Step::Place).collect(),
        };
        self.input(Input::BotMoved { room, step, steps });
    }

    /// Each search ends with a start of one mark, another each time. 3x3 has none.
    pub(super) fn finds_starts(&mut self) {
        for rules in take(&mut self.searches) {
            self.starts_found += 1;
            let cell =
                rules.cell_at(self.starts_found % rules.area()).filter(|_| rules != Rules::CLASSIC);
            let start = cell.map(|cell| Position::empty(rules, Mark::X).after(cell).unwrap());
            self.input(Input::StartFound(rules, start));
        }
    }

    pub(super) fn scene(&mut self, who: u8) -> Scene {
        let now = self.now;
        self.person(who).dialogue.scene(now)
    }

    pub(crate) fn table(&mut self, who: u8) -> Table {
        self.person(who).dialogue.view().table().unwrap().clone()
    }

    /// The lines that a person has been told since this was last asked.
    pub(crate) fn heard(&mut self, who: u8) -> Vec<String> {
        take(&mut self.person(who).heard)
    }

    /// Asserts that one of those lines starts with `start`.
    #[track_caller]
    pub(super) fn hears(&mut self, who: u8, start: &str) {
        let heard = self.heard(who);
        assert!(heard.iter().any(|line| line.starts_with(start)), "no {start:?} in {heard:#?}");
    }

    #[track_caller]
    pub(super) fn hears_nothing(&mut self, who: u8) {
        assert_eq!(self.heard(who), [""; 0]);
    }

    pub(super) fn forget(&mut self) {
        self.people.values_mut().for_each(|person| person.heard.clear());
    }

    pub(super) fn input(&mut self, input: Input) {
        self.turn(|hall, turn| hall.handle(input, turn));
    }

    pub(super) fn orders(&mut self, order: serde_json::Value) -> Receipt {
        self.turn(|hall, turn| hall.obey_host(serde_json::from_value(order).unwrap(), turn))
    }

    pub(super) fn overview(&mut self, search: &str) -> serde_json::Value {
        serde_json::to_value(self.turn(|hall, turn| hall.overview(search, turn))).unwrap()
    }

    fn turn<T>(&mut self, act: impl FnOnce(&mut Hall, &mut Turn<'_>) -> T) -> T {
        let (now, mut effects) = (self.now, Vec::new());
        let date = FIRST_DATE + (now - self.start).as_secs() as Date;
        let turn = self.store.turn(date, |records| {
            act(&mut self.hall, &mut Turn { now, records, effects: &mut effects })
        });
        self.deliver(effects);
        turn.unwrap()
    }

    fn connect(&mut self, version: u16) -> ConnectionId {
        self.connections += 1;
        self.input(Input::Connected(
            ConnectionId(self.connections),
            Caller { address: self.address, kind: self.kind, version },
        ));
        if version >= 3 {
            self.input(Input::Request(
                ConnectionId(self.connections),
                Errand::Greet { is_engine: false }.into(),
            ));
        }
        ConnectionId(self.connections)
    }

    fn deliver(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(to, event) => self.tell(to, &event),
                Effect::Store(change) => self.changes.push(change),
                Effect::AskBot(request) => self.bot_requests.push(*request),
                Effect::FindStart(rules) => self.searches.push(rules),
            }
        }
    }

    fn tell(&mut self, to: ConnectionId, event: &Event) {
        if let Some(person) = self.people.values_mut().find(|person| person.connection == to)
            && let Some(event) = event.clone().for_version(person.version)
        {
            let lines = person.dialogue.hear(&event, self.now).lines;
            person.heard.extend(lines.iter().map(ToString::to_string));
        }
    }
}
