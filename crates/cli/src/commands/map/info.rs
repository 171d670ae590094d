//! `thigmo map info`

use serde_json::json;
use thigmo_world::{Map, Placed, Point, Pose, Span, Walls};

use super::MapFile;
use crate::{messages::goal_flag, output::Output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo map info my.maz
  thigmo map info contest.txt --robot eyebot --cell-size 360
  thigmo map info office.yaml --start -2m,0.5m,90 --goal 4m,0m")]
pub struct Arguments {
    #[command(flatten)]
    input: MapFile,
}

pub fn info(Arguments { input }: &Arguments, output: &Output) -> anyhow::Result<()> {
    let (drawing, robot, Placed { map, along_wall, other_goal, tiles, notes }) = input.open()?;
    let Map { walls, start: Pose { at, heading }, goal, route, origin } = map;
    let at = origin + at;
    let (bounds, length) = (walls.bounds(), walls.length());
    let Point { x: width, y: height } = bounds.size();
    let span = Span::of(bounds, origin);
    let notes = Vec::from_iter(notes.iter().map(ToString::to_string));
    let warnings = Vec::from_iter(drawing.warnings.iter().map(ToString::to_string));
    let grid = if let Walls::Grid(grid) = &walls { Some(grid) } else { None };
    let count = walls.to_lines().len();
    let json = json!({
        "format": drawing.format.name(),
        "width_mm": width,
        "height_mm": height,
        "origin": { "x": span.min.x, "y": span.min.y },
        "walls": count,
        "wall_length_mm": length,
        "cells": grid.map(|grid| [grid.columns(), grid.rows()]),
        "cell_size_mm": grid.map(|grid| grid.cell_size),
        "wall_thickness_mm": grid.map(|grid| grid.thickness),
        "robot": robot.name,
        "start": { "x": at.x, "y": at.y, "heading": heading },
        "goal": goal.map(|goal| json!({
            "x": (origin + goal.centre()).x, "y": (origin + goal.centre()).y,
            "width": goal.size().x, "height": goal.size().y,
        })),
        "route_mm": goal.map(|_| route),
        "along_wall": along_wall,
        "other_goal": other_goal.map(|at| json!({ "x": at.x, "y": at.y })),
        "wall_tiles": tiles.as_ref().map(|tiles| tiles.scoring_count()),
        "notes": notes,
        "warnings": warnings,
    });
    output.result(&json, || {
        let mut rows = vec![
            ("Format", drawing.format.describe().to_owned()),
            ("Size", format!("{width:.0} x {height:.0} mm, from {span}")),
        ];
        rows.extend(grid.map(|grid| {
            let (columns, rows, size) = (grid.columns(), grid.rows(), grid.cell_size);
            (
                "Cells",
                format!("{columns} x {rows} of {size} mm, with walls of {} mm", grid.thickness),
            )
        }));
        rows.push(("Walls", format!("{count}, {length:.0} mm in all")));
        rows.push(("Robot", format!("{}, {} mm wide", robot.name, robot.diameter)));
        rows.push(("Start", format!("{at}, heading {heading}")));
        if let Some(goal) = goal {
            let can = if along_wall == Some(true) { "can" } else { "can't" };
            rows.push(("Goal", format!("from {}", Span::of(goal, origin))));
            rows.push(("Route", format!("{route:.0} mm; the goal {can} be reached along a wall")));
        }
        rows.extend(other_goal.map(|at| ("Offer", format!("a wall leads to {}", goal_flag(at)))));
        rows.extend(tiles.as_ref().map(|tiles| {
            ("Tiles", format!("{} of {} mm along the walls", tiles.scoring_count(), tiles.size))
        }));
        rows.extend(notes.iter().map(|note| ("Note", note.clone())));
        rows.extend(warnings.iter().map(|warning| ("Warning", warning.clone())));
        rows.iter().map(|(label, text)| format!("{label:8}{text}\n")).collect()
    })
}
