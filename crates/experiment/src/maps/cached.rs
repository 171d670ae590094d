//! A placed map inside the settings, so that a run needs neither its files nor a second search.

use serde::{Deserialize, Serialize};
use thigmo_world::{
    Coordinate, Map, Placed, Placement, Pose, Position, Rect, Tiles, Walls, formats,
};

use super::{MapEntry, MapFault};

/// What placing a map came to. It is worked out anew if it, the map, the robot or the task changes.
/// Its positions are in the frame of the map's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CachedPlacement {
    start: (Coordinate, Coordinate, f32),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<[Coordinate; 4]>,
    route: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) along_wall: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    other_goal: Option<[Coordinate; 2]>,
    /// The lower left corner of the tiles, and a drawing with `o` for each that scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tiles: Option<([Coordinate; 2], String)>,
    checksum: u32,
}

impl CachedPlacement {
    pub(super) fn other_goal(&self) -> Option<Position> {
        self.other_goal.map(|[x, y]| Position::new(x.get(), y.get()))
    }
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
pub(super) fn store(entry: &mut MapEntry, placed: &Placed, robot: &Placement) {
    let &Placed { map: Map { start, goal, route, origin, .. }, along_wall, .. } = placed;
    let stored = |point| (origin + point).coordinates();
    write_text(entry, &placed.map);
    entry.cell_size = None;
    let draw = |tiles: &Tiles| {
        let row = |row: &[bool]| String::from_iter(row.iter().map(|&o| if o { 'o' } else { '.' }));
        let rows = tiles.scoring.rchunks(tiles.columns).map(|tiles| row(tiles) + "\n");
        (stored(tiles.origin), rows.collect())
    };
    let [x, y] = stored(start.at);
    let cached = CachedPlacement {
        start: (x, y, start.heading),
        goal: goal.map(|Rect { min, max }| {
            let [[x1, y1], [x2, y2]] = [min, max].map(stored);
            [x1, y1, x2, y2]
        }),
        route,
        along_wall,
        other_goal: placed.other_goal.map(Position::coordinates),
        tiles: placed.tiles.as_ref().map(draw),
        checksum: 0,
    };
    entry.placed = Some(CachedPlacement { checksum: checksum(entry, &cached, robot), ..cached });
}

/// The map that `entry` holds, unless anything has changed since it was stored.
pub(super) fn restore(entry: &MapEntry, robot: &Placement) -> Result<Option<Placed>, MapFault> {
    let cached =
        entry.placed.as_ref().filter(|cached| cached.checksum == checksum(entry, cached, robot));
    let (Some(cached), Some(text)) = (cached, &entry.text) else { return Ok(None) };
    let &CachedPlacement { start: (x, y, heading), goal, route, along_wall, .. } = cached;
    let drawing = formats::read(text.as_bytes(), &|_| Err("a stored map has no image".into()))?;
    let origin = drawing.origin();
    let point = |x: Coordinate, y: Coordinate| Position::new(x.get(), y.get()).relative_to(origin);
    let map = Map {
        walls: drawing.walls(&entry.placement(robot))?,
        start: Pose { at: point(x, y), heading },
        goal: goal.map(|[x1, y1, x2, y2]| Rect { min: point(x1, y1), max: point(x2, y2) }),
        route,
        origin,
    };
    let tiles =
        cached.tiles.as_ref().zip(robot.tile_size).map(|(&([x, y], ref rows), size)| Tiles {
            origin: point(x, y),
            size,
            columns: rows.lines().next().map_or(0, str::len),
            rows: rows.lines().count(),
            scoring: rows.lines().rev().flat_map(str::bytes).map(|tile| tile == b'o').collect(),
        });
    Ok(Some(Placed { map, along_wall, other_goal: cached.other_goal(), tiles, notes: Vec::new() }))
}

/// Covers all that went into placing, and all that came of it. Line ends don't count.
fn checksum(entry: &MapEntry, cached: &CachedPlacement, robot: &Placement) -> u32 {
    let MapEntry { start, goal, cell_size, wall_thickness, text, .. } = entry;
    let CachedPlacement { start: pose, goal: area, route, along_wall, tiles, .. } = cached;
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
