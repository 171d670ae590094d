//! Builds and runs the exports with their real tools, against the simulator's readings.
//!
//! `.ci/exports` installs the tools and runs this. A missing tool is a failure.

mod arduino;
mod case;
#[expect(dead_code, reason = "the other test programs use the rest")]
#[path = "../../../controller/tests/common/mod.rs"]
mod common;
mod programs;
mod robios;
mod smooth;

use std::{fs, path::Path, process::Command};

use rayon::prelude::*;
use thigmo_export::{Target, targets};
use thigmo_world::SensorKind;

use case::Case;

const HARNESS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/toolchains/harness");
const RUFF: &str = "ruff check --isolated --select E4,E7,E9,F,W,N8,ANN --ignore N818";
const C_WARNINGS: &str = "-Wall -Wextra -pedantic -Wconversion -Wshadow -Werror";

/// A command line, split at spaces, to run in `folder`. `HARNESS` stands for that folder's path.
fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new("timeout");
    let words = line.split_whitespace().map(|word| word.replace("HARNESS", HARNESS));
    command.arg("300").args(words).current_dir(folder);
    command
}

/// The standard output of a command that must succeed.
fn output(command: &mut Command) -> String {
    let output = command.output().expect("`timeout` is installed");
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}: {}\n{errors:.4000}\n{out:.4000}", output.status);
    out.into()
}

fn run(folder: &Path, line: &str) -> String {
    output(&mut command(folder, line))
}

/// Writes each case to a file of a new folder, and gives the files' names without the extension.
fn write_all(
    cases: &[Case],
    target: &dyn Target,
    extension: &str,
) -> (tempfile::TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<_> = (0..cases.len()).map(|number| format!("p{number}")).collect();
    for (case, name) in cases.iter().zip(&names) {
        let source = case.export(target).unwrap();
        fs::write(folder.path().join(format!("{name}.{extension}")), source).unwrap();
    }
    (folder, names)
}

fn any_robot() -> Vec<Case> {
    let mut cases = programs::for_eyebots();
    cases.extend(programs::random(None, 100));
    cases
}

/// `harnesses` take turns. Each is a C file and the flags that it shares with the export.
fn check_c(cases: &[Case], target: &dyn Target, harnesses: &[(&str, &str)]) {
    let (folder, names) = write_all(cases, target, "c");
    let folder = folder.path();
    for (number, (file, flags)) in harnesses.iter().enumerate() {
        run(folder, &format!("gcc -std=c99 {C_WARNINGS} {flags} -c HARNESS/{file} -o h{number}.o"));
    }
    cases.par_iter().zip(&names).enumerate().for_each(|(number, (case, name))| {
        let turn = number % harnesses.len();
        let (flags, level) = (harnesses[turn].1, u8::from(case.tree.size() < 500));
        let build =
            format!("gcc -std=c99 -O{level} {C_WARNINGS} {flags} {name}.c h{turn}.o -o {name}");
        run(folder, &build);
        case.check(folder, &format!("./{name}"));
    });
}

#[test]
fn c_makes_the_simulator_s_moves() {
    let mut cases = programs::for_eyebots();
    cases.extend(programs::nested(254));
    cases.push(programs::long(&common::eyebot(), 18_000));
    check_c(&cases, &targets::C, &[("plain.c", "")]);
    check_c(&programs::random(None, 100), &targets::C, &[("plain.c", "-DPOINT_ROBOT")]);
}

#[test]
fn rust_makes_the_simulator_s_moves() {
    let mut cases = any_robot();
    cases.extend(programs::nested(254));
    cases.push(programs::long(&common::eyebot(), 5000));
    let (folder, names) = write_all(&cases, &targets::Rust, "rs");
    let folder = folder.path();
    let modules: String = names.iter().map(|name| format!("pub mod {name};\n")).collect();
    fs::write(folder.join("exports.rs"), format!("//! Exports.\n#![no_std]\n{modules}")).unwrap();
    let kind = |case: &Case| if case.robot.is_some() { "()" } else { "bool" };
    let list = cases.iter().zip(&names).map(|(case, name)| format!("{name}: {},", kind(case)));
    let main =
        format!("{}\nprograms!({});", include_str!("harness/replay.rs"), String::from_iter(list));
    fs::write(folder.join("replay.rs"), main).unwrap();
    run(folder, "rustc --edition 2021 --crate-type lib -D warnings -D missing-docs exports.rs");
    run(folder, "rustc --edition 2024 -D warnings --extern exports=libexports.rlib replay.rs");
    cases
        .par_iter()
        .zip(&names)
        .for_each(|(case, name)| case.check(folder, &format!("./replay {name}")));
}

#[test]
fn python_makes_the_simulator_s_moves_and_compiles_for_micropython() {
    let mut cases = any_robot();
    let linted = cases.len();
    cases.extend(programs::nested(20));
    cases.extend([
        programs::nested(90).remove(0),
        programs::chain(254),
        programs::long(&common::eyebot(), 800),
    ]);
    let (folder, names) = write_all(&cases, &targets::Python, "py");
    let folder = folder.path();
    fs::copy(Path::new(HARNESS).join("replay.py"), folder.join("replay.py")).unwrap();
    let files: String = names[..linted].iter().map(|name| format!("{name}.py ")).collect();
    run(folder, &format!("{RUFF} replay.py {files}"));
    run(folder, &format!("mypy --strict replay.py {files}"));
    cases.par_iter().zip(&names).for_each(|(case, name)| {
        case.check(folder, &format!("python3 -S -W error replay.py {name}"));
        run(folder, &format!("mpy-cross {name}.py"));
    });
}

/// `rigs/` runs these in closed loop.
#[test]
fn the_ros2_and_pybricks_programs_pass_the_linter_and_compile() {
    let of_kinds = |kinds: [SensorKind; 3]| {
        let mut robot = programs::awkward();
        for (sensor, kind) in robot.sensors.iter_mut().zip(kinds) {
            (sensor.kind, sensor.beam) = (Some(kind), Some(30.0));
            (sensor.x, sensor.y, sensor.noise) = (0.0, 0.0, 0.0);
        }
        let mut cases = programs::random(Some(&robot), 10);
        cases.push(programs::written(&robot, "return"));
        cases
    };
    let lego = of_kinds([SensorKind::Sonar, SensorKind::Bumper, SensorKind::Sonar]);
    let ros = of_kinds([SensorKind::Lidar; 3]);
    for (target, cases) in [(&targets::Pybricks as &dyn Target, lego), (&targets::Ros2, ros)] {
        let (folder, names) = write_all(&cases, target, "py");
        run(folder.path(), &format!("{RUFF} ."));
        names.iter().for_each(|name| _ = run(folder.path(), &format!("mpy-cross {name}.py")));
    }
}

#[test]
fn graphviz_draws_every_action_without_a_warning() {
    let mut cases = any_robot();
    cases.push(programs::chain(254));
    let (folder, names) = write_all(&cases, &targets::Dot, "dot");
    let files: String = names.iter().map(|name| format!("{name}.dot ")).collect();
    let drawn = command(folder.path(), &format!("dot -Tsvg -O {files}")).output().unwrap();
    assert!(drawn.status.success() && drawn.stderr.is_empty(), "{drawn:?}");
    for (case, name) in cases.iter().zip(&names) {
        let picture = fs::read_to_string(folder.path().join(format!("{name}.dot.svg"))).unwrap();
        let nodes = (0..case.tree.size()).map(|index| case.tree.at(index));
        let actions = nodes.filter(|&node| node.size() == 1 && case.language.may_act(node));
        assert_eq!(picture.matches("<ellipse").count(), actions.count(), "{name}");
    }
}
