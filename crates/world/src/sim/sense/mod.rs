//! What the sensors read, in every lane, wherever a kernel has put the robots.
//!
//! Each kind of sensor is a [`Model`] in a file of its own. It asks for a fan of rays, which are cast
//! together with all others, and makes a reading of what they hit and of the walls nearby.

mod bumper;
mod cone;
mod lidar;
mod proximity;
mod ray;
mod sonar;
mod tof;
mod view;

use fearless_simd::prelude::*;

use super::{
    LANES, cells,
    group::{Field::*, Group, Look, SensorField},
    lines, noise,
    probe::Probe,
    shape::Shape,
    slack::SPARE,
};
use crate::geometry::Point;
use crate::robot::{Robot, Sampling, Sensor, SensorKind};
use crate::vector::{FAR, Floats, Mask, Pairs, Row, WIDTH, out_of_line, set_lanes, splat};
use view::View;

/// About as many probes as stay in the CPU's first cache.
const PROBES_AT_ONCE: usize = 32;

/// How one kind of sensor works.
trait Model {
    /// Whether it needs its rays where the walls are not on a grid.
    const CASTS_AMONG_LINES: bool = true;

    /// The directions of its rays, in degrees left of where it looks.
    fn fan(sensor: &Sensor) -> Vec<f32>;

    /// What it makes of them in each lane.
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S>;
}

/// Evaluates `$work` with `$model` as the [`Model`] of `$kind`.
macro_rules! with_model {
    ($kind:expr, $model:ident => $work:expr) => {
        with_model!($kind, $model => $work;
            Ray | Infrared: ray::Ray,
            Tof: tof::Tof,
            Sonar: sonar::Sonar,
            Lidar: lidar::Lidar,
            Bumper: bumper::Bumper,
            Proximity: proximity::Proximity)
    };
    ($kind:expr, $model:ident => $work:expr; $($($name:ident)|+: $type:ty),*) => {
        match $kind {
            $($(SensorKind::$name)|+ => {
                type $model = $type;
                $work
            })*
        }
    };
}

struct Sensed<S: Simd> {
    /// With its noise. Anything from the range up stands for nothing seen.
    reading: Floats<S>,
    /// The true distance of the nearest wall in view, for the robot's clearance.
    nearest: Floats<S>,
}

/// A sensor, with what would otherwise be worked out for every reading.
#[derive(Debug)]
struct Mount<'a> {
    sensor: &'a Sensor,
    number: usize,
    kind: SensorKind,
    aim: Point,
    /// The direction of its beam's left edge, from its aim.
    edge: Point,
    dropouts: f32,
    at: Point,
    /// The direction of each of its rays.
    rays: Vec<Point>,
    casts_among_lines: bool,
    /// With this much slack, no wall can be within the robot's clearance of it.
    safe_slack: f32,
}

/// Which sensors a step takes, besides that something must read them.
#[derive(Clone, Copy)]
pub(super) enum Due<'a> {
    /// All, and the others look as far as the robot's clearance.
    All,
    /// Those whose turn it is.
    InTurn(&'a [Sampling]),
}

/// All the sensors of a robot.
#[derive(Debug)]
pub(super) struct Sensors<'a> {
    mounts: Vec<Mount<'a>>,
    rays: usize,
    /// A bit for each that has noise.
    noisy: u64,
    clearance: f32,
    shape: Shape,
}

impl<'a> Sensors<'a> {
    pub fn new(robot: &'a Robot) -> Self {
        let (shape, clearance) = (Shape::of(robot), robot.clearance);
        let mount = |(number, sensor): (usize, &'a Sensor)| {
            let (kind, dropouts) = (sensor.kind(), sensor.dropouts());
            let at = shape.drawn_in(Point::new(sensor.x, sensor.y));
            let (fan, casts_among_lines) =
                with_model!(kind, M => (M::fan(sensor), M::CASTS_AMONG_LINES));
            let rays = Vec::from_iter(fan.iter().map(|off| Point::direction(sensor.angle + off)));
            let [aim, edge] = [sensor.angle, sensor.beam() / 2.0].map(Point::direction);
            let guards = clearance > 0.0 && sensor.measures_distance();
            let safe_slack = if guards { clearance + SPARE - shape.inset(at) } else { 0.0 };
            Mount {
                sensor,
                number,
                kind,
                aim,
                edge,
                dropouts,
                at,
                rays,
                casts_among_lines,
                safe_slack,
            }
        };
        let mounts = Vec::from_iter(robot.sensors.iter().enumerate().map(mount));
        let noisy = mounts.iter().map(|it| u64::from(it.sensor.noise > 0.0) << it.number).sum();
        Self { rays: mounts.iter().map(|it| it.rays.len()).sum(), mounts, noisy, clearance, shape }
    }

    /// The slack that spares all sensors a look at the walls nearby.
    pub fn safe_slack(&self) -> f32 {
        self.mounts.iter().map(|it| it.safe_slack).fold(bumper::TRAVEL + SPARE, f32::max)
    }

    /// How many probes [`Self::read`] needs for this many groups.
    pub fn probes(&self, groups: usize) -> usize {
        groups.min(self.groups_at_once()) * self.rays
    }

    fn groups_at_once(&self) -> usize {
        (PROBES_AT_ONCE / self.rays.max(1)).max(1)
    }

    /// Renews the `readings` that are due, in a row for each sensor, and sets each group's `Nearest`.
    /// It takes each lane's pose from `X`, `Y`, `FacingX` and `FacingY`, and its noise from this
    /// step's key.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        groups: &mut [Group<'_>],
        probes: &mut [Probe],
        readings: &mut [[f32; LANES]],
        due: Due<'_>,
    ) {
        for group in groups.iter_mut() {
            self.choose(simd, group, due);
        }
        // A step has drawn the first block for its motors.
        for block in usize::from(matches!(due, Due::All))..=self.mounts.len() / noise::CHANNELS {
            let sensors =
                (((1u128 << noise::CHANNELS) - 1) << (block * noise::CHANNELS) >> 1) as u64;
            for group in groups.iter_mut().filter(|it| it.reading & self.noisy & sensors != 0) {
                group.draw_noise(simd, block);
            }
        }
        let at_once = self.groups_at_once();
        for (batch, groups) in groups.chunks_mut(at_once).enumerate() {
            let mut used = 0;
            for (number, group) in groups.iter().enumerate() {
                used += self.aim(simd, (number, group), &mut probes[used..]);
            }
            cast(simd, groups, &mut probes[..used]);
            let mut probes = &probes[..used];
            for (place, group) in (batch * at_once..).zip(groups) {
                let mut nearest = splat(simd, FAR);
                for number in set_lanes(group.looking) {
                    let (mount, Look { lanes, read, .. }) =
                        (&self.mounts[number], group.looks[number]);
                    let own;
                    (own, probes) = probes.split_at(mount.rays.len());
                    let view =
                        View { simd, mount, shape: &self.shape, group, probes: own, lanes, read };
                    let held = &mut readings[number].as_chunks_mut::<WIDTH>().0[place];
                    nearest = nearest.min(match mount.kind {
                        SensorKind::Ray | SensorKind::Infrared => {
                            sense::<S, ray::Ray>(&view, held, due)
                        }
                        // Out of line, so that they don't slow a robot that has only rays.
                        kind => with_model!(kind, M => out_of_line(
                            simd,
                            #[inline(always)]
                            || sense::<S, M>(&view, held, due),
                        )),
                    });
                }
                group[Nearest].set(nearest);
            }
        }
    }

    /// Notes which sensors look in which lanes.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, group: &mut Group<'_>, due: Due<'_>) {
        let (mut looking, mut reading, zero) = (0, 0, splat(simd, 0.0));
        for mount in &self.mounts {
            let mut sight = group.sensors[mount.number][SensorField::Sight as usize].get(simd);
            if let Due::InTurn(samplings) = due {
                sight = is_due(samplings[mount.number], group[Moves].get(simd)).select(sight, zero);
            }
            let read = sight.simd_gt(0.0).to_bitmask() & group.in_use();
            let mut lanes = read;
            if matches!(due, Due::All) && read != group.in_use() {
                let is_near = group[Slack].get(simd).simd_lt(mount.safe_slack);
                sight = is_near.select(sight.max(self.clearance + SPARE), sight);
                lanes |= is_near.to_bitmask() & group.in_use();
            }
            group.looks[mount.number] = Look { sight: Row(sight.to_array()), lanes, read };
            looking |= u64::from(lanes != 0) << mount.number;
            reading |= u64::from(read != 0) << mount.number;
        }
        (group.looking, group.reading) = (looking, reading);
    }

    /// Aims a probe along each ray of those, and says how many that took.
    #[inline(always)]
    fn aim<S: Simd>(
        &self,
        simd: S,
        (number, group): (usize, &Group<'_>),
        probes: &mut [Probe],
    ) -> usize {
        let ((centre, facing), mut used) = (group.pose(simd), 0);
        for sensor in set_lanes(group.looking) {
            let (mount, look) = (&self.mounts[sensor], &group.looks[sensor]);
            let offset = facing.rotate(mount.at);
            let from = Pairs { x: centre.x + offset.x, y: centre.y + offset.y };
            let lanes =
                if mount.casts_among_lines { look.lanes } else { look.lanes & group.on_cells };
            for (probe, &way) in probes[used..].iter_mut().zip(&mount.rays) {
                probe.aim((number, lanes), from, facing.rotate(way), look.sight.get(simd));
            }
            used += mount.rays.len();
        }
        used
    }
}

#[inline(always)]
fn is_due<S: Simd>(Sampling { every, phase }: Sampling, ticks: Floats<S>) -> Mask<S> {
    if every == 1 {
        return ticks.simd_eq(ticks);
    }
    let past = ticks - (ticks / every as f32).floor() * every as f32;
    past.simd_eq(phase as f32) | ticks.simd_eq(0.0)
}

#[inline(always)]
fn cast<S: Simd>(simd: S, groups: &[Group<'_>], probes: &mut [Probe]) {
    let (mut thick, mut on_cells, mut on_lines) = (false, false, false);
    for group in groups {
        thick |= group.cells.any_thick(simd);
        on_cells |= group.on_cells != 0;
        on_lines |= group.on_lines != 0;
    }
    if thick {
        cells::cast::<S, true>(simd, groups, probes);
    } else if on_cells {
        cells::cast::<S, false>(simd, groups, probes);
    }
    if on_lines {
        lines::follow::<S, false>(simd, groups, probes);
    }
}

/// Renews the readings of one sensor in one group, and gives the nearest wall in its view.
#[inline(always)]
fn sense<S: Simd, M: Model>(
    view: &View<'_, S>,
    held: &mut [f32; WIDTH],
    due: Due<'_>,
) -> Floats<S> {
    let Sensed { reading, nearest } = M::sense(view.simd, view);
    if view.read != 0 {
        let mut reading = finish(view, reading);
        if let Due::InTurn(_) = due {
            let is_read = Mask::from_bitmask(view.simd, view.read);
            reading = is_read.select(reading, Row(*held).get(view.simd));
        }
        reading.store_array(held);
    }
    // What the other lanes' rays hit depends on their neighbours.
    Mask::from_bitmask(view.simd, view.lanes).select(nearest, splat(view.simd, FAR))
}

/// Loses some readings, and makes the rest whole numbers within the range.
#[inline(always)]
fn finish<S: Simd>(view: &View<'_, S>, reading: Floats<S>) -> Floats<S> {
    let View { simd, mount, group, .. } = *view;
    let range = splat(simd, mount.sensor.range);
    let mut reading = reading.min(range);
    if mount.dropouts > 0.0 {
        let draw = noise::uniform(group.noise_keys.get(simd), mount.number);
        reading =
            draw.simd_lt(view.own(SensorField::Dropouts) * mount.dropouts).select(range, reading);
    }
    reading.round_ties_even().abs()
}
