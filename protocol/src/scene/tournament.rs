//! What the user has been told of the tournament that they follow, and what to say of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Choice, Dialogue, lists};
use crate::board::Rules;
use crate::text::{Face, Line, sentences, standings};
use crate::wire::Name;
use crate::wire::club::{Activity, Length, Phase, Placing, Report, Results};

const TAKEN_OUT: &str = "The organiser has taken you out of the tournament.";

#[derive(Clone, Debug)]
pub(super) struct Attending {
    pub(super) report: Arc<Report>,
    /// When that was told.
    told: Instant,
    /// The user, if they have entered.
    pub(super) you: Option<Placing>,
    pub(super) is_organiser: bool,
    /// Whether the organiser has taken the user out.
    is_removed: bool,
    /// Its games, once they have been asked for.
    pub(super) results: Option<Results>,
    /// Whether the standings have been asked for, to be printed.
    pub(super) wants_standings: bool,
}

impl Attending {
    pub(super) fn time_left(&self, now: Instant) -> Option<Duration> {
        let spent = if self.is_ticking() { now.duration_since(self.told) } else { Duration::ZERO };
        self.report.time_left.map(|left| left.saturating_sub(spent))
    }

    pub(super) fn is_ticking(&self) -> bool {
        self.report.phase == Phase::Running && self.report.time_left.is_some()
    }

    /// The user's rank, and what happens next for them.
    pub(super) fn own_note(&self) -> Option<String> {
        let Some(you) = &self.you else { return self.is_removed.then(|| TAKEN_OUT.to_owned()) };
        let outlook = standings::outlook(&self.report, you).map(str::to_owned);
        let parts = Vec::from_iter(standings::rank(&self.report, you).into_iter().chain(outlook));
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// Tells the organiser of each entrant who has been removed or readmitted since `was`.
    fn removals_since(&self, was: &Report) -> Vec<String> {
        let (before, now) = (&was.removed, &self.report.removed);
        let removed = now.iter().filter(|it| !before.contains(it));
        let readmitted = before.iter().filter(|it| now.len() < before.len() && !now.contains(it));
        let lines = removed.map(|name| format!("Removed {name}. The readmit command undoes that."));
        lines.chain(readmitted.map(|name| format!("Readmitted {name}."))).collect()
    }

    /// Whether one of a tournament's choices would be granted.
    pub(super) fn allows(&self, choice: Choice) -> bool {
        let (phase, activity) = (self.report.phase, self.you.as_ref().map(|you| you.activity));
        let is_on_break = matches!(activity, Some(Activity::Paused | Activity::Missed));
        let takes_games = !matches!(phase, Phase::Finishing | Phase::Over);
        let directs = self.is_organiser;
        let is_timed = matches!(self.report.plan.length, Length::Timed(_));
        match choice {
            Choice::Enter => takes_games && activity.is_none() && !self.is_removed,
            Choice::Pause => takes_games && activity.is_some() && !is_on_break,
            Choice::Unpause => takes_games && is_on_break,
            Choice::Results => phase != Phase::Open,
            Choice::Start => {
                directs
                    && (phase == Phase::Held || phase == Phase::Open && self.report.entrants >= 2)
            }
            Choice::Hold => directs && phase == Phase::Running,
            Choice::MoreTime => directs && is_timed && phase != Phase::Over,
            Choice::Stop => directs && phase != Phase::Over,
            _ => true,
        }
    }
}

impl Dialogue {
    /// How far the tournament that is followed has come.
    pub fn tournament_phase(&self) -> Option<Phase> {
        self.attending.as_ref().map(|it| it.report.phase)
    }

    /// Its board.
    pub fn tournament_rules(&self) -> Option<Rules> {
        self.attending.as_ref().map(|it| it.report.plan.rules)
    }

    /// Its time, while that is running down.
    pub fn tournament_countdown(&self, now: Instant) -> Option<Duration> {
        self.attending.as_ref().filter(|it| it.is_ticking())?.time_left(now)
    }

    /// Whether the user has entered it.
    pub fn is_entrant(&self) -> bool {
        self.attending.as_ref().is_some_and(|it| it.you.is_some())
    }

    pub(super) fn only_organises(&self) -> bool {
        self.attending.as_ref().is_some_and(|it| it.is_organiser && it.you.is_none())
    }

    /// Takes in a report, and returns what to say of it.
    pub(super) fn hear_report(
        &mut self,
        report: &Arc<Report>,
        you: Option<&Placing>,
        is_organiser: bool,
        is_removed: bool,
        now: Instant,
    ) -> Vec<Line> {
        let mut before = self.attending.take().filter(|it| it.report.word == report.word);
        let after = Attending {
            report: report.clone(),
            told: now,
            you: you.cloned(),
            is_organiser,
            is_removed,
            results: before.as_mut().and_then(|it| it.results.take()),
            wants_standings: false,
        };
        let is_asked = before.as_ref().is_some_and(|it| it.wants_standings);
        let mut lines = Vec::new();
        // The page lists them for its organiser.
        if is_organiser && self.face != Face::Page {
            let changes = before.iter().flat_map(|it| after.removals_since(&it.report));
            lines.extend(changes.map(Line::from));
            if is_asked && !report.removed.is_empty() {
                let names = Vec::from_iter(report.removed.iter().map(Name::as_str));
                lines.push(format!("Removed: {}.", names.join(", ")).into());
            }
        }
        if !self.face.is_screen() {
            lines.extend(
                self.tell_report(before.as_ref(), &after, is_asked).into_iter().map(Line::from),
            );
        } else if is_removed && before.is_some_and(|it| !it.is_removed) {
            lines.push(TAKEN_OUT.to_owned().into());
        } else if is_asked && self.view.is_playing() {
            lines.extend(after.own_note().map(Line::from));
        }
        self.attending = Some(after);
        lines
    }

    /// What has changed since `before`, or all of it if it `is_asked` for.
    fn tell_report(
        &self,
        before: Option<&Attending>,
        after: &Attending,
        is_asked: bool,
    ) -> Vec<String> {
        let (report, was) = (&*after.report, before.map(|it| &*it.report));
        let (title, terms) = (&report.plan.title, standings::terms(&report.plan));
        let is_over = report.phase == Phase::Over;
        let is_new_phase = was.is_none_or(|it| it.phase != report.phase);
        let mut lines = Vec::new();
        match (&after.you, before) {
            _ if is_over => {}
            (Some(you), None | Some(Attending { you: None, .. })) => {
                lines.push(format!("Entered {title} as {}. {terms}", you.name));
                let needs_token = self.face == Face::Guest && self.club.you.is_none();
                lines.extend(needs_token.then(|| sentences::how_to_resume(self.join.token)));
            }
            (Some(you), Some(Attending { you: Some(old), .. })) if you.name != old.name => {
                lines.push(format!("You are now {} in the standings.", you.name));
            }
            (_, None) if after.is_organiser => {
                lines.push(format!("Entered {title} as its organiser. {terms}"));
                lines.push("Type start, stop, standings, remove NAME or help.".to_owned());
            }
            (_, None) => lines.push(format!("Following {title}. {terms}")),
            _ => {}
        }
        if let Some(was) = was.filter(|_| after.is_organiser && !is_over) {
            let is_new = |it: &&Placing| {
                was.standings.iter().all(|old| old.name != it.name)
                    && !was.removed.contains(&it.name)
            };
            let newcomers =
                report.standings.iter().filter(|_| report.entrants > was.entrants).filter(is_new);
            lines.extend(newcomers.map(|it| format!("New entrant: {}.", it.name)));
        }
        let is_now_waiting =
            was.is_some_and(|it| it.time_left.is_none()) && report.time_left.is_some();
        if is_asked || is_over && is_new_phase {
            lines.extend(standings::table(report, after.you.as_ref(), self.face));
            lines.push(standings::TIE_RULE.to_owned());
            let can_save = self.face != Face::Guest && !self.surroundings.is_script;
            if is_over && after.is_organiser && can_save {
                lines.push("Type download results.csv to save the standings.".to_owned());
            }
        }
        let note = after.own_note().filter(|_| !self.view.is_playing());
        let progress = |it: &Attending| it.you.as_ref().map(|you| (you.played(), you.activity));
        if is_asked || is_new_phase && is_over || before.map(progress) != Some(progress(after)) {
            let is_on_break = after.allows(Choice::Unpause);
            lines.extend(
                note.map(|note| note + if is_on_break { " Type back to play on." } else { "" }),
            );
        }
        if is_asked || is_new_phase || is_now_waiting {
            let has_started = report.phase == Phase::Running && is_new_phase;
            let state = if has_started {
                "The tournament is on".to_owned()
            } else {
                standings::state(report)
            };
            let left = report.time_left.filter(|_| after.is_ticking()).map(sentences::spoken_time);
            lines.push(format!(
                "{state}{}.",
                left.map(|left| format!(", with {left} left")).unwrap_or_default()
            ));
        }
        lines
    }

    /// Takes in its games, and returns them in words for a face that prints lines.
    pub(super) fn hear_results(&mut self, results: &Results) -> Vec<String> {
        if let Some(attending) = &mut self.attending {
            // The full screen's list grows as it is scrolled.
            let newer = attending.results.take();
            let newer = newer.filter(|it| self.face == Face::FullScreen && it.of == results.of);
            let mut games = newer.map(|it| it.games).unwrap_or_default();
            let last = games.last().map_or(u32::MAX, |it| it.number);
            games.extend(results.games.iter().filter(|it| it.number < last).cloned());
            attending.results = Some(Results { games, ..results.clone() });
        }
        let mut lines =
            if self.face == Face::Speech { Vec::new() } else { standings::cross_table(results) };
        lines.extend(self.bout_rows().iter().map(|row| row.with_advice()));
        lines.extend(results.games.is_empty().then(|| lists::NO_BOUTS.to_owned()));
        lines.extend(results.older.map(|_| {
            "Older games open by their number too. Type results and a name for one entrant's."
                .to_owned()
        }));
        lines
    }
}
