//! One user's conversation with a server: what they have been told, and what their commands come to.

use std::mem::{replace, take};
use std::time::Instant;

use super::chat::ChatLog;
use super::club::Club;
use super::studying::{Annotations, Aside, NEEDS_CLIENT};
use super::tournament::Attending;
use super::{Choice, Leaving};
use crate::board::{CellError, Rules};
use crate::study::{Progress, Study};
use crate::text::{
    Command, CommandError, Face, Inquiry, Recall, Task, answers, narration, sentences,
};
use crate::way_back::asks_for_place;
use crate::wire::club::{Errand, Order, PlayerCode, TournamentRefusal};
use crate::wire::{Extras, Join, Pairing, Refusal, Request, Token};
use crate::{Level, View};

/// What the program round a [`Dialogue`] knows, which decides what is offered and asked.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// Whether there is nobody else on the server to meet.
    pub is_offline: bool,
    /// Whether the commands come from a script rather than a person.
    pub is_script: bool,
    /// Whether the player's finished games are kept.
    pub has_history: bool,
    /// The unfinished game that could be continued, in words.
    pub unfinished: Option<String>,
    /// What leaving would cost beyond the game in view.
    pub leaving_warning: Option<String>,
    /// The bot's level, for a player who has yet to name one.
    pub usual_level: Level,
}

/// What comes of a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Show these lines.
    Say(Vec<String>),
    /// Send this to the server.
    Send(Request),
    /// Do this on the player's machine. Never for a guest.
    Task(Task),
    /// Leave.
    Quit,
}

/// A [`View`], and all else that a scene is made from.
#[derive(Clone, Debug)]
pub struct Dialogue {
    /// Who is playing, and what they would like next.
    pub join: Join,
    /// The rest of what they would like.
    pub extras: Extras,
    /// The key from the host's page, if they came from there.
    pub host_key: Option<Token>,
    /// What there is besides the game in view.
    pub surroundings: Surroundings,
    /// What a file says of the game that is about to arrive.
    pub annotations: Annotations,
    pub(super) view: View,
    /// What the user and the coach have made of the game in view.
    pub(super) study: Study,
    pub(super) aside: Option<Box<Aside>>,
    /// Whether the user has asked for something that may bring another game, which is then shown.
    pub(super) has_asked_for_game: bool,
    /// How they have done at puzzles, and what of that their device has been given to keep.
    pub(super) progress: Progress,
    pub(super) kept_progress: Progress,
    pub(super) face: Face,
    pub(super) club: Club,
    pub(super) chat: ChatLog,
    /// The tournament that is followed.
    pub(super) attending: Option<Attending>,
    /// Whether the user has said that they want no clock, rather than saying nothing of one.
    pub(super) refuses_clock: bool,
    /// The token that a guest has asked to resume with.
    pub(super) resuming: Option<Token>,
    /// Whether the whole lobby has been asked for, rather than only what is new in it.
    pub(super) wants_whole_lobby: bool,
    /// Whether the open offer replaced one that the user may have been about to accept.
    pub(super) has_offer_changed: bool,
    /// Whether the last typed command got a warning, and so goes ahead if it is typed again.
    was_warned: bool,
}

impl Dialogue {
    /// A conversation in which nothing has been heard yet.
    pub fn new(face: Face, join: Join) -> Self {
        Self {
            join,
            extras: Extras::default(),
            host_key: None,
            surroundings: Surroundings::default(),
            annotations: Annotations::default(),
            study: Study::default(),
            aside: None,
            has_asked_for_game: false,
            progress: Progress::default(),
            kept_progress: Progress::default(),
            view: View::default(),
            face,
            club: Club::default(),
            chat: ChatLog::default(),
            attending: None,
            refuses_clock: false,
            resuming: None,
            wants_whole_lobby: false,
            has_offer_changed: false,
            was_warned: false,
        }
    }

    /// What has been heard so far.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Reads a typed line against the game in view.
    pub fn parse(&self, line: &str) -> Result<Command, CommandError> {
        let rules = self.shown().table().map_or(Rules::CLASSIC, |table| table.game.rules());
        match self.typed_choice(line) {
            Some(choice) => Ok(self.meaning(choice?.command())),
            None => Command::parse(line, rules),
        }
    }

    /// What `command` comes to here. To continue is to open a game on this server if there is one,
    /// and otherwise one on this machine. An organiser who does not play pauses the tournament.
    pub fn meaning(&self, command: Command) -> Command {
        match (command, self.game_to_continue()) {
            (Command::Continue, Some(room)) => Command::Send(Errand::Open { room }.into()),
            (Command::Continue, None) => Command::Task(Task::Recall(Recall::Unfinished)),
            (command, _) if command == Choice::Pause.command() && self.only_organises() => {
                Command::Send(Errand::Direct { order: Order::Hold }.into())
            }
            (command, _) => command,
        }
    }

    /// Obeys a typed line. One that cannot be obeyed gets an error, and the prompt again. One that
    /// needs confirming gets its warning, and is obeyed if it is typed again.
    pub fn respond(&mut self, line: &str, now: Instant) -> Reply {
        let command = self.parse(line);
        let leaving = command.as_ref().ok().and_then(Leaving::of);
        let reply = command.and_then(|command| self.obey(command, now));
        let confirmation = leaving.filter(|_| reply.is_ok()).and_then(|it| self.confirmation(it));
        let warning = confirmation.and_then(|confirmation| confirmation.warning);
        match (replace(&mut self.was_warned, warning.is_some()), warning) {
            (false, Some(warning)) => {
                let again = match leaving {
                    Some(Leaving::Quit) => "Quit again to leave all the same.",
                    Some(Leaving::OldCode | Leaving::Everything) => "Type it again to go ahead.",
                    _ => "Ask again to leave all the same.",
                };
                Reply::Say(vec![format!("{warning} {again}")])
            }
            _ => reply.unwrap_or_else(|error| Reply::Say(self.refuse(error, now))),
        }
    }

    /// Says why a typed line was not obeyed, and prompts again.
    pub fn refuse(&self, cause: impl std::fmt::Display, now: Instant) -> Vec<String> {
        let prompt = narration::prompt(self.shown(), self.face, now);
        [sentences::error(cause)].into_iter().chain(prompt).collect()
    }

    /// Obeys a command. A screen must first put any [`Self::confirmation`] to its user.
    pub fn obey(&mut self, command: Command, now: Instant) -> Result<Reply, CommandError> {
        let reply = self.reply_to(command, now)?;
        if let Reply::Send(request) = &reply {
            self.has_asked_for_game = asks_for_place(request) || request.asks_for_rematch();
        }
        Ok(reply)
    }

    fn reply_to(&mut self, command: Command, now: Instant) -> Result<Reply, CommandError> {
        let is_guest = self.face == Face::Guest;
        let send = |request: Result<Request, Refusal>| request.map(Reply::Send).map_err(Into::into);
        match command {
            Command::Enter if self.shown().wants_move() => Err(CommandError::new(CellError::Empty)),
            Command::Enter if is_guest && self.is_free() => Ok(self.ask_for(Pairing::Anyone)),
            Command::Enter => Ok(Reply::Say(Vec::new())),
            Command::Play(cell) if self.is_trying() => self.inquire(Inquiry::Try(cell)),
            Command::Play(cell) => send(self.view.request_move(cell)),
            Command::Take(mark) => send(self.view.request_take(mark)),
            Command::Send(Request::Club(errand)) => self.send_errand(*errand.0),
            Command::Continue => self.obey(self.meaning(command), now),
            Command::Older => self.older().and_then(|errand| self.send_errand(errand)),
            Command::NewCode => self.send_errand(Errand::NewCode { code: PlayerCode::random() }),
            Command::ShowCode => {
                let line = sentences::code(self.code().ok_or(Refusal::NotAPlayer)?);
                Ok(Reply::Say(vec![line, sentences::CODE_ADVICE.to_owned()]))
            }
            Command::Harder | Command::Bigger => self.play_step_up(&command),
            Command::Send(request) => {
                self.wants_whole_lobby |= request == Request::Browse;
                Ok(Reply::Send(request))
            }
            Command::RematchOn(rules, clock, opening) => {
                send(self.rematch_on(rules, clock, opening))
            }
            Command::Quick => self.play_quick(),
            Command::AskForSeat => Ok(Reply::Send(Request::AskForSeat(self.join.token))),
            // The user may have decided before the change reached their eyes, so they must say it again.
            Command::Answer(_, true) if take(&mut self.has_offer_changed) => {
                send(Err(Refusal::OfferChanged))
            }
            Command::Answer(offer, accepts) => Ok(Reply::Send(Request::Answer(offer, accepts))),
            Command::Inquire(inquiry) => self.inquire(inquiry),
            Command::Join(
                Pairing::Anyone | Pairing::Untimed | Pairing::Room(_) | Pairing::Seek(_),
            )
            | Command::Watch(_)
                if self.surroundings.is_offline =>
            {
                Err(CommandError::new("with no server there is nobody to meet; type bot"))
            }
            Command::Join(pairing) => Ok(self.ask_for(pairing)),
            Command::UsualBot => Ok(self.ask_for(self.usual_bot())),
            Command::Watch(target) => {
                Ok(Reply::Send(Request::Watch(self.join.name.clone(), target)))
            }
            Command::Resume(_) if !is_guest => {
                Err(CommandError::new("the client returns to your game by itself"))
            }
            Command::Resume(_) if self.view.is_playing() => send(Err(Refusal::GameNotOver)),
            Command::Resume(token) => {
                self.resuming = Some(token);
                Ok(Reply::Send(Request::Resume(token)))
            }
            Command::SetName(name) if self.club.code.is_some() || self.is_entrant() => {
                if self.club.code.is_none() {
                    self.join.name = name.clone();
                }
                self.send_errand(Errand::Rename { name, is_exact: false })
            }
            Command::SetName(name) => Ok(self.set_name(name)),
            Command::SetBoard(rules) => Ok(self.set_board(rules, self.extras.opening)),
            Command::SetClock(clock) => Ok(self.set_clock(clock)),
            Command::SetOpening(opening) => Ok(self.set_opening(opening)),
            Command::SetRated(is_rated) => Ok(self.set_rated(is_rated)),
            Command::Ladder(board, season) => self.ask_for_ladder(board, season),
            Command::Organise(word) => self.organise(word),
            Command::EnterTournament(word) => self.enter_tournament(word),
            Command::OpenTournament(id) => self.open_tournament(id),
            Command::Standings => self.show_standings(),
            Command::Ask(question) => {
                let game = self.shown_game().filter(|_| self.is_trying());
                let answer = answers::answer(question, self.shown(), game.as_ref(), self.face, now);
                answer.map(Reply::Say).ok_or(Refusal::NoGame.into())
            }
            Command::Task(task) => self.check_task(&task).map(|()| Reply::Task(task)),
            Command::Help => Ok(Reply::Say(self.help())),
            Command::Quit => Ok(Reply::Quit),
        }
    }

    /// Refuses a task that there is no game for.
    pub(super) fn check_task(&self, task: &Task) -> Result<(), CommandError> {
        let view = &self.view;
        let is_live_online = view.is_bound() && !self.surroundings.is_offline;
        Err(match (task, self.shown().table()) {
            _ if self.face == Face::Guest => CommandError::new(NEEDS_CLIENT),
            // A screen asks instead whether to resign.
            (Task::Recall(_), _) if is_live_online && !self.face.is_screen() => {
                Refusal::GameNotOver.into()
            }
            (Task::Recall(Recall::Unfinished), _)
                if self.club.you.is_some() && self.surroundings.unfinished.is_none() =>
            {
                CommandError::new("there is no other game to continue")
            }
            (Task::Download { .. }, _) if self.club.you.is_none() => Refusal::NotAPlayer.into(),
            (Task::Standings { .. }, _) if self.attending.is_some() => return Ok(()),
            (Task::Standings { .. }, _) => Refusal::from(TournamentRefusal::NotAttending).into(),
            (Task::History { .. } | Task::Recall(_) | Task::Download { .. }, _) => return Ok(()),
            (_, None) => Refusal::NoGame.into(),
            _ => return Ok(()),
        })
    }
}
