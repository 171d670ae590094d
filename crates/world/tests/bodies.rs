//! A rectangle's turns and moves against brute-force geometry, on every kind of wall.

mod common;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::*;

fn robot(axle: f32) -> Robot {
    let text = format!(
        r#"
        name = "box"
        body = {{ length = 85, width = 70, axle = {axle} }}
        clearance = 0
        sensors = [{{ name = "Bump", kind = "bumper", beam = 360 }}]
        actions = [
            {{ name = "Fwd", distance = 90 }},
            {{ name = "Dash", distance = 500 }},
            {{ name = "Back", distance = -40 }},
            {{ name = "Left", angle = 17 }},
            {{ name = "Right", angle = -50 }},
            {{ name = "Round", angle = 290 }},
        ]"#
    );
    let robot: Robot = toml::from_str(&text).unwrap();
    robot.check().unwrap();
    robot
}

/// The least distance from a wall to `outline` at `pose`; 0 if a wall is in it.
fn gap(faces: &[Segment], outline: Rect, pose: Pose) -> f32 {
    let (facing, Rect { min, max }) = (Point::direction(pose.heading), outline);
    let local =
        |at: Point| Point::new((at - pose.at).dot(facing), (at - pose.at).dot(facing.left()));
    let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
    let sides = [0, 1, 2, 3].map(|it| Segment { a: corners[it], b: corners[(it + 1) % 4] });
    let parts = |line: Segment, other: Segment| {
        let [a, b] = [other.a, other.b].map(|end| (line.b - line.a).left().dot(end - line.a));
        a * b < 0.0
    };
    let between = |face: Segment, side: Segment| {
        if outline.contains(face.a) || parts(face, side) && parts(side, face) {
            return 0.0;
        }
        let ways = [(face, side.a), (face, side.b), (side, face.a), (side, face.b)];
        ways.map(|(line, end)| line.distance_to(end)).into_iter().fold(f32::MAX, f32::min)
    };
    let faces = faces.iter().map(|face| Segment { a: local(face.a), b: local(face.b) });
    faces.flat_map(|face| sides.map(|side| between(face, side))).fold(f32::MAX, f32::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 90, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_rectangle_stops_just_before_a_wall_and_nowhere_else(seed: u64, kind in 0..6u8, axle in 0..=85u8) {
        let (robot, rng) = (robot(axle.into()), &mut Rng::seed_from_u64(seed));
        let (course, outline) = (Course::new(common::any_map(kind, rng), robot.diameter), robot.body.unwrap().outline());
        let all_faces = course.map().walls.faces();
        let mut least = gap(&all_faces, outline, course.map().start);
        let mut solo = Solo::new(&robot, Episode { measures: true, ..Episode::new(&course, 120) });
        while !solo.is_over() {
            let (before, number) = (solo.outcome(), rng.random_range(0..6));
            solo.act(Some(number));
            let (after, action, from) = (solo.outcome(), &robot.actions[number], before.pose);
            let faces = Vec::from_iter(all_faces.iter().copied().filter(|face| face.distance_to(from.at) < 700.0 + least));
            let turned = ((after.pose.heading - from.heading) * action.angle.signum() + 0.001).rem_euclid(360.0);
            let (done, wanted, short) = match action.angle {
                0.0 => ((after.pose.at - from.at).length(), action.distance.abs(), 1.0),
                angle => (turned, angle.abs(), robot.radius().recip().to_degrees()),
            };
            let pose = |amount: f32| Pose {
                at: from.at + Point::direction(from.heading) * (action.distance * amount / wanted),
                heading: from.heading + action.angle * amount / wanted,
            };
            for on_the_way in (0..=100).map(|part| pose(done * part as f32 / 100.0)) {
                prop_assert!(gap(&faces, outline.grown(-0.03), on_the_way) > 0.0, "a wall is in it at {on_the_way:?}");
                least = least.min(gap(&faces, outline, on_the_way));
            }
            if after.bumps > before.bumps {
                let beyond = (0..=50).map(|part| gap(&faces, outline, pose(done + short * part as f32 / 50.0)));
                prop_assert!(beyond.fold(f32::MAX, f32::min) < 0.05, "{} stopped early at {:?}", action.name, after.pose);
                least = 0.0;
            } else {
                prop_assert!((done - wanted).abs() < 0.01);
            }
            prop_assert!((after.least_clearance.unwrap() - least).abs() < 0.6, "{after:?} for {least}");
            let now = gap(&faces, outline, after.pose);
            prop_assert!((solo.readings()[0] == 0.0) == (now <= 1.5) || (now - 1.5).abs() < 0.01);
        }
    }

    #[test]
    fn a_bent_move_never_takes_a_rectangle_into_a_wall(seed: u64, kind in 0..6u8, axle in 0..=85u8) {
        let (robot, rng) = (robot(axle.into()), &mut Rng::seed_from_u64(seed));
        let course = Course::new(common::any_map(kind, rng), robot.diameter);
        let (faces, inner) = (course.map().walls.faces(), robot.body.unwrap().outline().grown(-0.03));
        let faults = Faults { mismatch: 0.1, ..Faults::default() };
        let mut solo = Solo::new(&robot, Episode { seed, faults, ..Episode::new(&course, 300) });
        while !solo.is_over() {
            solo.act(Some(rng.random_range(0..6)));
            prop_assert!(gap(&faces, inner, solo.outcome().pose) > 0.0);
        }
    }
}

#[test]
fn a_rectangle_on_wheels_enters_no_wall_and_has_the_clearance_of_brute_force() {
    let (rng, mut counts) = (&mut Rng::seed_from_u64(1), [0; 2]);
    for case in 0..240 {
        let wheels = Some(Wheels { base: 60.0, top_speed: 400.0, tick: 50.0 });
        let robot = Robot { wheels, ..robot(rng.random_range(20.0..65.0)) };
        let course = Course::new(common::any_map(case % 6, rng), robot.diameter);
        let (faces, outline) = (course.map().walls.faces(), robot.body.unwrap().outline());
        let (mut fleet, mut least) = (WheeledFleet::new(&robot, InstructionSet::best()), f32::MAX);
        fleet.start(0, &Episode { seed: case.into(), measures: true, ..Episode::new(&course, 80) });
        while fleet.running() != 0 {
            fleet.tick();
            let outcome = fleet.outcome(0);
            least = least.min(gap(&faces, outline, outcome.pose));
            assert!(
                gap(&faces, outline.grown(-0.1), outcome.pose) > 0.0,
                "case {case} is in a wall"
            );
            let expected = if outcome.bumps > 0 { 0.0 } else { least };
            let error = expected - outcome.least_clearance.unwrap();
            assert!(error.abs() < 0.1, "case {case} is off by {error}");
            counts[usize::from(outcome.bumps > 0)] += 1;
            if outcome.moves % 8 == 0 {
                fleet.set_wheels(0, [(); 2].map(|()| rng.random_range(-60.0..100.0)));
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}
