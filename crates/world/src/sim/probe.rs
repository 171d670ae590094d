//! Sixteen rays or moves on their way to a wall.
//!
//! The search runs in short passes over all probes, with the state kept here in between. One long
//! chain of dependent operations would leave most of the CPU idle.

use fearless_simd::prelude::*;

use crate::vector::{FAR, Floats, PairRows, Pairs, Row, WIDTH, splat};

/// One ray or move for each lane of a group.
#[derive(Clone, Debug, Default)]
pub(super) struct Probe {
    pub from: PairRows,
    pub way: PairRows,
    /// How far to look.
    pub limit: Row,
    /// The distance to the first wall: exact up to the limit, and otherwise greater than it.
    pub distance: Row,
    /// How far the way is known to be clear.
    pub clear: Row,
    /// The place of each lane's next entry in its index, and what a grid's entry holds.
    pub place: Words,
    pub walls: Words,
    pub posts: Words,
    /// A grid search's distances to the next cell border, and from one border to the next.
    pub next: PairRows,
    pub every: PairRows,
    /// How far `place` moves across such a border.
    pub strides: [Words; 2],
    /// A bit for each lane whose distance is asked for, and for each that is still searching.
    pub lanes: u64,
    pub pending: u64,
    pub group: usize,
}

impl Probe {
    #[inline(always)]
    pub fn aim<S: Simd>(
        &mut self,
        (group, lanes): (usize, u64),
        from: Pairs<S>,
        way: Pairs<S>,
        limit: Floats<S>,
    ) {
        (self.group, self.lanes) = (group, lanes);
        self.from.set(from);
        self.way.set(way);
        self.limit.set(limit);
        self.distance.set(splat(limit.simd, FAR));
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Words(pub [u32; WIDTH]);

impl Words {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> crate::vector::Bits<S> {
        SimdBase::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, words: crate::vector::Bits<S>) {
        words.store_array(&mut self.0);
    }
}
