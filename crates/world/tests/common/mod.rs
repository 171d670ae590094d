//! Random maps with every kind of wall.

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::generate::{Category, MazeKind, corridor, maze};
use thigmo_world::*;

/// A closed room with slanted walls scattered in it, none near the start.
fn clutter(walls: usize, rng: &mut Rng) -> Map {
    let (side, start) = (8000.0, Point::new(4000.0, 4000.0));
    let corners =
        [(0.0, 0.0), (side, 100.0), (side, side), (-300.0, side)].map(|(x, y)| Point::new(x, y));
    let mut lines: Vec<_> =
        (0..4).map(|i| Segment { a: corners[i], b: corners[(i + 1) % 4] }).collect();
    for _ in 0..walls {
        let a = Point::new(rng.random_range(0.0..side), rng.random_range(0.0..side));
        let b = a + Point::direction(rng.random_range(0.0..360.0)) * rng.random_range(0.0..400.0);
        lines.push(Segment { a, b });
    }
    lines.retain(|line| line.distance_to(start) > 200.0);
    let walls =
        lines.into_iter().map(|line| Wall { line, thickness: [0.0, 18.0][rng.random_range(0..2)] });
    Map {
        walls: Walls::Lines(walls.collect()),
        start: Pose { at: start, heading: 0.0 },
        goal: None,
        route: 0.0,
        origin: Default::default(),
    }
}

/// A corridor, a maze or clutter, by `kind` from 0 to 5, that a disc of 186 mm can start in.
pub fn any_map(kind: u8, rng: &mut Rng) -> Map {
    let size = rng.random_range(230.0..600.0);
    let mut map = match kind {
        0 => corridor(Category::HARDEST, size, rng),
        1..=3 => maze(MazeKind::Prim, 9, size, rng),
        4 => clutter(10, rng),
        _ => clutter(500, rng),
    };
    if let Walls::Grid(grid) = &mut map.walls {
        grid.thickness = if kind > 1 && rng.random() { rng.random_range(1.0..40.0) } else { 0.0 };
        for cell in grid.cells().filter(|cell| kind == 3 && cell.x > 0 && cell.y > 0) {
            grid.set_wall(cell, [Side::West, Side::South][rng.random_range(0..2)], false);
        }
    }
    map.start.heading = rng.random_range(0.0..360.0);
    Map { goal: None, ..map }
}
