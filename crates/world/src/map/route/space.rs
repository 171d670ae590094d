//! Which points of an endless lattice are clear of the walls. Nothing is kept for each point, so
//! a large map costs only its walls.

use crate::{Point, Rect, Wall, Walls};

const MAX_SQUARES_ACROSS: f32 = 512.0;

/// A point of the lattice, or a step from one to the next.
pub(super) type Node = [i32; 2];

#[derive(Clone, Debug)]
pub(super) struct Space {
    /// The distance between two points.
    pub pitch: f32,
    /// No point beyond this is near a wall.
    pub area: Rect,
    side: f32,
    columns: usize,
    rows: usize,
    /// The walls that come near each square of `side`.
    squares: Vec<Vec<Wall>>,
}

impl Space {
    /// For clearances of up to `widest`.
    pub fn new(walls: &Walls, pitch: f32, widest: f32) -> Self {
        let (lines, reach) = (walls.to_lines(), widest + pitch);
        let thickest = lines.iter().map(|wall| wall.thickness).fold(0.0, f32::max);
        let area = walls.bounds().grown(reach + thickest);
        let side = reach.max(area.size().x.max(area.size().y) / MAX_SQUARES_ACROSS);
        let [columns, rows] = [area.size().x, area.size().y].map(|mm| (mm / side) as usize + 1);
        let squares = vec![Vec::new(); columns * rows];
        let mut space = Self { pitch, area, side, columns, rows, squares };
        for wall in lines {
            let around = Rect::around([wall.line.a, wall.line.b]).unwrap_or_default();
            let Rect { min, max } = around.grown(reach + wall.thickness / 2.0);
            let ([left, bottom], [right, top]) = (space.square(min), space.square(max));
            for (x, y) in (bottom..=top).flat_map(|y| (left..=right).map(move |x| (x, y))) {
                let centre = area.min + Point::new(x as f32 + 0.5, y as f32 + 0.5) * side;
                if wall.distance_to(centre) <= reach + 0.71 * side {
                    space.squares[y * columns + x].push(wall);
                }
            }
        }
        space
    }

    fn square(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = (point - self.area.min) * (1.0 / self.side);
        [(x as usize).min(self.columns - 1), (y as usize).min(self.rows - 1)]
    }

    pub fn point(&self, [x, y]: Node) -> Point {
        Point::new(x as f32, y as f32) * self.pitch
    }

    pub fn node(&self, point: Point) -> Node {
        [point.x, point.y].map(|mm| (mm / self.pitch).round() as i32)
    }

    /// Whether `clearance` is kept there, and on the way to any such point beside it.
    pub fn is_clear(&self, node: Node, clearance: f32) -> bool {
        let (point, needed) = (self.point(node), Point::new(clearance, self.pitch / 2.0).length());
        let [x, y] = self.square(point);
        self.squares[y * self.columns + x].iter().all(|wall| wall.distance_to(point) >= needed)
    }
}
