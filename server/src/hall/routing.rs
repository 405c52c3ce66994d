//! Passes each request to the part of the hall that decides it.

use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{Chat, Event, GameId, Refusal, Request};

use super::effect::Context;
use super::room::Room;
use super::{ConnectionId, Place, SecretHash, State};

/// The most games in one listing, which must fit a frame and a screen or two.
const LISTED: usize = 40;

impl State {
    pub(super) fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        // A connection that was replaced may still have had requests on their way.
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        // Before the password, so that a player's guesses can be told from a stranger's.
        let is_sign_in = matches!(request.errand(), Some(Errand::SignIn { .. }));
        match (request, visitor.place) {
            (Request::Ping(number), _) => context.send(from, Event::Pong(number)),
            (Request::InPerson, _) => visitor.is_person = true,
            (Request::Password(password, token), _) => {
                self.try_password(from, &password, token, context)?
            }
            (Request::Leave, _) => self.take_out(from, Room::leave, context),
            _ if !visitor.is_admitted && !is_sign_in => return Err(Refusal::PasswordNeeded),
            (Request::Club(errand), _) => self.run_errand(from, *errand.0, context)?,
            (Request::Browse, _) => self.browse(from, context),
            (Request::Join(join), _) => self.join(from, *join, context)?,
            (Request::Resume(token), _) => {
                self.resume(from, SecretHash::of_token(token), context)?
            }
            (Request::Watch(name, target), _) => self.watch(from, name, &target, context)?,
            (Request::ListGames, _) => {
                let games = self.rooms.listed().take(LISTED).map(Room::listing);
                context.send(from, Event::Games(games.collect()));
            }
            (Request::Say(text), Place::Room(id)) => self.say(from, id, text, context)?,
            (request, Place::Room(id)) => self.request_in_room(from, id, request, context)?,
            // The game that was seen may have closed since.
            (Request::Seen, _) => {}
            (_, Place::Nowhere | Place::Lobby) => return Err(Refusal::NoGame),
        }
        Ok(())
    }

    fn say(
        &mut self,
        from: ConnectionId,
        id: GameId,
        text: Chat,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.require_voice(from)?;
        let name = self.name_of(from).cloned().unwrap_or_default();
        self.rooms.change(id, |room| room.say(from, name, text.clone(), context)).transpose()?;
        if self.rooms.get(id).is_some_and(Room::is_public) {
            self.note_chat(from, text, context.now);
        }
        Ok(())
    }

    fn request_in_room(
        &mut self,
        from: ConnectionId,
        id: GameId,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.check_in_room(id, &request)?;
        let (device, is_rematch) = (self.device(from), request.asks_for_rematch());
        if is_rematch {
            // Every game is stored, so no address may begin them without limit.
            self.charge(from, false, context)?;
        }
        self.rooms
            .change(id, |room| room.request(device, request, context))
            .ok_or(Refusal::NoGame)??;
        if is_rematch {
            self.admit_waiting_watchers(id, context);
        }
        Ok(())
    }

    /// Refuses what a room cannot judge alone.
    fn check_in_room(&self, id: GameId, request: &Request) -> Result<(), Refusal> {
        let is_old = |player| {
            self.visitors.get(&player).is_some_and(|it| it.caller.version < request.since())
        };
        match request {
            &Request::AskForSeat(token)
                if self.rooms.with_token(SecretHash::of_token(token)).is_some() =>
            {
                Err(Refusal::NoEmptySeat)
            }
            Request::Propose(..) | Request::AskForSeat(_)
                if self.rooms.get(id).is_some_and(|room| room.players().any(is_old)) =>
            {
                Err(Refusal::OpponentTooOld)
            }
            _ => Ok(()),
        }
    }
}
