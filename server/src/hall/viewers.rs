//! Keeps the lobby and "your games" live for those who look at them, at a cost that does not grow
//! with their number.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::wire::club::{Bulletin, LobbyNotes, PlayerId};
use ttt_protocol::wire::{self, Details, Event, VERSION};

use super::effect::Context;
use super::room::Room;
use super::{ConnectionId, State};

/// The most seeks, and the most games, that are shown.
const SHOWN: usize = 20;
/// At most this many are told of changes in each turn. A crowd hears later, and costs no more.
const TOLD_A_TURN: usize = 100;
/// The same for players whose games have changed, each of whom takes some reading.
const PLAYERS_A_TURN: usize = 10;
const TURN: Duration = Duration::from_millis(250);

type LobbyView = (Arc<wire::Lobby>, LobbyNotes);

#[derive(Default)]
pub(super) struct Viewers {
    all: BTreeSet<ConnectionId>,
    /// Those who have yet to be told of a change.
    behind: VecDeque<ConnectionId>,
    /// The lobby as it stood when they fell behind, if all who look have seen at least that.
    known: Option<LobbyView>,
    /// Those who have yet to be told of a change to their games.
    players_behind: VecDeque<PlayerId>,
    pub(super) next_turn: Option<Instant>,
}

impl Viewers {
    pub(super) fn remove(&mut self, connection: ConnectionId) {
        self.all.remove(&connection);
    }

    pub(super) fn expect_games(&mut self, player: PlayerId, now: Instant) {
        if !self.players_behind.contains(&player) {
            self.players_behind.push_back(player);
        }
        self.next_turn.get_or_insert(now + TURN);
    }

    /// Notes that the lobby may have changed.
    pub(super) fn expect_change(&mut self, now: Instant) {
        if !self.all.is_empty() {
            self.next_turn.get_or_insert(now + TURN);
        }
    }
}

impl State {
    /// Tells `connection` the lobby now, and whenever it changes.
    pub(super) fn browse(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        let lobby = self.lobby_now();
        if self.viewers.all.is_empty() {
            self.viewers.known = Some(lobby.clone());
        }
        // Otherwise a change that is undone within a turn would stay on this one's screen.
        self.viewers.known.take_if(|known| *known != lobby);
        self.viewers.all.insert(connection);
        self.tell_ratings(connection, context);
        self.tell_lobby(connection, &lobby, context);
    }

    pub(super) fn update_viewers(&mut self, context: &mut Context<'_>) {
        if self.viewers.next_turn.take_if(|turn| *turn <= context.now).is_none() {
            return;
        }
        for _ in 0..PLAYERS_A_TURN {
            let Some(player) = self.viewers.players_behind.pop_front() else { break };
            self.tell_games(player, context);
        }
        let (lobby, viewers) = (self.lobby_now(), &mut self.viewers);
        viewers.known.take_if(|known| *known != lobby);
        if viewers.behind.is_empty() && viewers.known.is_none() {
            viewers.behind.extend(&viewers.all);
            viewers.known = Some(lobby.clone());
        }
        let told = Vec::from_iter(viewers.behind.drain(..viewers.behind.len().min(TOLD_A_TURN)));
        if viewers.behind.len() + viewers.players_behind.len() > 0 || viewers.known.is_none() {
            viewers.next_turn = Some(context.now + TURN);
        }
        for connection in
            told.into_iter().filter(|connection| self.viewers.all.contains(connection))
        {
            self.tell_lobby(connection, &lobby, context);
        }
    }

    fn lobby_now(&self) -> LobbyView {
        let games = Vec::from_iter(self.rooms.listed(VERSION).take(SHOWN));
        let (seeks, seek_notes) = self.lobby.seeks().take(SHOWN).unzip();
        let further_devices: usize = self.players.values().map(|it| it.devices.len() - 1).sum();
        let notes = LobbyNotes {
            people: self.visitors.len() - further_devices,
            seeks: seek_notes,
            games: games
                .iter()
                .map(|room| (room.id(), room.time_control(), room.opening()))
                .collect(),
        };
        (
            Arc::new(wire::Lobby { seeks, games: games.into_iter().map(Room::listing).collect() }),
            notes,
        )
    }

    fn tell_lobby(&self, to: ConnectionId, (lobby, notes): &LobbyView, context: &mut Context<'_>) {
        let own = self.visitors.get(&to).and_then(|visitor| visitor.seek);
        let version = self.version_of(to);
        let lobby = if version < VERSION {
            Arc::new(shown_to(version, lobby, notes))
        } else {
            lobby.clone()
        };
        context.send(to, Bulletin::Lobby(notes.clone()));
        context.send(to, Event::Lobby(lobby, own));
    }
}

/// The lobby without the games that `version` cannot show.
fn shown_to(version: u16, lobby: &wire::Lobby, notes: &LobbyNotes) -> wire::Lobby {
    let fits = |rules, opening| Details::version_for(rules, opening) <= version;
    let seeks =
        lobby.seeks.iter().zip(&notes.seeks).filter(|(seek, note)| fits(seek.rules, note.opening));
    let games =
        lobby.games.iter().zip(&notes.games).filter(|(game, note)| fits(game.rules, note.2));
    wire::Lobby {
        seeks: seeks.map(|(seek, _)| seek.clone()).collect(),
        games: games.map(|(game, _)| game.clone()).collect(),
    }
}
