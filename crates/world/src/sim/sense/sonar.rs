//! The nearest echo in a cone.
//!
//! A wall that gives no echo still hides what is behind it. Only two walls can hide something
//! that would otherwise be the nearest echo: those that the cone's edges hit, where they recede
//! into the cone. Any other wall in view has a corner or a foot in the cone, which echoes from
//! nearer than all that the wall hides. So those two become screens, and no echo needs its own ray.

use fearless_simd::prelude::*;

use super::{Model, Sensed, View, cone};
use crate::robot::Sensor;
use crate::sim::group::SensorField::EchoCosine;
use crate::vector::{FAR, Pairs, splat};

/// A screen lies this far behind its wall, in mm, so that it doesn't hide the wall's own corners.
const SETBACK: f32 = 0.25;

pub(super) struct Sonar;

impl Model for Sonar {
    fn fan(sensor: &Sensor) -> Vec<f32> {
        vec![sensor.beam() / 2.0, -sensor.beam() / 2.0]
    }

    #[inline(always)]
    fn sense<S: Simd>(simd: S, view: &View<'_, S>) -> Sensed<S> {
        let (far, sight) = (splat(simd, FAR), view.probes[0].limit.get(simd));
        let least_cosine = view.own(EchoCosine);
        let (mut echo, mut nearest, mut reach) = (far, far, sight);
        let mut screens = [(Pairs { x: far, y: far }, far); 2];
        for (ray, outward) in [(0, 1.0), (1, -1.0)] {
            let (way, distance, normal) =
                (view.probes[ray].way.get(simd), view.distance(ray), view.normal(ray));
            let cosine = normal.dot(way);
            echo = cosine.simd_ge(least_cosine).select(echo.min(distance), echo);
            nearest = nearest.min(distance);

            let recedes = (way.cross(normal) * outward).simd_gt(0.0) & distance.simd_lt(FAR);
            let depth = recedes.select(distance * cosine + SETBACK, far);
            screens[ray] = (normal, depth);
            // Nothing in view is farther than where the screen meets the other edge.
            let across = normal.dot(view.probes[1 - ray].way.get(simd));
            reach = reach.min(depth / across.max(1e-9));
        }
        let inside = cone::nearest(view, &screens, reach.min(echo));
        let echo = echo.min(inside);
        let (seen, nearest) = (echo.simd_le(sight), nearest.min(inside));
        Sensed { reading: view.noisy(seen, echo), nearest }
    }
}
