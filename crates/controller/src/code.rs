//! The lowered form of a program.

use thigmo_sexpr::Tree;

use crate::{
    Language,
    decision_table::DecisionTable,
    instruction::{SCRAP, Slot, Test, ZERO},
    listing,
    lower::lower,
    reach::Gates,
};

/// A program as a graph of tests, whose jumps carry the actions. Equal code makes equal moves.
///
/// Below, the unused reading of `Left` and the second test of `Front` leave no trace. A run starts
/// at test 0.
///
/// ```
/// use thigmo_controller::{Code, Language};
/// # let robot = toml::from_str(r#"
/// #     name = "rover"
/// #     diameter = 120
/// #     clearance = 25
/// #     sensors = [{ name = "Front", range = 800 }, { name = "Left", angle = 90, range = 800 }]
/// #     actions = [{ name = "Fwd", distance = 60 }, { name = "TurnR", angle = -15 }]
/// # "#)?;
///
/// let language = Language::of(&robot)?;
/// let tree = language.set().parse(
///     "(IfLess Front 200 (Progn2 Left (IfLess Front 200 TurnR Fwd)) (IfLess Left 90 TurnR Fwd))",
/// )?;
/// assert_eq!(Code::lower(&language, &tree).listing(&language), [
///     "0: go to 3",
///     "1: if Left < 90 then TurnR, go to 3 else Fwd, go to 3",
///     "3: if Front < 200 then TurnR, go to 3 else go to 1",
/// ]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Code {
    pub(crate) tests: Vec<Test>,
    /// The fixed slots come first, then the sensors, then its own up to this one.
    pub(crate) last_slot: Slot,
    /// For each sensor that it reads, the reading above which all are alike to it.
    pub(crate) horizons: Vec<Option<f32>>,
    /// The same tests in a faster form, if they have one.
    pub(crate) table: Option<DecisionTable>,
}

impl Code {
    /// Lowers a program of `language`.
    pub fn lower(language: &Language, tree: &Tree) -> Self {
        Self::lower_with_gates(language, tree).0
    }

    /// The same, with what it takes to tell afterwards which parts of the tree never ran.
    pub(crate) fn lower_with_gates(language: &Language, tree: &Tree) -> (Self, Gates) {
        let (tests, last_slot, gates) = lower(language, tree);
        let horizons = horizons(language, &tests);
        (Self { table: DecisionTable::of(language, &tests), tests, last_slot, horizons }, gates)
    }

    /// A line for each test that a run can reach, for people to read.
    pub fn listing(&self, language: &Language) -> Vec<String> {
        listing::tests(language, &self.tests)
    }

    /// A line for each row of its decision table, if it has one.
    ///
    /// Small code that keeps no reading across an action is lowered once more, to a table in which
    /// control only moves down between two actions. [`drive`](crate::drive()) evaluates such tables
    /// in all lanes at once. Loops cost nothing there: each action names the row to go on at.
    ///
    /// ```
    /// use thigmo_controller::{Code, Language};
    /// # let robot = toml::from_str(r#"
    /// #     name = "rover"
    /// #     diameter = 120
    /// #     clearance = 25
    /// #     sensors = [{ name = "Front", range = 800 }, { name = "Left", angle = 90, range = 800 }]
    /// #     actions = [{ name = "Fwd", distance = 60 }, { name = "TurnR", angle = -15 }]
    /// # "#)?;
    ///
    /// let language = Language::of(&robot)?;
    /// let lowered = |text| language.set().parse(text).map(|tree| Code::lower(&language, &tree));
    ///
    /// let code = lowered("(Progn2 (While Front 199.5 TurnR) (IfLess Left Front Fwd Skip))")?;
    /// assert_eq!(code.table_listing(&language).unwrap(), [
    ///     "start at 1",
    ///     // After a turn: the pass has made a step, so it can't be idle.
    ///     "3: if Front < 200 then TurnR, go to 3 else go to 2",
    ///     "2: if Left - Front < 0 then Fwd, go to 1 else go to 1",
    ///     // At the start of a pass.
    ///     "1: if Front < 200 then TurnR, go to 3 else go to 0",
    ///     "0: if Left - Front < 0 then Fwd, go to 1 else idle, go to 1",
    /// ]);
    ///
    /// // This one compares a reading from before the move with one from after it.
    /// let code = lowered("(IfLess Front (Progn2 Fwd Front) Fwd TurnR)")?;
    /// assert_eq!(code.table_listing(&language), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn table_listing(&self, language: &Language) -> Option<Vec<String>> {
        Some(listing::table(language, self.table.as_ref()?))
    }
}

fn horizons(language: &Language, tests: &[Test]) -> Vec<Option<f32>> {
    let mut horizons = vec![None; language.sensors().into()];
    for test in tests {
        for (slot, other) in [(test.left, test.right), (test.right, test.left)] {
            let Some(horizon) = horizons.get_mut(slot.sensor()) else { continue };
            let against = match other == ZERO && test.keep == SCRAP {
                true => language.rules.encoding.number(test.offset).abs(),
                false => f32::INFINITY,
            };
            *horizon = Some(against.max(horizon.unwrap_or(0.0)));
        }
    }
    horizons
}

/// All else follows from the tests.
impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.tests == other.tests
    }
}

impl Eq for Code {}

impl std::hash::Hash for Code {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.tests.hash(state);
    }
}
