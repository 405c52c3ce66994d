//! The end of a game, in people's words.

use crate::text::sentences;
use crate::wire::club::Outcome;
use crate::wire::{Ending, Reason, Role, Table};

/// The headline, and the reason under it, for a game that is over. With no ending it closed unfinished.
pub(super) fn in_words(table: &Table) -> (String, String) {
    let Some(Ending { winner: Some(winner), reason }) = table.ending else {
        let (headline, reason) = match table.ending.map(|ending| ending.reason) {
            None => ("Not finished", "Nobody came back to it, so it closed."),
            Some(Reason::CalledOff) if sentences::was_stopped(table) => {
                ("Called off", "The organiser stopped it, so it counts for nobody.")
            }
            Some(Reason::CalledOff) => {
                ("Called off", "It never got going, so it counts for nobody.")
            }
            Some(Reason::Agreement) => ("A draw", "Both players agreed."),
            Some(_) => ("A draw", "The board is full."),
        };
        return (headline.to_owned(), reason.to_owned());
    };
    let name = |mark| match table.role {
        Role::Player(own) if own == mark => "You".to_owned(),
        Role::Both => mark.to_string(),
        _ if table.players[mark].bot.is_some() => format!("The {}", table.players[mark].name),
        _ => table.players[mark].name.to_string(),
    };
    let headline = match table.role {
        Role::Player(own) if own == winner => "You win!".to_owned(),
        Role::Player(_) => format!("{} wins", name(winner)),
        _ => format!("{} wins!", name(winner)),
    };
    let reason = match sentences::how_lost(reason) {
        Some(how) => format!("{} {how}.", name(winner.other())),
        None if table.game.position().is_finished() => sentences::slip(table.game.rules().aim()),
        None => "As recorded.".to_owned(),
    };
    (headline, reason)
}

/// What the game came to for the user, if they played one side of it.
pub(super) fn outcome(table: &Table) -> Option<Outcome> {
    table.role.mark().map(|own| Outcome::of(table.ending, own))
}
