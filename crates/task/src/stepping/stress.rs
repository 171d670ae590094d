//! Ways in which a robot and its world can differ from their description.

use thigmo_world::Robot;

use super::sites::cell_size;
use crate::{MapKind, Variation};

/// One change at a time, and then several. Only generated maps with cells can change their width.
pub(super) fn stresses(
    robot: &Robot,
    base: Variation,
    on: Option<MapKind>,
) -> Vec<(String, Variation)> {
    let has_cells = on.is_some_and(|on| ![MapKind::Rooms, MapKind::Plans].contains(&on));
    let mut rows = Vec::new();
    for width in [0.8, 0.889, 1.111, 1.25, 1.5].into_iter().filter(|_| has_cells) {
        let cell = cell_size(robot, width);
        rows.push((format!("cells of {cell} mm"), Variation { width: [width; 2], ..base }));
    }
    for times in [0.0, 2.0, 3.0] {
        rows.push((format!("noise x {times}"), Variation { noise: [times; 2], ..base }));
    }
    for percent in [5.0, 10.0, 20.0] {
        let biased = Variation { sensor_bias: percent / 100.0, ..base };
        rows.push((format!("sensor bias up to {percent}%"), biased));
    }
    for percent in [2.0, 5.0, 10.0] {
        let biased = Variation { motor_bias: percent / 100.0, ..base };
        rows.push((format!("motor bias up to {percent}%"), biased));
    }
    rows.push(match has_cells {
        true => ("widths, noise x 2, bias 5%".into(), base.stressed()),
        false => ("noise x 2, bias 5%".into(), Variation { width: base.width, ..base.stressed() }),
    });
    rows
}
