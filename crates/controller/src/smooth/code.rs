//! A program as a flat list of steps, which run without a branch on any reading.

use thigmo_sexpr::{Subtree, Tree};

use super::{Command, Language, Meaning};

/// A program, lowered for [`drive`](super::drive). Two are equal if their programs are.
#[derive(Clone, Debug)]
pub struct Code {
    tree: Tree,
    /// Each comes after those that it reads. The last leaves the program's command in register 0.
    pub(super) steps: Vec<Step>,
    pub(super) registers: usize,
    /// A bit for each sensor that it reads.
    pub(super) sensors: u64,
    /// For each of those, the reading above which all are alike to it.
    pub(super) horizons: Vec<Option<f32>>,
}

/// In place of a sensor or a register.
const NONE: f32 = -1.0;

/// Takes a value, filters it, and mixes two commands by it. All is `f32`, so that it fits in lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<T = f32> {
    /// The sensor, or [`NONE`] for the value of the step before.
    pub sensor: T,
    /// The filter's factor, and 1 if it is a mean. An `Ahead` by 0 filters nothing.
    pub rate: T,
    pub is_mean: T,
    pub lo: T,
    /// From `lo` to `hi`; 0 for a step.
    pub width: T,
    /// The speed, the turn and the register of either side. With a register, it is in their place.
    pub sides: [[T; 3]; 2],
    /// The register for the mix.
    pub result: T,
}

impl Step {
    /// One that does nothing.
    pub const IDLE: Self = Self {
        sensor: NONE,
        rate: 0.0,
        is_mean: 0.0,
        lo: 0.0,
        width: 1.0,
        sides: [[0.0, 0.0, NONE]; 2],
        result: NONE,
    };
}

impl<T> Step<T> {
    pub fn map<U>(self, to: impl Fn(T) -> U) -> Step<U> {
        let Self { sensor, rate, is_mean, lo, width, sides, result } = self;
        let [sensor, rate, is_mean, lo, width, result] =
            [sensor, rate, is_mean, lo, width, result].map(&to);
        Step { sensor, rate, is_mean, lo, width, sides: sides.map(|side| side.map(&to)), result }
    }

    pub fn parts(&mut self) -> impl Iterator<Item = &mut T> {
        let Self { sensor, rate, is_mean, lo, width, sides, result } = self;
        [sensor, rate, is_mean, lo, width, result].into_iter().chain(sides.as_flattened_mut())
    }
}

impl Code {
    /// Lowers `tree`, which must be a program of `language`.
    pub fn lower(language: &Language, tree: &Tree) -> Self {
        let (steps, horizons) = (Vec::new(), vec![None; language.ranges.len()]);
        let mut code = Self { tree: tree.clone(), steps, registers: 1, sensors: 0, horizons };
        let side = code.command(language, tree.root(), 0);
        if code.steps.is_empty() {
            code.steps.push(Step { sides: [side; 2], result: 0.0, ..Step::IDLE });
        }
        code
    }

    /// Gives `node` as a side of a step. It may use the registers from `free` on.
    fn command(&mut self, language: &Language, node: Subtree<'_>, free: usize) -> [f32; 3] {
        if language.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            let Command { speed, turn } = Command::new(speed.value(), turn.value());
            return [speed, turn, NONE];
        }
        let [x, lo, hi, below, above] = node.arguments();
        // With the larger side first, the registers grow only as the logarithm of the size.
        let (nodes, first) = ([below, above], usize::from(above.size() > below.size()));
        let mut sides = [self.command(language, nodes[first], free); 2];
        sides[1 - first] = self.command(language, nodes[1 - first], free + 1);
        let [lo, hi] = [lo, hi].map(|end| Language::limited(end.value()));
        let (width, result) = (if hi > lo { hi - lo } else { 0.0 }, free as f32);
        let step = Step { lo, width, sides, result, ..self.value(language, x, lo.max(hi)) };
        self.steps.push(step);
        self.registers = self.registers.max(free + 1);
        [0.0, 0.0, result]
    }

    /// A step whose value is `node`, if it comes next. Values above `most` are all alike.
    fn value(&mut self, language: &Language, node: Subtree<'_>, most: f32) -> Step {
        let (is_mean, rate) = match language.meaning(node.op()) {
            Meaning::Sense(sensor) => {
                self.sensors |= 1 << sensor;
                let horizon = &mut self.horizons[usize::from(sensor)];
                *horizon = Some(most.max(horizon.unwrap_or(0.0)));
                return Step { sensor: sensor.into(), ..Step::IDLE };
            }
            Meaning::Ahead => (0.0, language.ticks_ahead(node.arguments::<2>()[1].value())),
            _ => (1.0, language.mean_rate()),
        };
        let [inner] = node.arguments();
        let mut step = self.value(language, inner, f32::INFINITY);
        if inner.size() > 1 {
            self.steps.push(std::mem::replace(&mut step, Step::IDLE));
        }
        Step { rate, is_mean, ..step }
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

impl Eq for Code {}

impl std::hash::Hash for Code {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.tree.hash(state);
    }
}
