//! Finding the line or the change that gave a setting.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{Layer, Layers};
use crate::{
    error::{BadSetting, Error, Excerpt, Origin},
    merge::is_within,
};

impl Layers {
    /// The error for a bad setting, which points at where that was set.
    pub fn blame(&self, bad: BadSetting) -> Error {
        let origin = self.origin(&bad.key);
        bad.traced(origin)
    }

    /// The topmost layer that has `key`, or as much of it as any has.
    pub(super) fn origin(&self, key: &str) -> Origin {
        let mut shorter = std::iter::successors(Some(key), |key| Some(key.rsplit_once('.')?.0));
        let found = shorter.find_map(|key| self.layers.iter().rev().find_map(|l| l.origin(key)));
        let whole_file = || {
            self.layers.iter().rev().find_map(|layer| match layer {
                Layer::Experiment { name, .. } => Some(Origin::File(name.into())),
                _ => None,
            })
        };
        found.or_else(whole_file).unwrap_or(Origin::Unknown)
    }
}

impl Layer {
    /// Where it gives `key`, if it does.
    pub(super) fn origin(&self, key: &str) -> Option<Origin> {
        let line =
            |name, text, key| Some(Origin::Line(Excerpt::new(name, text, span_of(text, key)?.0)));
        match self {
            Self::Change { written, key: set, .. } => {
                (is_within(set, key) || is_within(key, set)).then(|| Origin::Set(written.clone()))
            }
            Self::Robot { name, .. } if key == "robot" => Some(Origin::File(name.into())),
            Self::Robot { name, text } => line(name, text, key.strip_prefix("robot.")?),
            Self::Experiment { name, text, .. } => line(name, text, key),
        }
    }
}

/// Where `text` has the last part of `key`, and where it has its value.
pub(crate) fn span_of(text: &str, key: &str) -> Option<(Range<usize>, Range<usize>)> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut spans) = (&root, None);
    for part in key.split('.') {
        let (name, found) = match value {
            DeValue::Table(table) => table.get_key_value(part).map(|(key, v)| (key.span(), v))?,
            DeValue::Array(items) => {
                items.get(part.parse::<usize>().ok()?).map(|item| (item.span(), item))?
            }
            _ => return None,
        };
        (value, spans) = (found.get_ref(), Some((name, found.span())));
    }
    spans
}
