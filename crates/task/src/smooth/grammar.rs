//! How new parts of a wheeled robot's program are drawn, and on what scale each number moves.

use rand::{RngExt, seq::IndexedRandom};
use thigmo_controller::smooth::{Language, Meaning, simplify};
use thigmo_gp::{Constants, Grammar, Stream};
use thigmo_sexpr::{Tree, Type};
use thigmo_world::{Point, Robot};

use super::senses::{SIDEWAYS, Senses};
use crate::Error;

const PERCENT: Constants = Constants { min: -100.0, max: 100.0, logarithmic: false, whole: true };
const MS_AHEAD: Constants = by_ratios(40.0, 300.0);

const fn by_ratios(min: f32, max: f32) -> Constants {
    Constants { min, max, logarithmic: true, whole: true }
}

pub(super) fn grammar(
    language: &Language,
    robot: &Robot,
    senses: &Senses,
    no_dead_code: bool,
) -> Result<Grammar, Error> {
    let grower = Grower {
        language: language.clone(),
        senses: senses.clone(),
        ranges: robot.sensors.iter().map(|sensor| sensor.range).collect(),
        leftward: robot.sensors.iter().map(|sensor| Point::direction(sensor.angle).y).collect(),
        cell: robot.maze_cell(),
    };
    let weight = |op| match language.meaning(op) {
        Meaning::Sense(sensor) => f64::from(senses.sensors.contains(&sensor)),
        Meaning::Number => 0.0,
        _ => 1.0,
    };
    let grow = move |wanted, depth, rng: &mut Stream| grower.grow(wanted, depth, rng);
    let (drive, language) = (language.op(Meaning::Drive), language.clone());
    let scale = move |tree: &Tree, at: usize| {
        let is_percent = tree.at(tree.ancestors(at).last()?).op() == drive;
        Some(if is_percent { PERCENT } else { MS_AHEAD })
    };
    let grammar = Grammar::grown(&language.set().clone(), weight, PERCENT, grow)?.scaled(scale);
    Ok(grammar.filtered(move |tree| {
        !nests_readings(&language, tree)
            && (!no_dead_code || simplify(&language, tree).size() == tree.size())
    }))
}

/// Whether an `Ahead` or a `Mean` is of more than a sensor, which no reader could follow.
fn nests_readings(language: &Language, tree: &Tree) -> bool {
    let is_filter = |node: &thigmo_sexpr::Node| {
        matches!(language.meaning(node.op()), Meaning::Ahead | Meaning::Mean)
    };
    tree.nodes().windows(2).any(|pair| pair.iter().all(is_filter))
}

struct Grower {
    language: Language,
    senses: Senses,
    ranges: Vec<f32>,
    /// The sine of the angle at which each sensor looks.
    leftward: Vec<f32>,
    cell: f32,
}

impl Grower {
    fn grow(&self, wanted: Type, depth: usize, rng: &mut Stream) -> Option<Tree> {
        match wanted {
            Language::COMMAND => self.command(depth, rng),
            Language::READING => {
                let sensor = *self.senses.sensors.choose(rng)?;
                self.reading(sensor, self.filter(sensor, rng).filter(|_| depth > 1), rng)
            }
            _ => None,
        }
    }

    /// A `Drive` has a depth of 1 here, and a `Blend` of two has 2.
    fn command(&self, depth: usize, rng: &mut Stream) -> Option<Tree> {
        let Some(&sensor) = self.senses.sensors.choose(rng).filter(|_| depth > 1) else {
            let speed = (130.0 * rng.random::<f32>()).min(100.0);
            let turn = PERCENT.draw(rng) * [1.0, 0.5, 0.15].choose(rng)?;
            return self.call(Meaning::Drive, [speed, turn].map(|it| self.number(it)));
        };
        let (range, filter) = (self.ranges[usize::from(sensor)], self.filter(sensor, rng));
        let is_mean = filter == Some(Meaning::Mean);
        // A mean tells a passage from open floor, so it matters at greater distances.
        let (cells, span) = if is_mean { (3.0, 1.5) } else { (1.6, 8.0) };
        let most = (0.95 * range).min(cells * self.cell);
        let centre = by_ratios(most / span, most).draw(rng);
        let widest = if is_mean { range - centre } else { 0.8 * centre };
        let half = by_ratios(0.03 * self.cell, 0.4 * self.cell).draw(rng).min(widest);
        let x = self.reading(sensor, filter, rng)?;
        let mut sides = [self.command(depth - 1, rng)?, self.command(1, rng)?];
        sides.rotate_left(rng.random_range(0..2));
        let [below, mut above] = sides;
        if is_mean {
            // Only a wide arc gets anywhere on open floor, and so few other draws are one.
            let away = -self.leftward[usize::from(sensor)].signum();
            let arc = [rng.random_range(40.0..100.0), away * rng.random_range(0.0..10.0)];
            above = self.call(Meaning::Drive, arc.map(|it| self.number(it)))?;
        }
        let [lo, hi] = [centre - half, centre + half].map(|end| self.number(end));
        self.call(Meaning::Blend, [x, lo, hi, below, above])
    }

    /// `Ahead`, `Mean` or neither. Only a sensor that looks to the side can tell a lost wall by its mean.
    fn filter(&self, sensor: u8, rng: &mut Stream) -> Option<Meaning> {
        match rng.random_range(0..10) {
            0..3 if self.senses.ahead => Some(Meaning::Ahead),
            3..7 if self.senses.mean && self.leftward[usize::from(sensor)].abs() > SIDEWAYS => {
                Some(Meaning::Mean)
            }
            _ => None,
        }
    }

    fn reading(&self, sensor: u8, filter: Option<Meaning>, rng: &mut Stream) -> Option<Tree> {
        let x = Tree::leaf(self.language.op(Meaning::Sense(sensor)), 0.0);
        match filter {
            Some(Meaning::Ahead) => self.call(Meaning::Ahead, [x, self.number(MS_AHEAD.draw(rng))]),
            Some(mean) => self.call(mean, [x]),
            None => Some(x),
        }
    }

    fn number(&self, value: f32) -> Tree {
        Tree::leaf(self.language.op(Meaning::Number), value.round() + 0.0)
    }

    fn call<const N: usize>(&self, meaning: Meaning, arguments: [Tree; N]) -> Option<Tree> {
        Tree::call(self.language.op(meaning), arguments.iter().map(Tree::root)).ok()
    }
}
