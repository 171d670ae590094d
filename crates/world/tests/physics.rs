//! Rays and moves against brute-force geometry, on every kind of wall.

mod common;

use common::any_map;
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::*;

const RADIUS: f32 = 93.0;

fn robot() -> Robot {
    toml::from_str(
        r#"
        name = "probe"
        diameter = 186
        clearance = 50
        sensors = [
            { name = "A", x = 60, y = 20, range = 9999 },
            { name = "B", x = 56, y = -45, angle = -90, range = 800 },
            { name = "C", x = -40, y = 0, angle = 137, range = 3000 },
        ]
        actions = [
            { name = "Fwd", distance = 100 },
            { name = "Back", distance = -70 },
            { name = "Dash", distance = 900 },
            { name = "Left", angle = 15, noise = 0.3 },
            { name = "Right", angle = -90 },
        ]"#,
    )
    .unwrap()
}

fn clearance(faces: &[Segment], at: Point) -> f32 {
    faces.iter().map(|face| face.distance_to(at)).fold(f32::MAX, f32::min)
}

fn ray(faces: &[Segment], from: Point, degrees: f64) -> f64 {
    let (dy, dx) = degrees.to_radians().sin_cos();
    let hit = |face: &Segment| {
        let [ax, ay] = [face.a.x - from.x, face.a.y - from.y].map(f64::from);
        let [ex, ey] = [face.b.x - face.a.x, face.b.y - face.a.y].map(f64::from);
        let across = dx * ey - dy * ex;
        let (distance, share) = ((ax * ey - ay * ex) / across, (ax * dy - ay * dx) / across);
        (distance >= 0.0 && (0.0..=1.0).contains(&share)).then_some(distance)
    };
    faces.iter().filter_map(hit).fold(f64::MAX, f64::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rays_and_moves_agree_with_brute_force(seed: u64, kind in 0..6u8) {
        let (robot, rng) = (robot(), &mut Rng::seed_from_u64(seed));
        let course = Course::new(any_map(kind, rng), robot.diameter);
        let faces = course.map().walls.faces();
        let mut solo = Solo::new(&robot, Episode { seed, ..Episode::new(&course, 400) });
        while !solo.is_over() {
            let (before, action) = (solo.outcome(), rng.random_range(0..5));
            solo.act(Some(action));
            let (Outcome { pose, bumps, .. }, wanted) = (solo.outcome(), robot.actions[action].distance);
            let facing = Point::direction(pose.heading);
            let path = Segment { a: before.pose.at, b: pose.at };
            for along in (0..=20).map(|part| path.a + (path.b - path.a) * (part as f32 / 20.0)) {
                prop_assert!(clearance(&faces, along) > RADIUS - 0.02, "inside a wall at {along:?}");
            }
            if bumps > before.bumps {
                let touch = pose.at + facing * wanted.signum();
                let nearest = clearance(&faces, touch).min(clearance(&faces, pose.at));
                let blocked_at_once = path.length() == 0.0 && nearest < RADIUS + 0.5;
                prop_assert!(nearest < RADIUS + 0.02 || blocked_at_once, "stopped {nearest} from a wall");
            } else {
                prop_assert!((path.length() - wanted.abs()).abs() < 0.01);
            }
            for (sensor, &reading) in robot.sensors.iter().zip(solo.readings()) {
                let from = pose.at + facing * sensor.x + facing.left() * sensor.y;
                // A ray that grazes a wall's end may fall on either side of it.
                let truths = [-0.002, 0.0, 0.002].map(|slip| {
                    ray(&faces, from, f64::from(pose.heading + sensor.angle) + slip).min(sensor.range.into())
                });
                let (least, most) = (truths.into_iter().fold(f64::MAX, f64::min), truths.into_iter().fold(0.0, f64::max));
                prop_assert!((least - 0.6..most + 0.6).contains(&reading.into()), "{reading} for {truths:?}");
            }
        }
    }

    #[test]
    fn measures_agree_with_brute_force(seed: u64, kind in 0..6u8) {
        let (robot, rng) = (robot(), &mut Rng::seed_from_u64(seed));
        let course = Course::new(any_map(kind, rng), robot.diameter);
        let faces = course.map().walls.faces();
        let mut solo = Solo::new(&robot, Episode { seed, measures: true, ..Episode::new(&course, 40) });
        let (mut turns, mut distance, mut seconds) = (0, 0.0, 0.0);
        let mut least = clearance(&faces, course.map().start.at) - RADIUS;
        while !solo.is_over() {
            let (from, action) = (solo.outcome().pose.at, [0, 1, 3, 3, 4][rng.random_range(0..5)]);
            solo.act(Some(action));
            let (outcome, action) = (solo.outcome(), &robot.actions[action]);
            let path = (0..=200).map(|part| from + (outcome.pose.at - from) * (part as f32 / 200.0));
            least = path.map(|at| clearance(&faces, at) - RADIUS).fold(least, f32::min);
            least = if outcome.bumps > 0 { 0.0 } else { least };
            turns += u32::from(action.angle != 0.0);
            distance += (outcome.pose.at - from).length();
            seconds += action.distance.abs() / 200.0 + action.angle.abs() / 100.0 + 0.12;
            prop_assert_eq!(outcome.turns, turns);
            prop_assert!((outcome.distance - distance).abs() < 0.05 && (outcome.seconds - seconds).abs() < 0.001);
            prop_assert!((outcome.least_clearance.unwrap() - least).abs() < 0.01, "{outcome:?} for {least}");
        }
    }

    #[test]
    fn no_ray_leaks_at_a_corner(seed: u64, kind in 0..5u8) {
        let mut robot = robot();
        robot.sensors[0] = Sensor { x: 0.0, y: 0.0, range: 99_999.0, ..robot.sensors[0].clone() };
        let course = Course::new(any_map(kind, &mut Rng::seed_from_u64(seed)), robot.diameter);
        let at = course.map().start.at;
        for corner in course.map().walls.faces().iter().flat_map(|face| [face.a - at, face.b - at]) {
            let start = Pose { at, heading: corner.y.atan2(corner.x).to_degrees() };
            let solo = Solo::new(&robot, Episode { start, ..Episode::new(&course, 1) });
            prop_assert!(solo.readings()[0] < 12_000.0);
        }
    }
}

fn dead_end() -> Course {
    let drawing = formats::read_maz(" _____\n|R____|").unwrap();
    Course::new(Map { goal: None, ..drawing.place(186.0).unwrap().map }, 186.0)
}

#[test]
fn a_bump_stops_a_millimetre_short_and_the_robot_can_back_away() {
    let (robot, course) = (robot(), dead_end());
    let mut solo = Solo::new(&robot, Episode::new(&course, 100));
    assert_eq!(solo.readings()[..2], [840.0, 135.0]);
    for action in [Some(2), Some(0), None, Some(4), Some(4)] {
        solo.act(action);
    }
    let Outcome { pose, moves, bumps, collisions, .. } = solo.outcome();
    assert_eq!(pose, Pose { at: Point::new(1080.0 - RADIUS - 1.0, 180.0), heading: 180.0 });
    assert_eq!((moves, bumps, collisions), (5, 2, 2));
    solo.act(Some(0));
    assert_eq!((solo.outcome().pose.at.x, solo.outcome().bumps), (886.0, 2));
}

#[test]
fn a_collision_can_count_once_until_an_action_ends_clear() {
    let (robot, course) = (robot(), dead_end());
    let counts = |once| {
        let collisions = CollisionRules { once, stalls: false };
        let mut solo = Solo::new(&robot, Episode { collisions, ..Episode::new(&course, 100) });
        [Some(2), Some(0), None, Some(0), Some(1), Some(0), Some(0)].map(|action| {
            solo.act(action);
            solo.outcome().collisions
        })
    };
    assert_eq!(counts(false), [1, 2, 2, 3, 3, 4, 5]);
    assert_eq!(counts(true), [1, 1, 1, 1, 1, 2, 2]);
}

#[test]
fn a_stalling_robot_s_bump_ends_the_episode_unsolved_and_is_no_collision() {
    let robot = robot();
    let map = formats::read_maz(" _____\n|R____|").unwrap().place(186.0).unwrap().map;
    let course = Course::new(map, 186.0);
    let dash = |stalls| {
        let collisions = CollisionRules { once: false, stalls };
        let mut solo = Solo::new(&robot, Episode { collisions, ..Episode::new(&course, 100) });
        solo.act(Some(2));
        let Outcome { solved, bumps, collisions, .. } = solo.outcome();
        (solo.is_over(), solved, bumps, collisions)
    };
    assert_eq!(dash(false), (true, true, 1, 1));
    assert_eq!(dash(true), (true, false, 1, 0));
}

#[test]
fn penalties_and_patience_end_an_episode() {
    let (robot, course) = (robot(), dead_end());
    let moves = |episode| {
        let mut solo = Solo::new(&robot, episode);
        (0..1000).for_each(|_| solo.act(Some(2)));
        (solo.outcome().moves, solo.outcome().tiles)
    };
    let plain = Episode::new(&course, 100);
    assert_eq!(moves(plain), (100, 0));
    assert_eq!(moves(Episode { penalty: 3, ..plain }), (25, 0));
    assert_eq!(
        moves(Episode { patience: Some(Patience { moves: 10.0, per_tile: 3.0 }), ..plain }),
        (17, 2)
    );
}

#[test]
fn infrared_folds_back_and_noise_has_the_stated_spread() {
    let (mut robot, course) = (robot(), dead_end());
    robot.sensors[0].fold_back = 80.0;
    robot.sensors[1].noise = 0.03;
    let mut solo = Solo::new(&robot, Episode::new(&course, 5000));
    solo.act(Some(2));
    assert_eq!(solo.readings()[0], (6400.0_f32 / 34.0).round());
    let errors = (0..4000).map(|_| {
        solo.act(None);
        (solo.readings()[1] - 135.0).powi(2)
    });
    assert!(((errors.sum::<f32>() / 4000.0).sqrt() - 4.05).abs() < 0.15);
}

#[test]
#[should_panic(expected = "there is no action 5: the robot has 5")]
fn an_action_that_does_not_exist_is_no_wait() {
    Solo::new(&robot(), Episode::new(&dead_end(), 100)).act(Some(5));
}

#[test]
#[should_panic(expected = "must first take its readings")]
fn a_first_action_is_not_free() {
    let (robot, course, mut readings) = (robot(), dead_end(), [[0.0; LANES]; 3]);
    let mut fleet = Fleet::new(&robot, InstructionSet::best());
    fleet.start(0, &Episode::new(&course, 100));
    fleet.actions()[0] = 0;
    fleet.step(&mut readings);
}

#[test]
fn mismatch_bends_a_move_into_an_arc_and_sag_shortens_it() {
    let (mut robot, course) = (robot(), dead_end());
    robot.wheels = Some(Wheels { base: 150.0, top_speed: 400.0, tick: 50.0 });
    let (start, mut bends, mut lengths) = (course.map().start.at, Vec::new(), Vec::new());
    for seed in 0..400 {
        let faults = Faults { mismatch: 0.06, sag: 0.2, ..Faults::default() };
        let mut solo = Solo::new(&robot, Episode { seed, faults, ..Episode::new(&course, 9) });
        solo.act(Some(0));
        let Outcome { pose, distance, .. } = solo.outcome();
        let bend = (pose.heading + 180.0) % 360.0 - 180.0;
        assert!((pose.at - start - Point::direction(bend / 2.0) * distance).length() < 0.01);
        solo.act(Some(4));
        let turned = (pose.heading - solo.outcome().pose.heading).rem_euclid(360.0);
        assert!((turned / 90.0 - distance / 100.0).abs() < 1e-4, "sag shortens turns alike");
        bends.push(bend.to_radians() * 150.0 / distance);
        lengths.push(distance);
    }
    for (mut values, least, most) in [(bends, -0.06, 0.06), (lengths, 80.0, 100.0)] {
        values.sort_by(f32::total_cmp);
        for (place, share) in [(0, 0.0), (200, 0.5), (399, 1.0)] {
            assert!(((values[place] - least) / (most - least) - share).abs() < 0.06);
        }
    }
}
