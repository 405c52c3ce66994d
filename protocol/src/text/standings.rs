//! A tournament and a ladder in words and tables. Each row starts with its number, never a name.

use std::time::Duration;

use super::sentences::{self, count};
use super::{Face, align};
use crate::GameResult;
use crate::wire::Name;
use crate::wire::club::{
    Activity, BoutRow, Ladder, Length, Phase, Placing, Plan, Report, Results, Rung,
};

/// How ties are broken.
pub const TIE_RULE: &str = "A win is 1 point, and a draw a half. A tie goes to the higher tie-break: \
    the points of those you beat, and half the points of those you drew with. After that, to more wins.";
/// What the mark after a rating means.
pub const PROVISIONAL: &str = "A ? marks a rating that needs more games.";

/// What kind of tournament it is, and its games.
pub fn terms(plan: &Plan) -> String {
    let length = match plan.length {
        Length::Timed(seconds) => sentences::spoken_time(Duration::from_secs(seconds.into())),
        Length::Cycles(cycles) => {
            format!("All play all, {} a pair", count(2 * u64::from(cycles), "game"))
        }
    };
    let game = sentences::spoken_terms(plan.rules, plan.opening, plan.clock);
    format!(
        "{length}. {game}{}.",
        if plan.clock.is_none() { ", up to a minute a move" } else { "" }
    )
}

/// How a tournament stands, in a few words.
pub fn state(report: &Report) -> String {
    match (report.phase, report.plan.starts_with, report.planned) {
        (Phase::Open, Some(wanted), _) => format!("Starts when {wanted} have entered"),
        (Phase::Open, ..) => "Waiting for the start".to_owned(),
        (Phase::Running, _, Some(_)) if report.time_left.is_some() => {
            "Waiting for those who have games left".to_owned()
        }
        (Phase::Running, _, Some(planned)) => {
            format!("{} of {planned} games played", report.played)
        }
        (Phase::Running, ..) => format!("{} played", count(report.played as u64, "game")),
        (Phase::Held, ..) => "Paused by the organiser".to_owned(),
        (Phase::Finishing, ..) => "Time is up: the last games are finishing".to_owned(),
        (Phase::Over, ..) => format!("Tournament over: {}", winners(report)),
    }
}

fn winners(report: &Report) -> String {
    let first = report.standings.iter().filter(|it| it.rank == 1 && it.played() > 0);
    match &Vec::from_iter(first.map(|it| it.name.as_str()))[..] {
        [] => "no game counted".to_owned(),
        [winner] => format!("{winner} wins"),
        [one, other] => format!("{one} and {other} share the win"),
        [first, second, third] => format!("{first}, {second} and {third} share the win"),
        winners => format!("{} share the win", winners.len()),
    }
}

/// Where an entrant stands, once they have played.
pub fn rank(report: &Report, you: &Placing) -> Option<String> {
    let verb = if report.phase == Phase::Over { "finished" } else { "are" };
    let points = points(you);
    let ending = match (you.rank % 100, you.rank % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    (you.played() > 0)
        .then(|| format!("You {verb} {}{ending} of {}, with {points}.", you.rank, report.entrants))
}

fn points(placing: &Placing) -> String {
    format!("{} point{}", placing.points(), if placing.points() == 1.0 { "" } else { "s" })
}

/// What happens next for an entrant.
pub fn outlook(report: &Report, you: &Placing) -> Option<&'static str> {
    let has_met_all = match report.plan.length {
        Length::Cycles(cycles) => {
            you.played() >= 2 * u64::from(cycles) * (report.entrants as u64).saturating_sub(1)
        }
        Length::Timed(_) => false,
    };
    Some(match (report.phase, you.activity) {
        (Phase::Over | Phase::Finishing, _) | (_, Activity::Playing) => return None,
        (_, Activity::Paused) => "You are on a break, and get no games.",
        (_, Activity::Missed) => "You missed a game, so you are on a break.",
        (Phase::Open, _) => "You are in. Your first game comes by itself.",
        _ if has_met_all => "You have played all your games.",
        _ => "Your next game comes by itself.",
    })
}

/// What is said beside an entrant's name, if anything.
pub fn aside(placing: &Placing, phase: Phase) -> Option<&'static str> {
    match placing.activity {
        _ if phase == Phase::Over => None,
        Activity::Ready => None,
        Activity::Playing => Some("playing"),
        Activity::Paused | Activity::Missed => Some("on a break"),
        Activity::Away => Some("away"),
    }
}

/// The tie-break in points.
pub fn tie_break(placing: &Placing) -> f64 {
    placing.tie_break as f64 / 4.0
}

/// The standings, with `you` added below if not among them. The first line is the heading, unless
/// they are to be spoken.
pub fn table(report: &Report, you: Option<&Placing>, face: Face) -> Vec<String> {
    let below = you.filter(|you| report.standings.iter().all(|it| it.name != you.name));
    let placings = report.standings.iter().chain(below);
    let notes = |it: &Placing| {
        let notes = it.is_bot.then_some("bot").into_iter().chain(aside(it, report.phase));
        Vec::from_iter(notes).join(", ")
    };
    if face == Face::Speech {
        let sentence = |it: &Placing| {
            let parts = [
                points(it),
                count(it.played(), "game"),
                format!("tie-break {}", tie_break(it)),
                notes(it),
            ];
            let rank = if it.played() > 0 { format!("Rank {}", it.rank) } else { "No rank".into() };
            format!("{rank}: {}, {}.", it.name, parts.join(", ").trim_end_matches(", "))
        };
        return placings.map(sentence).collect();
    }
    let row = |it: &Placing| {
        let numbers = [it.points(), it.won.into(), it.drawn.into(), it.lost.into(), tie_break(it)];
        let numbers = numbers.iter().map(f64::to_string);
        let rank = if it.played() > 0 { it.rank.to_string() } else { "-".to_owned() };
        [rank, it.name.to_string()].into_iter().chain(numbers).chain([notes(it)]).collect()
    };
    align(&with_heading("# Name Points Won Drawn Lost Tie-break", placings.map(row)), &[1, 7])
}

/// The points that each row's entrant took from each column's. One entrant's results have no table.
pub fn cross_table(Results { of, games, cross, .. }: &Results) -> Vec<String> {
    if of.is_some() || games.is_empty() {
        return Vec::new();
    }
    let numbers = Vec::from_iter((1..=cross.len()).map(|number| number.to_string()));
    let row = |((name, scores), number): (&(Name, Vec<Option<u32>>), &String)| {
        let points = scores.iter().map(|it| it.map_or(".".to_owned(), half_points));
        [number.clone(), name.to_string()].into_iter().chain(points).collect()
    };
    let heading = format!("# Name {}", numbers.join(" "));
    align(&with_heading(&heading, cross.iter().zip(&numbers).map(row)), &[1])
}

fn half_points(halves: u32) -> String {
    (f64::from(halves) / 2.0).to_string()
}

/// What a game counts as.
pub(crate) fn verdict(game: &BoutRow) -> String {
    let verdict = match game.result {
        _ if game.is_live => "being played".to_owned(),
        Some(GameResult::X) => format!("won by {}", game.names.x),
        Some(GameResult::O) => format!("won by {}", game.names.o),
        Some(GameResult::Draw) => "drawn".to_owned(),
        None => "void".to_owned(),
    };
    let forfeit = if game.is_forfeit { ", by forfeit" } else { "" };
    verdict + if game.is_corrected { ", as the organiser ruled" } else { forfeit }
}

/// What a ladder is of.
pub fn ladder_title(ladder: &Ladder) -> String {
    let season = format!(", season {} of {}", ladder.season, ladder.last_season);
    format!(
        "Ladder for {}{}",
        ladder.rules.in_words(),
        if ladder.last_season > 1 { &season } else { "" }
    )
}

/// What to say of a ladder with nobody on it.
pub const EMPTY_LADDER: &str = "No rated game has been played on this board. Games from the lobby and \
    tournaments are rated, unless a guest plays. Netcat, scripts and engines are guests until they \
    sign in.";

/// Its first `most` players, and the asker if not among them.
pub fn ladder(ladder: &Ladder, most: usize, face: Face) -> Vec<String> {
    if ladder.rungs.is_empty() {
        return vec![EMPTY_LADDER.to_owned()];
    }
    let top = ladder.rungs.iter().take(most);
    let below = ladder.you.iter().filter(|you| top.clone().all(|it| it.name != you.name));
    let rungs = top.clone().chain(below);
    let rank = |it: &Rung| it.rank.map_or("-".to_owned(), |rank| rank.to_string());
    if face == Face::Speech {
        let sentence = |it: &Rung| {
            let mark = if it.rating.is_provisional { ", provisional" } else { "" };
            format!("Rank {}: {}, {}{mark}.", rank(it), it.name, it.rating.value)
        };
        return rungs.map(sentence).collect();
    }
    let row = |it: &Rung| {
        let results = [it.won, it.drawn, it.lost].map(|count| count.to_string());
        [rank(it), it.name.to_string(), it.rating.to_string()].into_iter().chain(results).collect()
    };
    let mut lines = align(&with_heading("# Name Rating Won Drawn Lost", rungs.map(row)), &[1, 2]);
    lines.push(PROVISIONAL.to_owned());
    lines
}

fn with_heading(words: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    [words.split(' ').map(str::to_owned).collect()].into_iter().chain(rows).collect()
}
