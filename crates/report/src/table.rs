//! An episode as CSV.

use std::io::{self, Write};

use thigmo_experiment::study::as_text;
use thigmo_sexpr::Tree;
use thigmo_task::replay::{Frame, Standing};

use crate::trial::Trial;

const COLUMNS: [&str; 8] = ["move", "action", "x", "y", "heading", "collisions", "bumps", "tiles"];

impl Trial<'_> {
    /// Writes a row for the start and for each action or wait of `tree`, however many there are.
    pub fn write_csv(&self, tree: &Tree, out: impl Write) -> io::Result<()> {
        let (robot, mut table) = (&self.robot, csv::Writer::from_writer(out));
        // With a prefix, a sensor's name is no formula and no other column's name.
        let sensors = robot.sensors.iter().map(|sensor| format!("sensor_{}", sensor.name));
        let mut written = table.write_record(COLUMNS.map(String::from).into_iter().chain(sensors));
        let actions: Vec<_> = robot.actions.iter().map(|name| as_text(name)).collect();
        self.replay.record(tree, u32::MAX, &mut |Frame { standing, action, readings, .. }| {
            let Standing { moves, collisions, bumps, tiles, at, heading, .. } = standing;
            let [x, y] = (self.scene.origin + at).coordinates();
            let action = action.map_or("", |action| &actions[usize::from(action)]);
            if written.is_ok() {
                let row = (moves, action, x, y, heading, collisions, bumps, tiles, readings);
                written = table.serialize(row);
            }
        });
        written?;
        table.flush()
    }
}
