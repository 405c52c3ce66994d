//! Which choices are shown now, and which of them would be granted.

use serde::Serialize;

use super::{Choice, Confirmation, Dialogue, Group, Leaving, Wording};
use crate::board::Mark;
use crate::text::{Command, CommandError, Face, sentences};
use crate::wire::club::{Errand, Outcome, Phase};
use crate::wire::{Refusal, Request, Role, Table};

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

impl Dialogue {
    /// The choices that are worth showing now.
    pub fn offerings(&self) -> Vec<Offering> {
        let offer = self.shown().situation().and_then(|it| it.awaiting_answer());
        let answers = offer.into_iter().flat_map(|it| [Choice::Accept(it), Choice::Decline(it)]);
        let offering = |choice: Choice| {
            let command = self.meaning(choice.command());
            let is_enabled = self.check(&command).is_ok()
                && self.attending.as_ref().is_none_or(|it| it.allows(choice));
            self.study_shows(choice, is_enabled)
                .unwrap_or_else(|| self.shows(choice, is_enabled))
                .then(|| {
                    let confirmation = Leaving::of(&command).and_then(|it| self.confirmation(it));
                    Offering { choice, wording: self.wording(choice), is_enabled, confirmation }
                })
        };
        answers.chain(Choice::PLAIN.iter().copied()).filter_map(offering).collect()
    }

    /// How `choice` appears now. On the page, leaving only goes back to the front page.
    pub fn wording(&self, choice: Choice) -> Wording {
        let label = match choice {
            Choice::Later if self.view.is_over() && self.face == Face::Page => "Leave",
            Choice::Quit if self.face == Face::Page => "Leave",
            Choice::Start if self.tournament_phase() == Some(Phase::Held) => "Go on",
            Choice::Retry if self.study().is_asking() => {
                return Wording { label: "Skip", group: Group::Play, ..choice.wording() };
            }
            Choice::Retry if self.study().quiz.is_some() => "Retry the next one",
            Choice::Puzzle if self.study().is_puzzle() && self.study().is_asking() => "Skip",
            Choice::Puzzle if self.study().is_puzzle() => {
                return Wording { label: "Next puzzle", group: Group::Main, ..choice.wording() };
            }
            Choice::Shade if self.study().is_shading => "No shading",
            _ => choice.wording().label,
        };
        Wording { label, ..choice.wording() }
    }

    /// The choice whose word is the whole of a typed `line`.
    pub(super) fn typed_choice(&self, line: &str) -> Option<Result<Choice, CommandError>> {
        let offer = || self.view().situation()?.awaiting_answer().or(Err(Refusal::NoOffer));
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let choice = match line.to_lowercase().as_str() {
            "accept" | "yes" => offer().map(Choice::Accept),
            "decline" | "no" => offer().map(Choice::Decline),
            "exit" => Ok(Choice::Quit),
            // A lone letter may be half of a cell's name, so it takes no side.
            "x" | "o" if self.view().request_take(Mark::O).is_ok() => {
                let how =
                    if self.face.is_screen() { "press < or >" } else { "type take x or take o" };
                return Some(Err(CommandError::new(format!("to pick a side, {how}"))));
            }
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
        let outcome = view.table().filter(|_| view.is_over()).and_then(super::ending::outcome);
        let (is_player, is_page) = (self.club.you.is_some(), self.face == Face::Page);
        let is_outside = view.table().is_none();
        let can_wait = view.waits() || self.club.invitation.is_some();
        // A screen has a place of its own for the tournament, between the games.
        let is_attending = self.attending.is_some();
        let is_between = is_outside || !self.face.is_screen();
        match choice {
            Choice::Standings => {
                is_attending && (!self.face.is_screen() || !is_outside && !view.is_playing())
            }
            Choice::Pause | Choice::Unpause => {
                is_attending
                    && is_enabled
                    && (is_between || !view.is_playing())
                    && (choice == Choice::Unpause || self.is_entrant())
            }
            Choice::Start if self.tournament_phase() == Some(Phase::Open) => {
                is_between && self.attending.as_ref().is_some_and(|it| it.is_organiser)
            }
            Choice::Enter
            | Choice::Results
            | Choice::Start
            | Choice::Hold
            | Choice::MoreTime
            | Choice::Stop => is_attending && is_enabled && is_between,
            Choice::Quit if is_attending => true,
            // These would lead away from it, or are not allowed in it.
            Choice::Undo
            | Choice::WatchNext
            | Choice::Continue
            | Choice::Mine
            | Choice::Lobby
            | Choice::History
            | Choice::PastGames
            | Choice::Older
            | Choice::Code
            | Choice::NewCode
            | Choice::Delete
                if is_attending =>
            {
                false
            }
            Choice::Quick => sentences::try_quick(view).is_some(),
            Choice::Ladder
                if self.face.is_screen()
                    && self.tournament_phase().is_some_and(|it| it != Phase::Over) =>
            {
                false
            }
            Choice::Resign | Choice::Undo => view.is_playing(),
            // The bot declines every draw.
            Choice::Draw => {
                view.is_playing()
                    && !at_table(|it| it.opponent().is_some_and(|it| it.bot.is_some()))
            }
            Choice::Hint => view.is_playing() && is_practice && self.face != Face::Guest,
            Choice::Rematch => view.can_rematch(),
            // One next step at a time: a stronger bot after a win, and otherwise more room to win in.
            Choice::Harder => is_enabled && outcome == Some(Outcome::Won),
            Choice::Bigger => {
                let is_topped =
                    outcome == Some(Outcome::Won) && self.step_up(&Command::Harder).is_err();
                is_enabled
                    && (is_topped || outcome == Some(Outcome::Drawn))
                    && sentences::try_quick(view).is_none()
            }
            Choice::WatchNext => {
                view.is_over() && at_table(|it| it.role == Role::Watcher && it.id.is_some())
            }
            Choice::Continue if self.game_to_continue().is_some() => {
                !is_page && is_enabled && (is_outside || !self.face.is_screen())
            }
            Choice::Continue => {
                let is_free = view.is_over() || !is_outside && !view.has_acted();
                // A typed word is never a slip of the finger, so it can be offered at any time.
                let is_handy = !self.face.is_screen() || around.is_offline && is_free;
                around.unfinished.is_some() && is_enabled && is_handy
            }
            Choice::PlayBot => view.waiting().is_some() && self.face.is_screen(),
            // The front page always shows these three.
            Choice::Mine => is_player && !view.is_bound() && !is_page,
            Choice::Lobby | Choice::Ladder => !around.is_offline && !view.is_playing() && !is_page,
            Choice::PastGames | Choice::Code | Choice::NewCode | Choice::Delete => {
                let is_handy = !self.face.is_screen() || is_outside && view.waiting().is_none();
                is_player && is_handy
            }
            Choice::Older => is_enabled && (is_outside || !self.face.is_screen()),
            Choice::Publish | Choice::Unpublish => {
                let is_own = is_practice && view.details().players != Default::default();
                is_own && view.details().is_unlisted == (choice == Choice::Publish)
            }
            Choice::Cancel => self.club.invitation.is_some() || is_page && view.waiting().is_some(),
            Choice::Later => can_wait && !self.is_yet_to_begin(),
            // The page has one way out of each place.
            Choice::Quit if is_page => !is_outside && (!can_wait || self.is_yet_to_begin()),
            Choice::History => around.has_history && (!view.is_playing() || is_practice),
            Choice::Mute => !around.is_offline && view.situation().is_ok() && !view.is_muted(),
            Choice::Unmute => view.is_muted(),
            _ => is_enabled,
        }
    }

    /// Whether the user has yet to move against the bot, so that there is no game to keep.
    pub(super) fn is_yet_to_begin(&self) -> bool {
        self.view.table().is_some_and(Table::is_practice) && !self.view.has_acted()
    }

    /// Says why `command` would be refused, by this dialogue or by the server.
    fn check(&self, command: &Command) -> Result<(), CommandError> {
        match command {
            Command::Send(request)
                if matches!(request.errand(), Some(Errand::Open { .. }))
                    && self.view.is_bound() =>
            {
                Err(Refusal::GameNotOver.into())
            }
            Command::Send(Request::Browse | Request::Club(_)) => Ok(()),
            Command::Harder | Command::Bigger => self.step_up(command).map(drop),
            Command::Take(mark) => Ok(self.view.request_take(*mark).map(drop)?),
            Command::Older => self.older().map(drop),
            Command::Send(request) => Ok(self.view().check(request)?),
            Command::AskForSeat => Ok(self.view().check(&Request::AskForSeat(self.join.token))?),
            Command::Inquire(inquiry) => self.check_inquiry(inquiry),
            Command::Task(task) => self.check_task(task),
            _ => Ok(()),
        }
    }
}
