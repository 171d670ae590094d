//! Each formula, against values that were worked out on paper.

use std::sync::Arc;

use thigmo_task::fitness::{Coverage, Objective, Phase, Progress, Time, Weighted, Weights, Wyns};
use thigmo_task::gp::Purpose;
use thigmo_task::sexpr::{Primitive, PrimitiveSet};
use thigmo_task::{Fitness, Measures};

fn solved() -> Measures {
    Measures {
        moves: 200,
        limit: 500,
        collisions: 3,
        bumps: 2,
        turns: 50,
        seconds: 80.0,
        time_limit: 300.0,
        farthest: 2000.0,
        least_clearance: 12.0,
        ..Measures::of_progress(1.0)
    }
}

fn failed() -> Measures {
    Measures { solved: false, progress: 0.5, ..solved() }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-5, "{got} is not {wanted}");
}

#[test]
fn progress_charges_a_success_for_moves_and_collisions() {
    assert_near(Progress { collision_cost: 0.1 }.cost(&solved(), Phase::FINAL), 0.538_629);
}

#[test]
fn progress_charges_a_failure_by_its_tiles_and_the_phase_alone() {
    let fitness = Progress { collision_cost: 0.1 };
    for (purpose, is_early, least) in [
        (Purpose::PlayOff, true, 0.75),
        (Purpose::Training, true, 1.75),
        (Purpose::Training, false, 5.0),
        (Purpose::PlayOff, false, 10.0),
        (Purpose::Final, true, 10.0),
    ] {
        for collisions in [0, 400] {
            let episode = Measures { collisions, ..failed() };
            assert_near(fitness.cost(&episode, Phase { purpose, is_early }), least + 0.173_287);
        }
    }
    assert_near(fitness.cost(&Measures::of_progress(0.0), Phase::FINAL), 11.151_293);
}

#[test]
fn time_charges_a_success_for_seconds_and_forgives_more_in_a_late_play_off() {
    let fitness = Time { collision_cost: 0.1 };
    assert_near(fitness.cost(&solved(), Phase::FINAL), 0.471_963);
    assert_near(fitness.cost(&failed(), Phase::FINAL), 10.173_287);
    let play_off =
        |is_early| fitness.cost(&failed(), Phase { purpose: Purpose::PlayOff, is_early });
    assert_near(play_off(true), 0.923_287);
    assert_near(play_off(false), 3.173_287);
}

#[test]
fn wyns_adds_distance_the_goal_and_the_moves_to_spare() {
    let cost = |collision_penalty, episode| {
        Wyns { collision_penalty, ..Wyns::default() }.cost(&episode, Phase::FINAL)
    };
    assert_near(cost(0, solved()), 1.0 / 8.0);
    assert_near(cost(50, solved()), 1.0 / 6.5);
    assert_near(cost(1000, solved()), 1.0 / 5.0);
    assert_near(cost(50, failed()), 1.0 / 3.0);
    let other = Wyns { collision_penalty: 0, base_reward: 2.0, goal_reward: 0.3 };
    assert_near(other.cost(&solved(), Phase::FINAL), 1.0 / 7.3);
    assert_near(other.cost(&failed(), Phase::FINAL), 1.0 / 4.0);
}

#[test]
fn coverage_is_shown_in_tiles_only_for_a_single_room() {
    let walk = Measures { tiles: 42, wall_tiles: 56, ..Measures::default() };
    let cost = Coverage { wall_tiles: None }.cost(&walk, Phase::FINAL);
    assert_near(cost, 0.25);
    assert_near(Coverage { wall_tiles: None }.shown(cost), 0.75);
    assert_near(Coverage { wall_tiles: Some(56) }.shown(cost), 42.0);
}

#[test]
fn a_failure_is_charged_the_worst_of_each_weight_and_objective() {
    let weights = Weights { time: 0.01, turns: 0.001, contacts: 0.1, clearance: 0.01 };
    let weighted = Weighted::new(Arc::new(|_: &Measures| 1.0), weights).unwrap();
    assert_near(weighted.cost(&solved(), Phase::FINAL), 1.0 + 0.8 + 0.05 + 0.2 - 0.12);
    assert_near(weighted.cost(&failed(), Phase::FINAL), 1.0 + 3.0 + 0.5 + 50.0);

    let tree = PrimitiveSet::untyped(vec![Primitive::terminal("X")]).unwrap().parse("X").unwrap();
    let costs = |episode| {
        [Objective::SIZE, Objective::TIME, Objective::CLEARANCE]
            .map(|it| (it.cost)(&tree, &episode))
    };
    assert_eq!((costs(solved()), costs(failed())), ([1.0, 80.0, -12.0], [1.0, 300.0, 0.0]));
}

#[test]
fn the_shown_figure_falls_as_any_cost_rises() {
    let shown = [-5.0, -1.0, -0.5, 0.0, 0.5, 9.0].map(|cost| (|_: &Measures| 0.0).shown(cost));
    assert!(shown.is_sorted_by(|a, b| a > b), "{shown:?}");
}
