//! Rooms like Ron's, for the point robot.

use rand::{Rng, RngExt};

use crate::room::{Room, Stance, TILE};

/// The narrowest gap between two solids, in tiles.
const PASSAGE: i32 = 3;

/// A room of 10 to 14 tiles a side, with one to four blocks that stand out from its walls and no
/// passage under three tiles. The robot starts near the middle, facing any way.
pub fn room(rng: &mut impl Rng) -> Room {
    let (columns, rows) = (rng.random_range(10..=14), rng.random_range(10..=14));
    let wanted = rng.random_range(1..=4);
    let mut blocks: Vec<[i32; 4]> = Vec::new();
    // A small room may have no place left for the last block.
    for _ in 0..100 {
        let block = protrusion(columns, rows, rng);
        let gap = |other: &[i32; 4]| {
            (0..2).map(|i| (other[i] - block[i + 2]).max(block[i] - other[i + 2])).max()
        };
        if blocks.len() < wanted && blocks.iter().all(|other| gap(other) >= Some(PASSAGE)) {
            blocks.push(block);
        }
    }
    let mut room = Room {
        columns: columns as usize,
        rows: rows as usize,
        solid: Vec::new(),
        start: Stance::default(),
    };
    let is_solid = |(x, y)| {
        blocks
            .iter()
            .any(|block| (block[0]..block[2]).contains(&x) && (block[1]..block[3]).contains(&y))
    };
    room.solid = room.tiles().map(is_solid).collect();
    let open = room.tiles().filter(|&(x, y)| !room.is_solid(x, y) && !room.scores(x, y));
    let off_centre =
        |&(x, y): &(i32, i32)| (2 * x + 1 - columns).pow(2) + (2 * y + 1 - rows).pow(2);
    let (x, y) = open.min_by_key(off_centre).expect("a passage of three tiles has a middle");
    let [x, y] = [x, y].map(|tile| tile * TILE + rng.random_range(0..TILE));
    room.start = Stance { x, y, heading: rng.random_range(0..12) };
    room
}

/// West, north, east and south of a block on one wall, a passage away from the other three.
fn protrusion(columns: i32, rows: i32, rng: &mut impl Rng) -> [i32; 4] {
    let (upright, far_wall): (bool, bool) = rng.random();
    let (along, across) = if upright { (columns, rows) } else { (rows, columns) };
    let (width, depth) = (rng.random_range(1..=3), rng.random_range(2..=4));
    let from = rng.random_range(PASSAGE..=along - PASSAGE - width);
    let near = if far_wall { across - depth } else { 0 };
    match upright {
        true => [from, near, from + width, near + depth],
        false => [near, from, near + depth, from + width],
    }
}
