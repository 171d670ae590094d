//! How the wheels of 16 robots follow their commands.

use fearless_simd::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::robot::Wheels;
use crate::vector::{Floats, Row, WIDTH, splat};

/// The range of the time constant, in ms.
const LAG: [f32; 2] = [60.0, 150.0];
/// The share by which each wheel, and both together, may run fast or slow.
const OWN_GAIN: f32 = 0.04;
const SHARED_GAIN: f32 = 0.15;
/// A motor doesn't start for a smaller command, in percent.
const DEAD_BAND: f32 = 8.0;
/// Keeps these draws apart from the episode's others.
const MOTORS: u64 = 0x6d6f_746f_7273;

/// Each pair is the left wheel's and the right's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motors {
    commands: [Row; 2],
    /// The mm that a tick covers for each percent.
    gains: [Row; 2],
    /// In percent.
    speeds: [Row; 2],
    /// The share of the way to its command that a speed goes in one tick.
    response: Row,
    /// The last command's turn, and the sum of its changes.
    turn: Row,
    steering: Row,
}

impl Motors {
    pub fn start(&mut self, lane: usize, seed: u64, wheels: Wheels) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ MOTORS);
        let lag = LAG[0] + (LAG[1] - LAG[0]) * rng.random::<f32>();
        let mut gain = |spread: f32| 1.0 + spread * (2.0 * rng.random::<f32>() - 1.0);
        let both = gain(SHARED_GAIN) * wheels.top_speed / 100.0 * wheels.tick / 1000.0;
        self.rows().for_each(|row| row.0[lane] = 0.0);
        self.gains.iter_mut().for_each(|row| row.0[lane] = both * gain(OWN_GAIN));
        self.response.0[lane] = 1.0 - libm::expf(-wheels.tick / lag);
    }

    pub fn take(&mut self, to: usize, source: &Self, from: usize) {
        let mut source = *source;
        self.rows().zip(source.rows()).for_each(|(row, theirs)| row.0[to] = theirs.0[from]);
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Row> {
        let Self { commands, gains, speeds, response, turn, steering } = self;
        commands.iter_mut().chain(gains).chain(speeds).chain([response, turn, steering])
    }

    #[inline]
    pub fn command(&mut self, lane: usize, percent: [f32; 2]) {
        [self.commands[0].0[lane], self.commands[1].0[lane]] = percent;
    }

    #[inline(always)]
    pub fn command_all(&mut self, percent: [[f32; WIDTH]; 2]) {
        self.commands = percent.map(Row);
    }

    pub fn steering(&self, lane: usize) -> f32 {
        self.steering.0[lane]
    }

    /// Runs for a tick, and gives how far each wheel rolls. Those that are `fresh` stand still.
    #[inline(always)]
    pub fn roll<S: Simd>(&mut self, simd: S, fresh: crate::vector::Mask<S>) -> [Floats<S>; 2] {
        let zero = splat(simd, 0.0);
        let (mut rolled, mut commands) = ([zero; 2], [zero; 2]);
        for wheel in 0..2 {
            let command = self.commands[wheel].get(simd);
            // The test also makes 0 of NaN.
            let is_given = command.abs().simd_gt(0.0) & !fresh;
            commands[wheel] = is_given.select(command, zero).max(-100.0).min(100.0);
            let goal = commands[wheel].abs().simd_ge(DEAD_BAND).select(commands[wheel], zero);
            let before = self.speeds[wheel].get(simd);
            let after = before + (goal - before) * self.response.get(simd);
            // A speed that fades for ever would reach the slow subnormal numbers.
            let after = after.abs().simd_lt(1e-3).select(zero, after);
            self.speeds[wheel].set(after);
            rolled[wheel] = (before + after) * 0.5 * self.gains[wheel].get(simd);
        }
        let turn = (commands[1] - commands[0]) * 0.5;
        self.steering.set(self.steering.get(simd) + (turn - self.turn.get(simd)).abs());
        self.turn.set(turn);
        rolled
    }
}
