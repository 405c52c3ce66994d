//! What shapes are worth, and which moves they suggest.
//!
//! The numbers are fitted to the engine's games against itself at gomoku: [`WORTH`] by logistic
//! regression on the results and scores, and [`APPEAL`] by softmax regression on the moves chosen.

use super::shape::Shape;

/// A weight for each pair of shapes: the stronger picks the row, and the weaker the column.
pub(super) struct Pairs([&'static [i16]; Shape::ALL.len()]);

impl Pairs {
    /// The sum over the six pairs among `shapes`, which are sorted, weakest first.
    pub(super) fn weigh(&self, shapes: [Shape; 4]) -> i16 {
        let [a, b, c, d] = shapes.map(|shape| shape as usize);
        let [b_row, c_row, d_row] = [b, c, d].map(|row| self.0[row]);
        b_row[a] + c_row[a] + c_row[b] + d_row[a] + d_row[b] + d_row[c]
    }
}

/// How much worth makes one point of score.
pub(super) const WORTH_PER_POINT: i32 = 4;

/// The worth of having the move.
pub(super) const TEMPO: i32 = 433;

/// What an empty cell is worth to the side to move, then to the other side. The two agree on
/// shapes with no mark in them, so that the open part of a board of any size cancels out.
#[rustfmt::skip]
pub(super) static WORTH: [Pairs; 2] = [
    Pairs([
        &[  0],                                                                  // Dead
        &[ -3,   4],                                                             // ClosedOne
        &[ -2,   0,  -4],                                                        // OpenOne
        &[ -4,  -3,  -2,  -1],                                                   // WideOne
        &[  0,  -3,  -2,   0,   3],                                              // ClosedTwo
        &[  3,  -2,   6,   6,   3,  30],                                         // OpenTwo
        &[  5,   2,   9,   9,  14,  27,  50],                                    // WideTwo
        &[  5,   0,  -6,   4,  14,  34,  51,  66],                               // WidestTwo
        &[  8,   9,  13,  15,  14,  42,  61,  62,  55],                          // ClosedThree
        &[ 22,  28,  46,  47,  40,  92, 119, 125,  86,   4],                     // OpenThree
        &[ 31,  20,  51,  71,  62,  98, 159, 169, 107,  17,  27],                // WideThree
        &[ 41,  55,  73,  77,  79, 125, 156, 162, 130,  42,  43,  43],           // ClosedFour
        &[ 66,  67,  74,  79,  80, 112, 143, 154, 122,  41,  43,  43,  43],      // OpenFour
        &[ 66,  67,  74,  79,  80, 112, 143, 154, 122,  41,  43,  43,  43,  43], // Five
    ]),
    Pairs([
        &[  0],                                                                  // Dead
        &[ -3,   4],                                                             // ClosedOne
        &[ -2,   0,  -4],                                                        // OpenOne
        &[ -4,  -3,  -2,  -1],                                                   // WideOne
        &[  1,  -2,  -1,   1,   2],                                              // ClosedTwo
        &[  3,  -1,   5,   4,   3,  18],                                         // OpenTwo
        &[  4,  -2,   6,   5,  13,  24,  40],                                    // WideTwo
        &[  3,  -3,  -2,   5,  13,  24,  50,  48],                               // WidestTwo
        &[ 10,  10,  11,  13,  12,  30,  49,  53,  50],                          // ClosedThree
        &[ 23,  22,  41,  32,  38,  65,  79,  88,  76, 146],                     // OpenThree
        &[ 26,  -2,  42,  54,  54,  69, 107, 108,  99, 149, 197],                // WideThree
        &[ 41,  48,  67,  61,  79, 130, 146, 147, 154, 251, 257, 248],           // ClosedFour
        &[134, 119, 144, 132, 147, 166, 189, 190, 193, 266, 300, 302, 302],      // OpenFour
        &[129, 126, 136, 136, 143, 164, 187, 193, 194, 266, 301, 302, 302, 302], // Five
    ]),
];

/// The appeal of a move for the shapes that it makes, then for those that it spoils. A move with
/// 32 more appeal than another is e times as likely to be the best.
#[rustfmt::skip]
pub(super) static APPEAL: [Pairs; 2] = [
    Pairs([
        &[  0],                                                                  // Dead
        &[ -2,  -2],                                                             // ClosedOne
        &[ -2,   2,   0],                                                        // OpenOne
        &[ -3,   3,   7,  14],                                                   // WideOne
        &[  3,   5,   6,  14,   8],                                              // ClosedTwo
        &[  6,  11,  13,  28,  18,  29],                                         // OpenTwo
        &[ 11,  14,  18,  38,  22,  35,  43],                                    // WideTwo
        &[ 18,  20,  34,  50,  32,  43,  46,  49],                               // WidestTwo
        &[ 11,  13,  21,  37,  24,  37,  43,  49,  37],                          // ClosedThree
        &[ 27,  22,  38,  51,  43,  60,  71,  65,  60,  71],                     // OpenThree
        &[ 39,  33,  58,  77,  51,  68,  75,  70,  68,  68,  72],                // WideThree
        &[ 36,  27,  50,  59,  43,  53,  61,  52,  52,  52,  55,  57],           // ClosedFour
        &[ 30,  30,  40,  54,  41,  54,  61,  59,  55,  59,  57,  57,  57],      // OpenFour
        &[ 30,  30,  40,  54,  41,  54,  61,  59,  55,  59,  57,  57,  57,  57], // Five
    ]),
    Pairs([
        &[  0],                                                                  // Dead
        &[ -1,   0],                                                             // ClosedOne
        &[  1,   3,   0],                                                        // OpenOne
        &[ -6,  -2,  -5,  -3],                                                   // WideOne
        &[  2,   1,   1,  -3,  -6],                                              // ClosedTwo
        &[  7,   7,   8,  10,   4,  10],                                         // OpenTwo
        &[  9,   7,  11,  14,  11,  21,  32],                                    // WideTwo
        &[ 14,  14,  19,  22,  15,  27,  33,  35],                               // WidestTwo
        &[ 12,  14,  17,  22,  12,  24,  33,  37,  28],                          // ClosedThree
        &[ 25,  24,  30,  42,  36,  44,  57,  58,  50,  80],                     // OpenThree
        &[ 35,  34,  47,  66,  56,  64,  70,  74,  62,  77,  74],                // WideThree
        &[ 32,  31,  45,  58,  53,  61,  69,  72,  62, 102,  91,  62],           // ClosedFour
        &[ 67,  55,  81,  87,  88, 100, 109, 109,  83, 129, 105,  98,  96],      // OpenFour
        &[ 74,  73,  79,  85,  81,  91, 101, 103,  92, 123, 111,  96,  96,  96], // Five
    ]),
];

/// The appeal of lying 1 to 4 steps along a line from the mover's last mark, then from the other
/// side's. Index 0 is for a move on no line with it.
pub(super) const IN_LINE: [[i32; 5]; 2] = [[0, 8, 2, -5, -4], [0, 17, 9, 2, 6]];
