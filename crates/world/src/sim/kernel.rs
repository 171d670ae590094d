//! One action in every lane: turn, drive, sense, and keep the score.

use fearless_simd::prelude::*;

use super::{
    LANES, cells, clearance,
    group::{Field::*, Group},
    lines, noise,
    probe::Probe,
    progress::count_tiles,
    rectangle,
    sense::{Due, Sensors},
    shape::Shape,
    slack::{self, SPARE},
};
use crate::robot::{Action, Robot};
use crate::vector::{Bits, Floats, WIDTH, direction, out_of_line, splat};

/// How far short of a wall a move stops, in mm.
const STOP_SHORT: f32 = 1.0;

/// A robot, with what the kernel would otherwise work out at every step.
#[derive(Debug)]
pub(super) struct Kernel<'a> {
    robot: &'a Robot,
    pub shape: Shape,
    pub sensors: Sensors<'a>,
    noisy: bool,
    /// The slack that spares a step its searches, if keeping track of it pays.
    safe_slack: Option<f32>,
    /// The seconds that a mm and a degree take.
    slowness: [f32; 2],
    pub pause_seconds: f32,
    /// Whether any episode has asked for its clearance.
    pub measures: bool,
    /// Whether any episode has motors that differ.
    pub bends: bool,
}

impl<'a> Kernel<'a> {
    pub fn new(robot: &'a Robot) -> Self {
        let noisy = robot.actions.iter().any(|action| action.noise > 0.0)
            || robot.sensors.iter().any(|sensor| sensor.noise > 0.0 || sensor.dropouts() > 0.0);
        let (shape, sensors) = (Shape::of(robot), Sensors::new(robot));
        let turn = robot.actions.iter().map(|action| action.angle.abs()).fold(0.0, f32::max);
        let swing = shape.rectangle.map_or(0.0, |_| 1.1 * turn.to_radians() * shape.radius + SPARE);
        let pays = shape.rectangle.is_some() || robot.senses_small_things();
        Self {
            robot,
            shape,
            safe_slack: pays.then(|| sensors.safe_slack().max(swing)),
            sensors,
            noisy,
            slowness: [1.0 / robot.timing.speed, 1.0 / robot.timing.turn_rate],
            pause_seconds: robot.pause_seconds(),
            measures: false,
            bends: false,
        }
    }

    /// How many probes a step of this many groups needs.
    pub fn probes(&self, groups: usize) -> usize {
        self.sensors.probes(groups).max(groups)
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
        for group in groups.iter_mut() {
            let moves = group[Moves].get(simd) + 1.0;
            group[Moves].set(moves);
            group[Bumped].set(splat(simd, 0.0));
            if self.noisy {
                group.key_noise(simd);
            }
        }
        for group in groups.iter_mut().filter(|_| self.noisy) {
            group.draw_noise(simd, 0);
        }
        for (group, actions) in groups.iter_mut().zip(actions) {
            let angle = self.command(simd, group, Bits::load_array_ref(simd, actions));
            let heading = self.turned(simd, group, angle);
            group[Heading].set(heading);
        }
        self.drive(simd, groups, &mut probes[..groups.len()]);
        if let Some(need) = self.safe_slack {
            let probes = &mut probes[..groups.len()];
            out_of_line(
                simd,
                #[inline(always)]
                || slack::renew(simd, self.shape, groups, probes, (need, false)),
            );
        }
        self.sensors.read(simd, groups, probes, readings, Due::All);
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

    /// Sets the `Distance` of each lane's action, and gives the angle to turn before it.
    #[inline(always)]
    fn command<S: Simd>(&self, simd: S, group: &mut Group<'_>, chosen: Bits<S>) -> Floats<S> {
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
        let error = group.error(simd, noise::MOTORS, deviation);
        let angle = angle * error * group[TurnGain].get(simd);
        let distance = distance * error * group[DriveGain].get(simd);
        group[Distance].set(distance);
        // A bent move follows the chord of its arc: half the bend comes before it, and half after.
        if self.bends { angle + distance * group[Bend].get(simd) * 0.5 } else { angle }
    }

    /// Each lane's heading after it has turned by `angle`, or as far as the walls allow.
    #[inline(always)]
    pub fn turned<S: Simd>(
        &self,
        simd: S,
        group: &mut Group<'_>,
        mut angle: Floats<S>,
    ) -> Floats<S> {
        if self.shape.rectangle.is_some() {
            angle = out_of_line(
                simd,
                #[inline(always)]
                || rectangle::turn(simd, self.shape, group, angle, (STOP_SHORT, self.measures)),
            );
        }
        let heading = group[Heading].get(simd) + angle;
        heading - (heading / 360.0).floor() * 360.0
    }

    /// Drives each lane's `Distance`, or as far as the walls allow.
    #[inline(always)]
    pub fn drive<S: Simd>(&self, simd: S, groups: &mut [Group<'_>], moves: &mut [Probe]) {
        for (number, (group, probe)) in groups.iter_mut().zip(moves.iter_mut()).enumerate() {
            let (facing, distance) =
                (direction(group[Heading].get(simd)), group[Distance].get(simd));
            group.face(facing);
            let way = facing.negated_where(distance.simd_lt(0.0));
            let tight = slack::spend(simd, group, distance.abs(), splat(simd, 0.0));
            probe.aim((number, tight), group.pose(simd).0, way, distance.abs());
        }
        if self.shape.rectangle.is_none() {
            sweep_discs(simd, groups, moves);
        }
        if self.bends || self.measures || self.shape.rectangle.is_some() {
            return out_of_line(
                simd,
                #[inline(always)]
                || self.advance_with_extras(simd, groups, moves),
            );
        }
        for (group, probe) in groups.iter_mut().zip(moves) {
            advance(simd, group, probe);
        }
    }

    /// [`advance`] for a rectangle, for motors that differ, or where the clearance is measured.
    #[inline(always)]
    fn advance_with_extras<S: Simd>(&self, simd: S, groups: &mut [Group<'_>], moves: &mut [Probe]) {
        for (group, probe) in groups.iter_mut().zip(moves) {
            if self.shape.rectangle.is_some() && (probe.lanes != 0 || self.measures) {
                let lanes = probe.lanes;
                probe.distance.set(out_of_line(
                    simd,
                    #[inline(always)]
                    || rectangle::free_ways(simd, self.shape, group, lanes, self.measures),
                ));
            }
            let length = advance(simd, group, probe);
            if self.bends {
                let (distance, bend) = (group[Distance].get(simd), group[Bend].get(simd));
                let rest = (length.copysign(distance) - distance * 0.5) * bend;
                let (before, after) = (group[Heading].get(simd), self.turned(simd, group, rest));
                // A lane that doesn't bend must get the same bits as in a fleet where none does.
                let heading = bend.simd_eq(0.0).select(before, after);
                group[Heading].set(heading);
                group.face(direction(heading));
            }
            if self.measures {
                clearance::note_bumps(simd, group);
            }
            if self.measures && self.shape.rectangle.is_none() {
                clearance::measure_disc(simd, group, probe);
            }
        }
    }

    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, group: &mut Group<'_>, chosen: Bits<S>) -> u64 {
        let (at, moves) = (group.pose(simd).0, group[Moves].get(simd));
        let bumped = group[Bumped].get(simd);
        let acted = chosen.simd_lt(self.robot.actions.len() as u32);
        let too_near = group[Nearest].get(simd).round_ties_even().simd_lt(self.robot.clearance);
        let collides = (too_near & acted).select(splat(simd, 1.0), bumped);
        let (stalled, counted) = (bumped * group[Stalls].get(simd), group[Counted].get(simd));
        let collisions = group[Collisions].get(simd) + (collides - counted - stalled).max(0.0);
        let counted = acted.select(collides * group[CountsOnce].get(simd), counted);
        let bumps = group[Bumps].get(simd) + bumped;
        let (dx, dy) = (at.x - group[StartX].get(simd), at.y - group[StartY].get(simd));
        let farthest = group[FarthestSquared].get(simd).max(dx * dx + dy * dy);
        let in_goal = at.x.simd_ge(group[GoalLeft].get(simd))
            & at.x.simd_lt(group[GoalRight].get(simd))
            & at.y.simd_ge(group[GoalBottom].get(simd))
            & at.y.simd_lt(group[GoalTop].get(simd));
        let solved = in_goal.select(splat(simd, 1.0), group[Solved].get(simd));
        let solved = (solved - stalled).max(0.0);
        group[Counted].set(counted);
        group[Collisions].set(collisions);
        group[Bumps].set(bumps);
        group[FarthestSquared].set(farthest);
        group[Solved].set(solved);
        let used = moves + collisions * group[Penalty].get(simd);
        let over = (solved + stalled).simd_gt(0.0)
            | used.simd_ge(group[Limit].get(simd))
            | moves.simd_ge(group[Deadline].get(simd));
        over.to_bitmask()
    }
}

#[inline(always)]
fn sweep_discs<S: Simd>(simd: S, groups: &[Group<'_>], moves: &mut [Probe]) {
    let mut thick = false;
    for group in groups {
        thick |= group.cells.any_thick(simd);
    }
    if thick {
        cells::sweep::<S, true>(simd, groups, moves);
    } else if groups.iter().any(|group| group.on_cells != 0) {
        cells::sweep::<S, false>(simd, groups, moves);
    }
    if groups.iter().any(|group| group.on_lines != 0) {
        lines::follow::<S, true>(simd, groups, moves);
    }
}

/// Moves each lane along the way that `probe` has followed, and gives how far.
#[inline(always)]
fn advance<S: Simd>(simd: S, group: &mut Group<'_>, probe: &Probe) -> Floats<S> {
    let (free, length) = (probe.distance.get(simd), probe.limit.get(simd));
    let bumped = length.simd_gt(0.0) & free.simd_le(length);
    let length = bumped.select((free - STOP_SHORT).max(0.0), length);
    let (to, driven) =
        (probe.from.get(simd).moved(probe.way.get(simd), length), group[Driven].get(simd));
    let bumped = bumped.select(splat(simd, 1.0), group[Bumped].get(simd));
    group[Driven].set(driven + length);
    group[X].set(to.x);
    group[Y].set(to.y);
    group[Bumped].set(bumped);
    length
}
