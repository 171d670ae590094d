//! Choosing actions from a [`Sieve`] in every lane at once. The loops over lanes become vector code.

use std::hint::select_unpredictable as select;

use thigmo_world::{InstructionSet, LANES};

use crate::sieve::{Exit, Sieve};

/// The sieves of all lanes, side by side.
pub(super) struct Sieves {
    /// For each level, the bound and the two exits.
    levels: Vec<[Row; 3]>,
    /// For each level and each sensor, the factor of its reading.
    factors: Vec<Row>,
    readings: Vec<Row>,
    places: Row,
    /// 0 where a lane has no sieve.
    heights: [u8; LANES],
    lanes: u64,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; LANES]);

const ZEROS: Row = Row([0; LANES]);

impl Sieves {
    pub fn new(sensors: usize) -> Self {
        let (levels, factors, readings) = (Vec::new(), Vec::new(), vec![ZEROS; sensors]);
        Self { levels, factors, readings, places: ZEROS, heights: [0; LANES], lanes: 0 }
    }

    pub fn start(&mut self, lane: usize, sieve: &Sieve) {
        let (sensors, height) = (self.readings.len(), sieve.levels.len());
        if self.levels.len() < height {
            self.levels.resize(height, [ZEROS; 3]);
            self.factors.resize(height * sensors, ZEROS);
        }
        let rows = self.levels.iter_mut().zip(self.factors.chunks_exact_mut(sensors));
        for (level, ([bound, no, yes], factors)) in sieve.levels.iter().zip(rows) {
            bound.0[lane] = level.bound;
            [no.0[lane], yes.0[lane]] = level.exits.map(|exit| exit.0);
            for (sensor, row) in (0..).zip(factors) {
                row.0[lane] = i16::from(level.plus == sensor) - i16::from(level.minus == sensor);
            }
        }
        (self.places.0[lane], self.heights[lane]) = (sieve.start.0, height as u8);
        self.lanes |= 1 << lane;
    }

    #[inline]
    pub fn stop(&mut self, lane: usize) {
        self.heights[lane] = 0;
        self.lanes &= !(1 << lane);
    }

    /// A bit for each lane that has a sieve.
    #[inline]
    pub fn lanes(&self) -> u64 {
        self.lanes
    }

    pub fn shift(&mut self, from: usize, to: usize) {
        if self.heights[from] == 0 {
            return;
        }
        self.lanes ^= 1 << from | 1 << to;
        let rows = self.levels.as_flattened_mut().iter_mut().chain(&mut self.factors);
        rows.chain([&mut self.places]).for_each(|row| row.0[to] = row.0[from]);
        self.heights[to] = std::mem::take(&mut self.heights[from]);
    }

    /// Writes the next action of each lane that has a sieve.
    pub fn choose(
        &mut self,
        instructions: InstructionSet,
        readings: &[[f32; LANES]],
        actions: &mut [u32; LANES],
    ) {
        instructions.compile_for(
            #[inline(always)]
            || self.sift(readings, actions),
        );
    }

    #[inline(always)]
    fn sift(&mut self, readings: &[[f32; LANES]], actions: &mut [u32; LANES]) {
        for (row, readings) in self.readings.iter_mut().zip(readings) {
            for (whole, reading) in row.0.iter_mut().zip(readings) {
                // Adding 2^23 leaves a whole number in the low bits.
                *whole = (reading + 8_388_608.0).to_bits() as i16;
            }
        }
        let (sensors, mut places) = (self.readings.len(), self.places.0);
        let height = self.heights.iter().fold(0, |most, &height| height.max(most)).into();
        for (level, [bound, no, yes]) in self.levels[..height].iter().enumerate().rev() {
            let mut sums = [0i16; LANES];
            for (factors, readings) in self.factors[level * sensors..].iter().zip(&self.readings) {
                for (lane, sum) in sums.iter_mut().enumerate() {
                    *sum = sum.wrapping_add(factors.0[lane].wrapping_mul(readings.0[lane]));
                }
            }
            for (lane, place) in places.iter_mut().enumerate() {
                let exit = select(sums[lane] < bound.0[lane], yes.0[lane], no.0[lane]);
                *place = select(*place == level as i16, exit, *place);
            }
        }
        for (lane, place) in places.into_iter().map(Exit).enumerate() {
            actions[lane] = select(self.heights[lane] > 0, place.action().into(), actions[lane]);
            self.places.0[lane] = place.level().into();
        }
    }
}
