//! What the store remembers having written. A note only saves a read, so any may be missing.

use std::cell::RefCell;
use std::collections::HashMap;

use ttt_protocol::board::Rules;
use ttt_protocol::wire::club::PlayerId;

use crate::hall::ratings::Skill;

/// With this many ratings noted, which is a few megabytes, the notes start afresh.
const MOST_SKILLS: usize = 20_000;

#[derive(Default)]
pub(super) struct Notes {
    /// The step at which each open room was last stored whole.
    pub(super) steps: RefCell<HashMap<i64, i64>>,
    /// Ratings in the present season.
    pub(super) skills: RefCell<HashMap<(PlayerId, Rules), Skill>>,
}

impl Notes {
    pub(super) fn add_skill(&self, player: PlayerId, rules: Rules, skill: Skill) {
        let mut skills = self.skills.borrow_mut();
        if skills.len() >= MOST_SKILLS {
            skills.clear();
        }
        skills.insert((player, rules), skill);
    }
}
