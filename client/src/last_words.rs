//! What the client prints once the player has left.

use ttt_protocol::View;
use ttt_protocol::text::{draw_position, sentences};
use ttt_protocol::wire::{Role, Table};

/// The board and the result, to stay in the scrollback once the terminal is the shell's again.
pub(crate) fn final_board(view: &View, way_back: Option<&str>) -> Vec<String> {
    let has_begun = |table: &&Table| {
        !table.game.moves().is_empty() || table.opponent().is_some_and(|them| them.bot.is_none())
    };
    let Some(table) = view.table().filter(has_begun) else { return Vec::new() };
    let mut lines = draw_position(table.game.position(), table.game.moves().last().copied());
    lines.extend([outcome(table, way_back), sentences::score(table)]);
    lines
}

/// How the game was left. `way_back` says how to return to it, if that can be done.
pub(crate) fn outcome(table: &Table, way_back: Option<&str>) -> String {
    match (table.ending, way_back) {
        (Some(ending), _) => sentences::result(table, ending),
        (None, Some(way_back)) if table.role != Role::Watcher => {
            format!("The game is not finished. {way_back}")
        }
        (None, _) => "The game was not finished.".to_owned(),
    }
}
