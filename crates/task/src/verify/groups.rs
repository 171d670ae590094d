//! Failures that are alike.

use super::{Failure, Verification};
use crate::Cause;

/// Failures with one cause and, on maps from files, in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FailureGroup<'a> {
    /// The earliest of them.
    pub first: &'a Failure,
    /// How many there are.
    pub count: usize,
}

impl Verification {
    /// Its named failures in groups, the largest first. Places up to `reach` apart are the same.
    pub fn failure_groups(&self, reach: f64) -> Vec<FailureGroup<'_>> {
        let is_alike = |a: &Failure, b: &Failure| match a.diagnosis.zip(b.diagnosis) {
            Some((ours, theirs)) => {
                let apart = libm::hypot(ours.at[0] - theirs.at[0], ours.at[1] - theirs.at[1]);
                let has_place = a.map.is_some() && ours.cause.has_place();
                ours.cause == theirs.cause && a.map == b.map && (!has_place || apart <= reach)
            }
            None => a.map == b.map,
        };
        let mut groups = Vec::<FailureGroup<'_>>::new();
        for failure in &self.failures {
            match groups.iter_mut().find(|group| is_alike(group.first, failure)) {
                Some(group) => group.count += 1,
                None => groups.push(FailureGroup { first: failure, count: 1 }),
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }

    /// The commonest cause of its named failures.
    pub fn main_cause(&self) -> Option<Cause> {
        let causes = || self.failures.iter().filter_map(|it| Some(it.diagnosis?.cause));
        causes().max_by_key(|&cause| (causes().filter(|&other| other == cause).count(), cause))
    }
}
