//! Events as lines of text. The lines that scripts rely on are all written here or in `sentences`.

use std::time::Instant;

use super::{Face, Line, LineKind, answers, draw_position, runs, sentences};
use crate::View;
use crate::board::Mark;
use crate::wire::{Event, Goodbye, Listing, Offer, Presence, Reason, Refusal, Role, Table, Token};

const HOW_TO_CLAIM: &str = " Type claim to take it.";

/// The lines for `event`, which `view` has already taken in. `token` holds the reader's seat.
pub(super) fn narrate(
    event: &Event,
    view: &View,
    face: Face,
    token: Token,
    now: Instant,
) -> Vec<Line> {
    let mut lines = match (event, view.table()) {
        (Event::Waiting(wait), _) => facts([format!("{}.", sentences::waiting(*wait))]),
        (Event::Games(games), _) => facts(listings(games)),
        (Event::Overruled(wish), _) => facts([sentences::overruled(*wish)]),
        (Event::Refused(refusal), _) => facts([sentences::error(refusal)]),
        (Event::Goodbye(goodbye @ Goodbye::Stopping), _)
            if face == Face::Guest && view.is_playing() =>
        {
            facts([
                sentences::error(goodbye),
                format!("Once it is back, reconnect and type: resume {token}"),
            ])
        }
        (Event::Goodbye(goodbye), _) => facts([sentences::error(goodbye)]),
        (Event::Notice(text), _) => vec![sentences::notice(text)],
        (Event::Admitted, _) => facts(["Welcome. Type play, bot, room WORD or help.".to_owned()]),
        (Event::Idle(..), Some(table)) if view.can_claim() => {
            facts(sentences::remark(event, table).map(|line| line.text + HOW_TO_CLAIM))
        }
        (Event::Started(_), Some(table)) => introduction(table, face, token, false),
        (Event::Resumed(_), Some(table)) => introduction(table, face, token, true),
        (_, Some(table)) => at_table(event, table, face),
        (_, None) => Vec::new(),
    };
    if let Event::Started(_)
    | Event::Resumed(_)
    | Event::Moved(_)
    | Event::Undone(_)
    | Event::Refused(Refusal::Move(_)) = event
    {
        lines.extend(prompt(view, face, now).map(|text| LineKind::Prompt.line(text)));
    }
    lines
}

/// What is in the lobby that was not there `before`. With nothing before, it has been asked for.
pub(super) fn lobby(view: &View, before: Option<&View>) -> Vec<Line> {
    let is_new_seek = |id| before.is_none_or(|before| before.seeks().all(|seek| seek.id != id));
    let is_new_game =
        |id| before.is_none_or(|before| before.games().iter().all(|game| game.id != id));
    let seeks = view.seeks().filter(|seek| is_new_seek(seek.id));
    let games = view.games().iter().filter(|game| is_new_game(game.id));
    let lines = facts(
        seeks.map(|seek| format!("{}. Type play {}.", sentences::seek(seek), seek.id)).chain(
            games.map(|game| format!("{}. Type watch {}.", sentences::listing(game), game.id)),
        ),
    );
    match before {
        Some(_) if view.is_playing() => Vec::new(),
        None if lines.is_empty() => facts([sentences::EMPTY_LOBBY.to_owned()]),
        _ => lines,
    }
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

fn facts(texts: impl IntoIterator<Item = String>) -> Vec<Line> {
    texts.into_iter().map(Line::from).collect()
}

fn at_table(event: &Event, table: &Table, face: Face) -> Vec<Line> {
    match *event {
        Event::Moved(cell) => {
            let mut lines = vec![format!("{} plays {cell}", table.game.position().turn().other())];
            if face != Face::Speech {
                lines.extend(draw_position(table.game.position(), Some(cell)));
            } else if !table.game.position().is_finished() {
                lines.extend(runs::through(table.game.position().board(), cell));
            }
            facts(lines)
        }
        Event::Undone(_) => {
            facts([sentences::UNDONE.into()].into_iter().chain(position(table, face)))
        }
        Event::Ended(_) => conclusion(table, face),
        Event::Offered(..) | Event::Proposed(..) => facts(offer(event, table)),
        Event::Presence(mark, _) => facts(presence(table, mark)),
        _ => sentences::remark(event, table).into_iter().collect(),
    }
}

/// The whole table, for someone who has just come to it or back to it.
fn introduction(table: &Table, face: Face, token: Token, is_back: bool) -> Vec<Line> {
    let name = |mark: Mark| &table.players[mark].name;
    let mut lines = vec![match table.role {
        Role::Player(mark) => format!("You are {mark}, playing against {}.", name(mark.other())),
        Role::Both => "You are X and O, taking turns at one keyboard.".to_owned(),
        Role::Watcher => format!("Watching {} (X) against {} (O).", name(Mark::X), name(Mark::O)),
    }];
    lines.extend(way_back(table, token, is_back).filter(|_| face == Face::Guest));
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
    if table.role != Role::Watcher && !is_back && table.step == 0 {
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
    let mut lines = facts(lines);
    lines.extend(conclusion(table, face));
    let missing =
        Mark::ALL.into_iter().filter(|&mark| table.players[mark].presence != Presence::Here);
    lines.extend(facts(
        missing
            .filter_map(|mark| presence(table, mark))
            .chain(table.offer.and_then(|(by, open)| offer(&Event::Offered(by, open), table))),
    ));
    lines
}

/// The client keeps the token for its player; a guest has to be told of it.
fn way_back(table: &Table, token: Token, is_back: bool) -> Option<String> {
    match table.role {
        Role::Watcher => table.missing().map(|_| {
            let or = if table.id.is_none() { ", or seat to ask your friend for it" } else { "" };
            format!(
                "If the empty seat is yours, type resume and the token that you were shown{or}."
            )
        }),
        _ => (table.step == 0 || is_back)
            .then(|| format!("If you are cut off, reconnect and type: resume {token}")),
    }
}

fn position(table: &Table, face: Face) -> Vec<String> {
    let stable = (face != Face::Speech).then(|| format!("Position: {}", table.game.position()));
    stable.into_iter().chain(answers::board(&table.game, face)).collect()
}

fn conclusion(table: &Table, face: Face) -> Vec<Line> {
    let Some(ending) = table.ending else { return Vec::new() };
    // Someone who ends a game by leaving is only announced as gone a moment later.
    let can_rematch = table.can_rematch() && ending.reason != Reason::Departure;
    let next = match (can_rematch, face) {
        (true, Face::Guest) => "Type rematch or quit.",
        (true, _) => "Type rematch, review or quit.",
        (false, Face::Guest) => "Type play, bot, games or quit.",
        (false, _) => "Type play, bot, review or quit.",
    };
    let score = LineKind::Guidance.line(format!("{}.", sentences::score(table)));
    let verdict = match (table.role, ending.winner, face) {
        (Role::Player(mark), Some(winner), Face::Speech) => {
            Some(if mark == winner { "You win." } else { "You lose." }.to_owned())
        }
        _ => None,
    };
    let mut lines = facts([sentences::result(table, ending)].into_iter().chain(verdict));
    lines.extend([score, LineKind::Guidance.line(next)]);
    lines
}

fn offer(event: &Event, table: &Table) -> Option<String> {
    let remark = sentences::remark(event, table)?.text;
    let word = match table.offer_received() {
        None => return Some(remark),
        Some(Offer::Draw) => "draw",
        Some(Offer::Undo) => "undo",
        Some(Offer::Rematch) => "rematch",
        Some(Offer::Proposal | Offer::Seat) => "accept",
    };
    Some(format!("{remark} Type {word} to agree, or decline."))
}

fn presence(table: &Table, mark: Mark) -> Option<String> {
    let how = if table.can_claim() { HOW_TO_CLAIM } else { "" };
    sentences::presence(table, mark).map(|sentence| sentence + how)
}

fn listings(games: &[Listing]) -> Vec<String> {
    let last =
        if games.is_empty() { sentences::NO_GAMES } else { "Type watch and a game's number." };
    games.iter().map(sentences::listing).chain([last.to_owned()]).collect()
}
