//! One page's conversation: its messages become requests, and events become its next picture.

use std::error::Error;
use std::future::pending;
use std::time::Instant;

use tokio::sync::oneshot;
use ttt_protocol::scene::{Dialogue, Reply};
use ttt_protocol::study::Advice;
use ttt_protocol::text::{Command, Face, LineKind, Task};
use ttt_protocol::way_back::WayBack;
use ttt_protocol::wire::{
    Event, Goodbye, Join, Limit, Pairing, Refusal, Request, Target, Token, Wait,
};

use super::coach::Coach;
use super::files::RELEASE;
use super::message::{Bookmark, Goal, PageMessage};
use super::picture::{PageNews, Picture, SharedLink};
use crate::allowance::{Allowance, Rate};
use crate::{cli, invitation};

/// Hints and reviews for one connection.
const ADVICE: Rate = Rate::per_minute(20);

pub(super) struct Conversation {
    /// The link by which a friend reaches this server.
    page: String,
    dialogue: Dialogue,
    way_back: WayBack,
    /// Set when the page is due a new picture.
    news: Option<PageNews>,
    coach: Coach,
    /// Where the coach's answer will arrive, while it is at work.
    advice: Option<oneshot::Receiver<Advice>>,
    advice_allowance: Allowance,
}

impl Conversation {
    pub(super) fn new(page: String, coach: Coach) -> Self {
        let dialogue = Dialogue::new(Face::Page, Join::new(Token(rand::random())));
        let (way_back, news, advice, advice_allowance) = Default::default();
        Self { page, dialogue, way_back, news, coach, advice, advice_allowance }
    }

    /// Obeys a message, and returns anything that it asks of the hall.
    pub(super) fn obey(&mut self, message: PageMessage) -> Option<Request> {
        let request = self.interpret(message).unwrap_or_else(|cause| {
            self.news().lines.push(LineKind::Error.line(cause.to_string()));
            None
        })?;
        self.way_back.sent(&request);
        Some(request)
    }

    pub(super) fn hear(&mut self, event: &Event) {
        self.way_back.heard(event);
        let told = self.dialogue.hear(event, Instant::now());
        match event {
            // The page takes its first picture to mean that it is back in its place.
            Event::Admitted => {}
            Event::Refused(Refusal::PasswordNeeded) => {
                let question = "This server needs a password. Its host has it.";
                self.news().password.get_or_insert(question.to_owned());
            }
            Event::Refused(
                refusal @ (Refusal::WrongPassword | Refusal::Limit(Limit::Passwords(_))),
            ) => {
                self.news().password = Some(refusal.to_string());
            }
            // The page comes back by itself after these two.
            Event::Goodbye(Goodbye::Stopping) => {
                self.news().lines.push(LineKind::Notice.line("The server has stopped."))
            }
            Event::Goodbye(Goodbye::Limit(Limit::Queue(_))) => {}
            Event::Goodbye(goodbye) => self.news().goodbye = Some(goodbye.to_string()),
            _ => {
                self.news().lines.extend(told.lines);
                self.news().rings |= told.rings;
            }
        }
        if let Event::Waiting(_) | Event::Started(_) | Event::Resumed(_) = event {
            self.news().bookmark = self.bookmark().map(Box::new);
        }
        if let (Event::Waiting(Wait::Friend), Pairing::Room(word)) =
            (event, &self.dialogue.join.pairing)
        {
            self.news().invitation = Some(SharedLink::new(invitation::room_link(&self.page, word)));
        }
    }

    /// Waits for the coach's answer, and takes it in. Cancelling this loses nothing.
    pub(super) async fn consult(&mut self) {
        let Some(answer) = &mut self.advice else { return pending().await };
        if let Ok(advice) = answer.await {
            self.dialogue.advise(advice);
        }
        // The coach has only one job for each page, so nothing else is on its way.
        self.dialogue.study.give_up();
        self.advice = None;
        self.news();
    }

    /// The picture, if the page is due one.
    pub(super) fn take_picture(&mut self) -> Option<Picture> {
        let news = self.news.take()?;
        Some(Picture { release: &RELEASE, scene: self.dialogue.scene(Instant::now()), news })
    }

    /// Makes a picture due, and returns what it will tell.
    fn news(&mut self) -> &mut PageNews {
        self.news.get_or_insert_default()
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let (join, level) = (self.dialogue.join.clone(), self.dialogue.surroundings.usual_level);
        Some(Bookmark { join, level, request: self.way_back.request()? })
    }

    fn interpret(&mut self, message: PageMessage) -> Result<Option<Request>, Box<dyn Error>> {
        let dialogue = &mut self.dialogue;
        let command = match message {
            PageMessage::Start(game) => {
                (dialogue.join, dialogue.surroundings.usual_level) = (game.join()?, game.level);
                match game.goal {
                    Goal::Watch => Command::Watch(Target::Any),
                    Goal::Row(choice) => choice.command(),
                    _ => Command::Join(dialogue.join.pairing.clone()),
                }
            }
            PageMessage::Return(bookmark) => {
                (dialogue.join, dialogue.surroundings.usual_level) =
                    (bookmark.join, bookmark.level);
                Command::Send(bookmark.request)
            }
            PageMessage::Resume { token, room } => {
                if let Some(word) = room {
                    dialogue.join.pairing = Pairing::Room(word.parse()?);
                }
                dialogue.join.token = token.parse()?;
                Command::Send(Request::Resume(dialogue.join.token))
            }
            PageMessage::Move { step, cell } => Command::Send(Request::Move { step, cell }),
            PageMessage::Choose(choice) => choice.command(),
            PageMessage::Step(step) => Command::Step(step),
            PageMessage::Say(text) => Command::Send(Request::Say(text.parse()?)),
            PageMessage::Rematch { board, clock } => {
                let clock = clock.as_deref().map(str::parse).transpose()?;
                Command::RematchOn(Some(cli::playable_board(&board)?), Some(clock))
            }
            PageMessage::Password(text, token) => {
                // A malformed password is not sent, so the hall refuses the next request and asks again.
                let token = token.and_then(|token| token.parse().ok());
                return Ok(text.parse().ok().map(|password| Request::Password(password, token)));
            }
            PageMessage::Seen => Command::Send(Request::Seen),
            PageMessage::Browse => Command::Send(Request::Browse),
            PageMessage::Save => {
                self.news().record = self.dialogue.view().record().map(Box::new);
                return Ok(None);
            }
            PageMessage::Look => {
                self.news();
                return Ok(None);
            }
        };
        match dialogue.obey(command, Instant::now())? {
            Reply::Send(request) => return Ok(Some(request)),
            Reply::Quit => return Ok(Some(Request::Leave)),
            Reply::Task(task) => {
                self.ask_coach(&task).inspect_err(|_| self.dialogue.study.give_up())?
            }
            Reply::Say(_) => {}
        }
        self.news();
        Ok(None)
    }

    fn ask_coach(&mut self, task: &Task) -> Result<(), String> {
        if !self.advice_allowance.take(1, ADVICE, Instant::now()) {
            let limit = ADVICE.count;
            return Err(format!(
                "too many hints and reviews (limit: {limit} a minute); wait a moment"
            ));
        }
        self.advice = match (task, self.dialogue.view().table()) {
            (Task::Hint, Some(table)) => self.coach.hint(table.game.position().clone()),
            (Task::Review, Some(table)) => self.coach.review(table.game.clone()),
            _ => return Err(Refusal::Unsupported.to_string()),
        };
        self.advice.as_ref().map(drop).ok_or("the coach is busy; try again in a moment".into())
    }
}
