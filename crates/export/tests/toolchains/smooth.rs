//! The exports of smooth programs, against the simulator's ticks.
//!
//! A script has a frame of readings for each tick. A harness prints `read N` for each reading,
//! `wheels LEFT RIGHT` for each command, and `end N` when a tick returns false.

use std::{fs, path::Path};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};
use rayon::prelude::*;
use thigmo_controller::smooth::{Language, oracle};
use thigmo_export::{SmoothExport, Target, targets};
use thigmo_sexpr::Tree;
use thigmo_world::{Episode, Robot, SensorKind, Wheels};

use crate::{C_WARNINGS, HARNESS, RUFF, case, command, common, programs, run};

pub struct Case {
    robot: Robot,
    language: Language,
    tree: Tree,
    /// What each tick reads, and the mm/s that it asks of the wheels.
    ticks: Vec<(Vec<f32>, [f32; 2])>,
}

fn number(least: i32, most: i32, rng: &mut Rng) -> String {
    match rng.random_bool(0.1) {
        true => ["0", "-0", "3e38", "-3e38", "1e-40", "123.4"].choose(rng).unwrap().to_string(),
        false => rng.random_range(least..=most).to_string(),
    }
}

fn reading(robot: &Robot, rng: &mut Rng) -> String {
    match rng.random_range(0..5) {
        0 => format!("(Mean {})", reading(robot, rng)),
        1 => format!("(Ahead {} {})", reading(robot, rng), number(-50, 400, rng)),
        _ => robot.sensors.choose(rng).unwrap().name.clone(),
    }
}

fn program(robot: &Robot, depth: u32, rng: &mut Rng) -> String {
    if depth == 0 || rng.random_bool(0.1) {
        return format!("(Drive {} {})", number(-60, 130, rng), number(-120, 120, rng));
    }
    let (x, lo, hi) = (reading(robot, rng), number(20, 250, rng), number(150, 700, rng));
    let [below, above] = [(); 2].map(|()| program(robot, depth - 1, rng));
    format!("(Blend {x} {lo} {hi} {below} {above})")
}

/// `robot` on wheels, with sensors of these kinds in turn.
pub fn wheeled(mut robot: Robot, kinds: &[SensorKind], tick: f32) -> Robot {
    for (sensor, &kind) in robot.sensors.iter_mut().zip(kinds.iter().cycle()) {
        (sensor.kind, sensor.fold_back) = (Some(kind), 0.0);
        if kind == SensorKind::Lidar {
            (sensor.x, sensor.y, sensor.beam) = (0.0, 0.0, Some(40.0));
        }
    }
    Robot {
        wheels: Some(Wheels { base: 120.0, top_speed: 333.5, tick }),
        actions: Vec::new(),
        ..robot
    }
}

impl Case {
    fn new(robot: &Robot, text: &str, rng: &mut Rng) -> Self {
        let language = Language::of(robot).unwrap();
        let tree = language.set().parse(text).unwrap();
        let (course, mut frames) = (common::course(robot, rng), Vec::new());
        let episode = Episode { seed: rng.random(), ..Episode::new(&course, 60) };
        oracle::drive(&language, &tree, robot, episode, |frame| frames.push(frame.clone()));
        let top_speed = robot.wheels.unwrap().top_speed;
        let ticks = frames.windows(2).map(|pair| {
            let wheels = pair[1].command.unwrap().wheels();
            (pair[0].readings.clone(), wheels.map(|percent| percent * top_speed / 100.0))
        });
        Self { robot: robot.clone(), ticks: ticks.collect(), language, tree }
    }

    pub fn random(robot: &Robot, count: u32) -> Vec<Self> {
        let rng = &mut Rng::seed_from_u64(count.into());
        (0..count).map(|n| Self::new(robot, &program(robot, n % 4, rng), rng)).collect()
    }

    /// One `Blend` in another, so many deep.
    pub fn nested(robot: &Robot, levels: usize) -> Self {
        let open = "(Blend (Ahead Left 90) 100 300 (Drive 70 -20) ".repeat(levels);
        Self::new(
            robot,
            &format!("{open}(Drive 90 30){}", ")".repeat(levels)),
            &mut Rng::seed_from_u64(0),
        )
    }

    pub fn export(&self, target: &dyn Target) -> String {
        let Self { robot, language, tree, ticks } = self;
        let (notes, max_ticks) = (std::slice::from_ref(&robot.name), ticks.len() as u32);
        SmoothExport { language, robot, tree, max_ticks, notes }.to(target).unwrap()
    }

    /// `tolerance` is in mm/s.
    fn check(&self, folder: &Path, line: &str, tolerance: f32) {
        let (sensors, count) = (&self.robot.sensors, self.ticks.len());
        let mut script = format!("{} {count} 0", sensors.len());
        for (readings, _) in &self.ticks {
            // A real sensor doesn't stop at the stated range, so the export has to.
            let far = |(&mm, sensor): (&f32, &thigmo_world::Sensor)| {
                format!(" {}", if mm >= sensor.range.round_ties_even() { 9999.0 } else { mm })
            };
            script += &format!("\n1{}", String::from_iter(readings.iter().zip(sensors).map(far)));
        }
        let log = case::replay(folder, line, &script);
        let about =
            format!("{line}: {:.2000}\n{log:.2000}", self.language.set().compact(&self.tree));
        assert!(log.ends_with(&format!("end {count}\n")), "{about}");
        let wanted = self.ticks.iter().map(|tick| tick.1).chain([[0.0; 2]]);
        let parts = Vec::from_iter(log.split("wheels "));
        assert_eq!(parts.len(), count + 2, "{about}");
        for (tick, (part, wanted)) in parts[1..].iter().zip(wanted).enumerate() {
            let got = part.split_whitespace().take(2).map(|speed| speed.parse::<f32>().unwrap());
            let is_same = got.zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= tolerance);
            assert!(is_same, "tick {tick} should give {wanted:?} in {about}");
            let read = part.lines().filter_map(|line| line.strip_prefix("read ")?.parse().ok());
            let pings = read.filter(|&sensor: &usize| sensors[sensor].takes_turns()).count();
            assert!(pings <= 1, "two sonars pinged in tick {} of {about}", tick + 1);
        }
    }
}

fn cases(deepest: usize) -> Vec<Case> {
    use SensorKind::*;
    let tof = wheeled(common::eyebot(), &[Tof], 50.0);
    let mut awkward = programs::awkward();
    awkward.sensors[1].name = "type".into();
    let sets = [
        Case::random(&tof, 24),
        Case::random(&wheeled(common::eyebot(), &[Sonar], 33.3), 20),
        Case::random(&wheeled(awkward, &[Sonar, Lidar, Sonar], 50.0), 16),
        vec![Case::nested(&tof, deepest)],
    ];
    sets.into_iter().flatten().collect()
}

pub fn write_all(cases: &[Case], target: &dyn Target, extension: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (number, case) in cases.iter().enumerate() {
        fs::write(folder.path().join(format!("p{number}.{extension}")), case.export(target))
            .unwrap();
    }
    folder
}

#[test]
fn smooth_c_sets_exactly_the_simulator_s_speeds() {
    let cases = cases(250);
    let folder = write_all(&cases, &targets::C, "c");
    let folder = folder.path();
    run(folder, &format!("gcc -std=c99 {C_WARNINGS} -c HARNESS/smooth.c"));
    cases.par_iter().enumerate().for_each(|(number, case)| {
        run(folder, &format!("gcc -std=c99 -O1 {C_WARNINGS} p{number}.c smooth.o -o p{number}"));
        case.check(folder, &format!("./p{number}"), 0.0);
    });
}

#[test]
fn smooth_rust_sets_exactly_the_simulator_s_speeds() {
    let cases = cases(250);
    let folder = write_all(&cases, &targets::Rust, "rs");
    let folder = folder.path();
    let list =
        |form: &str| String::from_iter((0..cases.len()).map(|n| form.replace('N', &n.to_string())));
    let library = format!("//! Exports.\n#![no_std]\n{}", list("pub mod pN;\n"));
    fs::write(folder.join("exports.rs"), library).unwrap();
    let main = format!("{}\nprograms!({});", include_str!("harness/smooth.rs"), list("pN,"));
    fs::write(folder.join("smooth.rs"), main).unwrap();
    run(folder, "rustc --edition 2021 --crate-type lib -D warnings -D missing-docs exports.rs");
    run(folder, "rustc --edition 2024 -D warnings --extern exports=libexports.rlib smooth.rs");
    cases
        .iter()
        .enumerate()
        .for_each(|(n, case)| case.check(folder, &format!("./smooth p{n}"), 0.0));
}

#[test]
fn smooth_python_sets_the_simulator_s_speeds_and_compiles_for_micropython() {
    let cases = cases(88);
    let folder = write_all(&cases, &targets::Python, "py");
    let folder = folder.path();
    fs::copy(Path::new(HARNESS).join("smooth.py"), folder.join("smooth.py")).unwrap();
    run(folder, &format!("{RUFF} ."));
    run(folder, "mypy --strict .");
    cases.par_iter().enumerate().for_each(|(number, case)| {
        // Python has doubles.
        case.check(folder, &format!("python3 -S -W error smooth.py p{number}"), 0.5);
        run(folder, &format!("mpy-cross p{number}.py"));
    });
}

#[test]
fn smooth_ros2_and_pybricks_programs_pass_the_linter_and_compile() {
    for (target, kind) in [
        (&targets::Ros2 as &dyn Target, SensorKind::Lidar),
        (&targets::Pybricks, SensorKind::Sonar),
    ] {
        let folder =
            write_all(&Case::random(&wheeled(common::eyebot(), &[kind], 50.0), 8), target, "py");
        run(folder.path(), &format!("{RUFF} ."));
        (0..8).for_each(|number| _ = run(folder.path(), &format!("mpy-cross p{number}.py")));
    }
}

#[test]
fn smooth_graphviz_draws_every_drive_without_a_warning() {
    let cases = cases(20);
    let folder = write_all(&cases, &targets::Dot, "dot");
    for (number, case) in cases.iter().enumerate().step_by(3) {
        let drawn = command(folder.path(), &format!("dot -Tsvg p{number}.dot")).output().unwrap();
        assert!(drawn.status.success() && drawn.stderr.is_empty(), "{drawn:?}");
        let drives = case.language.set().compact(&case.tree).matches("(Drive ").count();
        assert_eq!(String::from_utf8_lossy(&drawn.stdout).matches("<ellipse").count(), drives);
    }
}
