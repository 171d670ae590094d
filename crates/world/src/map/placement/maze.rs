//! Starts and goals on the cells of a maze.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{Goal, Placed, Scene, Start, floor, lattice::spread, span};
use crate::formats::{MapError, micromouse::facing_out};
use crate::{Cell, Grid, Map, Pose, Rect, Side, Walls};

pub(super) fn check_fit(grid: &Grid, diameter: f32) -> Result<(), MapError> {
    let &Grid { cell_size, thickness, .. } = grid;
    if diameter < cell_size - thickness {
        return Ok(());
    }
    Err(MapError::new(format!(
        "the robot is {diameter} mm wide, and cells of {cell_size} mm with walls of {thickness} mm \
         leave {} mm; scale the maze with --cell-size {}, or name a smaller --robot",
        (cell_size - thickness).max(0.0),
        crate::robot::usual_cell(diameter, thickness)
    )))
}

pub(super) fn place(mut scene: Scene<'_>, tile_size: Option<f32>) -> Result<Placed, MapError> {
    let Walls::Grid(grid) = &scene.walls.clone() else { unreachable!("a maze is a grid") };
    let start = start(&mut scene, grid)?;
    if tile_size.is_some() {
        scene.start = Some(Start { at: start.at, heading: Some(start.heading) });
        return floor::place(scene, tile_size);
    }
    let first = grid.cell_at(start.at);
    if !grid.encloses(first) {
        scene.note_open();
    }
    let steps = grid.steps_from(first);
    let steps_to = |goal: Rect| {
        let inside = |&(cell, _): &(Cell, _)| goal.contains(grid.square(cell).centre());
        grid.cells().zip(&steps).filter(inside).filter_map(|(_, &steps)| steps).min()
    };
    let centre = grid.snapped(grid.bounds().centre().square(grid.cell_size / 2.0));
    let goal = match scene.goal {
        Some(Goal::Around(point)) => grid.square(grid.cell_at(point)),
        Some(Goal::Within(area)) => grid.snapped(area),
        None if scene.format.is_micromouse() && steps_to(centre) > Some(0) => {
            scene.notes.push("no goal is marked, so it is the centre, as in a contest".into());
            centre
        }
        None => {
            let cell @ Cell { x, y } = grid.farthest(&steps);
            scene.notes.push(format!(
                "no goal is marked, so it is cell ({x}, {y}), the farthest from the start by route"
            ));
            grid.square(cell)
        }
    };
    let (from, to) = (start.at, scene.goal.map_or(goal.centre(), Goal::centre));
    let reached = steps.iter().flatten().count();
    let fault = match steps_to(goal) {
        Some(steps @ 1..) => {
            let goal =
                Rect { min: grid.bounds().clamp(goal.min), max: grid.bounds().clamp(goal.max) };
            let along_wall = Some(follows_wall_to(grid, start, goal));
            let route = steps as f32 * grid.cell_size;
            let map = Map { walls: scene.walls, start, goal: Some(goal), route };
            return Ok(Placed { map, along_wall, tiles: None, notes: scene.notes });
        }
        _ if steps.len() == 1 => "the maze has one cell, so there is nowhere to go".into(),
        _ if reached == 1 => {
            format!("the start {from} is walled into one cell; give another with --start X,Y")
        }
        Some(0) => format!("the start {from} is in the goal; give another with --goal X,Y"),
        None if !grid.bounds().contains(to) => {
            format!(
                "the goal {to} is outside: {}; give another with --goal X,Y",
                span(grid.bounds())
            )
        }
        None => format!(
            "no route leads from the start {from} to the goal {to}: the robot reaches {reached} of \
             {} cells; give another with --goal X,Y or --start X,Y",
            steps.len()
        ),
    };
    Err(MapError::new(fault))
}

fn start(scene: &mut Scene<'_>, grid: &Grid) -> Result<Pose, MapError> {
    if let Some(Start { at, heading }) = scene.start {
        if grid.index(grid.cell_at(at)).is_none() {
            return Err(MapError::new(format!(
                "the start {at} is outside: {}; give another with --start X,Y",
                span(grid.bounds())
            )));
        }
        scene.check_start(at)?;
        let heading = heading.unwrap_or(facing_out(grid, grid.cell_at(at)).heading);
        return Ok(Pose { at, heading });
    }
    let (cell @ Cell { x, y }, why) = match scene.format.is_micromouse() {
        true => (Cell { x: 0, y: 0 }, "as in a contest"),
        false => (clearest(grid), "which has the most clearance"),
    };
    scene.notes.push(format!("no start is marked, so it is cell ({x}, {y}), {why}"));
    Ok(facing_out(grid, cell))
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

/// Whether the left-hand or the right-hand rule leads into `goal`. A robot that starts with no
/// wall at that hand drives straight on until it has one.
fn follows_wall_to(grid: &Grid, start: Pose, goal: Rect) -> bool {
    let arrives = |hand: i32| {
        let mut cell = grid.cell_at(start.at);
        let mut facing = Side::East.turned((start.heading / 90.0).round() as i32);
        let mut touching = false;
        // Each side of each cell is passed at most once before the walk repeats itself.
        for _ in 0..5 * (grid.columns() + 2) * (grid.rows() + 2) {
            if goal.contains(grid.square(cell).centre()) {
                return true;
            }
            touching |= grid.has_wall(cell, facing.turned(hand));
            if !touching && grid.has_wall(cell, facing) {
                (touching, facing) = (true, facing.turned(-hand));
            }
            if touching {
                let mut ways = [hand, 0, -hand, 2].map(|turn| facing.turned(turn)).into_iter();
                facing = ways.find(|&side| !grid.has_wall(cell, side)).unwrap_or(facing);
            }
            cell = cell.beside(facing);
        }
        false
    };
    arrives(1) || arrives(-1)
}
