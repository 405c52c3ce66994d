//! Events as lines of text. The lines that scripts rely on are all written here or in `sentences`.

use std::time::Instant;

use super::{Face, answers, draw_position, sentences};
use crate::View;
use crate::board::Mark;
use crate::wire::{Event, Listing, Offer, Presence, Reason, Refusal, Role, Table};

/// The lines for `event`, which `view` has already taken in.
pub(super) fn narrate(event: &Event, view: &View, face: Face, now: Instant) -> Vec<String> {
    let mut lines = match (event, view.table()) {
        (Event::Waiting(wait), _) => vec![format!("{}.", sentences::waiting(*wait))],
        (Event::Games(games), _) => listings(games),
        (Event::Overruled(wish), _) => vec![sentences::overruled(*wish)],
        (Event::Refused(refusal), _) => vec![sentences::error(refusal)],
        (Event::Goodbye(goodbye), _) => vec![sentences::error(goodbye)],
        (_, Some(table)) => at_table(event, table, face),
        (_, None) => Vec::new(),
    };
    if let Event::Started(_)
    | Event::Resumed(_)
    | Event::Moved(_)
    | Event::Undone(_)
    | Event::Refused(Refusal::Move(_)) = event
    {
        lines.extend(prompt(view, face, now));
    }
    lines
}

/// `Your turn`, if a move is wanted.
pub(super) fn prompt(view: &View, face: Face, now: Instant) -> Option<String> {
    let table = view.table().filter(|_| view.wants_move())?;
    let mark = table.to_move()?;
    let side = if table.role == Role::Both { format!(", {mark}") } else { String::new() };
    // A screen reader would spend the player's time on reading it out.
    let time = view.time_left(mark, now).filter(|_| face != Face::Speech);
    let time =
        time.map(|left| format!(" ({} left)", sentences::clock_face(left))).unwrap_or_default();
    Some(format!("Your turn{side}{time}"))
}

fn at_table(event: &Event, table: &Table, face: Face) -> Vec<String> {
    match *event {
        Event::Started(_) | Event::Resumed(_) => {
            introduction(table, face, matches!(event, Event::Resumed(_)))
        }
        Event::Moved(cell) => {
            let mut lines = vec![format!("{} plays {cell}", table.game.position().turn().other())];
            if face != Face::Speech {
                lines.extend(draw_position(table.game.position(), Some(cell)));
            }
            lines
        }
        Event::Undone(_) => ["The move is taken back.".to_owned()]
            .into_iter()
            .chain(position(table, face))
            .collect(),
        Event::Ended(_) => conclusion(table, face),
        Event::Offered(..) => offer(table).into_iter().collect(),
        Event::Presence(mark, _) => presence(table, mark).into_iter().collect(),
        _ => sentences::remark(event, table).into_iter().collect(),
    }
}

fn introduction(table: &Table, face: Face, resumed: bool) -> Vec<String> {
    let name = |mark: Mark| &table.players[mark].name;
    let mut lines = vec![match table.role {
        Role::Player(mark) => format!("You are {mark}, playing against {}.", name(mark.other())),
        Role::Both => "You are X and O, taking turns at one keyboard.".to_owned(),
        Role::Watcher => format!("Watching {} (X) against {} (O).", name(Mark::X), name(Mark::O)),
    }];
    let (rules, game) = (table.game.rules(), &table.game);
    lines.push(match face {
        Face::Speech => format!(
            "The board is {} by {}, and {} in a row wins.",
            rules.width(),
            rules.height(),
            rules.k()
        ),
        _ => format!("Board: {}.", rules.in_words()),
    });
    if let Some(clocks) = table.clocks {
        let [base, increment] =
            [clocks.control.base(), clocks.control.increment()].map(sentences::spoken_time);
        lines.push(match clocks.control.increment().is_zero() {
            true => format!("Clock: {base} each."),
            false => format!("Clock: {base} each, plus {increment} a move."),
        });
    }
    if table.role != Role::Watcher && !resumed && table.step == 0 {
        let digits = if rules.has_numbered_cells() { " or 1 to 9," } else { "" };
        lines.push(format!(
            "Type a cell from a1, top left, to {},{digits} or help.",
            rules.last_cell()
        ));
    }
    if !game.moves().is_empty() {
        lines.push(if face == Face::Speech { answers::last(game) } else { answers::moves(game) });
    }
    if face != Face::Speech || game.position().board().marks().iter().any(Option::is_some) {
        lines.extend(position(table, face));
    }
    lines.extend(conclusion(table, face));
    let missing =
        Mark::ALL.into_iter().filter(|&mark| table.players[mark].presence != Presence::Here);
    lines.extend(missing.filter_map(|mark| presence(table, mark)));
    lines.extend(offer(table));
    lines
}

fn position(table: &Table, face: Face) -> Vec<String> {
    let stable = (face != Face::Speech).then(|| format!("Position: {}", table.game.position()));
    stable.into_iter().chain(answers::board(&table.game, face)).collect()
}

fn conclusion(table: &Table, face: Face) -> Vec<String> {
    let Some(ending) = table.ending else { return Vec::new() };
    // Someone who ends a game by leaving is only announced as gone a moment later.
    let can_rematch = table.can_rematch() && ending.reason != Reason::Departure;
    let next = match (can_rematch, face) {
        (true, Face::Guest) => "Type rematch or quit.",
        (true, _) => "Type rematch, review or quit.",
        (false, Face::Guest) => "Type play, bot, games or quit.",
        (false, _) => "Type play, bot, review or quit.",
    };
    vec![sentences::result(table, ending), format!("{}.", sentences::score(table)), next.to_owned()]
}

fn offer(table: &Table) -> Option<String> {
    let (by, offer) = table.offer?;
    let remark = sentences::remark(&Event::Offered(by, offer), table)?;
    let word = match table.offer_received() {
        None => return Some(remark),
        Some(Offer::Draw) => "draw",
        Some(Offer::Undo) => "undo",
        Some(Offer::Rematch) => "rematch",
    };
    Some(format!("{remark} Type {word} to agree, or decline."))
}

fn presence(table: &Table, mark: Mark) -> Option<String> {
    let how = if table.can_claim() { " Type claim to take it." } else { "" };
    sentences::presence(table, mark).map(|sentence| sentence + how)
}

fn listings(games: &[Listing]) -> Vec<String> {
    let last =
        if games.is_empty() { sentences::NO_GAMES } else { "Type watch and a game's number." };
    games.iter().map(sentences::listing).chain([last.to_owned()]).collect()
}
