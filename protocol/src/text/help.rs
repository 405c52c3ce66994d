//! The list of the commands that work now.

use super::{Abilities, Choice, Face};
use crate::View;

pub(super) fn help(view: &View, face: Face, abilities: Abilities) -> Vec<String> {
    let table = view.table();
    let (has_game, is_playing) = (table.is_some(), view.is_playing());
    let (is_guest, is_online) = (face == Face::Guest, !abilities.is_offline);
    let is_open = |choice: Choice| choice.is_open(view);
    let play = match table {
        Some(table) if table.game.rules().has_numbered_cells() => "play a cell; 1 to 9 also work",
        _ => "play a cell",
    };
    let has_long_lines = table.is_some_and(|table| table.game.rules().k() > 3);
    let may_leave = !is_playing || abilities.is_offline;
    let entries = [
        (is_playing, "b2", play),
        (has_game, "board, moves, last", "the board, all the moves, or the last one"),
        (has_game, "row 2, column b, marks x", "a row, a column, or one side's marks"),
        (has_game, "diagonals b2, around b2", "a cell's diagonals, or its neighbours"),
        (has_long_lines && !view.is_over(), "lines", "the lines that lack only a mark or two"),
        (has_game, "clock, score", "the time left, or the score"),
        (is_open(Choice::Accept), "accept, decline", "answer the offer"),
        (is_open(Choice::Claim), "claim", "take the win"),
        (is_open(Choice::Seat), "seat", "ask your friend for your seat back"),
        (is_open(Choice::Hint) && !is_guest, "hint", "suggest a move"),
        (is_open(Choice::Undo), "undo", "ask to take your move back"),
        (is_open(Choice::Draw), "draw", "offer a draw"),
        (is_open(Choice::Resign), "resign", "give up this game"),
        (
            is_open(Choice::Rematch),
            "rematch, rematch 9x9:5 3+2",
            "again, or on another board or clock",
        ),
        (is_open(Choice::Review) && !is_guest, "review", "show where the game was won and lost"),
        (has_game && !is_guest, "save FILE", "write the game to a file"),
        (has_game && is_online, "say TEXT", "chat"),
        (is_open(Choice::Mute) && is_online, "mute", "silence chat and offers"),
        (is_open(Choice::Unmute), "unmute", "hear chat and offers again"),
        (!is_playing, "bot LEVEL", "play the bot"),
        (!is_playing && is_online, "play, room WORD", "play the next person, or a friend"),
        (
            !is_playing && is_online,
            "lobby, play N, watch GAME",
            "see who waits and plays, and join one",
        ),
        (true, "name NAME, board SPEC, clock 3+2", "set these for your next game"),
        (abilities.can_continue && may_leave, "continue", "return to your unfinished game"),
        (abilities.has_history, "history", "your results and your finished games"),
        (is_guest && !has_game, "password WORD", "give the password, if the server has one"),
        (is_guest && !is_playing, "resume TOKEN", "return to your game after losing the link"),
        (true, "quit", if may_leave { "leave" } else { "leave, which resigns this game" }),
    ];
    let line = |(_, command, meaning): (bool, &str, &str)| match face {
        Face::Speech => format!("Type {command}: {meaning}."),
        _ => format!("  {command:<33} {meaning}"),
    };
    entries.into_iter().filter(|&(works, ..)| works).map(line).collect()
}
