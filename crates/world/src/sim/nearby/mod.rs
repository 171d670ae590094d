//! The walls and corners around a point, nearest first, for all that is more than a ray or a moving disc.
//!
//! The floor is cut into squares. Each lists the walls in *shells* of growing distance from it, and
//! a shell is filled when a search first gets that far. So a large map costs only what is looked at.

mod corners;

use std::sync::OnceLock;

use fearless_simd::prelude::*;

use crate::geometry::{Point, Rect, Segment};
use crate::map::Walls;
use crate::vector::{FAR, Floats, PairRows, Row, Segments, WIDTH};

const MAX_SQUARES_ACROSS: f32 = 512.0;
/// How far the first shell reaches, in squares. Each later one reaches twice as far as the last.
const FIRST_REACH: f32 = 3.0;

#[derive(Debug)]
pub(super) struct Nearby {
    faces: Vec<Segment>,
    origin: Point,
    size: f32,
    columns: usize,
    rows: usize,
    squares: Vec<Square>,
}

#[derive(Debug, Default)]
struct Square {
    /// The faces that cross it.
    faces: Vec<u32>,
    /// The corners that lie in it.
    corners: OnceLock<Vec<Entry>>,
    /// The first shell of each [`List`].
    shells: [OnceLock<Box<Shell>>; 2],
}

#[derive(Clone, Copy)]
enum List {
    Walls,
    Corners,
}

/// One of a block's [`Segments`].
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: Point,
    along: Point,
    length: f32,
}

impl Entry {
    fn of(face: Segment) -> Self {
        let Point { x, y } = face.b - face.a;
        match face.length() {
            length @ 0.001.. => {
                Self { start: face.a, along: Point::new(x / length, y / length), length }
            }
            _ => Self { start: face.a, along: Point::new(1.0, 0.0), length: 0.0 },
        }
    }
}

#[derive(Debug)]
struct Shell {
    /// Never empty.
    blocks: Vec<Block>,
    reach: f32,
    next: OnceLock<Box<Shell>>,
}

#[derive(Debug)]
struct Block {
    segments: Segments,
    /// All in later blocks is at least this far from the square.
    beyond: f32,
}

/// A walk outwards through the blocks of one square.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    nearby: &'a Nearby,
    list: List,
    place: usize,
    shell: &'a Shell,
    index: usize,
    /// All that is nearer than this has been given.
    done: f32,
}

impl<'a> Search<'a> {
    /// The next block, unless all that is nearer than `reach` has been given.
    #[inline(always)]
    pub fn next_within(&mut self, reach: f32) -> Option<&'a Segments> {
        if self.done >= reach.min(FAR) {
            return None;
        }
        if self.index == self.shell.blocks.len() {
            let Self { nearby, list, place, shell, .. } = *self;
            self.shell = shell.next.get_or_init(|| nearby.fill(list, place, shell.reach));
            self.index = 0;
        }
        let block = &self.shell.blocks[self.index];
        (self.index, self.done) = (self.index + 1, block.beyond);
        Some(&block.segments)
    }

    /// The same, unless one of the `squared` distances found so far can't be beaten any more.
    #[inline(always)]
    pub fn next_while<S: Simd>(&mut self, reach: f32, squared: Floats<S>) -> Option<&'a Segments> {
        if self.index > 0 && squared.simd_lt(self.done * self.done).any_true() {
            return None;
        }
        self.next_within(reach)
    }
}

impl Nearby {
    pub fn new(walls: &Walls, diameter: f32) -> Self {
        let (faces, floor) = (walls.faces(), walls.bounds());
        let least = floor.size().x.max(floor.size().y) / MAX_SQUARES_ACROSS;
        let size = least.max(match walls {
            Walls::Grid(grid) => grid.cell_size.max(diameter),
            Walls::Lines(_) => 1.5 * diameter,
        });
        let [columns, rows] = [floor.size().x, floor.size().y].map(|mm| (mm / size) as usize + 1);
        let squares = (0..columns * rows).map(|_| Square::default()).collect();
        let mut nearby =
            Self { faces: Vec::new(), origin: floor.min, size, columns, rows, squares };
        for (number, face) in (0..).zip(&faces) {
            for place in
                nearby.places(Rect::around([face.a, face.b]).unwrap_or_default().grown(1.0))
            {
                if gap(nearby.area(place), *face) <= 1.0 {
                    nearby.squares[place].faces.push(number);
                }
            }
        }
        Self { faces, ..nearby }
    }

    /// A search of the walls around `at`.
    #[inline(always)]
    pub fn walls(&self, at: Point) -> Search<'_> {
        self.search(List::Walls, self.place(at))
    }

    /// The same, and a search of the [`corners`] around `at`.
    #[inline(always)]
    pub fn walls_and_corners(&self, at: Point) -> [Search<'_>; 2] {
        let place = self.place(at);
        [self.search(List::Walls, place), self.search(List::Corners, place)]
    }

    #[inline(always)]
    fn search(&self, list: List, place: usize) -> Search<'_> {
        let first = &self.squares[place].shells[list as usize];
        let shell = first.get_or_init(|| self.fill(list, place, 0.0));
        Search { nearby: self, list, place, shell, index: 0, done: 0.0 }
    }

    /// A normal of the wall that `hit` lies on.
    #[inline(always)]
    pub fn normal_at<S: Simd>(&self, simd: S, hit: Point) -> Point {
        let (mut blocks, mut least, mut along) = (self.walls(hit), FAR, Point::new(1.0, 0.0));
        while let Some(block) = blocks.next_within(1.0) {
            let squared = block.offset_from(simd, hit).squared_distance(Point::default());
            let nearest = squared.reduce_min();
            if nearest < least {
                let lane = squared.simd_eq(nearest).to_bitmask().trailing_zeros() as usize;
                (least, along) = (nearest, block.along.lane(lane % WIDTH));
            }
        }
        along.left()
    }

    #[inline(always)]
    fn column_and_row(&self, point: Point) -> (usize, usize) {
        let at = (point - self.origin) * (1.0 / self.size);
        ((at.x as u32 as usize).min(self.columns - 1), (at.y as u32 as usize).min(self.rows - 1))
    }

    #[inline(always)]
    fn place(&self, point: Point) -> usize {
        let (column, row) = self.column_and_row(point);
        row * self.columns + column
    }

    fn places(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (first, last) = (self.column_and_row(area.min), self.column_and_row(area.max));
        let columns = self.columns;
        (first.1..=last.1).flat_map(move |row| row * columns + first.0..=row * columns + last.0)
    }

    /// The floor of a square. Those at the border stand for all the floor beyond it too.
    fn area(&self, place: usize) -> Rect {
        let span = |at: usize, count: usize, origin: f32| {
            let border = |line: usize| origin + line as f32 * self.size;
            (
                if at == 0 { -FAR } else { border(at) },
                if at + 1 == count { FAR } else { border(at + 1) },
            )
        };
        let (left, right) = span(place % self.columns, self.columns, self.origin.x);
        let (bottom, top) = span(place / self.columns, self.rows, self.origin.y);
        Rect { min: Point::new(left, bottom), max: Point::new(right, top) }
    }

    fn corners(&self, place: usize) -> &[Entry] {
        let square = &self.squares[place];
        square.corners.get_or_init(|| {
            let faces = Vec::from_iter(square.faces.iter().map(|&face| self.faces[face as usize]));
            corners::among(&faces, |point| self.place(point) == place)
        })
    }

    /// The shell of the square at `place` that starts `from` it.
    #[cold]
    fn fill(&self, list: List, place: usize, from: f32) -> Box<Shell> {
        let (area, reach) = (self.area(place), (2.0 * from).max(FIRST_REACH * self.size));
        let places: Vec<_> = self.places(area.grown(reach)).collect();
        let reach = if places.len() == self.squares.len() { FAR } else { reach };
        let mut found: Vec<_> = match list {
            List::Walls => {
                let mut faces: Vec<_> =
                    places.iter().flat_map(|&place| &self.squares[place].faces).collect();
                faces.sort_unstable();
                faces.dedup();
                let faces = faces.into_iter().map(|&face| self.faces[face as usize]);
                faces.map(|face| (gap(area, face), Entry::of(face))).collect()
            }
            List::Corners => {
                let corners = places.iter().flat_map(|&place| self.corners(place));
                corners.map(|&it| ((area.clamp(it.start) - it.start).length(), it)).collect()
            }
        };
        found.retain(|(gap, _)| (from..reach).contains(gap));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let block = |first: usize| Block {
            segments: segments(found[first..].iter().map(|&(_, entry)| entry)),
            beyond: found.get(first + WIDTH).map_or(reach, |&(gap, _)| gap),
        };
        let blocks = (0..found.len().max(1)).step_by(WIDTH).map(block).collect();
        Box::new(Shell { blocks, reach, next: OnceLock::new() })
    }
}

/// The first sixteen of `entries`, made up with points that are far from everything.
fn segments(entries: impl Iterator<Item = Entry>) -> Segments {
    let (start, zero) = (PairRows([Row([FAR; WIDTH]); 2]), Row::default());
    let mut block = Segments { start, along: PairRows([Row([1.0; WIDTH]), zero]), length: zero };
    for (lane, entry) in entries.take(WIDTH).enumerate() {
        block.start.set_lane(lane, entry.start);
        block.along.set_lane(lane, entry.along);
        block.length.0[lane] = entry.length;
    }
    block
}

/// No more than the distance between `area` and `face`, and equal to it for a face along an axis.
fn gap(area: Rect, face: Segment) -> f32 {
    let around = Rect::around([face.a, face.b]).unwrap_or_default();
    let corner = area.clamp(around.min);
    let between_boxes = (around.clamp(corner) - corner).length();
    // Only the part of the area that is nearest to the face's box can be nearest to the face.
    let near = Rect { min: corner, max: area.clamp(around.max) };
    between_boxes.max(face.distance_to(near.centre()) - near.size().length() / 2.0)
}
