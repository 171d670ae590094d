//! From what a file says to a map with a start and a goal.

use super::MapError;
use crate::{Cell, Grid, Map, Pose, Side, Walls};

/// What a map file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// Its walls.
    pub grid: Grid,
    /// The start, if it marks one.
    pub start: Option<Pose>,
    /// The goal, if it marks one.
    pub goal: Option<Cell>,
}

/// A map, and what was assumed to complete it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The map.
    pub map: Map,
    /// One sentence for each thing that the file left open.
    pub notes: Vec<String>,
}

impl Drawing {
    /// Fills in the start and the goal for a robot of this diameter.
    pub fn place(self, diameter: f32) -> Result<Placed, MapError> {
        let Self { grid, start, goal } = self;
        let (mut notes, passage) = (Vec::new(), grid.cell_size - grid.thickness);
        if diameter >= passage {
            let cause =
                format!("the robot is {diameter} mm wide, and the passages are {passage} mm");
            return Err(MapError::new(cause));
        }
        let start = start.unwrap_or_else(|| {
            let cell =
                grid.cells().find(|&cell| grid.encloses(cell)).unwrap_or(Cell { x: 0, y: 0 });
            notes.push(format!("no start is marked, so it is cell ({}, {})", cell.x, cell.y));
            let side = grid.exits(cell).next().unwrap_or(Side::North);
            Pose { at: grid.square(cell).centre(), heading: side.heading() }
        });
        let goal = goal.unwrap_or_else(|| {
            let cell = farthest_cell(&grid, grid.cell_at(start.at));
            let place = format!("cell ({}, {})", cell.x, cell.y);
            notes.push(format!(
                "no goal is marked, so it is {place}, the farthest from the start by route"
            ));
            cell
        });
        let steps = grid.index(goal).and_then(|goal| grid.steps_from(grid.cell_at(start.at))[goal]);
        let steps = steps.filter(|&steps| steps > 0);
        let steps =
            steps.ok_or_else(|| MapError::new("no route leads from the start to a goal"))?;
        let (goal, route) = (Some(grid.square(goal)), steps as f32 * grid.cell_size);
        Ok(Placed { map: Map { walls: Walls::Grid(grid), start, goal, route }, notes })
    }
}

/// The cell with the longest route from `start`; the last of them if several tie.
pub(super) fn farthest_cell(grid: &Grid, start: Cell) -> Cell {
    let routes = grid.cells().zip(grid.steps_from(start));
    routes.max_by_key(|&(_, steps)| steps).map_or(start, |(cell, _)| cell)
}
