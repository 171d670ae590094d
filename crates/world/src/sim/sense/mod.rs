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

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    LANES, cells,
    group::{Field::*, Group, SensorField},
    lines, noise,
    probe::Probe,
    shape::Shape,
};
use crate::geometry::Point;
use crate::robot::{Robot, Sensor, SensorKind};
use crate::vector::{FAR, Floats, Pairs, WIDTH, out_of_line, splat};
use view::View;

/// A sensor sees this many times its range, so that noise can bring a farther wall under the cap.
const SIGHT: f32 = 1.25;
/// About as many probes as stay in the CPU's first cache.
const PROBES_AT_ONCE: usize = 32;

/// How one kind of sensor works.
trait Model {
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
    /// Its places among the rays.
    rays: Range<usize>,
}

/// All the sensors of a robot.
#[derive(Debug)]
pub(super) struct Sensors<'a> {
    mounts: Vec<Mount<'a>>,
    /// The position, direction and sight of each ray.
    rays: Vec<(Point, Point, f32)>,
    shape: Shape,
}

impl<'a> Sensors<'a> {
    pub fn new(robot: &'a Robot) -> Self {
        Self::of(robot, 0..robot.sensors.len())
    }

    /// Only those with these `numbers`.
    pub fn of(robot: &'a Robot, numbers: Range<usize>) -> Self {
        let (shape, mut rays) = (Shape::of(robot), Vec::new());
        let mount = |(number, sensor): (usize, &'a Sensor)| {
            let (kind, first) = (sensor.kind(), rays.len());
            let at = shape.drawn_in(Point::new(sensor.x, sensor.y));
            let ray = |off: f32| (at, Point::direction(sensor.angle + off), SIGHT * sensor.range);
            rays.extend(with_model!(kind, M => M::fan(sensor)).into_iter().map(ray));
            let [aim, edge] = [sensor.angle, sensor.beam() / 2.0].map(Point::direction);
            let (dropouts, rays) = (sensor.dropouts(), first..rays.len());
            Mount { sensor, number, kind, aim, edge, dropouts, rays }
        };
        let mounts = numbers.clone().zip(&robot.sensors[numbers]).map(mount).collect();
        Self { mounts, rays, shape }
    }

    /// How many probes [`Self::read`] needs for this many groups.
    pub fn probes(&self, groups: usize) -> usize {
        groups.min(self.groups_at_once()) * self.rays.len()
    }

    fn groups_at_once(&self) -> usize {
        (PROBES_AT_ONCE / self.rays.len().max(1)).max(1)
    }

    /// Writes a row of `readings` for each sensor, and each group's `Nearest`. It takes each lane's
    /// pose from `X`, `Y`, `FacingX` and `FacingY`, and its noise from this step's draws.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        groups: &mut [Group<'_>],
        probes: &mut [Probe],
        readings: &mut [[f32; LANES]],
    ) {
        let (rays, at_once) = (self.rays.len(), self.groups_at_once());
        for (batch, groups) in groups.chunks_mut(at_once).enumerate() {
            let probes = &mut probes[..groups.len() * rays];
            self.cast(simd, groups, probes);
            for (mount, readings) in self.mounts.iter().zip(&mut *readings) {
                let readings = &mut readings.as_chunks_mut::<WIDTH>().0[batch * at_once..];
                match mount.kind {
                    SensorKind::Ray | SensorKind::Infrared => {
                        self.sense::<S, ray::Ray>(simd, mount, groups, probes, readings);
                    }
                    // Out of line, so that they don't slow a robot that has only rays.
                    kind => with_model!(kind, M => out_of_line(
                        simd,
                        #[inline(always)]
                        || self.sense::<S, M>(simd, mount, groups, probes, readings),
                    )),
                }
            }
        }
    }

    #[inline(always)]
    fn sense<S: Simd, M: Model>(
        &self,
        simd: S,
        mount: &Mount<'_>,
        groups: &mut [Group<'_>],
        probes: &[Probe],
        readings: &mut [[f32; WIDTH]],
    ) {
        for (number, (group, readings)) in groups.iter_mut().zip(readings).enumerate() {
            let probes = &probes[number * self.rays.len()..][mount.rays.clone()];
            let view = View { simd, mount, shape: &self.shape, group, probes };
            let Sensed { reading, nearest } = M::sense(simd, &view);
            finish(&view, reading).store_array(readings);
            let nearest = group[Nearest].get(simd).min(nearest);
            group[Nearest].set(nearest);
        }
    }

    #[inline(always)]
    fn cast<S: Simd>(&self, simd: S, groups: &mut [Group<'_>], probes: &mut [Probe]) {
        let (mut thick, mut on_cells, mut on_lines) = (false, false, false);
        for (number, group) in groups.iter_mut().enumerate() {
            thick |= group.cells.any_thick(simd);
            on_cells |= group.on_cells != 0;
            on_lines |= group.on_lines != 0;
            group[Nearest].set(splat(simd, FAR));
            let (centre, facing) = group.pose(simd);
            let probes = &mut probes[number * self.rays.len()..];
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
    }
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
