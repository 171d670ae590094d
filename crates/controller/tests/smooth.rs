//! Smooth programs: their meaning, and the fast path and the simplifier against the oracle.

#[allow(dead_code, reason = "the stepping programs are for the other tests")]
mod common;
mod instruction_sets;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};
use thigmo_controller::smooth::{Code, Language, drive, oracle, oracle::Controller, simplify};
use thigmo_world::{Episode, Faults, Patience, Robot, Wheels};

fn wheeled(rng: &mut Rng) -> Robot {
    let robot = if rng.random_bool(0.25) { common::eyebot() } else { common::robot(rng) };
    let (base, tick) = (0.7 * robot.width(), *[10.0, 33.0, 50.0, 120.0].choose(rng).unwrap());
    Robot { wheels: Some(Wheels { base, top_speed: rng.random_range(50.0..900.0), tick }), ..robot }
}

/// Mostly a sensible number, and now and then one that could overflow or tie.
fn number(least: i32, most: i32, rng: &mut Rng) -> String {
    match rng.random_bool(0.1) {
        true => ["0", "-0", "100", "800", "3e38", "-3e38", "1e-40", "0.5"]
            .choose(rng)
            .unwrap()
            .to_string(),
        false => rng.random_range(least..=most).to_string(),
    }
}

fn reading(robot: &Robot, rng: &mut Rng) -> String {
    match rng.random_range(0..6) {
        0 => format!("(Mean {})", reading(robot, rng)),
        1 => format!("(Ahead {} {})", reading(robot, rng), number(-50, 400, rng)),
        2 | 3 => robot.sensors[0].name.clone(),
        _ => robot.sensors.choose(rng).unwrap().name.clone(),
    }
}

fn program(robot: &Robot, depth: u32, rng: &mut Rng) -> String {
    if depth == 0 || rng.random_bool(0.2) {
        return format!("(Drive {} {})", number(-60, 130, rng), number(-120, 120, rng));
    }
    let (x, lo, hi) = (reading(robot, rng), number(-20, 500, rng), number(0, 900, rng));
    let below = program(robot, depth - 1, rng);
    let above = if rng.random_bool(0.1) { below.clone() } else { program(robot, depth - 1, rng) };
    format!("(Blend {x} {lo} {hi} {below} {above})")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The oracle has one lane and reads every sensor; the fast path packs lanes and skips sensors.
    #[test]
    fn every_instruction_set_drives_as_the_oracle_does(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let robot = wheeled(rng);
        let language = Language::of(&robot).unwrap();
        let courses: Vec<_> = (0..5).map(|_| common::course(&robot, rng)).collect();
        let jobs: Vec<_> = (0..rng.random_range(1..200)).map(|job| {
            let tree = language.set().parse(&program(&robot, rng.random_range(0..5), rng)).unwrap();
            let episode = Episode {
                seed: rng.random(),
                penalty: rng.random_range(0..3),
                patience: rng.random_bool(0.3).then_some(Patience { moves: 30.0, per_tile: 5.0 }),
                faults: Faults { sensor_bias: 0.05, motor_bias: 0.05, mismatch: 0.05 * rng.random_range(0..2) as f32, sag: 0.1, ..Faults::default() },
                measures: rng.random(),
                ..Episode::new(&courses[job % 5], rng.random_range(1..150))
            };
            (Code::lower(&language, &tree), episode, tree)
        }).collect();
        instruction_sets::agree(
            language.set(),
            &jobs,
            |tree, episode| oracle::drive(&language, tree, &robot, episode, |_| {}),
            |instructions, jobs, done| drive(&robot, instructions, jobs, done),
        )?;
    }

    #[test]
    fn a_simplified_program_gives_the_same_commands(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let (robot, mut shrunk) = (wheeled(rng), 0);
        let language = Language::of(&robot).unwrap();
        for _ in 0..60 {
            let tree = language.set().parse(&program(&robot, 4, rng)).unwrap();
            let simple = simplify(&language, &tree);
            prop_assert!(simple.size() <= tree.size() && language.set().is_well_typed(&simple));
            shrunk += usize::from(simple.size() < tree.size());
            let [mut before, mut after] = [&tree, &simple].map(|it| Controller::new(&language, it));
            for _ in 0..100 {
                let readings = Vec::from_iter(robot.sensors.iter().map(|sensor| {
                    let any = rng.random_range(0..900) as f32;
                    [0.0, 100.0, 1e9, any, any, any].choose(rng).unwrap().min(sensor.range).round_ties_even()
                }));
                let wheels = before.tick(&readings).wheels();
                prop_assert!(wheels.iter().all(|wheel| wheel.abs() <= 100.001));
                prop_assert_eq!(wheels, after.tick(&readings).wheels(), "{}", language.set().compact(&tree));
            }
        }
        prop_assert!(shrunk > 0);
    }
}

#[test]
fn each_primitive_means_what_the_manual_says() {
    let language = Language::of(&common::eyebot()).unwrap();
    let speeds = |x: &str, lo_and_hi: &str, fronts: &[f32]| {
        let text = format!("(Blend {x} {lo_and_hi} (Drive 0 0) (Drive 100 0))");
        let tree = language.set().parse(&text).unwrap();
        let mut controller = Controller::new(&language, &tree);
        Vec::from_iter(
            fronts.iter().map(|&front| controller.tick(&[front, 0.0, 0.0]).speed.round()),
        )
    };
    assert_eq!(speeds("Front", "100 200", &[50.0, 100.0, 125.0, 200.0]), [0.0, 0.0, 25.0, 100.0]);
    assert_eq!(speeds("Front", "100 20", &[100.0, 101.0]), [0.0, 100.0]);
    // A tick is 50 ms.
    assert_eq!(speeds("(Ahead Front 100)", "0 100", &[10.0, 20.0, 20.0]), [10.0, 40.0, 20.0]);
    assert_eq!(speeds("(Mean Front)", "0 100", &[10.0, 410.0]), [10.0, 20.0]);

    let wheels =
        |text| Controller::new(&language, &language.set().parse(text).unwrap()).tick(&[]).wheels();
    assert_eq!(wheels("(Drive 50 10)"), [40.0, 60.0]);
    assert_eq!(wheels("(Drive -90 -30)"), [-40.0, -100.0]);
    assert_eq!(wheels("(Drive 90 250)"), [-100.0, 100.0]);
}
