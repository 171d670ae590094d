//! A program as source code for a real robot.
//!
//! The tree becomes `statements`, which `print` writes in the target's syntax with the names from
//! `words`. A file in `templates` puts around them what reads the sensors, acts and stops.

mod arduino;
mod dot;
mod header;
mod print;
mod robios;
mod statements;
mod words;

use minijinja::{Environment, UndefinedBehavior, Value, context};
use thigmo_sexpr::Tree;
use thigmo_world::Robot;

use crate::Language;
use print::Syntax;
use statements::Pass;
use words::Words;

/// What a program can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// C99 over a few functions that the user supplies.
    C,
    /// A whole sketch for an H-bridge and Sharp or HC-SR04 sensors.
    Arduino,
    /// A whole EyeBot program for RoBIOS up to 6.5.
    Robios6,
    /// A whole EyeBot program for RoBIOS-7.
    Robios7,
    /// A Rust module that needs only `core`.
    Rust,
    /// A Python or MicroPython module.
    Python,
    /// The tree, for Graphviz.
    Dot,
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 7] =
        [Self::C, Self::Arduino, Self::Robios6, Self::Robios7, Self::Rust, Self::Python, Self::Dot];

    /// Its name, which is also its template's.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Arduino => "arduino",
            Self::Robios6 => "robios6",
            Self::Robios7 => "robios7",
            Self::Rust => "rust",
            Self::Python => "python",
            Self::Dot => "dot",
        }
    }

    fn syntax(self) -> Syntax {
        match self {
            Self::Rust => Syntax::Rust,
            Self::Python => Syntax::Python,
            _ => Syntax::C,
        }
    }

    fn check_size(self, pass: &Pass) -> Result<(), ExportError> {
        let limits: &[_] = match self {
            Self::Arduino => &[(pass.size, 500, "statements", "an ATmega328P has 32 KB of flash")],
            Self::Rust => &[(pass.size, 5000, "statements", "rustc is slow on so long a function")],
            Self::Python => &[
                (pass.size, 800, "statements", "a jump in MicroPython spans only 16 KB"),
                (pass.depth, 90, "levels of nesting", "Python limits indentation"),
                (pass.loop_depth, 20, "loops inside one another", "Python allows no more"),
            ],
            _ => &[],
        };
        limits.iter().try_for_each(|&(count, most, what, why)| match count <= most {
            true => Ok(()),
            false => Err(ExportError::TooLarge { count, most, what, why }),
        })
    }
}

/// Why a program can't be exported as a [`Target`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    /// The target's compiler or board could not take it.
    #[error("the program has {count} {what}, and the most is {most}: {why}. `c` has no limit")]
    TooLarge {
        /// How many it has.
        count: usize,
        /// How many it may have.
        most: usize,
        /// What is counted.
        what: &'static str,
        /// Where the limit comes from.
        why: &'static str,
    },
    /// The target's hardware is not like this robot.
    #[error("{0}. `c`, `rust` and `python` serve any robot")]
    Unfit(String),
}

/// A program, and what its source code is to say about it.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The robot's language.
    pub language: &'a Language,
    /// The robot of that language; `None` for the point robot.
    pub robot: Option<&'a Robot>,
    /// The program.
    pub tree: &'a Tree,
    /// The exported controller stops after this many actions and waits.
    pub max_actions: u32,
    /// Lines for the header, such as where the program is from. They may hold any text.
    pub notes: &'a [String],
}

impl Export<'_> {
    /// The whole file.
    pub fn to(&self, target: Target) -> Result<String, ExportError> {
        let pass = Pass::of(self.language, self.tree);
        target.check_size(&pass)?;
        let words = Words::new(self.language, self.robot, &pass);
        let disc = || {
            let cause = "the point robot exists only in simulation, and this is for real hardware";
            self.robot.ok_or_else(|| ExportError::Unfit(cause.into()))
        };
        let particular = match target {
            Target::Arduino => Value::from_serialize(arduino::wiring(disc()?, &words)?),
            Target::Robios6 | Target::Robios7 => robios::ports(target, disc()?, &words)?.into(),
            Target::Dot => dot::graph(self.language, self.tree)?.into(),
            Target::C | Target::Rust | Target::Python => Value::UNDEFINED,
        };
        let context = context! {
            particular,
            header => header::lines(self, &words),
            body => print::body(&pass, &words, target.syntax()),
            held => pass.held,
            marks => pass.marks,
            may_idle => !self.language.always_steps(self.tree.root()),
            room => self.language.is_room(),
            max_actions => self.max_actions,
            ..Value::from_serialize(&words)
        };
        let source = render(target, context).expect("the tests render every template");
        let comment = if target == Target::Python { "#" } else { "//" };
        Ok(format!("{source}\n\n{comment} {}\n", seal(&source)))
    }
}

/// Whether `text` is an export that nobody has changed, so that replacing it loses no work.
pub fn is_unedited(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let parts = text.trim_end().rsplit_once("\n\n");
    parts.is_some_and(|(source, last)| last.trim_start_matches(['#', '/', ' ']) == seal(source))
}

fn seal(source: &str) -> String {
    let sum = crc32fast::hash(source.as_bytes());
    format!("Checksum {sum:08x}: `thigmo export` will not replace this file once it is edited.")
}

fn render(target: Target, context: Value) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    for (name, template) in [
        ("c", include_str!("templates/c.jinja")),
        ("arduino", include_str!("templates/arduino.jinja")),
        ("robios", include_str!("templates/robios.jinja")),
        ("robios6", include_str!("templates/robios6.jinja")),
        ("robios7", include_str!("templates/robios7.jinja")),
        ("rust", include_str!("templates/rust.jinja")),
        ("python", include_str!("templates/python.jinja")),
        ("dot", include_str!("templates/dot.jinja")),
    ] {
        environment.add_template(name, template)?;
    }
    Ok(environment.get_template(target.name())?.render(context)?.trim().into())
}
