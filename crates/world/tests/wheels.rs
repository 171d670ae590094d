//! The wheeled kernel against plain kinematics and brute force.

mod common;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::*;

/// The outcome and the readings after each tick, where `wheels` gives the command for each.
fn roll(
    robot: &Robot,
    episode: Episode<'_>,
    mut wheels: impl FnMut(u32) -> [f32; 2],
) -> Vec<(Outcome, Vec<f32>)> {
    let (mut fleet, mut frames) = (WheeledFleet::new(robot, InstructionSet::best()), Vec::new());
    fleet.start(0, &episode);
    while fleet.running() != 0 {
        fleet.tick();
        frames.push((fleet.outcome(0), fleet.readings().iter().map(|row| row[0]).collect()));
        fleet.set_wheels(0, wheels(fleet.outcome(0).moves));
    }
    frames
}

/// A passage of 8 m, which the robot starts along.
fn passage(robot: &Robot) -> Course {
    let text = format!(" {}\n|R{}|\n1000", "_".repeat(15), "_".repeat(14));
    let map = formats::read_maz(&text).unwrap().place(robot.diameter).unwrap().map;
    Course::new(Map { goal: None, ..map }, robot.diameter)
}

fn eyebot() -> Robot {
    Robot::builtin("eyebot").unwrap()
}

#[test]
fn wheels_have_the_stated_gains_lag_and_dead_band() {
    let (robot, mut speeds, mut lags) = (eyebot(), Vec::new(), Vec::new());
    let course = passage(&robot);
    for seed in 0..300 {
        let episode = Episode { seed, ..Episode::new(&course, 30) };
        let frames = roll(&robot, episode, |_| [50.0; 2]);
        let (before, end) = (frames[29].0, frames[30].0);
        let speed = (end.distance - before.distance) / 0.05;
        speeds.push(speed / 200.0);
        lags.push(1000.0 * (end.seconds - end.distance / speed));
        assert_eq!((end.seconds, end.steering), (1.5, Some(0.0)));
        assert_eq!(roll(&robot, episode, |_| [7.9, f32::NAN])[30].0.distance, 0.0);
    }
    let span =
        |all: &[f32]| [f32::min, f32::max].map(|end| all.iter().copied().reduce(end).unwrap());
    let ([slowest, fastest], [least, most]) = (span(&speeds), span(&lags));
    assert!(
        (0.81..0.87).contains(&slowest) && (1.13..1.2).contains(&fastest),
        "{slowest} {fastest}"
    );
    assert!((59.0..68.0).contains(&least) && (145.0..155.0).contains(&most), "{least} {most}");
}

#[test]
fn unequal_wheels_drive_a_circle_to_the_slower_side() {
    let robot = eyebot();
    let course = passage(&robot);
    let frames = roll(&robot, Episode::new(&course, 200), |_| [0.0, 60.0]);
    // It turns about its left wheel.
    let start = frames[0].0.pose;
    let wheel = start.at + Point::direction(start.heading + 90.0) * 75.0;
    assert!(frames.iter().all(|(it, _)| ((it.pose.at - wheel).length() - 75.0).abs() < 0.2));
    assert!(frames[200].0.farthest > 149.0 && frames[200].0.steering == Some(30.0));
}

#[test]
fn readings_are_a_tick_old_and_slow_sensors_keep_theirs() {
    let text = "name = 'r'\ndiameter = 100\nclearance = 0\nwheels = { base = 80, top_speed = 400 }
        sensors = [
          { name = 'Ray', range = 9000 },
          { name = 'Slow', range = 9000, period = 120 },
          { name = 'A', kind = 'sonar', angle = 180, range = 9000, dropouts = 0 },
          { name = 'B', kind = 'sonar', angle = 180, range = 9000, dropouts = 0, period = 100 },
        ]";
    let robot: Robot = toml::from_str(text).unwrap();
    let course = passage(&robot);
    let frames = roll(&robot, Episode::new(&course, 12), |_| [80.0; 2]);
    for pair in frames.windows(2) {
        let (at, ahead) = (pair[0].0.pose.at, Point::direction(pair[0].0.pose.heading));
        let to_side = if ahead.y > 0.0 { 1000.0 - at.y } else { at.y } / ahead.y.abs();
        assert!((pair[1].1[0] - to_side.min((8000.0 - at.x) / ahead.x)).abs() < 1.0);
    }
    let changes = |sensor: usize| {
        Vec::from_iter(
            (2..=12).filter(|&tick| frames[tick].1[sensor] != frames[tick - 1].1[sensor]),
        )
    };
    assert_eq!(
        [1, 2, 3].map(changes),
        [[3, 6, 9, 12].into(), [3, 6, 9, 12].into(), vec![4, 7, 10]]
    );
}

#[test]
fn no_wall_is_entered_and_the_clearance_is_that_of_brute_force() {
    let (robot, rng, mut counts) = (eyebot(), &mut Rng::seed_from_u64(1), [0; 2]);
    for case in 0..240 {
        let course = Course::new(common::any_map(case % 6, rng), robot.diameter);
        let episode = Episode { seed: case.into(), measures: true, ..Episode::new(&course, 80) };
        let mut command = [0.0; 2];
        let frames = roll(&robot, episode, |tick| {
            if tick % 8 == 0 {
                command = [(); 2].map(|()| rng.random_range(-60.0..100.0));
            }
            command
        });
        let mut least = f32::MAX;
        for (outcome, _) in frames {
            let faces = course.map().walls.faces();
            let gaps = faces.iter().map(|face| face.distance_to(outcome.pose.at) - robot.radius());
            least = gaps.fold(least, f32::min);
            assert!(least > -0.1, "case {case} is {least} mm inside a wall");
            let expected = if outcome.bumps > 0 { 0.0 } else { least };
            let error = expected - outcome.least_clearance.unwrap();
            assert!(error.abs() < 0.1, "case {case} is off by {error}");
            counts[usize::from(outcome.bumps > 0)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}
