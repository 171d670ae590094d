//! A wall follower's route, against brute force and against a follower that really drives it.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::generate::{self, MazeKind};
use thigmo_world::{Course, Episode, Hand, Map, Point, Robot, Solo, WallRoute, formats};

const DIAMETER: f32 = 186.0;

fn plan(seed: u64) -> Map {
    generate::plan(DIAMETER, &mut Rng::seed_from_u64(seed))
}

fn place(text: &str) -> Map {
    formats::read(text.as_bytes(), &|_| unreachable!()).unwrap().place(DIAMETER).unwrap().map
}

/// A robot with a ray every 6 degrees, from its right front round to its left back, or the mirror
/// image of that. Its actions are a step, a turn towards its hand, and a turn away.
fn seer(hand: Hand) -> Robot {
    let rays = (-15..=25).map(|ray| {
        format!(
            "{{ name = 'R{}', angle = {}, range = 1000 }},",
            ray + 15,
            6.0 * ray as f32 * hand.sign()
        )
    });
    let (rays, turn) = (String::from_iter(rays), 15.0 * hand.sign());
    let text = format!(
        "name = 'seer'\ndiameter = {DIAMETER}\nclearance = 0\nsensors = [{rays}]\nactions = [
        {{ name = 'Go', distance = 30 }}, {{ name = 'To', angle = {turn} }}, {{ name = 'Off', angle = {} }}]",
        -turn
    );
    toml::from_str(&text).unwrap()
}

/// Whether a follower that keeps 130 mm from all that it sees gets to the goal.
fn arrives(robot: &Robot, episode: Episode<'_>) -> bool {
    let (mut solo, mut has_wall) = (Solo::new(robot, episode), false);
    let ends = |solo: &Solo<'_>| {
        let rays = robot.sensors.iter().zip(solo.readings());
        Vec::from_iter(rays.map(|(ray, &mm)| Point::direction(ray.angle) * mm))
    };
    while !solo.is_over() {
        let is_in_way =
            |end: &Point| end.x > 0.0 && (*end - Point::new(30.0, 0.0)).length() < 130.0;
        if ends(&solo).iter().any(is_in_way) {
            has_wall = true;
            solo.act(Some(2));
            continue;
        }
        solo.act(Some(0));
        let sees_wall = ends(&solo)[20..=29].iter().any(|end| end.length() < 170.0);
        has_wall |= ends(&solo)[20..].iter().any(|end| end.length() < 320.0);
        if has_wall && !sees_wall && !solo.is_over() {
            solo.act(Some(1));
        }
    }
    solo.outcome().solved
}

#[test]
fn a_route_keeps_its_wall_at_its_hand_and_comes_back() {
    for (seed, hand) in (0..6).zip([Hand::Left, Hand::Right].into_iter().cycle()) {
        let map = plan(seed);
        let route = WallRoute::new(&map, DIAMETER, hand).unwrap();
        let points = route.points();
        assert_eq!(points.first(), points.last());
        for &point in points {
            let gap = map.walls.clearance(point) - DIAMETER / 2.0;
            assert!((0.0..DIAMETER / 4.0).contains(&gap), "{gap} mm at {point}");
        }
        let area: f32 = points.windows(2).map(|pair| pair[0].left().dot(pair[1]) / 2.0).sum();
        assert!(-hand.sign() * area > 100.0 * DIAMETER * DIAMETER, "{area}");
    }
}

#[test]
fn a_route_takes_the_outer_wall_and_not_an_island() {
    let map = place(
        "position 1500 1500 0\n0 0 6000 0\n6000 0 6000 4000\n6000 4000 0 4000\n0 4000 0 0\n\
         2000 1500 2500 1500 400\n",
    );
    let length = WallRoute::new(&map, DIAMETER, Hand::Left).unwrap().length();
    assert!((length - (20_000.0 - 4.0 * DIAMETER)).abs() < 300.0, "{length}");
    let alone = place("position 0 0 45\n1000 1000 2000 1000\n");
    assert!(WallRoute::new(&alone, DIAMETER, Hand::Left).is_none());
}

#[test]
fn a_follower_drives_the_stretches_of_plans_and_mazes() {
    let rng = &mut Rng::seed_from_u64(1);
    let (mut solved, mut count) = (0, 0);
    for (seed, hand) in (0..8).zip([Hand::Left, Hand::Right].into_iter().cycle()) {
        let map = if seed < 6 { plan(seed) } else { generate::maze(MazeKind::Prim, 8, 360.0, rng) };
        let stretches = WallRoute::new(&map, DIAMETER, hand).unwrap().stretches(5000.0);
        let (robot, course) = (seer(hand), Course::new(map, DIAMETER));
        assert!(stretches.len() >= 10, "{} on map {seed}", stretches.len());
        for stretch in stretches.iter().step_by(stretches.len() / 10) {
            let start = stretch.varied_start(rng);
            assert!(course.map().walls.clearance(start.at) > DIAMETER / 2.0);
            assert!((2500.0..5200.0).contains(&stretch.length) && !stretch.goal.contains(start.at));
            let episode = Episode { start, goal: Some(stretch.goal), ..Episode::new(&course, 900) };
            (solved, count) = (solved + u32::from(arrives(&robot, episode)), count + 1);
        }
    }
    assert!(100 * solved >= 95 * count, "{solved} of {count}");
}

#[test]
fn a_plan_is_solved_with_either_hand_and_reads_back() {
    let mut solved = 0;
    for seed in 0..20 {
        let course = Course::new(plan(seed), DIAMETER);
        for hand in [Hand::Left, Hand::Right] {
            solved += u32::from(arrives(&seer(hand), Episode::new(&course, 3000)));
        }
        let (map, text) = (course.map(), formats::write_wld(course.map()));
        let placed =
            formats::read(text.as_bytes(), &|_| unreachable!()).unwrap().place(DIAMETER).unwrap();
        assert_eq!((&placed.map.walls, placed.map.start), (&map.walls, map.start));
        assert_eq!((placed.map.goal, placed.along_wall), (map.goal, Some(true)));
    }
    // So plain a follower now and then takes to a speck, and circles it.
    assert!(solved >= 36, "{solved} of 40");
    assert!(plan(1) == plan(1) && plan(1) != plan(2));
}

#[test]
fn the_smallest_and_the_largest_robot_get_plans() {
    for diameter in [5.0, 10_000.0] {
        let map = generate::plan(diameter, &mut Rng::seed_from_u64(1));
        assert!(map.walls.clearance(map.start.at) > diameter);
        assert!((20.0..100.0).contains(&(map.route / diameter)));
    }
}
