//! The simulator's moves and ticks a second on one core.

use std::{fs, time::Instant};

use anyhow::{Context, Result};
use thigmo_controller::{Code, drive, smooth};
use thigmo_experiment::{
    Request,
    settings::{MapEntry, MapKind},
};
use thigmo_task::{
    robot::Setup,
    smooth::SmoothTask,
    verify::{Maps, Suite},
};
use thigmo_world::{Episode, InstructionSet, Outcome};

use super::{inputs, table, workspace::TempWorkspace};

use crate::stepping;

const EPISODES: u64 = 256;
/// A generated maze's, so that a large map does not make the episodes endless.
const MOST_MOVES: u32 = 3000;
const SECONDS: f64 = 1.0;
/// A PD follower that also keeps off the right wall, so that all three rays are cast.
const SMOOTH_FOLLOWER: &str = "(Blend Front 181 186 (Drive -2 -75)
  (Blend Right 40 80 (Drive 60 30)
    (Blend (Ahead Left 30) 92 214 (Drive 100 -25) (Drive 100 34))))";

pub fn rates(temp: &TempWorkspace, own: &[String]) -> Result<()> {
    let (wld, ros) = (temp.path("slanted.wld"), temp.path("office.yaml"));
    fs::write(&wld, inputs::slanted_maze())?;
    inputs::office(&ros, 400)?;
    let mut maps = vec![
        ("Corridors", Some(MapKind::Corridors), None),
        ("6 x 6 mazes", Some(MapKind::Mazes), None),
        ("A `.wld` of 121 slanted walls", None, Some(wld.display().to_string())),
        ("A 400 x 400 ROS map", None, Some(ros.display().to_string())),
    ];
    maps.extend(own.iter().map(|file| (&file[..], None, Some(file.clone()))));
    let row = |name: &str, [rate, moves, solved]: [String; 3]| [name.into(), rate, moves, solved];
    let mut rows = Vec::new();
    for (name, family, file) in maps {
        rows.push(row(name, steps(temp, family, file)?));
    }
    rows.push(row("Corridors, smoothly: a move is a tick", ticks(temp)?));
    let header = ["Maps", "Million moves a second", "Moves an episode", "Solved"];
    table("The EyeBot on one core, with noise, and turns of 15 degrees", header, rows);
    Ok(())
}

fn steps(temp: &TempWorkspace, on: Option<MapKind>, file: Option<String>) -> Result<[String; 3]> {
    let maps =
        Vec::from_iter(file.map(|file| MapEntry { file: Some(file), ..MapEntry::default() }));
    let request = Request { experiment: "corridor".into(), maps, ..Request::default() };
    let (experiment, tree) = request.load_program(&temp.path("wall-follower.sexpr"))?;
    let task = stepping::task(&experiment)?;
    let code = Code::lower(task.language(), &tree);
    let suite = Suite { maps: on.map_or(Maps::Own, Maps::Generated), ..experiment.suite() };
    let setups = (0..EPISODES).map(|seed| stepping::setup(&experiment, &suite, seed));
    let setups = setups.collect::<Result<Vec<_>>>()?;
    let (episodes, mut rate) = (episodes(&setups), Rate::start());
    let jobs = rate.for_a_while(&episodes).map(|episode| (&code, episode, ()));
    drive(task.robot(), InstructionSet::best(), jobs, |(), outcome| rate.add(&outcome));
    Ok(rate.cells())
}

fn ticks(temp: &TempWorkspace) -> Result<[String; 3]> {
    let program = temp.path("smooth-follower.sexpr");
    fs::write(&program, SMOOTH_FOLLOWER)?;
    let request = Request { experiment: "smooth".into(), ..Request::default() };
    let (experiment, tree) = request.load_program(&program)?;
    let task: &SmoothTask = experiment.task.downcast().context("this needs a smooth robot")?;
    let code = smooth::Code::lower(task.language(), &tree);
    let suite = experiment.verifier().suite_on(Maps::Generated(MapKind::Corridors));
    let case = |seed| suite.case(experiment.task.curriculum(), seed);
    let setups = Vec::from_iter((0..EPISODES).map(|seed| task.setup(case(seed), &suite.variation)));
    let (episodes, mut rate) = (episodes(&setups), Rate::start());
    let jobs = rate.for_a_while(&episodes).map(|episode| (&code, episode, ()));
    smooth::drive(task.robot(), InstructionSet::best(), jobs, |(), outcome| rate.add(&outcome));
    Ok(rate.cells())
}

fn episodes(setups: &[Setup]) -> Vec<Episode<'_>> {
    let episodes = setups.iter().map(Setup::episode);
    episodes
        .map(|it| Episode {
            limit: it.limit.min(MOST_MOVES),
            patience: None,
            measures: false,
            ..it
        })
        .collect()
}

/// The episodes that have ended since `start`.
struct Rate {
    start: Instant,
    ended: f64,
    solved: f64,
    moves: f64,
}

impl Rate {
    fn start() -> Self {
        Self { start: Instant::now(), ended: 0.0, solved: 0.0, moves: 0.0 }
    }

    /// All of `items`, again and again until the time is up.
    fn for_a_while<'a, T>(&self, items: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let start = self.start;
        let has_time = move |_: &_| start.elapsed().as_secs_f64() < SECONDS;
        std::iter::repeat(items).take_while(has_time).flatten()
    }

    fn add(&mut self, outcome: &Outcome) {
        self.ended += 1.0;
        self.solved += f64::from(outcome.solved);
        self.moves += f64::from(outcome.moves);
    }

    /// Stops the clock.
    fn cells(self) -> [String; 3] {
        [
            format!("{:.1}", self.moves / self.start.elapsed().as_secs_f64() / 1e6),
            format!("{:.0}", self.moves / self.ended),
            format!("{:.0}%", 100.0 * self.solved / self.ended),
        ]
    }
}
