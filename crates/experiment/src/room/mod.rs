//! The point robot's rooms, and what a walk in one costs.

mod memory;

use std::sync::Arc;

use thigmo_controller::WalkLimit;
use thigmo_gp::stream;
use thigmo_world::{generate, room::Survey};

use crate::{
    Result,
    error::BadSetting,
    experiment::Blame,
    maps,
    settings::{MapKind, Settings, Task},
    training::{Case, Source},
};

pub(crate) use memory::Memory;

const STEPS_PER_WALL_TILE: u32 = 8;

/// The point robot's rooms.
#[derive(Debug)]
pub struct RoomWorld {
    rooms: Vec<(Arc<Survey>, Option<u32>)>,
    limit: Option<u32>,
    finish_pass: bool,
}

impl RoomWorld {
    pub(crate) fn new(settings: &mut Settings, blame: Blame<'_>) -> Result<Self> {
        settings.task = Task::Walls;
        settings.verification.on = MapKind::Rooms;
        let training = &settings.training;
        if settings.maps.is_empty()
            && (training.schedule.is_some()
                || training.batch.kinds().iter().any(|&kind| kind != MapKind::Rooms))
        {
            let cause = "the point robot trains only in rooms; start from the `room` preset";
            return Err(blame(BadSetting::new("training", cause)));
        }
        let rooms = maps::read_rooms(&mut settings.maps)?
            .into_iter()
            .map(|room| Arc::new(Survey::new(room)));
        let rooms = rooms.zip(settings.maps.iter().map(|entry| entry.limit)).collect();
        Ok(Self { rooms, limit: settings.fitness.limit, finish_pass: settings.fitness.finish_pass })
    }

    /// The wall tiles of the only room, or 1 where scores are shares of several.
    pub fn best_score(&self) -> f64 {
        if let [(only, _)] = &self.rooms[..] { only.wall_tiles().into() } else { 1.0 }
    }

    /// The room of `case`, and when a walk in it ends.
    pub(crate) fn setup(&self, case: Case) -> (Arc<Survey>, WalkLimit) {
        let (survey, limit) = match case.source {
            Source::Fixed(room) => self.rooms[room].clone(),
            Source::Generated(_) => {
                (Survey::new(generate::room(&mut stream(case.seed, &[]))).into(), None)
            }
        };
        let steps = self.limit.or(limit).unwrap_or(STEPS_PER_WALL_TILE * survey.wall_tiles());
        (survey, WalkLimit { steps, finish_pass: self.finish_pass })
    }
}
