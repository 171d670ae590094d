//! Rays and moves among walls at any angle, for one lane against 16 walls at once.
//!
//! The floor is cut into buckets. Each holds its nearest walls and a reach within which there are
//! no others, so a ray tests one bucket, hops its reach, and tests the next. Buckets are filled on
//! first use, so a large map costs only the part that is driven.

use std::sync::OnceLock;

use fearless_simd::prelude::*;

use super::cells::touch_point;
use super::{
    group::{Field::Radius, Group},
    probe::Probe,
};
use crate::vector::{
    FAR, Floats, Ints, Mask, PairRows, Pairs, Row, WIDTH, least_of_each, ones, splat,
};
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
    buckets: Vec<OnceLock<Box<Bucket>>>,
}

#[derive(Debug)]
struct Bucket {
    first: Block,
    others: Box<[Block]>,
    /// No other wall is this near to the bucket's centre.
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

    fn district_size(&self) -> f32 {
        self.bucket_size * DISTRICT as f32
    }

    fn place(&self, point: Point) -> (usize, usize) {
        let place = (point - self.origin) * (1.0 / self.bucket_size);
        ((place.x as usize).min(self.columns - 1), (place.y as usize).min(self.rows - 1))
    }

    #[inline(always)]
    fn bucket(&self, place: usize) -> &Bucket {
        self.buckets[place]
            .get_or_init(|| self.fill(place % self.columns, place / self.columns).into())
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
        // Every hop must gain ground, even for a disc, whose radius is at most half a bucket.
        let needed = near.iter().filter(|(mm, _)| *mm < (1.5 * self.bucket_size).to_bits()).count();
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
        let mut blocks = near.chunks(WIDTH).map(block);
        Bucket { first: blocks.next().unwrap_or_default(), others: blocks.collect(), reach: free }
    }
}

/// The walls of each lane of a group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineLanes<'a> {
    lines: [Option<&'a Lines>; WIDTH],
    origin: PairRows,
    bucket_size: Row,
    columns: Row,
    rows: Row,
}

impl<'a> LineLanes<'a> {
    pub fn set(&mut self, lane: usize, lines: Option<&'a Lines>) {
        self.lines[lane] = lines;
        if let Some(lines) = lines {
            [self.origin.0[0].0[lane], self.origin.0[1].0[lane]] = [lines.origin.x, lines.origin.y];
            self.bucket_size.0[lane] = lines.bucket_size;
            (self.columns.0[lane], self.rows.0[lane]) = (lines.columns as f32, lines.rows as f32);
        }
    }

    /// Finds the bucket nearest to where each lane has got to, and leaves its centre in `next`.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, probe: &mut Probe) {
        let at = probe.from.get(simd).moved(probe.way.get(simd), probe.clear.get(simd));
        let (origin, size, columns) =
            (self.origin.get(simd), self.bucket_size.get(simd).max(1.0), self.columns.get(simd));
        let column = ((at.x - origin.x) / size).floor().min(columns - 1.0).max(0.0);
        let row = ((at.y - origin.y) / size).floor().min(self.rows.get(simd) - 1.0).max(0.0);
        probe.place.set((row * columns + column).to_int::<Ints<S>>().cast_unsigned());
        probe.next.set(origin.moved(Pairs { x: column + 0.5, y: row + 0.5 }, size));
    }
}

/// Follows the rays, or the discs, of the lanes that are among lines.
#[inline(always)]
pub(super) fn follow<S: Simd, const DISC: bool>(
    simd: S,
    groups: &[Group<'_>],
    probes: &mut [Probe],
) {
    for probe in probes.iter_mut() {
        let group = &groups[probe.group];
        probe.pending = group.on_lines & probe.lanes;
        let theirs = Mask::from_bitmask(simd, group.on_lines);
        probe.distance.set(theirs.select(splat(simd, FAR), probe.distance.get(simd)));
        if probe.pending != 0 {
            probe.clear.set(splat(simd, 0.0));
            group.lines.locate(simd, probe);
        }
    }
    let (mut hits, mut reaches) = ([Row([FAR; WIDTH]); WIDTH], Row::default());
    while probes.iter().any(|probe| probe.pending != 0) {
        for probe in probes.iter_mut().filter(|probe| probe.pending != 0) {
            let lanes = &groups[probe.group].lines;
            let radii = if DISC { groups[probe.group][Radius] } else { Row::default() };
            for lane in ones(probe.pending) {
                let Some(lines) = lanes.lines[lane] else { continue };
                let bucket = lines.bucket(probe.place.0[lane] as usize);
                let (from, way) = (probe.from.lane(lane), probe.way.lane(lane));
                let radius = splat(simd, radii.0[lane]);
                let mut nearest = bucket.first.distances::<S, DISC>(simd, from, way, radius);
                for block in &bucket.others {
                    nearest = nearest.min(block.distances::<S, DISC>(simd, from, way, radius));
                }
                hits[lane].set(nearest);
                reaches.0[lane] = bucket.reach;
            }
            let (pending, before) =
                (Mask::from_bitmask(simd, probe.pending), probe.distance.get(simd));
            let nearest = pending.select(before.min(least_of_each(simd, &hits)), before);
            let clear =
                hop(simd, probe, reaches.get(simd) - radii.get(simd), lanes.bucket_size.get(simd));
            probe.distance.set(nearest);
            probe.clear.set(clear);
            probe.pending &=
                (nearest.simd_gt(clear) & clear.simd_le(probe.limit.get(simd))).to_bitmask();
            lanes.locate(simd, probe);
        }
    }
}

/// How far each lane has got when it leaves the circle of `reach` around its bucket's centre.
#[inline(always)]
fn hop<S: Simd>(simd: S, probe: &Probe, reach: Floats<S>, bucket_size: Floats<S>) -> Floats<S> {
    let (from, way, centre) = (probe.from.get(simd), probe.way.get(simd), probe.next.get(simd));
    let (x, y, clear) = (centre.x - from.x, centre.y - from.y, probe.clear.get(simd));
    let (ahead, aside, reach) = (x * way.x + y * way.y, y * way.x - x * way.y, reach - 1.0);
    let half_chord = (reach * reach - aside * aside).max(0.0).sqrt();
    // A point off the floor is outside the circle, but no nearer to any wall than its bucket is.
    let off_floor = clear + reach + 1.0 - bucket_size * 0.75;
    (ahead - half_chord).simd_lt(clear).select((ahead + half_chord).max(off_floor), off_floor)
}

impl Block {
    #[inline(always)]
    fn distances<S: Simd, const DISC: bool>(
        &self,
        simd: S,
        from: Point,
        way: Point,
        radius: Floats<S>,
    ) -> Floats<S> {
        let view = View::of(simd, self, from, way);
        if DISC { view.touches(self.inverse_length.get(simd), radius) } else { view.hits() }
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
    fn touches(&self, inverse_length: Floats<S>, radius: Floats<S>) -> Floats<S> {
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
