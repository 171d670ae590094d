//! The robot's vocabulary as identifiers, numbers and harmless text.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde::Serialize;
use thigmo_controller::{Language, Meaning};
use thigmo_sexpr::Op;

use crate::{
    description::Description,
    statements::{Pass, is_whole},
};

/// What the templates are told about the robot.
#[derive(Serialize)]
pub(crate) struct Words {
    pub sensors: Vec<Sensor>,
    pub actions: Vec<Action>,
    /// Only those that the program uses.
    pub thresholds: Vec<Threshold>,
    /// Whether distances must be floating-point numbers.
    pub fractional: bool,
    /// The unit of length, as a parameter's name.
    unit: &'static str,
    /// Whether every sensor has a greatest reading.
    capped: bool,
    /// Whether the robot may refuse to drive.
    refuses: bool,
}

#[derive(Serialize)]
pub(crate) struct Sensor {
    /// The user's name for it, fit for a comment.
    pub label: String,
    pub stem: String,
    variant: String,
    pub about: String,
    /// The greatest reading, if it has one.
    range: Option<u32>,
    pub used: bool,
}

#[derive(Serialize)]
pub(crate) struct Action {
    pub label: String,
    pub stem: String,
    /// `drive` or `turn`, and by how much.
    pub verb: &'static str,
    pub amount: String,
    pub about: String,
    pub used: bool,
}

#[derive(Serialize)]
pub(crate) struct Threshold {
    #[serde(skip)]
    pub op: Op,
    pub stem: String,
    /// As C and Rust write it, and as Python does.
    value: String,
    plain: String,
}

impl Words {
    pub fn new(language: &Language, description: &Description, pass: &Pass) -> Self {
        let name = |meaning| language.op(meaning).map_or("Ahead", |op| language.set()[op].name());
        let is_used = |number| pass.sensors.contains(&number);
        let sensors = sensors(description, |number| name(Meaning::Sense(number)), is_used);
        let capped = sensors.iter().all(|sensor| sensor.range.is_some());

        let unit = description.unit;
        let mut stems = Stems::default();
        let actions = (0..).zip(&description.motions).map(|(number, &(distance, angle))| {
            let name = name(Meaning::Act(number));
            let (verb, amount, unit, ways) = match distance == 0.0 {
                true => ("turn", angle, "degrees", ["left", "right"]),
                false => ("drive", distance, unit, ["forward", "back"]),
            };
            Action {
                label: comment(name),
                stem: stems.claim(name),
                verb,
                amount: format!("{amount:?}"),
                about: format!(
                    "{verb} {} {unit} {}",
                    amount.abs(),
                    ways[usize::from(amount < 0.0)]
                ),
                used: pass.actions.contains(&number),
            }
        });
        let actions: Vec<_> = actions.collect();
        let refuses = (0..actions.len() as u8).any(|action| language.may_refuse(action));

        let named = pass.thresholds.iter().filter_map(|&op| match language.meaning(op) {
            Meaning::Constant(value) => Some((op, value)),
            _ => None,
        });
        let fractional = pass.fractional || named.clone().any(|(_, value)| !is_whole(value));
        let mut stems = Stems::default();
        let thresholds = named.map(|(op, value)| Threshold {
            op,
            stem: stems.claim(language.set()[op].name()).to_uppercase(),
            value: number(value, fractional),
            plain: number(value, false),
        });
        Self {
            sensors,
            actions,
            thresholds: thresholds.collect(),
            fractional,
            unit,
            capped,
            refuses,
        }
    }
}

/// Each of the description's sensors.
pub(crate) fn sensors<'a>(
    description: &Description,
    name: impl Fn(u8) -> &'a str,
    is_used: impl Fn(u8) -> bool,
) -> Vec<Sensor> {
    let mut stems = Stems::default();
    let sensors = (0..).zip(&description.sensors).map(|(number, (about, range))| {
        let stem = stems.claim(name(number));
        Sensor {
            label: comment(name(number)),
            variant: stem.to_upper_camel_case(),
            stem,
            about: about.clone(),
            range: *range,
            used: is_used(number),
        }
    });
    sensors.collect()
}

/// A literal that reads back as `value`: an integer if it can be, unless `floating`.
pub(crate) fn number(value: f32, floating: bool) -> String {
    if is_whole(value) && !floating { (value as i32).to_string() } else { format!("{value:?}") }
}

/// `text` fit for a line comment in any target. What could end the line, join the next to it
/// (a backslash, or the trigraph for one) or reorder it on the screen is written as its code point.
pub(crate) fn comment(text: &str) -> String {
    let shown = text.chars().map(|c| match c {
        ' '..='~' if !matches!(c, '\\' | '?' | '*') => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => format!("<U+{:04X}>", u32::from(c)),
    });
    shown.collect()
}

/// Makes distinct `snake_case` words. Templates put a prefix before them, so none is a keyword.
#[derive(Default)]
struct Stems(HashSet<String>);

impl Stems {
    fn claim(&mut self, name: &str) -> String {
        const LONGEST: usize = 24;
        let ascii: String = deunicode::deunicode(name).chars().take(LONGEST).collect();
        let mut stem = ascii.to_snake_case();
        // A Rust variant has no prefix, and `Self` is the one keyword with a capital.
        if !stem.starts_with(char::is_alphabetic) || stem == "self" {
            stem.insert(0, 'n');
        }
        let copies = (2..).map(|copy| format!("{stem}_{copy}"));
        let mut candidates = std::iter::once(stem.clone()).chain(copies);
        // Underscores vanish in a variant's name, so they can't tell two stems apart.
        candidates.find(|stem| self.0.insert(stem.replace('_', ""))).expect("some number is unused")
    }
}
