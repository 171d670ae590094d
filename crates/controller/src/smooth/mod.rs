//! Programs that set both wheels at every tick.
//!
//! | Primitive | Meaning |
//! |---|---|
//! | `(Drive speed turn)` | Percentages of the top speed; a positive turn is to the left |
//! | `(Blend x lo hi A B)` | A up to `lo`, B from `hi`, and a linear mix of the two between |
//! | A sensor | Its latest reading |
//! | `(Ahead x ms)` | x extrapolated that far, from this tick's value and the last |
//! | `(Mean x)` | A running mean of x over about 2 s |
//!
//! The [`oracle`] defines the arithmetic, and [`drive`] is the fast path.
//!
//! ```
//! use thigmo_controller::smooth::{Language, oracle::Controller};
//! use thigmo_world::Robot;
//!
//! let language = Language::of(&Robot::builtin("eyebot").unwrap())?;
//! let tree = language.set().parse("(Blend Left 100 200 (Drive 100 -40) (Drive 100 40))")?;
//! // At 175 mm the turn is 20, which leaves 80 for the speed.
//! let command = Controller::new(&language, &tree).tick(&[800.0, 175.0, 800.0]);
//! assert_eq!(command.wheels(), [60.0, 100.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
mod command;
mod lanes;
mod language;
mod machines;
pub mod oracle;
mod simplify;
mod text;

pub use code::Code;
pub use command::Command;
pub use lanes::drive;
pub use language::{Language, Meaning};
pub use simplify::simplify;
