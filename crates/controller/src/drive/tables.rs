//! Choosing actions from a [`DecisionTable`] in every lane at once. The loops over lanes become vector code.

use std::hint::select_unpredictable as select;

use thigmo_world::{InstructionSet, LANES};

use crate::decision_table::{DecisionTable, Exit};

/// The tables of all lanes, side by side.
pub(super) struct Tables {
    /// For each row, the bound and the two exits.
    rows: Vec<[Lanes; 3]>,
    /// For each row and each sensor, the factor of its reading.
    factors: Vec<Lanes>,
    readings: Vec<Lanes>,
    places: Lanes,
    /// 0 where a lane has no table.
    lengths: [u8; LANES],
    lanes: u64,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; LANES]);

const ZEROS: Lanes = Lanes([0; LANES]);

impl Tables {
    pub fn new(sensors: usize) -> Self {
        let (rows, factors, readings) = (Vec::new(), Vec::new(), vec![ZEROS; sensors]);
        Self { rows, factors, readings, places: ZEROS, lengths: [0; LANES], lanes: 0 }
    }

    pub fn start(&mut self, lane: usize, table: &DecisionTable) {
        let (sensors, length) = (self.readings.len(), table.rows.len());
        if self.rows.len() < length {
            self.rows.resize(length, [ZEROS; 3]);
            self.factors.resize(length * sensors, ZEROS);
        }
        let vectors = self.rows.iter_mut().zip(self.factors.chunks_exact_mut(sensors));
        for (row, ([bound, no, yes], factors)) in table.rows.iter().zip(vectors) {
            bound.0[lane] = row.bound;
            [no.0[lane], yes.0[lane]] = row.exits.map(|exit| exit.0);
            for (sensor, vector) in (0..).zip(factors) {
                vector.0[lane] = i16::from(row.plus == sensor) - i16::from(row.minus == sensor);
            }
        }
        (self.places.0[lane], self.lengths[lane]) = (table.start.0, length as u8);
        self.lanes |= 1 << lane;
    }

    #[inline]
    pub fn stop(&mut self, lane: usize) {
        self.lengths[lane] = 0;
        self.lanes &= !(1 << lane);
    }

    /// A bit for each lane that has a table.
    #[inline]
    pub fn lanes(&self) -> u64 {
        self.lanes
    }

    pub fn shift(&mut self, from: usize, to: usize) {
        if self.lengths[from] == 0 {
            return;
        }
        self.lanes ^= 1 << from | 1 << to;
        let vectors = self.rows.as_flattened_mut().iter_mut().chain(&mut self.factors);
        vectors.chain([&mut self.places]).for_each(|vector| vector.0[to] = vector.0[from]);
        self.lengths[to] = std::mem::take(&mut self.lengths[from]);
    }

    /// Writes the next action of each lane that has a table.
    pub fn choose(
        &mut self,
        instructions: InstructionSet,
        readings: &[[f32; LANES]],
        actions: &mut [u32; LANES],
    ) {
        instructions.compile_for(
            #[inline(always)]
            || self.evaluate(readings, actions),
        );
    }

    #[inline(always)]
    fn evaluate(&mut self, readings: &[[f32; LANES]], actions: &mut [u32; LANES]) {
        for (vector, readings) in self.readings.iter_mut().zip(readings) {
            for (whole, reading) in vector.0.iter_mut().zip(readings) {
                // Adding 2^23 leaves a whole number in the low bits.
                *whole = (reading + 8_388_608.0).to_bits() as i16;
            }
        }
        let (sensors, mut places) = (self.readings.len(), self.places.0);
        let length = self.lengths.iter().fold(0, |most, &length| length.max(most)).into();
        for (row, [bound, no, yes]) in self.rows[..length].iter().enumerate().rev() {
            let mut sums = [0i16; LANES];
            for (factors, readings) in self.factors[row * sensors..].iter().zip(&self.readings) {
                for (lane, sum) in sums.iter_mut().enumerate() {
                    *sum = sum.wrapping_add(factors.0[lane].wrapping_mul(readings.0[lane]));
                }
            }
            for (lane, place) in places.iter_mut().enumerate() {
                let exit = select(sums[lane] < bound.0[lane], yes.0[lane], no.0[lane]);
                *place = select(*place == row as i16, exit, *place);
            }
        }
        for (lane, place) in places.into_iter().map(Exit).enumerate() {
            actions[lane] = select(self.lengths[lane] > 0, place.action().into(), actions[lane]);
            self.places.0[lane] = place.row().into();
        }
    }
}
