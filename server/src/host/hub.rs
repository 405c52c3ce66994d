//! The one loop that owns the hall: drain the inputs, commit their changes, then send the events.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver};
use tokio::sync::{oneshot, watch};
use tokio::task::yield_now;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until, timeout};
use ttt_protocol::wire::{Event, Goodbye};

use super::admission::Door;
use super::bots::Bots;
use super::inbox::{HostAnswer, HubHandle, Message};
use super::outbox::Outbox;
use super::uptime::Uptime;
use crate::Settings;
use crate::hall::{Change, ConnectionId, Counts, Effect, Hall, Input, SavedRoom, Turn};
use crate::store::{Store, StoreError, today};

/// Inputs in one transaction at most; also how many may wait before connections stop reading.
const BATCH: usize = 1024;
/// With this many connections, the loop turns at most once a tick.
const CROWD: usize = 200;
/// A longer tick makes a move cheaper, and its delay longer.
const TICK: Duration = Duration::from_micros(1500);
/// How often the hall looks for games that have waited too long.
const SWEEP: Duration = Duration::from_secs(60 * 60);
/// How long goodbyes get to leave when the server stops.
const GOODBYE_TIME: Duration = Duration::from_millis(500);

pub(super) struct Hub {
    hall: Hall,
    store: Store,
    bots: Bots,
    door: Arc<Door>,
    inbox: Receiver<Message>,
    outboxes: HashMap<ConnectionId, Outbox>,
    counts: watch::Sender<Counts>,
    max_queue: u32,
    is_stopping: bool,
    effects: Vec<Effect>,
    uptime: Uptime,
}

impl Hub {
    pub(super) fn new(
        settings: Arc<Settings>,
        store: Option<Store>,
        room: Option<SavedRoom>,
    ) -> Result<(Self, HubHandle), StoreError> {
        let (sender, inbox) = mpsc::channel(BATCH);
        let store = store.map_or_else(Store::in_memory, Ok)?;
        let mut legacy = store.legacy()?;
        if !legacy.rooms.is_empty() {
            tracing::info!(rooms = legacy.rooms.len(), "restored");
        }
        legacy.rooms.extend(room);
        let door = Arc::new(Door::new(settings.clone()));
        legacy.bans.iter().for_each(|&(address, time)| door.ban(address, time));
        let (uptime, mut effects) = (Uptime::start(), Vec::new());
        let bots = Bots::start(&settings, &sender)?;
        let max_queue = settings.max_queue.get();
        let hall = store.turn(today(), |records| {
            let turn = &mut Turn { now: uptime.now(), records, effects: &mut effects };
            Hall::new(settings.clone(), legacy, turn)
        })?;
        let (counts, shown) = watch::channel(hall.counts());
        let addresses = Default::default();
        let hub = Self {
            hall,
            store,
            bots,
            door: door.clone(),
            inbox,
            outboxes: HashMap::new(),
            counts,
            max_queue,
            is_stopping: false,
            effects,
            uptime,
        };
        Ok((hub, HubHandle { inbox: sender, settings, counts: shown, door, addresses }))
    }

    pub(super) async fn run(mut self) -> Result<(), StoreError> {
        let (mut alarm, mut batch) = (pin!(sleep_until(Instant::now())), Vec::new());
        let mut sweeps = interval(SWEEP);
        sweeps.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.carry_out();
        while !self.is_stopping {
            let deadline = self.uptime.plan(self.hall.deadline());
            if let Some(deadline) = deadline.filter(|&deadline| deadline != alarm.deadline()) {
                alarm.as_mut().reset(deadline);
            }
            tokio::select! {
                biased;
                _ = self.inbox.recv_many(&mut batch, BATCH) => {}
                () = &mut alarm, if deadline.is_some() => {}
                _ = sweeps.tick() => batch.push(Message::Input(Input::Sweep)),
            }
            self.gather(&mut batch).await;
            if self.uptime.turn() {
                batch.insert(0, Message::Input(Input::Stalled));
            }
            self.take(batch.drain(..))?;
        }
        self.take([Message::Input(Input::Stopping)])?;
        self.say_goodbye().await;
        Ok(())
    }

    /// Lets the connections run for as long as they add to `batch`. A commit costs more than a move,
    /// so on a busy server many moves share one, and on a quiet one no move waits.
    async fn gather(&mut self, batch: &mut Vec<Message>) {
        if self.outboxes.len() >= CROWD {
            // The last turn's events go out first.
            yield_now().await;
            // The whole thread sleeps on purpose. Tokio's timers count only whole milliseconds,
            // and would let every packet wake it.
            std::thread::sleep(TICK.saturating_sub(self.uptime.last_turn().elapsed()));
        }
        while batch.len() < BATCH {
            yield_now().await;
            if self.inbox.is_empty() {
                return;
            }
            self.inbox.recv_many(batch, BATCH - batch.len()).await;
        }
    }

    /// Gives the hall a batch of messages, commits what it changed, and only then lets anyone know.
    fn take(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), StoreError> {
        let mut answers: Vec<(oneshot::Sender<HostAnswer>, HostAnswer)> = Vec::new();
        self.store.turn(today(), |records| {
            let turn = &mut Turn { now: self.uptime.now(), records, effects: &mut self.effects };
            self.hall.wake(turn);
            for message in messages {
                match message {
                    Message::Open(connection, caller, outbox) => {
                        self.outboxes.insert(connection, outbox);
                        self.hall.handle(Input::Connected(connection, caller), turn);
                    }
                    Message::Input(input) => {
                        if let Input::Disconnected(connection) = input {
                            self.outboxes.remove(&connection);
                        }
                        self.hall.handle(input, turn);
                    }
                    Message::Host { order, search, answer } => {
                        let receipt = order.map(|order| self.hall.obey_host(order, turn));
                        answers.push((answer, (receipt, self.hall.overview(&search, turn))));
                    }
                    Message::Stop => self.is_stopping = true,
                }
            }
        })?;
        self.carry_out();
        answers.into_iter().for_each(|(to, answer)| drop(to.send(answer)));
        Ok(())
    }

    fn carry_out(&mut self) {
        self.counts.send_replace(self.hall.counts());
        for effect in self.effects.drain(..) {
            match effect {
                Effect::Send(to, event) => {
                    if let Some(outbox) = self.outboxes.get(&to) {
                        outbox.push(event, self.max_queue);
                    }
                }
                Effect::Store(Change::Banned(address, time)) => self.door.ban(address, time),
                Effect::Store(change) => log(&change),
                Effect::AskBot(request) => self.bots.ask(request),
                Effect::FindStart(rules) => self.bots.find_start(rules),
            }
        }
    }

    async fn say_goodbye(&mut self) {
        self.outboxes
            .values()
            .for_each(|outbox| outbox.push(Event::Goodbye(Goodbye::Stopping), self.max_queue));
        let all_told = async {
            while !self.outboxes.is_empty() {
                if let Some(Message::Input(Input::Disconnected(connection))) =
                    self.inbox.recv().await
                {
                    self.outboxes.remove(&connection);
                }
            }
        };
        let _ = timeout(GOODBYE_TIME, all_told).await;
    }
}

/// Names are logged in quotes, so that none can pass for a field.
fn log(change: &Change) {
    match change {
        Change::Began(room) => {
            let (x, o) = (room.setup.seats.x.name.as_str(), room.setup.seats.o.name.as_str());
            tracing::info!(room = room.id.0, board = %room.game.rules(), x, o, "game started");
        }
        Change::Archived(room, record) => {
            let result = record.result.map(tracing::field::debug);
            let reason = record.reason.as_deref().unwrap_or("unfinished");
            tracing::info!(room = room.0, result, reason, moves = record.moves.len(), "game ended");
        }
        _ => {}
    }
}
