//! The one loop that owns the hall: drain the inputs, commit their changes, then send the events.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};
use ttt_protocol::wire::{Event, Goodbye};

use super::admission::Door;
use super::bots::Bots;
use super::inbox::{HubHandle, Message};
use super::outbox::Outbox;
use super::uptime::Uptime;
use crate::Settings;
use crate::hall::{Change, ConnectionId, Counts, Effect, Hall, Input, SavedRoom};
use crate::store::{Store, StoreError};

/// Inputs in one transaction at most; also how many may wait before connections stop reading.
const BATCH: usize = 1024;
/// The least time between commits. A commit costs more than a move, so on a busy server moves
/// wait this long to share one; on a quiet one they don't wait.
const COMMIT_GAP: Duration = Duration::from_millis(2);
/// How long goodbyes get to leave when the server stops.
const GOODBYE_TIME: Duration = Duration::from_millis(500);

pub(super) struct Hub {
    hall: Hall,
    store: Option<Store>,
    bots: Bots,
    door: Arc<Door>,
    inbox: Receiver<Message>,
    outboxes: HashMap<ConnectionId, Outbox>,
    counts: watch::Sender<Counts>,
    max_queue: u32,
    is_stopping: bool,
    effects: Vec<Effect>,
    next_commit: Instant,
    uptime: Uptime,
}

impl Hub {
    pub(super) fn new(
        settings: Arc<Settings>,
        store: Option<Store>,
        room: Option<SavedRoom>,
    ) -> Result<(Self, HubHandle), StoreError> {
        let (sender, inbox) = mpsc::channel(BATCH);
        let mut rooms = store.as_ref().map(Store::rooms).transpose()?.unwrap_or_default();
        if !rooms.is_empty() {
            tracing::info!(rooms = rooms.len(), "restored");
        }
        rooms.extend(room);
        let bans = store.as_ref().map(Store::bans).transpose()?.unwrap_or_default();
        let door = Arc::new(Door::new(settings.clone()));
        bans.iter().for_each(|&(address, time)| door.ban(address, time));
        let (uptime, mut effects) = (Uptime::start(), Vec::new());
        let bots = Bots::start(&settings, &sender)?;
        let max_queue = settings.max_queue.get();
        let mut hall = Hall::new(settings.clone(), rooms, bans, uptime.now(), &mut effects);
        if let Some(store) = &store {
            hall.number_rooms_after(store.last_room()?);
        }
        let (outboxes, is_stopping, next_commit) = (HashMap::new(), false, Instant::now());
        let (counts, shown) = watch::channel(hall.counts());
        let addresses = Default::default();
        let hub = Self {
            hall,
            store,
            bots,
            door: door.clone(),
            inbox,
            outboxes,
            counts,
            max_queue,
            is_stopping,
            effects,
            next_commit,
            uptime,
        };
        Ok((hub, HubHandle { inbox: sender, settings, counts: shown, door, addresses }))
    }

    pub(super) async fn run(mut self) -> Result<(), StoreError> {
        let (mut alarm, mut batch) = (pin!(sleep_until(Instant::now())), Vec::new());
        self.carry_out()?;
        while !self.is_stopping {
            let deadline = self.uptime.plan(self.hall.deadline());
            if let Some(deadline) = deadline.filter(|&deadline| deadline != alarm.deadline()) {
                alarm.as_mut().reset(deadline);
            }
            tokio::select! {
                biased;
                _ = self.inbox.recv_many(&mut batch, BATCH) => {}
                () = &mut alarm, if deadline.is_some() => {}
            }
            if Instant::now() < self.next_commit && batch.len() < BATCH {
                sleep_until(self.next_commit).await;
                batch.extend(
                    std::iter::from_fn(|| self.inbox.try_recv().ok()).take(BATCH - batch.len()),
                );
            }
            let (was_held_up, now) = (self.uptime.turn(), self.uptime.now());
            if was_held_up {
                self.hall.handle(now, Input::Stalled, &mut self.effects);
            }
            self.hall.wake(now, &mut self.effects);
            batch.drain(..).for_each(|message| self.take(message, now));
            self.carry_out()?;
        }
        self.hall.handle(self.uptime.now(), Input::Stopping, &mut self.effects);
        self.carry_out()?;
        self.say_goodbye().await;
        Ok(())
    }

    fn take(&mut self, message: Message, now: std::time::Instant) {
        let input = match message {
            Message::Open(connection, caller, outbox) => {
                self.outboxes.insert(connection, outbox);
                Input::Connected(connection, caller)
            }
            Message::Input(input) => input,
            Message::Look(search, answer) => {
                return drop(answer.send(self.hall.overview(&search, now)));
            }
            Message::Stop => return self.is_stopping = true,
        };
        if let Input::Disconnected(connection) = input {
            self.outboxes.remove(&connection);
        }
        self.hall.handle(now, input, &mut self.effects);
    }

    /// Commits the effects' changes, and only then lets anyone know of them.
    fn carry_out(&mut self) -> Result<(), StoreError> {
        let changes = self.effects.iter().filter_map(|effect| {
            if let Effect::Store(change) = effect { Some(change) } else { None }
        });
        let mut changes = changes.peekable();
        if let (Some(store), Some(_)) = (&mut self.store, changes.peek()) {
            self.next_commit = Instant::now() + COMMIT_GAP;
            store.commit(changes)?;
        }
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
            }
        }
        Ok(())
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
        Change::Changed(_) | Change::Moved { .. } | Change::Closed(_) | Change::Banned(..) => {}
    }
}
