//! Line mode: it only appends lines to stdout. For pipes, scripts and screen readers.

mod input;
mod series;

use std::io::{self, IsTerminal, Write};
use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use futures_util::future::{OptionFuture, ready};
use tokio::sync::mpsc::Receiver;
use ttt_protocol::View;
use ttt_protocol::scene::{self, Dialogue, Reply, Surroundings};
use ttt_protocol::study::{Advice, Job};
use ttt_protocol::text::{Command, Face, Line, LineKind, Recall, Task, clean, sentences};
use ttt_protocol::wire::club::{Bulletin, Phase};
use ttt_protocol::wire::{Event, Pairing, Presence, Request};
use ttt_server::invitation::qr_for_terminal;

use self::series::Series;
use crate::flags::Manner;
use crate::invitation::Door;
use crate::memory::Memory;
use crate::session::{Exit, News, Session};
use crate::signals::Signal;

/// A long review says how far it is this often.
const PROGRESS_GAP: Duration = Duration::from_secs(2);

struct LineMode<'a> {
    session: &'a mut Session,
    face: Face,
    dialogue: Dialogue,
    /// Whether an unfinished game is to be offered, once the first game is on the board.
    is_offer_due: bool,
    /// An earlier game that has been asked for.
    recalling: Option<Recall>,
    /// Whether an invitation is due, the first time that there is waiting to do.
    is_invitation_due: bool,
    has_qr: bool,
    /// Whether stdin is a script rather than a person.
    is_script: bool,
    has_bell: bool,
    /// When a task was last asked for, or last said how far it is.
    last_progress: Instant,
    series: Option<Series>,
    /// A script's next line, or with `None` the end of it, which has been read before it is due.
    held: Option<Option<String>>,
    /// Whether the script has ended, and its tournament is followed to the end all the same.
    has_input_ended: bool,
    /// Whether the player is in no room, and waits for nothing.
    is_outside: bool,
    output: Vec<String>,
}

/// Talks until it is time to go, and returns how the game stood.
pub(crate) async fn run(session: &mut Session, manner: &Manner) -> (anyhow::Result<Exit>, View) {
    let series = manner
        .repeat
        .map(|games| Series::new(session.visit.join.clone(), session.visit.extras, games));
    // Nobody would know to type at an engine's game that is being logged.
    let is_unattended = series.is_some()
        || session.has_engine() && !io::stdout().is_terminal() && io::stdin().is_terminal();
    let is_script = is_unattended || !io::stdin().is_terminal();
    let has_bell = manner.has_bell && !is_script && io::stdout().is_terminal();
    let mut mode = LineMode {
        dialogue: session.dialogue(manner.face),
        face: manner.face,
        is_offer_due: session.visit.is_local() && !session.visit.is_reopened,
        recalling: None,
        is_invitation_due: session.visit.is_inviting,
        has_qr: manner.face != Face::Speech && io::stdout().is_terminal(),
        session,
        is_script,
        has_bell,
        last_progress: Instant::now(),
        series,
        held: None,
        has_input_ended: false,
        is_outside: false,
        output: Vec::new(),
    };
    mode.output.extend(mode.session.visit.is_encrypted.map(|is_encrypted| {
        format!("The link is {}encrypted.", if is_encrypted { "" } else { "not " })
    }));
    mode.dialogue.surroundings.is_script = is_script;
    if manner.opens_puzzle {
        mode.dialogue.open_with_puzzle();
    }
    let exit = mode.converse(if is_unattended { input::none() } else { input::lines() }).await;
    (exit, mode.dialogue.view().clone())
}

impl LineMode<'_> {
    async fn converse(&mut self, mut lines: Receiver<String>) -> anyhow::Result<Exit> {
        loop {
            self.session.serve(&mut self.dialogue);
            let is_due = self.series.is_none() && self.is_line_due();
            // A player's script may say `later` or `code` at any time, so its next line is looked at early.
            let looks_ahead = self.series.is_none()
                && (self.dialogue.code().is_some() || self.is_in_tournament())
                && self.session.is_settled();
            let is_held_due = self
                .held
                .as_ref()
                .is_some_and(|line| is_due || looks_ahead && self.is_errand(line));
            let next_game = OptionFuture::from(self.series.as_mut().map(Series::next));
            let flow = tokio::select! {
                biased;
                news = self.session.next(self.dialogue.view()) => self.on_news(news),
                () = ready(()), if is_held_due => self.held.take().map_or(Continue(()), |line| self.obey(line)),
                line = lines.recv(), if self.held.is_none() && !self.has_input_ended && (is_due || looks_ahead) => {
                    self.held = Some(line);
                    Continue(())
                }
                Some(request) = next_game => {
                    self.send(request);
                    Continue(())
                }
            };
            if let Some(which) = self.recalling.take() {
                match self.session.recall(which).await {
                    Ok(()) => self.dialogue = self.session.dialogue(self.face),
                    Err(cause) => self.refuse(&cause),
                }
            }
            let text: String = self.output.drain(..).map(|line| line + "\n").collect();
            io::stdout().write_all(text.as_bytes())?;
            if let Break(exit) = flow {
                return Ok(exit);
            }
            if self.dialogue.tournament_phase() == Some(Phase::Over)
                && (self.is_script || self.session.has_engine())
            {
                return Ok(Exit::Quit);
            }
            if let Some(series) = &mut self.series {
                series.follow(self.dialogue.view());
                if series.is_finished() {
                    return Ok(Exit::Quit);
                }
            }
        }
    }

    /// Whether `line` is about the player or their games, rather than a part of the one in view.
    fn is_errand(&self, line: &Option<String>) -> bool {
        let command = line.as_ref().and_then(|line| self.dialogue.parse(line).ok());
        use Command::*;
        matches!(
            command,
            Some(Send(Request::Club(_)) | ShowCode | Standings | Ladder(..) | EnterTournament(_))
        )
    }

    fn is_in_tournament(&self) -> bool {
        self.dialogue.tournament_phase().is_some()
    }

    fn is_line_due(&self) -> bool {
        let view = self.dialogue.view();
        if !self.is_script {
            // What is typed ahead is meant for the puzzle, or the position, that the coach's answer brings.
            return !self.session.holds_input(view) && !self.dialogue.study().is_about_to_move();
        }
        let awaits_rematch = view.table().is_some_and(|table| {
            let may_answer = |presence| matches!(presence, Presence::Here | Presence::Away(_));
            table.offer.is_some_and(|(by, _)| table.role.plays(by))
                && table.opponent().is_some_and(|them| may_answer(them.presence))
        });
        let is_due = if self.dialogue.is_aside() {
            true
        } else if self.is_in_tournament() {
            !self.dialogue.is_entrant() || view.wants_move() && !self.session.has_engine()
        } else if view.is_over() {
            !awaits_rematch
        } else {
            self.is_outside || view.wants_move() && !self.session.has_engine()
        };
        is_due && self.session.is_settled() && !self.dialogue.study().is_consulting()
    }

    fn obey(&mut self, line: Option<String>) -> ControlFlow<Exit> {
        let view = self.dialogue.view();
        let Some(line) = line else {
            if self.is_script && self.is_in_tournament() && !view.is_bound() {
                self.has_input_ended = true;
                return Continue(());
            } else if !view.is_bound() || self.dialogue.is_aside() && !view.has_acted() {
                return Break(Exit::Quit);
            }
            let is_kept = self.session.memory.as_ref().is_some_and(Memory::is_kept);
            let cost = if is_kept { "" } else { ", which resigns it" };
            self.output
                .push(sentences::error(format!("the input ended before the game did{cost}")));
            return Break(Exit::Failed(None));
        };
        if self.is_script
            && view.is_over()
            && !self.dialogue.is_aside()
            && !self.dialogue.study().is_asking()
            && matches!(self.dialogue.parse(&line), Ok(Command::Play(_)))
        {
            return Continue(());
        }
        self.last_progress = Instant::now();
        self.dialogue.surroundings =
            Surroundings { is_script: self.is_script, ..self.session.surroundings(view) };
        match self.dialogue.respond(&line, Instant::now()) {
            Reply::Say(lines) => self.output.extend(lines),
            Reply::Send(request) => self.send(request),
            Reply::Task(Task::History { is_whole }) => match self.session.history() {
                Ok(history) => self.output.extend(history.lines(is_whole)),
                Err(cause) => self.refuse(&cause),
            },
            Reply::Task(Task::Recall(which)) => self.recalling = Some(which),
            Reply::Task(task) => self.session.perform(task, &self.dialogue),
            Reply::Quit => return Break(Exit::Quit),
        }
        Continue(())
    }

    fn refuse(&mut self, cause: &anyhow::Error) {
        self.output.extend(self.dialogue.refuse(clean(&format!("{cause:#}")), Instant::now()));
    }

    fn on_news(&mut self, news: News) -> ControlFlow<Exit> {
        match news {
            News::Event(event) => self.tell(&event),
            News::Coach(job, advice) => self.advise(job, advice),
            News::Reconnecting(cause) => self.output.push(format!("{cause}. Reconnecting.")),
            News::Warning(warning) => self.output.push(warning),
            News::Done(outcome) => self.output.push(outcome.unwrap_or_else(sentences::error)),
            News::EngineFault(fault) => {
                // Its author may never read a log of the games.
                if !io::stdout().is_terminal() {
                    fault.report();
                }
                self.output.extend(fault.lines);
                if self.series.is_none() && !self.is_in_tournament() {
                    return Break(Exit::Failed(None));
                }
            }
            News::Failed(failure) => {
                self.output.extend(failure.lines);
                return Break(Exit::Failed(None));
            }
            News::Signal(Signal::Interrupt) => return self.obey(Some("quit".to_owned())),
            News::Signal(signal) => return Break(signal.into()),
        }
        Continue(())
    }

    fn tell(&mut self, event: &Event) {
        let scene::News { mut lines, rings } = self.dialogue.hear(event, Instant::now());
        let is_placed =
            self.dialogue.view().table().is_some() || self.dialogue.view().waiting().is_some();
        self.is_outside =
            !is_placed && (self.is_outside || event.bulletin() == Some(&Bulletin::Outside));
        if self.session.is_move_on_its_way() {
            // A resumed game may not have the move yet, but no other is wanted.
            lines.retain(|line| line.kind != LineKind::Prompt);
        }
        if matches!(event, Event::Started(_))
            && take(&mut self.is_offer_due)
            && !self.dialogue.is_aside()
            && let Some(game) = self.session.memory.as_ref().and_then(Memory::offer)
        {
            let before_prompt = lines.iter().take_while(|it| it.kind != LineKind::Prompt).count();
            let offer = format!("Type continue to return to your game: {game}.");
            lines.insert(before_prompt, LineKind::Guidance.line(offer));
        }
        let door = match (event, event.bulletin(), &self.dialogue.join.pairing) {
            (Event::Waiting(_), _, Pairing::Room(word)) => Some(Door::Room(word)),
            (_, Some(Bulletin::Tournament { report, .. }), _) => {
                Some(Door::Tournament(&report.word))
            }
            _ => None,
        };
        if let Some((invitation, door)) = self.session.visit.invitation.as_ref().zip(door)
            && take(&mut self.is_invitation_due)
        {
            let link = invitation.link(door).filter(|_| self.has_qr);
            self.output.extend(link.iter().flat_map(|link| qr_for_terminal(link)));
            self.output.extend(invitation.lines(door).iter().map(Line::to_string));
        }
        let view = self.dialogue.view();
        let bell = if self.has_bell && rings { "\x07" } else { "" };
        self.output.extend(lines.iter().map(|line| match line.kind {
            LineKind::Prompt => format!("{line}{bell}"),
            _ if matches!(event, Event::Idle(..)) => format!("{line}{bell}"),
            _ => line.to_string(),
        }));
        let is_news_of_opponent = matches!(
            event,
            Event::Presence(..) | Event::Idle(..) | Event::Started(_) | Event::Resumed(_)
        );
        if self.is_script && is_news_of_opponent && view.can_claim() && !self.is_in_tournament() {
            self.send(Request::Claim);
        }
    }

    fn advise(&mut self, job: Job, advice: Advice) {
        if advice.is_partial() && self.last_progress.elapsed() < PROGRESS_GAP {
            return;
        }
        self.last_progress = Instant::now();
        self.output.extend(self.dialogue.advise(job, advice));
    }

    fn send(&mut self, request: Request) {
        if let Err(cause) = self.session.send(request) {
            self.output.push(sentences::error(cause));
        }
    }
}
