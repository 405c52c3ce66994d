//! The sentences about players, and games that wait.

use super::{count, game_in_words};
use crate::View;
use crate::board::{Mark, Opening, Rules};
use crate::wire::club::{PlayerCode, Rating, Tally};
use crate::wire::{Details, Extras, Join, Pairing, Role, TimeControl, Token};

/// What to do with a sign-in code.
pub(crate) const CODE_ADVICE: &str = "Keep it secret: whoever has it is you on this server.";

/// A sign-in code, as its stable line.
pub fn code(code: &PlayerCode) -> String {
    format!("Code: {code}")
}

/// For a guest who has only netcat, and so must keep their own token.
pub(crate) fn how_to_resume(token: Token) -> String {
    format!("If you are cut off, reconnect and type: resume {token}")
}

pub(crate) fn invitation_waits() -> String {
    let days = count(Details::DAYS_FOR_AN_ANSWER.into(), "day");
    format!("Your invitation stays open for up to {days}, even while you are away.")
}

/// How long the game in view waits, if it does so all the way through.
pub(crate) fn game_waits(view: &View) -> Option<String> {
    let is_untimed = view.table()?.clocks.is_none();
    let days = count(Details::DAYS_FOR_A_GAME.into(), "day");
    (view.waits() && view.is_playing() && is_untimed)
        .then(|| format!("This game waits for {days} after its last move."))
}

/// Why the clocks stand still, if they wait for someone other than the user.
pub(crate) fn clock_waits(view: &View) -> Option<String> {
    let table = view.table().filter(|table| table.clocks.is_some() && !view.is_over())?;
    let mark =
        Mark::ALL.into_iter().find(|&it| view.details().awaited[it] && !table.role.plays(it))?;
    Some(format!("The clocks start once {} is here too.", table.players[mark].name))
}

/// How many watch, and that the players do not hear them during the game.
pub(crate) fn audience(view: &View) -> Option<String> {
    let watching = match view.details().watchers {
        0 => return None,
        1 => "1 person is watching.".to_owned(),
        many => format!("{many} people are watching."),
    };
    Some(match view.table()?.role {
        _ if view.is_over() => watching,
        Role::Watcher => watching + " The players see your chat when the game ends.",
        _ => watching + " You see their chat when the game ends.",
    })
}

/// A clock as the presets name it: "3 min + 2 s".
pub(crate) fn spoken_clock(clock: Option<TimeControl>) -> String {
    let Some(clock) = clock else { return "No clock".to_owned() };
    let (seconds, increment) = (clock.base().as_secs_f64(), clock.increment().as_secs_f64());
    let base = if seconds % 60.0 == 0.0 {
        format!("{} min", seconds / 60.0)
    } else {
        format!("{seconds} s")
    };
    if increment == 0.0 { base } else { format!("{base} + {increment} s") }
}

/// A board, its opening and its clock, with no notation.
pub(crate) fn spoken_terms(rules: Rules, opening: Opening, clock: Option<TimeControl>) -> String {
    format!("{}, {}", game_in_words(rules, opening), spoken_clock(clock).to_lowercase())
}

/// The game that someone waits to play.
pub(crate) fn wished_terms(join: &Join, extras: Extras) -> String {
    let wishes = &join.wishes;
    let terms = match wishes.clock {
        None if join.pairing == Pairing::Anyone => {
            format!("{}, any clock", game_in_words(wishes.rules(), extras.opening))
        }
        clock => spoken_terms(wishes.rules(), extras.opening, clock),
    };
    let rated = if extras.is_rated && !join.pairing.is_open() { ", rated" } else { "" };
    match (extras.opening, wishes.side.unwrap_or(Mark::X)) {
        (Opening::Swap2, Mark::X) => format!("{terms}{rated}, and you open"),
        (Opening::Swap2, Mark::O) => format!("{terms}{rated}, and they open"),
        (_, side) => format!("{terms}{rated}, as {side}"),
    }
}

/// That the game in view is rated, or what it did to the user's rating.
pub(crate) fn rating(view: &View) -> Option<String> {
    let (table, ratings) = (view.table()?, view.details().ratings?);
    let Role::Player(mark) = table.role else { return None };
    Some(match ratings[mark].change {
        Some(_) => format!("Your rating: {}.", ratings[mark]),
        None => format!(
            "This game is rated: you have {}, and they have {}.",
            ratings[mark],
            ratings[mark.other()]
        ),
    })
}

/// A player's ratings, if they have any.
pub(crate) fn own_ratings(ratings: &[(Rules, Rating)]) -> Option<String> {
    let each = ratings.iter().map(|(rules, rating)| format!("{rating} on {}", rules.in_words()));
    (!ratings.is_empty()).then(|| format!("Your rating: {}.", Vec::from_iter(each).join("; ")))
}

pub(crate) fn tally(tally: &Tally) -> String {
    let Tally { rules, opponent, won, drawn, lost } = tally;
    format!("Against {opponent} on {}: won {won}, drawn {drawn}, lost {lost}.", rules.in_words())
}
