//! Each kind of sensor against a dense fan of plain rays, on every kind of wall.

mod common;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::*;

fn robot(sensor: &str) -> Robot {
    let text = format!(
        "name = 'probe'\ndiameter = 186\nclearance = 5\nsensors = [{{ name = 'S', {sensor} }}]\n\
         actions = [{{ name = 'Fwd', distance = 170, noise = 0.3 }}, \
         {{ name = 'Turn', angle = 67, noise = 0.4 }}]"
    );
    let robot: Robot = toml::from_str(&text).unwrap();
    robot.check().unwrap();
    robot
}

/// The walls as one sensor has them, with angles in degrees from its aim.
struct Scene {
    /// Each face's start and extent.
    faces: Vec<[f64; 4]>,
    sight: f64,
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    distance: f64,
    /// Of the angle of incidence.
    cosine: f64,
    /// The wall's line, as the point of it that is nearest to the sensor.
    line: [f64; 2],
}

impl Scene {
    fn new(faces: &[Segment], pose: Pose, sensor: &Sensor) -> Self {
        let facing = Point::direction(pose.heading);
        let from = pose.at + facing * sensor.x + facing.left() * sensor.y;
        let (sin, cos) = (f64::from(pose.heading) + f64::from(sensor.angle)).to_radians().sin_cos();
        let local = |point: Point| {
            let [x, y] = [point.x - from.x, point.y - from.y].map(f64::from);
            [x * cos + y * sin, y * cos - x * sin]
        };
        let near = faces.iter().filter(|face| face.distance_to(from) < 1.3 * sensor.range);
        let ends = near.map(|face| (local(face.a), local(face.b)));
        let faces = ends.map(|([ax, ay], [bx, by])| [ax, ay, bx - ax, by - ay]).collect();
        Self { faces, sight: 1.25 * f64::from(sensor.range) }
    }

    fn ray(&self, degrees: f64) -> Option<Hit> {
        let (dy, dx) = degrees.to_radians().sin_cos();
        let hit = |&[ax, ay, ex, ey]: &[f64; 4]| {
            let (across, height) = (dx * ey - dy * ex, ax * ey - ay * ex);
            let (distance, share) = (height / across, (ax * dy - ay * dx) / across);
            ((0.0..=self.sight).contains(&distance) && (0.0..=1.0).contains(&share)).then(|| {
                let squared = ex * ex + ey * ey;
                let line = [ey * height / squared, -ex * height / squared];
                Hit { distance, cosine: across.abs() / squared.sqrt(), line }
            })
        };
        self.faces.iter().filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Every hit in a beam, and whether it is where the view passes from one wall to another.
    fn sweep(&self, beam: f64) -> Vec<(Hit, bool)> {
        let same = |a: Option<Hit>, b: Option<Hit>| match a.zip(b) {
            Some((a, b)) => (a.line[0] - b.line[0]).hypot(a.line[1] - b.line[1]) < 0.05,
            None => a.is_none() && b.is_none(),
        };
        // A wall that is seen edge-on could slip between even steps, so each gets a ray of its own.
        let middles = self.faces.iter().map(|[x, y, ex, ey]| (y + ey / 2.0).atan2(x + ex / 2.0));
        let mut angles: Vec<_> =
            middles.map(f64::to_degrees).filter(|it| it.abs() < beam / 2.0).collect();
        angles.extend((0..=1500).map(|step| beam * (f64::from(step) / 1500.0 - 0.5)));
        angles.sort_by(f64::total_cmp);
        let rays: Vec<_> = angles.iter().map(|&angle| self.ray(angle)).collect();
        let mut hits: Vec<_> = rays.iter().flatten().map(|&hit| (hit, false)).collect();
        for (step, pair) in (0..).zip(rays.windows(2)).filter(|(_, it)| !same(it[0], it[1])) {
            for &side in pair {
                let mut ends = [angles[step], angles[step + 1]];
                let kept = usize::from(!same(side, pair[0]));
                for _ in 0..20 {
                    let middle = (ends[0] + ends[1]) / 2.0;
                    ends[if same(side, self.ray(middle)) { kept } else { 1 - kept }] = middle;
                }
                hits.extend(ends.into_iter().filter_map(|end| Some((self.ray(end)?, true))));
            }
        }
        hits
    }
}

fn least(distances: impl Iterator<Item = f64>) -> f64 {
    distances.fold(f64::MAX, f64::min)
}

/// Drives at random, and wants each reading between the values of `truth`, whose second argument is
/// a small angle: what is on the border of a beam may fall on either side of it.
fn agrees(seed: u64, kind: u8, sensor: &str, truth: impl Fn(&Scene, f64) -> f64) {
    let (robot, rng) = (robot(sensor), &mut Rng::seed_from_u64(seed));
    let mut map = common::any_map(kind, rng);
    if let (Walls::Grid(_), 0) = (&map.walls, seed % 3) {
        // In pieces, as files have them, whose joints are no corners.
        let halves = |wall: Wall| {
            let Segment { a, b } = wall.line;
            [a, b].map(|end| Wall { line: Segment { a: end, b: (a + b) * 0.5 }, ..wall })
        };
        map.walls = Walls::Lines(map.walls.to_lines().into_iter().flat_map(halves).collect());
    }
    let (faces, sensor) = (map.walls.faces(), &robot.sensors[0]);
    let course = Course::new(map, robot.diameter);
    let mut solo = Solo::new(&robot, Episode { seed, ..Episode::new(&course, 25) });
    while !solo.is_over() {
        solo.act(Some(rng.random_range(0..2)));
        let (pose, reading) = (solo.outcome().pose, f64::from(solo.readings()[0]));
        let scene = Scene::new(&faces, pose, sensor);
        let truths = [-0.01, 0.01].map(|slip| truth(&scene, slip).min(sensor.range.into()));
        let (low, high) = (truths[0].min(truths[1]), truths[0].max(truths[1]));
        assert!((low - 0.7..high + 0.7).contains(&reading), "{reading} for {truths:?} at {pose:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_sonar_reads_the_nearest_echo(seed: u64, kind in 0..6u8, beam in 5.0..120f64, limit in 5.0..60f64) {
        let sensor = format!("kind = 'sonar', x = 60, y = -20, angle = 30, range = 2500, beam = {beam}, echo_limit = {limit}, dropouts = 0");
        agrees(seed, kind, &sensor, |scene, slip| {
            let echoes = |&(hit, is_corner): &(Hit, bool)| is_corner || hit.cosine >= (limit + slip).to_radians().cos();
            least(scene.sweep(beam + slip).into_iter().filter(echoes).map(|(hit, _)| hit.distance))
        });
    }

    #[test]
    fn a_lidar_reads_the_nearest_point_of_its_sector(seed: u64, kind in 0..6u8, beam in prop_oneof![5.0..90f64, 90.0..360f64]) {
        let sensor = format!("kind = 'lidar', x = -30, angle = 100, range = 1000, beam = {beam}");
        agrees(seed, kind, &sensor, |scene, slip| least(scene.sweep(beam + slip).iter().map(|(hit, _)| hit.distance)));
    }

    #[test]
    fn a_lidar_is_blind_along_the_rays_that_end_too_near(seed: u64, kind in 0..6u8) {
        let sensor = "kind = 'lidar', x = 40, range = 1000, beam = 60, min_range = 150";
        agrees(seed, kind, sensor, |scene, slip| {
            let nearest = least(scene.sweep(60.0 + slip).iter().map(|(hit, _)| hit.distance));
            let rays = (-10..=10).filter_map(|step| scene.ray(3.0 * f64::from(step) + slip));
            if nearest >= 150.0 { nearest } else { least(rays.map(|hit| hit.distance).filter(|&mm| mm >= 150.0)) }
        });
    }

    #[test]
    fn time_of_flight_is_the_mean_by_returned_light(seed: u64, kind in 0..6u8) {
        agrees(seed, kind, "kind = 'tof', y = 50, angle = 90, range = 1200", |scene, slip| {
            let hits = [-9.375, -3.125, 3.125, 9.375].map(|degrees| scene.ray(degrees + slip));
            let sum = |power| hits.iter().flatten().map(|hit| hit.cosine * hit.distance.powi(power)).sum::<f64>();
            sum(-1) / sum(-2)
        });
    }

    #[test]
    fn proximity_is_the_distance_of_an_equally_bright_wall(seed: u64, kind in 0..6u8) {
        agrees(seed, kind, "kind = 'proximity', x = 80, range = 300", |scene, slip| {
            let hits = [-15.0, 0.0, 15.0].map(|degrees| scene.ray(degrees + slip));
            let light: f64 = hits.iter().flatten().map(|hit| hit.distance.powi(-2)).sum();
            ((1.0 + 2.0 * 15f64.to_radians().cos().powi(2)) / light).sqrt()
        });
    }
}

/// The robot 300 mm from the middle of one long wall, turned `heading` degrees from facing it.
fn before_a_wall(robot: &Robot, heading: f32, faults: Faults, seed: u64, count: usize) -> Vec<f32> {
    let line = Segment { a: Point::new(300.0, -9000.0), b: Point::new(300.0, 9000.0) };
    let (walls, start) = (Walls::Lines(vec![Wall { line, thickness: 0.0 }]), Pose::default());
    let map = Map {
        walls,
        start: Pose { heading, ..start },
        goal: None,
        route: 0.0,
        origin: Default::default(),
    };
    let course = Course::new(map, robot.diameter);
    let mut solo = Solo::new(robot, Episode { seed, faults, ..Episode::new(&course, 100_000) });
    let reading = |_| {
        solo.act(None);
        solo.readings()[0]
    };
    (0..count).map(reading).collect()
}

#[test]
fn the_echo_limit_is_drawn_for_each_episode() {
    let sonar = robot("kind = 'sonar', range = 1000, dropouts = 0");
    let heard = |incidence: f32, echo_limit| {
        let faults = Faults { echo_limit, ..Faults::default() };
        let episodes =
            (0..500).map(|seed| before_a_wall(&sonar, incidence + 15.0, faults, seed, 2));
        episodes.inspect(|two| assert_eq!(two[0], two[1])).filter(|two| two[0] < 1000.0).count()
    };
    assert_eq!([heard(19.9, None), heard(45.1, None), heard(11.0, Some([10.0; 2]))], [500, 0, 0]);
    assert!((365..435).contains(&heard(25.0, None)));
}

#[test]
fn dropouts_read_as_the_range_at_the_stated_rate() {
    let sonar = robot("kind = 'sonar', range = 1000");
    for (dropouts, lost) in [(0.0, 0..1), (1.0, 160..240), (5.0, 900..1100)] {
        let readings =
            before_a_wall(&sonar, 0.0, Faults { dropouts, ..Faults::default() }, 1, 10_000);
        assert!(readings.iter().all(|mm| [300.0, 1000.0].contains(mm)));
        assert!(lost.contains(&readings.iter().filter(|&&mm| mm == 1000.0).count()));
    }
}

#[test]
fn a_flawless_sensor_has_no_noise_bias_dropouts_or_echo_limit() {
    let sonar = robot("kind = 'sonar', range = 1000, noise = 0.1");
    let faults = Faults { sensor_bias: 0.2, flawless_sensor: Some(0), ..Faults::default() };
    assert_eq!(before_a_wall(&sonar, 75.0, faults, 1, 500), [600.0; 500]);
}

#[test]
fn proximity_noise_grows_with_the_square_of_the_distance() {
    for (range, share) in [(600, 0.2 / 4.0), (1200, 0.2 / 16.0)] {
        let sensor = robot(&format!("kind = 'proximity', range = {range}, noise = 0.2"));
        let readings = before_a_wall(&sensor, 0.0, Faults::default(), 1, 4000);
        let variance = readings.iter().map(|mm| (mm / 300.0 - 1.0).powi(2)).sum::<f32>() / 4000.0;
        assert!((variance.sqrt() / share - 1.0).abs() < 0.08, "{}", variance.sqrt());
    }
}

#[test]
fn a_bumper_is_pressed_by_a_wall_in_its_arc_until_the_robot_leaves() {
    let round = robot("kind = 'bumper', angle = 45, beam = 100");
    let body = Body { length: 150.0, width: 100.0, axle: 75.0 };
    let square = Robot { body: Some(body), diameter: body.turning_circle(), ..round.clone() };
    let line = Segment { a: Point::new(600.0, -900.0), b: Point::new(600.0, 900.0) };
    let walls = Walls::Lines(vec![Wall { line, thickness: 0.0 }]);
    let map =
        Map { walls, start: Pose::default(), goal: None, route: 0.0, origin: Default::default() };
    // Headed to the right of the wall's normal, it touches with its left.
    for (robot, heading, expected) in [
        (&round, 0.0, 0.0),
        (&round, -20.0, 0.0),
        (&round, 20.0, 9999.0),
        (&square, 0.0, 0.0),
        (&square, -20.0, 0.0),
        (&square, 20.0, 9999.0),
    ] {
        let start = Pose { at: Point::new(300.0, 300.0), heading };
        let faults = Faults { noise: 0.0, ..Faults::default() };
        let (mut robot, course) = (robot.clone(), Course::new(map.clone(), robot.diameter));
        robot.actions[1] = Action { distance: -10.0, ..robot.actions[0].clone() };
        let mut solo = Solo::new(&robot, Episode { start, faults, ..Episode::new(&course, 9) });
        let readings = [Some(0), Some(0), None, Some(1)].map(|action| {
            solo.act(action);
            solo.readings()[0]
        });
        assert_eq!(readings, [9999.0, expected, expected, 9999.0], "{heading}");
    }
}
