//! Mazes: square cells with walls on the lines between them.

use std::collections::VecDeque;

use crate::{Point, Pose, Rect, Segment, Wall};

/// The most cells of a maze or a Moving AI map.
pub const MAX_CELLS: usize = 4_000_000;

/// Square cells with walls between them. Cell (0, 0) has its lower left corner at the origin.
///
/// ```
/// use thigmo_world::{Cell, Grid, Side};
///
/// let (mut grid, first) = (Grid::new(2, 2, 360.0), Cell { x: 0, y: 0 });
/// grid.set_wall(first, Side::East, true);
/// assert!(grid.has_wall(Cell { x: 1, y: 0 }, Side::West));
/// assert_eq!(grid.steps_from(first), [0, 3, 1, 2].map(Some));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    columns: usize,
    rows: usize,
    /// For each post, row by row: whether a wall runs east from it, and whether one runs north.
    posts: Vec<[bool; 2]>,
    /// The side of a cell, in mm.
    pub cell_size: f32,
    /// The thickness of the walls, which are centred on the lines, in mm.
    pub thickness: f32,
}

/// A cell of a [`Grid`], which may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the bottom.
    pub y: i32,
}

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards +x.
    East,
    /// Towards +y.
    North,
    /// Towards -x.
    West,
    /// Towards -y.
    South,
}

impl Side {
    /// All four, anticlockwise.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// The side that is `quarters` right angles anticlockwise from this one.
    pub fn turned(self, quarters: i32) -> Self {
        Self::ALL[(self as i32 + quarters).rem_euclid(4) as usize]
    }

    /// The heading that faces it, in degrees.
    pub fn heading(self) -> f32 {
        90.0 * self as u8 as f32
    }
}

impl Cell {
    /// The cell across `side`.
    #[inline]
    pub fn beside(self, side: Side) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][side as usize];
        Self { x: self.x + dx, y: self.y + dy }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

impl Grid {
    /// A grid without walls.
    pub fn new(columns: usize, rows: usize, cell_size: f32) -> Self {
        let posts = vec![[false; 2]; (columns + 1) * (rows + 1)];
        Self { columns, rows, posts, cell_size, thickness: 0.0 }
    }

    /// The grids with cells wider than `narrowest` that `walls` lie on to within 2 mm, the coarsest
    /// first, each with the place of its lower left corner among them.
    pub fn under(walls: &[Wall], narrowest: f32) -> impl Iterator<Item = (Self, Point)> {
        // Thick walls may reach over the posts at their ends.
        let posts = |&Wall { line: Segment { a, b }, thickness }: &Wall| {
            let inward = (b - a) * (0.5 * thickness / (b - a).length().max(1.0));
            [a + inward, b - inward]
        };
        let floor = Rect::around(walls.iter().flat_map(posts)).unwrap_or_default();
        let thickness = walls.iter().map(|wall| wall.thickness).fold(0.0, f32::max);
        let fit = move |columns: usize| {
            let size = (floor.size().x / columns as f32 * 10.0).round() / 10.0;
            let post = |point: Point| {
                let at = point - floor.min;
                let [x, y] = [at.x, at.y].map(|mm| (mm / size).round());
                let is_near = (at - Point::new(x, y) * size).length() <= 2.0 + thickness / 2.0;
                is_near.then_some(Cell { x: x as i32, y: y as i32 })
            };
            let far = post(floor.max).filter(|far| far.y > 0 && far.x as usize == columns)?;
            let ends = |wall| {
                let [a, b] = posts(wall).map(post);
                a.zip(b).filter(|(a, b)| a.x == b.x || a.y == b.y)
            };
            let ends: Vec<_> = walls.iter().map(ends).collect::<Option<_>>()?;
            let rows = Some(far.y as usize).filter(|rows| rows * columns <= MAX_CELLS)?;
            let mut grid = Self { thickness, ..Self::new(columns, rows, size) };
            for (a, b) in ends {
                for x in a.x.min(b.x)..a.x.max(b.x) {
                    grid.set_wall(Cell { x, ..a }, Side::South, true);
                }
                for y in a.y.min(b.y)..a.y.max(b.y) {
                    grid.set_wall(Cell { y, ..a }, Side::West, true);
                }
            }
            Some((grid, floor.min))
        };
        (1..)
            .take_while(move |&n| floor.size().x / n as f32 > narrowest + thickness)
            .filter_map(fit)
    }

    /// Its width in cells.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Its height in cells.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Every cell, row by row from the bottom.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = (self.columns as i32, self.rows as i32);
        (0..rows).flat_map(move |y| (0..columns).map(move |x| Cell { x, y }))
    }

    /// The place of `cell` in [`Self::cells`], if it is inside.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.columns && y < self.rows).then(|| y * self.columns + x)
    }

    /// Whether there is a wall on that side of `cell`. There are none outside the grid.
    #[inline]
    pub fn has_wall(&self, cell: Cell, side: Side) -> bool {
        self.place(cell, side).is_some_and(|(post, way)| self.posts[post][way])
    }

    /// Builds or removes the wall on that side of `cell`. Panics if it lies outside the grid.
    pub fn set_wall(&mut self, cell: Cell, side: Side, wall: bool) {
        let (post, way) = self.place(cell, side).expect("the wall is on the grid");
        self.posts[post][way] = wall;
    }

    #[inline]
    fn place(&self, cell: Cell, side: Side) -> Option<(usize, usize)> {
        let post = if matches!(side, Side::East | Side::North) { cell.beside(side) } else { cell };
        let north = usize::from(matches!(side, Side::East | Side::West));
        let (x, y) = (post.x as usize, post.y as usize);
        (x < self.columns + north && y < self.rows + 1 - north)
            .then(|| (y * (self.columns + 1) + x, north))
    }

    /// The floor that `cell` covers.
    pub fn square(&self, cell: Cell) -> Rect {
        let corner = |x: i32, y: i32| Point::new(x as f32, y as f32) * self.cell_size;
        Rect { min: corner(cell.x, cell.y), max: corner(cell.x + 1, cell.y + 1) }
    }

    /// The cell that holds `point`. A point on a border belongs to the cell on its +x or +y side.
    pub fn cell_at(&self, point: Point) -> Cell {
        let cell = |mm: f32| (mm / self.cell_size).floor() as i32;
        Cell { x: cell(point.x), y: cell(point.y) }
    }

    /// The lower left and the upper right of the cells that `area` overlaps.
    pub(super) fn cells_under(&self, area: Rect) -> [Cell; 2] {
        let margin = (0.001 * self.cell_size).min(area.size().x.min(area.size().y) / 2.0);
        let Rect { min, max } = area.grown(-margin);
        [self.cell_at(min), self.cell_at(max)]
    }

    /// The floor of all the cells that `area` overlaps.
    pub fn snapped(&self, area: Rect) -> Rect {
        let [first, last] = self.cells_under(area);
        Rect { min: self.square(first).min, max: self.square(last).max }
    }

    /// The cell with the most of [`Self::steps_from`]; the last of them if several tie.
    pub(super) fn farthest(&self, steps: &[Option<u32>]) -> Cell {
        let farthest = self.cells().zip(steps).max_by_key(|&(_, steps)| steps);
        farthest.map_or(Cell { x: 0, y: 0 }, |(cell, _)| cell)
    }

    /// The floor that the whole grid covers.
    pub fn bounds(&self) -> Rect {
        let size = Point::new(self.columns as f32, self.rows as f32) * self.cell_size;
        Rect { min: Point::default(), max: size }
    }

    /// The steps from `start` to each of [`Self::cells`], for those that a route reaches.
    pub fn steps_from(&self, start: Cell) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.columns * self.rows];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, count)) = queue.pop_front() {
            if let Some(index) = self.index(cell).filter(|&index| steps[index].is_none()) {
                steps[index] = Some(count);
                queue.extend(self.exits(cell).map(|side| (cell.beside(side), count + 1)));
            }
        }
        steps
    }

    /// The sides of `cell` that have no wall.
    #[inline]
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| !self.has_wall(cell, side))
    }

    /// The middle of `cell`, facing north, or else the first way clockwise that has no wall.
    pub(super) fn facing_out(&self, cell: Cell) -> Pose {
        let mut sides = (0..4).map(|quarters| Side::North.turned(-quarters));
        let side = sides.find(|&side| !self.has_wall(cell, side)).unwrap_or(Side::North);
        Pose { at: self.square(cell).centre(), heading: side.heading() }
    }

    /// Whether no route leads from `start` out of the grid.
    pub fn encloses(&self, start: Cell) -> bool {
        let (mut seen, mut open) = (vec![false; self.columns * self.rows], vec![start]);
        while let Some(cell) = open.pop() {
            let Some(index) = self.index(cell) else { return false };
            if !std::mem::replace(&mut seen[index], true) {
                self.exits(cell).for_each(|side| open.push(cell.beside(side)));
            }
        }
        true
    }

    /// The centre lines of the walls, with walls in a row joined into one.
    pub fn lines(&self) -> Vec<Segment> {
        let mut lines = Vec::new();
        for (side, along) in [(Side::South, Side::East), (Side::West, Side::North)] {
            for y in 0..=self.rows as i32 {
                for start in (0..=self.columns as i32).map(|x| Cell { x, y }) {
                    let before = start.beside(along.turned(2));
                    if !self.has_wall(start, side) || self.has_wall(before, side) {
                        continue;
                    }
                    let mut end = start;
                    while self.has_wall(end, side) {
                        end = end.beside(along);
                    }
                    lines.push(Segment { a: self.square(start).min, b: self.square(end).min });
                }
            }
        }
        lines
    }
}
