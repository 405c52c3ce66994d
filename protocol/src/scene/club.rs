//! What a player has been told of themselves and their games, and how to say it.

use std::mem::{replace, take};
use std::time::Instant;

use serde::Serialize;

use super::{Dialogue, ListRow, lists};
use crate::board::{Mark, Rules};
use crate::text::{Face, Line, LineKind, sentences, standings};
use crate::wire::club::{
    Bulletin, Ladder, LobbyNotes, Member, OwnGame, OwnTournament, PastGame, PastId, Peeked,
    PlayerCode, Rating, Tally,
};
use crate::wire::{Details, GameId, Pairing, Role, RoomWord};

/// How much of a ladder is printed.
const PRINTED_RUNGS: usize = 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Club {
    pub(super) code: Option<PlayerCode>,
    pub(super) you: Option<(Member, bool)>,
    pub(super) games: Vec<OwnGame>,
    pub(super) tournaments: Vec<OwnTournament>,
    pub(super) history: Option<History>,
    pub(super) ratings: Vec<(Rules, Rating)>,
    pub(super) ladder: Option<Ladder>,
    pub(super) lobby: LobbyNotes,
    /// What the word that was last asked about leads to.
    pub(super) peeked: Option<(RoomWord, Peeked)>,
    /// The invitation that the user waits at.
    pub(super) invitation: Option<GameId>,
    /// The finished game that is on the board.
    pub(super) past: Option<PastId>,
    /// The room or invitation that the user was last in.
    pub(super) last_room: Option<GameId>,
    /// Whether they left it for later.
    pub(super) has_stepped_out: bool,
    /// The room whose ways the user has been told of.
    pub(super) known_room: Option<GameId>,
    /// The most watchers that they have heard of there.
    most_watchers: usize,
    /// Whether all the games have been asked for, rather than only what is new in them.
    pub(super) wants_all_games: bool,
    /// Whether a new code is on its way to replacing the old.
    is_changing_code: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub(super) games: Vec<PastGame>,
    pub(super) older: Option<PastId>,
    pub(super) results: Vec<Tally>,
}

/// The user, as a player.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct YouScene {
    /// Their name on this server.
    pub name: String,
    /// Whether they chose it.
    pub is_named: bool,
}

impl Club {
    /// The player's games, and then their tournaments.
    pub(super) fn rows(&self) -> impl Iterator<Item = ListRow> {
        let tournaments = self.tournaments.iter().map(lists::tournament_row);
        self.games.iter().map(lists::game_row).chain(tournaments)
    }

    pub(super) fn you(&self) -> Option<YouScene> {
        let (member, is_named) = self.you.as_ref()?;
        Some(YouScene { name: member.name.to_string(), is_named: *is_named })
    }
}

impl Dialogue {
    /// The user's sign-in code, if they are a player.
    pub fn code(&self) -> Option<&PlayerCode> {
        self.club.you.as_ref().and(self.club.code.as_ref())
    }

    /// The ladder that was last asked for.
    pub fn ladder(&self) -> Option<&Ladder> {
        self.club.ladder.as_ref()
    }

    /// The game that `continue` opens: the one that was just left, or else the most pressing.
    pub(super) fn game_to_continue(&self) -> Option<GameId> {
        let is_outside = self.view.table().is_none() && self.club.invitation.is_none();
        let others = || self.club.games.iter().map(|game| game.room);
        let last = self.club.last_room;
        let next = || others().find(|&room| is_outside || Some(room) != last);
        last.filter(|_| is_outside && self.club.has_stepped_out).or_else(next)
    }

    /// Takes in a bulletin, and returns what to say of it.
    pub(super) fn hear_bulletin(&mut self, bulletin: &Bulletin, now: Instant) -> Vec<Line> {
        let (club, face) = (&mut self.club, self.face);
        let (mut lines, mut printed) = (Vec::new(), Vec::new());
        match bulletin {
            Bulletin::Code { code, is_spare: true } => {
                club.is_changing_code = true;
                // Every other face signs in with it unasked.
                if face == Face::Guest {
                    lines.push(format!("To replace your old code, type: signin {code}"));
                }
            }
            Bulletin::Code { code, is_spare: false } => {
                club.code = Some(code.clone());
                if take(&mut club.is_changing_code) {
                    lines.push(
                        "Your old code no longer works, and your other devices are signed out."
                            .into(),
                    );
                    printed.push(sentences::code(code));
                }
            }
            Bulletin::You { player, is_named } => {
                let before = club.you.replace((player.clone(), *is_named));
                if before.as_ref().is_some_and(|(before, _)| before.id != player.id) {
                    (club.games, club.tournaments, club.ratings, club.history, club.last_room) =
                        Default::default();
                }
                if *is_named && before.is_none_or(|(before, _)| before != *player) {
                    self.join.name = player.name.clone();
                    printed.push(format!("Your name is {}.", player.name));
                }
            }
            Bulletin::NameTaken { wanted, free, is_given: true } => {
                lines.push(format!("The name {wanted} is taken here, so yours is {free}."));
            }
            Bulletin::StillGuest { cause } => lines.push(sentences::slip(cause)),
            Bulletin::Deleted => {
                *club = Club::default();
                lines
                    .push("You have been deleted from this server, and your name with you.".into());
            }
            Bulletin::Games { games, tournaments } => {
                club.tournaments.clone_from(tournaments);
                printed = self.tell_games(games);
            }
            Bulletin::Invited { room, word, wishes, extras } => {
                (self.join.pairing, self.join.wishes, self.extras) =
                    (Pairing::Room(word.clone()), wishes.clone(), *extras);
                (club.invitation, club.has_stepped_out) = (Some(*room), false);
                if club.last_room.replace(*room) != Some(*room) {
                    printed.push(format!(
                        "{} Type cancel to withdraw it.",
                        sentences::invitation_waits()
                    ));
                }
            }
            Bulletin::Peeked { word, found } => club.peeked = Some((word.clone(), found.clone())),
            Bulletin::History { games, older, results } => {
                let history = club.history.get_or_insert_default();
                if let Some(results) = results {
                    *history = History { results: results.clone(), ..History::default() };
                }
                // A held key may have asked for the same page twice.
                let last = history.games.last().map_or(u64::MAX, |it| it.id.0);
                history.games.extend(games.iter().filter(|it| it.id.0 < last).cloned());
                history.older = *older;
                printed.extend(results.iter().flatten().map(sentences::tally));
                printed.extend(games.iter().map(|game| lists::past_row(game).with_advice()));
                printed.extend(history.games.is_empty().then(|| lists::NO_HISTORY.to_owned()));
                printed.extend(older.map(|_| "Type older for more.".to_owned()));
            }
            Bulletin::Outside if self.attending.is_some() => {}
            Bulletin::Outside => printed.push(match club.has_stepped_out {
                true => {
                    "It waits for you. Type continue to return, or mine for all your games.".into()
                }
                false => "Type mine, play, bot, room WORD or quit.".into(),
            }),
            Bulletin::Chat { lines, has_unread } => {
                return self.catch_up_on_chat(lines, *has_unread);
            }
            Bulletin::Lobby(notes) => club.lobby = notes.clone(),
            Bulletin::Ratings { ratings } => {
                club.ratings.clone_from(ratings);
                printed.extend(sentences::own_ratings(ratings));
            }
            Bulletin::Ladder(ladder) => {
                club.ladder = Some(ladder.clone());
                printed.push(format!("{}:", standings::ladder_title(ladder)));
                printed.extend(standings::ladder(ladder, PRINTED_RUNGS, face));
            }
            Bulletin::Tournament { report, you, is_organiser, is_removed } => {
                return self.hear_report(report, you.as_ref(), *is_organiser, *is_removed, now);
            }
            Bulletin::Results(results) => printed = self.hear_results(results),
            Bulletin::Unfollowed => self.attending = None,
            _ => {}
        }
        // A screen shows these in its scene.
        lines.extend(printed.into_iter().filter(|_| !face.is_screen()));
        lines.into_iter().map(Line::from).collect()
    }

    /// All the games if they were asked for, or else those that have come to need the player.
    fn tell_games(&mut self, games: &[OwnGame]) -> Vec<String> {
        let known = replace(&mut self.club.games, games.to_vec());
        let is_asked = take(&mut self.club.wants_all_games);
        let is_news = |game: &&OwnGame| {
            let is_known =
                known.iter().any(|it| (it.room, it.standing) == (game.room, game.standing));
            game.standing.is_pressing() && !is_known && Some(game.room) != self.club.last_room
        };
        if !is_asked {
            return games
                .iter()
                .filter(is_news)
                .map(|it| lists::game_row(it).with_advice())
                .collect();
        }
        let none = games.is_empty().then(|| lists::NO_GAMES.to_owned());
        none.into_iter().chain(self.club.rows().map(|row| row.with_advice())).collect()
    }

    /// What to say of a room's details, which were `before`.
    pub(super) fn hear_details(&mut self, before: &Details) -> Vec<Line> {
        let (now, view) = (self.view.details(), &self.view);
        let Some(table) = view.table() else { return Vec::new() };
        let mut lines = Vec::new();
        (self.club.last_room, self.club.invitation, self.club.has_stepped_out) =
            (now.room, None, false);
        if replace(&mut self.club.known_room, now.room) != now.room {
            self.club.most_watchers = 0;
            let advice =
                if self.face.is_screen() { "" } else { " Type later to leave it for now." };
            lines
                .extend(sentences::game_waits(view).map(|it| LineKind::Guidance.line(it + advice)));
        }
        // Only a rise is told, so that nobody can flood a player by coming and going.
        if now.watchers > self.club.most_watchers {
            let is_first = replace(&mut self.club.most_watchers, now.watchers) == 0;
            let is_wanted = is_first || table.role != Role::Watcher;
            lines.extend(sentences::audience(view).filter(|_| is_wanted).map(Line::from));
        }
        for mark in Mark::ALL.into_iter().filter(|&mark| !table.role.plays(mark)) {
            if let (Some(old), Some(new)) = (&before.players[mark], &now.players[mark])
                && old.name != new.name
            {
                lines.push(format!("Renamed: {} is now {}.", old.name, new.name).into());
            }
        }
        // The page shows all this by the board.
        if self.face == Face::Page { Vec::new() } else { lines }
    }
}
