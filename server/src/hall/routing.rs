//! Passes each request to the part of the hall that decides it.

use ttt_protocol::text::sentences;
use ttt_protocol::wire::club::{Bulletin, Errand, TournamentRefusal};
use ttt_protocol::wire::{Chat, Details, Event, Extras, GameId, Goodbye, Refusal, Request};

use super::effect::Context;
use super::room::Room;
use super::{ConnectionId, Place, SecretHash, State};

/// The most games in one listing, which must fit a frame and a screen or two.
const LISTED: usize = 40;

impl State {
    /// Grants `request`, or says why not, or has it wait for an even start.
    pub(super) fn answer(
        &mut self,
        from: ConnectionId,
        request: Request,
        context: &mut Context<'_>,
    ) {
        if let Some(queue) = context.starts.queue_of(from) {
            return queue.push(request);
        }
        match self.request(from, request.clone(), context) {
            Ok(()) => {}
            Err(Refusal::NoEvenStart(rules)) if !context.starts.has_searched(rules) => {
                context.await_start(from, rules, request)
            }
            Err(Refusal::TooOld) => self.refuse_as_too_old(from, context),
            Err(refusal) => {
                self.note_refusal(from, refusal, context.now);
                context.send(from, Event::Refused(refusal));
            }
        }
    }

    /// Older versions have no such refusal, so its cause goes to them as a notice.
    pub(super) fn refuse_as_too_old(&mut self, to: ConnectionId, context: &mut Context<'_>) {
        let Some(visitor) = self.visitors.get(&to) else { return };
        // The client of 0.2 shows a notice only once something other than a refusal has answered
        // it. After that a refusal does not end it, which a script needs.
        let must_be_let_in = visitor.caller.version == 2 && visitor.place == Place::Nowhere;
        let must_be_put_out = must_be_let_in && !visitor.is_person;
        // That of 0.1 shows no words outside a game, and likewise ends only on a first refusal.
        let is_deaf = visitor.caller.version == 1 && visitor.place == Place::Nowhere;
        if !is_deaf && let Ok(cause) = sentences::slip(Refusal::TooOld).parse() {
            context.send(to, Event::Notice(cause));
        }
        if must_be_let_in {
            context.send(to, Event::Pong(0));
        }
        context.send(to, Event::Refused(Refusal::TooOld));
        if must_be_put_out {
            self.dismiss(to, Goodbye::Removed, context);
        }
    }

    fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        // A connection that was replaced may still have had requests on their way.
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        // Before the password, so that a player's guesses can be told from a stranger's.
        let is_sign_in =
            matches!(request.errand(), Some(Errand::SignIn { .. } | Errand::Greet { .. }));
        if request.asks_for_news() {
            visitor.version = visitor.caller.version;
        }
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
            (Request::Join(join), _) => self.join(from, *join, Extras::default(), context)?,
            (Request::JoinWith(join, extras), _) => self.join(from, *join, *extras.0, context)?,
            (Request::Resume(token), _) => self.resume(from, token, context)?,
            (Request::Watch(name, target), _) => self.watch(from, name, &target, context)?,
            (Request::ListGames, _) => {
                let games = self.rooms.listed(visitor.version).take(LISTED).map(Room::listing);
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

    fn run_errand(
        &mut self,
        from: ConnectionId,
        errand: Errand,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        match errand {
            Errand::SignIn { code, is_typed } => self.sign_in(from, code, is_typed, context)?,
            Errand::NewCode { code } => self.add_spare_code(from, code, context)?,
            Errand::Rename { name, .. }
                if self.player_of(from).is_none() && self.entry_of(from).is_some() =>
            {
                self.rename_guest_entry(from, name, context)?
            }
            Errand::Rename { name, is_exact } => {
                self.ask_for_name(from, name, is_exact, context)?
            }
            Errand::Delete => {
                let player = self.player_of(from).ok_or(Refusal::NotAPlayer)?;
                self.delete_player(player, Some(from), context);
                context.send(from, Bulletin::Outside);
                context.send(from, Bulletin::Deleted);
            }
            Errand::Later => {
                self.require_free(from).or(Err(Refusal::CannotWait))?;
                let waits = self.room_of(from).is_some_and(Room::waits);
                self.go_outside(from, if waits { Room::set_aside } else { Room::leave }, context);
            }
            Errand::Cancel => match self.lobby.arrival_of(from).and_then(|it| it.room()) {
                Some(id) => self.withdraw_invitation(id, context),
                // The friend came just before the wish to cancel did.
                None if self.room_of(from).is_some() => return Err(Refusal::GameNotOver),
                None => self.go_outside(from, Room::leave, context),
            },
            Errand::Mine => self.follow_games(from, context)?,
            Errand::Open { room } => self.open_room(from, room, context)?,
            Errand::Peek { word } => self.peek(from, word, context)?,
            Errand::Publish { is_listed } => {
                let id = self.room_of(from).ok_or(Refusal::NoGame)?.id();
                self.rooms.change(id, |room| room.publish(from, is_listed)).transpose()?;
                self.admit_waiting_watchers(id, context);
            }
            Errand::History { before } => self.tell_history(from, before, context)?,
            Errand::Download { before } => self.hand_over_games(from, before, context)?,
            Errand::Past { game } => self.open_past(from, game, context)?,
            Errand::Greet { is_engine } => {
                self.visitors.entry(from).and_modify(|visitor| visitor.is_engine = is_engine);
            }
            Errand::Forfeit { cause } => {
                let id = self.room_of(from).ok_or(Refusal::NoGame)?.id();
                // Someone who is silenced must not speak through the cause.
                let is_engine = self.visitors.get(&from).is_some_and(|it| it.is_engine);
                let cause = (is_engine && self.require_voice(from).is_ok()).then_some(cause);
                self.rooms.change(id, |room| room.forfeit(from, cause, context)).transpose()?;
            }
            Errand::Ladder { board, season } => self.tell_ladder(from, board, season, context),
            Errand::LadderSheet { board, season } => {
                self.hand_over_ladder(from, board, season, context)?
            }
            Errand::Attend { pass, attendance } => self.attend(from, pass, attendance, context)?,
            Errand::Pause { is_paused } => self.pause(from, is_paused, context)?,
            Errand::Direct { order } => self.direct(from, order, context)?,
            Errand::Standings => self.tell_standings(from, context)?,
            Errand::StandingsSheet => self.hand_over_standings(from, context)?,
            Errand::Results { of, before } => self.tell_results(from, of, before, context)?,
            Errand::Bout { number } => self.open_bout(from, number, context)?,
            Errand::Unknown => return Err(Refusal::Unsupported),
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
        // Chat would put their name back on the tournament's screens.
        if self.entry_of(from).is_some_and(|entry| entry.is_removed) {
            return Err(TournamentRefusal::Removed.into());
        }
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
        if let Some((open, (rules, _))) = request.offer().and_then(|it| Some((it, it.terms?))) {
            self.rooms.get(id).ok_or(Refusal::NoGame)?.check(from, &request, context)?;
            self.send_away_old_watchers(from, Details::version_for(rules, open.opening), context);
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
        let is_old = |player| self.version_of(player) < request.since();
        match request {
            &Request::AskForSeat(token)
                if self.rooms.with_token(SecretHash::of_token(token)).is_some() =>
            {
                Err(Refusal::NoEmptySeat)
            }
            Request::Propose(..) | Request::ProposeWith(..) | Request::AskForSeat(_)
                if self.rooms.get(id).is_some_and(|room| room.players().any(is_old)) =>
            {
                Err(Refusal::OpponentTooOld)
            }
            _ => Ok(()),
        }
    }
}
