//! Thousands of random histories, with drops, duplicates, time-outs and restarts. Half of them have
//! players, one of whom has several devices.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::board::{Game, Mark, Rules};
use ttt_protocol::scene::Choice;
use ttt_protocol::text::Command;
use ttt_protocol::wire::club::PlayerId;
use ttt_protocol::wire::{
    Event, GameId, Offer, OpenOffer, Pairing, Presence, Reason, Request, Role, Table, Token,
    VERSION,
};

use super::Stage;
use super::stage::Person;
use crate::hall::room::SeatKey;
use crate::hall::{CallerKind, Change, ConnectionId, Input, Place};

const HISTORIES: u64 = 1000;
const STEPS: usize = 80;
const PEOPLE: u8 = 5;
/// The player whose device each person is, in a history that has players.
const PLAYERS: [Option<u8>; PEOPLE as usize] = [Some(0), Some(0), Some(1), Some(2), None];
const LINES: &str = "play,play,bot,room a,room a,room b,watch,watch 1,clock 0.5+1,draw,undo,undo,\
                     rematch,rematch,accept,accept,decline,resign,claim,say hi,quit,lobby,play 1,play 2,\
                     mute,unmute,seat,seat,accept,rematch 3 1+0,rematch 3 off,rematch 3:2";
const PLAYERS_LINES: &str = "later,later,continue,mine,cancel,open 1,open 2,open 3,past,past 1,past 2,\
                             name Ann,name ann,public,say hi,room a,room a,clock off";

struct History {
    stage: Stage,
    rng: Xoshiro256PlusPlus,
    sent: Vec<(ConnectionId, Request)>,
    /// Connections whose people have moved on, unknown to the hall.
    abandoned: Vec<ConnectionId>,
    /// The games in progress, rebuilt from the changes alone.
    stored: HashMap<GameId, Game>,
    /// Each room that a player has had a seat in, and each name that they have had.
    seats: HashSet<(PlayerId, GameId)>,
    names: HashSet<(PlayerId, String)>,
    /// Each choice that has been tried, with whether it was granted.
    judged: HashSet<(&'static str, bool)>,
}

impl History {
    fn act(&mut self) {
        let (stage, rng) = (&mut self.stage, &mut self.rng);
        let who = rng.random_range(0..PEOPLE);
        match rng.random_range(0..100) {
            0..45 => {
                let movers: Vec<u8> = (0..PEOPLE)
                    .filter(|&who| stage.person(who).dialogue.view().wants_move())
                    .collect();
                let person = stage.person(*movers.choose(rng).unwrap_or(&who));
                let cell = Rules::CLASSIC.cell_at(rng.random_range(0..9)).unwrap();
                let step = person.dialogue.view().table().map_or(0, |table| table.step);
                let (from, request) = (person.connection, Request::Move { step, cell });
                self.sent.push((from, request.clone()));
                stage.input(Input::Request(from, request));
            }
            45..51 => {
                let is_asked = |it: &Person| {
                    it.dialogue.view().table().is_some_and(|it| it.offer_received().is_some())
                };
                let asked = stage.people.iter().find(|(_, person)| is_asked(person));
                let who = asked.map_or(who, |(&asked, _)| asked);
                self.try_a_choice(who);
            }
            51..59 if stage.person(who).code.is_some() => {
                stage.types(who, PLAYERS_LINES.split(',').collect::<Vec<_>>().choose(rng).unwrap())
            }
            51..75 => stage.types(who, LINES.split(',').collect::<Vec<_>>().choose(rng).unwrap()),
            75..80 if !stage.bot_requests.is_empty() => stage.bot_moves(),
            80..84 => {
                if let Some((from, request)) = self.sent.choose(rng).cloned() {
                    stage.input(Input::Request(from, request));
                }
            }
            84..86 => stage.drops(who),
            // Someone new takes this one's number, without their token.
            86 => {
                stage.drops(who);
                stage.people.remove(&who);
                stage.person(who).dialogue.join.token = Token(rng.random());
                stage.types(who, "room a;seat");
            }
            87..92 => self.abandoned.push(stage.resumes(who)),
            92..94 => self
                .abandoned
                .pop()
                .into_iter()
                .for_each(|old| stage.input(Input::Disconnected(old))),
            94 if rng.random_ratio(1, 3) => stage.waits_days(*[8.0, 31.0].choose(rng).unwrap()),
            94..98 => stage.waits(*[1.0, 20.0, 61.0, 170.0, 700.0].choose(rng).unwrap()),
            98 if rng.random() => stage.joins(who, Pairing::HotSeat),
            98 => {
                let order = serde_json::json!({"remove": stage.person(who).connection});
                stage.orders(order);
            }
            99 => {
                stage.restarts(5);
                (0..PEOPLE).for_each(|who| self.abandoned.push(stage.resumes(who)));
            }
            _ => {}
        }
    }

    /// Takes any choice that is the hall's to grant. It must be granted just if the scene enables it.
    fn try_a_choice(&mut self, who: u8) {
        let (now, stage) = (self.stage.now, &mut self.stage);
        let &mut Person { connection, version, .. } = stage.person(who);
        // An older peer is not told all that the rule needs.
        if version < VERSION
            || !matches!(stage.hall.state.place_of(connection), Some(Place::Room(_)))
        {
            return;
        }
        let offer = *[Offer::Draw, Offer::Undo, Offer::Rematch].choose(&mut self.rng).unwrap();
        let offer = OpenOffer::from(offer);
        let mut choices = {
            use Choice::*;
            vec![Accept(offer), Decline(offer), Claim, Seat, Rematch, Undo, Draw, Resign]
        };
        let dialogue = &stage.person(who).dialogue;
        let enabled = dialogue.scene(now).choices.into_iter().filter(|it| it.is_enabled);
        let enabled = Vec::from_iter(enabled.map(|offering| offering.choice));
        choices.extend(
            enabled.iter().filter(|it| matches!(it, Choice::Accept(_) | Choice::Decline(_))),
        );
        let choice = *choices.choose(&mut self.rng).unwrap();
        let request = match choice.command() {
            Command::Send(request) => request,
            Command::Answer(offer, accepts) => Request::Answer(offer, accepts),
            _ => Request::AskForSeat(dialogue.join.token),
        };
        let table = stage.table(who);
        stage.heard(who);
        stage.sends(who, request);
        let heard = stage.heard(who);
        let is_said = |words: &str| heard.iter().any(|line| line.contains(words));
        // These two causes lie outside the room.
        if !is_said("too old") && !is_said("too many") {
            let is_granted = !is_said("Error: ") && !is_said("Your opponent declines a draw");
            assert_eq!(is_granted, enabled.contains(&choice), "{choice:?} {heard:?} {table:?}");
            self.judged.insert((choice.wording().word, is_granted));
        }
    }

    /// Every game is legal, and is given its result exactly once.
    fn check_changes(&mut self, reasons: &mut HashSet<String>) {
        for change in self.stage.changes.drain(..) {
            match change {
                Change::Began(room) => {
                    let players =
                        Mark::ALL.into_iter().filter_map(|mark| room.setup.seats[mark].player());
                    self.seats.extend(players.map(|player| (player, room.id)));
                    assert!(self.stored.insert(room.id, room.game).is_none());
                }
                Change::Invited(invitation) => {
                    _ = self.seats.insert((invitation.maker, invitation.room))
                }
                Change::Player(profile) => {
                    _ = self.names.insert((profile.id, profile.name.to_string()))
                }
                Change::Changed(room) => {
                    self.stored.entry(room.id).and_modify(|game| *game = room.game);
                }
                Change::Moved { room, cell, .. } => {
                    self.stored.get_mut(&room).unwrap().play(cell).unwrap()
                }
                Change::Archived(room, record) => {
                    assert_eq!(record.game(), Ok(self.stored.remove(&room).unwrap()));
                    reasons.extend(record.reason);
                }
                Change::Closed(room) => assert!(!self.stored.contains_key(&room)),
                _ => {}
            }
        }
    }

    /// Everyone in a room sees just what the hall holds.
    fn check_views(&self) {
        let (state, now) = (&self.stage.hall.state, self.stage.now);
        for person in self.stage.people.values() {
            if let Some(Place::Room(id)) = state.place_of(person.connection) {
                let view = person.dialogue.view();
                let mut seen = view.table().unwrap().clone();
                let mut held = state.rooms.get(id).unwrap().table(seen.role, now);
                for mark in Mark::ALL {
                    assert_eq!(
                        view.time_left(mark, now),
                        held.clocks.map(|clocks| clocks.left[mark])
                    );
                }
                if person.version < VERSION {
                    // It is told the nearest thing that it knows, and of no new name.
                    if held.ending.is_some_and(|it| it.reason == Reason::CalledOff) {
                        assert!(view.is_over());
                        continue;
                    }
                    let told = Event::Started(Box::new(held)).for_version(2);
                    let Some(Event::Started(told)) = told else { panic!() };
                    held = *told;
                    for mark in Mark::ALL {
                        held.players[mark].name = seen.players[mark].name.clone();
                    }
                    // A kind of offer or absence that it lacks can hide, or outlast, an offer that it has.
                    if person.version == 1
                        || state.rooms.get(id).unwrap().members().next().is_some()
                    {
                        (seen.offer, held.offer) = (None, None);
                    }
                }
                assert_eq!(timeless(seen), timeless(held));
            }
        }
    }

    /// Nobody sits in another's seat, plays themselves or watches their own game, and what a player is
    /// shown as their own is their own.
    fn check_ownership(&self) {
        let (stage, state) = (&self.stage, &self.stage.hall.state);
        for room in state.rooms.newest_first() {
            let saved = room.saved();
            let owners = Mark::ALL.map(|mark| saved.setup.seats[mark].player());
            assert!(owners[0].is_none() || owners[0] != owners[1]);
            for connection in room.connections() {
                let player = state.player_of(connection);
                let is_at = |owner| {
                    room.seat_with(SeatKey::Player(owner)).is_some_and(|it| it.has(connection))
                };
                assert!(
                    owners
                        .into_iter()
                        .flatten()
                        .all(|owner| is_at(owner) == (Some(owner) == player))
                );
            }
        }
        for person in stage.people.values() {
            let (Some(player), scene) =
                (state.player_of(person.connection), person.dialogue.scene(stage.now))
            else {
                continue;
            };
            for row in &scene.games {
                let Choice::Open(room) = row.choice else { panic!() };
                assert!(self.seats.contains(&(player, room)), "{row:?}");
            }
            if scene.table.is_some_and(|table| table.past.is_some()) {
                let table = person.dialogue.view().table().unwrap();
                let Role::Player(mark) = table.role else { panic!() };
                assert!(self.names.contains(&(player, table.players[mark].name.to_string())));
            }
        }
    }
}

fn timeless(mut table: Table) -> Table {
    table.clocks = None;
    for player in [&mut table.players.x, &mut table.players.o] {
        if let Presence::Away(grace) = &mut player.presence {
            *grace = Duration::ZERO;
        }
    }
    table
}

#[test]
fn every_game_stays_legal_has_one_result_and_looks_the_same_to_all() {
    let (mut reasons, mut judged) = (HashSet::new(), HashSet::new());
    for seed in 0..HISTORIES {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut history = History {
            stage: Stage::new(),
            rng,
            sent: Vec::new(),
            abandoned: Vec::new(),
            stored: HashMap::new(),
            seats: HashSet::new(),
            names: HashSet::new(),
            judged: HashSet::new(),
        };
        for who in 0..PEOPLE {
            history.stage.version = *[1, 2, 3, 3, 3].choose(&mut history.rng).unwrap();
            let player = PLAYERS[usize::from(who)].filter(|_| seed % 2 == 1);
            if let Some(player) = player {
                history.stage.version = VERSION;
                history.stage.kind =
                    *[CallerKind::Client, CallerKind::Browser].choose(&mut history.rng).unwrap();
                history.stage.signs_in(who, player);
            }
            history.stage.person(who);
            if history.rng.random() {
                history.stage.sends(who, Request::InPerson);
            }
        }
        for _ in 0..STEPS {
            history.act();
            history.check_changes(&mut reasons);
            history.check_views();
            history.check_ownership();
        }
        (0..PEOPLE).for_each(|who| history.stage.drops(who));
        history.abandoned.drain(..).for_each(|old| history.stage.input(Input::Disconnected(old)));
        while !history.stage.bot_requests.is_empty() {
            history.stage.bot_moves();
        }
        history.stage.waits(1200.0);
        assert!(history.stage.hall.state.rooms.is_empty(), "seed {seed}");
        history.stage.waits_days(31.0);
        history.check_changes(&mut reasons);
        judged.extend(history.judged);
        let state = &history.stage.hall.state;
        assert!(
            history.stored.is_empty()
                && state.rooms.is_empty()
                && state.visitors.is_empty()
                && state.players.is_empty()
                && state.on_several_devices.is_empty(),
            "seed {seed}"
        );
    }
    assert_eq!(judged.len(), 2 * 8, "not every choice was both granted and refused: {judged:?}");
    use Reason::*;
    for reason in [Line, FullBoard, Agreement, Resignation, Departure, Time, Absence, CalledOff] {
        assert!(reasons.contains(reason.name()), "no game ended by {reason:?}");
    }
}
