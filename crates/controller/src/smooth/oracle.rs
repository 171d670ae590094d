//! The plain interpreter. It defines what programs mean, and it records the traces that replays show.

use thigmo_sexpr::{Subtree, Tree};
use thigmo_world::{Episode, InstructionSet, Outcome, Robot, WheeledFleet};

use super::{Command, Language, Meaning};
use crate::oracle::Decision;

/// A program with what it remembers from one tick to the next. The [module's page](super) has an
/// example.
#[derive(Clone, Debug)]
pub struct Controller<'a> {
    language: &'a Language,
    tree: &'a Tree,
    /// For each `Ahead` its last x, and for each `Mean` its last value.
    memory: Vec<Option<f32>>,
    /// For each `Blend`, its x and its upper part's share at the latest tick.
    mixes: Vec<Option<[f32; 2]>>,
}

impl<'a> Controller<'a> {
    /// Before its first tick.
    pub fn new(language: &'a Language, tree: &'a Tree) -> Self {
        Self { language, tree, memory: vec![None; tree.size()], mixes: vec![None; tree.size()] }
    }

    /// The command for these readings, one for each sensor.
    pub fn tick(&mut self, readings: &[f32]) -> Command {
        self.command(self.tree.root(), readings, &mut Vec::new())
    }

    /// Both sides of a `Blend` always run, so that their memories keep up. `path` gets the nodes
    /// that had a share in the result, those with the greater share last.
    fn command(&mut self, node: Subtree<'_>, readings: &[f32], path: &mut Vec<u16>) -> Command {
        path.push(node.index() as u16);
        if self.language.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            return Command::new(speed.value(), turn.value());
        }
        let [x, lo, hi, below, above] = node.arguments();
        path.extend((x.index()..below.index()).map(|index| index as u16));
        let [lo, hi] = [lo, hi].map(|end| Language::limited(end.value()));
        let x = self.reading(x, readings);
        let share = match x {
            x if x <= lo => 0.0,
            x if x >= hi => 1.0,
            x => (x - lo) / (hi - lo),
        };
        self.mixes[node.index()] = Some([x, share]);
        let [mut first, mut second] = [Vec::new(), Vec::new()];
        let below = self.command(below, readings, &mut first);
        let above = self.command(above, readings, &mut second);
        let (lesser, greater) = if share > 0.5 { (first, second) } else { (second, first) };
        path.extend(lesser.into_iter().filter(|_| share > 0.0 && share < 1.0).chain(greater));
        below.mixed(above, share)
    }

    fn reading(&mut self, node: Subtree<'_>, readings: &[f32]) -> f32 {
        match self.language.meaning(node.op()) {
            Meaning::Sense(sensor) => readings[usize::from(sensor)],
            Meaning::Ahead => {
                let [x, ms] = node.arguments();
                let x = self.reading(x, readings);
                let last = self.memory[node.index()].replace(x).unwrap_or(x);
                Language::limited(x + (x - last) * self.language.ticks_ahead(ms.value()))
            }
            Meaning::Mean => {
                let [x] = node.arguments();
                let x = self.reading(x, readings);
                let last = self.memory[node.index()].unwrap_or(x);
                *self.memory[node.index()].insert(last + (x - last) * self.language.mean_rate())
            }
            _ => unreachable!("the program is well typed"),
        }
    }
}

/// The start of an episode, or one tick and what followed it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// What the program asked for; `None` at the start.
    pub command: Option<Command>,
    /// The nodes that had a share in that. The last is the `Drive` that had the most say.
    pub nodes: Vec<u16>,
    /// For each `Blend` among them, its x and its upper part's percentage, both rounded.
    pub decisions: Vec<Decision>,
    /// What the next tick will read.
    pub readings: Vec<f32>,
    /// How the episode stands after it.
    pub state: Outcome,
}

/// Drives `robot` through `episode`, handing `watch` each frame.
pub fn drive(
    language: &Language,
    tree: &Tree,
    robot: &Robot,
    episode: Episode<'_>,
    mut watch: impl FnMut(&Frame),
) -> Outcome {
    let mut fleet = WheeledFleet::new(robot, InstructionSet::best());
    let (mut controller, mut frame) = (Controller::new(language, tree), Frame::default());
    fleet.start(0, &episode);
    loop {
        let is_over = fleet.tick() != 0;
        frame.readings = fleet.readings().iter().map(|row| row[0]).collect();
        frame.state = fleet.outcome(0);
        watch(&frame);
        if is_over {
            return frame.state;
        }
        frame.nodes.clear();
        let command = controller.command(tree.root(), &frame.readings, &mut frame.nodes);
        let decision = |&node: &u16| {
            let [x, share] = controller.mixes[usize::from(node)]?;
            let values = Some([x, 100.0 * share].map(f32::round));
            Some(Decision { node, values, steps: frame.state.moves })
        };
        frame.decisions = frame.nodes.iter().filter_map(decision).collect();
        fleet.set_wheels(0, command.wheels());
        frame.command = Some(command);
    }
}
