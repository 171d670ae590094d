//! Small code that keeps no value, as a stack of comparisons that control only falls through.
//!
//! Between two actions the readings stand still, and whether a loop's round has made a step follows
//! from the way that control came. So the tests of the clock can be decided here, once, and what is
//! left has no cycle. One pass from the top level down then finds the next action.

use crate::{
    Language,
    code::{CLOCK, Jump, PASS_END, SCRAP, Test, ZERO, disc_number},
};

/// Every lane pays for the highest sieve, and at about this height running the code is as fast.
const MAX_LEVELS: usize = 40;
const MAX_SENSORS: u8 = 12;
/// How many tests the search may pass, which also bounds its recursion.
const PATIENCE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sieve {
    pub levels: Vec<Level>,
    pub start: Exit,
}

/// Asks whether the reading of sensor `plus`, less that of `minus`, is under `bound`.
/// A sensor that the robot lacks reads 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub plus: u8,
    pub minus: u8,
    pub bound: i16,
    /// If not, and if so.
    pub exits: [Exit; 2],
}

/// A lower level, or an action and the level to go on at after it. Without an action it is the
/// level's own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit(pub i16);

impl Exit {
    fn new(action: u8, level: usize) -> Self {
        Self(i16::from_le_bytes([level as u8, !action]))
    }

    #[inline(always)]
    pub fn action(self) -> u8 {
        !((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn level(self) -> u8 {
        self.0 as u8
    }
}

impl Sieve {
    /// The sieve of a disc robot's `tests`, if they and its readings are small enough.
    pub fn of(language: &Language, tests: &[Test]) -> Option<Self> {
        let fits = tests.len() <= MAX_LEVELS
            && language.sensors() <= MAX_SENSORS
            && language.ranges().iter().all(|&range| range < i16::MAX.into())
            && tests.iter().all(|test| test.keep == SCRAP || test.left == CLOCK);
        if !fits {
            return None;
        }
        let levels = Vec::with_capacity(2 * tests.len());
        let mut search = Search { tests, levels, resumed: 1 << PASS_END, patience: PATIENCE };
        let (mut entries, mut entered) = ([0; MAX_LEVELS], 0u64);
        while let Some(test) = thigmo_world::set_lanes(search.resumed & !entered).next() {
            entered |= 1 << test;
            let exit = search.exit(Jump::to(test), 0)?;
            entries[test] = match exit.action() {
                Jump::SILENT => exit,
                _ => search.level(Level { plus: 0, minus: 0, bound: 0, exits: [exit; 2] })?,
            }
            .level();
        }
        for exit in search.levels.iter_mut().flat_map(|level| &mut level.exits) {
            if exit.action() != Jump::SILENT {
                *exit = Exit::new(exit.action(), entries[usize::from(exit.level())].into());
            }
        }
        Some(Self { levels: search.levels, start: Exit(entries[PASS_END].into()) })
    }
}

/// While it runs, an exit with an action names a test in place of a level.
struct Search<'a> {
    tests: &'a [Test],
    levels: Vec<Level>,
    /// A bit for each test that follows an action.
    resumed: u64,
    patience: usize,
}

impl Search<'_> {
    /// Where `jump` leads, if the clock was noted in the slots of `marked` since the last action.
    fn exit(&mut self, jump: Jump, marked: u64) -> Option<Exit> {
        if jump.action() != Jump::SILENT {
            self.resumed |= 1 << jump.target();
            return Some(Exit::new(jump.action(), jump.target()));
        }
        self.patience = self.patience.checked_sub(1)?;
        let Test { jumps, offset, left, right, keep } = self.tests[jump.target()];
        if left == CLOCK {
            let mark = 1u64.checked_shl(keep.number() as u32)?;
            return self.exit(jumps[usize::from(marked & mark == 0)], marked | mark);
        }
        if (left, right) == (ZERO, ZERO) {
            return self.exit(jumps[usize::from(offset < 0)], marked);
        }
        let exits = [self.exit(jumps[0], marked)?, self.exit(jumps[1], marked)?];
        // Readings are whole numbers.
        let bound = disc_number(-offset).ceil() as i16;
        self.level(Level { plus: left.sensor() as u8, minus: right.sensor() as u8, bound, exits })
    }

    fn level(&mut self, level: Level) -> Option<Exit> {
        let place = self.levels.iter().position(|known| *known == level).unwrap_or_else(|| {
            self.levels.push(level);
            self.levels.len() - 1
        });
        (place < MAX_LEVELS).then(|| Exit::new(Jump::SILENT, place))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Code, Language};

    /// The property tests can't see which path a program took.
    #[test]
    fn only_code_that_keeps_no_reading_has_a_sieve() {
        let robot = include_str!("../../../environments/robots/eyebot.toml");
        let language = Language::of(&toml::from_str(robot).unwrap()).unwrap();
        let levels = |text| {
            let code = Code::lower(&language, &language.set().parse(text).unwrap());
            code.sieve.map(|sieve| sieve.levels.len())
        };
        assert_eq!(levels("(IfLess Front 200 TurnL Fwd)"), Some(1));
        assert_eq!(levels("(IfLess Front (Progn2 Fwd Front) TurnL TurnR)"), None);
        assert!(
            levels(include_str!("../../../environments/programs/wall-follower.sexpr")).is_some()
        );
    }
}
