//! Keeps `environments/` and what the binary has built in equal.

use std::{fs, path::PathBuf};

use thigmo_experiment::Request;
use thigmo_task::robot::corridor_set;
use thigmo_world::{Walls, formats::write_maz};

pub fn write() -> anyhow::Result<()> {
    derived()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

/// Each file that follows from another, with the text that it should have.
fn derived() -> anyhow::Result<Vec<(PathBuf, String)>> {
    let top = crate::root().join("environments");
    let mut files = Vec::new();
    for (folder, embedded) in
        [("robots", "crates/world"), ("rooms", "crates/experiment/environments")]
    {
        for file in top.join(folder).read_dir()? {
            let file = file?;
            files.push((
                crate::root().join(embedded).join(folder).join(file.file_name()),
                fs::read_to_string(file.path())?,
            ));
        }
    }
    let experiment = Request { experiment: "wyns-1".into(), ..Request::default() }.load()?;
    let robot = experiment.settings().robot.as_ref().expect("the paper's robot is a disc");
    for (name, map) in corridor_set(&experiment.settings().training, robot) {
        let Walls::Grid(grid) = &map.walls else { unreachable!("corridors are grids") };
        files.push((
            top.join(format!("corridors/{name}.maz")),
            write_maz(grid, Some(map.start), map.goal),
        ));
    }
    Ok(files)
}

#[test]
fn what_is_built_in_equals_the_environments_folder() {
    for (path, text) in derived().unwrap() {
        assert_eq!(
            fs::read_to_string(&path).ok(),
            Some(text),
            "{path:?}: run `cargo xtask environments`"
        );
    }
}
