//! One ray, which may fold back.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View};
use crate::robot::Sensor;
use crate::vector::{FAR, splat};

pub(super) struct Ray;

impl Model for Ray {
    fn fan(_: &Sensor) -> Vec<f32> {
        vec![0.0]
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let (nearest, fold) = (view.distance(0), view.mount.sensor.fold_back);
        let mut distance = nearest;
        if fold > 0.0 {
            distance = distance.max(splat(simd, fold * fold) / distance.max(0.01));
        }
        Sensed { reading: view.noisy(nearest.simd_lt(FAR), distance), nearest }
    }
}
