//! Choosing actions from any [`Code`], a lane and a test at a time.

use thigmo_world::{LANES, set_lanes};

use crate::{
    Code,
    instruction::{CLOCK, FIRST_SENSOR, Jump, PASS_END, Test},
    key::Key,
};

/// Room for the start of any row and a lane after it, so that indexing needs no check.
const CELLS: usize = 1 << u16::BITS;

/// Where each lane is in its code, and the values that its tests read.
pub(super) struct Interpreter<'a> {
    tests: [&'a [Test]; LANES],
    /// The last jump taken.
    jumps: [Jump; LANES],
    /// A row for each slot. A disc robot's keys fit 32 bits.
    slots: Vec<[i32; LANES]>,
    pass_start: usize,
    last_in_use: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(sensors: usize) -> Self {
        let pass_start = FIRST_SENSOR.number() + sensors;
        let (slots, jumps) = (vec![[0; LANES]; pass_start], [Jump::to(PASS_END); LANES]);
        Self { tests: [&[]; LANES], jumps, slots, pass_start, last_in_use: pass_start - 1 }
    }

    #[inline]
    pub fn start(&mut self, lane: usize, code: &'a Code) {
        self.slots.resize(CELLS / LANES + 1, [0; LANES]);
        self.last_in_use = self.last_in_use.max(code.last_slot.number());
        // It starts as if a pass that made a step had just ended.
        (self.tests[lane], self.jumps[lane]) = (&code.tests, Jump::to(PASS_END));
        self.slots[CLOCK.number()][lane] = 1;
        self.slots[self.pass_start][lane] = 1;
    }

    pub fn shift(&mut self, from: usize, to: usize) {
        (self.tests[to], self.jumps[to]) = (self.tests[from], self.jumps[from]);
        self.slots[..=self.last_in_use].iter_mut().for_each(|slot| slot[to] = slot[from]);
    }

    /// A row for each sensor.
    #[inline]
    pub fn readings(&mut self) -> &mut [[f32; LANES]] {
        bytemuck::cast_slice_mut(&mut self.slots[FIRST_SENSOR.number()..self.pass_start])
    }

    /// Runs the `pending` lanes to their next action in rounds, with no branch on any outcome.
    /// The other lanes of `actions` get nonsense.
    ///
    /// The lanes that go on are a bit mask: a list's stores would hold up the next lane's loads.
    #[inline(never)]
    pub fn choose(&mut self, mut pending: u64, actions: &mut [u32; LANES]) {
        self.slots[CLOCK.number()].iter_mut().for_each(|clock| *clock = clock.wrapping_sub(1));
        let cells = &mut self.slots.as_flattened_mut()[..CELLS + LANES];
        while pending != 0 {
            for lane in set_lanes(std::mem::take(&mut pending)) {
                let cells = &mut cells[lane..][..CELLS];
                let test = &self.tests[lane][self.jumps[lane].target()];
                let sum = Key::from(cells[test.left.row_start()]) + test.offset;
                let jump = test.jumps[usize::from(sum < cells[test.right.row_start()].into())];
                cells[test.keep.row_start()] = sum as i32;
                self.jumps[lane] = jump;
                pending |= u64::from(jump.action() == Jump::SILENT) << lane;
            }
        }
        for (action, jump) in actions.iter_mut().zip(&self.jumps) {
            *action = jump.action().into();
        }
    }
}
