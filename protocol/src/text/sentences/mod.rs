//! The sentences that every face shares. None starts with a name or with chat.

mod club;
mod opening;

use std::fmt::Display;
use std::time::{Duration, Instant};

use super::{Line, LineKind};
use crate::View;
use crate::board::{Cell, Mark, Opening, Rules};
use crate::wire::{
    Chat, Ending, Event, Listing, Name, Offer, Overruled, Presence, Reason, Refusal, Role, Seek,
    Table, TimeControl, Wait,
};
pub use club::code;
pub(crate) use club::{
    CODE_ADVICE, audience, clock_waits, game_waits, how_to_resume, invitation_waits, own_ratings,
    rating, spoken_clock, spoken_terms, tally, wished_terms,
};
pub(crate) use opening::{
    game_in_words, overline, sides_picked, swap2_lesson, swap2_task, try_quick,
};

/// An empty list of games.
pub const NO_GAMES: &str = "No public game is being played.";

const ROOM_CLOSED: &str = "The room has closed.";

/// A lobby with nothing in it.
pub const EMPTY_LOBBY: &str = "Nobody else is waiting, and no public game is being played.";

/// A refusal, as its stable line.
pub fn error(cause: impl Display) -> String {
    LineKind::Error.line(cause.to_string()).to_string()
}

/// A refusal as a screen shows it: a sentence, with nothing before it.
pub fn slip(cause: impl Display) -> String {
    let mut text = cause.to_string();
    // A cell's name keeps its case.
    if text.chars().nth(1).is_some_and(|second| !second.is_ascii_digit()) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

/// The cause of `refusal` for someone who chose from a list, and so never saw a number or a token.
pub fn refusal_on_screen(refusal: Refusal) -> String {
    match refusal {
        Refusal::UnknownSeat => "that game has closed".to_owned(),
        Refusal::UnknownSeek => "they are no longer waiting".to_owned(),
        Refusal::UnknownGame(_) => "that game is no longer there to watch".to_owned(),
        refusal => refusal.to_string(),
    }
}

/// What someone is waiting for.
pub fn waiting(wait: Wait) -> &'static str {
    match wait {
        Wait::Opponent => "Waiting for an opponent",
        Wait::Friend => "Waiting for your friend to join the room",
        Wait::Game => "Waiting for a game to watch",
    }
}

/// The state of play, in a few words.
pub fn status(view: &View) -> String {
    let Some(table) = view.table() else { return view.waiting().map_or("", waiting).to_owned() };
    let Some(mark) = view.to_act() else {
        return table.ending.map(|ending| result(table, ending)).unwrap_or_default();
    };
    let player = &table.players[mark];
    match table.role {
        _ if view.is_over() => ROOM_CLOSED.to_owned(),
        Role::Both if view.swap2().is_none() => format!("Your turn, {mark}"),
        _ if view.wants_move() => "Your turn".to_owned(),
        _ if player.bot.is_some() => format!("The {} is thinking…", player.name),
        _ => format!("Waiting for {} to move", player.name),
    }
}

/// What is worth saying for as long as it holds: a claim to come, or an open offer.
pub fn standing(view: &View, now: Instant) -> Option<String> {
    let table = view.table()?;
    if let Some(left) = view.idle_left(now).filter(|_| table.missing().is_none()) {
        return idle(view, view.to_act()?, left);
    }
    if let Some((by, offer)) = table.offer {
        let proposed = view.proposal().map(|(rules, clock)| Event::Proposed(rules, clock));
        return Some(table_remark(&proposed.unwrap_or(Event::Offered(by, offer)), view)?.text);
    }
    let mark = table.missing().filter(|_| table.ending.is_none())?;
    presence(view, mark, view.grace_left(mark, now).map_or(Presence::Absent, Presence::Away))
}

/// Who won and why: "O wins: a1 b2 c3".
pub fn result(table: &Table, ending: Ending) -> String {
    let Some(winner) = ending.winner else {
        return match ending.reason {
            Reason::CalledOff if was_stopped(table) => "Called off: the organiser stopped the game",
            Reason::CalledOff => "Called off: the game never got going, and counts for nobody",
            Reason::Agreement => "Draw: both players agreed",
            _ => "Draw: the board is full",
        }
        .to_owned();
    };
    let line = cells(table.game.position().winning_cells(), " ");
    match how_lost(ending.reason) {
        Some(how) => format!("{winner} wins: {} {how}", winner.other()),
        // A game from a file may have been decided off the board, in a way that has no name here.
        None if line.is_empty() => format!("{winner} wins: as recorded"),
        None => format!("{winner} wins: {line}"),
    }
}

/// Whether a game that was called off had got going, which only a tournament's organiser can stop.
pub(crate) fn was_stopped(table: &Table) -> bool {
    // In swap2 one player places the first three marks.
    table.game.moves().len() > 3
}

/// What the loser did, unless the game was decided on the board.
pub(crate) fn how_lost(reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::Line | Reason::FullBoard | Reason::Agreement | Reason::CalledOff => None,
        Reason::Resignation => Some("resigned"),
        Reason::Departure => Some("left the game"),
        Reason::Removal => Some("was removed by the organiser"),
        Reason::Time => Some("ran out of time"),
        Reason::Absence => Some("did not come back"),
        Reason::Forfeit => Some("forfeited"),
    }
}

/// The running score.
pub fn score(table: &Table) -> String {
    let side = |mark| format!("{} {}", table.players[mark].name, table.players[mark].wins);
    format!("Score: {}, {}, drawn {}", side(Mark::X), side(Mark::O), table.draws)
}

/// What `event` means to the user, in one line. `view` has taken it in. A new game, a move and a
/// result have no remark, since each face shows those in its own way.
pub fn remark(event: &Event, view: &View) -> Option<Line> {
    match event {
        Event::Refused(refusal) => Some(LineKind::Error.line(refusal.to_string())),
        Event::Goodbye(goodbye) => Some(LineKind::Error.line(goodbye.to_string())),
        Event::Notice(text) => Some(LineKind::Notice.line(format!("From the host: {text}"))),
        Event::Overruled(wish) => Some(overruled(*wish).into()),
        _ => table_remark(event, view),
    }
}

fn table_remark(event: &Event, view: &View) -> Option<Line> {
    let table = view.table()?;
    let other = |mark: Mark| match table.role {
        Role::Watcher => format!("Player {mark}"),
        _ => "Your opponent".to_owned(),
    };
    let cost = |offer| match (offer, view.details().ratings) {
        (Offer::Undo, Some(_)) => ", which would make the game unrated",
        _ => "",
    };
    Some(Line::from(match *event {
        Event::Offered(mark, Offer::Seat) if table.role == Role::Watcher => {
            format!("A watcher has asked for {mark}'s seat, which {} may grant.", mark.other())
        }
        Event::Offered(mark, Offer::Seat) => {
            format!(
                "A watcher asks for {}'s seat. Accept only if it is them.",
                table.players[mark].name
            )
        }
        // Its terms follow.
        Event::Offered(_, Offer::Proposal) => return None,
        Event::Proposed(rules, clock) => {
            let asked = table_remark(&Event::Offered(table.offer?.0, Offer::Rematch), view)?.text;
            format!(
                "{asked} It would be on {}.",
                terms(rules, view.details().proposed_opening, clock)
            )
        }
        Event::Took(mark) => opening::took(view, mark)?,
        Event::Undone(_) => "The move is taken back.".to_owned(),
        Event::Idle(mark, left) => idle(view, mark, left)?,
        Event::Muted(true) => "Chat and offers are muted.".to_owned(),
        Event::Muted(false) => "Chat and offers are no longer muted.".to_owned(),
        Event::Offered(by, offer) if table.role.plays(by) => {
            format!("You asked for {}{}.", wanted(offer), cost(offer))
        }
        Event::Offered(by, offer) => {
            format!("{} asks for {}{}.", other(by), wanted(offer), cost(offer))
        }
        Event::Declined(by, offer) if table.role.plays(by) => {
            format!("You declined {}.", wanted(offer))
        }
        Event::Declined(by, offer) => format!("{} declines {}.", other(by), wanted(offer)),
        Event::Presence(mark, _) => presence(view, mark, table.players[mark].presence)?,
        Event::LowTime(mark) if table.role.plays(mark) => {
            format!("Low on time: {mark} has {} left.", spoken_time(table.clocks?.left[mark]))
        }
        Event::Said(ref name, role, ref text) => return Some(said(name, role, text)),
        Event::RoomClosed => ROOM_CLOSED.to_owned(),
        _ => return None,
    }))
}

/// A line of chat. A watcher is named as one first, so that no name can pass for a player's.
pub(crate) fn said(name: &Name, role: Role, text: &Chat) -> Line {
    match role {
        Role::Player(mark) => LineKind::Chat.line(format!("{name} ({mark}): {text}")),
        Role::Watcher => LineKind::Aside.line(format!("a watcher, {name}: {text}")),
        Role::Both => LineKind::Chat.line(format!("the players: {text}")),
    }
}

/// How long `mark`, who is slow to move, has `left`.
fn idle(view: &View, mark: Mark, left: Duration) -> Option<String> {
    let (role, time) = (view.table()?.role, spoken_time(left));
    Some(match (role, left.is_zero()) {
        _ if view.details().tournament.is_some() && role.plays(mark) => {
            format!("Move within {time}, or you lose this game.")
        }
        _ if view.details().tournament.is_some() => format!("Player {mark} has {time} to move."),
        (Role::Watcher, false) => format!("Player {mark} has {time} to move."),
        (Role::Watcher, true) => {
            format!("Player {mark} has taken too long, so the win may be claimed.")
        }
        (role, false) if role.plays(mark) => {
            format!("Move within {time}, or your opponent may claim the win.")
        }
        (role, true) if role.plays(mark) => "Move now: your opponent may claim the win.".to_owned(),
        (_, false) => format!("No move yet. You can claim the win in {time}."),
        (_, true) => "Still no move. You can claim the win, or keep waiting.".to_owned(),
    })
}

/// A board, its opening and its clock.
pub fn terms(rules: Rules, opening: Opening, clock: Option<TimeControl>) -> String {
    let clock = clock.map_or("no clock".to_owned(), |clock| format!("clock {clock}"));
    format!("{}, {clock}", game_in_words(rules, opening))
}

/// Someone who waits for an opponent. `who` is their name, with any rating.
pub fn seek(seek: &Seek, opening: Opening, who: &str) -> String {
    format!("Seek {}: {who} wants {}", seek.id, terms(seek.rules, opening, seek.clock))
}

/// Where the player of `mark` is, unless that is the owner of `view`.
pub fn presence(view: &View, mark: Mark, presence: Presence) -> Option<String> {
    let table = view.table()?;
    let name = &table.players[mark].name;
    let at_stake = table.ending.is_none() && table.role == Role::Player(mark.other());
    Some(match presence {
        _ if table.role.plays(mark) => return None,
        Presence::Here => format!("Reconnected: {name}."),
        // The limit on a move may end it sooner.
        Presence::Away(grace) if at_stake && view.details().tournament.is_some() => {
            format!(
                "Connection lost: {name}. You win within {} unless they come back.",
                spoken_time(grace)
            )
        }
        Presence::Away(grace) if at_stake => {
            format!("Connection lost: {name}. You can claim the win in {}.", spoken_time(grace))
        }
        Presence::Away(_) => format!("Connection lost: {name}."),
        Presence::Absent if at_stake => {
            format!("Still away: {name}. You can claim the win, or keep waiting.")
        }
        Presence::Absent => format!("Still away: {name}."),
        Presence::Elsewhere => format!("Not here now: {name}."),
        Presence::Left => format!("Left the room: {name}."),
    })
}

/// Tells the later arrival which wish gave way.
fn overruled(wish: Overruled) -> String {
    let choice = match wish {
        Overruled::Board => "board",
        Overruled::Clock => "clock",
        Overruled::Side => "side",
        Overruled::First => "who starts",
    };
    format!("Your opponent arrived first, so their choice of {choice} holds.")
}

/// One public game.
pub fn listing(game: &Listing) -> String {
    let Listing { id, rules, names, moves } = game;
    format!(
        "Game {id}: {} against {}, {}, {}",
        names.x,
        names.o,
        rules.in_words(),
        count((*moves).into(), "move")
    )
}

/// What an offer asks for.
pub fn wanted(offer: Offer) -> &'static str {
    match offer {
        Offer::Draw => "a draw",
        Offer::Undo => "an undo",
        Offer::Rematch | Offer::Proposal => "a rematch",
        Offer::Seat => "the request for the seat",
    }
}

/// A time as a clock shows it: "2:05". It reads 0:00 only when nothing is left.
pub fn clock_face(time: Duration) -> String {
    let seconds = whole_seconds(time);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A time as people say it: "2 minutes 5 seconds".
pub fn spoken_time(time: Duration) -> String {
    match whole_seconds(time) {
        seconds @ ..=90 => count(seconds, "second"),
        seconds if seconds % 60 == 0 => count(seconds / 60, "minute"),
        seconds => format!("{} {}", count(seconds / 60, "minute"), count(seconds % 60, "second")),
    }
}

fn whole_seconds(time: Duration) -> u64 {
    time.as_secs().saturating_add((time.subsec_nanos() > 0).into())
}

/// A number and its noun: "1 move", "2 moves".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Cells by name, with `separator` between them.
pub fn cells(cells: impl IntoIterator<Item = Cell>, separator: &str) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(separator)
}
