//! What the readers of mazes share.

use super::{Drawing, Format, MAX_CELLS, MapError, MapErrorKind, Plan, Warning};
use crate::{Cell, Grid, Pose, Rect};

/// A grid of unit cells without walls, if its size is within the limits.
pub(super) fn empty_grid(columns: usize, rows: usize) -> Result<Grid, MapError> {
    check_cells(columns, rows).map(|()| Grid::new(columns, rows, 1.0))
}

pub(super) fn check_cells(columns: usize, rows: usize) -> Result<(), MapError> {
    match (1..=MAX_CELLS).contains(&columns.saturating_mul(rows)) {
        true => Ok(()),
        false => Err(MapErrorKind::CellCount { columns, rows }.into()),
    }
}

/// The maze with the last of `starts`, and with the block of cells that `goals` form.
pub(super) fn drawing(
    format: Format,
    grid: Grid,
    starts: &[Pose],
    goals: &[Cell],
    mut warnings: Vec<Warning>,
) -> Result<Drawing, MapError> {
    if grid.lines().len() < 2 {
        return Err(MapErrorKind::TooFewWalls.into());
    }
    warnings.extend((starts.len() > 1).then_some(Warning::SeveralStarts(starts.len())));
    let mut goals = goals.to_vec();
    goals.dedup();
    let squares = goals.iter().map(|&cell| grid.square(cell));
    let mut goal = Rect::around(squares.flat_map(|square| [square.min, square.max]));
    if goal.is_some_and(|goal| goal.size().x * goal.size().y != goals.len() as f32) {
        warnings.push(Warning::ScatteredGoal(goals[0]));
        goal = Some(grid.square(goals[0]));
    }
    let start = starts.last().copied();
    Ok(Drawing { start, goal, warnings, ..Drawing::new(format, Plan::Maze(grid)) })
}
