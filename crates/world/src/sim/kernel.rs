//! One action in every lane: turn, drive, sense, and keep the score.

use fearless_simd::prelude::*;

use super::{
    LANES, cells, clearance,
    group::{Field::*, Group},
    lines,
    noise::{self, CHANNELS},
    probe::Probe,
    progress::count_tiles,
};
use crate::vector::{Bits, FAR, Floats, Pairs, WIDTH, direction, splat};
use crate::{Action, Point, Robot, Sensor};

/// How far short of a wall a move stops, in mm.
const STOP_SHORT: f32 = 1.0;
/// A sensor sees this many times its range, so that noise can bring a farther wall under the cap.
const SIGHT: f32 = 1.25;

/// A robot, with what the kernel would otherwise work out at every step.
#[derive(Debug)]
pub(super) struct Kernel<'a> {
    robot: &'a Robot,
    /// The position, direction and sight of each sensor.
    rays: Vec<(Point, Point, f32)>,
    noisy: bool,
    /// The seconds that a mm and a degree take.
    slowness: [f32; 2],
    pub pause_seconds: f32,
    /// Whether any episode has asked for its clearance.
    pub measures: bool,
}

impl<'a> Kernel<'a> {
    pub fn new(robot: &'a Robot) -> Self {
        let ray = |sensor: &Sensor| {
            // A sensor on the rim is drawn in a little, so that rounding can't put it behind a wall.
            let at = Point::new(sensor.x, sensor.y);
            let inward = ((robot.radius() - 0.1) / at.length()).min(1.0);
            (at * inward, Point::direction(sensor.angle), SIGHT * sensor.range)
        };
        let noisy = robot.actions.iter().any(|action| action.noise > 0.0)
            || robot.sensors.iter().any(|sensor| sensor.noise > 0.0);
        Self {
            robot,
            rays: robot.sensors.iter().map(ray).collect(),
            noisy,
            slowness: [1.0 / robot.timing.speed, 1.0 / robot.timing.turn_rate],
            pause_seconds: robot.pause_seconds(),
            measures: false,
        }
    }

    /// Takes `actions`, writes the new readings, and gives the lanes whose episode is over.
    ///
    /// Each phase runs over all groups before the next starts, so that the CPU can overlap them.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        groups: &mut [Group<'_>],
        probes: &mut [Probe],
        actions: &[u32; LANES],
        readings: &mut [[f32; LANES]],
    ) -> u64 {
        let actions = actions.as_chunks::<WIDTH>().0;
        let on_cells = groups.iter().any(|group| group.on_cells != 0);
        let on_lines = groups.iter().any(|group| group.on_lines != 0);
        let mut thick = false;
        for group in groups.iter_mut() {
            thick |= group.cells.any_thick(simd);
            self.count_move(simd, group);
        }
        for group in groups.iter_mut().filter(|_| self.noisy) {
            draw_noise(simd, group);
        }
        for (group, actions) in groups.iter_mut().zip(actions) {
            self.turn(simd, group, Bits::load_array_ref(simd, actions));
        }

        let moves = &mut probes[..groups.len()];
        for (number, (group, probe)) in groups.iter_mut().zip(moves.iter_mut()).enumerate() {
            aim_move(simd, group, number, probe);
        }
        if thick {
            cells::sweep::<S, true>(simd, groups, moves);
        } else if on_cells {
            cells::sweep::<S, false>(simd, groups, moves);
        }
        if on_lines {
            lines::follow::<S, true>(simd, groups, moves);
        }

        let rays = self.rays.len();
        for (number, group) in groups.iter_mut().enumerate() {
            drive(simd, group, &moves[number]);
        }
        for (group, probe) in groups.iter_mut().zip(&*moves).filter(|_| self.measures) {
            clearance::measure(simd, group, probe);
        }
        let probes = &mut probes[..groups.len() * rays];
        for (number, (group, probes)) in
            groups.iter().zip(probes.chunks_exact_mut(rays)).enumerate()
        {
            let (centre, facing) = pose(simd, group);
            for (probe, &(mount, aim, sight)) in probes.iter_mut().zip(&self.rays) {
                let offset = facing.rotate(mount);
                let from = Pairs { x: centre.x + offset.x, y: centre.y + offset.y };
                probe.aim(number, from, facing.rotate(aim), splat(simd, sight));
            }
        }
        if thick {
            cells::cast::<S, true>(simd, groups, probes);
        } else if on_cells {
            cells::cast::<S, false>(simd, groups, probes);
        }
        if on_lines {
            lines::follow::<S, false>(simd, groups, probes);
        }

        for (number, (sensor, readings)) in self.robot.sensors.iter().zip(readings).enumerate() {
            let probes = probes.chunks_exact(rays).map(|probes| &probes[number]);
            for ((group, probe), readings) in
                groups.iter_mut().zip(probes).zip(readings.as_chunks_mut().0)
            {
                read(simd, group, number, sensor, probe).store_array(readings);
            }
        }
        if groups.iter().any(|group| group.counts_tiles != 0) {
            count_tiles(simd, groups);
        }
        let mut over = 0;
        for (number, (group, actions)) in groups.iter_mut().zip(actions).enumerate() {
            over |=
                self.score(simd, group, Bits::load_array_ref(simd, actions)) << (number * WIDTH);
        }
        over
    }

    #[inline(always)]
    fn count_move<S: Simd>(&self, simd: S, group: &mut Group<'_>) {
        let moves = group[Moves].get(simd) + 1.0;
        group[Moves].set(moves);
        if self.noisy {
            let seed = [
                Bits::load_array_ref(simd, &group.seeds[0]),
                Bits::load_array_ref(simd, &group.seeds[1]),
            ];
            group.noise_keys.set(noise::key(seed, moves));
        }
    }

    #[inline(always)]
    fn turn<S: Simd>(&self, simd: S, group: &mut Group<'_>, chosen: Bits<S>) {
        let [mut distance, mut angle, mut deviation] = [splat(simd, 0.0); 3];
        for (number, Action { distance: mm, angle: degrees, noise, .. }) in
            (0..).zip(&self.robot.actions)
        {
            let is_chosen = chosen.simd_eq(number);
            distance = is_chosen.select(splat(simd, *mm), distance);
            angle = is_chosen.select(splat(simd, *degrees), angle);
            deviation = is_chosen.select(splat(simd, *noise), deviation);
        }
        let seconds = distance.abs() * self.slowness[0] + angle.abs() * self.slowness[1];
        let (running, turns) = (group[Running].get(simd), group[Turns].get(simd));
        group[Running].set(running + seconds);
        group[Turns].set(angle.simd_eq(0.0).select(turns, turns + 1.0));
        let error = error(simd, group, noise::MOTORS, deviation);
        let heading = group[Heading].get(simd) + angle * error * group[TurnGain].get(simd);
        let distance = distance * error * group[DriveGain].get(simd);
        group[Heading].set(heading - (heading / 360.0).floor() * 360.0);
        group[Distance].set(distance);
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, group: &mut Group<'_>, chosen: Bits<S>) -> u64 {
        let (at, moves) = (pose(simd, group).0, group[Moves].get(simd));
        let bumped = group[Bumped].get(simd);
        let too_near = group[Nearest].get(simd).round_ties_even().simd_lt(self.robot.clearance)
            & chosen.simd_lt(self.robot.actions.len() as u32);
        let collisions = group[Collisions].get(simd) + too_near.select(splat(simd, 1.0), bumped);
        let bumps = group[Bumps].get(simd) + bumped;
        let (dx, dy) = (at.x - group[StartX].get(simd), at.y - group[StartY].get(simd));
        let farthest = group[FarthestSquared].get(simd).max(dx * dx + dy * dy);
        let in_goal = at.x.simd_ge(group[GoalLeft].get(simd))
            & at.x.simd_lt(group[GoalRight].get(simd))
            & at.y.simd_ge(group[GoalBottom].get(simd))
            & at.y.simd_lt(group[GoalTop].get(simd));
        let solved = in_goal.select(splat(simd, 1.0), group[Solved].get(simd));
        group[Collisions].set(collisions);
        group[Bumps].set(bumps);
        group[FarthestSquared].set(farthest);
        group[Solved].set(solved);
        let used = moves + collisions * group[Penalty].get(simd);
        let over = solved.simd_gt(0.0)
            | used.simd_ge(group[Limit].get(simd))
            | moves.simd_ge(group[Deadline].get(simd));
        over.to_bitmask()
    }
}

#[inline(always)]
fn draw_noise<S: Simd>(simd: S, group: &mut Group<'_>) {
    let key = group.noise_keys.get(simd);
    for (first, rows) in (0..).step_by(CHANNELS).zip(&mut group.draws) {
        for (row, draw) in rows.iter_mut().zip(noise::normals(key, first)) {
            row.set(draw);
        }
    }
}

#[inline(always)]
fn aim_move<S: Simd>(simd: S, group: &mut Group<'_>, number: usize, probe: &mut Probe) {
    let (facing, distance) = (direction(group[Heading].get(simd)), group[Distance].get(simd));
    group[FacingX].set(facing.x);
    group[FacingY].set(facing.y);
    let backs = distance.simd_lt(0.0);
    let way = Pairs { x: backs.select(-facing.x, facing.x), y: backs.select(-facing.y, facing.y) };
    probe.aim(number, pose(simd, group).0, way, distance.abs());
}

#[inline(always)]
fn drive<S: Simd>(simd: S, group: &mut Group<'_>, probe: &Probe) {
    let (free, length) = (probe.distance.get(simd), probe.limit.get(simd));
    let bumped = length.simd_gt(0.0) & free.simd_le(length);
    let length = bumped.select((free - STOP_SHORT).max(0.0), length);
    let (to, driven) =
        (probe.from.get(simd).moved(probe.way.get(simd), length), group[Driven].get(simd));
    group[Driven].set(driven + length);
    group[X].set(to.x);
    group[Y].set(to.y);
    group[Bumped].set(bumped.select(splat(simd, 1.0), splat(simd, 0.0)));
    group[Nearest].set(splat(simd, FAR));
}

#[inline(always)]
fn read<S: Simd>(
    simd: S,
    group: &mut Group<'_>,
    number: usize,
    sensor: &Sensor,
    probe: &Probe,
) -> Floats<S> {
    let mut distance = probe.distance.get(simd);
    let (seen, nearest) = (distance.simd_le(probe.limit.get(simd)), group[Nearest].get(simd));
    group[Nearest].set(seen.select(nearest.min(distance), nearest));
    if sensor.fold_back > 0.0 {
        distance =
            distance.max(splat(simd, sensor.fold_back * sensor.fold_back) / distance.max(0.01));
    }
    distance = distance
        * group.sensor_gains[number].get(simd)
        * error(simd, group, number + 1, splat(simd, sensor.noise));
    let range = splat(simd, sensor.range);
    seen.select(distance.min(range), range).round_ties_even().abs()
}

#[inline(always)]
fn pose<S: Simd>(simd: S, group: &Group<'_>) -> (Pairs<S>, Pairs<S>) {
    (
        Pairs { x: group[X].get(simd), y: group[Y].get(simd) },
        Pairs { x: group[FacingX].get(simd), y: group[FacingY].get(simd) },
    )
}

/// The factor by which `channel` errs at this move: about 1, and never below 0.
#[inline(always)]
fn error<S: Simd>(simd: S, group: &Group<'_>, channel: usize, deviation: Floats<S>) -> Floats<S> {
    let normal = group.draws[channel / CHANNELS][channel % CHANNELS].get(simd);
    (normal * deviation * group[Noise].get(simd) + 1.0).max(0.0)
}
