//! Each rule alone against plain minimax, zones included.

use std::sync::LazyLock;
use std::time::Duration;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use ttt_protocol::board::{Mark, Position};

use super::super::bits::Bits;
use super::super::graph::Graph;
use super::super::layout::Layout;
use super::super::limits::{Budget, Limits};
use super::super::potential;
use super::super::proof::Proof;
use super::super::samples::{positions, seeded};
use super::super::state::State;
use super::super::symmetry::{self, Symmetry};
use super::super::tactics::{self, Parries, Urgency};
use super::super::team::Team;
use super::super::{dominance, horizon, pairing};
use super::naive::{Game, Minimax};
use crate::engine::Verdict;

/// A rule that applies less often than this has not been tested.
const FEWEST_USES: usize = 20;

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let (mut runner, strategy) = (TestRunner::new(seeded(1_000_000)), positions(3..=6, 11));
    (0..250).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
});

/// Runs `check` on each sample: for each attacker, two-sided and one-sided, with and without a
/// horizon. It returns whether its rule applied.
fn for_each_state<const N: usize>(check: impl Fn(&Graph<N>, State<N>, &Game) -> bool) {
    let mut uses = 0;
    for (position, moves) in POSITIONS.iter().zip((2..=4).cycle()) {
        let graph = Graph::<N>::new(Layout::of(position.board()));
        for attacker in Mark::ALL {
            let state = State::start(&graph, attacker, position.turn());
            for state in [state, state.one_sided(), State { moves_left: Some(moves), ..state }] {
                uses += usize::from(check(&graph, state, &Game::of(&graph, &state)));
            }
        }
    }
    assert!(uses >= FEWEST_USES, "the rule applied only {uses} times");
}

/// As [`for_each_state`], for the states that the tactics leave open, without their dead cells.
fn for_each_quiet_state(check: impl Fn(&Graph<1>, State<1>, &Game) -> bool) {
    for_each_state::<1>(|graph, mut state, _| {
        state.empty = state
            .live_lines()
            .into_iter()
            .fold(Bits::NONE, |cells, line| cells | state.needs(graph, line));
        matches!(tactics::urgency(graph, &state), Urgency::Quiet)
            && check(graph, state, &Game::of(graph, &state))
    });
}

fn assert_holds<const N: usize>(proof: Proof<N>, game: &Game) -> bool {
    match proof {
        Proof::Win => assert!(game.attacker_wins()),
        Proof::Safe(zone) => assert!(game.is_safe_within(zone)),
        Proof::Open(_) => panic!("no proof"),
    }
    true
}

/// Checks that `moves` do as well as all the moves. Returns whether they are fewer.
fn assert_enough(moves: Bits<1>, state: &State<1>, game: &Game) -> bool {
    assert_eq!(game.succeeds_by(moves), game.succeeds_by(state.empty));
    moves != state.empty
}

#[test]
fn the_live_lines_are_the_whole_game() {
    for position in POSITIONS.iter().filter(|position| position.legal_moves().count() <= 7) {
        let graph = Graph::<1>::new(Layout::of(position.board()));
        for solved in
            Minimax::default().moves(position).into_iter().filter(|solved| solved.plies != Some(1))
        {
            for attacker in Mark::ALL {
                let state = State::start(&graph, attacker, position.turn());
                let next = graph
                    .layout
                    .number(solved.cell)
                    .map_or(state.after_pass(), |cell| state.after(&graph, cell));
                assert_eq!(
                    Game::of(&graph, &next).attacker_wins(),
                    solved.verdict == Verdict::Win(attacker),
                    "{position}"
                );
            }
        }
    }
}

#[test]
fn a_one_sided_defence_holds_in_the_real_game() {
    for_each_state::<1>(|graph, state, game| {
        !Game::of(graph, &state.one_sided()).attacker_wins()
            && assert_holds(Proof::Safe(state.empty), game)
    });
}

#[test]
fn threats_and_forks_decide_rightly() {
    for_each_state::<1>(|graph, state, game| match tactics::urgency(graph, &state) {
        Urgency::Decided(proof) => assert_holds(proof, game),
        Urgency::Forced(block) => assert_enough(Bits::only(block), &state, game),
        Urgency::Quiet => false,
    });
}

#[test]
fn only_a_parry_answers_a_fork() {
    for_each_quiet_state(|graph, state, game| {
        assert_enough(Parries::of(graph, &state).moves, &state, game)
    });
}

#[test]
fn light_lines_cannot_win() {
    for_each_quiet_state(|graph, state, game| {
        potential::is_too_low(graph, &state, potential::of(graph, &state))
            && assert_holds(Proof::Safe(state.empty), game)
    });
}

#[test]
fn a_pairing_defends_within_its_cells() {
    for_each_quiet_state(|graph, state, game| {
        pairing::find(graph, &state).is_ok_and(|zone| assert_holds(Proof::Safe(zone), game))
    });
}

#[test]
fn dominated_moves_are_not_needed() {
    for_each_quiet_state(|graph, state, game| {
        assert_enough(dominance::undominated(graph, &state, state.empty), &state, game)
    });
}

#[test]
fn twins_do_not_change_the_winner() {
    for_each_quiet_state(|graph, state, game| {
        let mut rest = state;
        dominance::remove_idle_cells(graph, &mut rest);
        assert_eq!(Game::of(graph, &rest).attacker_wins(), game.attacker_wins());
        rest.lines != state.lines
    });
}

#[test]
fn a_free_threat_is_as_good_as_any_move() {
    for_each_quiet_state(|graph, state, game| {
        dominance::free_threat(graph, &state)
            .is_some_and(|cell| assert_enough(Bits::only(cell), &state, game))
    });
}

#[test]
fn lines_beyond_the_horizon_do_not_count() {
    for_each_quiet_state(|graph, state, game| {
        let mut near = state;
        horizon::drop_distant_lines(graph, &mut near);
        let wins = !horizon::is_too_late(&state) && Game::of(graph, &near).attacker_wins();
        assert_eq!(wins, game.attacker_wins());
        near.lines != state.lines
    });
}

#[test]
fn images_have_one_normal_form_and_the_same_answer() {
    // The number of different first moves, and of symmetries.
    for (text, openings, count) in [
        (".../.../...", 3, 7),
        ("..../..../....", 4, 3),
        ("X../.../...", 5, 1),
        ("XO./.../...", 7, 0),
    ] {
        let position: Position = text.parse().unwrap();
        let graph = Graph::<1>::new(Layout::of(position.board()));
        let symmetries = Symmetry::all(position.board(), &graph.layout);
        assert_eq!(symmetries.len(), count, "{text}");
        let start = State::start(&graph, Mark::X, position.turn());
        let mut forms = Vec::new();
        for cell in start.empty {
            let state = start.after(&graph, cell);
            let mut form = state;
            let symmetry = symmetry::normalise(&symmetries, &mut form);
            assert_eq!(
                symmetry.map_or(form.empty, |symmetry| symmetry.undo(form.empty)),
                state.empty
            );
            assert_eq!(
                Game::of(&graph, &form).attacker_wins(),
                Game::of(&graph, &state).attacker_wins()
            );
            forms.push(form);
        }
        forms.sort();
        forms.dedup();
        assert_eq!(forms.len(), openings, "{text}");
    }
}

#[test]
fn the_search_and_its_zones_are_right_at_every_size_and_on_several_threads() {
    fn check<const N: usize>(limits: Limits) {
        for_each_state::<N>(|graph, state, game| {
            let mut team = Team::new(graph, &[], limits, Budget::start(limits));
            assert_holds(team.run(&state, u64::MAX), game)
        });
    }
    let limits = Limits::default().time(Duration::MAX).memory(1 << 20);
    for limits in [limits, limits.threads(3.try_into().unwrap())] {
        check::<1>(limits);
        check::<4>(limits);
        check::<40>(limits);
    }
}
