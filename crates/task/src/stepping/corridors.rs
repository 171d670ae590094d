//! The corridor paper's twenty maps: three of each category to train on, and five to verify.

use thigmo_gp::stream;
use thigmo_world::{Map, Robot, generate};

/// Draw number `set` of the twenty, by name, at the scale of `robot`.
pub fn corridor_set(set: u64, robot: &Robot) -> Vec<(String, Map)> {
    names().filter_map(|name| Some((name.clone(), corridor(&name, set, robot)?))).collect()
}

/// The one of those that is called `name`: `1a` to `5c`, or `v1` to `v5`.
pub fn corridor(name: &str, set: u64, robot: &Robot) -> Option<Map> {
    let place = names().position(|known| known == name)?;
    let category = (1 + place as u8 / 3).min(5).try_into().ok()?;
    let map = generate::corridor(category, robot.maze_cell(), &mut stream(set, &[place as u64, 0]));
    Some(super::sites::thickened(map, robot))
}

pub(super) fn names() -> impl Iterator<Item = String> {
    let training =
        (1..=5).flat_map(|category| ['a', 'b', 'c'].map(|letter| format!("{category}{letter}")));
    training.chain((1..=5).map(|number| format!("v{number}")))
}
