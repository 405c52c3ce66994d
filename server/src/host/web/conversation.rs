//! One page's conversation: its messages become requests, and events become its next picture.

use std::error::Error;
use std::mem::take;
use std::time::Instant;

use tokio::task::JoinSet;
use ttt_protocol::Record;
use ttt_protocol::board::{Mark, Position};
use ttt_protocol::scene::{Annotations, Dialogue, Reply, TableScene};
use ttt_protocol::text::{Command, Face, Inquiry, LineKind, sentences};
use ttt_protocol::way_back::WayBack;
use ttt_protocol::wire::club::{Bulletin, Errand, PlayerCode};
use ttt_protocol::wire::{
    Event, Goodbye, Join, Limit, Pairing, Refusal, Request, Target, Token, Wait,
};

use super::files::RELEASE;
use super::game_link;
use super::message::{self, Bookmark, Goal, PageMessage};
use super::opened;
use super::picture::{Download, KeptCode, PageNews, Picture, SharedLink, SignIn, StudyLinks};
use crate::advice::{self, Coach, Consultation};
use crate::import::SavedGame;
use crate::invitation;

pub(super) struct Conversation {
    /// The link by which a friend reaches this server.
    page: String,
    dialogue: Dialogue,
    way_back: WayBack,
    /// Whether the last code came from a person, rather than from what the page keeps.
    is_code_typed: bool,
    /// Set when the page is due a new picture.
    news: Option<PageNews>,
    coach: Consultation,
    /// The coach works only for those who have given any password.
    is_admitted: bool,
    /// The parts of a text that have come so far.
    text: Vec<u8>,
    /// The task that reads a whole text, if there is one. It ends with the conversation.
    reading: JoinSet<Result<SavedGame, String>>,
}

impl Conversation {
    pub(super) fn new(page: String, coach: Coach, is_admitted: bool) -> Self {
        let dialogue = Dialogue::new(Face::Page, Join::new(Token(rand::random())));
        let (way_back, is_code_typed, news, text, reading) = Default::default();
        let coach = coach.consult();
        Self { page, dialogue, way_back, is_code_typed, news, coach, is_admitted, text, reading }
    }

    /// Obeys a message, and returns anything that it asks of the hall.
    pub(super) fn obey(&mut self, message: PageMessage) -> Option<Request> {
        let request = self.interpret(message).unwrap_or_else(|cause| {
            self.refuse(cause);
            None
        })?;
        self.way_back.sent(&request);
        Some(request)
    }

    pub(super) fn hear(&mut self, event: &Event) {
        self.way_back.heard(event);
        let is_arrival = self.dialogue.tournament_phase().is_none();
        let mut told = self.dialogue.hear(event, Instant::now());
        for line in told.lines.iter_mut().filter(|line| line.kind == LineKind::Error) {
            line.text = sentences::slip(&line.text);
        }
        if let Event::Refused(Refusal::CodeReplaced) | Event::Goodbye(Goodbye::SignedOut) = event {
            self.news().is_signed_out |= !self.is_code_typed || matches!(event, Event::Goodbye(_));
        }
        if let Some(bulletin) = event.bulletin() {
            self.hear_bulletin(bulletin);
        }
        match event {
            Event::Admitted => self.is_admitted = true,
            Event::Refused(Refusal::PasswordNeeded) => {
                let question = "This server needs a password. Its host has it.";
                self.news().password.get_or_insert(question.to_owned());
            }
            Event::Refused(
                refusal @ (Refusal::WrongPassword | Refusal::Limit(Limit::Passwords(_))),
            ) => {
                self.news().password = Some(sentences::slip(refusal));
            }
            // The page comes back by itself after these two.
            Event::Goodbye(Goodbye::Stopping) => self.news().is_stopping = true,
            Event::Goodbye(Goodbye::Limit(Limit::Queue(_))) => {}
            Event::Goodbye(goodbye) => self.news().goodbye = Some(sentences::slip(goodbye)),
            _ => {
                self.news().lines.extend(told.lines);
                self.news().rings |= told.rings;
            }
        }
        // Details follow each table, and say whether its seat is a player's.
        let tournament = match event.bulletin() {
            Some(Bulletin::Tournament { report, .. }) if is_arrival => Some(&report.word),
            _ => None,
        };
        if matches!(event, Event::Waiting(_) | Event::Details(_))
            || matches!(event.bulletin(), Some(Bulletin::Past { .. }))
            || tournament.is_some()
        {
            self.news().bookmark = self.bookmark().map(Box::new);
        }
        if let Some(word) = tournament {
            self.news().invitation =
                Some(SharedLink::new(invitation::tournament_link(&self.page, word)));
        }
        if let (Event::Waiting(Wait::Friend), Pairing::Room(word)) =
            (event, &self.dialogue.join.pairing)
        {
            self.news().invitation = Some(SharedLink::new(invitation::room_link(&self.page, word)));
        }
    }

    /// Passes on what the page has to keep or act on, which no scene holds.
    fn hear_bulletin(&mut self, bulletin: &Bulletin) {
        match bulletin {
            Bulletin::Code { code, is_spare } => {
                self.news().code = Some(KeptCode { code: code.clone(), is_spare: *is_spare });
            }
            Bulletin::Sheet { text } => self.news().sheet = Some(text.clone()),
            Bulletin::Deleted => self.news().is_signed_out = true,
            Bulletin::NameTaken { free, is_given: false, .. } => {
                self.news().free_name = Some(free.to_string())
            }
            Bulletin::Download { games, older } => {
                let records = games.iter().map(|game| game.record.clone()).collect();
                self.news().download = Some(Download { records, older: *older });
            }
            _ => {}
        }
    }

    /// Whether the page's next message must wait, since it may be about the text that is being read.
    pub(super) fn is_reading(&self) -> bool {
        !self.reading.is_empty()
    }

    /// Waits for that text, or else for the coach's answer, and takes it in. Cancelling this loses nothing.
    pub(super) async fn consult(&mut self) {
        if let Some(Ok(read)) = self.reading.join_next().await {
            let shown = read.map_err(Into::into).and_then(|saved| self.show(saved));
            return shown.unwrap_or_else(|cause| self.refuse(cause));
        }
        let (job, advice) = self.coach.next().await;
        self.dialogue.advise(job, advice);
        self.news();
    }

    /// The picture, if the page is due one.
    pub(super) fn take_picture(&mut self) -> Option<Picture> {
        let mut news = self.news.take()?;
        if self.is_admitted {
            self.dialogue.take_jobs().into_iter().for_each(|job| self.coach.ask(job));
        }
        news.progress = self.dialogue.take_progress().cloned();
        let scene = self.dialogue.scene(Instant::now());
        let links = scene.table.as_ref().and_then(|table| self.links(table));
        Some(Picture { release: &RELEASE, scene, links, news })
    }

    fn links(&self, shown: &TableScene) -> Option<StudyLinks> {
        let game = &self.dialogue.shown().table().filter(|_| shown.is_over)?.game;
        let mut line = format!("{}{}", self.page, game_link::write(game.start(), &shown.moves));
        if shown.shown < shown.moves.len() {
            line += &format!("&move={}", shown.shown);
        }
        Some(StudyLinks { game: game_link::write(game.start(), game.moves()), line })
    }

    /// Makes a picture due, and returns what it will tell.
    fn news(&mut self) -> &mut PageNews {
        self.news.get_or_insert_default()
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let &Dialogue { ref join, extras, host_key, ref surroundings, .. } = &self.dialogue;
        let (join, level) = (join.clone(), surroundings.usual_level);
        Some(Bookmark { join, extras, host_key, level, request: self.way_back.request()? })
    }

    fn interpret(&mut self, message: PageMessage) -> Result<Option<Request>, Box<dyn Error>> {
        let dialogue = &mut self.dialogue;
        let errand = |errand: Errand| Command::Send(errand.into());
        let command = match message {
            PageMessage::SignIn { code, is_typed } => {
                // A kept code that makes no sense is as good as none.
                let code = match code.unwrap_or_default().parse() {
                    Err(_) if !is_typed => PlayerCode::random(),
                    code => code?,
                };
                self.is_code_typed = is_typed;
                errand(Errand::SignIn { code, is_typed })
            }
            PageMessage::Rename(name) => {
                errand(Errand::Rename { name: name.parse()?, is_exact: true })
            }
            PageMessage::Mine => errand(Errand::Mine),
            PageMessage::Peek(word) => errand(Errand::Peek { word: word.parse()? }),
            PageMessage::Open(room) => errand(Errand::Open { room }),
            PageMessage::Download(before) => errand(Errand::Download { before }),
            PageMessage::Start(game) => {
                (dialogue.join, dialogue.surroundings.usual_level) = (game.join()?, game.level);
                dialogue.extras = game.extras();
                match game.goal {
                    Goal::Watch => Command::Watch(Target::Any),
                    Goal::Row(choice) => choice.command(),
                    _ => Command::Join(dialogue.join.pairing.clone()),
                }
            }
            PageMessage::Return(bookmark) => {
                (dialogue.join, dialogue.surroundings.usual_level) =
                    (bookmark.join, bookmark.level);
                (dialogue.extras, dialogue.host_key) = (bookmark.extras, bookmark.host_key);
                Command::Send(bookmark.request)
            }
            PageMessage::Resume { token, room } => {
                if let Some(word) = room {
                    dialogue.join.pairing = Pairing::Room(word.parse()?);
                }
                dialogue.join.token = token.parse()?;
                Command::Send(Request::Resume(dialogue.join.token))
            }
            PageMessage::Move { cell, .. } if dialogue.is_trying() => Command::Play(cell),
            PageMessage::Move { step, cell } => Command::Send(Request::Move { step, cell }),
            PageMessage::Choose(choice) => choice.command(),
            PageMessage::Step(step) => Command::Inquire(Inquiry::Step(step)),
            PageMessage::Line(moves) => Command::Inquire(Inquiry::Line(moves)),
            PageMessage::SetUp(board) => {
                let empty = Position::empty(message::board(&board)?, Mark::X);
                dialogue.obey(Command::Inquire(Inquiry::SetUp(Some(empty))), Instant::now())?;
                Command::Inquire(Inquiry::Edit(true))
            }
            PageMessage::Progress(progress) => {
                // Damaged progress must not shut its owner out of games.
                dialogue.set_progress(serde_json::from_value(progress).unwrap_or_default());
                return Ok(None);
            }
            PageMessage::Read { bytes, is_last } => {
                if self.text.len() <= opened::MOST_BYTES {
                    self.text.extend(bytes);
                }
                if is_last {
                    self.reading.spawn(opened::read_in_turn(take(&mut self.text)));
                }
                return Ok(None);
            }
            PageMessage::SaveSgf => {
                self.news().sgf = advice::sgf(&self.dialogue);
                return Ok(None);
            }
            PageMessage::Say(text) => Command::Send(Request::Say(text.parse()?)),
            PageMessage::Rematch { board, clock, opening } => Command::RematchOn(
                Some(message::board(&board)?),
                Some(message::clock(clock.as_deref())?),
                Some(opening),
            ),
            PageMessage::Tournament(visit) => {
                let (pass, attendance) = visit.read()?;
                (dialogue.join.token, dialogue.host_key) = (pass.token, pass.host_key);
                errand(Errand::Attend { pass, attendance })
            }
            PageMessage::Direct(order) => errand(Errand::Direct { order }),
            PageMessage::Results { of, before } => {
                errand(Errand::Results { of: of.map(|name| name.parse()).transpose()?, before })
            }
            PageMessage::StandingsSheet => errand(Errand::StandingsSheet),
            PageMessage::Ladder { board, season } => errand(Errand::Ladder {
                board: board.as_deref().map(message::board).transpose()?,
                season,
            }),
            PageMessage::LadderSheet { board, season } => {
                errand(Errand::LadderSheet { board: message::board(&board)?, season })
            }
            PageMessage::Password(text, token) => {
                // A malformed password is not sent, so the hall refuses the next request and asks again.
                let token = token.and_then(|token| token.parse().ok());
                return Ok(text.parse().ok().map(|password| Request::Password(password, token)));
            }
            PageMessage::Seen => Command::Send(Request::Seen),
            PageMessage::Browse => Command::Send(Request::Browse),
            PageMessage::Save => {
                self.news().record = self.dialogue.shown().record().map(Box::new);
                return Ok(None);
            }
            PageMessage::Look => {
                self.news();
                return Ok(None);
            }
        };
        if let (Command::ShowCode, Some(code)) = (&command, dialogue.code()) {
            let sign_in = SignIn::new(&self.page, code);
            self.news().sign_in = Some(sign_in);
            return Ok(None);
        }
        match dialogue.obey(command, Instant::now())? {
            Reply::Send(request) => return Ok(Some(request)),
            Reply::Quit => return Ok(Some(Request::Leave)),
            Reply::Task(_) => return Err(Refusal::Unsupported.into()),
            Reply::Say(_) => {}
        }
        self.news();
        Ok(None)
    }

    fn refuse(&mut self, cause: Box<dyn Error>) {
        self.news().lines.push(LineKind::Error.line(sentences::slip(cause)));
    }

    /// Shows what a text held.
    fn show(&mut self, saved: SavedGame) -> Result<(), Box<dyn Error>> {
        let SavedGame { game, record, notes, lines, comments } = saved;
        let record = record.unwrap_or_else(|| Record::new(&game, "X", "O"));
        self.dialogue.open_aside(&record, Annotations { lines, comments })?;
        self.news().has_read = true;
        self.news().lines.extend(notes.into_iter().map(|note| sentences::slip(note).into()));
        Ok(())
    }
}
