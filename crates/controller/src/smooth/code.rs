//! A program as two flat lists, which run without a branch on any reading.

use thigmo_sexpr::{Subtree, Tree};
use thigmo_world::LANES;

use super::{Command, Language, Meaning};

/// A program, lowered for [`drive`](super::drive). Two are equal if their programs are.
#[derive(Clone, Debug)]
pub struct Code {
    tree: Tree,
    /// In an order in which each comes after what it reads. Each writes a row after the sensors'.
    filters: Vec<Filter>,
    mixes: Vec<Mix>,
    /// Each `Drive`, and a place for each `Blend`'s result. The last is the program's.
    commands: Vec<Command>,
    /// A bit for each sensor that it reads.
    pub(super) sensors: u64,
}

#[derive(Clone, Copy, Debug)]
struct Filter {
    row: u32,
    is_mean: bool,
    rate: f32,
}

#[derive(Clone, Copy, Debug)]
struct Mix {
    row: u32,
    lo: f32,
    /// From `lo` to `hi`; 0 for a step.
    width: f32,
    /// Places among the commands.
    sides: [u16; 2],
    result: u16,
}

impl Code {
    /// Lowers `tree`, which must be a program of `language`.
    pub fn lower(language: &Language, tree: &Tree) -> Self {
        let (filters, mixes, commands) = Default::default();
        let mut code = Self { tree: tree.clone(), filters, mixes, commands, sensors: 0 };
        code.command(language, tree.root());
        code
    }

    fn command(&mut self, language: &Language, node: Subtree<'_>) -> u16 {
        if language.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            self.commands.push(Command::new(speed.value(), turn.value()));
        } else {
            let [x, lo, hi, below, above] = node.arguments();
            let [lo, hi] = [lo, hi].map(|end| Language::limited(end.value()));
            let (row, width) = (self.row(language, x), if hi > lo { hi - lo } else { 0.0 });
            let sides = [below, above].map(|side| self.command(language, side));
            self.mixes.push(Mix { row, lo, width, sides, result: self.commands.len() as u16 });
            self.commands.push(Command::default());
        }
        (self.commands.len() - 1) as u16
    }

    fn row(&mut self, language: &Language, node: Subtree<'_>) -> u32 {
        let (is_mean, rate) = match language.meaning(node.op()) {
            Meaning::Sense(sensor) => {
                self.sensors |= 1 << sensor;
                return sensor.into();
            }
            Meaning::Ahead => (false, language.ticks_ahead(node.arguments::<2>()[1].value())),
            _ => (true, language.mean_rate()),
        };
        let row = self.row(language, node.arguments::<1>()[0]);
        self.filters.push(Filter { row, is_mean, rate });
        (language.ranges.len() + self.filters.len() - 1) as u32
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

/// A program at work in one lane.
#[derive(Clone, Default)]
pub(super) struct Machine<'a> {
    filters: &'a [Filter],
    mixes: &'a [Mix],
    commands: Vec<Command>,
    /// What each filter remembers; NaN before the first tick.
    memory: Vec<f32>,
}

impl<'a> Machine<'a> {
    /// Starts `code`, and gives the rows that it needs after the sensors'.
    pub fn start(&mut self, code: &'a Code) -> usize {
        (self.filters, self.mixes) = (&code.filters, &code.mixes);
        self.commands.clone_from(&code.commands);
        self.memory.clear();
        self.memory.resize(code.filters.len(), f32::NAN);
        code.filters.len()
    }

    /// `rows` start with the readings of the `sensors`.
    #[inline(always)]
    pub fn tick(&mut self, rows: &mut [[f32; LANES]], sensors: usize, lane: usize) -> Command {
        for (row, (filter, memory)) in (sensors..).zip(self.filters.iter().zip(&mut self.memory)) {
            let x = rows[filter.row as usize][lane];
            let last = if memory.is_nan() { x } else { *memory };
            let change = (x - last) * filter.rate;
            (rows[row][lane], *memory) = match filter.is_mean {
                true => (last + change, last + change),
                false => (Language::limited(x + change), x),
            };
        }
        let commands = &mut self.commands[..];
        for &Mix { row, lo, width, sides, result } in self.mixes {
            // A step divides by 0, which gives an infinity, or NaN at `lo` itself. This test
            // and the mix make the right share of both.
            let share = (rows[row as usize][lane] - lo) / width;
            let share = if share > 0.0 { share } else { 0.0 };
            let [below, above] = sides.map(|side| commands[usize::from(side)]);
            commands[usize::from(result)] = below.mixed(above, share);
        }
        commands[commands.len() - 1]
    }
}
