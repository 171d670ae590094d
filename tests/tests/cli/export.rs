//! `thigmo export`

use thigmo_tests::Desk;

fn evolved() -> Desk {
    let desk = Desk::default();
    desk.run("evolve wyns-5 --seed 7 --set evolution.generations=5 --out first");
    desk
}

#[test]
fn the_header_gives_the_robot_under_the_conditions_the_seed_and_the_figures() {
    let desk = evolved();
    let figures = desk.run("verify first");
    for format in ["c", "arduino", "robios6", "robios7", "rust", "Python", "dot"] {
        let source = desk.run(&format!("export first --to {format}"));
        let parts = ["wyns-5, seed 7", "Robot: eyebot", "Units: mm", "turn 90 degrees left"];
        for part in parts.into_iter().chain(figures.lines().take(2)) {
            assert!(source.contains(part), "no {part} in {source}");
        }
    }
}

#[test]
fn the_figures_are_of_the_program_and_the_robot_that_are_exported() {
    let desk = evolved();
    let follower = thigmo_tests::root().join("environments/programs/open-side.sexpr");
    desk.write("first/other.sexpr", std::fs::read(follower).unwrap());
    let agrees = |call: &str| {
        let exported = &desk.json(&format!("export {call} --to c"))["verification"];
        let verified = desk.json(&format!("verify {call}"));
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
    let settings = desk.read("first/experiment.toml");
    assert!(settings.contains("episodes = 200"));
    desk.write("first/experiment.toml", settings.replace("episodes = 200", "episodes = 20"));
    agrees("first");
}

#[test]
fn the_program_is_simplified_and_capped() {
    let desk = Desk::default();
    desk.write("p.sexpr", "(PROGN2 S3 (IFLTE EDG MSD (TL) (MF)))");
    let exported = desk.json("export p.sexpr --experiment ron --to python");
    assert_eq!((&exported["nodes"], &exported["max_actions"]), (&1.into(), &400.into()));
    let source = desk.run("export p.sexpr --experiment ron --to python --max-actions 9");
    assert!(source.contains("MAX_ACTIONS = 9\n"));
    desk.refuses("export p.sexpr --experiment ron --to arduino", 1, &["arduino", "point robot"]);
    desk.refuses("export p.sexpr --experiment ron --to java", 2, &["robios7"]);
    desk.refuses("export p.sexpr --experiment ron --to c --max-actions 0", 2, &["--max-actions"]);
}

#[test]
fn only_an_unedited_export_is_replaced() {
    let desk = evolved();
    let call = "export first --to arduino --out robot/robot.ino";
    desk.run(call);
    assert_eq!(desk.read("robot/robot.ino"), desk.run("export first --to arduino"));
    desk.run(call);

    let calibrated = desk.read("robot/robot.ino").replace("= 5000", "= 4321");
    desk.write("robot/robot.ino", &calibrated);
    desk.refuses(call, 1, &["robot.ino", "edited", "--force"]);
    assert_eq!(desk.read("robot/robot.ino"), calibrated);
    desk.run(&format!("{call} --force"));
    assert_ne!(desk.read("robot/robot.ino"), calibrated);

    desk.refuses("export first --to c --out first/best.sexpr", 1, &["no export"]);
    desk.refuses("export first --to c --out robot --force", 1, &["not a plain file"]);
}
