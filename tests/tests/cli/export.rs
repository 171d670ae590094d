//! `thigmo export`

use thigmo_tests::TempWorkspace;

fn evolved() -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.run("evolve wyns-5 --seed 7 --set evolution.generations=5 --out first");
    temp
}

#[test]
fn the_header_gives_the_robot_under_the_conditions_the_seed_and_the_figures() {
    let temp = evolved();
    let figures = temp.run("verify first");
    for format in ["c", "arduino", "robios6", "robios7", "rust", "Python", "dot"] {
        let source = temp.run(&format!("export first --to {format}"));
        let parts = ["wyns-5, seed 7", "Robot: eyebot", "Units: mm", "turn 90 degrees left"];
        for part in parts.into_iter().chain(figures.lines().take(2)) {
            assert!(source.contains(part), "no {part} in {source}");
        }
    }
}

#[test]
fn the_figures_are_of_the_program_and_the_robot_that_are_exported() {
    let temp = evolved();
    let follower = thigmo_tests::root().join("environments/programs/open-side.sexpr");
    temp.write("first/other.sexpr", std::fs::read(follower).unwrap());
    let agrees = |call: &str| {
        let exported = &temp.json(&format!("export {call} --to c"))["verification"];
        let verified = temp.json(&format!("verify {call}"));
        for key in ["episodes", "solved", "mean_moves", "mean_bumps"] {
            assert_eq!(
                exported[key].as_f64().unwrap(),
                verified[key].as_f64().unwrap(),
                "{key} of {call}"
            );
        }
    };
    ["first", "first/other.sexpr", "first --set verification.episodes=30"]
        .into_iter()
        .for_each(agrees);
    let settings = temp.read("first/experiment.toml");
    assert!(settings.contains("episodes = 200"));
    temp.write("first/experiment.toml", settings.replace("episodes = 200", "episodes = 20"));
    agrees("first");
}

#[test]
fn the_program_is_simplified_and_capped() {
    let temp = TempWorkspace::default();
    temp.write("p.sexpr", "(PROGN2 S3 (IFLTE EDG MSD (TL) (MF)))");
    let exported = temp.json("export p.sexpr --experiment ron --to python");
    assert_eq!((&exported["nodes"], &exported["max_actions"]), (&1.into(), &400.into()));
    let source = temp.run("export p.sexpr --experiment ron --to python --max-actions 9");
    assert!(source.contains("MAX_ACTIONS = 9\n"));
    temp.refuses("export p.sexpr --experiment ron --to arduino", 1, &["arduino", "point robot"]);
    temp.refuses("export p.sexpr --experiment ron --to java", 2, &["robios7"]);
    temp.refuses("export p.sexpr --experiment ron --to c --max-actions 0", 2, &["--max-actions"]);
}

#[test]
fn only_an_unedited_export_is_replaced() {
    let temp = evolved();
    let call = "export first --to arduino --out robot/robot.ino";
    temp.run(call);
    assert_eq!(temp.read("robot/robot.ino"), temp.run("export first --to arduino"));
    temp.run(call);

    let calibrated = temp.read("robot/robot.ino").replace("= 5000", "= 4321");
    temp.write("robot/robot.ino", &calibrated);
    temp.refuses(call, 1, &["robot.ino", "edited", "--force"]);
    assert_eq!(temp.read("robot/robot.ino"), calibrated);
    temp.run(&format!("{call} --force"));
    assert_ne!(temp.read("robot/robot.ino"), calibrated);

    temp.refuses("export first --to c --out first/best.sexpr", 1, &["no export"]);
    temp.refuses("export first --to c --out robot --force", 1, &["not a plain file"]);
}
