//! The point robot's task, from settings.

use thigmo_task::room::{OwnRoom, RoomTask};
use thigmo_world::room::Room;

use super::{Draft, name};
use crate::{
    error::Result,
    maps,
    settings::{Aim, MapEntry, MapKind},
};

pub(super) fn task(draft: &mut Draft<'_>) -> Result<RoomTask> {
    let settings = &mut draft.settings;
    (settings.task, settings.verification.on) = (Aim::Walls, MapKind::Rooms);
    settings.verification.also.clear();
    // Corridors and mazes can't join the user's rooms.
    if settings.training.batch.kinds().iter().any(|&kind| kind != MapKind::Rooms) {
        settings.training.batch.own = 0;
    }
    let own = maps::read_rooms(&mut settings.maps)?;
    let held_out = maps::read_rooms(&mut settings.verification.maps)?;
    let own = draft.hold_out(own, |room| held_out.contains(room));
    let own = named(own, &draft.settings.maps);
    let held_out = named(held_out, &draft.settings.verification.maps);
    RoomTask::new(&draft.task_settings(), own, held_out).map_err(|error| draft.refuse(error))
}

fn named(rooms: Vec<Room>, entries: &[MapEntry]) -> Vec<OwnRoom> {
    let own =
        |(room, entry): (_, &MapEntry)| OwnRoom { name: name(entry), room, limit: entry.limit };
    rooms.into_iter().zip(entries).map(own).collect()
}
