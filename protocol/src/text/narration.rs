//! Events as lines of text. The lines that scripts rely on are all written here or in `sentences`.

use std::time::Instant;

use super::{Face, Line, LineKind, answers, draw_position, runs, sentences};
use crate::View;
use crate::board::{Cell, Mark, Opening, Swap2};
use crate::wire::club::Bulletin;
use crate::wire::{Event, Goodbye, Listing, Offer, Presence, Reason, Refusal, Role, Table, Token};

const HOW_TO_CLAIM: &str = " Type claim to take it.";

/// The lines for `event`, which `view` has already taken in. `token` holds the reader's seat,
/// unless they are a player, who returns by signing in.
pub(crate) fn narrate(
    event: &Event,
    view: &View,
    face: Face,
    token: Option<Token>,
    now: Instant,
) -> Vec<Line> {
    let remark = sentences::remark(event, view);
    let with_advice = |advice: &str| facts(remark.clone().map(|line| line.text + advice));
    let mut lines = match (event, view.table()) {
        (Event::Waiting(wait), _) => facts([format!("{}.", sentences::waiting(*wait))]),
        (Event::Games(games), _) => facts(listings(games)),
        (Event::Goodbye(Goodbye::Stopping), _) if face == Face::Guest && view.is_playing() => {
            let advice =
                token.map(|it| format!("Once it is back, reconnect and type: resume {it}"));
            remark.into_iter().chain(facts(advice)).collect()
        }
        (Event::Admitted, _) => facts(["Welcome. Type play, bot, room WORD or help.".to_owned()]),
        (Event::Started(_), Some(table)) => introduction(view, table, face, token, false),
        (Event::Resumed(_), Some(table)) => introduction(view, table, face, token, true),
        (_, Some(table)) if matches!(event.bulletin(), Some(Bulletin::Past { .. })) => {
            past(table, view, face)
        }
        (Event::Moved(cell), Some(table)) => facts(moved(table, *cell, face)),
        (Event::Undone(_), Some(table)) => {
            remark.into_iter().chain(facts(position(table, face))).collect()
        }
        (Event::Took(_), Some(table)) => remark.into_iter().chain([part(table).into()]).collect(),
        (Event::Ended(_), Some(table)) => conclusion(view, table, face),
        (Event::Offered(..) | Event::Proposed(..), Some(table)) => {
            with_advice(how_to_answer(table))
        }
        (Event::Idle(..) | Event::Presence(..), _) if view.can_claim() => with_advice(HOW_TO_CLAIM),
        _ => remark.into_iter().collect(),
    };
    if let Event::Started(_)
    | Event::Resumed(_)
    | Event::Moved(_)
    | Event::Undone(_)
    | Event::Took(_)
    | Event::Refused(Refusal::Move(_)) = event
    {
        lines.extend(swap2_help(view).map(|text| LineKind::Guidance.line(text)));
        lines.extend(prompt(view, face, now).map(|text| LineKind::Prompt.line(text)));
    }
    lines
}

/// `Your turn`, if a move is wanted.
pub(crate) fn prompt(view: &View, face: Face, now: Instant) -> Option<String> {
    let table = view.table().filter(|_| view.wants_move())?;
    let mark = view.to_act()?;
    let side = match sentences::swap2_task(view) {
        Some(task) => format!(": {}{}", task[..1].to_lowercase(), &task[1..]),
        None if table.role == Role::Both => format!(", {mark}"),
        None => String::new(),
    };
    // A screen reader would spend the player's time on reading it out.
    let time = view.time_left(mark, now).filter(|_| face != Face::Speech);
    let time =
        time.map(|left| format!(" ({} left)", sentences::clock_face(left))).unwrap_or_default();
    Some(format!("Your turn{side}{time}"))
}

/// The lesson for each new stage of swap2, and what to type.
fn swap2_help(view: &View) -> Option<String> {
    let typed = match view.swap2()? {
        Swap2::Opening if !view.table()?.game.moves().is_empty() => return None,
        Swap2::Adding if !view.wants_move() => return None,
        _ if !view.wants_move() => "",
        Swap2::Opening => "",
        Swap2::FirstPick => " Type take x, take o, or a cell.",
        Swap2::Adding => " Type a cell, or take o.",
        Swap2::LastPick => " Type take x or take o.",
    };
    Some(format!("{}{typed}", sentences::swap2_lesson(view)?))
}

fn facts(texts: impl IntoIterator<Item = String>) -> Vec<Line> {
    texts.into_iter().map(Line::from).collect()
}

fn moved(table: &Table, cell: Cell, face: Face) -> Vec<String> {
    let position = table.game.position();
    let mut lines = vec![format!("{} plays {cell}", position.turn().other())];
    if face != Face::Speech {
        lines.extend(draw_position(position, Some(cell)));
    } else if !position.is_finished() {
        lines.extend(runs::through(position.board(), cell));
    }
    lines.extend(sentences::overline(&table.game, table.game.moves().len().saturating_sub(1)));
    lines
}

/// The reader's part in the game.
fn part(table: &Table) -> String {
    let name = |mark: Mark| &table.players[mark].name;
    match table.role {
        Role::Player(mark) => format!("You are {mark}, playing against {}.", name(mark.other())),
        Role::Both => "You are X and O, taking turns at one keyboard.".to_owned(),
        Role::Watcher => format!("Watching {} (X) against {} (O).", name(Mark::X), name(Mark::O)),
    }
}

/// The whole table, for someone who has just come to it or back to it.
fn introduction(
    view: &View,
    table: &Table,
    face: Face,
    token: Option<Token>,
    is_back: bool,
) -> Vec<Line> {
    let mut lines = vec![match table.opponent() {
        // Scripts read the usual line, but aloud it would name a side that nobody has yet.
        Some(other) if face == Face::Speech && view.swap2().is_some() && !view.is_over() => {
            format!("You are playing against {}.", other.name)
        }
        _ => part(table),
    }];
    // No seat in a tournament is for a watcher to take.
    let only_looks_on = table.role == Role::Watcher && view.details().tournament.is_some();
    let token = token.filter(|_| face == Face::Guest && !only_looks_on);
    lines.extend(token.and_then(|token| way_back(table, token, is_back)));
    let (rules, game) = (table.game.rules(), &table.game);
    lines.push(match face {
        Face::Speech => format!(
            "The board is {} by {}, and {} wins.",
            rules.width(),
            rules.height(),
            rules.aim()
        ),
        _ => format!("Board: {}.", sentences::game_in_words(rules, view.opening().kind)),
    });
    if face == Face::Speech && view.opening().kind != Opening::None {
        lines.push(format!("The opening is {}.", view.opening().kind));
    }
    lines.extend(sentences::rating(view).filter(|_| !view.is_over()));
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
    lines.extend(conclusion(view, table, face));
    let missing =
        Mark::ALL.into_iter().filter(|&mark| table.players[mark].presence != Presence::Here);
    let offer =
        table.offer.and_then(|(by, offer)| sentences::remark(&Event::Offered(by, offer), view));
    lines.extend(facts(missing.filter_map(|mark| presence(view, table, mark))));
    lines.extend(facts(offer.map(|line| line.text + how_to_answer(table))));
    lines
}

/// A game from the player's history. No line of it can pass for news of a live game.
fn past(table: &Table, view: &View, face: Face) -> Vec<Line> {
    let name = |mark: Mark| &table.players[mark].name;
    let mut lines =
        vec![format!("A past game: {} (X) against {} (O).", name(Mark::X), name(Mark::O))];
    lines.push(answers::moves(&table.game));
    lines.extend(answers::board(&table.game, face));
    lines.push(format!("It ended so: {}", sentences::status(view)));
    lines.extend((face != Face::Guest).then(|| "Type review to go over it.".to_owned()));
    facts(lines)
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
        _ => (table.step == 0 || is_back).then(|| sentences::how_to_resume(token)),
    }
}

fn position(table: &Table, face: Face) -> Vec<String> {
    let stable = (face != Face::Speech).then(|| format!("Position: {}", table.game.position()));
    stable.into_iter().chain(answers::board(&table.game, face)).collect()
}

fn conclusion(view: &View, table: &Table, face: Face) -> Vec<Line> {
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
    lines.extend(facts(sentences::rating(view)));
    if view.details().tournament.is_none() {
        let quick = sentences::try_quick(view).map(|advice| format!("{advice} Type quick."));
        lines.push(score);
        lines.extend(
            quick.into_iter().chain([next.to_owned()]).map(|it| LineKind::Guidance.line(it)),
        );
    }
    lines
}

fn how_to_answer(table: &Table) -> &'static str {
    match table.offer_received() {
        None => "",
        Some(Offer::Draw) => " Type draw to agree, or decline.",
        Some(Offer::Undo) => " Type undo to agree, or decline.",
        Some(Offer::Rematch) => " Type rematch to agree, or decline.",
        Some(Offer::Proposal | Offer::Seat) => " Type accept to agree, or decline.",
    }
}

fn presence(view: &View, table: &Table, mark: Mark) -> Option<String> {
    let how = if table.can_claim() { HOW_TO_CLAIM } else { "" };
    sentences::presence(view, mark, table.players[mark].presence).map(|sentence| sentence + how)
}

fn listings(games: &[Listing]) -> Vec<String> {
    let last =
        if games.is_empty() { sentences::NO_GAMES } else { "Type watch and a game's number." };
    games.iter().map(sentences::listing).chain([last.to_owned()]).collect()
}
