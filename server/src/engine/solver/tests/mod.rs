//! The solver against plain minimax, and against known results.

mod answers;
mod naive;
mod rules;
