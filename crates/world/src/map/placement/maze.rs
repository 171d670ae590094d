//! Starts and goals on the cells of a maze.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{Mark, Note, Placed, PlacementError, Reason, Scene, floor, lattice::spread};
use crate::map::route::Walks;
use crate::{Cell, Grid, Map, Pose, Rect, Side, Walls};

pub(super) fn place(
    mut scene: Scene<'_>,
    tile_size: Option<f32>,
) -> Result<Placed, PlacementError> {
    let Walls::Grid(grid) = &scene.walls.clone() else { unreachable!("a maze is a grid") };
    let start = start(&mut scene, grid)?;
    if tile_size.is_some() {
        scene.start = Some((start.at, Some(start.heading)));
        return floor::place(scene, tile_size);
    }
    let first = grid.cell_at(start.at);
    if !grid.encloses(first) {
        scene.notes.push(Note::Open);
    }
    let (steps, walks) = (grid.steps_from(first), Walks::new(grid, start));
    let steps_to = |goal: Rect| {
        let inside = |&(cell, _): &(Cell, _)| goal.contains(grid.square(cell).centre());
        grid.cells().zip(&steps).filter(inside).filter_map(|(_, &steps)| steps).min()
    };
    let centre = grid.snapped(grid.bounds().centre().square(grid.cell_size / 2.0));
    let goal = match scene.goal {
        Some(Rect { min, max }) if min == max => grid.square(grid.cell_at(min)),
        Some(area) => grid.snapped(area),
        None if scene.format.is_micromouse() && steps_to(centre) > Some(0) => {
            scene.notes.push(Note::CentreGoal);
            centre
        }
        None => {
            let cell = walks.goal(&steps);
            let is_farthest = cell == grid.farthest(&steps);
            let reason = if is_farthest { Reason::Farthest } else { Reason::FarthestAlongWall };
            scene.notes.push(Note::GoalCell(cell, reason));
            grid.square(cell)
        }
    };
    let (origin, to) = (scene.origin, scene.goal.unwrap_or(goal).centre());
    let from = origin + start.at;
    let reached = steps.iter().flatten().count();
    Err(match steps_to(goal) {
        Some(count @ 1..) => {
            let goal =
                Rect { min: grid.bounds().clamp(goal.min), max: grid.bounds().clamp(goal.max) };
            let along_wall = walks.cells().any(|cell| goal.contains(grid.square(cell).centre()));
            let other = (!along_wall).then(|| walks.farthest(&steps)).flatten();
            let other_goal = other.map(|cell| origin + grid.square(cell).centre());
            let along_wall = Some(along_wall);
            let route = count as f32 * grid.cell_size;
            let map = Map { walls: scene.walls, start, goal: Some(goal), route, origin };
            return Ok(Placed { map, along_wall, other_goal, tiles: None, notes: scene.notes });
        }
        _ if steps.len() == 1 => PlacementError::OneCell,
        _ if reached == 1 => PlacementError::StartWalledIn(from),
        Some(0) => PlacementError::StartInGoal(from),
        None if !grid.bounds().contains(to) => scene.outside(Mark::Goal, to),
        None => {
            PlacementError::NoRoute { start: from, goal: origin + to, reached, cells: steps.len() }
        }
    })
}

fn start(scene: &mut Scene<'_>, grid: &Grid) -> Result<Pose, PlacementError> {
    if let Some((at, heading)) = scene.start {
        if grid.index(grid.cell_at(at)).is_none() {
            return Err(scene.outside(Mark::Start, at));
        }
        scene.check_start(at)?;
        let heading = heading.unwrap_or(grid.facing_out(grid.cell_at(at)).heading);
        return Ok(Pose { at, heading });
    }
    let (cell, reason) = match scene.format.is_micromouse() {
        true => (Cell { x: 0, y: 0 }, Reason::Contest),
        false => (clearest(grid), Reason::MostClearance),
    };
    scene.notes.push(Note::StartCell(cell, reason));
    Ok(grid.facing_out(cell))
}

/// The first cell with the most clearance in the largest part of the maze, a closed one if any is.
fn clearest(grid: &Grid) -> Cell {
    let (mut seen, mut best) = (vec![false; grid.columns() * grid.rows()], (false, Vec::new()));
    for first in grid.cells() {
        let (mut part, mut pending, mut closed) = (Vec::new(), vec![first], true);
        while let Some(cell) = pending.pop() {
            match grid.index(cell) {
                None => closed = false,
                Some(index) if std::mem::replace(&mut seen[index], true) => {}
                Some(index) => {
                    part.push(index);
                    pending.extend(grid.exits(cell).map(|side| cell.beside(side)));
                }
            }
        }
        closed &= part.len() > 1;
        if (closed, part.len()) > (best.0, best.1.len()) {
            best = (closed, part);
        }
    }
    let in_cells = |cell: Cell| {
        let ends_at_corner = |side: Side| {
            [1, 3].into_iter().any(|turn| grid.has_wall(cell.beside(side), side.turned(turn)))
        };
        match (grid.exits(cell).count(), Side::ALL.into_iter().any(ends_at_corner)) {
            (..4, _) => 0.5,
            (_, true) => FRAC_1_SQRT_2,
            (_, false) => f32::MAX,
        }
    };
    let mut clearance: Vec<_> = grid.cells().map(in_cells).collect();
    spread(&mut clearance, grid.columns(), 1.0);
    let most = |&index: &usize| (clearance[index].to_bits(), std::cmp::Reverse(index));
    let index = best.1.into_iter().max_by_key(most).unwrap_or(0);
    Cell { x: (index % grid.columns()) as i32, y: (index / grid.columns()) as i32 }
}
