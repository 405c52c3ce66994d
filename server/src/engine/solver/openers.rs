//! Whether a real game reaches a board.

use ttt_protocol::board::{Board, Cell, Mark, Outcome, Position};

/// The marks that could have begun a game that reaches this board, whoever is said to be next.
///
/// The sides alternate, so the opener has as many marks as the other or one more. A game stops at
/// its first line, so a winner moved last, with one mark that completed all its lines. The other
/// marks can then be played in any order. Under the exact rule, it is taken on trust that the
/// longer lines could grow in an order that skipped K.
pub(super) fn openers(position: &Position) -> Vec<Mark> {
    let board = position.board();
    let could_open = |&opener: &Mark| {
        let last_mover = match board.count(opener).checked_sub(board.count(opener.other())) {
            Some(0) => opener.other(),
            Some(1) => opener,
            _ => return false,
        };
        match position.outcome() {
            None | Some(Outcome::Draw) => true,
            Some(Outcome::Win(winner)) => winner == last_mover && won_at_a_stroke(board, winner),
            Some(Outcome::Both) => false,
        }
    };
    Mark::ALL.into_iter().filter(could_open).collect()
}

/// Whether `mark`, which has a line, had none before one of its marks.
fn won_at_a_stroke(board: &Board, mark: Mark) -> bool {
    let (rules, cells) = (board.rules(), board.winning_cells(mark));
    let without = |last| Board::from_fn(rules, |cell| board.get(cell).filter(|_| cell != last));
    let is_one_line = cells.len() == rules.k() && !rules.is_exact();
    // One mark completes four lines at most, each less than 2K long.
    let may_be_last = |&last: &Cell| cells.len() < 8 * rules.k() && !without(last).has_line(mark);
    is_one_line || cells.iter().any(may_be_last)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use ttt_protocol::board::Rules;

    use super::super::samples::{every_board, reachable};
    use super::*;

    #[test]
    fn an_opener_is_a_mark_from_whose_games_the_board_arises() {
        for rules in ["3", "4x2:2", "4x2:3="].map(|rules| rules.parse::<Rules>().unwrap()) {
            let boards = |first| -> HashSet<Board> {
                reachable(Position::empty(rules, first))
                    .iter()
                    .map(|position| position.board().clone())
                    .collect()
            };
            let games = Mark::ALL.map(|first| (first, boards(first)));
            for board in every_board(rules) {
                let expected: Vec<Mark> = games
                    .iter()
                    .filter(|(_, boards)| boards.contains(&board))
                    .map(|&(first, _)| first)
                    .collect();
                assert_eq!(openers(&Position::new(board.clone(), Mark::X)), expected, "{board}");
            }
        }
    }
}
