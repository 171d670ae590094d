//! The fast path for the point robot.

use thigmo_world::room::{Stance, Survey, Walk};

use crate::{
    Code,
    code::{CLOCK, FIRST_SENSOR, Jump, PASS_END, SCRAP, Slot},
    language::{AHEAD, LEAST, ROOM_MOVES},
};

/// When a walk ends, unless a pass without a step ends it sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkLimit {
    /// The steps allowed.
    pub steps: u32,
    /// Lets the pass in which the last step is made run to its end, but not past twice the steps.
    pub finish_pass: bool,
}

impl WalkLimit {
    /// Ends the walk at this step.
    pub fn exact(steps: u32) -> Self {
        Self { steps, finish_pass: false }
    }

    /// The step at which even an unfinished pass stops. A loop could keep one going for ever.
    pub(crate) fn hard(self) -> u32 {
        if self.finish_pass { self.steps.saturating_mul(2) } else { self.steps }
    }
}

/// How a walk went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walked {
    /// The scoring tiles visited.
    pub tiles: u32,
    /// The turns and the moves that were made.
    pub steps: u32,
    /// Where the robot is.
    pub stance: Stance,
}

impl From<&Walk<'_>> for Walked {
    fn from(walk: &Walk<'_>) -> Self {
        Self { tiles: walk.tiles(), steps: walk.steps(), stance: walk.stance() }
    }
}

/// Runs `code`, which must be of the room's language, from the room's start.
pub fn walk(code: &Code, survey: &Survey, limit: WalkLimit) -> Walked {
    let mut walk = Walk::new(survey);
    let mut slots = vec![0.0; code.slots.into()];
    let mut jump = code.entry;
    loop {
        match jump.action() {
            Jump::SILENT => {}
            Jump::IDLE => break,
            0 => walk.act(ROOM_MOVES[0]),
            1 => walk.act(ROOM_MOVES[1]),
            2 => walk.act(ROOM_MOVES[2]),
            _ => walk.act(ROOM_MOVES[3]),
        }
        if walk.steps() >= limit.steps
            && (jump.target() == PASS_END || walk.steps() >= limit.hard())
        {
            break;
        }
        let test = &code.tests[jump.target()];
        if test.jumps[0] == test.jumps[1] && test.keep == SCRAP {
            jump = test.jumps[0];
            continue;
        }
        let value = |slot: Slot| match slot.wrapping_sub(FIRST_SENSOR) {
            sensor if sensor <= AHEAD.into() => read(&walk, sensor as u8),
            _ if slot == CLOCK => -(walk.steps() as f32),
            _ => slots[usize::from(slot)],
        };
        let sum = value(test.left) + test.offset();
        if sum < value(test.right) {
            jump = test.jumps[1];
        } else {
            std::hint::black_box(());
            jump = test.jumps[0];
        }
        slots[usize::from(test.keep)] = sum;
    }
    Walked::from(&walk)
}

#[inline(always)]
pub(crate) fn read(walk: &Walk<'_>, sensor: u8) -> f32 {
    f32::from(match sensor {
        LEAST => walk.least(),
        AHEAD => walk.ahead(),
        ray => walk.sensor(ray),
    })
}
