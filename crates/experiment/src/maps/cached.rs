//! A placed map inside the settings, so that a run needs neither its files nor a second search.

use serde::{Deserialize, Serialize};
use thigmo_world::formats::{self, MapError};
use thigmo_world::{Map, Placed, Placement, Point, Pose, Rect, Tiles, Walls};

use crate::settings::MapEntry;

/// What placing a map came to. It is worked out anew if it, the map, the robot or the task changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CachedPlacement {
    start: [f32; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<[f32; 4]>,
    route: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) along_wall: Option<bool>,
    /// The lower left corner of the tiles, and a drawing with `o` for each that scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tiles: Option<([f32; 2], String)>,
    checksum: u32,
}

/// Makes `entry` hold the walls of `map`, with its start and goal as marks.
pub(super) fn write_text(entry: &mut MapEntry, map: &Map) {
    match &map.walls {
        Walls::Grid(grid) => {
            entry.text = Some(formats::write_maz(grid, Some(map.start), map.goal));
            entry.wall_thickness.get_or_insert(grid.thickness);
            entry.wall_thickness.take_if(|mm| *mm == 0.0);
        }
        Walls::Lines(_) => {
            (entry.text, entry.wall_thickness) = (Some(formats::write_wld(map)), None);
        }
    }
}

/// Makes `entry` hold all of `placed`.
pub(super) fn keep(entry: &mut MapEntry, placed: &Placed, robot: &Placement) {
    let &Placed { map: Map { start, goal, route, .. }, along_wall, .. } = placed;
    write_text(entry, &placed.map);
    entry.cell_size = None;
    let draw = |tiles: &Tiles| {
        let row = |row: &[bool]| String::from_iter(row.iter().map(|&o| if o { 'o' } else { '.' }));
        let rows = tiles.scoring.rchunks(tiles.columns).map(|tiles| row(tiles) + "\n");
        ([tiles.origin.x, tiles.origin.y], rows.collect())
    };
    let kept = CachedPlacement {
        start: [start.at.x, start.at.y, start.heading],
        goal: goal.map(|Rect { min, max }| [min.x, min.y, max.x, max.y]),
        route,
        along_wall,
        tiles: placed.tiles.as_ref().map(draw),
        checksum: 0,
    };
    entry.placed = Some(CachedPlacement { checksum: checksum(entry, &kept, robot), ..kept });
}

/// The map that `entry` holds, unless anything has changed since it was kept.
pub(super) fn restore(entry: &MapEntry, robot: &Placement) -> Result<Option<Placed>, MapError> {
    let kept = entry.placed.as_ref().filter(|kept| kept.checksum == checksum(entry, kept, robot));
    let (Some(kept), Some(text)) = (kept, &entry.text) else { return Ok(None) };
    let &CachedPlacement { start: [x, y, heading], goal, route, along_wall, .. } = kept;
    let drawing = formats::read(text.as_bytes(), &|_| Err("a kept map has no image".into()))?;
    let map = Map {
        walls: drawing.walls(&entry.placement(robot))?,
        start: Pose { at: Point::new(x, y), heading },
        goal: goal
            .map(|[x1, y1, x2, y2]| Rect { min: Point::new(x1, y1), max: Point::new(x2, y2) }),
        route,
    };
    let tiles = kept.tiles.as_ref().zip(robot.tile_size).map(|(&([x, y], ref rows), size)| Tiles {
        origin: Point::new(x, y),
        size,
        columns: rows.lines().next().map_or(0, str::len),
        rows: rows.lines().count(),
        scoring: rows.lines().rev().flat_map(str::bytes).map(|tile| tile == b'o').collect(),
    });
    Ok(Some(Placed { map, along_wall, tiles, notes: Vec::new() }))
}

/// Covers all that went into placing, and all that came of it. Line ends don't count.
fn checksum(entry: &MapEntry, kept: &CachedPlacement, robot: &Placement) -> u32 {
    let MapEntry { start, goal, cell_size, wall_thickness, text, .. } = entry;
    let CachedPlacement { start: pose, goal: area, route, along_wall, tiles, .. } = kept;
    let given = (start, goal, cell_size, wall_thickness, robot.diameter, robot.tile_size);
    let found = (pose, area, route, along_wall, tiles.as_ref().map(|(origin, _)| origin));
    let mut sum = crc32fast::Hasher::new();
    sum.update(&serde_json::to_vec(&(given, found)).expect("these are plain numbers"));
    let texts = text.iter().chain(tiles.iter().map(|(_, rows)| rows));
    for line in texts.flat_map(|text| text.lines()) {
        sum.update(line.as_bytes());
        sum.update(b"\n");
    }
    sum.finalize()
}
