//! EyeSim's `.maz`: a maze drawn with `|` and `_`.

use super::{Drawing, MapError, drawing::farthest_cell};
use crate::{Cell, Grid, Pose, Rect, Side};

const DEFAULT_CELL_SIZE: f32 = 360.0;
const MAX_CELLS: usize = 4_000_000;
/// The start marks in the order of [`Side::ALL`]. A capital has a wall below it.
const STARTS: [char; 4] = ['r', 'u', 'l', 'd'];

/// Reads a maze. The cell size may be on the first or the last line.
///
/// `F` marks the goal. Where a wall leaves no room for it, `F(x,y)` after the top line names the
/// cell; EyeSim ignores those characters.
pub fn read_maz(text: &str) -> Result<Drawing, MapError> {
    let mut lines: Vec<_> = (1..).zip(text.lines().map(str::trim_end)).collect();
    lines.retain(|(_, line)| !line.is_empty());
    let cell_size = take_cell_size(&mut lines)?;
    let Some(&(top_number, top)) = lines.first().filter(|_| lines.len() > 1) else {
        return Err(MapError::new("there is no maze here: it needs a top wall and a row of cells"));
    };
    let mut goal = None;
    if let Some((top, place)) = top.split_once("F(") {
        let place = place.trim_end_matches(')').split_once(',');
        let cell = place
            .and_then(|(x, y)| Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
        goal = Some(cell.ok_or_else(|| MapError::at(top_number, "write the goal as `F(x,y)`"))?);
        lines[0].1 = top.trim_end();
    }
    let pitch = pitch(&lines)?;
    let width = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
    let (columns, rows) = ((width + pitch - 2) / pitch, lines.len() - 1);
    if columns == 0 || columns.saturating_mul(rows) > MAX_CELLS {
        let cause =
            format!("the maze has {columns} x {rows} cells, and must have 1 to {MAX_CELLS}");
        return Err(MapError::new(cause));
    }

    let (mut grid, mut start) = (Grid::new(columns, rows, cell_size), None);
    for (&(_, line), y) in lines.iter().zip((0..=rows as i32).rev()) {
        for (column, mark) in line.chars().enumerate() {
            // A mark on a line between cells belongs to the cell on its left.
            let cell = Cell { x: (column.saturating_sub(1) / pitch) as i32, y };
            if column % pitch != 0 && "_SULDROX".contains(mark) {
                grid.set_wall(cell, Side::South, true);
            }
            if grid.index(cell).is_none() {
                continue;
            }
            let facing = STARTS.iter().position(|&start| start == mark.to_ascii_lowercase());
            match (mark, facing) {
                ('|', _) => grid.set_wall(Cell { x: (column / pitch) as i32, y }, Side::West, true),
                ('F', _) => goal = Some(cell),
                ('S' | 's', _) => start = Some((cell, Side::North)),
                (_, Some(side)) => start = Some((cell, Side::ALL[side])),
                _ => {}
            }
        }
    }
    let start =
        start.map(|(cell, side)| Pose { at: grid.square(cell).centre(), heading: side.heading() });
    Ok(Drawing { grid, start, goal })
}

fn take_cell_size(lines: &mut Vec<(usize, &str)>) -> Result<f32, MapError> {
    let mut size = None;
    for place in [lines.len().saturating_sub(1), 0] {
        let Some(&(number, line)) = lines.get(place).filter(|(_, line)| !line.contains(['|', '_']))
        else {
            continue;
        };
        let mm = line.trim().parse().ok().filter(|mm| (1.0..=100_000.0).contains(mm));
        let mm = mm.ok_or_else(|| {
            MapError::at(number, "expected a wall, or a cell size from 1 to 100000 mm")
        })?;
        if size.replace(mm).is_some_and(|other| other != mm) {
            return Err(MapError::at(number, "the last line gives another cell size"));
        }
        lines.remove(place);
    }
    Ok(size.unwrap_or(DEFAULT_CELL_SIZE))
}

/// The characters in a cell: two, or three in some old files.
fn pitch(lines: &[(usize, &str)]) -> Result<usize, MapError> {
    let misfit = |pitch: usize| {
        lines.iter().find_map(|&(number, line)| {
            let is_off = |&(column, mark): &(usize, char)| {
                mark == '\t' || mark == '|' && column % pitch != 0
            };
            line.chars().enumerate().find(is_off).map(|(column, mark)| (number, column + 1, mark))
        })
    };
    match (misfit(2), misfit(3)) {
        (None, _) => Ok(2),
        (_, None) => Ok(3),
        (Some((number, _, '\t')), _) => {
            Err(MapError::at(number, "a tab has no fixed width: draw with spaces"))
        }
        (Some((number, column, _)), _) => {
            let cause =
                format!("the `|` in column {column} is inside a cell; walls stand in odd columns");
            Err(MapError::at(number, cause))
        }
    }
}

/// Draws a maze, with the start moved to its cell's centre and the nearest right angle. A goal
/// that [`Drawing::place`] would choose anyway is left unmarked.
pub fn write_maz(grid: &Grid, start: Option<Pose>, goal: Option<Rect>) -> String {
    let start = start.map(|start| (grid.cell_at(start.at), (start.heading / 90.0).round() as i32));
    let goal = goal.map(|goal| grid.cell_at(goal.centre()));
    let goal =
        goal.filter(|&goal| start.is_none_or(|(start, _)| goal != farthest_cell(grid, start)));
    let mut text = String::new();
    for y in (0..=grid.rows() as i32).rev() {
        let mut line = String::new();
        for cell in (0..=grid.columns() as i32).map(|x| Cell { x, y }) {
            let floor = grid.has_wall(cell, Side::South);
            line.push(match grid.has_wall(cell, Side::West) {
                true => '|',
                false if floor && grid.has_wall(cell.beside(Side::West), Side::South) => '_',
                false => ' ',
            });
            line.push(match start.filter(|&(start, _)| start == cell) {
                Some((_, quarters)) if floor => {
                    STARTS[quarters.rem_euclid(4) as usize].to_ascii_uppercase()
                }
                Some((_, quarters)) => STARTS[quarters.rem_euclid(4) as usize],
                None if floor => '_',
                None => ' ',
            });
        }
        // Blank lines are skipped on reading, so a row without walls gets a bare post.
        text += if line.trim_end().is_empty() { "." } else { line.trim_end() };
        if let Some(Cell { x, y }) = goal.filter(|_| y == grid.rows() as i32) {
            text += &format!("  F({x},{y})");
        }
        text.push('\n');
    }
    text + &format!("{}\n", grid.cell_size)
}
