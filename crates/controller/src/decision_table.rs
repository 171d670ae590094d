//! An acyclic decision table, which can be evaluated in all lanes at once.
//!
//! Between two actions the readings stand still, and whether a loop's round has made a step follows
//! from the way that control came. So the tests of the clock can be decided here, once, and what is
//! left has no cycle. One pass from the top row down then finds the next action.

use crate::{
    Language,
    instruction::{CLOCK, Jump, PASS_END, SCRAP, Test, ZERO},
    key::Encoding,
};

/// Every lane pays for the longest table, and at about this length running the code is as fast.
const MAX_ROWS: usize = 40;
const MAX_SENSORS: u8 = 12;
/// How many tests the search may visit, which also bounds its recursion.
const MAX_VISITS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DecisionTable {
    pub rows: Vec<Row>,
    pub start: Exit,
}

/// Asks whether the reading of sensor `plus`, less that of `minus`, is under `bound`.
/// A sensor that the robot lacks reads 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub plus: u8,
    pub minus: u8,
    pub bound: i16,
    /// If not, and if so.
    pub exits: [Exit; 2],
}

/// A lower row, or an action and the row to go on at after it. Without an action it is the
/// row's own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit(pub i16);

impl Exit {
    fn new(action: u8, row: usize) -> Self {
        Self(i16::from_le_bytes([row as u8, !action]))
    }

    #[inline(always)]
    pub fn action(self) -> u8 {
        !((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn row(self) -> u8 {
        self.0 as u8
    }
}

impl DecisionTable {
    /// The table for `tests`, if they keep no reading, and they and the readings are small enough.
    pub fn of(language: &Language, tests: &[Test]) -> Option<Self> {
        let fits = tests.len() <= MAX_ROWS
            && language.sensors() <= MAX_SENSORS
            && language.rules.ranges.iter().all(|&range| range < i16::MAX.into())
            && tests.iter().all(|test| test.keep == SCRAP || test.left == CLOCK);
        if !fits {
            return None;
        }
        let rows = Vec::with_capacity(2 * tests.len());
        let mut search = Search {
            tests,
            encoding: language.rules.encoding,
            rows,
            resumed: 1 << PASS_END,
            visits_left: MAX_VISITS,
        };
        let (mut entries, mut entered) = ([0; MAX_ROWS], 0u64);
        while let Some(test) = thigmo_world::set_lanes(search.resumed & !entered).next() {
            entered |= 1 << test;
            let exit = search.exit(Jump::to(test), 0)?;
            entries[test] = match exit.action() {
                Jump::SILENT => exit,
                _ => search.row(Row { plus: 0, minus: 0, bound: 0, exits: [exit; 2] })?,
            }
            .row();
        }
        for exit in search.rows.iter_mut().flat_map(|row| &mut row.exits) {
            if exit.action() != Jump::SILENT {
                *exit = Exit::new(exit.action(), entries[usize::from(exit.row())].into());
            }
        }
        Some(Self { rows: search.rows, start: Exit(entries[PASS_END].into()) })
    }
}

/// While it runs, an exit with an action names a test in place of a row.
struct Search<'a> {
    tests: &'a [Test],
    encoding: Encoding,
    rows: Vec<Row>,
    /// A bit for each test that follows an action.
    resumed: u64,
    visits_left: usize,
}

impl Search<'_> {
    /// Where `jump` leads, if the clock was noted in the slots of `marked` since the last action.
    fn exit(&mut self, jump: Jump, marked: u64) -> Option<Exit> {
        if jump.action() != Jump::SILENT {
            self.resumed |= 1 << jump.target();
            return Some(Exit::new(jump.action(), jump.target()));
        }
        self.visits_left = self.visits_left.checked_sub(1)?;
        let Test { jumps, offset, left, right, keep } = self.tests[jump.target()];
        if left == CLOCK {
            let mark = 1u64.checked_shl(keep.number() as u32)?;
            return self.exit(jumps[usize::from(marked & mark == 0)], marked | mark);
        }
        if (left, right) == (ZERO, ZERO) {
            return self.exit(jumps[usize::from(offset < 0)], marked);
        }
        let exits = [self.exit(jumps[0], marked)?, self.exit(jumps[1], marked)?];
        // For a whole reading, being under a number is being under its ceiling.
        let bound = self.encoding.number(-offset).ceil() as i16;
        self.row(Row { plus: left.sensor() as u8, minus: right.sensor() as u8, bound, exits })
    }

    fn row(&mut self, row: Row) -> Option<Exit> {
        let place = self.rows.iter().position(|known| *known == row).unwrap_or_else(|| {
            self.rows.push(row);
            self.rows.len() - 1
        });
        (place < MAX_ROWS).then(|| Exit::new(Jump::SILENT, place))
    }
}
