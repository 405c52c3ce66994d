//! Whether a real game reaches a board.

use ttt_protocol::board::{Board, Mark, Outcome, Position};

/// The marks that could have begun a game that reaches this board, whoever is said to be next.
///
/// The sides alternate, so the opener has as many marks as the other or one more. A game stops at
/// its first line, so a winner moved last, with one mark that completed all its lines. The other
/// marks can then be played in any order.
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
            Some(Outcome::Win(winner)) => winner == last_mover && lines_meet(board, winner),
            Some(Outcome::Both) => false,
        }
    };
    Mark::ALL.into_iter().filter(could_open).collect()
}

/// Whether one cell lies on every complete line of `mark`.
fn lines_meet(board: &Board, mark: Mark) -> bool {
    let mut common = board.winning_cells(mark);
    if common.len() > board.rules().k() {
        for line in board
            .rules()
            .lines()
            .filter(|line| line.iter().all(|&cell| board.get(cell) == Some(mark)))
        {
            common.retain(|cell| line.contains(cell));
        }
    }
    !common.is_empty()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use ttt_protocol::board::Rules;

    use super::super::samples::{every_board, reachable};
    use super::*;

    #[test]
    fn an_opener_is_a_mark_from_whose_games_the_board_arises() {
        for rules in [Rules::CLASSIC, Rules::new(4, 2, 2).unwrap()] {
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
