//! How a smooth program turns, over the readings of the two sensors that it names most.

use serde::Serialize;
use thigmo_sexpr::Tree;
use thigmo_task::{Vocabulary, replay::RobotView};

use super::pack::Packed;

/// Along each axis.
const CELLS: usize = 32;

#[derive(Serialize)]
pub(super) struct Steering {
    /// Across and up.
    sensors: [usize; 2],
    /// The reading at the end of each axis.
    most: [f32; 2],
    /// In percent and left positive, row by row from the bottom.
    turns: Packed,
}

impl Steering {
    /// The other sensors see nothing. `None` if such programs don't steer by degrees.
    pub fn of(language: &dyn Vocabulary, robot: &RobotView, tree: &Tree) -> Option<Self> {
        let ranges = Vec::from_iter(robot.sensors.iter().map_while(|sensor| sensor.range));
        let uses = |sensor: usize| {
            let op = language.set().find(&robot.sensors[sensor].name);
            tree.nodes().iter().filter(|node| Some(node.op()) == op).count()
        };
        let mut ranked =
            Vec::from_iter((0..ranges.len()).filter(|&at| !robot.sensors[at].is_touch));
        ranked.sort_by_key(|&sensor| std::cmp::Reverse(uses(sensor)));
        let sensors = *ranked.first_chunk::<2>()?;

        let turns = |most: [f32; 2]| {
            let mut readings = ranges.clone();
            let turn = |cell: usize| {
                for (axis, place) in [cell % CELLS, cell / CELLS].into_iter().enumerate() {
                    readings[sensors[axis]] = (place as f32 + 0.5) / CELLS as f32 * most[axis];
                }
                language.steering(tree, &readings)
            };
            (0..CELLS * CELLS).map(turn).collect::<Option<Vec<_>>>()
        };
        // A first look over the whole ranges shows where the steering stops changing.
        let whole = turns(sensors.map(|sensor| ranges[sensor]))?;
        let most = [(0, 1), (1, CELLS)].map(|(axis, stride)| {
            let place = |cell: usize| cell / stride % CELLS;
            let changes =
                (0..whole.len()).filter(|&at| place(at) > 0 && whole[at] != whole[at - stride]);
            let cells = changes.map(place).max().map_or(CELLS, |last| last + 1);
            ((1.25 * cells as f32 / CELLS as f32).min(1.0) * ranges[sensors[axis]]).round()
        });
        Some(Self {
            sensors,
            most,
            turns: turns(most)?.iter().map(|turn| turn.round() as i64).collect(),
        })
    }
}
