//! How a program holds up when the robot and its world are not as described.

use serde::Serialize;
use thigmo_sexpr::Tree;

use crate::{
    Experiment, Suite, Verification, World,
    disc::cell_size,
    settings::{MapKind, Variation},
};

/// A verification under one changed condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stress {
    /// The change, in words.
    pub condition: String,
    /// As `verification.variation`, it replays these episodes.
    pub variation: Variation,
    /// How the program did.
    #[serde(flatten)]
    pub verification: Verification,
}

impl Experiment {
    /// Runs `suite` again with one thing changed at a time, and then with several. Only generated
    /// corridors and mazes can change their width, and the point robot has nothing to change.
    pub fn stress(&self, tree: &Tree, suite: &Suite) -> Vec<Stress> {
        let World::Disc(world) = self.world() else { return Vec::new() };
        let (base, robot) = (suite.variation, world.robot());
        let has_cells = suite.on.is_some_and(|on| on != MapKind::Rooms);
        let mut rows = Vec::new();
        for width in [0.8, 0.889, 1.111, 1.25, 1.5].into_iter().filter(|_| has_cells) {
            let cell = cell_size(robot, width);
            rows.push((format!("cells of {cell} mm"), Variation { width: [width; 2], ..base }));
        }
        rows.extend(
            [0.0, 2.0, 3.0]
                .map(|times| (format!("noise x {times}"), Variation { noise: [times; 2], ..base })),
        );
        for percent in [5.0, 10.0, 20.0] {
            rows.push((
                format!("sensor bias up to {percent}%"),
                Variation { sensor_bias: percent / 100.0, ..base },
            ));
        }
        for percent in [2.0, 5.0, 10.0] {
            rows.push((
                format!("motor bias up to {percent}%"),
                Variation { motor_bias: percent / 100.0, ..base },
            ));
        }
        rows.push(("widths, noise x 2, bias 5%".into(), base.stressed()));
        let verify = |(condition, variation)| {
            // A suite that had nothing to vary has only one episode on each map.
            let episodes = if suite.on.is_none() { self.episodes(&variation) } else { 0 };
            let suite = Suite { variation, episodes: episodes.max(suite.episodes), ..*suite };
            Stress { condition, variation, verification: self.verify(tree, &suite) }
        };
        rows.into_iter().map(verify).collect()
    }
}
