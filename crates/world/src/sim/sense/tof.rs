//! Time of flight: the mean distance over a cone, weighted by the light that returns.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View};
use crate::robot::Sensor;
use crate::vector::{FAR, splat};

/// The widest slice of the cone that one ray stands for, in degrees.
const SLICE: f32 = 7.0;

pub(super) struct Tof;

impl Model for Tof {
    fn fan(sensor: &Sensor) -> Vec<f32> {
        let slices = (sensor.beam() / SLICE).ceil();
        let middle = |slice: u8| sensor.beam() * ((f32::from(slice) + 0.5) / slices - 0.5);
        (0..slices as u8).map(middle).collect()
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let zero = splat(simd, 0.0);
        let (mut nearest, mut light, mut sum) = (splat(simd, FAR), zero, zero);
        for (ray, probe) in view.probes.iter().enumerate() {
            let distance = view.distance(ray).max(0.01);
            let returned = view.normal(ray).dot(probe.way.get(simd)) / (distance * distance);
            let returned = distance.simd_lt(FAR).select(returned, zero);
            (light, sum) = (light + returned, sum + returned * distance);
            nearest = nearest.min(distance);
        }
        Sensed { reading: view.noisy(light.simd_gt(0.0), sum / light), nearest }
    }
}
