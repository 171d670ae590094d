//! The tiles that each lane has visited, and the patience that a new one renews.

use fearless_simd::prelude::*;

use super::group::{Field::*, Group};
use crate::vector::{Ints, Mask, WIDTH, set_lanes, splat};

/// Only the lanes that have changed tile are looked at one by one.
#[inline(always)]
pub(super) fn count_tiles<S: Simd>(simd: S, groups: &mut [Group<'_>]) {
    let (mut entered, mut new, mut scoring) = (0, 0, 0);
    for (number, group) in groups.iter_mut().enumerate() {
        let (x, y, size) =
            (group[X].get(simd), group[Y].get(simd), group[TileSize].get(simd).max(1.0));
        let (columns, rows) = (group[TileColumns].get(simd), group[TileRows].get(simd));
        let column = ((x - group[TileLeft].get(simd)) / size).floor().min(columns - 1.0);
        let row = ((y - group[TileBottom].get(simd)) / size).floor().min(rows - 1.0);
        let tile = row.max(0.0) * columns + column.max(0.0);
        let moved = tile.simd_ne(group[Tile].get(simd)).to_bitmask();
        entered |= (moved & group.counts_tiles) << (number * WIDTH);
        group[Tile].set(tile);
        group.tiles.set(tile.to_int::<Ints<S>>().cast_unsigned());
    }
    for lane in set_lanes(entered) {
        let (is_new, scores) = groups[lane / WIDTH].enter_tile(lane % WIDTH);
        new |= u64::from(is_new) << lane;
        scoring |= u64::from(scores) << lane;
    }
    for (number, group) in groups.iter_mut().enumerate() {
        let new = Mask::from_bitmask(simd, new >> (number * WIDTH));
        let scores = Mask::from_bitmask(simd, scoring >> (number * WIDTH));
        let (seen, scored) = (group[TilesSeen].get(simd), group[TilesScored].get(simd));
        let (seen, scored) = (new.select(seen + 1.0, seen), scores.select(scored + 1.0, scored));
        let extra = group[PatiencePerTile].get(simd) * seen;
        let deadline = group[Moves].get(simd) + group[Patience].get(simd) + extra;
        let deadline = new.select(deadline, group[Deadline].get(simd));
        let has_all = scores & scored.simd_eq(group[ScoringTiles].get(simd));
        let solved = has_all.select(splat(simd, 1.0), group[Solved].get(simd));
        group[TilesSeen].set(seen);
        group[TilesScored].set(scored);
        group[Deadline].set(deadline);
        group[Solved].set(solved);
    }
}
