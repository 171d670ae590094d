//! The task of a robot with a body, from settings.

use thigmo_task::robot::{OwnMap, corridor};
use thigmo_task::settings::TaskSettings;
use thigmo_world::{Placed, Placement, Robot};

use super::{Draft, name};
use crate::{
    error::Result,
    maps,
    settings::{Aim, MapEntry, MapKind, Settings},
};

type Make<T> = fn(Robot, &TaskSettings, Vec<OwnMap>, Vec<OwnMap>) -> Result<T, thigmo_task::Error>;

pub(super) fn task<T>(robot: &Robot, draft: &mut Draft<'_>, make: Make<T>) -> Result<T> {
    robot.check().map_err(|error| draft.refuse(error.into()))?;
    let settings = draft.task_settings();
    settings.check_ranges().map_err(|error| draft.refuse(error))?;
    let changed = settings.conditions.apply(robot.clone());
    let tile_size = settings.aim.tile_size(settings.fitness.tile_size, &changed);
    let placement = Placement { tile_size, ..Placement::of(&changed) };
    let builtin = |name: &str| corridor(name, &settings.training, &changed);
    let Draft { settings: Settings { maps, verification, .. }, notes, .. } = draft;
    let own = maps::read_maps(maps, &placement, builtin, notes)?;
    let held_out = maps::read_maps(&mut verification.maps, &placement, builtin, notes)?;
    let own = draft.hold_out(own, |own| held_out.iter().any(|it| it.map.walls == own.map.walls));
    choose_maps(&mut draft.settings);

    let mut settings = draft.task_settings();
    settings.language.leave_out.retain(|name| !is_anothers_threshold(name, robot));
    let own = named(own, &draft.settings.maps);
    let held_out = named(held_out, &draft.settings.verification.maps);
    make(robot.clone(), &settings, own, held_out).map_err(|error| draft.refuse(error))
}

/// To follow walls, rooms take the place of corridors and mazes.
fn choose_maps(settings: &mut Settings) {
    let Settings { task: Aim::Walls, training, verification, maps, .. } = settings else { return };
    if training.generates(maps.len()) {
        *training = training.in_rooms();
    }
    if verification.on == MapKind::Corridors {
        verification.on = MapKind::Rooms;
    }
}

/// A preset can leave out a threshold of its own robot, which one in that robot's place lacks anyway.
fn is_anothers_threshold(name: &str, robot: &Robot) -> bool {
    let mut builtin = crate::builtin::ROBOTS.names().filter_map(Robot::builtin);
    !robot.thresholds.contains_key(name) && builtin.any(|it| it.thresholds.contains_key(name))
}

fn named(maps: Vec<Placed>, entries: &[MapEntry]) -> Vec<OwnMap> {
    let own = |(Placed { map, tiles, .. }, entry): (_, &MapEntry)| OwnMap {
        name: name(entry),
        map,
        tiles,
        limit: entry.limit,
    };
    maps.into_iter().zip(entries).map(own).collect()
}
