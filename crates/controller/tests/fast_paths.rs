//! The fast paths against the oracle, and both against recorded walks.

mod common;
mod instruction_sets;

use std::sync::Arc;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_controller::{Code, Language, WalkCache, WalkLimit, drive, oracle, walk};
use thigmo_world::{Episode, Faults, InstructionSet, Patience};

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Each episode is cut at a random move, so that the way must agree and not only the end.
    #[test]
    fn every_instruction_set_drives_as_the_oracle_does(seed: u64, right_angles: bool) {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut robot = if right_angles && rng.random() { common::eyebot() } else { common::robot(rng) };
        for action in robot.actions.iter_mut().filter(|_| right_angles) {
            (action.angle, action.noise) = (90.0 * f32::from(i8::from(action.angle > 0.0) - i8::from(action.angle < 0.0)), 0.0);
        }
        let language = Language::of(&robot).unwrap();
        let courses: Vec<_> = (0..5).map(|_| common::course(&robot, rng)).collect();
        let jobs: Vec<_> = (0..rng.random_range(1..300)).map(|job| {
            let tree = common::program(&language, rng);
            let bias = if right_angles { 0.0 } else { 0.05 };
            let episode = Episode {
                seed: rng.random(),
                penalty: rng.random_range(0..3),
                collisions: thigmo_world::CollisionRules { once: rng.random(), stalls: rng.random_bool(0.2) },
                patience: rng.random_bool(0.3).then_some(Patience { moves: 30.0, per_tile: 5.0 }),
                faults: Faults { noise: rng.random_range(0..3) as f32, sensor_bias: bias, motor_bias: bias, mismatch: bias * rng.random_range(0..2) as f32, sag: bias, ..Faults::default() },
                measures: rng.random_bool(0.1),
                ..Episode::new(&courses[job % 5], rng.random_range(1..400))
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
    fn walks_are_the_oracle_s(seed: u64) {
        let (language, survey, rng) = (Language::room(), common::rons_room(), &mut Rng::seed_from_u64(seed));
        for _ in 0..300 {
            let tree = common::program(&language, rng);
            let limit = WalkLimit { steps: rng.random_range(1..500), finish_pass: rng.random() };
            let expected = oracle::walk(&language, &tree, &survey, limit, |_| {});
            prop_assert_eq!(walk(&Code::lower(&language, &tree), &survey, limit), expected, "{}", language.set().compact(&tree));
        }
    }
}

#[test]
fn the_recorded_room_vectors_match() {
    let (language, survey) = (Language::room(), common::rons_room());
    let rows: Vec<_> = include_str!("room-vectors.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 400);
    for row in rows {
        let (expected, program) = row.rsplit_once('\t').unwrap();
        let (reading, expected) = expected.split_once('\t').unwrap();
        let limit = WalkLimit { steps: 400, finish_pass: reading == "finish-pass" };
        let tree = language.set().parse(program).unwrap();
        let walked = walk(&Code::lower(&language, &tree), &survey, limit);
        let (tiles, steps, at) = (walked.tiles, walked.steps, walked.stance);
        assert_eq!(
            format!("{tiles}\t{steps}\t{}\t{}\t{}", at.x, at.y, at.heading),
            expected,
            "{row}"
        );
        assert_eq!(oracle::walk(&language, &tree, &survey, limit, |_| {}), walked);
    }
}

#[test]
fn the_first_readings_in_rons_room_are_the_known_ones() {
    let (language, mut first) = (Language::room(), Vec::new());
    let tree = language.set().parse("S3").unwrap();
    oracle::walk(&language, &tree, &common::rons_room(), WalkLimit::exact(400), |frame| {
        first.extend(frame.readings[..12].iter().map(|&reading| reading as u32));
    });
    assert_eq!(first, [140, 161, 172, 149, 172, 157, 67, 157, 146, 127, 66, 161]);
}

#[test]
fn the_deepest_programs_lower_and_run() {
    let (language, survey) = (Language::room(), common::rons_room());
    for (open, close) in
        [("(IFLTE S1 ", " (TR) (MF))"), ("(WHILE (MF) ", " S2)"), ("(WHILE S1 S2 ", ")")]
    {
        let tree = language
            .set()
            .parse(&format!("{}(MB){}", open.repeat(254), close.repeat(254)))
            .unwrap();
        let limit = WalkLimit::exact(400);
        let expected = oracle::walk(&language, &tree, &survey, limit, |_| {});
        assert_eq!(walk(&Code::lower(&language, &tree), &survey, limit), expected);
    }
}

#[test]
fn the_deepest_programs_drive() {
    let (robot, rng) = (common::eyebot(), &mut Rng::seed_from_u64(1));
    let (language, course) = (Language::of(&robot).unwrap(), common::course(&robot, rng));
    let episode = Episode::new(&course, 400);
    for (open, close) in [("(While Left ", " Fwd)"), ("(IfLess Left ", " TurnL Fwd)")] {
        let text = format!("{}TurnR{}", open.repeat(254), close.repeat(254));
        let (tree, mut driven) = (language.set().parse(&text).unwrap(), None);
        let code = Code::lower(&language, &tree);
        let jobs = [(&code, &episode, ())].into_iter();
        drive(&robot, InstructionSet::best(), jobs, |(), outcome| driven = Some(outcome));
        assert_eq!(driven, Some(oracle::drive(&language, &tree, &robot, episode, |_| {})));
    }
}

#[test]
fn what_never_ran_is_among_what_the_oracle_never_ran() {
    let (language, survey, rng) =
        (Language::room(), Arc::new(common::rons_room()), &mut Rng::seed_from_u64(1));
    // They are small, so that codes both meet again and push one another out.
    let caches = [1, 7, 40, 200]
        .map(|steps| WalkCache::new(vec![(survey.clone(), WalkLimit::exact(steps))], 50));
    let mut unreached = 0;
    for _ in 0..3000 {
        let (tree, cache) = (common::inbred(&language, rng), &caches[rng.random_range(0..4)]);
        let ((walks, never_ran), limit) = (cache.walk(&language, &tree), cache.rooms()[0].1);
        let mut ran = vec![false; tree.size()];
        let walked = oracle::walk(&language, &tree, &survey, limit, |frame| {
            frame.nodes.iter().for_each(|&node| ran[usize::from(node)] = true);
        });
        assert_eq!(*walks, [walked]);
        for nodes in never_ran {
            assert!(
                !ran[usize::from(nodes.start)],
                "{nodes:?} of {}",
                language.set().compact(&tree)
            );
            let other =
                tree.replace(nodes.start.into(), common::program(&language, rng).root()).unwrap();
            assert_eq!(
                walk(&Code::lower(&language, &other), &survey, limit),
                walked,
                "{nodes:?} of {}",
                language.set().compact(&tree)
            );
            unreached += 1;
        }
    }
    assert!(unreached > 1000);
}

/// The property tests can't see which path a program took.
#[test]
fn random_robots_take_both_paths_and_the_wall_follower_has_a_table() {
    let has_table =
        |language: &Language, tree| Code::lower(language, &tree).table_listing(language).is_some();
    let rng = &mut Rng::seed_from_u64(1);
    let tabled = (0..200).filter(|_| {
        let language = Language::of(&common::robot(rng)).unwrap();
        has_table(&language, common::program(&language, rng))
    });
    assert!((50..150).contains(&tabled.count()));

    let language = Language::of(&common::eyebot()).unwrap();
    let follower = include_str!("../../../environments/programs/wall-follower.sexpr");
    assert!(has_table(&language, language.set().parse(follower).unwrap()));
}

#[test]
#[should_panic = "can't read"]
fn the_oracle_stops_at_a_reading_that_its_language_rules_out() {
    let (robot, rng) = (common::eyebot(), &mut Rng::seed_from_u64(1));
    let mut short_sighted = robot.clone();
    short_sighted.sensors[0].range = 10.0;
    let (language, course) = (Language::of(&short_sighted).unwrap(), common::course(&robot, rng));
    let tree = language.set().parse("Fwd").unwrap();
    oracle::drive(&language, &tree, &robot, Episode::new(&course, 1), |_| {});
}
