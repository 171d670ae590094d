//! One tick in every lane: sense, roll, and keep the score.

use fearless_simd::prelude::*;

use super::WheeledFleet;
use crate::sim::{
    Fleet, LANES, clearance,
    group::Field::*,
    progress::count_tiles,
    sense::Due,
    slack::{self, SPARE},
};
use crate::vector::{Bits, WIDTH, direction, splat};

impl WheeledFleet<'_> {
    /// Advances the first `in_use` groups, and gives the lanes whose episode is over.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, in_use: usize) -> u64 {
        let has_fresh = std::mem::take(&mut self.fleet.fresh) != 0;
        for group in &mut self.fleet.groups[..in_use] {
            let moves = group[Moves].get(simd) + 1.0;
            group[Moves].set(moves);
            group[Bumped].set(splat(simd, 0.0));
            group.key_noise(simd);
            if has_fresh {
                group.face(direction(group[Heading].get(simd)));
            }
        }
        let Fleet { kernel, groups, probes, .. } = &mut self.fleet;
        let due = Due::InTurn(&self.samplings);
        kernel.sensors.read(simd, &mut groups[..in_use], probes, &mut self.readings, due);
        self.roll(simd, in_use);

        let (kernel, groups) = (&self.fleet.kernel, &mut self.fleet.groups[..in_use]);
        if groups.iter().any(|group| group.counts_tiles != 0) {
            count_tiles(simd, groups);
        }
        let mut over = 0;
        for (number, group) in groups.iter_mut().enumerate() {
            over |= kernel.score(simd, group, Bits::splat(simd, Fleet::WAIT)) << (number * WIDTH);
        }
        over
    }

    /// Follows the chord of each lane's arc: half the turn comes before it, and half after.
    #[inline(always)]
    fn roll<S: Simd>(&mut self, simd: S, in_use: usize) {
        let (kernel, groups) = (&self.fleet.kernel, &mut self.fleet.groups[..in_use]);
        let degrees_per_mm = (1.0 / self.wheels.base).to_degrees();
        let mut halves = [splat(simd, 0.0); LANES / WIDTH];
        for ((group, motors), half) in groups.iter_mut().zip(&mut self.motors).zip(&mut halves) {
            let [left, right] = motors.roll(simd, group[Moves].get(simd).simd_eq(0.0));
            let distance = (left + right) * 0.5 * group[DriveGain].get(simd);
            let angle = (right - left) * degrees_per_mm * group[TurnGain].get(simd);
            *half = (angle + distance * group[Bend].get(simd)) * 0.5;
            group[Distance].set(distance);
            let heading = kernel.turned(simd, group, *half);
            group[Heading].set(heading);
        }
        let probes = &mut self.fleet.probes[..in_use];
        kernel.drive(simd, groups, probes);
        for (group, &half) in groups.iter_mut().zip(&halves) {
            let heading = kernel.turned(simd, group, half);
            group[Heading].set(heading);
            clearance::note_bumps(simd, group);
        }
        for group in groups.iter_mut() {
            group.face(direction(group[Heading].get(simd)));
        }
        // What one tick can use up: a wheel's way, or a corner's in a turn on the spot.
        let swing =
            kernel.shape.rectangle.map_or(0.0, |_| 2.0 * kernel.shape.radius / self.wheels.base);
        let way = self.wheels.top_speed * self.wheels.tick / 1000.0 * swing.max(1.0);
        slack::renew(simd, kernel.shape, groups, probes, (1.2 * way + 3.0 * SPARE, true));
    }
}
