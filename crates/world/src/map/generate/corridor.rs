//! Corridors that wind but never branch.

use rand::{Rng, RngExt};

use crate::{Cell, Grid, Map, Side};

/// How hard a corridor is, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category(u8);

impl Category {
    /// 13 steps and 3 turns.
    pub const SHORT: Self = Self(2);
    /// 36 steps and 14 turns.
    pub const HARDEST: Self = Self(5);

    /// The steps from cell to cell, the turns, and the shortest straight.
    fn shape(self) -> (usize, usize, usize) {
        [(7, 1, 2), (13, 3, 2), (20, 6, 2), (28, 10, 1), (36, 14, 1)][usize::from(self.0 - 1)]
    }
}

/// A number that is no [`Category`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a category from 1 to 5")]
pub struct NoSuchCategory(pub u8);

impl TryFrom<u8> for Category {
    type Error = NoSuchCategory;

    fn try_from(number: u8) -> Result<Self, NoSuchCategory> {
        (1..=5).contains(&number).then_some(Self(number)).ok_or(NoSuchCategory(number))
    }
}

/// A corridor one cell wide, from its first cell to its last.
pub fn corridor(category: Category, cell_size: f32, rng: &mut impl Rng) -> Map {
    let sides =
        std::iter::repeat_with(|| draw_path(category, rng)).flatten().next().unwrap_or_default();
    let mut path = vec![Cell { x: 0, y: 0 }];
    for &side in &sides {
        path.push(path[path.len() - 1].beside(side));
    }
    let span = |axis: fn(&Cell) -> i32| {
        path.iter().map(axis).fold((0, 0), |(low, high), at| (at.min(low), at.max(high)))
    };
    let ((left, right), (bottom, top)) = (span(|cell| cell.x), span(|cell| cell.y));
    let mut grid = Grid::new((right - left + 1) as usize, (top - bottom + 1) as usize, cell_size);
    for cell in &mut path {
        *cell = Cell { x: cell.x - left, y: cell.y - bottom };
        super::wall_in(&mut grid, *cell);
    }
    for (&cell, &side) in path.iter().zip(&sides) {
        grid.set_wall(cell, side, false);
    }
    super::between(grid, path[0], path[sides.len()], sides.len() as u32)
}

/// The side that each step leaves by, unless the draw breaks a rule.
fn draw_path(category: Category, rng: &mut impl Rng) -> Option<Vec<Side>> {
    let (steps, turns, shortest) = category.shape();
    let mut straights = vec![shortest; turns + 1];
    for _ in 0..steps - shortest * (turns + 1) {
        straights[rng.random_range(0..=turns)] += 1;
    }
    let lefts: Vec<bool> = (0..turns).map(|_| rng.random()).collect();
    let repeats = lefts.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let allowed = if category.0 <= 2 { repeats == 0 } else { (1..turns - 1).contains(&repeats) };
    if !allowed {
        return None;
    }
    let (mut facing, mut sides, mut path) = (Side::East, Vec::new(), vec![Cell { x: 0, y: 0 }]);
    for (straight, left) in straights.into_iter().zip(lefts.into_iter().chain([false])) {
        for _ in 0..straight {
            let next = path[path.len() - 1].beside(facing);
            if path.contains(&next) {
                return None;
            }
            path.push(next);
            sides.push(facing);
        }
        facing = facing.turned(if left { 1 } else { -1 });
    }
    Some(sides)
}
