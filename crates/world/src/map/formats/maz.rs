//! EyeSim's `.maz`: a maze drawn with `|` and `_`.

use super::{Drawing, Format, MAX_CELLS, MapError, Plan, empty_grid, filled_lines};
use crate::{Cell, Grid, Point, Pose, Rect, Side};

/// The start marks in the order of [`Side::ALL`]. A capital has a wall below it.
const STARTS: [char; 4] = ['r', 'u', 'l', 'd'];

/// Reads a maze. The cell size may be on the first or the last line.
///
/// `F` marks the goal. Where a wall leaves no room for it, `F(x,y)` after the top line names the
/// cell, and `F(x1,y1,x2,y2)` the corners of a block of cells. EyeSim ignores those characters.
pub fn read_maz(text: &str) -> Result<Drawing, MapError> {
    let is_comment = |line: &str| line.trim_start().starts_with([';', '#']);
    let lines = filled_lines(text).filter(|(_, line)| !is_comment(line));
    let mut lines: Vec<_> = lines.take(MAX_CELLS + 4).collect();
    let cell_size = take_cell_size(&mut lines)?;
    let Some(&(top_number, top)) = lines.first().filter(|_| lines.len() > 1) else {
        return Err(MapError::new("there is no maze here: it needs a top wall and a row of cells"));
    };
    let mut goal = None;
    if let Some((top, place)) = top.split_once("F(") {
        let cause = "write the goal as `F(x,y)`";
        goal = Some(read_goal(place).ok_or_else(|| MapError::at(top_number, cause))?);
        lines[0].1 = top.trim_end();
    }
    let pitch = pitch(&lines)?;
    let width = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
    let (columns, rows) = ((width + pitch - 2) / pitch, lines.len() - 1);
    let (mut grid, mut start, mut starts) = (empty_grid(columns, rows)?, None, 0);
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
                ('F', _) => goal = Some(grid.square(cell)),
                ('S' | 's', _) => (start, starts) = (Some((cell, Side::North)), starts + 1),
                (_, Some(side)) => (start, starts) = (Some((cell, Side::ALL[side])), starts + 1),
                _ => {}
            }
        }
    }
    super::require_walls(&grid)?;
    let start =
        start.map(|(cell, side)| Pose { at: grid.square(cell).centre(), heading: side.heading() });
    let several =
        (starts > 1).then(|| format!("{starts} starts are marked, and the last is taken"));
    let drawing = Drawing::new(Format::EyesimMaze, Plan::Maze(grid));
    Ok(Drawing { cell_size, start, goal, warnings: Vec::from_iter(several), ..drawing })
}

/// The cells of `x,y)` or `x1,y1,x2,y2)`.
fn read_goal(place: &str) -> Option<Rect> {
    let fields = place.trim_end_matches(')').splitn(5, ',');
    let cell = |field: &str| field.trim().parse().ok().filter(|&cell: &usize| cell < MAX_CELLS);
    let numbers = fields.map(|field| Some(cell(field)? as f32));
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    let (cells, []) = numbers.as_chunks() else { return None };
    Rect::around(cells.iter().flat_map(|&[x, y]| [Point::new(x, y), Point::new(x + 1.0, y + 1.0)]))
}

fn take_cell_size(lines: &mut Vec<(usize, &str)>) -> Result<Option<f32>, MapError> {
    let is_drawn = |line: &str| line.contains(['|', '_']) || line.starts_with('.');
    let mut size = None;
    for place in [lines.len().saturating_sub(1), 0] {
        let Some(&(number, line)) = lines.get(place).filter(|(_, line)| !is_drawn(line)) else {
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
    Ok(size)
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
    let is_default = |&goal: &Rect| {
        start.is_some_and(|(start, _)| goal == grid.square(grid.farthest(&grid.steps_from(start))))
    };
    let goal = goal.filter(|goal| !is_default(goal)).map(|goal| match grid.cells_under(goal) {
        [first, last] if first == last => format!("  F({},{})", first.x, first.y),
        [first, last] => format!("  F({},{},{},{})", first.x, first.y, last.x, last.y),
    });
    let east = |y| grid.has_wall(Cell { x: grid.columns() as i32, y }, Side::West);
    let has_east_wall = (0..grid.rows() as i32).any(east);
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
        // The widest line gives the width, and blank lines are skipped, so bare posts fill in.
        if y == 0 && !has_east_wall {
            line.replace_range(2 * grid.columns().., ".");
        }
        text += if line.trim_end().is_empty() { "." } else { line.trim_end() };
        if let Some(goal) = goal.as_ref().filter(|_| y == grid.rows() as i32) {
            text += goal;
        }
        text.push('\n');
    }
    text + &format!("{}\n", grid.cell_size)
}
