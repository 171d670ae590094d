//! The corridor paper's three schedules, by name.

use std::fmt;

use serde::{Deserialize, de};
use thigmo_gp::{Schedule, Stage};

/// `3c` is the third corridor of category 3.
const RISING: [&str; 5] = ["1a 1b 1c", "2a 2b 2c", "3a 3b 3c", "4a 4b 4c", "5a 5b 5c"];
/// One corridor of each stage is clearly harder or easier.
const MIXED: [&str; 5] = ["1a 1b 3c", "2a 2b 4c", "3a 3b 5c", "4a 4b 2c", "5a 5b 3c"];

/// The corridor paper's `standard`, `mixed` or `gradual` schedule.
pub fn named_schedule(name: &str) -> Option<Schedule> {
    let (cases, shares) = match name {
        "standard" => (RISING, [20; 5]),
        "mixed" => (MIXED, [20; 5]),
        "gradual" => (MIXED, [8, 14, 20, 26, 32]),
        _ => return None,
    };
    let stage = |(cases, share): (&str, u32)| Stage {
        share,
        cases: cases.split(' ').map(String::from).collect(),
    };
    Some(Schedule { stages: cases.into_iter().zip(shares).map(stage).collect() })
}

/// Reads a schedule's name, or its list of stages.
pub(super) fn read<'de, D: de::Deserializer<'de>>(from: D) -> Result<Option<Schedule>, D::Error> {
    from.deserialize_any(NameOrStages).map(|stages| Some(Schedule { stages }))
}

struct NameOrStages;

impl<'de> de::Visitor<'de> for NameOrStages {
    type Value = Vec<Stage>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a schedule's name or a list of stages")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let stages = named_schedule(name).map(|schedule| schedule.stages);
        stages.ok_or_else(|| E::unknown_variant(name, &["standard", "mixed", "gradual"]))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, stages: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(stages))
    }
}
