//! A player's games: those that go on, and their history.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::{Bulletin, OwnGame, PastGame, PastId, PlayerId, Standing};
use ttt_protocol::wire::{GameId, Limit, Refusal};

use crate::hall::effect::Context;
use crate::hall::lobby::Arrival;
use crate::hall::records::{DAY, Date, Records, RoomKey};
use crate::hall::room::Room;
use crate::hall::{Change, ConnectionId, Place, State};

/// The games and invitations that one player may have going.
const MOST_GAMES: u32 = 50;
/// The games in one list. Rematches and unseen results can take a player past [`MOST_GAMES`].
const MOST_LISTED: usize = 150;
/// Finished games in one answer, to be shown and to be saved.
const PAGE: u32 = 20;
const DOWNLOAD_PAGE: u32 = 100;

impl State {
    /// Refuses a player one game too many. To come back to one's own invitation adds none.
    pub(in crate::hall) fn check_games(
        &self,
        arrival: &Arrival,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let Some(player) = arrival.seat.occupant.player() else { return Ok(()) };
        let own = arrival.word.and_then(|word| self.lobby.inviter(RoomKey::Word(word))?.room());
        let others = self.going(player, context.records).filter(|&id| Some(id) != own);
        if others.count() < MOST_GAMES as usize {
            Ok(())
        } else {
            Err(Refusal::Limit(Limit::Games(MOST_GAMES)))
        }
    }

    /// Tells `from` its player's games now, and whenever they change while it is in no room.
    pub(in crate::hall) fn follow_games(
        &mut self,
        from: ConnectionId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let games = self.games_bulletin(self.player_so_far(from)?, context.records);
        self.visitors.entry(from).and_modify(|visitor| visitor.follows_games = true);
        context.send(from, games);
        Ok(())
    }

    pub(in crate::hall) fn note_games_changed(&mut self, player: PlayerId, context: &Context<'_>) {
        if self.followers(player).next().is_some() {
            self.viewers.expect_games(player, context.now);
        }
    }

    /// The same for the players of a room, after each move. Most have no device but at their seat.
    pub(in crate::hall) fn note_room_changed(&mut self, id: GameId, context: &Context<'_>) {
        let Some(room) = self.rooms.get(id) else { return };
        for (player, seated) in room.members_devices() {
            if seated == 0 || self.on_several_devices.contains(&player) {
                self.note_games_changed(player, context);
            }
        }
    }

    pub(in crate::hall) fn tell_games(&self, player: PlayerId, context: &mut Context<'_>) {
        let games = self.games_bulletin(Some(player), context.records);
        self.followers(player).for_each(|to| context.send(to, games.clone()));
    }

    fn games_bulletin(&self, player: Option<PlayerId>, records: &dyn Records) -> Bulletin {
        let lists = player.map(|it| (self.games_of(it, records), records.tournaments_of(it)));
        let (games, tournaments) = lists.unwrap_or_default();
        Bulletin::Games { games, tournaments }
    }

    fn followers(&self, player: PlayerId) -> impl Iterator<Item = ConnectionId> {
        let devices = self.players.get(&player).into_iter().flat_map(|it| &it.devices);
        devices.copied().filter(|device| {
            self.visitors.get(device).is_some_and(|it| {
                it.follows_games && it.tournament.is_none() && !matches!(it.place, Place::Room(_))
            })
        })
    }

    /// The rooms and invitations that make up "your games".
    fn going(&self, player: PlayerId, records: &dyn Records) -> impl Iterator<Item = GameId> {
        let is_done = move |id| self.rooms.get(id).is_some_and(|room| room.is_done_for(player));
        records.rooms_of(player).into_iter().filter(move |&id| !is_done(id))
    }

    /// Most pressing first, and then those with least time left.
    fn games_of(&self, player: PlayerId, records: &dyn Records) -> Vec<OwnGame> {
        let rooms = self.going(player, records);
        let mut games = Vec::from_iter(rooms.filter_map(|id| self.own_game(player, id, records)));
        for (room, past) in records.unseen(player) {
            if games.iter().all(|game| game.room != room) {
                games.extend(past_game(player, past, records).map(|past| OwnGame {
                    room,
                    opponent: Some(past.name(past.you.other())),
                    rules: past.record.board,
                    clock: past.record.clock,
                    side: past.you,
                    standing: Standing::Ended(past.outcome()),
                    days_left: None,
                }));
            }
        }
        games.sort_by_key(|game| (game.standing, game.days_left));
        games.truncate(MOST_LISTED);
        games
    }

    fn own_game(&self, player: PlayerId, room: GameId, records: &dyn Records) -> Option<OwnGame> {
        let days_until = |closes: Date| {
            u64::try_from(closes - records.date()).unwrap_or(0).div_ceil(DAY as u64) as u32
        };
        let in_memory = self.rooms.get(room).map(|room| (room.saved(), room.closes()));
        let shelved =
            || records.shelved(RoomKey::Number(room)).map(|(saved, closes)| (saved, Some(closes)));
        let Some((saved, closes)) = in_memory.or_else(shelved) else {
            let invitation = records.invitation(RoomKey::Number(room))?;
            return Some(OwnGame {
                room,
                opponent: None,
                rules: invitation.wishes.rules(),
                clock: invitation.wishes.clock,
                side: invitation.wishes.side.unwrap_or(Mark::X),
                standing: Standing::Invitation,
                days_left: Some(days_until(invitation.closes)),
            });
        };
        let side = saved.setup.side_of(player)?;
        let other = &saved.setup.seats[side.other()];
        // A room on the shelf does not hear of a new name.
        let renamed = other.player().and_then(|it| records.player(it)).map(|it| it.name);
        let proposed = saved.setup.offer.and_then(|(_, open)| open.terms);
        let (rules, clock) = proposed.unwrap_or((saved.game.rules(), saved.setup.clock));
        Some(OwnGame {
            room,
            opponent: Some(renamed.unwrap_or_else(|| other.shown_name())),
            rules,
            clock,
            side,
            standing: saved.setup.standing(&saved.game, side)?,
            days_left: closes.map(days_until),
        })
    }

    pub(in crate::hall) fn tell_history(
        &self,
        from: ConnectionId,
        before: Option<PastId>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let player = self.player_so_far(from)?;
        let (games, older) = page(player, before, PAGE, context.records);
        let tallies = || player.map(|it| context.records.tallies(it)).unwrap_or_default();
        let results = before.is_none().then(tallies);
        context.send(from, Bulletin::History { games, older, results });
        Ok(())
    }

    pub(in crate::hall) fn hand_over_games(
        &self,
        from: ConnectionId,
        before: Option<PastId>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (games, older) =
            page(self.player_so_far(from)?, before, DOWNLOAD_PAGE, context.records);
        context.send(from, Bulletin::Download { games, older });
        Ok(())
    }

    pub(in crate::hall) fn show_past(
        &mut self,
        from: ConnectionId,
        id: PastId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let player = self.player_of(from).ok_or(Refusal::NotYourGame)?;
        let game = past_game(player, id, context.records).ok_or(Refusal::NotYourGame)?;
        self.require_free(from)?;
        self.take_out(from, Room::leave, context);
        for (room, _) in context.records.unseen(player).into_iter().filter(|&(_, it)| it == id) {
            context.store(Change::Seen(player, room));
            self.note_games_changed(player, context);
        }
        context.send(from, Bulletin::Past { game });
        Ok(())
    }

    /// The visitor's player, or `None` for someone who will become one when they first play.
    fn player_so_far(&self, from: ConnectionId) -> Result<Option<PlayerId>, Refusal> {
        let visitor =
            self.visitors.get(&from).filter(|it| it.player.is_some() || it.new_code.is_some());
        Ok(visitor.ok_or(Refusal::NotAPlayer)?.player)
    }
}

fn past_game(player: PlayerId, id: PastId, records: &dyn Records) -> Option<PastGame> {
    let after = PastId(id.0.checked_add(1)?);
    records.history(player, Some(after), 1).pop().filter(|game| game.id == id)
}

/// Some finished games, and what asks for older ones if there are any.
fn page(
    player: Option<PlayerId>,
    before: Option<PastId>,
    count: u32,
    records: &dyn Records,
) -> (Vec<PastGame>, Option<PastId>) {
    let Some(player) = player else { return Default::default() };
    let games = records.history(player, before, count);
    let last = games.last().map(|game| game.id);
    (games, last.filter(|_| !records.history(player, last, 1).is_empty()))
}
