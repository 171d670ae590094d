//! A robot's vocabulary, and what each word does.

use thigmo_sexpr::{Op, Primitive, PrimitiveSet, SetError, Tree, Type};
use thigmo_world::{Robot, room::Move};

use crate::key::Encoding;

/// The primitives of one robot, and the rules that its programs run under.
///
/// ```
/// use thigmo_controller::{Language, Meaning};
///
/// let language = Language::room();
/// let tree = language.set().parse("(IFLTE S3 MSD (TL) (MF))")?;
/// assert_eq!(language.meaning(tree.root().op()), Meaning::IfAtMost);
/// assert_eq!(language.meaning(tree.at(1).op()), Meaning::Sense(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Readings
///
/// A reading is a whole number from 0 to its sensor's range, and it changes only with a step.
/// Lowering and simplifying rely on that. The [`oracle`](crate::oracle) asserts it of every reading,
/// so a new kind of sensor that breaks it fails in its first test.
#[derive(Clone, Debug)]
pub struct Language {
    untyped: PrimitiveSet,
    typed: PrimitiveSet,
    meanings: Vec<Meaning>,
    pub(crate) rules: Rules,
    pub(crate) written: Option<Written>,
}

/// All that differs between kinds of robot, apart from their words.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// The greatest reading of each sensor.
    pub ranges: Vec<f32>,
    action_sensor: u8,
    /// The actions that the world may refuse.
    refusable: Vec<u8>,
    /// Whether the episode may end with a pass, so that lowered code must keep the ends of passes.
    pub ends_with_a_pass: bool,
    /// Whether runs record the branches that they take, so that lowering must not copy tests.
    pub records_branches: bool,
    pub encoding: Encoding,
}

/// The part of every program of a run that was written, and not evolved.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub tree: Tree,
    pub holes: Vec<usize>,
}

/// A value that a test compares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// The reading of this sensor.
    Sensor(u8),
    /// A named number.
    Constant(Op, f32),
    /// A plain number.
    Number(f32),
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

/// The room's sensors after the twelve rays. The second has no name: only actions give it.
pub(crate) const LEAST: u8 = 12;
pub(crate) const AHEAD: u8 = 13;

impl Language {
    /// The actions of [`Self::room`], by number.
    pub const ROOM_MOVES: [Move; 4] = [Move::Forward, Move::Backward, Move::Right, Move::Left];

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
        let rules = Rules {
            ranges: robot.sensors.iter().map(|sensor| sensor.range.ceil()).collect(),
            action_sensor: 0,
            refusable: Vec::new(),
            ends_with_a_pass: false,
            records_branches: false,
            encoding: Encoding::FloatBits,
        };
        Self::new(words, rules)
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
        let moves = (0..).zip(Self::ROOM_MOVES);
        let straight = moves.filter(|(_, action)| matches!(action, Move::Forward | Move::Backward));
        let rules = Rules {
            ranges: [f32::INFINITY; AHEAD as usize + 1].into(),
            action_sensor: AHEAD,
            refusable: straight.map(|(number, _)| number).collect(),
            ends_with_a_pass: true,
            records_branches: true,
            encoding: Encoding::HighHalf,
        };
        Self::new(words, rules).expect("these names are distinct words")
    }

    fn new(mut words: Vec<(Primitive, Meaning)>, rules: Rules) -> Result<Self, SetError> {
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
        Ok(Self { untyped: PrimitiveSet::untyped(untyped)?, typed, meanings, rules, written: None })
    }

    /// For programs that begin as `opening`, of which only the leaves at `holes` evolve.
    pub fn with_opening(self, opening: Tree, holes: Vec<usize>) -> Self {
        Self { written: Some(Written { tree: opening, holes }), ..self }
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
        self.rules.ranges.len() as u8
    }

    /// The sensor whose reading an action gives.
    #[inline]
    pub fn action_sensor(&self) -> u8 {
        self.rules.action_sensor
    }

    /// The value of a node once it has run, given its primitive and its number. A test and a
    /// sequence have none of their own.
    #[inline(always)]
    pub fn operand(&self, op: Op, number: f32) -> Option<Operand> {
        Some(match self.meaning(op) {
            Meaning::IfLess | Meaning::IfAtMost | Meaning::Sequence => return None,
            Meaning::Constant(value) => Operand::Constant(op, value),
            Meaning::Number => Operand::Number(number),
            Meaning::Sense(sensor) => Operand::Sensor(sensor),
            Meaning::Act(_) | Meaning::While => Operand::Sensor(self.action_sensor()),
        })
    }

    /// Whether the world may refuse `action`, which is then no step.
    #[inline]
    pub fn may_refuse(&self, action: u8) -> bool {
        self.rules.refusable.contains(&action)
    }

    /// Whether the robot waits after a pass without a step. If not, its episode ends there.
    pub fn waits_when_idle(&self) -> bool {
        !self.rules.ends_with_a_pass
    }

    /// Whether `sensor` can give `reading`, by the rule for [readings](Self#readings).
    pub(crate) fn can_read(&self, sensor: u8, reading: f32) -> bool {
        let most = self.rules.ranges[usize::from(sensor)];
        reading.is_sign_positive() && reading.fract() == 0.0 && reading <= most
    }
}
