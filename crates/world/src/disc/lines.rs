//! Rays and moves among walls at any angle, for one lane against 16 walls at once.
//!
//! The floor is cut into buckets. Each holds its nearest walls and a reach within which there are
//! no others, so a ray tests one bucket, hops its reach, and tests the next. Buckets are filled on
//! first use, so a large map costs only the part that is driven.

use std::sync::OnceLock;

use fearless_simd::prelude::*;

use super::cells::touch_point;
use super::vector::{FAR, Floats, Row, WIDTH, splat};
use crate::{Point, Rect, Segment};

/// The side of a district in buckets. It lists the walls that its buckets choose from.
const DISTRICT: usize = 8;
const MAX_BUCKETS_ACROSS: f32 = 1024.0;

#[derive(Debug)]
pub(super) struct Lines {
    faces: Vec<Segment>,
    origin: Point,
    bucket_size: f32,
    columns: usize,
    rows: usize,
    districts: Vec<Vec<u32>>,
    buckets: Vec<OnceLock<Bucket>>,
}

#[derive(Debug)]
struct Bucket {
    blocks: Box<[Block]>,
    /// No wall outside `blocks` is this near to any point of the bucket.
    reach: f32,
}

/// Sixteen walls.
#[derive(Debug, Default)]
struct Block {
    a: [Row; 2],
    b: [Row; 2],
    inverse_length: Row,
}

impl Lines {
    pub fn new(faces: Vec<Segment>, diameter: f32) -> Self {
        let floor =
            Rect::around(faces.iter().flat_map(|face| [face.a, face.b])).unwrap_or_default();
        let size = floor.size();
        let bucket_size = diameter.max(size.x.max(size.y) / MAX_BUCKETS_ACROSS);
        let (columns, rows) =
            ((size.x / bucket_size) as usize + 1, (size.y / bucket_size) as usize + 1);
        let mut lines = Self {
            faces,
            origin: floor.min,
            bucket_size,
            columns,
            rows,
            districts: vec![Vec::new(); columns.div_ceil(DISTRICT) * rows.div_ceil(DISTRICT)],
            buckets: (0..columns * rows).map(|_| OnceLock::new()).collect(),
        };
        let margin = lines.district_size();
        for (number, &face) in lines.faces.iter().enumerate() {
            let near = Rect::around([face.a, face.b]).unwrap_or_default().grown(margin);
            let (first, last) = (lines.place(near.min), lines.place(near.max));
            for row in first.1 / DISTRICT..=last.1 / DISTRICT {
                for column in first.0 / DISTRICT..=last.0 / DISTRICT {
                    let centre = Point::new(column as f32 + 0.5, row as f32 + 0.5) * margin;
                    if face.distance_to(lines.origin + centre) <= 1.75 * margin {
                        lines.districts[row * columns.div_ceil(DISTRICT) + column]
                            .push(number as u32);
                    }
                }
            }
        }
        lines
    }

    /// The distance along the ray to the first wall: exact up to `limit`, else greater than it.
    #[inline(always)]
    pub fn cast<S: Simd>(&self, simd: S, from: Point, towards: Point, limit: f32) -> f32 {
        self.hop::<S, false>(simd, from, towards, 0.0, limit)
    }

    /// How far the disc can move before it touches a wall: exact up to `limit`, else greater.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        simd: S,
        from: Point,
        towards: Point,
        radius: f32,
        limit: f32,
    ) -> f32 {
        self.hop::<S, true>(simd, from, towards, radius, limit)
    }

    #[inline(always)]
    fn hop<S: Simd, const DISC: bool>(
        &self,
        simd: S,
        from: Point,
        towards: Point,
        radius: f32,
        limit: f32,
    ) -> f32 {
        let (mut clear, mut nearest) = (0.0, splat(simd, FAR));
        loop {
            let bucket = self.bucket(from + towards * clear);
            for block in &bucket.blocks {
                let view = View::of(simd, block, from, towards);
                let hits = if DISC {
                    view.touches(block.inverse_length.get(simd), radius)
                } else {
                    view.hits()
                };
                nearest = nearest.min(hits);
            }
            clear += bucket.reach - radius;
            if clear > limit || nearest.simd_le(clear).any_true() {
                return nearest.reduce_min();
            }
        }
    }

    fn district_size(&self) -> f32 {
        self.bucket_size * DISTRICT as f32
    }

    /// The bucket nearest to `point`. A point off the floor is farther from every wall than that.
    #[inline(always)]
    fn place(&self, point: Point) -> (usize, usize) {
        let place = (point - self.origin) * (1.0 / self.bucket_size);
        let clamp = |at: f32, count: usize| (at as i32).clamp(0, count as i32 - 1) as usize;
        (clamp(place.x, self.columns), clamp(place.y, self.rows))
    }

    #[inline(always)]
    fn bucket(&self, point: Point) -> &Bucket {
        let (column, row) = self.place(point);
        self.buckets[row * self.columns + column].get_or_init(|| self.fill(column, row))
    }

    #[cold]
    fn fill(&self, column: usize, row: usize) -> Bucket {
        let centre =
            self.origin + Point::new(column as f32 + 0.5, row as f32 + 0.5) * self.bucket_size;
        let listed =
            &self.districts[row / DISTRICT * self.columns.div_ceil(DISTRICT) + column / DISTRICT];
        let distance =
            |&face: &u32| (self.faces[face as usize].distance_to(centre).to_bits(), face);
        let mut near: Vec<_> = listed.iter().map(distance).collect();
        // Every hop must be longer than the robot, whose radius is at most half a bucket.
        let needed = near.iter().filter(|(mm, _)| *mm < (2.0 * self.bucket_size).to_bits()).count();
        let kept = needed.max(1).next_multiple_of(WIDTH);
        let mut free = if listed.len() == self.faces.len() { FAR } else { self.district_size() };
        if kept < near.len() {
            free = free.min(f32::from_bits(near.select_nth_unstable(kept).1.0));
            near.truncate(kept);
        }
        let block = |chunk: &[(u32, u32)]| {
            let mut block = Block::default();
            for (lane, &(_, face)) in chunk.iter().cycle().take(WIDTH).enumerate() {
                let face = self.faces[face as usize];
                [block.a[0].0[lane], block.a[1].0[lane]] = [face.a.x, face.a.y];
                [block.b[0].0[lane], block.b[1].0[lane]] = [face.b.x, face.b.y];
                block.inverse_length.0[lane] = 1.0 / face.length().max(1e-3);
            }
            block
        };
        Bucket {
            blocks: near.chunks(WIDTH).map(block).collect(),
            reach: free - 0.75 * self.bucket_size,
        }
    }
}

/// The ends of a block's walls as seen along a ray.
struct View<S: Simd> {
    ahead: [Floats<S>; 2],
    aside: [Floats<S>; 2],
}

impl<S: Simd> View<S> {
    #[inline(always)]
    fn of(simd: S, block: &Block, from: Point, towards: Point) -> Self {
        let (ax, ay) = (block.a[0].get(simd) - from.x, block.a[1].get(simd) - from.y);
        let (bx, by) = (block.b[0].get(simd) - from.x, block.b[1].get(simd) - from.y);
        Self {
            ahead: [ax * towards.x + ay * towards.y, bx * towards.x + by * towards.y],
            aside: [ay * towards.x - ax * towards.y, by * towards.x - bx * towards.y],
        }
    }

    /// Walls that share an end agree on which side of the ray it lies, so no ray slips between them.
    #[inline(always)]
    fn hits(&self) -> Floats<S> {
        let Self { ahead: [a, b], aside: [left_a, left_b] } = *self;
        let distance = a + (b - a) * (left_a / (left_a - left_b));
        // A wall seen edge-on gives NaN, and fails the second test.
        let crosses = (left_a * left_b).simd_le(0.0) & distance.simd_ge(0.0);
        crosses.select(distance.abs(), splat(a.simd, FAR))
    }

    #[inline(always)]
    fn touches(&self, inverse_length: Floats<S>, radius: f32) -> Floats<S> {
        let Self { ahead: [a, b], aside: [left_a, left_b] } = *self;
        let ends = touch_point(a, left_a, radius).min(touch_point(b, left_b, radius));
        let (run, rise) = ((b - a) * inverse_length, (left_b - left_a) * inverse_length);
        let height = a * rise - left_a * run;
        let touch = (height.abs() - radius).max(0.0) / rise.abs();
        let share = ((touch - a) * run - left_a * rise) * inverse_length;
        let on_face = (height * rise).simd_gt(0.0) & share.simd_ge(0.0) & share.simd_le(1.0);
        on_face.select(ends.min(touch), ends)
    }
}
