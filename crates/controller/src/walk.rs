//! The fast path for the point robot.

use thigmo_world::room::{Stance, Survey, Walk};

use crate::{
    Code, Language,
    instruction::{CLOCK, FIRST_SENSOR, Jump, PASS_END, SCRAP, Slot},
    key::{Key, high_half},
    language::{AHEAD, LEAST},
    reach::Taken,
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
    #[inline(always)]
    fn from(walk: &Walk<'_>) -> Self {
        Self { tiles: walk.tiles(), steps: walk.steps(), stance: walk.stance() }
    }
}

/// Runs `code`, which must be of the room's language, from the room's start.
pub fn walk(code: &Code, survey: &Survey, limit: WalkLimit) -> Walked {
    walk_recording(code, survey, limit, &mut Taken::default())
}

/// The same, adding the jumps that it takes to `taken`.
///
/// Unlike [`drive`](crate::drive()) this branches on everything: a predicted branch lets the CPU fetch
/// the next point's readings early, and those fetches are what a walk waits for.
pub(crate) fn walk_recording(
    code: &Code,
    survey: &Survey,
    limit: WalkLimit,
    taken: &mut Taken,
) -> Walked {
    let mut walk = Walk::new(survey);
    // It starts as if a pass that made a step had just ended.
    let mut slots = vec![0; code.last_slot.number() + 1];
    slots[FIRST_SENSOR.plus(AHEAD + 1).number()] = 1;
    taken.0.resize(code.tests.len(), [false; 2]);
    let (tests, taken, slots) = (&code.tests[..], &mut taken.0[..code.tests.len()], &mut slots[..]);
    let (mut next, mut laps, hard) = (PASS_END, Laps::default(), limit.hard());
    loop {
        let test = &tests[next];
        let value = |slot: Slot| match slot.sensor() {
            sensor if sensor <= LEAST.into() => high_half(walk.sensor(sensor as u8)),
            sensor if sensor == AHEAD.into() => high_half(walk.ahead()),
            _ if slot == CLOCK => -Key::from(walk.steps()),
            _ => slots[slot.number()],
        };
        let mut jump = test.jumps[0];
        if jump != test.jumps[1] {
            let sum = value(test.left) + test.offset;
            if sum < value(test.right) {
                (jump, taken[next][1]) = (test.jumps[1], true);
            } else {
                // Keeps the compiler from turning this branch into a select.
                std::hint::black_box(());
                taken[next][0] = true;
            }
            if test.keep != SCRAP {
                slots[test.keep.number()] = sum;
            }
        } else if test.keep != SCRAP {
            slots[test.keep.number()] = value(test.left) + test.offset;
        }
        next = jump.target();
        match jump.action() {
            Jump::SILENT => {}
            0 => walk.act(Language::ROOM_MOVES[0]),
            1 => walk.act(Language::ROOM_MOVES[1]),
            2 => walk.act(Language::ROOM_MOVES[2]),
            3 => walk.act(Language::ROOM_MOVES[3]),
            _ => break,
        }
        if next == PASS_END && laps.reach(&mut walk, limit.steps) || walk.steps() >= hard {
            break;
        }
    }
    Walked::from(&walk)
}

/// Looks at the end of each pass. What a pass does depends only on the stance that it starts from,
/// so a walk that meets one again goes round in laps, which need only be counted.
#[derive(Default)]
struct Laps {
    mark: usize,
    marked_at: u32,
    /// When the mark moves on. The gaps grow, so that long laps are found too.
    due: u32,
}

impl Laps {
    /// Skips the whole laps before `limit`, if the walk is in one. Says whether it has reached `limit`.
    #[inline(always)]
    fn reach(&mut self, walk: &mut Walk<'_>, limit: u32) -> bool {
        let (steps, mark) = (walk.steps(), walk.stance_number());
        if steps >= self.due {
            *self = Self {
                mark,
                marked_at: steps,
                due: steps.saturating_add(24 + steps / 4).min(limit),
            };
            return steps >= limit;
        }
        if mark == self.mark && steps > self.marked_at {
            let lap = steps - self.marked_at;
            walk.skip((limit - 1 - steps) / lap * lap);
            self.due = 0;
        }
        false
    }
}

pub(crate) fn read(walk: &Walk<'_>, sensor: u8) -> f32 {
    f32::from(if sensor == AHEAD { walk.ahead() } else { walk.sensor(sensor) })
}
