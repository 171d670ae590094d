//! Reflected infrared light, given as the distance of a facing wall that would be as bright.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View};
use crate::robot::Sensor;
use crate::sim::group::SensorField::Gain;
use crate::vector::{FAR, splat};

pub(super) struct Proximity;

impl Model for Proximity {
    fn fan(sensor: &Sensor) -> Vec<f32> {
        vec![sensor.beam() / 2.0, 0.0, -sensor.beam() / 2.0]
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let (sensor, slant) = (view.mount.sensor, view.mount.edge.x);
        let (mut nearest, mut light) = (splat(simd, FAR), splat(simd, 0.0));
        for ray in 0..view.probes.len() {
            let distance = view.distance(ray).max(0.01);
            light += splat(simd, 1.0) / (distance * distance);
            nearest = nearest.min(distance);
        }
        // A facing wall at the full range has a brightness of 1. The noise is in the light, so it
        // matters more the less there is.
        let brightness = light * (sensor.range * sensor.range / (1.0 + 2.0 * slant * slant));
        let brightness = (brightness + view.noise() * 2.0).max(1e-6);
        Sensed { reading: view.own(Gain) * sensor.range / brightness.sqrt(), nearest }
    }
}
