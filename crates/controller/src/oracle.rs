//! The plain interpreter. It defines what programs mean, and it records the traces that replays show.
//!
//! ```
//! use thigmo_controller::{Language, WalkLimit, oracle};
//! use thigmo_world::room::Survey;
//!
//! let (language, survey) = (Language::room(), Survey::new("...\n...\n.S.".parse()?));
//! let tree = language.set().parse("(PROGN2 (TL) (TR))")?;
//! let mut nodes = Vec::new();
//! oracle::walk(&language, &tree, &survey, WalkLimit::exact(2), |frame| nodes.push(frame.nodes.clone()));
//! assert_eq!(nodes, [vec![], vec![0, 1], vec![2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use thigmo_sexpr::{Subtree, Tree};
use thigmo_world::room::{Survey, Walk};
use thigmo_world::{Episode, Outcome, Robot, Solo};

use crate::{Language, Meaning, WalkLimit, Walked};

/// The start of an episode, or one action or wait and what followed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<State> {
    /// The action's number; `None` at the start and for a wait.
    pub action: Option<u8>,
    /// The nodes that ran since the frame before, in order.
    pub nodes: Vec<u16>,
    /// The tests that ran since the frame before, and those that it is still inside. Of several
    /// for one node, the last holds.
    pub decisions: Vec<Decision>,
    /// What each sensor reads after it.
    pub readings: Vec<f32>,
    /// How the episode stands after it.
    pub state: State,
}

/// What a test compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// The test.
    pub node: u16,
    /// Its two values; `None` while an action inside them keeps it waiting.
    pub values: Option<[f32; 2]>,
    /// The steps that had been made by then.
    pub steps: u32,
}

/// Drives the disc robot through `episode`, handing `watch` each frame.
pub fn drive(
    language: &Language,
    tree: &Tree,
    robot: &Robot,
    episode: Episode<'_>,
    watch: impl FnMut(&Frame<Outcome>),
) -> Outcome {
    run(language, tree, Solo::new(robot, episode), watch)
}

/// Walks the point robot through a room, handing `watch` each frame. A refused move has a frame too.
pub fn walk(
    language: &Language,
    tree: &Tree,
    survey: &Survey,
    limit: WalkLimit,
    watch: impl FnMut(&Frame<Walked>),
) -> Walked {
    run(language, tree, Walker { walk: Walk::new(survey), limit, stopped: false }, watch)
}

/// A robot in its world.
trait Agent {
    type State: Copy;
    fn state(&self) -> Self::State;
    fn read(&self, sensor: u8) -> f32;
    fn steps(&self) -> u32;
    fn act(&mut self, action: u8);
    /// Ends a pass, and says whether the robot waited.
    fn end_pass(&mut self, idle: bool) -> bool;
    fn is_over(&self) -> bool;
}

fn run<A: Agent>(
    language: &Language,
    tree: &Tree,
    agent: A,
    watch: impl FnMut(&Frame<A::State>),
) -> A::State {
    let (nodes, decisions, readings, open) = Default::default();
    let frame = Frame { action: None, nodes, decisions, readings, state: agent.state() };
    let mut interpreter = Interpreter { language, agent, frame, open, watch };
    let _ = interpreter.record(None);
    while !interpreter.agent.is_over() {
        let before = interpreter.agent.steps();
        if interpreter.evaluate(tree.root()).is_continue() {
            let idle = interpreter.agent.steps() == before;
            if interpreter.agent.end_pass(idle) {
                let _ = interpreter.record(None);
            }
        }
    }
    interpreter.agent.state()
}

struct Interpreter<'a, A: Agent, W> {
    language: &'a Language,
    agent: A,
    frame: Frame<A::State>,
    /// The tests that the running node is inside.
    open: Vec<Decision>,
    watch: W,
}

impl<A: Agent, W: FnMut(&Frame<A::State>)> Interpreter<'_, A, W> {
    /// The value of `node`, unless the episode ends inside it.
    fn evaluate(&mut self, node: Subtree<'_>) -> ControlFlow<(), f32> {
        self.frame.nodes.push(node.index() as u16);
        match self.language.meaning(node.op()) {
            Meaning::Number => Continue(node.value()),
            Meaning::Constant(value) => Continue(value),
            Meaning::Sense(sensor) => Continue(self.agent.read(sensor)),
            Meaning::Sequence => node.children().try_fold(0.0, |_, child| self.evaluate(child)),
            Meaning::Act(action) => {
                self.agent.act(action);
                self.record(Some(action))?;
                Continue(self.agent.read(self.language.action_sensor()))
            }
            test @ (Meaning::IfLess | Meaning::IfAtMost) => {
                let ([a, b], [_, _, yes, no]) = (self.open_test(node)?, node.arguments());
                let holds = if test == Meaning::IfLess { a < b } else { a <= b };
                let value = self.evaluate(if holds { yes } else { no })?;
                self.close_test();
                Continue(value)
            }
            Meaning::While => {
                let [_, _, body] = node.arguments();
                loop {
                    let before = self.agent.steps();
                    let [a, b] = self.open_test(node)?;
                    if a >= b {
                        self.close_test();
                        break;
                    }
                    self.evaluate(body)?;
                    self.close_test();
                    if self.agent.steps() == before {
                        break;
                    }
                }
                Continue(self.agent.read(self.language.action_sensor()))
            }
        }
    }

    /// The two values that `test` compares.
    fn open_test(&mut self, test: Subtree<'_>) -> ControlFlow<(), [f32; 2]> {
        let ([a, b], node, place) = (test.arguments(), test.index() as u16, self.open.len());
        self.open.push(Decision { node, values: None, steps: 0 });
        let values = [self.evaluate(a)?, self.evaluate(b)?];
        self.open[place] = Decision { node, values: Some(values), steps: self.agent.steps() };
        Continue(values)
    }

    fn close_test(&mut self) {
        self.frame.decisions.extend(self.open.pop());
    }

    fn record(&mut self, action: Option<u8>) -> ControlFlow<()> {
        (self.frame.action, self.frame.state) = (action, self.agent.state());
        self.frame.readings.clear();
        for sensor in 0..self.language.sensors() {
            let reading = self.agent.read(sensor);
            assert!(
                self.language.can_read(sensor, reading),
                "sensor {sensor} can't read {reading}"
            );
            self.frame.readings.push(reading);
        }
        self.frame.decisions.extend(&self.open);
        (self.watch)(&self.frame);
        self.frame.decisions.clear();
        self.frame.nodes.clear();
        if self.agent.is_over() { Break(()) } else { Continue(()) }
    }
}

impl Agent for Solo<'_> {
    type State = Outcome;

    fn state(&self) -> Outcome {
        self.outcome()
    }

    fn read(&self, sensor: u8) -> f32 {
        self.readings()[usize::from(sensor)]
    }

    fn steps(&self) -> u32 {
        self.outcome().moves
    }

    fn act(&mut self, action: u8) {
        Solo::act(self, Some(action.into()));
    }

    fn end_pass(&mut self, idle: bool) -> bool {
        if idle {
            Solo::act(self, None);
        }
        idle
    }

    fn is_over(&self) -> bool {
        Solo::is_over(self)
    }
}

struct Walker<'a> {
    walk: Walk<'a>,
    limit: WalkLimit,
    stopped: bool,
}

impl Agent for Walker<'_> {
    type State = Walked;

    fn state(&self) -> Walked {
        Walked::from(&self.walk)
    }

    fn read(&self, sensor: u8) -> f32 {
        crate::walk::read(&self.walk, sensor)
    }

    fn steps(&self) -> u32 {
        self.walk.steps()
    }

    fn act(&mut self, action: u8) {
        self.walk.act(Language::ROOM_MOVES[usize::from(action)]);
    }

    fn end_pass(&mut self, idle: bool) -> bool {
        self.stopped = idle || self.walk.steps() >= self.limit.steps;
        false
    }

    fn is_over(&self) -> bool {
        self.stopped || self.walk.steps() >= self.limit.hard()
    }
}
