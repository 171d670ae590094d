//! What the tests of each frame saw, as a page gets it.

use serde::Serialize;

use super::pack::Packed;
use crate::trace::Trace;

/// A table with a row for each decision that a frame shows. It is sorted by node, since one node's
/// values change little from frame to frame and so pack well.
#[derive(Serialize)]
pub(super) struct Decisions {
    node: Packed,
    frame: Packed,
    first: Packed,
    second: Packed,
    /// How many moves before the frame it was made.
    age: Packed,
    /// What the values are multiplied by.
    scale: f32,
}

impl Decisions {
    pub fn of(trace: &Trace) -> Self {
        let frames = trace.decisions.iter().enumerate();
        let mut rows = Vec::from_iter(
            frames.flat_map(|(frame, all)| all.iter().rev().map(move |it| (frame, it))),
        );
        rows.sort_by_key(|(_, decision)| decision.node);
        rows.dedup_by_key(|&mut (frame, decision)| (frame, decision.node));
        rows.retain(|(_, decision)| decision.values.is_some());
        let values = || rows.iter().filter_map(|(_, decision)| decision.values);
        let scale = if values().flatten().all(|value| value.fract() == 0.0) { 1.0 } else { 1000.0 };
        let whole = |value: f32| (value * scale).round().clamp(-1e14, 1e14) as i64;
        let moves = |frame: usize| i64::from(trace.steps[frame].standing.moves);
        Self {
            node: rows.iter().map(|(_, decision)| i64::from(decision.node)).collect(),
            frame: rows.iter().map(|&(frame, _)| frame as i64).collect(),
            first: values().map(|[first, _]| whole(first)).collect(),
            second: values().map(|[_, second]| whole(second)).collect(),
            age: rows.iter().map(|&(frame, it)| moves(frame) - i64::from(it.steps)).collect(),
            scale,
        }
    }

    pub fn columns(&self) -> [&Packed; 5] {
        [&self.node, &self.frame, &self.first, &self.second, &self.age]
    }
}
