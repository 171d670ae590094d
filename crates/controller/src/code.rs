//! The lowered form of a program.
//!
//! There is one kind of instruction, so that running it needs no branch: read a slot and add a
//! number, keep the sum in a slot, compare it with another slot, and take one of two jumps. A jump
//! may carry an action.

/// A program as a graph of comparisons and actions. Equal code makes equal moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub(crate) tests: Vec<Test>,
    /// How many slots it uses: the fixed ones, then the sensors, then its own.
    pub(crate) slots: Slot,
}

pub(crate) type Slot = u16;

/// Always 0.
pub(crate) const ZERO: Slot = 0;
/// Minus the steps made, so that it is less than an earlier copy of itself after any step.
pub(crate) const CLOCK: Slot = 1;
/// Takes the sums that nothing needs.
pub(crate) const SCRAP: Slot = 2;
pub(crate) const FIRST_SENSOR: Slot = 3;

/// `keep = left + offset`, then jump by whether that is less than `right`.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Test {
    /// If not less, and if less.
    pub jumps: [Jump; 2],
    pub offset_bits: u32,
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
        let slots = u32::from(self.left) << 20 ^ u32::from(self.right) << 10 ^ u32::from(self.keep);
        state.write_u128(
            u128::from(jumps) << 64 | u128::from(self.offset_bits) << 32 | u128::from(slots),
        );
    }
}

impl Test {
    /// All but its jumps.
    #[inline(always)]
    pub fn question(&self) -> (u32, Slot, Slot, Slot) {
        (self.offset_bits, self.left, self.right, self.keep)
    }

    #[inline(always)]
    pub fn offset(&self) -> f32 {
        f32::from_bits(self.offset_bits)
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
