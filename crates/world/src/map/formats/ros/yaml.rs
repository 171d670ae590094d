//! The keys of a ROS map's YAML, read so that each fault names its key.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, de::IgnoredAny};

use crate::map::formats::detect::{ROS_KEYS, yaml_key};
use crate::map::formats::error::{add_warning, within};
use crate::map::formats::text::{body, excerpt, filled_lines};
use crate::map::formats::{MapError, MapErrorKind, Warning};
use crate::map::units;

const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Value {
    Number(f64),
    Switch(bool),
    Text(String),
    List(Vec<Value>),
    Other(IgnoredAny),
}

impl Value {
    /// ROS takes a number in quotes too.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => units::number(text.trim()),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Switch(switch) => switch.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(items) => {
                write!(out, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
            Self::Other(_) => Ok(()),
        }
    }
}

pub(super) struct Yaml<'a> {
    text: &'a str,
    values: BTreeMap<String, Value>,
}

impl<'a> Yaml<'a> {
    pub fn parse(text: &'a str) -> Result<Self, MapError> {
        if text.len() > MAX_BYTES {
            return Err(MapErrorKind::YamlTooLarge.into());
        }
        let values = serde_saphyr::from_str(&without_title(text));
        let values =
            values.map_err(|error| MapErrorKind::Yaml(error.without_snippet().to_string()))?;
        Ok(Self { text, values })
    }

    /// One for each key that means nothing, since it may be a misspelt one.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for key in self.values.keys().filter(|key| !ROS_KEYS.contains(&key.as_str())) {
            add_warning(&mut warnings, Warning::UnknownKey(excerpt(key)));
        }
        warnings
    }

    /// What `read` makes of the key's value, or `default` if there is no such key.
    pub fn get<T>(
        &self,
        key: &'static str,
        default: Option<T>,
        expected: &'static str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<T, MapError> {
        let Some(value) = self.values.get(key) else {
            return Ok(default.ok_or(MapErrorKind::MissingKey(key))?);
        };
        let found = excerpt(&value.to_string());
        read(value).ok_or_else(|| self.fault(key, MapErrorKind::BadValue { key, found, expected }))
    }

    pub fn number(
        &self,
        key: &'static str,
        default: Option<f64>,
        range: [f64; 2],
    ) -> Result<f64, MapError> {
        let value = self.get(key, default, "a number", Value::number)?;
        within(key, value, range).map_err(|kind| self.fault(key, kind))
    }

    fn fault(&self, key: &str, kind: MapErrorKind) -> MapError {
        let line = filled_lines(self.text).find(|(_, line)| yaml_key(line) == Some(key));
        MapError { line: line.map(|(number, _)| number), kind }
    }
}

/// `text` with blank lines in place of a title and a footer.
fn without_title(text: &str) -> String {
    let is_key = |key: &str| {
        ROS_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known))
            || key.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'_')
    };
    let is_yaml = |line: &str| {
        let starts_key = yaml_key(line).is_some_and(is_key) && !line.contains("://");
        starts_key || line.trim_start().starts_with("- ") || ["{", "}", "]"].contains(&line.trim())
    };
    let body = body(filled_lines(text), is_yaml);
    // The last value may go on in lines that are indented.
    let going_on = text.lines().skip(body.end.saturating_sub(1));
    let kept = body.start..body.end + going_on.take_while(|line| line.starts_with(' ')).count();
    let lines = (1..).zip(text.lines());
    lines
        .flat_map(|(number, line)| [if kept.contains(&number) { line } else { "" }, "\n"])
        .collect()
}
