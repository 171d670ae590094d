//! Numbers as integers, which compare sooner than floats.
//!
//! Both encodings rest on the rule for readings in [`Language`](crate::Language).

/// An integer that compares as the number that it stands for does.
pub(crate) type Key = i64;

/// How numbers become keys. Each makes the key of one simulator's readings cheap.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Encoding {
    /// The key of an `f32` reading is the float's own bits.
    FloatBits,
    /// The key of a `u16` reading is a shift. The low half orders the numbers between two readings.
    HighHalf,
}

impl Encoding {
    #[inline(always)]
    pub fn key(self, number: f32) -> Key {
        let size = Key::from(number.abs().to_bits());
        let bits = if number < 0.0 { -size } else { size };
        let whole = number as u16;
        match self {
            Self::FloatBits => bits,
            Self::HighHalf => high_half(whole) + if number == f32::from(whole) { 0 } else { bits },
        }
    }

    /// The number that `key` stands for.
    #[inline]
    pub fn number(self, key: Key) -> f32 {
        let from_bits =
            |bits: Key| f32::from_bits(bits.unsigned_abs() as u32).copysign(bits as f32);
        match self {
            Self::HighHalf if key as u32 == 0 => (key >> 32) as f32,
            Self::HighHalf => from_bits((key as i32).into()),
            Self::FloatBits => from_bits(key),
        }
    }
}

/// The key of a reading in [`Encoding::HighHalf`].
#[inline(always)]
pub(crate) fn high_half(reading: u16) -> Key {
    Key::from(reading) << 32
}
