//! What the user would like to play next, and asking for it.

use super::{BOARDS, Dialogue, Reply};
use crate::Level;
use crate::board::{Opening, Rules};
use crate::text::{Command, CommandError, sentences};
use crate::wire::{Name, Offer, OpenOffer, Pairing, Refusal, Request, Start, TimeControl};

impl Dialogue {
    /// The bot that was last asked for, or else the default.
    pub fn usual_bot(&self) -> Pairing {
        match self.join.pairing {
            Pairing::Bot { level, .. } => Pairing::Bot { level, seed: None },
            _ => Pairing::Bot { level: self.surroundings.usual_level, seed: None },
        }
    }

    pub(super) fn ask_for(&mut self, pairing: Pairing) -> Reply {
        let is_untimed =
            pairing == Pairing::Anyone && self.refuses_clock && self.join.wishes.clock.is_none();
        let pairing = if is_untimed { Pairing::Untimed } else { pairing };
        if pairing.is_open() {
            self.join.wishes.start.take_if(|start| matches!(start, Start::From(_)));
        }
        self.join.pairing = pairing;
        Reply::Send(Request::joining(self.join.clone(), self.extras))
    }

    /// The request for a rematch with whichever terms are given, and otherwise the present ones.
    pub(super) fn rematch_on(
        &self,
        rules: Option<Rules>,
        clock: Option<Option<TimeControl>>,
        opening: Option<Opening>,
    ) -> Result<Request, Refusal> {
        let table = self.view.table().ok_or(Refusal::NoGame)?;
        let now = (table.game.rules(), table.time_control());
        let next = (rules.unwrap_or(now.0), clock.unwrap_or(now.1));
        let kept = if next.0 == now.0 { self.view.opening().kind } else { Opening::None };
        let opening = opening.unwrap_or(kept);
        Ok(if (next, opening) == (now, self.view.opening().kind) {
            Request::Offer(Offer::Rematch)
        } else {
            OpenOffer { offer: Offer::Proposal, terms: Some(next), opening }.plain_answer(true)
        })
    }

    pub(super) fn play_quick(&mut self) -> Result<Reply, CommandError> {
        if self.view.can_rematch() {
            Ok(Reply::Send(self.rematch_on(Some(Rules::QUICK), None, Some(Opening::Even))?))
        } else {
            Ok(self.set_board(Rules::QUICK, Opening::Even))
        }
    }

    /// The bot and the game that are harder, or bigger, than those of the game that has just ended.
    pub(super) fn step_up(
        &self,
        command: &Command,
    ) -> Result<(Level, Rules, Opening), CommandError> {
        let next = self.view.table().filter(|_| self.view.is_over()).and_then(|table| {
            let (level, rules) = (table.opponent()?.bot?, table.game.rules());
            if *command == Command::Harder {
                let harder = Level::ALL.iter().skip_while(|&&it| it != level).nth(1)?;
                return Some((*harder, rules, self.view.opening().kind));
            }
            let mut boards = BOARDS
                .iter()
                .filter_map(|it| Some((level, it.value.parse::<Rules>().ok()?, it.opening)));
            boards.find(|(_, bigger, _)| bigger.area() > rules.area())
        });
        next.ok_or(CommandError::new(
            "that comes after a game against the bot, if there is one to step up to",
        ))
    }

    pub(super) fn play_step_up(&mut self, command: &Command) -> Result<Reply, CommandError> {
        let (level, rules, opening) = self.step_up(command)?;
        self.join.wishes.clock = self.view.table().and_then(|table| table.time_control());
        self.set_board(rules, opening);
        Ok(self.ask_for(Pairing::Bot { level, seed: None }))
    }

    pub(super) fn set_name(&mut self, name: Name) -> Reply {
        self.join.name = name;
        self.changed(format!("Your name is {}", self.join.name))
    }

    pub(super) fn set_board(&mut self, rules: Rules, opening: Opening) -> Reply {
        (self.join.wishes.start, self.extras.opening) = (Some(Start::Empty(rules)), opening);
        self.changed(format!("Your board is {}", sentences::game_in_words(rules, opening)))
    }

    pub(super) fn set_clock(&mut self, clock: Option<TimeControl>) -> Reply {
        (self.join.wishes.clock, self.refuses_clock) = (clock, clock.is_none());
        let clock = clock.map_or("off".to_owned(), |clock| clock.to_string());
        self.changed(format!("Your clock is {clock}"))
    }

    pub(super) fn set_opening(&mut self, opening: Opening) -> Reply {
        self.extras.opening = opening;
        self.changed(format!("Your opening is {opening}"))
    }

    pub(super) fn set_rated(&mut self, is_rated: bool) -> Reply {
        self.extras.is_rated = is_rated;
        self.changed(format!("Your rooms are {}rated", if is_rated { "" } else { "not " }))
    }

    /// Whether there is nothing that a stray Enter could walk away from, such as a rematch.
    pub(super) fn is_free(&self) -> bool {
        let is_done = self.view.is_over() && !self.view.can_rematch();
        let is_placed = self.view.waiting().is_some() || self.attending.is_some();
        !is_placed && (self.view.table().is_none() || is_done)
    }

    fn changed(&self, choice: String) -> Reply {
        let when = if self.is_free() {
            ""
        } else {
            ", from the next time that you type play, bot or room"
        };
        Reply::Say(vec![format!("{choice}{when}.")])
    }
}
