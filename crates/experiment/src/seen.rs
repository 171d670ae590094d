//! Whether training met the maps that a program is to be tested on.

use thigmo_task::replay::Scene;
use thigmo_task::{Case, MapId, Recipe, Variation};

/// The walls of the fixed maps that a recipe trains on. A copy under another name is the same map.
pub(crate) struct TrainingMaps(Vec<Scene>);

impl TrainingMaps {
    pub fn of(recipe: &Recipe) -> Self {
        let maps = recipe.task.curriculum().trained_on();
        Self(maps.into_iter().filter_map(|map| scene(recipe, map)).collect())
    }

    /// Whether `map` of `recipe` is one of them.
    pub fn have(&self, recipe: &Recipe, map: MapId) -> bool {
        let is_known = |new: Scene| {
            self.0.iter().any(|old| (&old.walls, &old.blocks) == (&new.walls, &new.blocks))
        };
        !self.0.is_empty() && scene(recipe, map).is_some_and(is_known)
    }
}

fn scene(recipe: &Recipe, map: MapId) -> Option<Scene> {
    Some(recipe.task.replay(Case { map, seed: 0 }, &Variation::default())?.scene())
}
