//! Which commands ask first, and in what words.

use serde::Serialize;

use super::{Choice, Dialogue};
use crate::text::{Command, Face, Task};
use crate::wire::Request;
use crate::wire::club::Errand;

/// Something that walks away from the game in view, or from more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// Giving up the game, but staying in the room.
    Resign,
    /// Closing the program, or the page's game.
    Quit,
    /// Starting another game on the same server.
    NewGame,
    /// Hosting, or joining another server.
    OtherServer,
    /// Opening one of the player's earlier games.
    EarlierGame,
    /// Replacing the sign-in code.
    OldCode,
    /// Deleting the player.
    Everything,
    /// Ending a tournament.
    Tournament,
}

/// A question to put before going ahead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Confirmation {
    /// The question.
    pub question: String,
    /// A cost beyond this game, which the user may not have thought of.
    pub warning: Option<String>,
    /// The word on the button that agrees.
    pub yes: &'static str,
}

impl Leaving {
    /// How `command` leaves the game, if it does.
    pub fn of(command: &Command) -> Option<Self> {
        match command {
            Command::Send(Request::Resign) => Some(Self::Resign),
            Command::Quit => Some(Self::Quit),
            Command::Task(Task::Recall(_)) => Some(Self::EarlierGame),
            Command::NewCode => Some(Self::OldCode),
            Command::Send(request) if request.errand() == Some(&Errand::Delete) => {
                Some(Self::Everything)
            }
            command if *command == Choice::Stop.command() => Some(Self::Tournament),
            _ => None,
        }
    }
}

impl Dialogue {
    /// What to ask before `leaving`, if anything.
    ///
    /// A key or a tap can slip, so a screen asks before it resigns or walks out on a game. A typed
    /// word is meant, so it is questioned only when there is a warning. A script is never asked.
    pub fn confirmation(&self, leaving: Leaving) -> Option<Confirmation> {
        let (view, around) = (self.view(), &self.surroundings);
        let warning = match leaving {
            Leaving::Resign | Leaving::NewGame | Leaving::Tournament => None,
            Leaving::OldCode => Some(
                "The old code stops working, and your other devices are signed out.".to_owned(),
            ),
            Leaving::Everything => Some(
                "Your name and history here go for good, and you lose any games that go on."
                    .to_owned(),
            ),
            Leaving::EarlierGame if around.leaving_warning.is_none() && !around.is_offline => {
                Some("That leaves this server.".to_owned())
            }
            _ => around.leaving_warning.clone(),
        };
        let is_dear = view.is_with_others() || self.face == Face::Page && !self.is_yet_to_begin();
        let is_costly = match leaving {
            Leaving::Resign => view.is_playing(),
            Leaving::Tournament => true,
            _ => view.is_bound() && is_dear,
        };
        let may_be_slip = self.face.is_screen() && is_costly;
        if around.is_script || !may_be_slip && warning.is_none() {
            return None;
        }
        let (question, yes) = match leaving {
            Leaving::Resign => ("Resign this game?", "Resign"),
            Leaving::Quit if self.face == Face::Page => ("Leave?", "Leave"),
            Leaving::Quit => ("Quit?", "Quit"),
            Leaving::NewGame => ("Start a new game?", "Start"),
            Leaving::OtherServer => ("Go to another server?", "Go"),
            Leaving::EarlierGame => ("Open that game?", "Open"),
            Leaving::OldCode => ("Replace your sign-in code?", "Replace"),
            Leaving::Everything => ("Delete yourself from this server?", "Delete"),
            Leaving::Tournament => {
                ("End the tournament now? Games that go on will not count.", "End it")
            }
        };
        let resigns = view.is_bound()
            && !around.is_offline
            && !matches!(leaving, Leaving::Resign | Leaving::OldCode | Leaving::Tournament);
        let cost = if resigns { " That resigns this game." } else { "" };
        Some(Confirmation { question: format!("{question}{cost}"), warning, yes })
    }
}
