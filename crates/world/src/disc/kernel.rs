//! One action in every lane: turn, drive, sense, and keep the score.

use fearless_simd::prelude::*;

use super::{
    LANES,
    group::{Field::*, Group},
    noise,
    vector::{Bits, FAR, Floats, Pairs, WIDTH, direction, ones, splat},
};
use crate::{Action, Point, Robot, Sensor};

/// How far short of a wall a move stops, in mm.
const STOP_SHORT: f32 = 1.0;
/// A sensor sees this many times its range, so that noise can bring a farther wall under the cap.
const SIGHT: f32 = 1.25;

/// A robot, with what the kernel would otherwise work out at every step.
#[derive(Debug)]
pub(super) struct Body<'a> {
    robot: &'a Robot,
    /// The position and direction of each sensor.
    rays: Vec<(Point, Point)>,
    noisy_motors: bool,
}

impl<'a> Body<'a> {
    pub fn new(robot: &'a Robot) -> Self {
        let ray = |sensor: &Sensor| {
            // A sensor on the rim is drawn in a little, so that rounding can't put it behind a wall.
            let at = Point::new(sensor.x, sensor.y);
            let inward = ((robot.radius() - 0.1) / at.length()).min(1.0);
            (at * inward, Point::direction(sensor.angle))
        };
        let noisy_motors = robot.actions.iter().any(|action| action.noise > 0.0);
        Self { robot, rays: robot.sensors.iter().map(ray).collect(), noisy_motors }
    }

    /// Takes `actions`, writes the new readings, and gives the lanes whose episode is over.
    ///
    /// Each phase runs over all groups before the next starts, so that the CPU can overlap them.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        groups: &mut [Group<'_>],
        actions: &[u32; LANES],
        readings: &mut [[f32; LANES]],
    ) -> u64 {
        let actions = actions.as_chunks::<WIDTH>().0;
        for (group, actions) in groups.iter_mut().zip(actions) {
            self.turn(simd, group, Bits::load_array_ref(simd, actions));
        }
        for group in groups.iter_mut() {
            self.drive(simd, group);
        }
        for (sensor, readings) in readings.iter_mut().enumerate() {
            for (group, readings) in groups.iter_mut().zip(readings.as_chunks_mut::<WIDTH>().0) {
                self.sense(simd, group, sensor).store_array(readings);
            }
        }
        let mut over = 0;
        for (number, (group, actions)) in groups.iter_mut().zip(actions).enumerate() {
            over |=
                self.score(simd, group, Bits::load_array_ref(simd, actions)) << (number * WIDTH);
        }
        over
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
        let moves = group[Moves].get(simd) + 1.0;
        group[Moves].set(moves);
        if self.noisy_motors {
            let error = error(simd, group, noise::MOTORS, deviation);
            (distance, angle) = (distance * error, angle * error);
        }
        let heading = group[Heading].get(simd) + angle * group[TurnGain].get(simd);
        let heading = heading - (heading / 360.0).floor() * 360.0;
        let facing = direction(heading);
        distance *= group[DriveGain].get(simd);
        group[Heading].set(heading);
        group[FacingX].set(facing.x);
        group[FacingY].set(facing.y);
        group[Distance].set(distance);
    }

    #[inline(always)]
    fn drive<S: Simd>(&self, simd: S, group: &mut Group<'_>) {
        let (from, facing) = pose(simd, group);
        let (distance, radius) = (group[Distance].get(simd), self.robot.radius());
        let (backs, length) = (distance.simd_lt(0.0), distance.abs());
        let way =
            Pairs { x: backs.select(-facing.x, facing.x), y: backs.select(-facing.y, facing.y) };
        let moving = length.simd_gt(0.0);
        let mut free = match group.on_cells {
            0 => splat(simd, FAR),
            _ => group.cells.sweep(simd, from, way, radius, length),
        };
        if group.on_lines != 0 {
            let (mut lanes, rays, lengths) =
                (free.to_array(), Rays::of(from, way), length.to_array());
            for lane in ones(group.on_lines & moving.to_bitmask()) {
                if let (Some(lines), (from, way)) = (group.lines[lane], rays.lane(lane)) {
                    lanes[lane] = lines.sweep(simd, from, way, radius, lengths[lane]);
                }
            }
            free = Floats::load_array(simd, lanes);
        }
        let bumped = moving & free.simd_le(length);
        let to = from.moved(way, bumped.select((free - STOP_SHORT).max(0.0), length));
        group[X].set(to.x);
        group[Y].set(to.y);
        group[Bumped].set(bumped.select(splat(simd, 1.0), splat(simd, 0.0)));
        group[Nearest].set(splat(simd, FAR));
    }

    #[inline(always)]
    fn sense<S: Simd>(&self, simd: S, group: &mut Group<'_>, number: usize) -> Floats<S> {
        let (sensor, (mount, aim)) = (&self.robot.sensors[number], self.rays[number]);
        let (centre, facing) = pose(simd, group);
        let (offset, way) = (facing.rotate(mount), facing.rotate(aim));
        let (from, sight) =
            (Pairs { x: centre.x + offset.x, y: centre.y + offset.y }, SIGHT * sensor.range);
        let mut distance = match group.on_cells {
            0 => splat(simd, FAR),
            _ => group.cells.cast(simd, from, way, sight),
        };
        if group.on_lines != 0 {
            let (mut lanes, rays) = (distance.to_array(), Rays::of(from, way));
            for lane in ones(group.on_lines) {
                if let (Some(lines), (from, way)) = (group.lines[lane], rays.lane(lane)) {
                    lanes[lane] = lines.cast(simd, from, way, sight);
                }
            }
            distance = Floats::load_array(simd, lanes);
        }
        let seen = distance.simd_le(sight);
        let nearest = group[Nearest].get(simd);
        group[Nearest].set(seen.select(nearest.min(distance), nearest));
        if sensor.fold_back > 0.0 {
            distance =
                distance.max(splat(simd, sensor.fold_back * sensor.fold_back) / distance.max(0.01));
        }
        distance *= group.sensor_gains[number].get(simd);
        if sensor.noise > 0.0 {
            distance *= error(simd, group, number as u32 + 1, splat(simd, sensor.noise));
        }
        let range = splat(simd, sensor.range);
        seen.select(distance.min(range), range).round_ties_even().abs()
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
        if group.counts_tiles != 0 {
            count_tiles(simd, group, at);
        }
        let used = moves + collisions * group[Penalty].get(simd);
        let over = group[Solved].get(simd).simd_gt(0.0)
            | used.simd_ge(group[Limit].get(simd))
            | moves.simd_ge(group[Deadline].get(simd));
        over.to_bitmask()
    }
}

#[inline(always)]
fn count_tiles<S: Simd>(simd: S, group: &mut Group<'_>, at: Pairs<S>) {
    let (size, columns) = (group[TileSize].get(simd).max(1.0), group[TileColumns].get(simd));
    let column = ((at.x - group[TileLeft].get(simd)) / size).floor().min(columns - 1.0).max(0.0);
    let row = ((at.y - group[TileBottom].get(simd)) / size).floor();
    let tile = row.min(group[TileRows].get(simd) - 1.0).max(0.0) * columns + column;
    let entered = tile.simd_ne(group[Tile].get(simd)).to_bitmask() & group.counts_tiles;
    group[Tile].set(tile);
    for lane in ones(entered) {
        group.enter_tile(lane);
    }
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
fn error<S: Simd>(simd: S, group: &Group<'_>, channel: u32, deviation: Floats<S>) -> Floats<S> {
    let seed =
        [Bits::load_array_ref(simd, &group.seeds[0]), Bits::load_array_ref(simd, &group.seeds[1])];
    let normal = noise::normal(noise::key(seed, group[Moves].get(simd)), channel);
    (normal * deviation * group[Noise].get(simd) + 1.0).max(0.0)
}

/// The origins and directions of 16 rays, to be taken one at a time.
struct Rays([[f32; WIDTH]; 4]);

impl Rays {
    #[inline(always)]
    fn of<S: Simd>(from: Pairs<S>, way: Pairs<S>) -> Self {
        Self([from.x.to_array(), from.y.to_array(), way.x.to_array(), way.y.to_array()])
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> (Point, Point) {
        let [x, y, dx, dy] = &self.0;
        (Point::new(x[lane], y[lane]), Point::new(dx[lane], dy[lane]))
    }
}
