//! Micromouse mazes: drawn in text, listed in numbers, or as 256 bytes.

use super::{Drawing, Format, MapError, Plan, empty_grid, filled_lines};
use crate::{Cell, Grid, Pose, Rect, Side};

const POSTS: [u8; 3] = *b"o+.";
/// The order of a cell's walls in the numbers and in the bits.
const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// Whether `line` is posts with at least one wall between them.
pub(super) fn is_top_line(line: &str) -> bool {
    let is_post = |mark: u8| POSTS.contains(&mark.to_ascii_lowercase());
    line.bytes().next().is_some_and(is_post)
        && line.contains('-')
        && line.bytes().all(|mark| is_post(mark) || b"- ".contains(&mark))
}

/// Reads lines of posts and lines of cells in turn. Text above and below the maze is ignored.
pub(super) fn read_text(text: &str) -> Result<Drawing, MapError> {
    let lines = filled_lines(text).skip_while(|(_, line)| !is_top_line(line.trim_start()));
    let (top_number, top) = lines.clone().next().ok_or(MapError::new("there is no top wall"))?;
    let indent = top.len() - top.trim_start().len();
    let top = &top.as_bytes()[indent..];
    let pitch = top[1..].iter().position(|&mark| mark == top[0]).map_or(0, |gap| gap + 1);
    if pitch < 2 || (top.len() - 1) % pitch != 0 {
        return Err(MapError::at(top_number, "the posts of the top wall are not evenly spaced"));
    }
    let mark = |line: &str, column: usize| *line.as_bytes().get(indent + column).unwrap_or(&b' ');
    let is_posts = |line: &str| mark(line, 0) == top[0] && mark(line, pitch) == top[0];
    let is_drawn = |line: &str| is_posts(line) || mark(line, 0) == b'|';
    let last = lines.clone().enumerate().filter(|(_, (_, line))| is_drawn(line)).last();
    let count = last.map_or(0, |(place, _)| place + 1);
    let (columns, rows) = (top.len() / pitch, count / 2);
    let mut grid = empty_grid(columns, rows)?;

    let (mut starts, mut goals, mut unknown) = (Vec::new(), Vec::new(), 0);
    for (place, (number, line)) in lines.take(count).enumerate() {
        let between_rows = place % 2 == 0;
        if !line.is_ascii() || line.contains('\t') {
            return Err(MapError::at(number, "draw with spaces and ASCII characters only"));
        } else if between_rows != is_posts(line) {
            let wanted = if between_rows { "posts" } else { "cells" };
            return Err(MapError::at(number, format!("expected a line of {wanted}")));
        } else if !between_rows && place + 1 == count {
            return Err(MapError::at(number, "the maze ends here, without its bottom wall"));
        } else if line.len() > indent + top.len() || between_rows && line.len() < indent + top.len()
        {
            let cause = format!("this line isn't as wide as the top wall, of {columns} cells");
            return Err(MapError::at(number, cause));
        }
        let y = rows as i32 - place.div_ceil(2) as i32;
        for column in 0..top.len() {
            let cell = Cell { x: (column / pitch) as i32, y };
            let side = match (between_rows, column % pitch, mark(line, column)) {
                (_, _, b' ') => continue,
                (true, offset, _) if offset == pitch / 2 => Side::South,
                (false, 0, _) => Side::West,
                (false, _, b'|') => {
                    let cause = format!("the `|` in column {} is not below a post", column + 1);
                    return Err(MapError::at(number, cause));
                }
                (false, _, letter) => {
                    starts.extend(letter.eq_ignore_ascii_case(&b'S').then_some(cell));
                    goals.extend(letter.eq_ignore_ascii_case(&b'G').then_some(cell));
                    continue;
                }
                _ => continue,
            };
            unknown += usize::from(mark(line, column) == b'.');
            grid.set_wall(cell, side, true);
        }
    }

    let mut warnings = Vec::new();
    if unknown > 0 {
        warnings.push(format!("{unknown} walls are marked `.` for unknown, and count as walls"));
    }
    if starts.len() > 1 {
        warnings.push(format!("{} starts are marked, and the last is taken", starts.len()));
    }
    let squares = goals.iter().map(|&cell| grid.square(cell));
    let mut goal = Rect::around(squares.flat_map(|square| [square.min, square.max]));
    if goal.is_some_and(|goal| goal.size().x * goal.size().y != goals.len() as f32) {
        warnings.push("the cells marked `G` form no rectangle, so the first is taken".into());
        goal = Some(grid.square(goals[0]));
    }
    let start = starts.last().map(|&cell| facing_out(&grid, cell));
    Ok(Drawing { start, goal, warnings, ..Drawing::new(Format::MicromouseText, Plan::Maze(grid)) })
}

/// The middle of `cell`, facing north unless a wall is there.
pub(crate) fn facing_out(grid: &Grid, cell: Cell) -> Pose {
    let side = SIDES.into_iter().find(|&side| !grid.has_wall(cell, side)).unwrap_or(Side::North);
    Pose { at: grid.square(cell).centre(), heading: side.heading() }
}

/// The cell and the wall bits of a line `X Y N E S W`.
pub(super) fn cell_line(line: &str) -> Option<([u16; 2], u8)> {
    let mut numbers = line.split_whitespace().map(|field| field.parse::<u16>().ok());
    let place = [numbers.next()??, numbers.next()??];
    let mut bits = 0;
    for bit in 0..4 {
        bits |= (numbers.next()?.filter(|&wall| wall <= 1)? as u8) << bit;
    }
    numbers.next().is_none().then_some((place, bits))
}

pub(super) fn read_num(text: &str) -> Result<Drawing, MapError> {
    let mut listed = Vec::new();
    for (number, line) in filled_lines(text) {
        let cause = "expected `X Y N E S W`: a cell, and 0 or 1 for each of its walls";
        listed.push((number, cell_line(line).ok_or_else(|| MapError::at(number, cause))?));
    }
    let [columns, rows] = [0, 1].map(|axis| {
        listed.iter().map(|(_, (place, _))| usize::from(place[axis]) + 1).max().unwrap_or(0)
    });
    let grid = empty_grid(columns, rows)?;
    let mut cells = vec![None; columns * rows];
    for (number, ([x, y], bits)) in listed {
        if cells[usize::from(y) * columns + usize::from(x)].replace(bits).is_some() {
            return Err(MapError::at(number, format!("cell ({x}, {y}) is listed twice")));
        }
    }
    build(Format::MicromouseNum, grid, |cell| cells[cell.y as usize * columns + cell.x as usize])
}

/// Reads 16 columns of 16 bytes. The high bits, where some mice keep notes, are ignored.
pub(super) fn read_binary(bytes: &[u8]) -> Result<Drawing, MapError> {
    let bits = |cell: Cell| bytes.get((16 * cell.x + cell.y) as usize).copied();
    let other_layout = |error: MapError| {
        let layout = "byte 16x + y with the bits north 1, east 2, south 4 and west 8";
        MapError::new(format!("{error}; a binary maze must have cell (x, y) in {layout}"))
    };
    build(Format::MicromouseBinary, empty_grid(16, 16)?, bits).map_err(other_layout)
}

/// The maze whose cells have these walls, if neighbours agree on the walls that they share.
fn build(
    format: Format,
    mut grid: Grid,
    bits: impl Fn(Cell) -> Option<u8>,
) -> Result<Drawing, MapError> {
    for cell @ Cell { x, y } in grid.cells() {
        let bits =
            bits(cell).ok_or_else(|| MapError::new(format!("cell ({x}, {y}) is missing")))?;
        for (bit, side) in SIDES.into_iter().enumerate() {
            let (wall, other) = (bits >> bit & 1 == 1, cell.beside(side));
            let is_set = matches!(side, Side::South | Side::West) && grid.index(other).is_some();
            if is_set && grid.has_wall(cell, side) != wall {
                return Err(MapError::new(format!(
                    "cells ({}, {}) and ({x}, {y}) disagree about the wall between them",
                    other.x, other.y
                )));
            }
            grid.set_wall(cell, side, wall);
        }
    }
    Ok(Drawing::new(format, Plan::Maze(grid)))
}
