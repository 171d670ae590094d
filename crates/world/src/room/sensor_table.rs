//! What the point robot senses at each point of a room, worked out on first use and then shared.

use std::sync::atomic::{AtomicU16, Ordering};

use super::{Room, TILE};

/// A step of one foot for each heading, rounded per axis.
#[rustfmt::skip]
const STEPS: [(i32, i32); 12] = [
    (0, -10), (5, -9), (9, -5), (10, 0), (9, 5), (5, 9),
    (0, 10), (-5, 9), (-9, 5), (-10, 0), (-9, -5), (-5, -9),
];
/// A move needs more than this on its five sensors.
const GUARD: u16 = 11;

/// The places in a [`Spot`] after the twelve distances, which go by heading.
pub(super) const LEAST: usize = 12;
pub(super) const TILE_NUMBER: usize = 13;
/// A bit for each heading in which a move is allowed, and [`KNOWN`].
pub(super) const OPEN: usize = 14;
const KNOWN: u16 = 1 << 15;

pub(super) type Spot = [AtomicU16; 16];

/// A room with a table of its sensor readings. Threads share it.
#[derive(Debug)]
pub struct Survey {
    room: Room,
    /// The solid tiles, joined into closed rectangles: west, north, east, south.
    blocks: Vec<[i32; 4]>,
    /// For each tile, its number among the scoring ones from 1, or 0.
    tile_numbers: Vec<u16>,
    wall_tiles: u32,
    width: usize,
    /// How far a step in each heading moves in `spots`.
    strides: [isize; 16],
    spots: Vec<Spot>,
}

impl Survey {
    /// An empty table for `room`. Only the parts that get used take up memory.
    pub fn new(room: Room) -> Self {
        let mut wall_tiles = 0;
        let number = |(column, row)| {
            let scores = u16::from(room.scores(column, row));
            wall_tiles += scores;
            wall_tiles * scores
        };
        let tile_numbers = room.tiles().map(number).collect();
        let width = room.columns * TILE as usize;
        let spots = bytemuck::zeroed_vec(width * room.rows * TILE as usize);
        let stride = |heading: usize| {
            STEPS.get(heading).map_or(0, |&(dx, dy)| dy as isize * width as isize + dx as isize)
        };
        Self {
            blocks: blocks(&room),
            tile_numbers,
            wall_tiles: wall_tiles.into(),
            width,
            strides: std::array::from_fn(stride),
            spots,
            room,
        }
    }

    /// The room that it is of.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The best possible score.
    pub fn wall_tiles(&self) -> u32 {
        self.wall_tiles
    }

    /// The place of a point in the table.
    #[inline]
    pub(super) fn place(&self, x: i32, y: i32) -> usize {
        y as usize * self.width + x as usize
    }

    #[inline]
    pub(super) fn point(&self, place: usize) -> (i32, i32) {
        ((place % self.width) as i32, (place / self.width) as i32)
    }

    /// The place one step from `place` in this heading.
    #[inline(always)]
    pub(super) fn step(&self, place: usize, heading: usize) -> usize {
        place.wrapping_add_signed(self.strides[heading])
    }

    /// The entry of a point on free floor. Threads that race to fill one write the same values.
    #[inline(always)]
    pub(super) fn spot(&self, place: usize) -> &Spot {
        let spot = &self.spots[place];
        if spot[OPEN].load(Ordering::Acquire) == 0 {
            self.fill(spot, self.point(place));
        }
        spot
    }

    #[cold]
    fn fill(&self, spot: &Spot, (x, y): (i32, i32)) {
        let (east, south) = (self.room.columns as i32 * TILE, self.room.rows as i32 * TILE);
        let mut distances: [f64; 12] =
            std::array::from_fn(|heading| passage([0, 0, east, south], x, y, heading).1);
        let mut crossed = 0;
        for &block in &self.blocks {
            let gap = [block[0] - x, block[1] - y, x - block[2], y - block[3]]
                .into_iter()
                .fold(0, i32::max);
            for (heading, distance) in distances.iter_mut().enumerate() {
                if f64::from(gap) < *distance {
                    let (enters, leaves) = passage(block, x, y, heading);
                    if 0.0 <= enters && enters <= leaves {
                        *distance = distance.min(enters);
                    }
                }
                if gap <= 10 && step_touches(block, x, y, STEPS[heading]) {
                    crossed |= 1 << heading;
                }
            }
        }
        let distances = distances.map(|distance| distance as u16);
        let is_open =
            |heading: &usize| (10..15).all(|turn| distances[(heading + turn) % 12] > GUARD);
        let open = (0..12).filter(is_open).map(|heading| 1 << heading).sum::<u16>() & !crossed;
        let least = distances.into_iter().fold(u16::MAX, u16::min);
        let tile = self.tile_numbers[(y / TILE) as usize * self.room.columns + (x / TILE) as usize];
        for (entry, value) in spot.iter().zip(distances.into_iter().chain([least, tile])) {
            entry.store(value, Ordering::Relaxed);
        }
        spot[OPEN].store(open | KNOWN, Ordering::Release);
    }
}

fn blocks(room: &Room) -> Vec<[i32; 4]> {
    let mut blocks: Vec<[i32; 4]> = Vec::new();
    for (column, row) in room.tiles() {
        if room.is_solid(column, row) && (column == 0 || !room.is_solid(column - 1, row)) {
            let run = (column..room.columns as i32).take_while(|&c| room.is_solid(c, row)).count();
            let [west, north, east] = [column, row, column + run as i32].map(|tiles| tiles * TILE);
            match blocks
                .iter_mut()
                .find(|block| (block[0], block[2], block[3]) == (west, east, north))
            {
                Some(above) => above[3] += TILE,
                None => blocks.push([west, north, east, north + TILE]),
            }
        }
    }
    blocks
}

/// The distances at which a ray enters and leaves a closed rectangle. It misses if the first is greater.
#[inline]
fn passage([west, north, east, south]: [i32; 4], x: i32, y: i32, heading: usize) -> (f64, f64) {
    // The reciprocals of the exact components, which `sin` and `cos` would not give. 0 stands for none.
    const SECANT: f64 = 1.154_700_538_379_251_5;
    const EASTWARD: [f64; 12] =
        [0.0, 2.0, SECANT, 1.0, SECANT, 2.0, 0.0, -2.0, -SECANT, -1.0, -SECANT, -2.0];
    let slab = |low: i32, high: i32, slowness: f64| match slowness {
        0.0 if low <= 0 && 0 <= high => (f64::MIN, f64::MAX),
        0.0 => (f64::MAX, f64::MIN),
        1.0.. => (f64::from(low) * slowness, f64::from(high) * slowness),
        _ => (f64::from(high) * slowness, f64::from(low) * slowness),
    };
    let across = slab(west - x, east - x, EASTWARD[heading]);
    let down = slab(north - y, south - y, EASTWARD[(heading + 9) % 12]);
    (across.0.max(down.0), across.1.min(down.1))
}

/// Whether the step from (x, y) touches or crosses a closed rectangle.
fn step_touches(
    [west, north, east, south]: [i32; 4],
    x: i32,
    y: i32,
    (dx, dy): (i32, i32),
) -> bool {
    let overlaps =
        |from: i32, by: i32, low, high| from.min(from + by) <= high && from.max(from + by) >= low;
    let corners = [(west, north), (east, north), (west, south), (east, south)];
    let sides = corners.map(|(corner_x, corner_y)| (corner_x - x) * dy - (corner_y - y) * dx);
    overlaps(x, dx, west, east)
        && overlaps(y, dy, north, south)
        && sides.iter().any(|&side| side <= 0)
        && sides.iter().any(|&side| side >= 0)
}
