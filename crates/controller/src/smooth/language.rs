//! A wheeled robot's vocabulary.

use thigmo_sexpr::{Op, Primitive, PrimitiveSet, SetError, Type};
use thigmo_world::Robot;

/// The primitives of one wheeled robot. The [module's page](super) has an example.
#[derive(Clone, Debug)]
pub struct Language {
    set: PrimitiveSet,
    /// The greatest reading of each sensor.
    pub(super) ranges: Vec<f32>,
    tick: f32,
}

/// What a primitive does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// `(Blend x lo hi A B)`.
    Blend,
    /// `(Drive speed turn)`.
    Drive,
    /// `(Ahead x ms)`.
    Ahead,
    /// `(Mean x)`.
    Mean,
    /// The number in the node.
    Number,
    /// The reading of this sensor.
    Sense(u8),
}

/// In the order of their primitives. The sensors follow.
const FIXED: [Meaning; 5] =
    [Meaning::Blend, Meaning::Drive, Meaning::Ahead, Meaning::Mean, Meaning::Number];
/// The time constant of `Mean`, in ms.
const MEAN_TIME: f32 = 2000.0;

impl Language {
    /// The type of `Blend` and `Drive`, and of a whole program.
    pub const COMMAND: Type = Type("Blend or Drive");
    /// The type of a sensor, `Ahead` and `Mean`.
    pub const READING: Type = Type("reading");
    const NUMBER: Type = Type("number");
    /// `Ahead` gives no more than this either way, and a `Blend`'s ends count as no more. So no
    /// program can overflow.
    pub const LIMIT: f32 = 1e6;

    /// The language over `robot`'s sensors.
    ///
    /// # Panics
    /// If the robot has no wheels.
    pub fn of(robot: &Robot) -> Result<Self, SetError> {
        let (command, reading, number) = (Self::COMMAND, Self::READING, Self::NUMBER);
        let word =
            |name: &str, takes: &[Type], gives| Primitive::terminal(name).typed(takes, gives);
        let mut words = vec![
            word("Blend", &[reading, number, number, command, command], command),
            word("Drive", &[number, number], command),
            word("Ahead", &[reading, number], reading),
            word("Mean", &[reading], reading),
            Primitive::number().typed(&[], number),
        ];
        words.extend(robot.sensors.iter().map(|sensor| word(&sensor.name, &[], reading)));
        Ok(Self {
            set: PrimitiveSet::new(words, command)?,
            ranges: robot.sensors.iter().map(|sensor| sensor.range.ceil()).collect(),
            tick: robot.wheels.expect("the robot has wheels").tick,
        })
    }

    /// The primitives.
    pub fn set(&self) -> &PrimitiveSet {
        &self.set
    }

    /// What `op` does.
    #[inline]
    pub fn meaning(&self, op: Op) -> Meaning {
        let sensor = || Meaning::Sense(op.0 - FIXED.len() as u8);
        FIXED.get(usize::from(op.0)).copied().unwrap_or_else(sensor)
    }

    /// The primitive that has this meaning.
    pub fn op(&self, meaning: Meaning) -> Op {
        Op(match meaning {
            Meaning::Sense(sensor) => FIXED.len() as u8 + sensor,
            _ => FIXED.iter().take_while(|&&known| known != meaning).count() as u8,
        })
    }

    /// What `(Ahead x ms)` multiplies the last tick's change of x by.
    pub fn ticks_ahead(&self, ms: f32) -> f32 {
        Self::limited(ms) / self.tick
    }

    /// The share of the way to x that `(Mean x)` goes at each tick.
    pub fn mean_rate(&self) -> f32 {
        self.tick / MEAN_TIME
    }

    /// `value`, brought to within [`Self::LIMIT`] either way.
    #[inline(always)]
    pub fn limited(value: f32) -> f32 {
        value.clamp(-Self::LIMIT, Self::LIMIT)
    }
}
