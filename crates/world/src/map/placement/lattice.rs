//! Evenly spaced points over a map, each with its distance to the nearest wall.
//!
//! A point is free if the robot can drive from it to any free point beside it. So what the lattice
//! calls reachable is reachable, though it may miss a gap that the robot barely fits.

use std::f32::consts::SQRT_2;

use crate::{Point, Rect, Wall, map::bitmap::Ground};

#[derive(Clone)]
pub(super) struct Lattice {
    origin: Point,
    pub pitch: f32,
    pub columns: usize,
    /// Row by row: exact near walls, and up to 8% high elsewhere. The outermost ring is negative.
    pub clearance: Vec<f32>,
    /// The least clearance of a free point.
    needed: f32,
}

impl Lattice {
    /// Covers `area`, and enough around it for a robot to pass outside.
    pub fn new(
        walls: &[Wall],
        ground: Option<Ground<'_>>,
        area: Rect,
        radius: f32,
        pitch: f32,
    ) -> Self {
        let needed = Point::new(radius, pitch / 2.0).length();
        let area = area.grown(needed + 3.0 * pitch);
        let [columns, rows] = [area.size().x, area.size().y].map(|mm| (mm / pitch) as usize + 1);
        let clearance = vec![f32::MAX; columns * rows];
        let mut lattice = Self { origin: area.min, pitch, columns, clearance, needed };
        walls.iter().for_each(|&wall| lattice.stamp(wall));
        spread(&mut lattice.clearance, columns, pitch);
        for (y, row) in lattice.clearance.chunks_mut(columns).enumerate() {
            if let Some(ground) = ground {
                // A run of free points crosses no wall, so its first speaks for it all.
                let mut x = 0;
                for run in row.chunk_by_mut(|&a, &b| (a >= needed) == (b >= needed)) {
                    if !ground.is_free(area.min + Point::new(x as f32, y as f32) * pitch) {
                        run.fill(0.0);
                    }
                    x += run.len();
                }
            }
            [row[0], row[columns - 1]] = [-1.0; 2];
            if y == 0 || y == rows - 1 {
                row.fill(-1.0);
            }
        }
        lattice
    }

    /// The same points for a wider robot.
    pub fn for_radius(&self, radius: f32) -> Self {
        Self { needed: self.needed.max(radius), ..self.clone() }
    }

    /// Measures the points near `wall`, a piece at a time so that a slanted one costs no more.
    fn stamp(&mut self, wall: Wall) {
        let reach = self.needed + self.pitch + wall.thickness / 2.0;
        let pieces = (wall.line.length() / (8.0 * reach)) as usize + 1;
        let end =
            |piece| wall.line.a + (wall.line.b - wall.line.a) * (piece as f32 / pieces as f32);
        for piece in 0..pieces {
            let near = Rect::around([end(piece), end(piece + 1)]).unwrap_or_default().grown(reach);
            for (node, point) in self.within(near) {
                self.clearance[node] = self.clearance[node].min(wall.distance_to(point));
            }
        }
    }

    #[inline]
    pub fn point(&self, node: usize) -> Point {
        let place = Point::new((node % self.columns) as f32, (node / self.columns) as f32);
        self.origin + place * self.pitch
    }

    /// The points in `area`, with their numbers.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (usize, Point)> + use<> {
        let &Self { origin, pitch, columns, .. } = self;
        let range = |from: f32, to: f32, count: usize| {
            (from / pitch).ceil() as usize..((to / pitch).ceil() as usize).min(count)
        };
        let (from, to) = (area.min - origin, area.max - origin);
        let across = range(from.x, to.x, columns);
        range(from.y, to.y, self.clearance.len() / columns).flat_map(move |y| {
            let point = move |x| origin + Point::new(x as f32, y as f32) * pitch;
            across.clone().map(move |x| (y * columns + x, point(x)))
        })
    }

    #[inline]
    pub fn is_free(&self, node: usize) -> bool {
        self.clearance[node] >= self.needed
    }

    /// For each point, on how many of its row and its column it has a wall on both sides. That is
    /// 2 all over a closed room, and tells the inside of an open corridor from what is around it.
    pub fn enclosure(&self) -> Vec<u8> {
        let is_wall = |clearance: &f32| (0.0..self.needed).contains(clearance);
        let mut down = vec![(usize::MAX, 0); self.columns];
        for (y, row) in self.clearance.chunks(self.columns).enumerate() {
            for (span, _) in down.iter_mut().zip(row).filter(|(_, clearance)| is_wall(clearance)) {
                *span = (span.0.min(y), y);
            }
        }
        let mut enclosure = Vec::with_capacity(self.clearance.len());
        for (y, row) in self.clearance.chunks(self.columns).enumerate() {
            let [from, to] = [row.iter().position(is_wall), row.iter().rposition(is_wall)];
            let across = from.unwrap_or(0)..to.unwrap_or(0);
            enclosure.extend(down.iter().enumerate().map(|(x, &(low, high))| {
                u8::from(across.contains(&x)) + u8::from((low..high).contains(&y))
            }));
        }
        enclosure
    }

    /// The points east, north, west and south of one that isn't in the outermost ring.
    #[inline]
    pub fn beside(&self, node: usize) -> [usize; 4] {
        [node + 1, node + self.columns, node - 1, node - self.columns]
    }
}

/// Lowers each of a grid's distances to a neighbour's plus the step from there.
pub(super) fn spread(distances: &mut [f32], columns: usize, pitch: f32) {
    let lesser = |a: f32, b: f32| if b < a { b } else { a };
    let sweep = |rows: &mut dyn Iterator<Item = &mut [f32]>, backwards: bool| {
        let mut before: &[f32] = &[];
        for row in rows {
            for (to, from, step) in [(0, 0, pitch), (1, 0, SQRT_2 * pitch), (0, 1, SQRT_2 * pitch)]
            {
                let pairs = row.iter_mut().skip(to).zip(before.iter().skip(from));
                pairs.for_each(|(distance, other)| *distance = lesser(*distance, other + step));
            }
            let along = |last: f32, distance: &mut f32| {
                *distance = lesser(*distance, last + pitch);
                *distance
            };
            match backwards {
                false => row.iter_mut().fold(f32::MAX, along),
                true => row.iter_mut().rfold(f32::MAX, along),
            };
            before = row;
        }
    };
    sweep(&mut distances.chunks_mut(columns), false);
    sweep(&mut distances.rchunks_mut(columns), true);
}
