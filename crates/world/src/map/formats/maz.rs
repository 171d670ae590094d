//! EyeSim's `.maz`: a maze drawn with `|` and `_`.

use super::error::{add_warning, within};
use super::text::{Line, before_comment, before_semicolon, body, data_lines, is_numbers};
use super::{Drawing, Format, MAX_CELLS, MapError, MapErrorKind, Warning, maze};
use crate::map::route::Walks;
use crate::map::units::{LENGTHS, may_group_thousands, quantity};
use crate::{Cell, Grid, Point, Pose, Rect, Side};

/// The start marks in the order of [`Side::ALL`]. A capital has a wall below it.
const STARTS: [char; 4] = ['r', 'u', 'l', 'd'];
/// Every mark, in lower case.
const MARKS: &str = "|_. suldrfgox";

/// How many of `lines` are rows of a maze.
pub(super) fn claim(lines: &[&str]) -> usize {
    let rows = || lines.iter().filter(|line| !line.starts_with('#') && is_row(line));
    if rows().any(|row| row.contains(['|', '_'])) { rows().count() } else { 0 }
}

fn is_row(line: &str) -> bool {
    let line = before_semicolon(line).split("F(").next().unwrap_or_default().trim();
    let count = |marks: &str| line.chars().filter(|&mark| marks.contains(mark)).count();
    let (walls, others) = (count("|_"), line.chars().count() - count("|_. "));
    let is_marks = line.chars().all(|mark| MARKS.contains(mark.to_ascii_lowercase()));
    line.starts_with(['|', '_'])
        || line.ends_with('|')
        || walls > others
        || is_marks && !line.is_empty() && (walls > 0 || others <= 1)
}

/// Reads a maze. A number above or below it is the cell size, and words there are ignored.
///
/// `G` or `F` marks the goal. Where a wall leaves no room for it, `F(x,y)` after the top line names
/// the cell, and `F(x1,y1,x2,y2)` the corners of a block of cells. EyeSim ignores those characters.
pub fn read_maz(text: &str) -> Result<Drawing, MapError> {
    let body = body(data_lines(text), is_row);
    let is_drawn = |(number, _): &Line<'_>| body.contains(number);
    let cell_size = cell_size(data_lines(text).filter(|line| !is_drawn(line)))?;
    let lines = data_lines(text).filter(is_drawn).take(MAX_CELLS + 2);
    let mut lines: Vec<_> = lines.map(|(number, line)| (number, before_semicolon(line))).collect();
    let &[(top_number, top), _, ..] = &lines[..] else { return Err(MapErrorKind::NoMaze.into()) };
    let mut named_goal = None;
    if let Some((top, place)) = top.split_once("F(") {
        let fault = MapErrorKind::Expected("the goal as `F(x,y)`").at(top_number);
        named_goal = Some(read_goal(place).ok_or(fault)?);
        lines[0].1 = top.trim_end();
    }
    let pitch = pitch(&lines)?;
    let width = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
    let (columns, rows) = ((width + pitch - 2) / pitch, lines.len() - 1);
    let mut grid = maze::empty_grid(columns, rows)?;
    let no_top = || MapErrorKind::Expected("the top wall, of `_` alone").at(top_number);

    let (mut starts, mut goals, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (&(number, line), y) in lines.iter().zip((0..=rows as i32).rev()) {
        for (column, mark) in line.chars().enumerate() {
            // A mark on a line between cells belongs to the cell on its left.
            let cell = Cell { x: (column.saturating_sub(1) / pitch) as i32, y };
            if column % pitch != 0 && "_SULDROX".contains(mark) {
                grid.set_wall(cell, Side::South, true);
            }
            let facing =
                |side: Side| Pose { at: grid.square(cell).centre(), heading: side.heading() };
            let loose = |object| Warning::LooseObject { line: number, object };
            match mark.to_ascii_lowercase() {
                ' ' | '_' | '.' => {}
                other if !MARKS.contains(other) => {
                    return Err(MapErrorKind::UnknownMark { mark, column: column + 1 }.at(number));
                }
                '|' if number == top_number => {}
                _ if number == top_number => return Err(no_top()),
                '|' => grid.set_wall(Cell { x: (column / pitch) as i32, y }, Side::West, true),
                'f' | 'g' => goals.push(cell),
                'o' => add_warning(&mut warnings, loose("ball")),
                'x' => add_warning(&mut warnings, loose("box")),
                letter => {
                    let side = STARTS.iter().position(|&start| start == letter);
                    starts.push(facing(side.map_or(Side::North, |side| Side::ALL[side])));
                }
            }
        }
    }
    // Bars are harmless at the ends of a whole top wall. Otherwise the line is a row of cells.
    let is_open_above = |x| !grid.has_wall(Cell { x, y: rows as i32 }, Side::South);
    if lines[0].1.contains('|') && (0..columns as i32).any(is_open_above) {
        return Err(no_top());
    }
    let drawing = maze::drawing(Format::EyesimMaze, grid, &starts, &goals, warnings)?;
    Ok(Drawing { cell_size, goal: drawing.goal.or(named_goal), ..drawing })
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

/// The size that the lines `around` the maze give.
fn cell_size<'a>(around: impl Iterator<Item = Line<'a>>) -> Result<Option<f32>, MapError> {
    let mut size = None;
    for (number, line) in around.filter(|(_, line)| is_numbers(line)) {
        let line = before_comment(line).trim_start();
        let mm = match quantity(line, LENGTHS) {
            _ if may_group_thousands(line, ',')
                || may_group_thousands(line, '.') && line.ends_with("00") =>
            {
                Err(MapErrorKind::AmbiguousNumber(line.into()))
            }
            Some((mm, _)) => within("the cell size", mm, [1.0, 100_000.0]),
            None => Err(MapErrorKind::Expected("a cell size in mm, or a comment after `;`")),
        };
        let mm = mm.map_err(|fault| fault.at(number))? as f32;
        if let Some(other) = size.replace(mm).filter(|&other| other != mm) {
            return Err(MapErrorKind::SecondCellSize(other).at(number));
        }
    }
    Ok(size)
}

/// The characters in a cell: two, or three in some old files.
fn pitch(lines: &[Line<'_>]) -> Result<usize, MapError> {
    let misfit = |pitch: usize| {
        lines.iter().find_map(|&(number, line)| {
            line.chars().enumerate().find_map(|(column, mark)| match mark {
                '\t' => Some(MapErrorKind::NoFixedWidth.at(number)),
                '|' if column % pitch != 0 => {
                    Some(MapErrorKind::WallInCell { column: column + 1 }.at(number))
                }
                _ => None,
            })
        })
    };
    match (misfit(2), misfit(3)) {
        (None, _) => Ok(2),
        (_, None) => Ok(3),
        (Some(error), _) => Err(error),
    }
}

/// Draws a maze, with the start moved to its cell's centre and the nearest right angle. A goal
/// that [`Drawing::place`] would choose anyway is left unmarked.
pub fn write_maz(grid: &Grid, start: Option<Pose>, goal: Option<Rect>) -> String {
    let start = start.map(|start| (grid.cell_at(start.at), (start.heading / 90.0).round() as i32));
    let is_default = |&goal: &Rect| {
        start.is_some_and(|(cell, quarters)| {
            let start = Pose { at: grid.square(cell).centre(), heading: 90.0 * quarters as f32 };
            goal == grid.square(Walks::new(grid, start).goal(&grid.steps_from(cell)))
        })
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
