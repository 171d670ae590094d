//! Drives default controllers along routes on real floor plans, which none of them trained on.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use thigmo_experiment::{Request, Run, settings::MapEntry};
use thigmo_task::verify::{Suite, Verification};

use crate::reproduce::Table;

/// The episodes on each route.
const EPISODES: u32 = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Has the maps, and a routes.tsv whose columns begin with map, start and goal
    folder: PathBuf,
    /// Built-in robots or robot files
    #[arg(long = "robot", default_values = ["turtlebot3", "create", "rigs/robots/rover-tof.toml", "eyebot"])]
    robots: Vec<String>,
    /// In place of the preset that each robot prefers
    #[arg(long)]
    preset: Option<String>,
    /// How many controllers to evolve for each
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[arg(long, default_value_t = 10_001)]
    first_seed: u64,
    /// Take the first half of the maps by name, which is for tuning, and not the second
    #[arg(long)]
    tuning: bool,
    /// Change a setting of the runs
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn measure(arguments: &Arguments) -> anyhow::Result<()> {
    let routes = routes(&arguments.folder, arguments.tuning)?;
    let rows = arguments.robots.iter().map(|robot| row(robot, &routes, arguments));
    let header = ["Robot", "Routes", "Solved", "Worst run", "Untouched"];
    println!("{}", Table::new(header, rows.collect::<Result<Vec<_>, _>>()?).markdown());
    Ok(())
}

fn routes(folder: &Path, tuning: bool) -> anyhow::Result<Vec<MapEntry>> {
    let path = folder.join("routes.tsv");
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(&path)?;
    let records: Vec<_> = reader.records().collect::<Result<_, _>>()?;
    ensure!(reader.headers()?.iter().take(3).eq(["map", "start", "goal"]), "wrong columns");
    let mut maps = Vec::from_iter(records.iter().map(|record| &record[0]));
    maps.sort_unstable();
    maps.dedup();
    let (first, second) = maps.split_at(maps.len() / 2);
    let wanted =
        |record: &&csv::StringRecord| if tuning { first } else { second }.contains(&&record[0]);
    let entry = |record: &csv::StringRecord| {
        anyhow::Ok(MapEntry {
            file: Some(folder.join(&record[0]).to_string_lossy().into()),
            name: Some(format!("{} from {}", &record[0], &record[1])),
            start: Some(record[1].parse()?),
            goal: Some(record[2].parse()?),
            ..MapEntry::default()
        })
    };
    let entries: anyhow::Result<_> = records.iter().filter(wanted).map(entry).collect();
    entries.with_context(|| path.display().to_string())
}

/// Routes that the robot is too wide for are named, and left out.
fn row(robot: &str, routes: &[MapEntry], arguments: &Arguments) -> anyhow::Result<[String; 5]> {
    let experiment = arguments.preset.clone().unwrap_or_default();
    let request = |seed| Request {
        experiment: experiment.clone(),
        robot: Some(robot.into()),
        seed: Some(seed),
        ..Request::default()
    };
    let fits = |route: &&MapEntry| {
        let loaded = Request { maps: vec![(*route).clone()], ..request(0) }.load();
        loaded.inspect_err(|error| eprintln!("{robot}: left out: {error}")).is_ok()
    };
    let maps = Vec::from_iter(routes.iter().filter(fits).cloned());
    ensure!(!maps.is_empty(), "{robot} fits no route");
    let count = maps.len() as u32;
    let real = Request { maps, ..request(0) }.load()?;
    let untouched =
        |it: &Verification| f64::from(it.untouched.unwrap_or(0)) / f64::from(it.episodes);

    let mut runs = Vec::new();
    for seed in (arguments.first_seed..).take(arguments.seeds as usize) {
        let default = Request { set: arguments.set.clone(), ..request(seed) }.load()?;
        let summary = Run::new(&default)?.complete();
        let tree = real.language().set().parse(&summary.program)?;
        let driven = real.verify(&tree, &Suite { episodes: count * EPISODES, ..real.suite() });
        let shares = [driven.share(), untouched(&driven)];
        eprintln!("{robot}, seed {seed}: {shares:.3?} {}", summary.program);
        summary.assessment.all().for_each(|it| eprintln!("{it}"));
        runs.push(shares);
    }
    let sorted = |column: usize| {
        let mut shares = Vec::from_iter(runs.iter().map(|run| 100.0 * run[column]));
        shares.sort_by(f64::total_cmp);
        shares
    };
    let median = |column| {
        let shares = sorted(column);
        format!("{:.1}%", shares[shares.len() / 2].midpoint(shares[(shares.len() - 1) / 2]))
    };
    let (routes, worst) = (format!("{count} of {}", routes.len()), format!("{:.1}%", sorted(0)[0]));
    Ok([robot.into(), routes, median(0), worst, median(1)])
}
