//! Loads a folder of other people's maps, as a check on the readers and on the default controller.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use thigmo_experiment::{Experiment, Request, Run, builtin, read_drawing, settings::MapEntry};
use thigmo_task::verify::Suite;
use thigmo_world::{Placement, Walls, formats::Format};

/// Independent drawings of one maze, by file name.
const TWINS: [[&str; 2]; 2] =
    [["chicago-1986.maz", "86chi.maze"], ["1stworld.maz", "1stworld.txt"]];
/// Files that are no usable map, and what the message must say.
const UNUSABLE: [(&str, &str); 2] = [("nowall.wld", "no walls"), ("1x1.map", "one cell")];
/// The episodes on each maze, and how many of them the default controller must solve.
const EPISODES: u32 = 200;
const MUST_SOLVE: u32 = 190;

pub fn check(folder: &Path) -> anyhow::Result<()> {
    let mut paths = Vec::new();
    for file in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let file = file?;
        let ending = file.path().extension().unwrap_or_default();
        if file.file_type().is_file() && !["tsv", "pgm", "png"].iter().any(|other| ending == *other)
        {
            paths.push(file.into_path());
        }
    }
    let (mut refused, mut faults, mut mazes) = (0, Vec::new(), Vec::new());
    for path in &paths {
        let expected = UNUSABLE.iter().find(|(name, _)| path.ends_with(name));
        match (load(path), expected) {
            (Ok(sample), None) => {
                let Sample { format, robot, along_wall, .. } = sample;
                let goal = if along_wall { "along a wall" } else { "off the walls" };
                println!("ok       {}: {}, {robot}, goal {goal}", path.display(), format.name());
                if format == Format::EyesimMaze && robot == "eyebot" && along_wall {
                    mazes.push((path, sample.experiment));
                }
            }
            (Err(error), Some((_, cause))) if error.to_string().contains(cause) => {
                println!("refused  {error}");
                refused += 1;
            }
            (Ok(_), Some(_)) => faults.push(format!("{}: it should be refused", path.display())),
            (Err(error), _) => faults.push(error.to_string()),
        }
    }
    for names in TWINS {
        let [first, second] = names.map(|name| walls(&paths, name));
        ensure!(first? == second?, "{} and {} have different walls", names[0], names[1]);
        println!("same     {} and {}", names[0], names[1]);
    }
    ensure!(!mazes.is_empty(), "the folder has no EyeSim maze for the default controller");
    let default = Request { seed: Some(1), ..Request::default() }.load()?;
    let controller = default.language().set().parse(&Run::new(&default)?.complete().program)?;
    for (path, maze) in mazes {
        let solved = maze.verify(&controller, &Suite { episodes: EPISODES, ..maze.suite() }).solved;
        let found =
            format!("{}: the default controller solves {solved} of {EPISODES}", path.display());
        match solved >= MUST_SOLVE {
            true => println!("solved   {found}"),
            false => faults.push(found),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{} maps load, and {refused} are refused with a cause", paths.len() - refused);
    Ok(())
}

struct Sample {
    format: Format,
    robot: &'static str,
    along_wall: bool,
    experiment: Experiment,
}

/// Loads the map into an experiment, with the first built-in robot that fits its passages.
fn load(path: &Path) -> anyhow::Result<Sample> {
    let drawing = read_drawing(path)?;
    for robot in builtin::ROBOTS.names() {
        let request =
            Request { robot: Some(robot.to_string()), seed: Some(1), ..Request::default() };
        if request.load()?.settings().robot.iter().all(|it| drawing.fits(&Placement::of(it))) {
            let file = Some(path.to_string_lossy().into());
            let maps = vec![MapEntry { file, ..MapEntry::default() }];
            let experiment = Request { maps, ..request }.load()?;
            let along_wall = experiment.settings().maps[0].along_wall() == Some(true);
            return Ok(Sample { format: drawing.format, robot, along_wall, experiment });
        }
    }
    anyhow::bail!("{}: no built-in robot fits", path.display())
}

fn walls(paths: &[PathBuf], name: &str) -> anyhow::Result<Walls> {
    let Some(path) = paths.iter().find(|path| path.ends_with(name)) else {
        anyhow::bail!("the folder has no {name}");
    };
    let (cell_size, wall_thickness) = (Some(360.0), Some(0.0));
    Ok(read_drawing(path)?.walls(&Placement {
        cell_size,
        wall_thickness,
        ..Placement::new(186.0)
    })?)
}
