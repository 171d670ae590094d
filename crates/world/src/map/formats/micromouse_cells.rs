//! Micromouse mazes that list each cell's walls: in lines of numbers, or as 256 bytes.

use super::text::{before_comment, body, data_lines, is_numbers};
use super::{Drawing, Format, MapError, MapErrorKind, maze};
use crate::{Cell, Grid, Side};

/// The order of a cell's walls in the numbers and in the bits.
const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// How many of `lines` list a cell.
pub(super) fn claim(lines: &[&str]) -> usize {
    lines.iter().filter(|line| cell_line(line).is_some()).count()
}

/// The cell and the wall bits of a line `X Y N E S W`.
pub(super) fn cell_line(line: &str) -> Option<(Cell, u8)> {
    let mut fields = line.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty());
    let mut next = || fields.next()?.parse::<u16>().ok();
    let cell = Cell { x: next()?.into(), y: next()?.into() };
    let mut bits = 0;
    for bit in 0..4 {
        bits |= (next().filter(|&wall| wall <= 1)? as u8) << bit;
    }
    let data = before_comment(line);
    (fields.next().is_none() || data.split_whitespace().count() == 6).then_some((cell, bits))
}

pub(super) fn read_num(text: &str) -> Result<Drawing, MapError> {
    let (body, mut listed) = (body(data_lines(text), is_numbers), Vec::new());
    for (number, line) in data_lines(text).filter(|(number, _)| body.contains(number)) {
        let form = "`X Y N E S W`: a cell, and 0 or 1 for each of its walls";
        listed.push((number, cell_line(line).ok_or(MapErrorKind::Expected(form).at(number))?));
    }
    let count = |axis: fn(&Cell) -> i32| {
        listed.iter().map(|(_, (cell, _))| axis(cell) as usize + 1).max().unwrap_or(0)
    };
    let (columns, rows) = (count(|cell| cell.x), count(|cell| cell.y));
    let grid = maze::empty_grid(columns, rows)?;
    let index = |cell: Cell| cell.y as usize * columns + cell.x as usize;
    let mut cells = vec![None; columns * rows];
    for (number, (cell, bits)) in listed {
        if cells[index(cell)].replace(bits).is_some() {
            return Err(MapErrorKind::RepeatedCell(cell).at(number));
        }
    }
    let grid = build(grid, |cell| cells[index(cell)])?;
    maze::drawing(Format::MicromouseNum, grid, &[], &[], Vec::new())
}

/// Reads 16 columns of 16 bytes. The high bits, where some mice keep notes, are ignored.
pub(super) fn read_binary(bytes: &[u8]) -> Result<Drawing, MapError> {
    let bits = |cell: Cell| bytes.get((16 * cell.x + cell.y) as usize).copied();
    let grid = build(maze::empty_grid(16, 16)?, bits);
    let grid = grid.map_err(|fault| MapErrorKind::BinaryLayout(fault.into()))?;
    maze::drawing(Format::MicromouseBinary, grid, &[], &[], Vec::new())
}

/// The maze whose cells have these walls, if neighbours agree on the walls that they share.
fn build(mut grid: Grid, bits: impl Fn(Cell) -> Option<u8>) -> Result<Grid, MapErrorKind> {
    for cell in grid.cells() {
        let bits = bits(cell).ok_or(MapErrorKind::MissingCell(cell))?;
        for (bit, side) in SIDES.into_iter().enumerate() {
            let (wall, other) = (bits >> bit & 1 == 1, cell.beside(side));
            let is_set = matches!(side, Side::South | Side::West) && grid.index(other).is_some();
            if is_set && grid.has_wall(cell, side) != wall {
                return Err(MapErrorKind::CellsDisagree(other, cell));
            }
            grid.set_wall(cell, side, wall);
        }
    }
    Ok(grid)
}
