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

#[test]
fn without_a_format_it_names_those_that_suit_the_robot() {
    let temp = TempWorkspace::default();
    temp.write("p.sexpr", "(IfLess Front 200 TurnR Fwd)");
    for (robot, whole) in [
        ("eyebot", "arduino robios6 robios7 "),
        ("car", "arduino pybricks "),
        ("turtlebot3", "ros2 "),
        ("create", ""),
    ] {
        let listed = temp.run(&format!("export p.sexpr --robot {robot} --drive steps"));
        let names =
            listed.lines().filter_map(|line| line.strip_prefix("  --to ")?.split(' ').next());
        assert_eq!(Vec::from_iter(names).join(" "), format!("c {whole}rust python dot text"));
    }
    let refused = &temp.json("export p.sexpr --robot turtlebot3 --drive steps")["refused"];
    assert!(refused["arduino"].as_str().unwrap().contains("lidar"));
    temp.refuses("export p.sexpr --robot car --out car.ino", 2, &["--to"]);
}

#[test]
fn a_sensor_without_a_kind_is_refused_with_the_line_to_add() {
    let temp = TempWorkspace::default();
    temp.write("p.sexpr", "(IfLess Front 200 TurnR Fwd)");
    let robot = "diameter = 120\nclearance = 25\nsensors = [{ name = 'Front', range = 900 }]\n\
                 actions = [{ name = 'Fwd', distance = 70 }, { name = 'TurnR', angle = -15 }]";
    let call = "export p.sexpr --robot mine.toml --to arduino --set verification.episodes=2";
    temp.write("mine.toml", robot);
    temp.refuses(call, 1, &["`Front`", "kind = \"sonar\""]);
    temp.write("mine.toml", robot.replace("range", "kind = \"sonar\", range"));
    assert!(temp.run(call).contains("// HC-SR04\n"));
}

#[test]
fn the_paper_s_robot_is_exported_with_its_real_sensors_and_their_figures() {
    let temp = evolved();
    let exported = temp.json("export first --to arduino");
    let source = exported["source"].as_str().unwrap();
    assert!(source.contains("range 800, folds back under 80") && source.contains("// GP2Y0A21"));
    let real = temp.json("verify first --set conditions.ideal_sensors=false");
    assert_eq!(exported["with_own_sensors"]["verification"]["mean_moves"], real["mean_moves"]);
    assert_ne!(exported["verification"]["mean_moves"], real["mean_moves"]);
    assert!(temp.run("export first --to c").contains("range 9999"));
}

#[test]
fn a_smooth_program_gets_a_tick() {
    let temp = TempWorkspace::default();
    temp.write("p.sexpr", "(Blend (Ahead Left 80) 100 200 (Drive 90 -30) (Drive 90 30))");
    let call = "export p.sexpr --robot eyebot --drive smooth --set verification.episodes=2";
    let source = temp.run(&format!("{call} --to python --max-actions 77"));
    for part in ["def tick(self)", "MAX_TICKS = 77\n", "self.ahead(0, mm_left, 80)", "Solved"] {
        assert!(source.contains(part), "no {part} in {source}");
    }
    assert_eq!(
        temp.json(call)["targets"],
        serde_json::json!(["c", "arduino", "rust", "python", "dot", "text"])
    );
    temp.refuses(&format!("{call} --to robios7"), 1, &["only a stepping controller"]);
}
