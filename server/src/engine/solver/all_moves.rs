//! The result and the distance of every move.

use ttt_protocol::board::{Cell, Mark};

use super::inquiry::{Inquiry, slices};
use super::limits::Spent;
use super::prover::{Prover, Start, WinQuery};

/// Works on the `inquiries`, one for each move of `mover`'s, in turns, so that a hard move does
/// not keep the easy ones from being answered.
pub(super) fn prove(
    prover: &mut dyn Prover,
    mover: Mark,
    inquiries: &mut [(Cell, Inquiry)],
) -> Result<(), Spent> {
    // Two answers settle half of every inquiry. If the mover cannot win now, it cannot after any
    // move; and if the other side cannot win after a pass, it cannot after any move.
    let mut shortcuts = vec![WinQuery { attacker: mover, start: Start::Now, within: None }];
    if !prover.marks_can_hurt() {
        shortcuts.push(WinQuery { attacker: mover.other(), start: Start::AfterPass, within: None });
    }
    for nodes in slices() {
        let open = inquiries.iter().filter(|(_, inquiry)| !inquiry.is_closed()).count();
        if open == 0 {
            break;
        }
        for question in std::mem::take(&mut shortcuts) {
            match prover.attempt(question, nodes.saturating_mul(open as u64))? {
                Some(true) => {}
                Some(false) => {
                    for (_, inquiry) in inquiries.iter_mut() {
                        inquiry.cannot_win[question.attacker] = true;
                    }
                }
                None => shortcuts.push(question),
            }
        }
        for (_, inquiry) in inquiries.iter_mut() {
            inquiry.seek_verdict(prover, nodes)?;
        }
        for (_, inquiry) in inquiries.iter_mut() {
            inquiry.seek_distance(prover, nodes)?;
        }
    }
    Ok(())
}
