//! The crate `minimax`, given every advantage that its interface allows: bitboards, a test of the
//! last mover's lines alone, a table with a well-mixed key, and moves from the centre outwards.

use std::sync::atomic::{AtomicU64, Ordering};

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use ttt_protocol::board::Rules;

static MOVES_MADE: AtomicU64 = AtomicU64::new(0);

/// Whether the first player wins on an empty board, and how many moves were made to find out.
pub(crate) fn first_player_wins(rules: Rules) -> (bool, u64) {
    let bit = |column: usize, row: usize| 1 << (row * (rules.width() + 1) + column);
    let mut cells: Vec<_> = rules.cells().collect();
    cells.sort_by_cached_key(|cell| {
        std::cmp::Reverse(rules.lines().filter(|line| line.contains(cell)).count())
    });
    let cells: Vec<u64> = cells.iter().map(|cell| bit(cell.column(), cell.row())).collect();
    let start = Bitboards { mover: 0, other: 0, width: rules.width(), k: rules.k(), cells: &cells };

    let options = IterativeOptions::new().with_table_byte_size(64 << 20).with_countermoves();
    let mut search = IterativeSearch::new(Unbiased::default(), options);
    search.set_max_depth(rules.area() as u8);
    MOVES_MADE.store(0, Ordering::Relaxed);
    search.choose_move(&start);
    (search.root_value() > 0, MOVES_MADE.load(Ordering::Relaxed))
}

/// A bit for each cell, row after row, with a spare bit between the rows that no line crosses.
#[derive(Clone, Copy)]
struct Bitboards<'a> {
    mover: u64,
    other: u64,
    width: usize,
    k: usize,
    /// The bit of each cell, those on the most lines first.
    cells: &'a [u64],
}

impl Game for Bitboards<'_> {
    type S = Self;
    type M = u8;

    fn generate_moves(board: &Self, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(board);
        if winner.is_none() {
            let is_empty =
                |&cell: &u8| board.cells[usize::from(cell)] & (board.mover | board.other) == 0;
            moves.extend((0..board.cells.len() as u8).filter(is_empty));
        }
        winner
    }

    fn apply(board: &mut Self, cell: u8) -> Option<Self> {
        // One thread counts, so this needs no locked addition.
        MOVES_MADE.store(MOVES_MADE.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
        Some(Self {
            mover: board.other,
            other: board.mover | board.cells[usize::from(cell)],
            ..*board
        })
    }

    fn get_winner(board: &Self) -> Option<Winner> {
        let has_line =
            |step: usize| (1..board.k).fold(board.other, |runs, _| runs & runs >> step) != 0;
        if [1, board.width, board.width + 1, board.width + 2].into_iter().any(has_line) {
            return Some(Winner::PlayerJustMoved);
        }
        ((board.mover | board.other).count_ones() as usize == board.cells.len())
            .then_some(Winner::Draw)
    }

    fn zobrist_hash(board: &Self) -> u64 {
        let mix = |bits: u64| {
            let product = u128::from(bits ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        };
        mix(mix(mix(board.mover)) ^ board.other)
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        64
    }
}

/// Every unfinished position is level, which gives an exact search the most cut-offs.
#[derive(Default)]
struct Unbiased<'a>(std::marker::PhantomData<Bitboards<'a>>);

impl<'a> Evaluator for Unbiased<'a> {
    type G = Bitboards<'a>;

    fn evaluate(&self, _: &Self::G) -> Evaluation {
        0
    }
}
