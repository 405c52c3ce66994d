//! One participant's conversation in words: events in and lines out, lines in and requests out.

use std::time::Instant;

use super::{Command, CommandError, Line, Task, answers, help, narration, sentences};
use crate::board::{CellError, Rules};
use crate::wire::{Event, Join, Offer, Pairing, Refusal, Request, Start, Table, Token};
use crate::{Level, View};

/// Who is reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Someone with the client.
    Plain,
    /// Someone with the client and a screen reader: sentences only.
    Speech,
    /// Someone with netcat or telnet.
    Guest,
}

/// What the program round a [`Dialogue`] can do, which decides what `help` lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// Whether there is nobody else on the server to meet.
    pub is_offline: bool,
    /// Whether the player's finished games are kept.
    pub has_history: bool,
    /// Whether an unfinished game waits to be continued.
    pub can_continue: bool,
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

/// A [`View`], and the choices that the next game will be asked for with.
#[derive(Clone, Debug)]
pub struct Dialogue {
    /// Who is playing, and what they would like next.
    pub join: Join,
    /// What is on offer besides the game in view.
    pub abilities: Abilities,
    view: View,
    face: Face,
    /// The token that a guest has asked to resume with.
    resuming: Option<Token>,
    /// Whether the whole lobby has been asked for, rather than only what is new in it.
    wants_whole_lobby: bool,
}

impl Dialogue {
    /// A conversation in which nothing has been heard yet.
    pub fn new(face: Face, join: Join) -> Self {
        let (abilities, view) = Default::default();
        Self { join, abilities, view, face, resuming: None, wants_whole_lobby: false }
    }

    /// What has been heard so far.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Takes in an event without a word.
    pub fn note(&mut self, event: &Event, now: Instant) {
        self.view.apply(event, now);
        match event {
            Event::Resumed(_) => self.join.token = self.resuming.take().unwrap_or(self.join.token),
            Event::Refused(_) => self.resuming = None,
            _ => {}
        }
    }

    /// Takes in an event, and tells it.
    pub fn hear(&mut self, event: &Event, now: Instant) -> Vec<Line> {
        let before = matches!(event, Event::Lobby(..)).then(|| self.view.clone());
        self.note(event, now);
        if let Some(before) = before {
            let is_whole = std::mem::take(&mut self.wants_whole_lobby);
            return narration::lobby(&self.view, Some(&before).filter(|_| !is_whole));
        }
        narration::narrate(event, &self.view, self.face, self.join.token, now)
    }

    /// Reads a typed line against the board in view.
    pub fn parse(&self, line: &str) -> Result<Command, CommandError> {
        Command::parse(line, self.view.table().map_or(Rules::CLASSIC, |table| table.game.rules()))
    }

    /// Obeys a typed line. One that cannot be obeyed gets an error, and the prompt again.
    pub fn respond(&mut self, line: &str, now: Instant) -> Reply {
        self.parse(line)
            .and_then(|command| self.obey(command, now))
            .unwrap_or_else(|error| Reply::Say(self.refuse(error, now)))
    }

    /// Says why a typed line was not obeyed, and prompts again.
    pub fn refuse(&self, cause: impl std::fmt::Display, now: Instant) -> Vec<String> {
        let prompt = narration::prompt(&self.view, self.face, now);
        [sentences::error(cause)].into_iter().chain(prompt).collect()
    }

    /// Obeys a command.
    pub fn obey(&mut self, command: Command, now: Instant) -> Result<Reply, CommandError> {
        let is_guest = self.face == Face::Guest;
        let send =
            |request: Result<Request, Refusal>| request.map(Reply::Send).map_err(CommandError::new);
        match command {
            Command::Enter if self.view.wants_move() => Err(CommandError::new(CellError::Empty)),
            Command::Enter if is_guest && self.is_free() => Ok(self.ask_for(Pairing::Anyone)),
            Command::Enter => Ok(Reply::Say(Vec::new())),
            Command::Play(cell) => send(self.view.request_move(cell)),
            Command::Send(request) => {
                self.wants_whole_lobby |= request == Request::Browse;
                Ok(Reply::Send(request))
            }
            Command::RematchOn(rules, clock) => {
                send(self.view.table().ok_or(Refusal::NoGame).map(|table| {
                    let now = (table.game.rules(), table.clocks.map(|clocks| clocks.control));
                    let next = (rules.unwrap_or(now.0), clock.unwrap_or(now.1));
                    if next == now {
                        Request::Offer(Offer::Rematch)
                    } else {
                        Request::Propose(next.0, next.1)
                    }
                }))
            }
            Command::AskForSeat => Ok(Reply::Send(Request::AskForSeat(self.join.token))),
            Command::Accept => send(
                self.view
                    .table()
                    .and_then(|table| table.offer_received())
                    .map(|offer| {
                        self.view.proposal().map_or(Request::Offer(offer), |(rules, clock)| {
                            Request::Propose(rules, clock)
                        })
                    })
                    .ok_or(Refusal::NoOffer),
            ),
            Command::Join(Pairing::Anyone | Pairing::Room(_) | Pairing::Seek(_))
            | Command::Watch(_)
                if self.abilities.is_offline =>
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
            Command::SetName(name) => {
                self.join.name = name;
                Ok(self.changed(format!("Your name is {}", self.join.name)))
            }
            Command::SetBoard(rules) => {
                self.join.wishes.start = Some(Start::Empty(rules));
                Ok(self.changed(format!("Your board is {}", rules.in_words())))
            }
            Command::SetClock(clock) => {
                self.join.wishes.clock = clock;
                Ok(self.changed(format!(
                    "Your clock is {}",
                    clock.map_or("off".to_owned(), |clock| clock.to_string())
                )))
            }
            Command::Ask(question) => answers::answer(question, &self.view, self.face, now)
                .map(Reply::Say)
                .ok_or_else(|| CommandError::new(Refusal::NoGame)),
            Command::Task(_) if is_guest => {
                Err(CommandError::new("hints, reviews and files need ttt-client"))
            }
            Command::Task(task @ (Task::History { .. } | Task::Recall(_))) => Ok(Reply::Task(task)),
            Command::Task(task) => self.check(&task).map(|()| Reply::Task(task)),
            Command::Help => Ok(Reply::Say(help::help(&self.view, self.face, self.abilities))),
            Command::Quit => Ok(Reply::Quit),
        }
    }

    /// The bot that was last asked for, or else the default.
    pub fn usual_bot(&self) -> Pairing {
        match self.join.pairing {
            Pairing::Bot { level, .. } => Pairing::Bot { level, seed: None },
            _ => Pairing::Bot { level: Level::default(), seed: None },
        }
    }

    /// Refuses help that would cheat a person, or that there is no game for.
    fn check(&self, task: &Task) -> Result<(), CommandError> {
        let table = self.view.table().ok_or_else(|| CommandError::new(Refusal::NoGame))?;
        Err(match task {
            Task::Hint if !table.is_practice() => {
                CommandError::new("hints are only for games against the bot, and hot seat")
            }
            Task::Hint if self.view.is_over() => CommandError::new(Refusal::GameOver),
            Task::Hint if !self.view.wants_move() => CommandError::new(Refusal::NotYourTurn),
            Task::Review if !self.view.is_over() => {
                CommandError::new("a review comes after the game")
            }
            _ => return Ok(()),
        })
    }

    /// Whether there is nothing that a stray Enter could walk away from, such as a rematch.
    fn is_free(&self) -> bool {
        let is_done = |table: &Table| self.view.is_over() && !table.can_rematch();
        self.view.waiting().is_none() && self.view.table().is_none_or(is_done)
    }

    fn ask_for(&mut self, pairing: Pairing) -> Reply {
        if pairing == Pairing::Anyone {
            self.join.wishes.start.take_if(|start| matches!(start, Start::From(_)));
        }
        self.join.pairing = pairing;
        Reply::Send(Request::Join(Box::new(self.join.clone())))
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
