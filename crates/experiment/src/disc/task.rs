//! Either task on generated maps: rooms were made for following walls, and mazes for a goal.

use thigmo_world::{Cell, Map, Placement, Robot, Side, Tiles, Walls, formats::Drawing, room::Room};

use super::{DiscWorld, setup::Site};
use crate::error::BadSetting;
use crate::settings::{Batch, MapKind, Settings, Task};

/// The rooms of a batch, where a schedule of corridors has left no other number.
const ROOMS: u32 = 4;

impl Task {
    /// For following walls: the side of a tile, which is two diameters unless `set`.
    pub fn tile_size(self, set: Option<f32>, robot: &Robot) -> Option<f32> {
        (self == Self::Walls).then(|| set.unwrap_or(2.0 * robot.diameter))
    }
}

/// To follow walls with no maps of its own, an experiment takes rooms in place of its corridors
/// and mazes, unless it has rooms among them already.
pub(super) fn choose_maps(settings: &mut Settings) {
    let Settings { task: Task::Walls, training, verification, maps, .. } = settings else { return };
    if maps.is_empty() && training.batch.rooms == 0 {
        let rooms = Some(training.batch.kinds().len() as u32).filter(|&count| count > 0);
        training.batch =
            Batch { rooms: rooms.unwrap_or(ROOMS), hard: training.batch.hard, ..Batch::default() };
        training.schedule = None;
    }
    if verification.on == MapKind::Corridors {
        verification.on = MapKind::Rooms;
    }
}

impl DiscWorld {
    /// Generated rooms are built of the task's tiles, so the robot must fit one.
    pub(super) fn check_tile_size(&self) -> Result<(), BadSetting> {
        let (least, most) = (self.robot.diameter, 100.0 * self.robot.diameter);
        match self.tile_size.filter(|size| !(least..=most).contains(size)) {
            None => Ok(()),
            Some(size) => {
                let cause =
                    format!("{size} is not from {least} to {most}, as generated rooms need");
                Err(BadSetting::new("fitness.tile_size", cause))
            }
        }
    }

    /// A generated room, with the task's tiles or with its farthest corner as the goal.
    pub(super) fn room_site(&self, room: &Room) -> Site {
        if let Some(size) = self.tile_size {
            let (map, tiles) = room.scaled(size.max(self.robot.diameter));
            return self.own_site(map, Some(tiles), None);
        }
        let (own, diameter) = (room.scaled(2.0 * self.robot.diameter).0, self.robot.diameter);
        // Only a robot so large that its room is beyond a map's extent is left without a goal.
        let placed = Drawing::from(room).place_with(&Placement::new(diameter));
        self.own_site(placed.map_or(own, |placed| placed.map), None, None)
    }

    /// A generated grid, where each cell that a wall touches is a tile to visit.
    pub(super) fn grid_to_tour(&self, map: Map) -> Site {
        let Walls::Grid(grid) = &map.walls else { unreachable!("all but rooms are grids") };
        let steps = grid.steps_from(grid.cell_at(map.start.at));
        // A wall that only ends at a corner of the cell is a side wall of a neighbour.
        let is_touched = |cell: Cell| {
            let touches = |side| {
                grid.has_wall(cell, side)
                    || [1, -1].iter().any(|&way| grid.has_wall(cell.beside(side), side.turned(way)))
            };
            Side::ALL.into_iter().any(touches)
        };
        let scores = |(cell, steps): (Cell, Option<u32>)| steps.is_some() && is_touched(cell);
        let scoring = grid.cells().zip(steps).map(scores).collect();
        let tiles = Tiles { scoring, ..Tiles::over(grid.bounds(), grid.cell_size) };
        self.own_site(Map { goal: None, route: 0.0, ..map }, Some(tiles), None)
    }
}
