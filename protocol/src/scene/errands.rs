//! What the user asks of a server as a player, or about a tournament.

use super::{Dialogue, List, Reply};
use crate::board::{Opening, Rules};
use crate::text::{CommandError, Face};
use crate::wire::club::{Attendance, Errand, Pass, Plan, TournamentId, TournamentRefusal};
use crate::wire::{Pairing, Refusal, Request, RoomWord};

type Obeyed = Result<Reply, CommandError>;

impl Dialogue {
    /// The errand that goes to the tournament with `word`.
    pub fn attend(&self, word: RoomWord, attendance: Attendance) -> Errand {
        let pass = Pass { word, token: self.join.token, host_key: self.host_key };
        Errand::Attend { pass, attendance }
    }

    pub(super) fn send_errand(&mut self, errand: Errand) -> Obeyed {
        match &errand {
            // A game on this machine is kept anyway.
            Errand::Later if self.surroundings.is_offline && self.surroundings.has_history => {
                return Ok(Reply::Quit);
            }
            _ if self.surroundings.is_offline => {
                return Err(CommandError::new("that needs a server"));
            }
            Errand::Later => {
                self.club.has_stepped_out = self.view.waits() || self.club.invitation.is_some()
            }
            Errand::Cancel | Errand::Delete | Errand::SignIn { .. } => {
                self.club.has_stepped_out = false
            }
            Errand::Mine => self.club.wants_all_games = true,
            // Its list of results starts afresh.
            Errand::Results { before: None, .. } if self.face == Face::FullScreen => {
                self.attending.iter_mut().for_each(|it| it.results = None)
            }
            Errand::Peek { word } => self.join.pairing = Pairing::Room(word.clone()),
            Errand::Open { .. } | Errand::Past { .. } | Errand::Attend { .. } => {
                self.join.pairing = Pairing::Anyone
            }
            _ => {}
        }
        Ok(Reply::Send(errand.into()))
    }

    /// The errand that asks for the next page of the history.
    pub(super) fn older(&self) -> Result<Errand, CommandError> {
        let before = self.club.history.as_ref().and_then(|history| history.older);
        before
            .map(|_| Errand::History { before })
            .ok_or(CommandError::new("there are no older games to list"))
    }

    /// The request for more rows of `list`, if it has any.
    pub fn rest_of(&self, list: List) -> Option<Request> {
        let errand = match list {
            List::Past => self.older().ok()?,
            List::Bouts => {
                let results = self.attending.as_ref()?.results.as_ref()?;
                Errand::Results { of: results.of.clone(), before: Some(results.older?) }
            }
            List::Lobby | List::Games => return None,
        };
        Some(errand.into())
    }

    /// With no board named, it is the one in view, or the tournament's, or the one that was wished for.
    pub(super) fn ask_for_ladder(&mut self, board: Option<Rules>, season: Option<u32>) -> Obeyed {
        let board = board
            .or(self.view.table().map(|table| table.game.rules()))
            .or(self.attending.as_ref().map(|it| it.report.plan.rules))
            .or(self.join.wishes.start.as_ref().map(|_| self.join.wishes.rules()));
        self.send_errand(Errand::Ladder { board, season })
    }

    /// Makes the usual tournament, on any board, opening and clock that were wished for.
    pub(super) fn organise(&mut self, word: RoomWord) -> Obeyed {
        let wishes = &self.join.wishes;
        let rules = wishes.start.as_ref().map(|_| wishes.rules());
        let opening = Some(self.extras.opening).filter(|it| *it != Opening::None);
        let plan = Plan { clock: wishes.clock, ..Plan::usual(&word).on(rules, opening) };
        self.send_errand(self.attend(word, Attendance::Organise(plan)))
    }

    pub(super) fn enter_tournament(&mut self, word: Option<RoomWord>) -> Obeyed {
        let word = word.map_or_else(|| self.followed_word(), Ok)?;
        self.send_errand(self.attend(word, Attendance::Enter(self.join.name.clone())))
    }

    pub(super) fn open_tournament(&mut self, id: TournamentId) -> Obeyed {
        let own = self.club.tournaments.iter().find(|it| it.id == id);
        let word = own.ok_or(Refusal::from(TournamentRefusal::Unknown))?.word.clone();
        self.send_errand(self.attend(word, Attendance::Return))
    }

    /// A screen that is not playing leaves its board for the standings. Otherwise they come as lines.
    pub(super) fn show_standings(&mut self) -> Obeyed {
        let word = self.followed_word()?;
        if let Some(attending) = &mut self.attending {
            attending.wants_standings = true;
        }
        if self.face.is_screen() && !self.view.is_playing() {
            return self.send_errand(self.attend(word, Attendance::Return));
        }
        self.send_errand(Errand::Standings)
    }

    fn followed_word(&self) -> Result<RoomWord, Refusal> {
        Ok(self.attending.as_ref().ok_or(TournamentRefusal::NotAttending)?.report.word.clone())
    }
}
