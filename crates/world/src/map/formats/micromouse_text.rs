//! Micromouse mazes drawn in text: lines of posts and lines of cells in turn.

use super::error::add_warning;
use super::text::{Line, drawn_lines, has_word};
use super::{Drawing, Format, MapError, MapErrorKind, Warning, maze};
use crate::{Cell, Side};

const POSTS: [u8; 4] = *b"o+.*";

/// How many of `lines` belong to a maze.
pub(super) fn claim(lines: &[&str]) -> usize {
    let Some(top) = find_top(lines.iter().copied()) else { return 0 };
    let post = char::from(lines[top].as_bytes()[0]);
    2 * lines[top..].iter().filter(|line| line.starts_with(post)).count()
}

/// The place of the first line of posts that has a wall.
fn find_top<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let lines = lines.map(|line| line.trim_start().as_bytes());
    let next_posts = lines.clone().skip(2).chain([&[][..]; 2]);
    lines.zip(next_posts).position(|(line, next)| {
        let is_post = |mark: &u8| POSTS.contains(&mark.to_ascii_lowercase());
        let Some(post) = line.first().filter(|post| is_post(post)) else { return false };
        let mut walls = line.iter().filter(|&mark| !is_post(mark) && *mark != b' ');
        let Some(&wall) = walls.next() else { return false };
        // EyeSim's mazes and rooms have dots too, and a title may start with `o` or `*`.
        let is_usual = wall == b'-' && walls.all(|&mark| mark == b'-');
        let is_repeated = next.len() == line.len()
            && [0, pitch(line), line.len() - 1]
                .iter()
                .all(|&at| [line[at], next[at]] == [*post; 2]);
        is_usual || *post != b'.' && pitch(line) > 1 && is_repeated && !line.contains(&b'.')
    })
}

/// The distance between the first two posts; 0 without a second.
fn pitch(top: &[u8]) -> usize {
    top[1..].iter().position(|&mark| mark == top[0]).map_or(0, |gap| gap + 1)
}

/// Any character but a space in a wall's place is a wall, as in the simulator mms.
pub(super) fn read(text: &str) -> Result<Drawing, MapError> {
    let lines = drawn_lines(text);
    let above = find_top(lines.clone().map(|(_, line)| line)).ok_or(MapErrorKind::NoMaze)?;
    let is_cells = |(_, line): &Line<'_>| line.trim_start().starts_with('|');
    if let Some((number, _)) = lines.clone().take(above).last().filter(is_cells) {
        return Err(MapErrorKind::Expected("a top wall of evenly spaced posts above").at(number));
    }
    let lines = lines.skip(above);
    let (top_number, top) = lines.clone().next().ok_or(MapErrorKind::NoMaze)?;
    let indent = top.len() - top.trim_start().len();
    let top = &top.as_bytes()[indent..];
    let pitch = pitch(top);
    if pitch < 2 || (top.len() - 1) % pitch != 0 {
        return Err(MapErrorKind::UnevenPosts.at(top_number));
    }
    let mark = |line: &str, column: usize| *line.as_bytes().get(indent + column).unwrap_or(&b' ');
    let is_posts = |line: &str| mark(line, 0) == top[0] && mark(line, pitch) == top[0];
    let side_wall = lines.clone().nth(1).map(|(_, line)| mark(line, 0)).filter(|&it| it != b' ');
    let is_drawn = |line: &str| {
        is_posts(line) || [Some(b'|'), side_wall].contains(&Some(mark(line, 0))) && !has_word(line)
    };
    let last = lines.clone().enumerate().filter(|(_, (_, line))| is_drawn(line)).last();
    let count = last.map_or(0, |(place, _)| place + 1);
    let (columns, rows) = (top.len() / pitch, count / 2);
    let mut grid = maze::empty_grid(columns, rows)?;

    let (mut starts, mut goals, mut warnings, mut unknown) = (vec![], vec![], vec![], 0);
    for (place, (number, line)) in lines.take(count).enumerate() {
        let (between_rows, width) = (place % 2 == 0, indent + top.len());
        if !line.is_ascii() || line.contains('\t') {
            return Err(MapErrorKind::NoFixedWidth.at(number));
        } else if between_rows != is_posts(line) {
            let wanted = if between_rows { "a line of posts" } else { "a line of cells" };
            return Err(MapErrorKind::Expected(wanted).at(number));
        } else if !between_rows && place + 1 == count {
            return Err(MapErrorKind::NoBottomWall.at(number));
        } else if line.len() > width
            || between_rows && line.len() < width
            || line.len() - line.trim_start().len() < indent
        {
            return Err(MapErrorKind::LineWidth { columns }.at(number));
        }
        let y = rows as i32 - place.div_ceil(2) as i32;
        for column in 0..top.len() {
            let (cell, here) = (Cell { x: (column / pitch) as i32, y }, mark(line, column));
            let (offset, shown) = (column % pitch, indent + column + 1);
            let middle = mark(line, column - offset + pitch / 2);
            match (between_rows, offset, here.to_ascii_uppercase()) {
                (_, _, b' ') | (true, 0, _) => {}
                (true, ..) if middle != b' ' && offset != pitch / 2 => {}
                (true, ..) if offset == pitch / 2 => {
                    unknown += usize::from(here == b'.');
                    grid.set_wall(cell, Side::South, true);
                }
                (false, 0, _) => {
                    unknown += usize::from(here == b'.');
                    grid.set_wall(cell, Side::West, true);
                }
                (false, _, b'|') => {
                    return Err(MapErrorKind::WallInCell { column: shown }.at(number));
                }
                (false, _, b'S') => starts.push(cell),
                (false, _, b'G' | b'F') => goals.push(cell),
                _ => {
                    let skipped =
                        Warning::SkippedMark { line: number, column: shown, mark: here.into() };
                    add_warning(&mut warnings, skipped);
                }
            }
        }
    }
    warnings.extend((unknown > 0).then_some(Warning::UnknownWalls(unknown)));
    let starts: Vec<_> = starts.into_iter().map(|cell| grid.facing_out(cell)).collect();
    maze::drawing(Format::MicromouseText, grid, &starts, &goals, warnings)
}
