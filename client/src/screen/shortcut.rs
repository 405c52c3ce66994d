//! The keys that do something other than name a cell: the scene's choices, and the screen's own.
//!
//! The footer, the help and the keyboard all read this one list.

use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ttt_protocol::board::Rules;
use ttt_protocol::scene::{Choice, Group, Key, Wording};
use ttt_protocol::wire::club::Phase;
use ttt_protocol::wire::{Extras, Role, Start, Wishes};
use tui_input::Input;

use super::app::{Action, App, Deed, Mode};
use super::new_game::NewGame;
use crate::memory::Choices;

/// A board this narrow has no column past `f`, which leaves the later letters free.
const NARROW: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Choose(Choice),
    Retry,
    Chat,
    NewGame,
    Save,
    Bell,
    Command,
    Help,
}

impl Shortcut {
    #[rustfmt::skip]
    pub(super) fn wording(self) -> Wording {
        use Group::*;
        use Key::*;
        let (label, meaning, key, group) = match self {
            Self::Choose(choice) => return choice.wording(),
            Self::Retry => ("Play from here", "play the bot from here", LettersOrSign('p', 'p', '>'), Play),
            Self::Chat => ("Chat", "chat to the room", Tab, Play),
            Self::NewGame => ("New game", "new game, board or level", Letters('n', 'n'), Play),
            Self::Save => ("Save", "save the game to a file", LettersOrSign('w', 'f', '$'), Browse),
            Self::Bell => ("Bell", "turn the bell on or off", Sign('!'), Chat),
            Self::Command => ("Command", "type a command; /help lists them", Sign('/'), Chat),
            Self::Help => ("Help", "this help", Sign('?'), Exit),
        };
        Wording { label, word: "", meaning, key, group }
    }
}

impl App {
    /// The shortcuts that have a key now, most pressing first, each with whether it is enabled.
    pub(super) fn shortcuts(&self) -> Vec<(Shortcut, bool)> {
        let (offerings, has_table) = (self.dialogue.offerings(), self.view().table().is_some());
        let is_online = !self.dialogue.surroundings.is_offline;
        // Another game would take the user out of their tournament.
        let is_free = self.dialogue.tournament_phase().is_none_or(|phase| phase == Phase::Over);
        // A game against the bot would walk out on whoever else is in the room.
        let is_alone = !is_online || !self.dialogue.view().is_with_others();
        let study = self.dialogue.study();
        let own = [
            (Shortcut::Retry, study.has_stepped() && !study.is_asking() && is_free && is_alone),
            (
                Shortcut::Chat,
                is_online
                    && has_table
                    && !self.dialogue.is_aside()
                    && (is_free || !self.view().is_over()),
            ),
            (Shortcut::NewGame, is_free),
            (Shortcut::Save, has_table),
            (Shortcut::Bell, is_online),
            (Shortcut::Command, true),
            (Shortcut::Help, true),
        ];
        let has_key = offerings.iter().filter(|it| it.wording.key != Key::Typed);
        let choices = has_key.map(|it| (Shortcut::Choose(it.choice), it.is_enabled));
        let mut all =
            Vec::from_iter(choices.chain(own.into_iter().filter(|&(_, is_shown)| is_shown)));
        all.sort_by_key(|&(it, _)| (self.wording(it).group, it == Shortcut::Choose(Choice::Quit)));
        all
    }

    /// How `shortcut` appears now.
    pub(super) fn wording(&self, shortcut: Shortcut) -> Wording {
        match shortcut {
            Shortcut::Choose(choice) => self.dialogue.wording(choice),
            _ => shortcut.wording(),
        }
    }

    pub(super) fn shortcut_for(&self, pressed: KeyEvent) -> Option<Shortcut> {
        let control = pressed.modifiers.contains(KeyModifiers::CONTROL);
        let mut shortcuts = self.shortcuts().into_iter().map(|(shortcut, _)| shortcut);
        shortcuts.find(|shortcut| match (shortcut.wording().key, pressed.code) {
            (Key::Letters(_, letter) | Key::LettersOrSign(_, letter, _), KeyCode::Char(c))
                if control =>
            {
                c == letter
            }
            (Key::LettersOrSign(.., sign), KeyCode::Char(c)) if c == sign => true,
            (Key::Letters(letter, _) | Key::LettersOrSign(letter, ..), KeyCode::Char(c)) => {
                self.takes_letter(*shortcut)
                    && !self.may_be_chatting()
                    && c.eq_ignore_ascii_case(&letter)
            }
            (Key::Sign(sign), KeyCode::Char(c)) => !control && c.eq_ignore_ascii_case(&sign),
            (Key::Tab, KeyCode::Tab) => true,
            _ => false,
        })
    }

    pub(super) fn key_name(&self, shortcut: Shortcut) -> String {
        match shortcut.wording().key {
            Key::Letters(letter, _) | Key::LettersOrSign(letter, ..)
                if self.takes_letter(shortcut) =>
            {
                letter.into()
            }
            Key::Letters(_, letter) => format!("^{}", letter.to_ascii_uppercase()),
            Key::Sign(sign) | Key::LettersOrSign(.., sign) => sign.into(),
            Key::Tab => "Tab".to_owned(),
            Key::Typed => format!("/{}", shortcut.wording().word),
        }
    }

    /// A game is continued with one key on any board that has no column `y`.
    fn takes_letter(&self, shortcut: Shortcut) -> bool {
        self.has_free_letters()
            || shortcut == Shortcut::Choose(Choice::Continue) && self.rules().width() < 25
    }

    /// On a wide board letters stay cells after the game too, since it can end in mid-word.
    pub(super) fn has_free_letters(&self) -> bool {
        self.view().table().is_none_or(|table| {
            table.role == Role::Watcher && !self.dialogue.is_trying()
                || table.game.rules().width() <= NARROW
        })
    }

    /// Whether a letter may be part of a word for the opponent, typed without Tab: "sorry" must not resign.
    pub(super) fn may_be_chatting(&self) -> bool {
        !self.entry.is_empty() && !self.dialogue.is_aside() && self.view().is_with_others()
    }

    pub(super) fn run_shortcut(&mut self, shortcut: Shortcut, now: Instant) {
        match shortcut {
            Shortcut::Choose(choice) => self.obey(choice.command(), now),
            Shortcut::Retry => self.retry(now),
            Shortcut::Chat => self.mode = Mode::Chat(Input::default()),
            Shortcut::Save => self.actions.push(Action::OfferToSave),
            Shortcut::Command => self.mode = Mode::Command(Input::default()),
            Shortcut::Help => self.mode = Mode::Help,
            Shortcut::NewGame => self.mode = Mode::NewGame(self.new_game_dialog()),
            Shortcut::Bell => {
                self.options.bell = !self.options.bell;
                let bell = Some(self.options.bell);
                self.actions.push(Action::Choose(Choices { bell, ..Choices::default() }));
                self.inform(if self.options.bell { "The bell is on." } else { "The bell is off." });
            }
        }
    }

    /// The board in view, or else the one that was asked for.
    pub(super) fn rules(&self) -> Rules {
        self.view()
            .table()
            .map_or_else(|| self.dialogue.join.wishes.rules(), |table| table.game.rules())
    }

    /// It starts on the terms of the game in view, or else on those that were asked for.
    fn new_game_dialog(&self) -> NewGame {
        let (view, join, wished) = (self.view(), &self.dialogue.join, self.dialogue.extras);
        let (clock, extras) = match view.table() {
            Some(table) => {
                (table.time_control(), Extras { opening: view.opening().kind, ..wished })
            }
            None => (join.wishes.clock, wished),
        };
        let word = self.options.invitation.as_ref().map(|invitation| &invitation.word);
        let mut dialog =
            NewGame::new(join, extras, self.rules(), clock, word, self.options.is_host);
        dialog.servers.clone_from(&self.servers);
        if view.can_rematch() && view.is_with_others() { dialog.with_rematch() } else { dialog }
    }

    /// Plays the bot from the position that is shown, as the side to move.
    fn retry(&mut self, now: Instant) {
        let Some(table) = self.view().table() else { return };
        let position = self.dialogue.study().position_to_retry(&table.game);
        let wishes = Wishes {
            side: Some(position.turn()),
            start: Some(Start::From(position)),
            ..Wishes::default()
        };
        self.attempt(Deed::NewGame(self.dialogue.usual_bot(), wishes, Extras::default()), now);
    }
}
