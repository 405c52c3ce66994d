//! The keys that do something other than name a cell: which they are, when they work, what they do.
//!
//! The footer, the help and the keyboard all read this one table.

use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ttt_protocol::board::Rules;
use ttt_protocol::text::{Choice, Command, Recall, Task};
use ttt_protocol::wire::{Request, Role, Start, Wishes};
use tui_input::Input;

use super::app::{Action, App, GivingUp, Mode, Notice};
use super::new_game::NewGame;
use super::study::Reviewing;
use crate::memory::{Choices, has_moved};

/// A board this narrow has no column past `f`, which leaves the later letters free.
const NARROW: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Game(Choice),
    Continue,
    PlayBot,
    Retry,
    Chat,
    NewGame,
    Shade,
    Games,
    History,
    Save,
    Bell,
    Command,
    Help,
    Quit,
}

/// How a shortcut is pressed.
enum Binding {
    /// The first letter alone where no cell starts with it, and always the second with Ctrl.
    Letters(char, char),
    /// The same, but a wide board shows the sign, since VS Code's terminal keeps that Ctrl key to itself.
    LettersOrSign(char, char, char),
    Sign(char),
    Tab,
}

impl Shortcut {
    /// Most pressing first, since the footer shows as many as fit.
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 25] = {
        use Choice::*;
        use Shortcut::*;
        [
            Game(Accept), Game(Decline), Game(Claim), Game(Seat), Continue, PlayBot, Game(Rematch), Game(Review), Retry,
            Game(Hint), Game(Undo), Chat, NewGame, Game(Resign), Game(Draw), Shade, Games, History, Save,
            Game(Mute), Game(Unmute), Bell, Command, Help, Quit,
        ]
    };

    /// Its key, its word in the footer, and its line in the help.
    fn entry(self) -> (Binding, &'static str, &'static str) {
        use Binding::*;
        match self {
            Self::Game(Choice::Accept) => (Letters('y', 'y'), "accept", "accept the offer"),
            Self::Game(Choice::Decline) => (Letters('x', 'x'), "decline", "decline the offer"),
            Self::Game(Choice::Claim) => {
                (LettersOrSign('k', 'k', '*'), "claim the win", "claim the win")
            }
            Self::Game(Choice::Seat) => {
                (Letters('y', 'y'), "ask for the seat", "ask for the empty seat")
            }
            Self::Game(Choice::Mute) => (Sign('-'), "mute", "silence chat and offers"),
            Self::Game(Choice::Unmute) => (Sign('-'), "unmute", "hear chat and offers again"),
            Self::Continue => (Letters('y', 'y'), "continue", "return to your unfinished game"),
            Self::History => (Letters('o', 'o'), "history", "your results and your old games"),
            Self::PlayBot => (Sign('b'), "play the bot instead", "play the bot instead"),
            Self::Game(Choice::Rematch) => (Letters('r', 'r'), "rematch", "rematch"),
            Self::Game(Choice::Review) => (Letters('v', 'e'), "review", "review the game"),
            Self::Retry => {
                (LettersOrSign('p', 'p', '>'), "play from here", "play the bot from here")
            }
            Self::Game(Choice::Hint) => (Letters('h', 't'), "hint", "a hint, and its reason"),
            Self::Game(Choice::Undo) => (Letters('u', 'u'), "undo", "take your move back"),
            Self::Chat => (Tab, "chat", "chat to the room"),
            Self::NewGame => (Letters('n', 'n'), "new game", "new game, board or level"),
            Self::Game(Choice::Resign) => (Letters('r', 'r'), "resign", "resign"),
            Self::Game(Choice::Draw) => (Sign('='), "draw", "offer a draw"),
            Self::Shade => (Letters('s', 's'), "shade", "shade each cell as a win, draw or loss"),
            Self::Games => (Letters('g', 'g'), "lobby", "see who waits and who plays"),
            Self::Save => (LettersOrSign('w', 'f', '$'), "save", "save the game to a file"),
            Self::Bell => (Sign('!'), "bell", "turn the bell on or off"),
            Self::Command => (Sign('/'), "command", "type a command; /help lists them"),
            Self::Help => (Sign('?'), "help", "this help"),
            Self::Quit => (Letters('q', 'q'), "quit", "quit"),
        }
    }

    pub(super) fn word(self) -> &'static str {
        self.entry().1
    }

    pub(super) fn meaning(self) -> &'static str {
        self.entry().2
    }
}

impl App {
    /// The shortcuts that work right now.
    pub(super) fn shortcuts(&self) -> impl Iterator<Item = Shortcut> + '_ {
        Shortcut::ALL.into_iter().filter(|&shortcut| self.offers(shortcut))
    }

    pub(super) fn shortcut_for(&self, pressed: KeyEvent) -> Option<Shortcut> {
        let control = pressed.modifiers.contains(KeyModifiers::CONTROL);
        self.shortcuts().find(|shortcut| match (shortcut.entry().0, pressed.code) {
            (
                Binding::Letters(_, letter) | Binding::LettersOrSign(_, letter, _),
                KeyCode::Char(c),
            ) if control => c == letter,
            (Binding::LettersOrSign(.., sign), KeyCode::Char(c)) if c == sign => true,
            (
                Binding::Letters(letter, _) | Binding::LettersOrSign(letter, ..),
                KeyCode::Char(c),
            ) => {
                self.takes_letter(*shortcut)
                    && !self.may_be_chatting()
                    && c.eq_ignore_ascii_case(&letter)
            }
            (Binding::Sign(sign), KeyCode::Char(c)) => !control && c.eq_ignore_ascii_case(&sign),
            (Binding::Tab, KeyCode::Tab) => true,
            _ => false,
        })
    }

    pub(super) fn key_name(&self, shortcut: Shortcut) -> String {
        match shortcut.entry().0 {
            Binding::Letters(letter, _) | Binding::LettersOrSign(letter, ..)
                if self.takes_letter(shortcut) =>
            {
                letter.into()
            }
            Binding::Letters(_, letter) => format!("^{}", letter.to_ascii_uppercase()),
            Binding::Sign(sign) | Binding::LettersOrSign(.., sign) => sign.into(),
            Binding::Tab => "Tab".to_owned(),
        }
    }

    /// A game is continued with one key on any board that has no column `y`.
    fn takes_letter(&self, shortcut: Shortcut) -> bool {
        self.has_free_letters() || shortcut == Shortcut::Continue && self.rules().width() < 25
    }

    /// On a wide board letters stay cells after the game too, since it can end in mid-word.
    pub(super) fn has_free_letters(&self) -> bool {
        self.view()
            .table()
            .is_none_or(|table| table.role == Role::Watcher || table.game.rules().width() <= NARROW)
    }

    /// Whether a letter may be part of a word for the opponent, typed without Tab: "sorry" must not resign.
    pub(super) fn may_be_chatting(&self) -> bool {
        !self.entry.is_empty() && self.view().table().is_some_and(|table| !table.is_practice())
    }

    pub(super) fn offers(&self, shortcut: Shortcut) -> bool {
        let view = self.view();
        let is_online = self.options.invitation.is_some();
        match shortcut {
            Shortcut::Game(Choice::Review) if !matches!(self.study.review, Reviewing::NotAsked) => {
                false
            }
            Shortcut::Game(Choice::Mute) if !is_online => false,
            Shortcut::Game(choice) => choice.is_open(view),
            Shortcut::PlayBot => view.table().is_none(),
            Shortcut::Retry => view.is_over() && self.study.ply.is_some(),
            Shortcut::Shade => Choice::Hint.is_open(view),
            Shortcut::Chat => is_online && view.table().is_some(),
            Shortcut::Bell => is_online,
            Shortcut::Games => is_online && !view.is_playing(),
            Shortcut::Save => view.table().is_some(),
            Shortcut::Continue => {
                let is_free = view.is_over() || view.table().is_some_and(|it| !has_moved(it));
                self.unfinished.is_some() && self.dialogue.abilities.is_offline && is_free
            }
            Shortcut::History => {
                self.dialogue.abilities.has_history
                    && (!view.is_playing() || Choice::Hint.is_open(view))
            }
            Shortcut::NewGame | Shortcut::Command | Shortcut::Help | Shortcut::Quit => true,
        }
    }

    pub(super) fn run_shortcut(&mut self, shortcut: Shortcut, now: Instant) {
        let command = match shortcut {
            Shortcut::Game(choice) => choice.command(),
            Shortcut::PlayBot => Command::UsualBot,
            Shortcut::Games => Command::Send(Request::Browse),
            Shortcut::Continue => Command::Task(Task::Recall(Recall::Unfinished)),
            Shortcut::History => Command::Task(Task::History { is_whole: true }),
            Shortcut::Quit => Command::Quit,
            Shortcut::Retry => return self.retry(now),
            Shortcut::Shade => {
                self.shading.toggle();
                let off = Notice::Info("Shading is off.".into());
                return self.notice = Some(if self.shading.is_on { Notice::Thinking } else { off });
            }
            Shortcut::Chat => return self.mode = Mode::Chat(Input::default()),
            Shortcut::Save => return self.actions.push(Action::OfferToSave),
            Shortcut::Command => return self.mode = Mode::Command(Input::default()),
            Shortcut::Help => return self.mode = Mode::Help,
            Shortcut::NewGame => {
                let word = self.options.invitation.as_ref().map(|invitation| &invitation.word);
                let clock = self.view().table().map_or(self.dialogue.join.wishes.clock, |table| {
                    table.clocks.map(|clocks| clocks.control)
                });
                let mut dialog = NewGame::new(
                    &self.dialogue.join,
                    self.rules(),
                    clock,
                    word,
                    self.options.is_host,
                );
                dialog.servers.clone_from(&self.servers);
                let has_friend = self
                    .view()
                    .table()
                    .is_some_and(|table| table.can_rematch() && !table.is_practice());
                return self.mode =
                    Mode::NewGame(if has_friend { dialog.with_rematch() } else { dialog });
            }
            Shortcut::Bell => {
                self.options.bell = !self.options.bell;
                let bell = Some(self.options.bell);
                self.actions.push(Action::Choose(Choices { bell, ..Choices::default() }));
                return self.inform(if self.options.bell {
                    "The bell is on."
                } else {
                    "The bell is off."
                });
            }
        };
        self.obey(command, now);
    }

    /// The board in view, or else the one that was asked for.
    pub(super) fn rules(&self) -> Rules {
        self.view()
            .table()
            .map_or_else(|| self.dialogue.join.wishes.rules(), |table| table.game.rules())
    }

    /// Plays the bot from the position that is shown, as the side to move.
    fn retry(&mut self, now: Instant) {
        let Some(table) = self.view().table() else { return };
        let position = table.game.position_after(self.study.retry_from(&table.game));
        let wishes = Wishes {
            side: Some(position.turn()),
            start: Some(Start::From(position)),
            ..Wishes::default()
        };
        self.confirm(GivingUp::NewGame(self.dialogue.usual_bot(), wishes), now);
    }
}
