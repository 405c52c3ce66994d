//! What a user can do with one key, button or word: how each is worded, when it is shown, and what
//! it does. A new choice is added here, and every face then has it.

use serde::{Deserialize, Serialize};

use super::{Confirmation, Dialogue, Leaving};
use crate::study::Coaching;
use crate::text::{Command, CommandError, Face, Recall, Task};
use crate::wire::{GameId, Offer, OpenOffer, Pairing, Refusal, Request, SeekId, Table, Target};

/// Something to do that needs no more words. It names what it answers, so that it cannot come to
/// mean something else between being shown and being taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "`wording` says what each one means")]
pub enum Choice {
    Accept(#[cfg_attr(test, ts(type = "object"))] OpenOffer),
    Decline(#[cfg_attr(test, ts(type = "object"))] OpenOffer),
    Claim,
    Seat,
    Continue,
    PlayBot,
    Rematch,
    Review,
    Hint,
    Undo,
    Resign,
    Draw,
    Lobby,
    History,
    Mute,
    Unmute,
    Quit,
    Play(#[cfg_attr(test, ts(type = "number"))] SeekId),
    Watch(#[cfg_attr(test, ts(type = "number"))] GameId),
}

/// A choice as a scene shows it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offering {
    /// What a face reports if the user takes it.
    pub choice: Choice,
    /// Its words, key and group.
    #[serde(flatten)]
    pub wording: Wording,
    /// Whether it would be granted now. One that would not keeps its place, so that the others stay still.
    pub is_enabled: bool,
    /// What to ask the user first.
    pub confirmation: Option<Confirmation>,
}

/// How a choice appears in each face.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wording {
    /// The words on its button, or beside its key.
    pub label: &'static str,
    /// What is typed for it.
    #[serde(skip)]
    pub word: &'static str,
    /// Its line in the help.
    #[serde(skip)]
    pub meaning: &'static str,
    /// Its key in the full screen.
    #[serde(skip)]
    pub key: Key,
    /// Where it belongs.
    pub group: Group,
}

/// The kinds of choice, most pressing first. A face gives each kind a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Group {
    /// The obvious next step.
    Main,
    /// Part of playing.
    Play,
    /// Ends the game early.
    End,
    /// Opens a list.
    Browse,
    /// Belongs with the chat.
    Chat,
    /// Leaves.
    Exit,
}

/// How a choice is pressed in the full screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The first letter alone where no cell's name starts with it, and always the second with Ctrl.
    Letters(char, char),
    /// The same, with a sign for wide boards, since VS Code's terminal keeps that Ctrl key to itself.
    LettersOrSign(char, char, char),
    /// This character, on any board.
    Sign(char),
    /// The Enter key, in a list.
    Enter,
    /// The Tab key.
    Tab,
}

impl Choice {
    /// Those that name nothing, most pressing first.
    const PLAIN: &[Self] = {
        use Choice::*;
        &[
            Claim, Seat, Continue, PlayBot, Rematch, Review, Hint, Undo, Resign, Draw, Lobby,
            History, Mute, Unmute, Quit,
        ]
    };

    /// Its words, key and group.
    #[rustfmt::skip]
    pub fn wording(self) -> Wording {
        use Group::*;
        use Key::*;
        let (label, word, meaning, key, group) = match self {
            Self::Accept(_) => ("Accept", "accept", "accept the offer", Letters('y', 'y'), Main),
            Self::Decline(_) => ("Decline", "decline", "decline the offer", Letters('x', 'x'), Play),
            Self::Claim => ("Claim the win", "claim", "claim the win", LettersOrSign('k', 'k', '*'), Main),
            Self::Seat => ("Ask for the seat", "seat", "ask your friend for the empty seat", Letters('y', 'y'), Main),
            Self::Continue => ("Continue", "continue", "return to your unfinished game", Letters('y', 'y'), Main),
            Self::PlayBot => ("Play the bot instead", "bot", "play the bot instead", Sign('b'), Play),
            Self::Rematch => ("Rematch", "rematch", "play again", Letters('r', 'r'), Main),
            Self::Review => ("Review", "review", "show where the game was won and lost", Letters('v', 'e'), Play),
            Self::Hint => ("Hint", "hint", "a hint, and its reason", Letters('h', 't'), Play),
            Self::Undo => ("Undo", "undo", "take your move back", Letters('u', 'u'), Play),
            Self::Resign => ("Resign", "resign", "resign", Letters('r', 'r'), End),
            Self::Draw => ("Draw", "draw", "offer a draw", Sign('='), End),
            Self::Lobby => ("Lobby", "lobby", "see who waits and who plays", Letters('g', 'g'), Browse),
            Self::History => ("History", "history", "your results and your old games", Letters('o', 'o'), Browse),
            Self::Mute => ("Mute", "mute", "silence chat and offers", Sign('-'), Chat),
            Self::Unmute => ("Unmute", "unmute", "hear chat and offers again", Sign('-'), Chat),
            Self::Quit => ("Quit", "quit", "quit", Letters('q', 'q'), Exit),
            Self::Play(_) => ("Play", "play", "play this person", Enter, Browse),
            Self::Watch(_) => ("Watch", "watch", "watch this game", Enter, Browse),
        };
        Wording { label, word, meaning, key, group }
    }

    /// The command that does it.
    pub fn command(self) -> Command {
        match self {
            Self::Accept(offer) => Command::Answer(offer, true),
            Self::Decline(offer) => Command::Answer(offer, false),
            Self::Claim => Command::Send(Request::Claim),
            Self::Seat => Command::AskForSeat,
            Self::Continue => Command::Task(Task::Recall(Recall::Unfinished)),
            Self::PlayBot => Command::UsualBot,
            Self::Rematch => Command::Send(Request::Offer(Offer::Rematch)),
            Self::Review => Command::Task(Task::Review),
            Self::Hint => Command::Task(Task::Hint),
            Self::Undo => Command::Send(Request::Offer(Offer::Undo)),
            Self::Resign => Command::Send(Request::Resign),
            Self::Draw => Command::Send(Request::Offer(Offer::Draw)),
            Self::Lobby => Command::Send(Request::Browse),
            Self::History => Command::Task(Task::History { is_whole: false }),
            Self::Mute => Command::Send(Request::Mute(true)),
            Self::Unmute => Command::Send(Request::Mute(false)),
            Self::Quit => Command::Quit,
            Self::Play(seek) => Command::Join(Pairing::Seek(seek)),
            Self::Watch(game) => Command::Watch(Target::Game(game)),
        }
    }
}

impl Dialogue {
    /// The choices that are worth showing now.
    pub fn offerings(&self) -> Vec<Offering> {
        let offer = self.view().situation().and_then(|it| it.awaiting_answer());
        let answers = offer.into_iter().flat_map(|it| [Choice::Accept(it), Choice::Decline(it)]);
        let offering = |choice: Choice| {
            let is_enabled = self.check(&choice.command()).is_ok();
            let confirmation = Leaving::of(&choice.command()).and_then(|it| self.confirmation(it));
            let offering = Offering { choice, wording: choice.wording(), is_enabled, confirmation };
            self.shows(choice, is_enabled).then_some(offering)
        };
        answers.chain(Choice::PLAIN.iter().copied()).filter_map(offering).collect()
    }

    /// The choice whose word is the whole of a typed `line`.
    pub(super) fn typed_choice(&self, line: &str) -> Option<Result<Choice, CommandError>> {
        let offer = || self.view().situation()?.awaiting_answer().or(Err(Refusal::NoOffer));
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let choice = match line.to_lowercase().as_str() {
            "accept" | "yes" => offer().map(Choice::Accept),
            "decline" | "no" => offer().map(Choice::Decline),
            "exit" => Ok(Choice::Quit),
            word => Ok(*Choice::PLAIN.iter().find(|choice| choice.wording().word == word)?),
        };
        Some(choice.map_err(Into::into))
    }

    /// Whether `choice` has a place on the screen. Those that are part of every game keep theirs
    /// even while they cannot be taken.
    fn shows(&self, choice: Choice, is_enabled: bool) -> bool {
        let (view, around) = (self.view(), &self.surroundings);
        let at_table = |holds: fn(&Table) -> bool| view.table().is_some_and(holds);
        let is_practice = at_table(Table::is_practice);
        match choice {
            Choice::Resign | Choice::Undo => view.is_playing(),
            // The bot declines every draw.
            Choice::Draw => {
                view.is_playing()
                    && !at_table(|it| it.opponent().is_some_and(|it| it.bot.is_some()))
            }
            Choice::Hint => view.is_playing() && is_practice && self.face != Face::Guest,
            Choice::Rematch => at_table(Table::can_rematch),
            Choice::Review => is_enabled && self.study.review.given().is_none(),
            Choice::Continue => {
                let is_free = view.is_over() || at_table(|table| !table.has_moved());
                // A typed word is never a slip of the finger, so it can be offered at any time.
                let is_handy = !self.face.is_screen() || around.is_offline && is_free;
                around.unfinished.is_some() && is_enabled && is_handy
            }
            Choice::PlayBot => view.table().is_none() && self.face.is_screen(),
            // The page always shows the lobby.
            Choice::Lobby => !around.is_offline && !view.is_playing() && self.face != Face::Page,
            Choice::History => around.has_history && (!view.is_playing() || is_practice),
            Choice::Mute => !around.is_offline && view.table().is_some() && !view.is_muted(),
            Choice::Unmute => view.is_muted(),
            _ => is_enabled,
        }
    }

    /// Says why `command` would be refused, by this dialogue or by the server.
    fn check(&self, command: &Command) -> Result<(), CommandError> {
        match command {
            Command::Send(Request::Browse) => Ok(()),
            Command::Send(request) => Ok(self.view().check(request)?),
            Command::AskForSeat => Ok(self.view().check(&Request::AskForSeat(self.join.token))?),
            Command::Task(Task::Review) if matches!(self.study.review, Coaching::Asked) => {
                Err(CommandError::new("the review is on its way"))
            }
            Command::Task(task) => self.check_task(task),
            _ => Ok(()),
        }
    }
}
