//! A tree to instructions, in one pass from the last node to the first.
//!
//! Going backwards, each node knows where control goes after it and whether its value is wanted.
//! So a reading that nothing uses, a test with one outcome, and a test whose branches do the same
//! leave no code.

use thigmo_sexpr::{Subtree, Tree};

use crate::{
    Language, Meaning, Operand,
    instruction::{CLOCK, FIRST_SENSOR, Jump, PASS_END, SCRAP, Slot, Test, ZERO},
    key::Key,
    reach::{Gate, Gates},
};

/// The tests of `tree`, the last slot that they use, and the jump that each branch needs.
pub(crate) fn lower(language: &Language, tree: &Tree) -> (Vec<Test>, Slot, Gates) {
    let pass_start = FIRST_SENSOR.plus(language.sensors());
    // Most of a large tree is dead, and allocators are quickest below a kilobyte.
    let tests = Vec::with_capacity((8 + tree.size() / 4).min(40));
    let gates =
        Gates { gates: Vec::with_capacity((tree.size() / 4).min(60)), bypassed: Vec::new() };
    let mut lowering = Lowering { language, tests, last_slot: pass_start, gates };
    lowering.reserve();
    let entry = lowering.node(tree.root(), None, pass_start.plus(1), Jump::to(PASS_END));
    if !language.rules.ends_with_a_pass && language.always_steps(tree.root()) {
        lowering.tests[PASS_END] = always(entry);
        for jump in lowering.tests.iter_mut().flat_map(|test| &mut test.jumps) {
            if jump.target() == PASS_END && entry.action() == Jump::SILENT {
                *jump = Jump::new(jump.action(), entry.target());
            }
        }
    } else {
        let restart = lowering.emit(mark(pass_start, entry));
        let idle = Jump::new(Jump::IDLE, restart.target());
        lowering.tests[PASS_END] = stepped_since(pass_start, entry, idle);
    }
    (lowering.tests, lowering.last_slot, lowering.gates)
}

struct Lowering<'a> {
    language: &'a Language,
    tests: Vec<Test>,
    last_slot: Slot,
    gates: Gates,
}

/// Where a value is found once its node has run.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Slot(Slot),
    Number(Key),
}

/// The two operands of a test, and the slot that each must be kept in, if any.
#[derive(Clone, Copy)]
struct Comparison<'t> {
    nodes: [Subtree<'t>; 2],
    operands: [Place; 2],
    kept_in: [Option<Slot>; 2],
}

impl Lowering<'_> {
    /// Code that runs `node`, leaves its value in `want`, and goes on to `next`. Slots from `free`
    /// up are its own to use.
    #[inline(always)]
    fn node(&mut self, node: Subtree<'_>, want: Option<Slot>, free: Slot, next: Jump) -> Jump {
        if node.size() > 1 {
            return self.function(node, want, free, next);
        }
        let next = self.keep(node, want, next);
        match self.language.meaning(node.op()) {
            Meaning::Act(action) if next.action() == Jump::SILENT => {
                Jump::new(action, next.target())
            }
            Meaning::Act(action) => Jump::new(action, self.emit(always(next)).target()),
            _ => next,
        }
    }

    fn function(&mut self, node: Subtree<'_>, want: Option<Slot>, free: Slot, next: Jump) -> Jump {
        let mut children = node.children();
        let mut child = || children.next().expect("the primitive has this many arguments");
        let (a, b) = (child(), child());
        match self.language.meaning(node.op()) {
            Meaning::Sequence => {
                let next = match children.next() {
                    Some(c) => {
                        let next = self.node(c, want, free, next);
                        self.node(b, None, free, next)
                    }
                    None => self.node(b, want, free, next),
                };
                self.node(a, None, free, next)
            }
            Meaning::While => {
                let exit = self.keep(node, want, next);
                self.repeat(self.compare([a, b], free.plus(1)), child(), free, exit)
            }
            meaning => {
                let (yes, no) = (child(), child());
                let mut test = self.compare([a, b], free);
                let mut branches = [no, yes];
                if meaning == Meaning::IfAtMost {
                    test.operands.reverse();
                    branches.reverse();
                }
                let jumps = match test.outcome() {
                    Some(less) => {
                        self.gate(branches[usize::from(!less)], None);
                        [self.node(branches[usize::from(less)], want, free, next); 2]
                    }
                    None => [
                        self.node(branches[0], want, free, next),
                        self.node(branches[1], want, free, next),
                    ],
                };
                if jumps[0] == jumps[1] {
                    return self.operands(
                        Comparison { kept_in: [None; 2], ..test },
                        free,
                        jumps[0],
                    );
                }
                let decide = self.decide(test.branch(jumps), branches);
                self.operands(test, free, decide)
            }
        }
    }

    fn repeat(&mut self, test: Comparison<'_>, body: Subtree<'_>, free: Slot, exit: Jump) -> Jump {
        let (round_start, free) = (free, free.plus(1));
        if test.outcome() == Some(false) {
            return self.operands(Comparison { kept_in: [None; 2], ..test }, free, exit);
        }
        let decide = self.reserve();
        let head = self.operands(test, free, decide);
        let can_idle =
            !test.nodes.into_iter().chain([body]).any(|node| self.language.always_steps(node));
        let (entry, round_end) = match can_idle {
            true => (
                self.emit(mark(round_start, head)),
                self.emit(stepped_since(round_start, head, exit)),
            ),
            false => (head, head),
        };
        let body = self.node(body, None, free, round_end);
        self.tests[decide.target()] = test.branch([exit, body]);
        entry
    }

    #[inline(always)]
    fn compare<'t>(&self, nodes: [Subtree<'t>; 2], free: Slot) -> Comparison<'t> {
        let first = self.operand(nodes[0]).filter(|&a| !self.language.goes_stale(a, nodes[1]));
        let first = first.map(|operand| self.place(operand));
        let second = self.operand(nodes[1]).map(|operand| self.place(operand));
        let kept_in = [first.is_none().then_some(free), second.is_none().then_some(free.plus(1))];
        let operands =
            [first.unwrap_or(Place::Slot(free)), second.unwrap_or(Place::Slot(free.plus(1)))];
        Comparison { nodes, operands, kept_in }
    }

    #[inline(always)]
    fn operands(&mut self, test: Comparison<'_>, free: Slot, next: Jump) -> Jump {
        let next = self.node(test.nodes[1], test.kept_in[1], free.plus(2), next);
        self.node(test.nodes[0], test.kept_in[0], free.plus(2), next)
    }

    /// The value of `node` after it, unless that depends on a test.
    #[inline(always)]
    fn operand(&self, mut node: Subtree<'_>) -> Option<Operand> {
        while self.language.meaning(node.op()) == Meaning::Sequence {
            node = node.children().last()?;
        }
        self.language.operand(node.op(), node.value())
    }

    #[inline(always)]
    fn place(&self, operand: Operand) -> Place {
        match operand {
            Operand::Sensor(sensor) => Place::Slot(FIRST_SENSOR.plus(sensor)),
            Operand::Constant(_, number) | Operand::Number(number) => {
                Place::Number(self.language.rules.encoding.key(number))
            }
        }
    }

    #[inline(always)]
    fn keep(&mut self, node: Subtree<'_>, want: Option<Slot>, next: Jump) -> Jump {
        let Some((keep, operand)) = want.and_then(|slot| Some((slot, self.operand(node)?))) else {
            return next;
        };
        let (left, offset) = match self.place(operand) {
            Place::Slot(slot) => (slot, 0),
            Place::Number(number) => (ZERO, number),
        };
        // A test's copies would hide which of its branches ran.
        if next.action() == Jump::SILENT && !self.language.rules.records_branches {
            // If the value is used at once, a copy of that test can read it where it is.
            let mut test = self.tests[next.target()];
            if test.left == keep {
                (test.left, test.offset) = (left, test.offset + offset);
                return self.settle(test);
            } else if test.right == keep {
                (test.right, test.offset) = (left, test.offset - offset);
                return self.settle(test);
            }
        }
        self.emit(Test { left, offset, keep, ..always(next) })
    }

    /// Emits `test`, unless it compares a slot with itself and so has one outcome.
    fn settle(&mut self, test: Test) -> Jump {
        if test.left == test.right {
            test.jumps[usize::from(test.offset < 0)]
        } else {
            self.emit(test)
        }
    }

    /// Emits `test`, jumping past any repeat of the same question.
    fn decide(&mut self, mut test: Test, branches: [Subtree<'_>; 2]) -> Jump {
        for outcome in 0..2 {
            let jump = test.jumps[outcome];
            let then = self.tests[jump.target()];
            if jump.action() == Jump::SILENT && then.question() == test.question() {
                test.jumps[outcome] = then.jumps[outcome];
                self.gates.bypassed.push(jump.target());
            }
        }
        if test.jumps[0] == test.jumps[1] {
            return test.jumps[0];
        }
        let decide = self.emit(test);
        for less in [false, true] {
            self.gate(branches[usize::from(less)], Some((decide.target() as u32, less)));
        }
        decide
    }

    #[inline(always)]
    fn gate(&mut self, branch: Subtree<'_>, jump: Option<(u32, bool)>) {
        let nodes = branch.index() as u16..(branch.index() + branch.size()) as u16;
        self.gates.gates.push(Gate { nodes, jump });
    }

    #[inline(always)]
    fn emit(&mut self, test: Test) -> Jump {
        if self.tests.last() != Some(&test) {
            self.last_slot = self.last_slot.max(test.keep);
            self.tests.push(test);
        }
        Jump::to(self.tests.len() - 1)
    }

    /// A place for a test whose jumps are not known yet. Until then it equals no real test.
    fn reserve(&mut self) -> Jump {
        self.tests.push(Test { left: SCRAP, ..always(Jump::to(PASS_END)) });
        Jump::to(self.tests.len() - 1)
    }
}

impl Comparison<'_> {
    /// Whether the first operand is less, if that is known before the run.
    #[inline(always)]
    fn outcome(&self) -> Option<bool> {
        match self.operands {
            [Place::Number(a), Place::Number(b)] => Some(a < b),
            [a, b] => (a == b).then_some(false),
        }
    }

    #[inline(always)]
    fn branch(&self, jumps: [Jump; 2]) -> Test {
        let (left, offset, right) = match self.operands {
            [Place::Slot(a), Place::Slot(b)] => (a, 0, b),
            [Place::Slot(a), Place::Number(b)] => (a, -b, ZERO),
            [Place::Number(a), Place::Slot(b)] => (ZERO, a, b),
            [Place::Number(a), Place::Number(b)] => (ZERO, a - b, ZERO),
        };
        Test { jumps, offset, left, right, keep: SCRAP }
    }
}

#[inline(always)]
fn always(next: Jump) -> Test {
    Test { jumps: [next; 2], offset: 0, left: ZERO, right: ZERO, keep: SCRAP }
}

/// Notes the clock in `slot`.
fn mark(slot: Slot, next: Jump) -> Test {
    Test { left: CLOCK, keep: slot, ..always(next) }
}

/// Asks whether a step was made since `slot` was marked, and marks it anew.
fn stepped_since(slot: Slot, yes: Jump, no: Jump) -> Test {
    Test { jumps: [no, yes], offset: 0, left: CLOCK, right: slot, keep: slot }
}
