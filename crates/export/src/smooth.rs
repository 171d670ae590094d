//! A smooth program as one expression, and what its templates are told.

use minijinja::{Value, context};
use serde::Serialize;
use thigmo_controller::smooth::{Command, Language, Meaning};
use thigmo_sexpr::Subtree;
use thigmo_world::Wheels;

use crate::{
    SmoothExport,
    description::Description,
    header::Header,
    template::{Template, render},
    words::{self, Sensor, number},
};

/// How a programming language writes a floating-point number.
pub(crate) type Literal = fn(f32) -> String;

pub(crate) struct SmoothContext<'a> {
    export: &'a SmoothExport<'a>,
    header: Vec<String>,
    pub wheels: Wheels,
    pub sensors: Vec<Sensor>,
}

impl<'a> SmoothContext<'a> {
    pub fn of(export: &'a SmoothExport<'a>) -> Self {
        let SmoothExport { language, robot, tree, notes, .. } = *export;
        let (set, op) = (language.set(), |number| language.op(Meaning::Sense(number)));
        let description = Description { motions: Vec::new(), ..Description::real(robot) };
        let is_used = |number| tree.nodes().iter().any(|node| node.op() == op(number));
        let sensors = words::sensors(&description, |number| set[op(number)].name(), is_used);
        let header = Header { notes, description: &description, set, tree }.lines(&sensors, &[]);
        let wheels = robot.wheels.expect("a smooth language's robot has wheels");
        Self { export, header, wheels, sensors }
    }

    /// The first of `templates`, which may extend the others. `particular` holds what only this
    /// target's template needs.
    pub fn source(&self, templates: &[Template], literal: Literal, particular: Value) -> String {
        let SmoothExport { language, robot, tree, max_ticks, .. } = *self.export;
        let mut printer =
            Printer { language, sensors: &self.sensors, literal, memories: Vec::new() };
        let expression = printer.command(tree.root());
        // Any other sensor measures by itself, so holding its reading would only add to its age.
        let turns = self.wheels.sampling(&robot.sensors).into_iter().zip(&robot.sensors);
        let reads = turns.zip(&self.sensors).filter(|(_, word)| word.used);
        let reads = reads.map(|((turn, sensor), word)| {
            let every = sensor.takes_turns().then_some(turn.every);
            context! { every, phase => turn.phase, ..Value::from_serialize(word) }
        });
        let shared = context! {
            smooth => true,
            header => self.header,
            sensors => self.sensors,
            reads => Vec::from_iter(reads),
            memories => printer.memories,
            expression,
            tick => literal(self.wheels.tick),
            top_speed => literal(self.wheels.top_speed),
            mean_rate => literal(language.mean_rate()),
            limit => literal(Language::LIMIT),
            max_ticks,
        };
        render(templates, context! { ..particular, ..shared })
    }
}

/// An integer where that is exact, as C and Python take one for a float.
pub(crate) fn plain(value: f32) -> String {
    number(value, false)
}

/// An `Ahead` or a `Mean`. Each is a statement before the expression, and runs at every tick.
#[derive(Serialize)]
struct Memory {
    name: String,
    verb: &'static str,
    arguments: String,
}

struct Printer<'a> {
    language: &'a Language,
    sensors: &'a [Sensor],
    literal: Literal,
    memories: Vec<Memory>,
}

impl Printer<'_> {
    fn command(&mut self, node: Subtree<'_>) -> String {
        if self.language.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            let Command { speed, turn } = Command::new(speed.value(), turn.value());
            return format!("drive({}, {})", (self.literal)(speed), (self.literal)(turn));
        }
        let [x, lo, hi, below, above] = node.arguments();
        let (x, lo, hi) = (self.reading(x), self.limited(lo), self.limited(hi));
        let [below, above] = [below, above].map(|side| self.command(side).replace('\n', "\n    "));
        format!("blend({x}, {lo}, {hi},\n    {below},\n    {above})")
    }

    fn reading(&mut self, node: Subtree<'_>) -> String {
        let (verb, arguments) = match self.language.meaning(node.op()) {
            Meaning::Sense(sensor) => {
                return format!("mm_{}", self.sensors[usize::from(sensor)].stem);
            }
            Meaning::Ahead => {
                let [x, ms] = node.arguments();
                ("ahead", format!("{}, {}", self.reading(x), self.limited(ms)))
            }
            _ => {
                let [x] = node.arguments();
                ("mean", self.reading(x))
            }
        };
        let name = format!("{verb}{}", self.memories.len() + 1);
        self.memories.push(Memory { name: name.clone(), verb, arguments });
        name
    }

    fn limited(&self, node: Subtree<'_>) -> String {
        (self.literal)(Language::limited(node.value()))
    }
}
