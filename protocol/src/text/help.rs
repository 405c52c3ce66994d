//! The list of commands.

use super::Face;

const EVERYONE: &[(&str, &str)] = &[
    ("b2", "play a cell; 1 to 9 also work on classic"),
    ("board, moves, last", "the board, all the moves, or the last one"),
    ("row 2, column b, marks x", "a row, a column, or the marks of one side"),
    ("clock, score", "the time left, or the score"),
    ("draw, undo, rematch", "ask or agree; decline says no"),
    ("rematch 9x9:5 3+2", "offer it on another board or clock"),
    ("resign", "give up this game"),
    ("claim", "take the win from an absent or idle opponent"),
    ("say TEXT, mute, unmute", "chat, or silence chat and offers"),
    ("play, bot LEVEL, room WORD", "play the next person, the bot, or a friend"),
    ("name NAME, board SPEC, clock 3+2", "set these for your next game"),
    ("lobby, play N, watch GAME", "see who waits and plays, and join one"),
];

const CLIENT: &[(&str, &str)] = &[
    ("hint", "suggest a move, unless you play a person"),
    ("review", "show where a finished game was won and lost"),
    ("save FILE", "write the game to a file"),
];

const GUEST: &[(&str, &str)] = &[
    ("password WORD", "give the password, if the server has one"),
    ("resume TOKEN", "return to your game after losing the link"),
    ("seat", "ask your friend for your seat back"),
];

const LAST: &[(&str, &str)] = &[("quit", "leave, which resigns a live game")];

pub(super) fn help(face: Face) -> Vec<String> {
    let entries =
        EVERYONE.iter().chain(if face == Face::Guest { GUEST } else { CLIENT }).chain(LAST);
    let line = |&(command, meaning): &(&str, &str)| match face {
        Face::Speech => format!("Type {command}: {meaning}."),
        _ => format!("  {command:<33} {meaning}"),
    };
    entries.map(line).collect()
}
