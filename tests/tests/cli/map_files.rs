//! Map files as people really save them give the right map, or a message that names the cause.

use serde_json::{Value, json};
use thigmo_tests::{TempWorkspace, root};

/// A workspace with the files of `tests/cases/maps`, and a wall follower as `program`.
pub fn with_cases() -> TempWorkspace {
    let workspace = TempWorkspace::default();
    for file in std::fs::read_dir(root().join("tests/cases/maps")).unwrap().map(Result::unwrap) {
        workspace.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    workspace
        .write("program", "(IfLess Front 250 TurnR (Progn2 Fwd (IfLess Left 200 TurnR TurnL)))");
    workspace
}

fn stderr(workspace: &TempWorkspace, arguments: &str) -> String {
    let output = workspace.output(arguments);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

fn place(value: &Value) -> [f64; 2] {
    ["x", "y"].map(|axis| value[axis].as_f64().unwrap())
}

#[test]
fn a_wall_with_commas_is_read_or_refused() {
    let workspace = with_cases();
    let info = workspace.json("map info decimal-comma.wld");
    assert_eq!(json!([info["walls"], info["wall_length_mm"]]), json!([5, 19000.0]));
    workspace.refuses(
        "verify program --robot eyebot --map thousands.wld",
        1,
        &["line 5", "`2,000`"],
    );
}

#[test]
fn no_mark_of_a_maze_is_ignored() {
    let workspace = with_cases();
    assert_eq!(place(&workspace.json("map info goal-g.maz")["goal"]), [900.0, 540.0]);
    assert!(workspace.run("map info box.maz").contains("line 2: the box"));
    assert!(
        stderr(&workspace, "run program --robot eyebot --map box.maz").contains("line 2: the box")
    );
    workspace.write("odd.maz", workspace.read("goal-g.maz").replace('G', "Z"));
    workspace.refuses("map info odd.maz", 1, &["odd.maz: line 2: 'Z' in column 6"]);
}

#[test]
fn a_title_changes_nothing() {
    let workspace = with_cases();
    workspace.write(
        "title.yaml",
        format!("The lab\n{}Scanned on Monday\n", workspace.read("plain.yaml")),
    );
    assert_eq!(workspace.json("map info title.yaml"), workspace.json("map info plain.yaml"));
    for file in ["comment.num", "title.maz"] {
        workspace.write("bare", workspace.read(file).split_once('\n').unwrap().1);
        assert_eq!(workspace.json(&format!("map info {file}")), workspace.json("map info bare"));
    }
}

#[test]
fn a_ros_map_is_read_by_its_content() {
    let workspace = with_cases();
    for file in ["quoted.yaml", "jpeg-named-png.yaml"] {
        assert_eq!(
            workspace.json(&format!("map info {file}")),
            workspace.json("map info plain.yaml")
        );
    }
    workspace.refuses("map info word.yaml", 1, &["line 2: resolution: `fine`"]);
    workspace.refuses("map info photo.png", 1, &["YAML"]);
    workspace.write("typo.yaml", workspace.read("plain.yaml").replace("negate", "negat"));
    assert!(workspace.run("map info typo.yaml").contains("skipped \"negat\""));
}

#[test]
fn a_far_map_behaves_as_a_near_one_and_keeps_its_frame() {
    let workspace = with_cases();
    workspace
        .write("utm.yaml", workspace.read("far.yaml").replace("2.5e+03, -810", "691000, 5334000"));
    let run = "run program --robot eyebot --force --trace trace.csv";
    let near = workspace.json(&format!("{run} --map plain.yaml --start 400.5,600,0"));
    let near_info = workspace.json("map info plain.yaml");
    for (file, [x, y]) in [("far.yaml", [2500e3, -810e3]), ("utm.yaml", [691e6, 5334e6])] {
        let moved = |value: &Value| [place(value)[0] + x, place(value)[1] + y];
        let info = workspace.json(&format!("map info {file}"));
        for key in ["origin", "start", "goal"] {
            assert_eq!(place(&info[key]), moved(&near_info[key]), "{file}: {key}");
        }
        let map = format!("--map {file} --start {},{},0", x + 400.5, y + 600.0);
        let far = workspace.json(&format!("{run} {map}"));
        assert_eq!((place(&far), &far["moves"]), (moved(&near), &near["moves"]));
        let [end_x, end_y] = place(&far);
        assert!(
            workspace.run(&format!("{run} {map}")).contains(&format!("({end_x:.0}, {end_y:.0})"))
        );
        let trace = workspace.read("trace.csv");
        let last = trace.lines().last().unwrap().split(',').skip(2).take(2);
        assert_eq!(Vec::from_iter(last.map(|field| field.parse::<f64>().unwrap())), [end_x, end_y]);
        let in_wall = format!("({}, {})", x + 60.0, y + 600.0);
        workspace.refuses(
            &format!("map info {file} --start {},{}", x + 60.0, y + 600.0),
            1,
            &[&in_wall],
        );
    }
}

#[test]
fn a_run_on_a_far_map_stores_its_frame_and_repeats() {
    let workspace = with_cases();
    workspace.write("far.yaml", workspace.read("far.yaml").replace("-810, 0", "-810.0003, 0.4"));
    let short = "--seed 1 --set evolution.generations=2 --set verification.episodes=20";
    for task in ["goal", "walls"] {
        let [x, y] = place(&workspace.json(&format!("map info far.yaml --task {task}"))["start"]);
        workspace.run(&format!("evolve --map far.yaml --task {task} {short} --out {task}"));
        let stored = workspace.read(&format!("{task}/experiment.toml"));
        assert!(stored.contains(&format!("start = [{x:?}, {y:?}, ")), "{stored}");
        let said = stderr(&workspace, &format!("evolve {task} --out {task}-again"));
        assert!(said.contains(&format!("the start is ({x}, {y}) mm")), "{said}");
        for file in ["experiment.toml", "summary.json"] {
            let [first, again] =
                ["", "-again"].map(|end| workspace.read(&format!("{task}{end}/{file}")));
            assert_eq!(first, again);
        }
    }
}

#[test]
fn a_converted_world_lies_on_eyesim_s_floor() {
    let workspace = with_cases();
    workspace.write("around.yaml", workspace.read("plain.yaml").replace("[0, 0,", "[-1, -0.5,"));
    for (file, shift, corner) in
        [("far", "(-2500000, 810000)", 50.0), ("around", "(950, 450)", 0.0)]
    {
        assert!(stderr(&workspace, &format!("map convert {file}.yaml {file}.wld")).contains(shift));
        let info = workspace.json(&format!("map info {file}.wld"));
        assert_eq!(
            (place(&info["origin"]), &info["wall_length_mm"]),
            ([corner; 2], &json!(6000.0))
        );
        assert_eq!(place(&info["start"]), [corner + 1329.0, corner + 550.0]);
        let floor = format!("width {}\nheight {}\n", corner + 1900.0, corner + 1100.0);
        assert!(workspace.read(&format!("{file}.wld")).starts_with(&floor));
    }
}

#[test]
fn a_start_in_metres_is_refused_without_its_unit_and_shown_with_it() {
    let workspace = with_cases();
    workspace.write("ros.yaml", workspace.read("plain.yaml").replace("[0, 0,", "[-1, -0.6,"));
    let map = "--robot eyebot --map ros.yaml";
    workspace.refuses(
        &format!("verify program {map} --start 0.5,0.2,1.57"),
        1,
        &["metres", "0.5m,0.2m"],
    );
    workspace.refuses(&format!("verify program {map} --start 0.5m,0.2m,1.57"), 1, &["1.57rad"]);
    workspace.refuses(&format!("verify program {map} --goal 0.5,0.2"), 1, &["goal", "metres"]);

    let shown = "ros.yaml: the start is (500, 200) mm with heading 90 degrees, and the goal is \
                 from (-900, -500) to (-500, 0) mm";
    let marks = "--start 0.5m,0.2m,90 --goal -0.9m,-0.5m,-0.5m,0";
    let entry = "start = ['0.5m', '20cm', 90], goal = '-0.9m, -0.5m, -0.5m, 0'";
    workspace.write(
        "mine.toml",
        format!("extends = 'corridor'\nmaps = [{{ file = 'ros.yaml', {entry} }}]"),
    );
    for command in [
        format!("verify program {map} {marks} --set verification.episodes=2"),
        format!("run program {map} {marks}"),
        "evolve mine.toml --set evolution.generations=1 --set verification.episodes=2 --out it"
            .into(),
        "verify it".into(),
    ] {
        let said = stderr(&workspace, &command);
        assert!(said.contains(shown), "{command}: {said}");
    }
}

#[test]
fn a_chosen_goal_is_beside_a_wall_that_was_seen() {
    let workspace = with_cases();
    let goal_in = |image: &str| {
        workspace.write("fan.pgm", image);
        let info = workspace.json("map info fan.yaml");
        assert_eq!(info["along_wall"], true);
        place(&info["goal"])
    };
    // The room ends at x = 2400.
    let fan = workspace.read("fan.pgm");
    assert!(goal_in(&fan)[0] < 2400.0);
    let draw = |grey: &dyn Fn(usize, usize, &str) -> String| {
        let greys = fan.split_whitespace().skip(4).enumerate();
        let greys = greys.map(|(place, old)| grey(place % 50, place / 50, old) + " ");
        format!("P2 50 20 255 {}", String::from_iter(greys))
    };
    // The lidar saw a wall at the fan's far end.
    assert!(goal_in(&draw(&|x, _, old| if x == 48 { "0" } else { old }.into()))[0] < 2400.0);
    // All there is to see is a block, from (2000, 800) to (3000, 1200).
    let is_block = |x, y| (20..30).contains(&x) && (8..12).contains(&y);
    let [x, y] = goal_in(&draw(&|x, y, _| if is_block(x, y) { "0" } else { "254" }.into()));
    assert!((1700.0..3300.0).contains(&x) && (500.0..1500.0).contains(&y), "({x}, {y})");
}

#[test]
fn a_goal_on_an_island_comes_with_one_that_a_wall_leads_to() {
    let workspace = with_cases();
    let post = "o---o---o---o---o---o\n|                   |\n";
    let open = "o   o   o   o   o   o\n|                   |\n";
    workspace.write("contest.txt", format!("{post}{}o---o---o---o---o---o\n", open.repeat(4)));
    workspace.write(
        "pillar.wld",
        "position 300 300 90\n; thigmo-goal 2800 1800 3200 2200\n2900 2400 3100 2400\n\
         0 0 6000 0\n6000 0 6000 4000\n6000 4000 0 4000\n0 4000 0 0\n",
    );
    for (map, robot) in [("contest.txt", "micromouse"), ("pillar.wld", "eyebot")] {
        let info = workspace.json(&format!("map info {map}"));
        let [x, y] = place(&info["other_goal"]);
        let flag = format!("--goal {x}mm,{y}mm");
        let said = stderr(&workspace, &format!("run program --robot {robot} --map {map}"));
        assert!(info["along_wall"] == false && said.contains(&flag), "{said}");
        let moved = workspace.json(&format!("map info {map} {flag}"));
        assert_eq!(json!([moved["along_wall"], moved["other_goal"]]), json!([true, null]));
    }
}

#[test]
fn a_maze_s_chosen_goal_is_not_on_an_island() {
    let workspace = with_cases();
    // The farthest cell is inside the ring, which no wall joins to the outside. The left hand
    // follows the outer wall and the right one the ring, and both pass the goal.
    let rows = ["|         |", "|  _____  |", "| |  _  | |", "| |___| | |", "|U________|"];
    workspace.write("ring.maz", format!(" _________\n{}\n", rows.join("\n")));
    let info = workspace.json("map info ring.maz");
    assert_eq!((place(&info["goal"]), &info["along_wall"]), ([1620.0, 1260.0], &json!(true)));
}

#[test]
fn a_generated_plan_is_scaled_to_its_robot() {
    let workspace = with_cases();
    let [small, large] = ["khepera", "eyebot"].map(|robot| {
        workspace.write("plan.wld", workspace.run(&format!("map generate plan --robot {robot}")));
        let info = workspace.json(&format!("map info plan.wld --robot {robot}"));
        assert_eq!(json!([info["along_wall"], info["notes"]]), json!([true, []]));
        info["width_mm"].as_f64().unwrap()
    });
    assert!((1000.0..3300.0).contains(&small) && (2700.0..8800.0).contains(&large));
    assert!(large > 1.5 * small);
}

#[test]
fn a_refusal_names_the_flag_that_mends_it() {
    let workspace = with_cases();
    for (arguments, hint) in [
        ("map info comment.num --robot eyebot", "--cell-size 372"),
        ("map info plain.yaml --start 60,600", "--start X,Y"),
        ("map info plain.yaml --goal 9000,600", "--goal X,Y"),
        ("evolve --map title.maz --goal 180,180", "--goal X,Y or --start X,Y"),
        ("study corridor --seeds 1 --map comment.num", "--cell-size 372"),
    ] {
        workspace.refuses(arguments, 1, &[hint]);
    }
}

#[test]
fn maps_that_version_0_1_stored_give_the_same_results() {
    let (workspace, stored) = (TempWorkspace::default(), root().join("tests/stored/format-1/maps"));
    for file in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
        workspace.write(
            &format!("run/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    let summary: Value = serde_json::from_str(&workspace.read("run/summary.json")).unwrap();
    let verified = workspace.json("verify run");
    for key in ["solved", "mean_moves", "mean_collisions"] {
        assert_eq!(verified[key].as_f64().unwrap(), summary["verification"][key], "{key}");
    }
    // It was started 8 mm from the origin, which would be refused today, and its goal is in a fan.
    let said = stderr(&workspace, "run run");
    assert!(said.contains("(8, 8) mm with heading 1.6") && said.contains("(4331, 921)"), "{said}");
    assert_eq!(workspace.json("resume run --generations 1")["generations"], 5);
}
