//! The coach: a hint with its reason, the outlook of every move, and the review of a game.
//!
//! It asks the solver first and the search second, and always says which of them answered.

mod assess;
mod hint;
mod note;
mod overline;
mod review;
mod review_text;
mod tactic;

pub(crate) use assess::Evaluation;
pub use assess::{Assessment, Outlook, assess_moves};
pub use hint::{Hint, hint};
pub use note::Note;
pub use overline::Overline;
pub(crate) use review::Reviewer;
pub use review::{REVIEW_TIME, Review, review_within};
pub(crate) use review_text::diagram;
pub use review_text::title;

#[cfg(test)]
mod tests;
