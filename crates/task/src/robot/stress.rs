//! Ways in which a robot and its world can differ from their description.

use thigmo_world::{Robot, SensorKind};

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
    for percent in [10.0, 20.0] {
        let mismatched = Variation { mismatch: percent / 100.0, ..base };
        rows.push((format!("motor mismatch up to {percent}%"), mismatched));
    }
    for percent in [30.0, 40.0] {
        rows.push((
            format!("battery sag up to {percent}%"),
            Variation { sag: percent / 100.0, ..base },
        ));
    }
    for times in [3.0, 6.0].into_iter().filter(|_| has_dropouts(robot)) {
        rows.push((format!("dropouts x {times}"), Variation { dropouts: [times; 2], ..base }));
    }
    for limit in [10.0, 15.0, 20.0, 45.0, 60.0].into_iter().filter(|_| has_sonar(robot)) {
        let fixed = Variation { echo_limit: Some([limit; 2]), ..base };
        rows.push((format!("echo limit of {limit} degrees"), fixed));
    }
    rows.push(match has_cells {
        true => ("widths, noise x 2, bias 5%".into(), base.stressed()),
        false => ("noise x 2, bias 5%".into(), Variation { width: base.width, ..base.stressed() }),
    });
    rows
}

/// Each kind of fault taken away, and then all the faults of each sensor.
pub(super) fn reliefs(robot: &Robot, base: Variation) -> Vec<(String, Variation)> {
    let faults = [
        ("noise", true, Variation { noise: [0.0; 2], ..base }),
        ("sensor bias", true, Variation { sensor_bias: 0.0, ..base }),
        ("motor bias", true, Variation { motor_bias: 0.0, ..base }),
        ("motor mismatch", true, Variation { mismatch: 0.0, ..base }),
        ("battery sag", true, Variation { sag: 0.0, ..base }),
        ("dropouts", has_dropouts(robot), Variation { dropouts: [0.0; 2], ..base }),
        ("lost echoes", has_sonar(robot), Variation { echo_limit: Some([90.0; 2]), ..base }),
    ];
    let faults = faults.into_iter().filter(|&(_, applies, without)| applies && without != base);
    let sensors = robot.sensors.iter().enumerate().filter(|(_, it)| it.measures_distance());
    let sensors = sensors.map(|(number, sensor)| {
        (
            format!("the errors of {}", sensor.name),
            Variation { flawless_sensor: Some(number), ..base },
        )
    });
    faults.map(|(name, _, without)| (name.into(), without)).chain(sensors).collect()
}

fn has_dropouts(robot: &Robot) -> bool {
    robot.sensors.iter().any(|sensor| sensor.dropouts() > 0.0)
}

fn has_sonar(robot: &Robot) -> bool {
    robot.sensors.iter().any(|sensor| sensor.kind() == SensorKind::Sonar)
}
