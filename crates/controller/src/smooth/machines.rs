//! Running each lane's [`Code`] in all lanes at once. The loops over lanes become vector code.

use std::hint::select_unpredictable as select;

use thigmo_world::{LANES, set_lanes};

use super::{Code, Command, Language, code::Step};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; LANES]);

const ZEROS: Row = Row([0.0; LANES]);

/// The programs of all lanes, side by side.
pub(super) struct Machines<'a> {
    codes: [Option<&'a Code>; LANES],
    /// Each with what its filter remembers, which is NaN before the first tick.
    steps: Vec<(Step<Row>, Row)>,
    /// The speeds and the turns.
    registers: Vec<[Row; 2]>,
    /// The steps, the registers and the sensors that the running programs need, once worked out.
    needs: Option<(usize, usize, u64)>,
}

impl<'a> Machines<'a> {
    pub fn new() -> Self {
        Self { codes: [None; LANES], steps: Vec::new(), registers: vec![[ZEROS; 2]], needs: None }
    }

    pub fn start(&mut self, lane: usize, code: &'a Code) {
        if self.steps.len() < code.steps.len() {
            self.steps.resize(code.steps.len(), (Step::IDLE.map(|it| Row([it; LANES])), ZEROS));
        }
        if self.registers.len() < code.registers {
            self.registers.resize(code.registers, [ZEROS; 2]);
        }
        let steps = code.steps.iter().chain(std::iter::repeat(&Step::IDLE));
        for ((rows, memory), &(mut step)) in self.steps.iter_mut().zip(steps) {
            rows.parts().zip(step.parts()).for_each(|(row, part)| row.0[lane] = *part);
            memory.0[lane] = f32::NAN;
        }
        (self.codes[lane], self.needs) = (Some(code), None);
    }

    pub fn stop(&mut self, lane: usize) {
        (self.codes[lane], self.needs) = (None, None);
    }

    pub fn shift(&mut self, from: usize, to: usize) {
        for (rows, memory) in &mut self.steps {
            rows.parts().chain([memory]).for_each(|row| row.0[to] = row.0[from]);
        }
        self.codes.swap(from, to);
    }

    /// A row for each wheel. Those of lanes without a program are nonsense.
    #[inline(always)]
    pub fn tick(&mut self, readings: &[[f32; LANES]]) -> [[f32; LANES]; 2] {
        let (steps, registers, sensors) = *self.needs.get_or_insert_with(|| {
            self.codes.iter().flatten().fold((0, 0, 0), |(steps, registers, sensors), code| {
                (code.steps.len().max(steps), code.registers.max(registers), code.sensors | sensors)
            })
        });
        let (mut x, mut shares, mut sides) = (ZEROS, ZEROS, [ZEROS; 2]);
        for (step, memory) in &mut self.steps[..steps] {
            for sensor in set_lanes(sensors) {
                take(&mut x, &readings[sensor], &step.sensor, sensor);
            }
            filter(step, memory, &mut x);
            share(step, &x, &mut shares);
            for part in 0..2 {
                for (side, given) in sides.iter_mut().zip(&step.sides) {
                    *side = given[part];
                    for (place, register) in self.registers[..registers].iter().enumerate() {
                        take(side, &register[part].0, &given[2], place);
                    }
                }
                let [below, above] = &mut sides;
                mix(below, above, &shares);
                for (place, register) in self.registers[..registers].iter_mut().enumerate() {
                    take(&mut register[part], &below.0, &step.result, place);
                }
            }
        }
        let ([speeds, turns], mut wheels) = (&self.registers[0], [[0.0; LANES]; 2]);
        for (lane, (&speed, &turn)) in speeds.0.iter().zip(&turns.0).enumerate() {
            [wheels[0][lane], wheels[1][lane]] = Command { speed, turn }.wheels();
        }
        wheels
    }
}

/// Copies the lanes of `source` in which `places` is `place`. Bit masks keep it from becoming a masked
/// store, which is slow on AVX2.
#[inline(always)]
fn take(row: &mut Row, source: &[f32; LANES], places: &Row, place: usize) {
    for ((ours, theirs), &wanted) in row.0.iter_mut().zip(source).zip(&places.0) {
        let mask = u32::from(wanted == place as f32).wrapping_neg();
        *ours = f32::from_bits(ours.to_bits() ^ (ours.to_bits() ^ theirs.to_bits()) & mask);
    }
}

#[inline(always)]
fn filter(step: &Step<Row>, memory: &mut Row, values: &mut Row) {
    for (lane, (x, kept)) in values.0.iter_mut().zip(&mut memory.0).enumerate() {
        let last = select(kept.is_nan(), *x, *kept);
        let (change, is_mean) = ((*x - last) * step.rate.0[lane], step.is_mean.0[lane] > 0.0);
        *kept = select(is_mean, last + change, *x);
        *x = select(is_mean, last + change, Language::limited(*x + change));
    }
}

#[inline(always)]
fn share(step: &Step<Row>, values: &Row, shares: &mut Row) {
    for (lane, kept) in shares.0.iter_mut().enumerate() {
        // A step divides by 0, which gives an infinity, or NaN at `lo` itself. This test and the
        // mix make the right share of both.
        let share = (values.0[lane] - step.lo.0[lane]) / step.width.0[lane];
        *kept = select(share > 0.0, share, 0.0);
    }
}

#[inline(always)]
fn mix(below: &mut Row, above: &Row, shares: &Row) {
    for (lane, ours) in below.0.iter_mut().enumerate() {
        *ours = Command::mix(*ours, above.0[lane], shares.0[lane]);
    }
}
