//! The solver's times and nodes, on one thread, beside the crate `minimax`.
//!
//! `cargo bench --bench solver` runs the usual set. Name boards to solve only those, at the
//! default limits: `cargo bench --bench solver -- 9x4:4 8x7:5`.

mod peer;

use std::collections::HashSet;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::board::{Board, Cell, Mark, Position, Rules};
use ttt_server::engine::{Analysis, Limits, Verdict, solve};

const BESIDE_THE_PEER: [&str; 3] = ["4x4:4", "6x5:4", "6x6:4"];
const ALONE: [&str; 6] = ["5x5:4", "6x6:5", "7x7:5", "8x6:5", "8x4:4", "100x100:100"];
/// Random positions for each board and K up to 4x4.
const SAMPLES: usize = 2000;

fn main() -> Result<()> {
    let out = &mut io::stdout().lock();
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    writeln!(
        out,
        "{:<12} {:<8} {:>10} {:>11} {:>12} {:>12} {:>7}",
        "board", "result", "nodes", "ms", "peer nodes", "peer ms", "ratio"
    )?;
    if !named.is_empty() {
        return named.iter().try_for_each(|rules| empty_board(out, rules.parse()?, false));
    }
    for rules in BESIDE_THE_PEER {
        empty_board(out, rules.parse()?, true)?;
    }
    for rules in ALONE {
        empty_board(out, rules.parse()?, false)?;
    }
    full_lines(out)?;
    every_3x3_position(out)?;
    small_positions(out)
}

fn empty_board(out: &mut impl Write, rules: Rules, with_peer: bool) -> Result<()> {
    let position = Position::empty(rules, Mark::X);
    let (solution, time) = timed(5, || solve(&position, Limits::default()));
    let result = format!("{:?}", solution.verdict);
    write!(out, "{rules:<12} {result:<8} {:>10} {:>11.3}", solution.nodes, ms(time))?;
    if with_peer {
        let ((wins, nodes), peer_time) = timed(5, || peer::first_player_wins(rules));
        ensure!(
            wins == (solution.verdict == Verdict::Win(Mark::X)),
            "the peer disagrees on {rules}"
        );
        write!(
            out,
            " {nodes:>12} {:>12.1} {:>6.0}x",
            ms(peer_time),
            peer_time.div_duration_f64(time)
        )?;
    }
    Ok(writeln!(out)?)
}

fn full_lines(out: &mut impl Write) -> Result<()> {
    let mut slowest = Duration::ZERO;
    for side in 3..=Rules::MAX_SIDE {
        let position = Position::empty(Rules::new(side, side, side)?, Mark::X);
        let (solution, time) = timed(3, || solve(&position, Limits::default()));
        ensure!(solution.verdict == Verdict::Draw, "{side}x{side} is a draw");
        slowest = slowest.max(time);
    }
    Ok(writeln!(out, "\nEvery empty NxN:N up to 100: {:.2} ms at worst", ms(slowest))?)
}

fn every_3x3_position(out: &mut impl Write) -> Result<()> {
    let (mut positions, mut pending) =
        (HashSet::new(), vec![Position::empty(Rules::CLASSIC, Mark::X)]);
    while let Some(position) = pending.pop() {
        pending.extend(
            position
                .next_positions()
                .map(|(_, next)| next)
                .filter(|next| !positions.contains(next)),
        );
        positions.insert(position);
    }
    let analyse = |position: &Position| Analysis::new(position.clone(), Limits::default());
    let (nodes, time) =
        timed(5, || positions.iter().map(|position| analyse(position).solution.nodes).sum::<u64>());
    Ok(writeln!(
        out,
        "All {} positions of 3x3: {nodes} nodes, {:.1} ms",
        positions.len(),
        ms(time)
    )?)
}

/// Unfinished positions with up to half their cells marked, which are the hard ones.
fn small_positions(out: &mut impl Write) -> Result<()> {
    let (mut rng, mut times) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for rules in ["3x3:3", "4x3:3", "4x3:4", "4x4:2", "4x4:3", "4x4:4"] {
        let rules: Rules = rules.parse()?;
        let mut cells: Vec<Cell> = rules.cells().collect();
        let positions = std::iter::repeat_with(|| {
            cells.shuffle(&mut rng);
            let marked = &cells[..rng.random_range(..=rules.area() / 2)];
            let mut mark = || if rng.random() { Mark::X } else { Mark::O };
            Position::new(
                Board::from_fn(rules, |cell| marked.contains(&cell).then(&mut mark)),
                mark(),
            )
        });
        for position in positions.filter(|position| !position.is_finished()).take(SAMPLES) {
            times.push(timed(3, || Analysis::with_moves(position.clone(), Limits::default())).1);
        }
    }
    times.sort();
    let (count, median, worst) =
        (times.len(), ms(times[times.len() / 2]), ms(times[times.len() - 1]));
    Ok(writeln!(
        out,
        "{count} positions up to 4x4, with every move: median {median:.3} ms, worst {worst:.3} ms"
    )?)
}

/// The result of `work`, and its median time over `runs` runs, or over as many as start in 5 s.
fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, Duration) {
    let (begun, mut times) = (Instant::now(), Vec::new());
    loop {
        let started = Instant::now();
        let result = black_box(work());
        times.push(started.elapsed());
        if times.len() == runs || begun.elapsed() > Duration::from_secs(5) {
            times.sort();
            return (result, times[(times.len() - 1) / 2]);
        }
    }
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
