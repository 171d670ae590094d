//! Which of a robot's primitives are bred from, and how often each is drawn.

use thigmo_controller::{Language, Meaning, simplify};
use thigmo_gp::{Constants, Grammar};
use thigmo_sexpr::{Node, Op, PrimitiveSet, Tree};

use crate::{Error, settings::LanguageSettings};

/// A robot's language, less what the settings leave out.
pub(crate) struct Primitives<'a> {
    language: &'a Language,
    settings: &'a LanguageSettings,
    set: &'a PrimitiveSet,
    left_out: Vec<Op>,
}

/// Where an action takes the robot.
pub(crate) enum Drive {
    Ahead,
    /// Backwards, with no sensor that looks that way.
    Blind,
    Other,
}

impl<'a> Primitives<'a> {
    pub fn new(language: &'a Language, settings: &'a LanguageSettings) -> Result<Self, Error> {
        let set = if settings.typed { language.typed_set() } else { language.set() };
        Ok(Self { language, settings, set, left_out: left_out(set, settings)? })
    }

    /// Whether programs are bred from the primitive called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.set.find(name).is_some_and(|op| !self.left_out.contains(&op))
    }

    /// The sensors that programs are bred from.
    pub fn sensors(&self) -> Vec<u8> {
        let offered = self.set.iter().filter(|(op, _)| !self.left_out.contains(op));
        let sensor = |(op, _)| match self.language.meaning(op) {
            Meaning::Sense(sensor) => Some(sensor),
            _ => None,
        };
        offered.filter_map(sensor).collect()
    }

    /// A grammar that reads only `sensors`, and whose numbers are born from `least` to `most`.
    pub fn grammar(
        &self,
        sensors: &[u8],
        [least, most]: [f32; 2],
        drive: impl Fn(u8) -> Drive,
    ) -> Result<Grammar, Error> {
        let &Self { language, settings, set, .. } = self;
        let has_thresholds = set.iter().any(|(op, _)| {
            op != language.skip() && matches!(language.meaning(op), Meaning::Constant(_))
        });
        let numbers = settings.numbers || !has_thresholds;
        let weight = |op| match language.meaning(op) {
            _ if self.left_out.contains(&op) => 0.0,
            _ if op == language.skip() => 0.5 * f64::from(settings.typed),
            Meaning::While => 0.5 * f64::from(settings.loops),
            Meaning::Sense(sensor) => f64::from(sensors.contains(&sensor)),
            Meaning::Constant(_) => f64::from(!numbers),
            Meaning::Number if !numbers => 0.0,
            // With one of two numbers redrawn, four tests in five are of a sensor against a number.
            Meaning::Number if settings.typed => 1.25 * sensors.len().max(1) as f64,
            Meaning::Act(action) => match drive(action) {
                Drive::Blind if settings.no_blind_moves => 0.0,
                Drive::Ahead if settings.typed => 2.0,
                _ => 1.0,
            },
            _ => 1.0,
        };
        let constants = Constants { min: least, max: most, logarithmic: true, whole: true };
        let (grammar, language) = (Grammar::weighted(set, weight, constants)?, language.clone());
        Ok(match settings.no_dead_code {
            true => grammar.filtered(move |tree| is_lean(&language, tree)),
            false => grammar,
        })
    }
}

/// The primitives of `set` that are not bred with.
pub(crate) fn left_out(set: &PrimitiveSet, settings: &LanguageSettings) -> Result<Vec<Op>, Error> {
    let find = |name: &String| {
        set.find(name).ok_or_else(|| {
            let names = set.iter().map(|(_, primitive)| primitive.name());
            let nearest = thigmo_sexpr::nearest(name, names).map(String::from);
            Error::UnknownPrimitive { name: name.clone(), nearest }
        })
    };
    settings.leave_out.iter().map(find).collect()
}

/// Whether `tree` has nothing to simplify, and no test of two numbers to hide a loop in.
fn is_lean(language: &Language, tree: &Tree) -> bool {
    let is_number = |node: &Node| language.meaning(node.op()) == Meaning::Number;
    !tree.nodes().windows(2).any(|pair| pair.iter().all(is_number))
        && simplify(language, tree).size() == tree.size()
}
