//! Which parts of a tree never ran, worked out from which jumps of its code were taken.

use std::ops::Range;

/// For each branch of a tree, the jump that it can't run without.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gates {
    pub gates: Vec<Gate>,
    /// Tests that some jump skips past, so that their branches can run unseen.
    pub bypassed: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub nodes: Range<u16>,
    /// A test and its outcome, or `None` for a branch that can never run.
    pub jump: Option<(u32, bool)>,
}

/// For each test of some code, whether each of its two jumps was taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Taken(pub Vec<[bool; 2]>);

impl Gates {
    /// Subtrees that did not run. Anything could stand in their place, and the moves would be the same.
    pub fn unreached(&self, taken: &Taken) -> Vec<Range<u16>> {
        let is_shut = |gate: &&Gate| {
            gate.jump.is_none_or(|(test, less)| {
                !taken.0[test as usize][usize::from(less)]
                    && !self.bypassed.contains(&(test as usize))
            })
        };
        let mut unreached: Vec<_> =
            self.gates.iter().filter(is_shut).map(|gate| gate.nodes.clone()).collect();
        unreached.sort_unstable_by_key(|nodes| nodes.start);
        unreached.dedup_by(|inner, outer| outer.contains(&inner.start));
        unreached
    }
}
