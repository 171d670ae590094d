//! Rooms as text: a drawing, and an exact start.

use std::{fmt, str::FromStr};

use super::text::{before_semicolon, body, filled_lines};
use super::{Drawing, Format, MapError, MapErrorKind, Plan};
use crate::map::bitmap::{Bitmap, Square};
use crate::room::{MAX_SIDE, Room, Stance, TILE};
use crate::{Point, Pose};

const TILES: &str = "#.oOsS";

/// How many of `lines` are rows of a room.
pub(super) fn claim(lines: &[&str]) -> usize {
    let rows = lines.iter().map(|line| before_semicolon(line));
    let rows = rows.filter(|row| row.chars().all(|tile| TILES.contains(tile)));
    rows.filter(|row| row.contains(|tile| tile != '#')).count()
}

/// Whether `line` is mostly tiles, and no words such as "# Room 1".
fn is_row(line: &str) -> bool {
    let count = |tiles: &str| line.chars().filter(|&tile| tiles.contains(tile)).count();
    let all = line.chars().count() - count(" \t");
    let is_mostly_tiles = 2 * count("#.") >= all || 5 * count(TILES) >= 4 * all;
    count(TILES) == all || is_mostly_tiles && !line.contains(' ')
}

/// What follows `start`, unless that is a title such as "Starter room".
fn start_fields(line: &str) -> Option<&str> {
    let fields =
        line.get(..5).filter(|word| word.eq_ignore_ascii_case("start")).map(|_| &line[5..]);
    fields.filter(|fields| !fields.trim_start().starts_with(char::is_alphabetic))
}

impl FromStr for Room {
    type Err = MapError;

    /// Reads rows of `#` (solid) and `.` or `o` (free). The start is a line `start X Y HEADING`,
    /// or else the middle of the tile marked `S`, facing north. `;` starts a comment, and words
    /// above and below the rows are ignored.
    fn from_str(text: &str) -> Result<Self, MapError> {
        let lines =
            filled_lines(text).map(|(number, line)| (number, before_semicolon(line).trim()));
        let lines = lines.filter(|(_, line)| !line.is_empty());
        let body = body(lines.clone(), is_row);
        let (mut columns, mut rows, mut solid) = (0, 0, Vec::new());
        let (mut stated, mut marked) = (None, None);
        for (number, line) in lines {
            if let Some(fields) = start_fields(line) {
                let form = "`start X Y HEADING`: whole numbers, the heading 0 to 11";
                let start = read_start(fields).ok_or(MapErrorKind::Expected(form).at(number))?;
                if stated.replace((number, start)).is_some() {
                    return Err(MapErrorKind::SecondStart.at(number));
                }
            } else if body.contains(&number) {
                if let Some(other) = line.chars().find(|&tile| !TILES.contains(tile)) {
                    return Err(MapErrorKind::UnknownTile(other).at(number));
                } else if line.len() > MAX_SIDE || rows == MAX_SIDE {
                    return Err(MapErrorKind::RoomTooLarge.at(number));
                } else if rows > 0 && line.len() != columns {
                    let ragged = MapErrorKind::RaggedRoom { found: line.len(), first: columns };
                    return Err(ragged.at(number));
                }
                for (column, _) in line.match_indices(['s', 'S']) {
                    let [x, y] = [column, rows].map(|tile| tile as i32 * TILE + TILE / 2);
                    if marked.replace((number, Stance { x, y, heading: 0 })).is_some() {
                        return Err(MapErrorKind::SecondStart.at(number));
                    }
                }
                solid.extend(line.chars().map(|tile| tile == '#'));
                (columns, rows) = (line.len(), rows + 1);
            }
        }
        if rows == 0 {
            return Err(MapErrorKind::Expected("rows of `#` for solid and `.` for free").into());
        }
        let (number, start) = stated.or(marked).ok_or(MapErrorKind::NoStart)?;
        let room = Self { columns, rows, solid, start };
        match room.is_free(start.x, start.y) {
            true => Ok(room),
            false => Err(MapErrorKind::StartNotFree.at(number)),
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

impl From<&Room> for Drawing {
    fn from(room: &Room) -> Self {
        let squares = room.tiles().map(|(x, y)| Square::free_if(!room.is_solid(x, y))).collect();
        let Stance { x, y, heading } = room.start();
        let [x, y] = [x, y].map(|tenths| tenths as f32 / TILE as f32);
        let start = Pose {
            at: Point::new(x, room.rows() as f32 - y),
            heading: (90.0 - 30.0 * f32::from(heading)).rem_euclid(360.0),
        };
        let plan = Plan::Tiles(Bitmap::new(room.columns(), squares));
        Self { start: Some(start), ..Self::new(Format::Room, plan) }
    }
}
