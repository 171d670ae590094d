//! The built-in tasks' own costs.

use thigmo_gp::Purpose;

use super::{Fitness, Phase};
use crate::Measures;

/// 1 - progress.
#[derive(Clone, Copy, Debug)]
pub struct Shortfall;

impl Fitness for Shortfall {
    fn cost(&self, episode: &Measures, _: Phase) -> f64 {
        1.0 - episode.progress
    }
}

/// The share of wall tiles missed.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    /// The wall tiles of the only room, which then are the unit of the figure that is shown.
    pub wall_tiles: Option<u32>,
}

impl Fitness for Coverage {
    fn cost(&self, episode: &Measures, _: Phase) -> f64 {
        f64::from(episode.wall_tiles - episode.tiles) / f64::from(episode.wall_tiles)
    }

    fn shown(&self, cost: f64) -> f64 {
        (1.0 - cost).max(0.0) * f64::from(self.wall_tiles.unwrap_or(1))
    }

    fn describe(&self) -> &'static str {
        self.wall_tiles.map_or("The share of wall tiles visited.", |_| "Wall tiles visited.")
    }

    fn needs_clearance(&self) -> bool {
        false
    }
}

/// A failure costs by the tiles that it didn't find, and a success by its moves and collisions.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The weight of ln(1 + collisions).
    pub collision_cost: f64,
}

impl Fitness for Progress {
    fn cost(&self, episode: &Measures, phase: Phase) -> f64 {
        if episode.solved {
            let moves = f64::from(episode.moves) / f64::from(episode.limit);
            return moves + scrapes(episode, self.collision_cost);
        }
        failure(episode, price_of_failure(phase))
    }

    fn describe(&self) -> &'static str {
        ON_TRAINING_MAPS
    }

    fn needs_clearance(&self) -> bool {
        false
    }
}

/// Like [`Progress`], but a success costs by its seconds, and every play-off favours speed.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// The weight of ln(1 + collisions).
    pub collision_cost: f64,
}

impl Fitness for Time {
    fn cost(&self, episode: &Measures, phase: Phase) -> f64 {
        /// The time limit counts every move as the slowest, and the usual mix is this much faster.
        const MIX: f64 = 1.25;
        if episode.solved {
            let time = MIX * f64::from(episode.seconds / episode.time_limit);
            return time + scrapes(episode, self.collision_cost);
        }
        // At the full price of failure, a slow program beats a fast one that is not yet polished.
        let is_late_play_off = phase.purpose == Purpose::PlayOff && !phase.is_early;
        failure(episode, if is_late_play_off { 3.0 } else { price_of_failure(phase) })
    }

    fn describe(&self) -> &'static str {
        ON_TRAINING_MAPS
    }

    fn needs_clearance(&self) -> bool {
        false
    }
}

fn scrapes(episode: &Measures, weight: f64) -> f64 {
    weight * libm::log(1.0 + f64::from(episode.collisions))
}

/// The first half of a run forgives failure most, since a fast program can still be made safe, and
/// a slow one is seldom made fast.
fn price_of_failure(phase: Phase) -> f64 {
    match (phase.purpose, phase.is_early) {
        (Purpose::PlayOff, true) => 0.75,
        (Purpose::Training, true) => 1.75,
        (Purpose::Training, false) => 5.0,
        _ => 10.0,
    }
}

/// By its logarithm, the first few tiles count for much. A failure's collisions add nothing, or
/// standing still would beat trying.
fn failure(episode: &Measures, price: f64) -> f64 {
    price - 0.25 * libm::log(episode.progress.max(0.01))
}

/// The corridor paper's three parts: distance from the start, the goal, and moves to spare.
#[derive(Clone, Copy, Debug)]
pub struct Wyns {
    /// The moves that a collision uses up.
    pub collision_penalty: u32,
    /// What every episode earns, in metres from the start. It must be above 0.
    pub base_reward: f64,
    /// What reaching the goal adds, before the moves to spare.
    pub goal_reward: f64,
}

impl Default for Wyns {
    fn default() -> Self {
        Self { collision_penalty: 0, base_reward: 1.0, goal_reward: 2.0 }
    }
}

impl Fitness for Wyns {
    fn cost(&self, episode: &Measures, _: Phase) -> f64 {
        let penalties = f64::from(self.collision_penalty) * f64::from(episode.collisions);
        let (used, limit) = (f64::from(episode.moves) + penalties, f64::from(episode.limit));
        let spare = (limit - used).max(0.0) * 5.0 / limit;
        let bonus = if episode.solved { self.goal_reward + spare } else { 0.0 };
        1.0 / (self.base_reward + f64::from(episode.farthest) / 1000.0 + bonus)
    }

    fn describe(&self) -> &'static str {
        ON_TRAINING_MAPS
    }

    fn needs_clearance(&self) -> bool {
        false
    }
}

const ON_TRAINING_MAPS: &str = "From 0 to 1, on that generation's training maps.";
