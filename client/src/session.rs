//! What full screen and line mode both stand on: the link, the coach, an engine and signals, as
//! one stream of news.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::future::OptionFuture;
use tokio::time::timeout;
use ttt_protocol::View;
use ttt_protocol::scene::{Annotations, Dialogue, Surroundings};
use ttt_protocol::study::{Advice, Job};
use ttt_protocol::text::sentences::count;
use ttt_protocol::text::{Face, Recall, Task, clean};
use ttt_protocol::wire::club::{Bulletin, Errand, Phase};
use ttt_protocol::wire::{Event, Refusal, Request, Role};
use ttt_server::advice::{Coach, Consultation};

use crate::engine_seat::{self, EngineSeat, Forfeit};
use crate::failure::Failure;
use crate::hosting::Hosting;
use crate::link::Report;
use crate::memory::{Choices, History, Memory, Opened};
use crate::plan::User;
use crate::saving::{self, Download};
use crate::signals::{Signal, Signals};
use crate::visit::Visit;

/// How long the server gets to confirm that the player has left.
const LEAVE_TIME: Duration = Duration::from_secs(2);
const NO_MEMORY: &str = "games are kept only for a person at a terminal";

#[derive(Debug)]
pub(crate) enum News {
    Event(Event),
    /// The link is down, for this reason. The next event means that it is back.
    Reconnecting(&'static str),
    /// A file cannot be written, or a request may have been lost with the link.
    Warning(String),
    /// What has come of writing a file.
    Done(Result<String, String>),
    Coach(Job, Advice),
    /// Nothing more can be done, for this reason.
    Failed(Failure),
    /// The engine gave no legal move, and the game has been given up. It is started anew for the next that is wanted.
    EngineFault(Failure),
    Signal(Signal),
}

/// How a session ends.
#[derive(Debug)]
pub(crate) enum Exit {
    Quit,
    /// With the cause, unless the player has been told it.
    Failed(Option<Failure>),
    /// The player did not choose to go, so the seat is kept.
    Interrupted,
}

impl From<Signal> for Exit {
    fn from(signal: Signal) -> Self {
        if signal == Signal::Interrupt { Self::Quit } else { Self::Interrupted }
    }
}

pub(crate) struct Session {
    pub(crate) visit: Visit,
    pub(crate) user: User,
    /// `None` for a script or an engine, whose games are not the player's.
    pub(crate) memory: Option<Memory>,
    /// Whether the visit is another than the one that the command line asked for.
    pub(crate) has_switched: bool,
    signals: Signals,
    coach: Consultation,
    /// What the file that has just been opened says of its game.
    annotations: Annotations,
    engine: Option<EngineSeat>,
    /// Each request is followed by a ping, whose pong shows that it has been answered.
    pings: u32,
    pongs: u32,
    is_connected: bool,
    is_move_on_its_way: bool,
    /// Whether a tournament is followed, and is not over.
    is_in_tournament: bool,
    download: Option<Download>,
    /// Where to save the standings that have been asked for.
    standings_path: Option<PathBuf>,
    /// What came of the last event or task, to be told next.
    sequel: Option<News>,
}

impl Session {
    /// The `visit` may be to an `opened` game.
    pub(crate) fn new(
        visit: Visit,
        opened: Option<Opened>,
        user: User,
        memory: Option<Memory>,
        signals: Signals,
        engine: Option<EngineSeat>,
    ) -> io::Result<Self> {
        let mut session = Self {
            visit,
            user,
            memory,
            has_switched: false,
            signals,
            coach: Coach::start(false)?.consult(),
            annotations: Annotations::default(),
            engine,
            pings: 0,
            pongs: 0,
            is_connected: true,
            is_move_on_its_way: false,
            is_in_tournament: false,
            download: None,
            standings_path: None,
            sequel: None,
        };
        session.arrive(opened);
        Ok(session)
    }

    /// A conversation with the present server, in which nothing has been heard yet.
    pub(crate) fn dialogue(&self, face: Face) -> Dialogue {
        let mut dialogue = Dialogue::new(face, self.visit.join.clone());
        (dialogue.extras, dialogue.annotations) = (self.visit.extras, self.annotations.clone());
        dialogue.set_progress(self.memory.as_ref().map(Memory::progress).unwrap_or_default());
        dialogue
    }

    /// Waits for news. `view` must have taken in every event so far. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self, view: &View) -> News {
        if let Some(news) = self.sequel.take() {
            return news;
        }
        if let Some(warning) = self.memory.as_mut().and_then(Memory::next_warning) {
            return News::Warning(warning);
        }
        loop {
            if let Some(engine) = &mut self.engine {
                engine.follow(view, Instant::now());
            }
            let engine_move = OptionFuture::from(self.engine.as_mut().map(EngineSeat::next));
            let host_failure =
                OptionFuture::from(self.visit.hosting.as_mut().map(Hosting::failure));
            tokio::select! {
                report = self.visit.link.next() => return self.note(report),
                (job, advice) = self.coach.next() => return News::Coach(job, advice),
                signal = self.signals.next() => return News::Signal(signal),
                Some(cause) = host_failure => return News::Failed(Failure::new(format!("{cause:#}"))),
                Some(choice) = engine_move => match choice {
                    Some(Ok(request)) => self.transmit(request),
                    Some(Err(forfeit)) => return self.give_up(forfeit),
                    None => return News::Failed(engine_seat::stopped()),
                },
            }
        }
    }

    /// Sends the player's request, or says why not.
    pub(crate) fn send(&mut self, request: Request) -> Result<(), &'static str> {
        let request =
            request.for_version(self.visit.version).ok_or("this server is too old for that")?;
        if self.has_engine() && matches!(request, Request::Move { .. } | Request::Take { .. }) {
            return Err("your engine plays this seat");
        }
        if self.visit.link.is_backed_up() {
            return Err("too much is waiting for the connection to come back");
        }
        self.transmit(request);
        Ok(())
    }

    /// Gives the coach what `dialogue` has asked, and keeps any progress at puzzles.
    pub(crate) fn serve(&mut self, dialogue: &mut Dialogue) {
        dialogue.take_jobs().into_iter().for_each(|job| self.coach.ask(job));
        if let Some((memory, progress)) = self.memory.as_mut().zip(dialogue.take_progress()) {
            memory.keep_progress(progress);
        }
    }

    /// Writes the file that `task` asks for. The outcome comes as [`News::Done`].
    pub(crate) fn perform(&mut self, task: Task, dialogue: &Dialogue) {
        match task {
            Task::Download { path } => {
                self.download = Some(Download::new(path));
                self.transmit(Errand::Download { before: None }.into());
            }
            Task::Standings { path } => {
                self.standings_path = Some(path);
                self.transmit(Errand::StandingsSheet.into());
            }
            Task::Save { path, overwrite } => {
                self.sequel = saving::save_shown(dialogue, &path, overwrite).map(News::Done);
            }
            Task::History { .. } | Task::Recall(_) => {}
        }
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.engine.is_some()
    }

    /// Whether the server has answered every request.
    pub(crate) fn is_settled(&self) -> bool {
        self.pongs == self.pings
    }

    /// Whether a move has been sent and not yet answered.
    pub(crate) fn is_move_on_its_way(&self) -> bool {
        self.is_move_on_its_way
    }

    /// Whether what is typed must wait: for the game that a local server is about to show, or in
    /// hot seat, where it is the other side's, for the last move.
    pub(crate) fn holds_input(&self, view: &View) -> bool {
        view.table().map_or(self.visit.is_local(), |table| {
            table.role == Role::Both && self.is_connected && !self.is_settled()
        })
    }

    /// What a dialogue with this `view` needs to know of the session.
    pub(crate) fn surroundings(&self, view: &View) -> Surroundings {
        Surroundings {
            is_offline: self.visit.is_local(),
            has_history: self.memory.is_some(),
            unfinished: self.memory.as_ref().and_then(Memory::offer).map(str::to_owned),
            leaving_warning: self.leaving_warning(view),
            ..Surroundings::default()
        }
    }

    pub(crate) fn history(&self) -> anyhow::Result<History> {
        self.memory.as_ref().context(NO_MEMORY)?.history()
    }

    pub(crate) fn choose(&mut self, choices: &Choices) {
        self.memory.iter_mut().for_each(|memory| memory.choose(choices));
    }

    /// Leaves the present server for one of the player's earlier games.
    pub(crate) async fn recall(&mut self, which: Recall) -> anyhow::Result<()> {
        let opened = self.memory.as_ref().context(NO_MEMORY)?.recall(which)?;
        let visit = Visit::at_table(&opened, &self.user).await?;
        self.switch(visit, Some(opened)).await;
        Ok(())
    }

    /// What leaving would cost: a game that cannot be kept, or those of the people being hosted.
    fn leaving_warning(&self, view: &View) -> Option<String> {
        if self.memory.as_ref().is_some_and(Memory::is_at_risk) {
            return Some("This game could not be kept, so save it first.".to_owned());
        }
        let games = self.visit.hosting.as_ref()?.server.counts().games;
        if self.is_in_tournament {
            return Some(
                "Leaving stops the server, and the tournament until you host again.".to_owned(),
            );
        }
        let others = games.checked_sub(view.is_playing().into()).filter(|&others| others > 0)?;
        Some(format!("Leaving stops the server, and {} on it.", count(others as u64, "other game")))
    }

    /// Leaves the present server for another, which may have been started on an `opened` game.
    pub(crate) async fn switch(&mut self, visit: Visit, opened: Option<Opened>) {
        self.leave(&mut View::default()).await;
        std::mem::replace(&mut self.visit, visit).close().await;
        (self.pings, self.pongs, self.is_connected, self.is_move_on_its_way) = (0, 0, true, false);
        (self.has_switched, self.is_in_tournament, self.download) = (true, false, None);
        self.arrive(opened);
    }

    /// Leaves for good, and gives up the seat file if the server confirms it. `view` takes in the result.
    pub(crate) async fn leave(&mut self, view: &mut View) {
        // A local game is not given up, but waits to be continued.
        if let Some(memory) = self.memory.as_mut().filter(|_| self.visit.is_local()) {
            return memory.set_aside();
        }
        // A guest's entry in a tournament is theirs only for as long as they have its token.
        let keeps_seat = self.is_in_tournament;
        self.transmit(Request::Leave);
        let confirmation = async {
            while self.is_connected && !self.is_settled() {
                let report = self.visit.link.next().await;
                if let News::Event(event) = self.note(report) {
                    view.apply(&event, Instant::now());
                }
            }
        };
        if timeout(LEAVE_TIME, confirmation).await.is_ok() && self.is_settled() && !keeps_seat {
            self.visit.give_up_seat();
        }
    }

    fn arrive(&mut self, opened: Option<Opened>) {
        self.annotations = opened.as_ref().map(|it| it.annotations.clone()).unwrap_or_default();
        let Some(memory) = &mut self.memory else { return };
        memory.begin(self.visit.is_local(), opened);
        if let Some(address) = &self.visit.address {
            let servers = vec![address.to_string()];
            if !memory.choices().servers.starts_with(&servers) {
                memory.choose(&Choices { servers, ..Choices::default() });
            }
        }
    }

    /// An older server knows no forfeits, and is told of a resignation.
    fn give_up(&mut self, Forfeit { cause, failure }: Forfeit) -> News {
        let forfeit = cause.and_then(|cause| {
            Request::from(Errand::Forfeit { cause }).for_version(self.visit.version)
        });
        self.transmit(forfeit.unwrap_or(Request::Resign));
        News::EngineFault(failure)
    }

    fn transmit(&mut self, request: Request) {
        self.is_move_on_its_way |= matches!(request, Request::Move { .. });
        self.pings = self.pings.wrapping_add(1);
        self.visit.link.send(request);
        self.visit.link.send(Request::Ping(self.pings));
    }

    /// Does what a bulletin calls for on this machine.
    fn follow_up(&mut self, bulletin: &Bulletin) -> Option<News> {
        let kept = match bulletin {
            Bulletin::Code { code, is_spare } => {
                let kept = self.visit.identity.keep(code);
                // Only now may the new code replace the old.
                if *is_spare && kept.is_ok() {
                    self.transmit(Errand::SignIn { code: code.clone(), is_typed: true }.into());
                }
                kept
            }
            Bulletin::Tournament { report, .. } => {
                self.is_in_tournament = report.phase != Phase::Over;
                Ok(())
            }
            Bulletin::Unfollowed => {
                self.is_in_tournament = false;
                Ok(())
            }
            Bulletin::Deleted => self.visit.identity.start_afresh(),
            Bulletin::Sheet { text } => {
                return Some(News::Done(saving::save_standings(
                    text,
                    &self.standings_path.take()?,
                )));
            }
            Bulletin::Download { games, older } => {
                self.download.as_mut()?.add(games);
                if older.is_some() {
                    self.transmit(Errand::Download { before: *older }.into());
                    return None;
                }
                return Some(News::Done(self.download.take()?.save()));
            }
            _ => Ok(()),
        };
        kept.err().map(|cause| {
            News::Done(Err(clean(&format!("the sign-in code is not kept: {cause:#}"))))
        })
    }

    fn note(&mut self, report: Report) -> News {
        self.is_connected = matches!(report, Report::Event(_) | Report::Warning(_));
        match report {
            Report::Event(event) => {
                self.memory.iter_mut().for_each(|memory| memory.hear(&event));
                self.sequel = event.bulletin().and_then(|bulletin| self.follow_up(bulletin));
                if let Event::Pong(number) = event {
                    self.pongs = number;
                }
                self.is_move_on_its_way &=
                    !self.is_settled() && !matches!(event, Event::Moved(_) | Event::Refused(_));
                News::Event(event)
            }
            Report::Reconnecting(cause) => News::Reconnecting(cause),
            Report::Warning(warning) => News::Warning(warning),
            Report::SeatGone => {
                self.visit.give_up_seat();
                News::Failed(Failure::new(Refusal::UnknownSeat.to_string()))
            }
            Report::Failed(cause) => News::Failed(Failure::new(cause)),
        }
    }
}
