//! Rooms as text: a drawing, and an exact start.

use std::{fmt, str::FromStr};

use super::MapError;
use crate::room::{MAX_SIDE, Room, Stance, TILE};

impl FromStr for Room {
    type Err = MapError;

    /// Reads rows of `#` (solid) and `.` or `o` (free). The start is a line `start X Y HEADING`,
    /// or else the middle of the tile marked `S`, facing north. `;` starts a comment.
    fn from_str(text: &str) -> Result<Self, MapError> {
        let (mut columns, mut rows, mut solid) = (0, 0, Vec::new());
        let (mut stated, mut marked) = (None, None);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
            if let Some(fields) = line.strip_prefix("start") {
                let cause =
                    "write the start as `start X Y HEADING`: whole numbers, the heading 0 to 11";
                let start = read_start(fields).ok_or_else(|| MapError::at(number, cause))?;
                if stated.replace((number, start)).is_some() {
                    return Err(MapError::at(number, "this is a second start"));
                }
            } else if !line.is_empty() {
                if line.len() > MAX_SIDE || rows == MAX_SIDE {
                    return Err(MapError::at(
                        number,
                        format!("a room has at most {MAX_SIDE} tiles a side"),
                    ));
                }
                for (column, tile) in line.chars().enumerate() {
                    if !"#.os".contains(tile) {
                        let cause =
                            format!("`{tile}` is no tile: use `#` for solid and `.` for free");
                        return Err(MapError::at(number, cause));
                    }
                    let [x, y] = [column, rows].map(|tile| tile as i32 * TILE + TILE / 2);
                    if tile == 's'
                        && marked.replace((number, Stance { x, y, heading: 0 })).is_some()
                    {
                        return Err(MapError::at(number, "this is a second `S`"));
                    }
                    solid.push(tile == '#');
                }
                if rows > 0 && line.len() != columns {
                    let cause =
                        format!("this row has {} tiles, and the first has {columns}", line.len());
                    return Err(MapError::at(number, cause));
                }
                (columns, rows) = (line.len(), rows + 1);
            }
        }
        let cause = "the room has no start: mark a tile `S`, or add a line `start X Y HEADING`";
        let (number, start) = stated.or(marked).ok_or_else(|| MapError::new(cause))?;
        let room = Self { columns, rows, solid, start };
        match room.is_free(start.x, start.y) {
            true => Ok(room),
            false => Err(MapError::at(number, "the start is not on free floor")),
        }
    }
}

fn read_start(fields: &str) -> Option<Stance> {
    let fields: Vec<_> = fields.split([' ', '\t', ',']).filter(|field| !field.is_empty()).collect();
    let [x, y, heading] = fields[..] else { return None };
    let heading = heading.parse().ok().filter(|&heading| heading < 12)?;
    Some(Stance { x: x.parse().ok()?, y: y.parse().ok()?, heading })
}

impl fmt::Display for Room {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.solid.chunks(self.columns) {
            writeln!(
                out,
                "{}",
                String::from_iter(row.iter().map(|&solid| if solid { '#' } else { '.' }))
            )?;
        }
        writeln!(out, "start {} {} {}", self.start.x, self.start.y, self.start.heading)
    }
}
