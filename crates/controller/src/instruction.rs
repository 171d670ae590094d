//! The one instruction of lowered code.
//!
//! There is one kind, so that running it needs no branch: read a slot and add a number, keep the
//! sum in a slot, compare it with another slot, and take one of two jumps. A jump may carry an action.

use thigmo_world::LANES;

use crate::key::Key;

/// A place for a value. It holds its number times [`LANES`], which is where its row starts in a
/// table of all lanes. There are under 256 sensors and at most 3 slots for each of 255 levels, so
/// that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(u16);

/// Always 0.
pub(crate) const ZERO: Slot = Slot(0);
/// Minus the steps made, so that it is less than an earlier copy of itself after any step.
pub(crate) const CLOCK: Slot = ZERO.plus(1);
/// Takes the sums that nothing needs.
pub(crate) const SCRAP: Slot = ZERO.plus(2);
pub(crate) const FIRST_SENSOR: Slot = ZERO.plus(3);

impl Slot {
    #[inline(always)]
    pub const fn plus(self, slots: u8) -> Self {
        Self(self.0 + slots as u16 * LANES as u16)
    }

    #[inline(always)]
    pub fn row_start(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.row_start() / LANES
    }

    /// Its sensor, or a number past the last sensor.
    #[inline(always)]
    pub fn sensor(self) -> usize {
        self.number().wrapping_sub(FIRST_SENSOR.number())
    }
}

/// `keep = left + offset`, then jump by whether that is less than `right`.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Test {
    /// If not less, and if less.
    pub jumps: [Jump; 2],
    pub offset: Key,
    pub left: Slot,
    pub right: Slot,
    pub keep: Slot,
}

impl PartialEq for Test {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.jumps == other.jumps && self.question() == other.question()
    }
}

impl std::hash::Hash for Test {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let jumps = u64::from(self.jumps[0].0) << 32 | u64::from(self.jumps[1].0);
        let slots =
            u32::from(self.left.0) << 14 ^ u32::from(self.right.0) << 7 ^ u32::from(self.keep.0);
        let question = self.offset.rotate_left(29) as u64 ^ u64::from(slots);
        state.write_u128(u128::from(jumps) << 64 | u128::from(question));
    }
}

impl Test {
    /// All but its jumps.
    #[inline(always)]
    pub fn question(&self) -> (Key, Slot, Slot, Slot) {
        (self.offset, self.left, self.right, self.keep)
    }
}

/// An action, if any, and the test to go on with after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Jump(u32);

impl Jump {
    /// In place of an action: the jump has none.
    pub const SILENT: u8 = u8::MAX;
    /// In place of an action: a pass made no step.
    pub const IDLE: u8 = u8::MAX - 1;

    #[inline(always)]
    pub fn new(action: u8, target: usize) -> Self {
        Self((target as u32) << 8 | u32::from(action))
    }

    #[inline(always)]
    pub fn to(target: usize) -> Self {
        Self::new(Self::SILENT, target)
    }

    #[inline(always)]
    pub fn action(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn target(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// The test that ends a pass, and where every episode starts. A program that needs none has a jump to its entry there.
pub(crate) const PASS_END: usize = 0;
