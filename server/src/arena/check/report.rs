//! How one bot did in a check.

use std::iter::once;

use serde::Serialize;
use ttt_protocol::board::Rules;

use super::finding::{Finding, Grade};
use super::{Exam, is_exhaustive};
use crate::arena::external::MORE_TIME;
use crate::arena::{Fault, FaultKind, Player};

/// How many boards are drawn.
const SHOWN: usize = 4;

/// How a bot did.
#[derive(Debug, Serialize)]
pub struct Report {
    pub(super) player: String,
    board: Rules,
    /// `None` where every position is asked about.
    seed: Option<u64>,
    /// Whether every move was legal and kept the result.
    pub passed: bool,
    /// In how many of all the positions it made such a move.
    pub(super) mark: usize,
    pub(super) positions: usize,
    asked: usize,
    pub(super) right: usize,
    pub(super) slow: usize,
    pub(super) unproved: usize,
    pub(super) thrown: usize,
    pub(super) illegal: usize,
    pub(super) unanswered: usize,
    /// What the bot did instead of getting ready, in which case nothing was asked.
    start_fault: Option<Fault>,
    /// Every slow or failing answer, the gravest and then the simplest first.
    findings: Vec<Finding>,
}

impl Report {
    /// Adds up the `findings`, which are of the first positions of `exam`.
    pub(super) fn new(
        exam: &Exam,
        player: &Player,
        mut findings: Vec<Finding>,
        start_fault: Option<Fault>,
    ) -> Self {
        let (options, positions) = (exam.options, exam.positions());
        let mark = findings.iter().filter(|finding| finding.grade >= Grade::Slow).count();
        let count = |grade| findings.iter().filter(|finding| finding.grade == grade).count();
        Self {
            player: player.to_string(),
            board: options.rules,
            seed: (!is_exhaustive(options.rules)).then_some(options.seed),
            passed: mark == positions,
            mark,
            positions,
            asked: findings.len(),
            right: count(Grade::Right),
            slow: count(Grade::Slow),
            unproved: count(Grade::Unproved),
            thrown: count(Grade::Thrown),
            illegal: count(Grade::Illegal),
            unanswered: count(Grade::Unanswered),
            start_fault,
            findings: {
                findings.retain(|finding| finding.grade <= Grade::Slow);
                findings.sort_by_key(|finding| (finding.grade, finding.difficulty()));
                findings
            },
        }
    }

    /// The simplest board for each sort of mistake, then the counts and the verdict.
    pub fn lines(&self) -> Vec<String> {
        let Self { player, positions, .. } = self;
        if let Some(fault) = &self.start_fault {
            let verdict = format!("FAIL: {player} {}", fault.reason);
            return once(verdict).chain(fault.stderr_lines()).chain(self.advice()).collect();
        }
        let mut lines = vec![format!("{player} on {}", self.scope())];
        for finding in self.examples() {
            lines.push(String::new());
            lines.extend(finding.lines());
        }
        lines.push(String::new());
        let counts = [
            (self.right, "right"),
            (self.slow, "slow wins (these pass)"),
            (self.thrown, "thrown results"),
            (self.illegal, "illegal moves"),
            (self.unanswered, "not answered"),
        ];
        let rare = [
            (self.unproved, "not proved right or wrong (these pass)"),
            (self.not_asked(), "not asked, since the bot kept failing to answer"),
        ];
        let counts = counts.into_iter().chain(rare.into_iter().filter(|&(count, _)| count > 0));
        lines.extend(counts.map(|(count, label)| format!("{count:>6}  {label}")));
        lines.extend(self.advice());
        lines.push(String::new());
        let failed = format!("FAIL in {} of the {positions} positions", positions - self.mark);
        lines.push(match self.not_asked() {
            _ if self.passed => "PASS: no move was illegal or threw the result".to_owned(),
            0 => format!("{failed} asked"),
            not_asked => format!("{failed}, counting the {not_asked} not asked"),
        });
        lines
    }

    /// The board, and which of its positions were set.
    pub(super) fn scope(&self) -> String {
        let (board, positions) = (self.board.in_words(), self.positions);
        match self.seed {
            None => format!("{board}: all {positions} positions"),
            Some(seed) => format!("{board}: a sample of {positions} positions, seed {seed}"),
        }
    }

    pub(super) fn result(&self) -> String {
        if self.passed { "PASS" } else { "FAIL" }.to_owned()
    }

    pub(super) fn not_asked(&self) -> usize {
        self.positions - self.asked
    }

    /// The bot's faults, the gravest first.
    pub(super) fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.findings.iter().flat_map(|finding| &finding.fault).chain(&self.start_fault)
    }

    pub(super) fn advice(&self) -> Option<String> {
        self.faults().any(|fault| fault.kind == FaultKind::TimedOut).then(|| MORE_TIME.to_owned())
    }

    /// Slow wins are drawn only for a bot that has nothing worse to mend.
    fn examples(&self) -> Vec<&Finding> {
        let mut shown: Vec<&Finding> = Vec::new();
        for finding in
            self.findings.iter().filter(|finding| self.passed || finding.grade != Grade::Slow)
        {
            if shown.len() < SHOWN && !shown.iter().any(|earlier| earlier.is_like(finding)) {
                shown.push(finding);
            }
        }
        shown
    }
}
