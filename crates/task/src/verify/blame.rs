//! Which fault or sensor a program's failures are due to.

use std::fmt;

use serde::Serialize;
use thigmo_sexpr::Tree;

use super::{Suite, Verifier};

/// With fewer failures than this, chance could decide which fault looks guilty.
const LEAST_FAILURES: u32 = 8;

/// The same episodes again, with one fault at a time taken away.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Blame {
    /// The episodes that fail with every fault.
    pub failures: u32,
    /// The faults without which at most half as many fail, the worst first.
    pub culprits: Vec<Culprit>,
}

/// A fault, or the errors of one sensor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Culprit {
    /// What it is, in words.
    pub fault: String,
    /// The episodes that fail without it.
    pub failures: u32,
}

impl Verifier<'_> {
    /// What the failures of `tree` in `suite` are due to, if there are enough of them to tell.
    pub fn blame(&self, tree: &Tree, suite: &Suite) -> Option<Blame> {
        let failures_with =
            |variation| suite.episodes - self.verify(tree, &Suite { variation, ..*suite }).solved;
        let failures = Some(failures_with(suite.variation)).filter(|&it| it >= LEAST_FAILURES)?;
        let reliefs = self.task.reliefs(&suite.variation).into_iter();
        let tried =
            reliefs.map(|(fault, without)| Culprit { fault, failures: failures_with(without) });
        let mut culprits = Vec::from_iter(tried.filter(|it| it.failures <= failures / 2));
        culprits.sort_by_key(|culprit| culprit.failures);
        Some(Blame { failures, culprits })
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failures = self.failures;
        if self.culprits.is_empty() {
            return write!(
                out,
                "No one fault or sensor is to blame for the {failures} failures: without any one, over \
                 half as many remain. The program may be at fault, or the robot may lack a sensor."
            );
        }
        write!(out, "To blame for the {failures} failures:")?;
        self.culprits.iter().try_for_each(|Culprit { fault, failures }| {
            write!(out, "\n  {fault}, without which there would be {failures}")
        })
    }
}
