//! A robot's vocabulary, and what each word does.

use thigmo_sexpr::{Op, Primitive, PrimitiveSet, SetError, Subtree, Type};
use thigmo_world::{Robot, room::Move};

/// The primitives of one robot.
#[derive(Clone, Debug)]
pub struct Language {
    untyped: PrimitiveSet,
    typed: PrimitiveSet,
    meanings: Vec<Meaning>,
    /// The greatest reading of each sensor.
    ranges: Vec<f32>,
    is_room: bool,
}

/// What a primitive does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// `(IfLess a b c d)`: a, then b, then c if a < b and otherwise d.
    IfLess,
    /// The same for a <= b.
    IfAtMost,
    /// Its arguments in order. Its value is the last one's.
    Sequence,
    /// `(While a b x)`: rounds of a, b and x while a < b. A round without a step is the last.
    /// Its value is that of an action.
    While,
    /// The reading of this sensor.
    Sense(u8),
    /// This action. Its value is the reading of [`Language::action_sensor`] after it.
    Act(u8),
    /// A named number.
    Constant(f32),
    /// The number in the node.
    Number,
}

const SKIP: &str = "Skip";
const STATEMENT: Type = Type("statement");
const VALUE: Type = Type("sensor or number");

/// The room's actions by number.
pub(crate) const ROOM_MOVES: [Move; 4] = [Move::Forward, Move::Backward, Move::Right, Move::Left];
/// The room's sensors after the twelve rays. The second has no name: only actions give it.
pub(crate) const LEAST: u8 = 12;
pub(crate) const AHEAD: u8 = 13;

impl Language {
    /// The corridor paper's language over `robot`'s own sensors, actions and thresholds.
    pub fn of(robot: &Robot) -> Result<Self, SetError> {
        let mut words = vec![
            (Primitive::function("IfLess", 4), Meaning::IfLess),
            (Primitive::function("Progn2", 2), Meaning::Sequence),
            (Primitive::function("While", 3), Meaning::While),
        ];
        let word = |name: &str, meaning| (Primitive::terminal(name), meaning);
        words.extend(
            (0..).zip(&robot.actions).map(|(n, action)| word(&action.name, Meaning::Act(n))),
        );
        words.extend(
            (0..).zip(&robot.sensors).map(|(n, sensor)| word(&sensor.name, Meaning::Sense(n))),
        );
        words.extend(robot.thresholds.iter().map(|(name, &mm)| word(name, Meaning::Constant(mm))));
        Self::new(words, robot.sensors.iter().map(|sensor| sensor.range.ceil()).collect(), false)
    }

    /// Ron's language for the point robot.
    pub fn room() -> Self {
        let mut words = vec![
            (Primitive::function("IFLTE", 4), Meaning::IfAtMost),
            (Primitive::function("PROGN2", 2), Meaning::Sequence),
            (Primitive::function("PROGN3", 3), Meaning::Sequence),
            (Primitive::function("WHILE", 3), Meaning::While),
        ];
        let actions = (0..).zip(["MF", "MB", "TR", "TL"]);
        words.extend(
            actions.map(|(n, name)| (Primitive::terminal(name).bracketed(), Meaning::Act(n))),
        );
        words.extend((0..12).map(|n| (Primitive::terminal(&format!("S{n}")), Meaning::Sense(n))));
        words.extend([
            (Primitive::terminal("SS"), Meaning::Sense(LEAST)),
            (Primitive::terminal("EDG"), Meaning::Constant(23.0)),
            (Primitive::terminal("MSD"), Meaning::Constant(20.0)),
        ]);
        Self::new(words, [f32::INFINITY; AHEAD as usize + 1].into(), true)
            .expect("these names are distinct words")
    }

    fn new(
        mut words: Vec<(Primitive, Meaning)>,
        ranges: Vec<f32>,
        is_room: bool,
    ) -> Result<Self, SetError> {
        words.push((Primitive::terminal(SKIP), Meaning::Constant(0.0)));
        words.push((Primitive::number(), Meaning::Number));
        let typed = words.iter().cloned().map(|(word, meaning)| match (word.arity(), meaning) {
            (arity, Meaning::Sequence | Meaning::Act(_)) => {
                word.typed(&vec![STATEMENT; arity], STATEMENT)
            }
            _ if word.name() == SKIP => word.typed(&[], STATEMENT),
            (0, _) => word.typed(&[], VALUE),
            (arity, _) => word.typed(&[VALUE, VALUE, STATEMENT, STATEMENT][..arity], STATEMENT),
        });
        let typed = PrimitiveSet::new(typed.collect(), STATEMENT)?;
        let (untyped, meanings) = words.into_iter().unzip();
        Ok(Self { untyped: PrimitiveSet::untyped(untyped)?, typed, meanings, ranges, is_room })
    }

    /// The primitives as the papers have them: anything fits anywhere.
    pub fn set(&self) -> &PrimitiveSet {
        &self.untyped
    }

    /// The same primitives in the same order, where tests compare only sensors and numbers, and
    /// all else is a statement.
    pub fn typed_set(&self) -> &PrimitiveSet {
        &self.typed
    }

    /// What `op` does.
    #[inline]
    pub fn meaning(&self, op: Op) -> Meaning {
        self.meanings[usize::from(op.0)]
    }

    /// The first primitive that has this meaning.
    pub fn op(&self, meaning: Meaning) -> Option<Op> {
        self.meanings.iter().position(|&known| known == meaning).map(|index| Op(index as u8))
    }

    /// The statement that does nothing. As a value it is 0.
    pub fn skip(&self) -> Op {
        // Only the number comes after it.
        Op((self.meanings.len() - 2) as u8)
    }

    /// How many sensors there are. In the room, the last has no name.
    #[inline]
    pub fn sensors(&self) -> u8 {
        self.ranges.len() as u8
    }

    pub(crate) fn ranges(&self) -> &[f32] {
        &self.ranges
    }

    /// The sensor whose reading an action gives.
    #[inline]
    pub fn action_sensor(&self) -> u8 {
        if self.is_room { AHEAD } else { 0 }
    }

    /// Whether this is the point robot's language, where a move can be refused and is then no step.
    #[inline]
    pub fn is_room(&self) -> bool {
        self.is_room
    }

    /// Whether there is an action anywhere in `node`.
    #[inline]
    pub fn may_act(&self, node: Subtree<'_>) -> bool {
        node.nodes().iter().any(|node| matches!(self.meaning(node.op()), Meaning::Act(_)))
    }

    /// Whether every evaluation of `node` is sure to make a step.
    pub fn always_steps(&self, node: Subtree<'_>) -> bool {
        let steps = |child| self.always_steps(child);
        match self.meaning(node.op()) {
            Meaning::Act(action) => {
                !self.is_room || matches!(ROOM_MOVES[usize::from(action)], Move::Left | Move::Right)
            }
            Meaning::Sequence => node.children().any(steps),
            Meaning::While => node.children().take(2).any(steps),
            Meaning::IfLess | Meaning::IfAtMost => {
                let [a, b, yes, no] = node.arguments();
                steps(a) || steps(b) || steps(yes) && steps(no)
            }
            Meaning::Sense(_) | Meaning::Constant(_) | Meaning::Number => false,
        }
    }
}
