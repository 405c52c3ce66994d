//! The list of the commands that work now.

use super::{Choice, Dialogue, Key, Offering};
use crate::text::Face;

impl Dialogue {
    pub(super) fn help(&self) -> Vec<String> {
        let (view, table) = (self.shown(), self.shown().table());
        let (has_game, is_playing) = (table.is_some(), view.is_playing());
        let (is_guest, is_online) = (self.face == Face::Guest, !self.surroundings.is_offline);
        let play = match table {
            Some(table) if table.game.rules().has_numbered_cells() => {
                "play a cell; 1 to 9 also work"
            }
            _ => "play a cell",
        };
        let has_long_lines = table.is_some_and(|table| table.game.rules().k() > 3);
        let study = self.study();
        let can_step = view.is_over() && !is_guest && !study.is_asking();
        let can_rematch = view.can_rematch();
        let is_player = self.club.you.is_some();
        let is_attending = self.attending.is_some();
        let organises = self.attending.as_ref().is_some_and(|it| it.is_organiser);
        let is_free = is_online && !is_playing && !is_attending;
        let commands = [
            (organises, "remove NAME", "take an entrant out, and hide their name"),
            (organises, "readmit NAME", "undo that; standings lists the names"),
            (organises, "add 10, add medium", "add minutes, or a bot"),
            (organises, "result N x, o, draw or void", "change what a game counts as"),
            (is_playing || self.is_trying(), "b2", play),
            (has_game, "board, moves, last", "the board, all the moves, or the last one"),
            (has_game, "row 2, column b, marks x", "a row, a column, or one side's marks"),
            (has_game, "diagonals b2, around b2", "a cell's diagonals, or its neighbours"),
            (has_long_lines && !view.is_over(), "lines", "the lines that lack only a mark or two"),
            (has_game, "clock, score", "the time left, or the score"),
            (can_rematch, "rematch 9x9:5 3+2", "play again on other terms"),
            (can_step, "move 5, previous, forward", "step through the game"),
            (can_step && !study.mistakes().is_empty(), "mistake", "go to the next mistake"),
            (can_step, "try b2", "try a move, and see the best reply"),
            (
                can_step && !study.tree.lines.is_empty(),
                "branch 1",
                "return to a line that you tried",
            ),
            (!is_playing && !is_guest, "position X../.O./... x 3", "see who wins from a position"),
            (has_game && !is_guest, "save FILE", "save the game; as .sgf, with your lines"),
            (has_game && is_online, "say TEXT", "chat"),
            (
                !is_playing && is_online,
                "bot LEVEL, play, room WORD",
                "play the bot, anyone, or a friend",
            ),
            (!is_playing && !is_online, "bot LEVEL", "play the bot"),
            (!is_playing && is_online, "play N, watch GAME", "join someone who is in the lobby"),
            (!is_player, "name NAME, board SPEC, clock 3+2", "set these for your next game"),
            (is_player, "board SPEC, clock 3+2", "set these for your next game"),
            (!is_attending, "opening none, even or swap2", "set how your next game starts"),
            (is_player && is_free, "rated on, rated off", "set whether a friend's game is rated"),
            (is_free, "tournament WORD, organise WORD", "enter a tournament, or make one"),
            (is_attending, "results NAME, game N", "one entrant's games, or one game"),
            (is_attending && !is_guest, "download results.csv", "save the standings"),
            (is_player, "name NAME", "change your name"),
            (is_player && !is_guest, "download FILE", "write all your games here to a file"),
            (is_online && !is_playing, "signin CODE", "be the player whose code that is"),
            (is_guest && !has_game, "password WORD", "give the password, if the server has one"),
            (is_guest && !is_playing, "resume TOKEN", "return to your game after losing the link"),
        ];
        let choices =
            self.offerings().into_iter().map(|Offering { choice, wording, is_enabled, .. }| {
                let resigns = choice == Choice::Quit && view.is_bound() && is_online;
                let meaning =
                    if resigns { "quit, which resigns this game" } else { wording.meaning };
                // The full screen lists its keys elsewhere.
                let is_typed = self.face != Face::FullScreen || wording.key == Key::Typed;
                (is_enabled && is_typed, wording.word, meaning)
            });
        let line = |(_, command, meaning): (bool, &str, &str)| match self.face {
            Face::Speech => format!("Type {command}: {meaning}."),
            _ => format!("  {command:<33} {meaning}"),
        };
        commands.into_iter().chain(choices).filter(|&(works, ..)| works).map(line).collect()
    }
}
