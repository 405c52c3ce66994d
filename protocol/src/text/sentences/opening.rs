//! The sentences about openings and the exact rule.

use crate::View;
use crate::board::{Game, Mark, Opening, Rules, Swap2};
use crate::wire::Role;

/// A board and its opening: "7x7, 4 in a row, even start".
pub(crate) fn game_in_words(rules: Rules, opening: Opening) -> String {
    match opening {
        Opening::None => rules.in_words(),
        Opening::Even => format!("{}, even start", rules.in_words()),
        Opening::Swap2 => format!("{}, swap2", rules.in_words()),
    }
}

/// What the user is to do in swap2, in a few words.
pub(crate) fn swap2_task(view: &View) -> Option<String> {
    let mark = view.table()?.game.position().turn();
    view.swap2().filter(|_| view.wants_move()).map(|stage| match stage {
        Swap2::Opening | Swap2::Adding => format!("Place an {mark}"),
        Swap2::FirstPick | Swap2::LastPick => "Pick a side".to_owned(),
    })
}

/// Teaches swap2 as it goes, to whoever acts and whoever waits.
pub(crate) fn swap2_lesson(view: &View) -> Option<&'static str> {
    Some(match (view.swap2()?, view.wants_move()) {
        (Swap2::Opening, true) => {
            "Place X, O and X. Your opponent then picks a side, so keep it fair."
        }
        (Swap2::FirstPick, true) => {
            "O moves next. Take a side, or place O and X and let them pick."
        }
        (Swap2::Adding, true) => "Add an X and let them pick. Or take O, with that as your move.",
        (Swap2::LastPick, true) => "O moves next. Take the side that you like better.",
        (Swap2::Opening, false) => {
            "Swap2: one player places X, O and X, and the other picks a side."
        }
        (Swap2::FirstPick | Swap2::Adding, false) => {
            "The second player picks a side, or adds O and X and lets the first pick."
        }
        (Swap2::LastPick, false) => "Two marks were added, so the first player picks a side.",
    })
}

/// Who has just taken `mark`.
pub(super) fn took(view: &View, mark: Mark) -> Option<String> {
    let table = view.table()?;
    Some(match table.role {
        Role::Player(own) if own == mark => format!("You take {mark}."),
        Role::Player(own) => format!("Your opponent takes {mark}, so you play {own}."),
        Role::Both => "Sides are picked, and play goes on as usual.".to_owned(),
        Role::Watcher => format!("Sides are picked: {} takes {mark}.", table.players[mark].name),
    })
}

/// How swap2 came out for the user, until both sides have moved since.
pub(crate) fn sides_picked(view: &View) -> Option<String> {
    let table = view.table()?;
    let own = table.role.mark()?;
    (table.game.moves().len() < view.opening().picked_at? + 2).then(|| {
        format!("Sides are picked: your opponent has {}, and you have {own}.", own.other())
    })
}

/// Why the move with this index did not win, if it made too long a line.
pub(crate) fn overline(game: &Game, ply: usize) -> Option<String> {
    let (position, mark) = (game.position(), game.mover(ply));
    let length = position.board().overline(*game.moves().get(ply)?, mark)?;
    let rule = game.rules().aim();
    (!position.is_finished())
        .then(|| format!("Too long: {mark} has {length} in a row, and only {rule} wins."))
}

/// What to suggest when yet another game on 3x3 has been drawn.
pub(crate) fn try_quick(view: &View) -> Option<&'static str> {
    const DRAWS: u32 = 3;
    let table = view.table().filter(|table| table.game.rules() == Rules::CLASSIC)?;
    let is_due = table.ending?.winner.is_none() && table.draws >= DRAWS && view.can_rematch();
    is_due
        .then_some("Careful players always draw on 3x3. Quick is a game that either side can win.")
}
