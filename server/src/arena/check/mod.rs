//! The bot checker: asks for a move in many positions, and marks each against the solver.

mod cases;
mod class;
mod finding;
mod report;

use std::time::Duration;

use ttt_protocol::board::Rules;

use self::cases::Case;
pub use self::class::{class_table, write_class_csv};
use self::finding::{Finding, Grade};
pub use self::report::Report;
use super::player::Running;
use super::{Fault, FaultKind, Player, StartError};

/// A time-out or a refusal costs the whole time for a move, so the check ends after this many.
const MOST_WAITS: usize = 3;
/// Each crash costs a new process, so the check ends after this many positions go unanswered.
const MOST_UNANSWERED: usize = 50;

/// How a bot is checked.
#[derive(Clone, Copy, Debug)]
pub struct CheckOptions {
    /// The board.
    pub rules: Rules,
    /// The size of the sample, on a board that is too big to ask about every position.
    pub positions: usize,
    /// Decides the sample, and the choices of a built-in level.
    pub seed: u64,
    /// The time for a move.
    pub time: Duration,
    /// The time that an outside engine has to start.
    pub start_time: Duration,
}

/// Whether a check on this board asks about every position.
pub fn is_exhaustive(rules: Rules) -> bool {
    rules.area() <= Rules::CLASSIC.area()
}

/// The positions that every bot is asked about, with their answers.
#[derive(Debug)]
pub struct Exam {
    options: CheckOptions,
    cases: Vec<Case>,
}

/// The sample is empty.
#[derive(Debug, thiserror::Error)]
#[error(
    "no position with a provable mistake was found on {0}; try a smaller board or a shorter line"
)]
pub struct NothingToAsk(Rules);

impl Exam {
    /// Chooses and solves the positions. `progress` is told how many a sample has so far.
    pub fn new(options: CheckOptions, progress: impl FnMut(usize)) -> Result<Self, NothingToAsk> {
        let CheckOptions { rules, positions, seed, .. } = options;
        let cases = if is_exhaustive(rules) {
            cases::every_case(rules)
        } else {
            cases::sample_cases(rules, positions, seed, progress)
        };
        if cases.is_empty() { Err(NothingToAsk(rules)) } else { Ok(Self { options, cases }) }
    }

    /// How many positions there are.
    pub fn positions(&self) -> usize {
        self.cases.len()
    }

    /// Asks `player` for its move in each position, and marks the answers. `progress` is told how
    /// many more positions are done with. Fails only if the command can't be run at all.
    pub fn check(
        &self,
        player: &Player,
        mut progress: impl FnMut(usize),
    ) -> Result<Report, StartError> {
        let CheckOptions { rules, seed, time, start_time, .. } = self.options;
        let running = player.start(rules, seed, start_time);
        let mut running = match running.inspect_err(|_| progress(self.positions())) {
            Ok(running) => running,
            Err(StartError::Handshake { fault, .. }) => return Ok(self.absent(player, fault)),
            Err(error) => return Err(error),
        };
        if let Running::Engine(engine) = &mut running {
            engine.survive_illegal_moves();
        }
        let mut findings = Vec::new();
        let (mut waits, mut unanswered) = (0, 0);
        for case in &self.cases {
            let answer = running.ask(&case.position, time);
            let finding = Finding::new(case, answer, running.take_stderr());
            let kind = finding.fault.as_ref().map(|fault| fault.kind);
            waits += usize::from(matches!(kind, Some(FaultKind::TimedOut | FaultKind::Refused)));
            unanswered += usize::from(finding.grade == Grade::Unanswered);
            findings.push(finding);
            progress(1);
            if waits == MOST_WAITS || unanswered == MOST_UNANSWERED {
                break;
            }
        }
        progress(self.positions() - findings.len());
        Ok(Report::new(self, player, findings, None))
    }

    /// The report of a player that never got ready, and so has no marks.
    pub fn absent(&self, player: &Player, fault: Fault) -> Report {
        Report::new(self, player, Vec::new(), Some(fault))
    }
}
