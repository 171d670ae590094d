//! What a sensor's model has to go by.

use fearless_simd::prelude::*;

use super::Mount;
use crate::sim::{
    group::{Group, SensorField},
    probe::Probe,
    shape::Shape,
};
use crate::vector::{FAR, Floats, Mask, Pairs, ones, splat};

/// One sensor in the lanes of one group, with its rays cast.
pub(super) struct View<'a, S: Simd> {
    pub simd: S,
    pub mount: &'a Mount<'a>,
    pub shape: &'a Shape,
    pub group: &'a Group<'a>,
    /// One for each ray of its fan.
    pub probes: &'a [Probe],
    /// A bit for each lane that needs the nearest wall in view, and for each that also needs a reading.
    pub lanes: u64,
    pub read: u64,
}

impl<S: Simd> View<'_, S> {
    /// The distance to the wall that a ray hit; [`FAR`] if there is none in sight.
    #[inline(always)]
    pub fn distance(&self, ray: usize) -> Floats<S> {
        let (probe, simd) = (&self.probes[ray], self.simd);
        let distance = probe.distance.get(simd);
        distance.simd_le(probe.limit.get(simd)).select(distance, splat(simd, FAR))
    }

    /// The normal of the wall that a ray hit, pointing away from the sensor.
    #[inline(always)]
    pub fn normal(&self, ray: usize) -> Pairs<S> {
        let (&Self { simd, group, .. }, probe) = (self, &self.probes[ray]);
        let (way, distance) = (probe.way.get(simd), self.distance(ray));
        let hit = probe.from.get(simd).moved(way, distance);
        let mut normal = group.cells.normal_at(simd, hit);
        let among_lines = self.lanes & group.on_lines & distance.simd_lt(FAR).to_bitmask();
        if among_lines != 0 {
            let (hits, mut normals) = (hit.rows(), normal.rows());
            for lane in ones(among_lines) {
                let Some(course) = group.courses[lane] else { continue };
                normals.set_lane(lane, course.nearby().normal_at(simd, hits.lane(lane)));
            }
            normal = normals.get(simd);
        }
        normal.negated_where(normal.dot(way).simd_lt(0.0))
    }

    /// One of the sensor's figures in each lane's episode.
    #[inline(always)]
    pub fn own(&self, field: SensorField) -> Floats<S> {
        self.group.sensors[self.mount.number][field as usize].get(self.simd)
    }

    /// A normal draw, times the sensor's noise.
    #[inline(always)]
    pub fn noise(&self) -> Floats<S> {
        let Mount { number, sensor, .. } = *self.mount;
        self.group.draw(self.simd, number + 1) * sensor.noise * self.own(SensorField::Noise)
    }

    /// `distance` with the sensor's bias and noise where it is `seen`, and [`FAR`] elsewhere.
    #[inline(always)]
    pub fn noisy(&self, seen: Mask<S>, distance: Floats<S>) -> Floats<S> {
        let error = (self.noise() + 1.0).max(0.0);
        seen.select(distance * self.own(SensorField::Gain) * error, splat(self.simd, FAR))
    }
}
