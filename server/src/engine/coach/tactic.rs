//! What a move does at once, as a player would put it.

use std::fmt;

use ttt_protocol::board::{Board, Cell, Mark, Position};

/// The most pressing thing that a move does. A threat is a line that lacks one mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    Completes(Span),
    Blocks(Span),
    /// It makes two threats at once.
    Forks,
    BlocksAndForks(Span),
    /// The other side could have forked at this cell, and now can't anywhere.
    StopsFork(Mark, Cell),
    Threatens(Span),
    /// It gives the mover a fork at this cell next, as an open three does in gomoku.
    PreparesFork(Cell),
}

/// The two ends of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span(Cell, Cell);

impl Tactic {
    /// What `cell` does for the side to move, if anything so plain.
    pub(super) fn of(position: &Position, cell: Cell) -> Option<Self> {
        let (us, them) = (position.turn(), position.turn().other());
        let next = position.after(cell).ok()?;
        let through = |mark| threats(position, mark).find(|&(gap, _)| gap == cell);
        if let Some((_, span)) = through(us) {
            return Some(Self::Completes(span));
        }
        let made: Vec<_> = threats(&next, us).collect();
        let forks = made.iter().any(|&(gap, _)| gap != made[0].0);
        match (through(them), made.first()) {
            (Some((_, span)), _) if forks => return Some(Self::BlocksAndForks(span)),
            (Some((_, span)), _) => return Some(Self::Blocks(span)),
            _ if forks => return Some(Self::Forks),
            (_, Some(&(_, span))) => return Some(Self::Threatens(span)),
            _ => {}
        }
        if let (Some(at), None) = (fork(position, them), fork(&next, them)) {
            return Some(Self::StopsFork(them, at));
        }
        fork(&next, us).filter(|_| fork(position, us).is_none()).map(Self::PreparesFork)
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Completes(span) => write!(f, "completes {span}"),
            Self::Blocks(span) => write!(f, "blocks {span}"),
            Self::Forks => write!(f, "makes two threats"),
            Self::BlocksAndForks(span) => write!(f, "blocks {span} and makes two threats"),
            Self::StopsFork(mark, at) => write!(f, "stops {mark} from making two threats at {at}"),
            Self::Threatens(span) => write!(f, "threatens {span}"),
            Self::PreparesFork(at) => write!(f, "prepares two threats at {at}"),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

/// The empty cells of each line that lacks just `N` of `mark`, and would not be too long to win.
fn lacking<const N: usize>(
    position: &Position,
    mark: Mark,
) -> impl Iterator<Item = ([Cell; N], Span)> {
    let board = position.board();
    position.rules().lines().filter_map(move |line| {
        let gaps: Vec<Cell> =
            line.iter().copied().filter(|&cell| board.get(cell) != Some(mark)).collect();
        let gaps: [Cell; N] = gaps.try_into().ok()?;
        let span = Span(*line.first()?, *line.last()?);
        let is_open = gaps.iter().all(|&cell| board.get(cell).is_none());
        (is_open && !is_too_long(board, span, mark)).then_some((gaps, span))
    })
}

/// Whether the rule is exact, and `mark` stands just beyond an end of the line.
fn is_too_long(board: &Board, Span(first, last): Span, mark: Mark) -> bool {
    let beyond = |from: Cell, end: Cell| {
        let way = (end.column().cmp(&from.column()) as isize, end.row().cmp(&from.row()) as isize);
        board.get(board.rules().step(end, way)?)
    };
    board.rules().is_exact() && [beyond(first, last), beyond(last, first)].contains(&Some(mark))
}

fn threats(position: &Position, mark: Mark) -> impl Iterator<Item = (Cell, Span)> {
    lacking(position, mark).map(|([gap], span)| (gap, span))
}

/// The first cell on which `mark` would threaten to win at two different cells.
fn fork(position: &Position, mark: Mark) -> Option<Cell> {
    let mut pairs: Vec<(Cell, Cell)> =
        lacking(position, mark).flat_map(|([a, b], _)| [(a, b), (b, a)]).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0)
}
