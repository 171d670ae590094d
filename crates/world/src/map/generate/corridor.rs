//! Corridors that wind, with no branch but for pockets of one cell.

use rand::{Rng, RngExt};

use crate::{Cell, Grid, Map, Side};

/// How hard a corridor is, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category {
    level: u8,
    has_pockets: bool,
}

impl Category {
    /// 13 steps and 3 turns.
    pub const SHORT: Self = Self { level: 2, has_pockets: false };
    /// 36 steps and 14 turns.
    pub const HARDEST: Self = Self { level: 5, has_pockets: false };

    /// A little shorter, and from category 3 on with one or two pockets: dead ends of one cell.
    pub fn with_pockets(self, has_pockets: bool) -> Self {
        Self { has_pockets, ..self }
    }

    fn shape(self) -> Shape {
        let place = usize::from(self.level - 1);
        let (steps, turns, pockets) = match self.has_pockets {
            false => [(7, 1, 0), (13, 3, 0), (20, 6, 0), (28, 10, 0), (36, 14, 0)][place],
            true => [(6, 1, 0), (12, 3, 0), (18, 5, 1), (25, 9, 1), (32, 13, 2)][place],
        };
        Shape { steps, turns, pockets, shortest: [2, 2, 2, 1, 1][place] }
    }
}

struct Shape {
    /// From cell to cell, on the way to the goal.
    steps: usize,
    turns: usize,
    pockets: usize,
    /// The steps of the shortest straight.
    shortest: usize,
}

/// A number that is no [`Category`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a category from 1 to 5")]
pub struct NoSuchCategory(pub u8);

impl TryFrom<u8> for Category {
    type Error = NoSuchCategory;

    fn try_from(number: u8) -> Result<Self, NoSuchCategory> {
        let category = Self { level: number, has_pockets: false };
        (1..=5).contains(&number).then_some(category).ok_or(NoSuchCategory(number))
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
    // Each doorway leads from the cell at that place in `cells` to the next new one.
    let (mut doorways, mut cells) = (Vec::from_iter(sides.iter().copied().enumerate()), path);
    while doorways.len() < sides.len() + category.shape().pockets {
        let (from, side) = (rng.random_range(1..sides.len()), Side::ALL[rng.random_range(0..4)]);
        let pocket = cells[from].beside(side);
        if !cells.contains(&pocket) {
            cells.push(pocket);
            doorways.push((from, side));
        }
    }
    let span = |axis: fn(&Cell) -> i32| {
        cells.iter().map(axis).fold((0, 0), |(low, high), at| (at.min(low), at.max(high)))
    };
    let ((left, right), (bottom, top)) = (span(|cell| cell.x), span(|cell| cell.y));
    let mut grid = Grid::new((right - left + 1) as usize, (top - bottom + 1) as usize, cell_size);
    for cell in &mut cells {
        *cell = Cell { x: cell.x - left, y: cell.y - bottom };
        super::wall_in(&mut grid, *cell);
    }
    for (from, side) in doorways {
        grid.set_wall(cells[from], side, false);
    }
    super::between(grid, cells[0], cells[sides.len()], sides.len() as u32)
}

/// The side that each step leaves by, unless the draw breaks a rule.
fn draw_path(category: Category, rng: &mut impl Rng) -> Option<Vec<Side>> {
    let Shape { steps, turns, shortest, .. } = category.shape();
    let mut straights = vec![shortest; turns + 1];
    for _ in 0..steps - shortest * (turns + 1) {
        straights[rng.random_range(0..=turns)] += 1;
    }
    let lefts: Vec<bool> = (0..turns).map(|_| rng.random()).collect();
    let repeats = lefts.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let allowed =
        if category.level <= 2 { repeats == 0 } else { (1..turns - 1).contains(&repeats) };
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
