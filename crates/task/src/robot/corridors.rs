//! The corridor paper's twenty maps: three of each category to train on, and five to verify.

use thigmo_gp::stream;
use thigmo_world::{
    Map, Robot,
    generate::{self, Category},
};

use crate::settings::Training;

/// The twenty that `training` asks for, by name, at the scale of `robot`.
pub fn corridor_set(training: &Training, robot: &Robot) -> Vec<(String, Map)> {
    names().filter_map(|name| Some((name.clone(), corridor(&name, training, robot)?))).collect()
}

/// The one of those that is called `name`: `1a` to `5c`, or `v1` to `v5`.
pub fn corridor(name: &str, training: &Training, robot: &Robot) -> Option<Map> {
    let place = names().position(|known| known == name)? as u64;
    let level = (place / 3).min(4);
    let category = Category::try_from(1 + level as u8).ok()?.with_pockets(training.pockets);
    // Only corridors of one category can be equal, and the easiest has six shapes or more.
    let first = if training.distinct_corridors { 3 * level } else { place };
    let mut drawn = Vec::new();
    for place in first..=place {
        let draw = |attempt| {
            let rng = &mut stream(training.corridor_set, &[place, attempt]);
            generate::corridor(category, robot.maze_cell(), rng)
        };
        drawn.push((0..).map(draw).find(|map| !drawn.contains(map))?);
    }
    Some(super::sites::thickened(drawn.pop()?, robot))
}

pub(super) fn names() -> impl Iterator<Item = String> {
    let training =
        (1..=5).flat_map(|category| ['a', 'b', 'c'].map(|letter| format!("{category}{letter}")));
    training.chain((1..=5).map(|number| format!("v{number}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(corridor_set: u64, distinct_corridors: bool, pockets: bool) -> Vec<Map> {
        let training =
            Training { corridor_set, distinct_corridors, pockets, ..Training::default() };
        let maps = super::corridor_set(&training, &Robot::builtin("eyebot").unwrap());
        maps.into_iter().map(|(_, map)| map).collect()
    }

    #[test]
    fn the_twenty_differ_in_every_distinct_set() {
        for (number, pockets) in (0..100).flat_map(|number| [(number, false), (number, true)]) {
            let maps = set(number, true, pockets);
            assert!((0..20).all(|place| !maps[..place].contains(&maps[place])), "set {number}");
        }
    }

    #[test]
    fn without_that_setting_a_set_keeps_its_repeats() {
        let (stored, distinct) = (set(0, false, false), set(0, true, false));
        assert_eq!(stored[0], stored[2]);
        assert!((0..20).filter(|&place| stored[place] != distinct[place]).eq([2]));
    }
}
