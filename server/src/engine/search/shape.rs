//! What a mark on an empty cell would make along one line.

/// What a mark would make along one line, weakest first.
///
/// The names are gomoku's, but count down from K: a *four* lacks one mark, a *three* two, and so
/// on. A shape is *open* if it can grow into a four that has two ways to finish, and the wider it
/// is, the more ways it has to get there.
///
/// ```text
/// OXX*..   ClosedThree      OXXX*.   ClosedFour
/// .XX.*.   OpenThree        .XXX*.   OpenFour
/// ..XX*..  WideThree        X.X*X.X  OpenFour
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No line of K fits.
    Dead,
    /// Also anything that lacks more than four marks.
    ClosedOne,
    OpenOne,
    WideOne,
    ClosedTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    ClosedThree,
    OpenThree,
    WideThree,
    ClosedFour,
    OpenFour,
    Five,
}

/// A cell, as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Own,
    Empty,
    /// The other side's, or off the board.
    Blocked,
}

impl Shape {
    pub(super) const ALL: [Self; 14] = [
        Self::Dead,
        Self::ClosedOne,
        Self::OpenOne,
        Self::WideOne,
        Self::ClosedTwo,
        Self::OpenTwo,
        Self::WideTwo,
        Self::WidestTwo,
        Self::ClosedThree,
        Self::OpenThree,
        Self::WideThree,
        Self::ClosedFour,
        Self::OpenFour,
        Self::Five,
    ];

    /// The shape that a mark at offset 0 makes, where `slot` describes the other offsets.
    ///
    /// A window of K cells slides over the mark. The windows with the fewest gaps give the
    /// shape's rank, and each pair of them that differs in just one gap is a way to an open four.
    /// If the rule is `exact`, a window does not count when the side has a mark just beyond it.
    pub(super) fn read(k: usize, exact: bool, slot: impl Fn(isize) -> Slot) -> Self {
        let k = k as isize;
        let room = |way| (1..k).take_while(|&n| slot(n * way) != Slot::Blocked).count() as isize;
        let (first, last) = (-room(-1), room(1));
        if last - first + 1 < k {
            return Self::Dead;
        }
        let gap = |offset| usize::from(offset != 0 && slot(offset) == Slot::Empty);
        let mut gaps: usize = (first..first + k - 1).map(gap).sum();
        let (mut fewest, mut ways, mut gaps_passed) = (usize::MAX, 0, 0);
        for start in first..=last - k + 1 {
            gaps += gap(start + k - 1);
            let counts = !exact || slot(start - 1) != Slot::Own && slot(start + k) != Slot::Own;
            if counts && gaps < fewest {
                (fewest, ways, gaps_passed) = (gaps, 0, 0);
            } else if counts && gaps == fewest {
                ways += usize::from(gaps_passed == 1);
                gaps_passed = 0;
            }
            gaps -= gap(start);
            gaps_passed += gap(start);
        }
        match (fewest, ways) {
            (usize::MAX, _) => Self::Dead,
            (0, _) => Self::Five,
            (1, 0) => Self::ClosedFour,
            (1, _) => Self::OpenFour,
            (2, 0) => Self::ClosedThree,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 0) => Self::ClosedTwo,
            (3, 1) => Self::OpenTwo,
            (3, 2) => Self::WideTwo,
            (3, _) => Self::WidestTwo,
            (4, 1 | 2) => Self::OpenOne,
            (4, 3..) => Self::WideOne,
            _ => Self::ClosedOne,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(k: usize, exact: bool, line: &str) -> Shape {
        let centre = line.find('*').unwrap();
        let sign = |offset| line.as_bytes().get(centre.checked_add_signed(offset)?);
        Shape::read(k, exact, |offset| match sign(offset) {
            Some(b'X') => Slot::Own,
            Some(b'.') => Slot::Empty,
            _ => Slot::Blocked,
        })
    }

    #[test]
    fn lines_read_as_players_name_them() {
        for (k, line, shape) in [
            (5, "OX*X.O", Shape::Dead),
            (5, "....*....", Shape::WideOne),
            (5, "...X*...", Shape::WidestTwo),
            (5, ".X..*.", Shape::OpenTwo),
            (5, "OXX*..", Shape::ClosedThree),
            (5, "O.XX*.O", Shape::ClosedThree),
            (5, "XX..*..XX", Shape::ClosedThree),
            (5, ".XX.*.", Shape::OpenThree),
            (5, "X.X.*.X", Shape::OpenThree),
            (5, "..XX*..", Shape::WideThree),
            (5, ".XX*.XX.", Shape::ClosedFour),
            (5, ".XXX*.", Shape::OpenFour),
            (5, "X.X*X.X", Shape::OpenFour),
            (5, "XXX*XX", Shape::Five),
            (3, ".X*.", Shape::OpenFour),
            (9, "..XXX*XXX..", Shape::WideThree),
        ] {
            assert_eq!(read(k, false, line), shape, "{line}");
        }
    }

    #[test]
    fn under_the_exact_rule_a_line_that_would_grow_too_long_is_worth_less() {
        for (line, shape) in [
            ("XXX*XX", Shape::Dead),
            ("XXXX*.X", Shape::Five),
            ("X.XXX*.", Shape::ClosedFour),
            ("X.X*X.X", Shape::OpenFour),
            ("X..XX*..X", Shape::ClosedThree),
        ] {
            assert_eq!(read(5, true, line), shape, "{line}");
        }
    }
}
