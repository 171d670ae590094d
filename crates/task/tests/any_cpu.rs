//! A seed gives the same bits on any CPU and thread count. `any-cpu.tsv` was written on x86-64, and
//! `.ci/other-platforms` runs this test on aarch64.
//!
//! After a change that is meant to alter results, run it with `BLESS=1` to rewrite that file.

use std::{env, fs, sync::Arc};

use thigmo_task::settings::{Aim, Batch, TaskSettings};
use thigmo_task::{
    Case, MapId, Recipe, Run, Task, Variation, room::RoomTask, smooth::SmoothTask,
    stepping::SteppingTask,
};
use thigmo_world::{Robot, SensorKind};

const PINNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/any-cpu.tsv");
const EVOLUTION: &str = r#"
population = 16
populations = 2
generations = 4
max_nodes = 40
selection = "epsilon-lexicase"
first_trees = { method = "full", depth = [2, 3] }
operators = { crossover = 1, subtree = 1, point = 1, constant = 1, wrap = 1, hoist = 1, shift = 1, blend = 1, jitter = 1 }
play_offs = [{ at = 0.5, keep = 1, batches = 1, selection = "tournament" }]
refinement = { pruning = {}, tuning = { samples = 4, generations = 3 } }
"#;

/// Between them they have every kind of sensor, and both kinds of body.
fn robots() -> Vec<Robot> {
    let names = ["eyebot", "car", "create", "turtlebot3"];
    let mut robots = Vec::from(names.map(|name| Robot::builtin(name).unwrap()));
    let mut rover = Robot { name: "rover".into(), ..robots[0].clone() };
    rover.sensors.iter_mut().for_each(|sensor| *sensor = sensor.as_ray());
    rover.sensors[0].kind = Some(SensorKind::Tof);
    robots.push(rover);
    robots
}

fn faults() -> Variation {
    Variation {
        sensor_bias: 0.02,
        motor_bias: 0.02,
        mismatch: 0.02,
        sag: 0.05,
        start_shift: 0.2,
        start_turn: 10.0,
        ..Variation::default()
    }
}

fn tasks() -> Vec<(String, Arc<dyn Task>)> {
    let mut settings = TaskSettings::default();
    settings.training.batch = Batch { rooms: 2, ..Batch::default() };
    let room = RoomTask::new(&settings, Vec::new(), Vec::new()).unwrap();
    let mut tasks: Vec<(_, Arc<dyn Task>)> = vec![("point".into(), Arc::new(room))];

    (settings.language.typed, settings.language.numbers) = (true, true);
    (settings.fitness.limit, settings.fitness.clearance_cost) = (Some(150), 1.0);
    settings.training.variation = faults();
    let walls = TaskSettings { aim: Aim::Walls, ..settings.clone() };
    settings.training.batch = Batch { corridors: 1, prim: 1, halls: 1, ..Batch::default() };
    let robots = robots();
    let to_goal = robots.iter().map(|robot| (robot, "goal", &settings));
    for (robot, aim, settings) in to_goal.chain([(&robots[0], "walls", &walls)]) {
        let (name, robot) = (&robot.name, || robot.clone());
        let steps = SteppingTask::new(robot(), settings, Vec::new(), Vec::new()).unwrap();
        let smooth = SmoothTask::new(robot(), settings, Vec::new(), Vec::new()).unwrap();
        tasks.push((format!("{name} {aim} steps"), Arc::new(steps)));
        tasks.push((format!("{name} {aim} smooth"), Arc::new(smooth)));
    }
    tasks
}

/// A short run, and its last programs on every kind of map.
fn row(name: &str, task: Arc<dyn Task>) -> String {
    let mut recipe = Recipe::new(task.clone(), 1);
    recipe.evolution = toml::from_str(EVOLUTION).unwrap();
    recipe.verification.episodes = 4;
    let mut run = Run::new(&recipe).unwrap();
    let summary = run.complete();

    let members = run.state().populations[0].members.iter();
    let programs = Vec::from_iter(members.map(|member| &member.program.tree));
    let kinds = task.curriculum().kinds.iter();
    let cases = Vec::from_iter(kinds.map(|&kind| Case { map: MapId::Generated(kind), seed: 1 }));
    let episodes = task.run(&programs, &cases, &faults());
    assert!(episodes.iter().any(|it| it.progress > 0.0 || it.distance > 0.0), "{name} never moves");

    // The printed form tells apart all bit patterns.
    let [run, episodes] =
        [format!("{:?}", (&summary, &run.state().history)), format!("{episodes:?}")]
            .map(|text| crc32fast::hash(text.as_bytes()));
    format!("{name}\t{}\t{run:08x}\t{episodes:08x}\n", summary.fitness)
}

fn table(threads: usize) -> String {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let rows = || String::from_iter(tasks().into_iter().map(|(name, task)| row(&name, task)));
    format!("task\tfitness\tchecksum of the run\tchecksum of the episodes\n{}", pool.install(rows))
}

#[test]
fn every_robot_evolves_to_the_pinned_bits_on_any_threads() {
    if env::var_os("BLESS").is_some() {
        fs::write(PINNED, table(1)).unwrap();
    }
    let pinned = fs::read_to_string(PINNED).unwrap();
    for threads in [1, 3] {
        let now = table(threads);
        assert!(now.lines().eq(pinned.lines()), "on {threads} threads:\n{now}\npinned:\n{pinned}");
    }
}

#[test]
fn the_robots_have_every_kind_of_sensor() {
    let sensors = robots().into_iter().flat_map(|robot| robot.sensors);
    let kinds = Vec::from_iter(sensors.map(|sensor| sensor.kind()));
    for kind in SensorKind::ALL {
        assert!(kinds.contains(&kind), "{kind}");
    }
}
