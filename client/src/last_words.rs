//! What the client prints once the player has left.

use ttt_protocol::View;
use ttt_protocol::text::{draw_position, sentences};
use ttt_protocol::wire::{Role, Table};

/// The board and the result, to stay in the scrollback once the terminal is the shell's again.
pub(crate) fn final_board(view: &View, can_return: bool) -> Vec<String> {
    let has_begun = |table: &&Table| {
        !table.game.moves().is_empty() || table.opponent().is_some_and(|them| them.bot.is_none())
    };
    let Some(table) = view.table().filter(has_begun) else { return Vec::new() };
    let mut lines = draw_position(table.game.position(), table.game.moves().last().copied());
    lines.extend([outcome(table, can_return), sentences::score(table)]);
    lines
}

/// How the game was left. The player `can_return` if their seat's token is on disk.
pub(crate) fn outcome(table: &Table, can_return: bool) -> String {
    match table.ending {
        Some(ending) => sentences::result(table, ending),
        None if can_return && table.role != Role::Watcher => {
            "The game is not finished. The same command returns to it.".to_owned()
        }
        None => "The game was not finished.".to_owned(),
    }
}
