//! Moving AI's `.map`: a header, and a character for each cell.

use super::text::{before_semicolon, drawn_lines};
use super::{Drawing, Format, MapError, MapErrorKind, Plan, maze};
use crate::map::bitmap::{Bitmap, Square};

/// All of `lines` from a header on. EyeSim's worlds have a `width` and a `height` too.
pub(super) fn claim(lines: &[&str]) -> usize {
    let is_header = |pair: &[&str]| {
        let key = header_line(pair[0]).map(|(key, _)| key);
        key.is_some() && pair[1].eq_ignore_ascii_case("map")
            || key == Some("type") && header_line(pair[1]).is_some()
    };
    lines.windows(2).position(is_header).map_or(0, |above| lines.len() - above)
}

fn header_line(line: &str) -> Option<(&'static str, &str)> {
    let mut fields = before_semicolon(line).split_whitespace();
    let (word, value, None) = (fields.next()?, fields.next()?, fields.next()) else { return None };
    let key = ["type", "height", "width"].into_iter().find(|key| word.eq_ignore_ascii_case(key))?;
    Some((key, value))
}

pub(super) fn read(text: &str) -> Result<Drawing, MapError> {
    let lines = drawn_lines(text).map(|(number, line)| (number, line.trim_start()));
    let mut lines = lines.skip_while(|(_, line)| header_line(line).is_none());
    let (mut columns, mut rows) = (None, None);
    for (number, line) in lines.by_ref().take_while(|(_, line)| !line.eq_ignore_ascii_case("map")) {
        let count = |field: &str| {
            field.parse::<usize>().map_err(|_| MapErrorKind::Expected("a whole number").at(number))
        };
        match header_line(line) {
            Some(("width", field)) => columns = Some(count(field)?),
            Some(("height", field)) => rows = Some(count(field)?),
            Some((_, kind)) if kind.eq_ignore_ascii_case("hex") => {
                return Err(MapErrorKind::HexagonalCells.at(number));
            }
            Some(_) => {}
            None => {
                return Err(MapErrorKind::Expected("`type`, `height`, `width` or `map`").at(number));
            }
        }
    }
    let sizes = MapErrorKind::Expected("a `height` and a `width` in the header");
    let (columns, rows) = columns.zip(rows).ok_or(sizes)?;
    maze::check_cells(columns, rows)?;

    let is_terrain = |mark: char| ".GS@OTW".contains(mark.to_ascii_uppercase());
    let mut squares = Vec::new();
    for (number, line) in lines.by_ref().take(rows) {
        if let Some(other) = line.chars().find(|&mark| !is_terrain(mark)) {
            return Err(MapErrorKind::UnknownTerrain(other).at(number));
        } else if line.len() != columns {
            return Err(MapErrorKind::RowLength { found: line.len(), stated: columns }.at(number));
        }
        let square = |mark: u8| Square::free_if(b".GS".contains(&mark.to_ascii_uppercase()));
        squares.extend(line.bytes().map(square));
    }
    // What follows is a footer, unless it is more rows.
    let more = lines.filter(|(_, line)| line.len() == columns && line.chars().all(is_terrain));
    match squares.len() / columns + more.count() {
        found if found != rows => Err(MapErrorKind::RowCount { found, stated: rows }.into()),
        _ => Ok(Drawing::new(Format::MovingAi, Plan::Tiles(Bitmap::new(columns, squares)))),
    }
}
