//! The bot checker: asks for a move in many positions, and marks each against the solver.

mod cases;
mod finding;

use std::iter::once;
use std::time::Duration;

use serde::Serialize;
use ttt_protocol::board::Rules;

use self::finding::{Finding, Grade};
use super::external::MORE_TIME;
use super::player::Running;
use super::{Fault, FaultKind, Player, StartError};

/// Each time-out costs the whole time for a move, so the check ends after this many.
const MOST_TIME_OUTS: usize = 3;
/// Each crash costs a new process, so the check ends after this many positions go unanswered.
const MOST_UNANSWERED: usize = 50;
/// How many boards are drawn.
const SHOWN: usize = 4;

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

/// How far a check has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many positions of the sample have been solved.
    Solved(usize),
    /// The first number of positions have been asked about, of the second.
    Asked(usize, usize),
}

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// The command can't be run.
    #[error(transparent)]
    Start(StartError),
    /// The sample is empty.
    #[error(
        "no position with a provable mistake was found on {0}; try a smaller board or a shorter line"
    )]
    NothingToAsk(Rules),
}

/// How a bot did.
#[derive(Debug, Serialize)]
pub struct Report {
    player: String,
    board: Rules,
    /// `None` where every position is asked about.
    seed: Option<u64>,
    /// Whether every move was legal and kept the result.
    pub passed: bool,
    positions: usize,
    asked: usize,
    right: usize,
    slow: usize,
    unproved: usize,
    thrown: usize,
    illegal: usize,
    unanswered: usize,
    /// What the bot did instead of getting ready, in which case nothing was asked.
    start_fault: Option<Fault>,
    /// Every slow or failing answer, the gravest and then the simplest first.
    findings: Vec<Finding>,
}

/// Asks `player` for its move in each position, and marks the answers.
pub fn check(
    player: &Player,
    options: CheckOptions,
    mut progress: impl FnMut(Progress),
) -> Result<Report, CheckError> {
    let CheckOptions { rules, positions, seed, time, start_time } = options;
    let mut running = match player.start(rules, seed, start_time) {
        Ok(running) => running,
        Err(StartError::Handshake { fault, .. }) => {
            let report = Report::new(player, options, 0, Vec::new());
            return Ok(Report { passed: false, start_fault: Some(fault), ..report });
        }
        Err(error) => return Err(CheckError::Start(error)),
    };
    if let Running::Engine(engine) = &mut running {
        engine.survive_illegal_moves();
    }
    let cases = if is_exhaustive(rules) {
        cases::every_case(rules)
    } else {
        cases::sample_cases(rules, positions, seed, |solved| progress(Progress::Solved(solved)))
    };
    if cases.is_empty() {
        return Err(CheckError::NothingToAsk(rules));
    }

    let mut findings = Vec::new();
    let (mut time_outs, mut unanswered) = (0, 0);
    for case in &cases {
        let answer = running.ask(&case.position, time);
        time_outs +=
            usize::from(answer.as_ref().is_err_and(|fault| fault.kind == FaultKind::TimedOut));
        let finding = Finding::new(case, answer);
        unanswered += usize::from(finding.grade == Grade::Unanswered);
        findings.push(finding);
        progress(Progress::Asked(findings.len(), cases.len()));
        if time_outs == MOST_TIME_OUTS || unanswered == MOST_UNANSWERED {
            break;
        }
    }
    Ok(Report::new(player, options, cases.len(), findings))
}

impl Report {
    fn new(
        player: &Player,
        options: CheckOptions,
        positions: usize,
        mut findings: Vec<Finding>,
    ) -> Self {
        let count = |grade| findings.iter().filter(|finding| finding.grade == grade).count();
        Self {
            player: player.to_string(),
            board: options.rules,
            seed: (!is_exhaustive(options.rules)).then_some(options.seed),
            passed: findings.iter().all(|finding| finding.grade >= Grade::Slow),
            positions,
            asked: findings.len(),
            right: count(Grade::Right),
            slow: count(Grade::Slow),
            unproved: count(Grade::Unproved),
            thrown: count(Grade::Thrown),
            illegal: count(Grade::Illegal),
            unanswered: count(Grade::Unanswered),
            start_fault: None,
            findings: {
                findings.retain(|finding| finding.grade <= Grade::Slow);
                findings.sort_by_key(|finding| (finding.grade, finding.difficulty()));
                findings
            },
        }
    }

    /// The simplest board for each sort of mistake, then the counts and the verdict.
    pub fn lines(&self) -> Vec<String> {
        let Self { player, positions, asked, .. } = self;
        if let Some(fault) = &self.start_fault {
            let verdict = format!("FAIL: {player} {}", fault.reason);
            return once(verdict).chain(fault.stderr_lines()).chain(self.advice()).collect();
        }
        let scope = match self.seed {
            None => format!("all {positions} positions"),
            Some(seed) => format!("a sample of {positions} positions, seed {seed}"),
        };
        let mut lines = vec![format!("{player} on {}: {scope}", self.board.in_words())];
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
            (positions - asked, "not asked, since the bot kept failing to answer"),
        ];
        let counts = counts.into_iter().chain(rare.into_iter().filter(|&(count, _)| count > 0));
        lines.extend(counts.map(|(count, label)| format!("{count:>6}  {label}")));
        lines.extend(self.advice());
        lines.push(String::new());
        lines.push(if self.passed {
            "PASS: no move was illegal or threw the result".to_owned()
        } else {
            let failed = self.thrown + self.illegal + self.unanswered;
            format!("FAIL in {failed} of the {asked} positions asked")
        });
        lines
    }

    fn advice(&self) -> Option<String> {
        let mut faults =
            self.findings.iter().flat_map(|finding| &finding.fault).chain(&self.start_fault);
        faults.any(|fault| fault.kind == FaultKind::TimedOut).then(|| MORE_TIME.to_owned())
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
