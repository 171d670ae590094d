//! What a program asks of the wheels.

/// A speed and a turn, in percent of the top speed. A positive turn is to the left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// The mean of the wheels.
    pub speed: f32,
    /// Half of what the right wheel has over the left.
    pub turn: f32,
}

impl Command {
    /// What `(Drive speed turn)` gives: each brought to within 100 either way.
    pub fn new(speed: f32, turn: f32) -> Self {
        Self { speed: speed.clamp(-100.0, 100.0), turn: turn.clamp(-100.0, 100.0) }
    }

    /// This with a `share` of `other`.
    pub(super) fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |ours, theirs| Self::mix(ours, theirs, share);
        Self { speed: mix(self.speed, other.speed), turn: mix(self.turn, other.turn) }
    }

    /// The same for a speed or a turn. At 0 and from 1 up it is exactly one of the two.
    #[inline(always)]
    pub(super) fn mix(ours: f32, theirs: f32, share: f32) -> f32 {
        std::hint::select_unpredictable(share < 1.0, ours + (theirs - ours) * share, theirs)
    }

    /// The left and the right wheel. The speed gives way to the turn, so that neither passes 100.
    #[inline(always)]
    pub fn wheels(self) -> [f32; 2] {
        let room = 100.0 - self.turn.abs();
        let speed = if self.speed < room { self.speed } else { room };
        let speed = if speed > -room { speed } else { -room };
        [speed - self.turn, speed + self.turn]
    }
}
