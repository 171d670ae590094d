//! One tick in every lane: sense, roll, and keep the score.

use fearless_simd::prelude::*;

use super::WheeledFleet;
use crate::sim::{
    Fleet, LANES, cells, clearance,
    group::{Field::*, Group},
    probe::Probe,
    progress::count_tiles,
};
use crate::vector::{Bits, Mask, Row, WIDTH, direction, splat};

impl WheeledFleet<'_> {
    /// Advances the first `in_use` groups, and gives the lanes whose episode is over.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, in_use: usize, wanted: u64) -> u64 {
        for group in &mut self.fleet.groups[..in_use] {
            let moves = group[Moves].get(simd) + 1.0;
            group[Moves].set(moves);
            group[Bumped].set(splat(simd, 0.0));
            group.face(direction(group[Heading].get(simd)));
            group.key_noise(simd);
        }
        for group in &mut self.fleet.groups[..in_use] {
            group.draw_noise(simd);
        }
        self.sense(simd, in_use, wanted);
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

    #[inline(always)]
    fn sense<S: Simd>(&mut self, simd: S, in_use: usize, wanted: u64) {
        let (running, groups) = (self.fleet.running, &mut self.fleet.groups[..in_use]);
        let mut taken = [[0.0; LANES]];
        for (number, ((sensor, sampling), held)) in
            self.sensors.iter().zip(&mut self.readings).enumerate()
        {
            if wanted >> number & 1 == 0 {
                continue;
            }
            let mut due = running;
            for (place, group) in groups.iter().enumerate().filter(|_| sampling.every > 1) {
                let (ticks, every) = (group[Moves].get(simd), sampling.every as f32);
                let phase = ticks - (ticks / every).floor() * every;
                let waits = phase.simd_ne(sampling.phase as f32) & ticks.simd_gt(0.0);
                due &= !(waits.to_bitmask() << (place * WIDTH));
            }
            if due == 0 {
                continue;
            }
            sensor.read(simd, groups, &mut self.probes, &mut taken);
            let rows = held.as_chunks_mut::<WIDTH>().0.iter_mut().zip(taken[0].as_chunks().0);
            for (place, (held, taken)) in rows.enumerate() {
                let is_due = Mask::from_bitmask(simd, due >> (place * WIDTH));
                is_due.select(Row(*taken).get(simd), Row(*held).get(simd)).store_array(held);
            }
        }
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
        let (moves, spare) = self.probes.split_at_mut(in_use);
        kernel.drive(simd, groups, moves);
        for (group, &half) in groups.iter_mut().zip(&halves) {
            let heading = kernel.turned(simd, group, half);
            group[Heading].set(heading);
            clearance::note_bumps(simd, group);
        }
        if self.fleet.robot.body.is_none() {
            measure_discs(simd, groups, moves, &mut spare[..in_use]);
        }
    }
}

/// Takes the clearance where each tick ends. On a grid the walls of one corner nearly always settle
/// it, in all lanes at once; the other lanes take that of their whole move.
#[inline(always)]
fn measure_discs<S: Simd>(
    simd: S,
    groups: &mut [Group<'_>],
    moves: &mut [Probe],
    corners: &mut [Probe],
) {
    let mut measures = false;
    for group in groups.iter() {
        measures |= group[LeastGap].get(simd).simd_gt(0.0).any_true();
    }
    if !measures {
        return;
    }
    cells::nearest(simd, groups, corners);
    for ((group, corner), moved) in groups.iter_mut().zip(corners).zip(moves) {
        let (least, radius) = (group[LeastGap].get(simd), group[Radius].get(simd));
        let gap = (corner.distance.get(simd) - radius).max(0.0).min(least);
        let is_settled =
            gap.simd_le(corner.limit.get(simd) - radius) & Mask::from_bitmask(simd, group.on_cells);
        group[LeastGap].set(is_settled.select(gap, least));
        moved.limit.set(is_settled.select(splat(simd, 0.0), moved.limit.get(simd)));
        clearance::measure_disc(simd, group, moved);
    }
}
