//! Users' own maps and robots.

use serde_json::json;
use thigmo_tests::TempWorkspace;

const SHORT: &str = "--seed 3 --set evolution.generations=4 --set verification.episodes=20";
const WORLD: &str = "0 0 3000 0\n3000 0 2800 2000\n2800 2000 0 2000\n0 2000 0 0\n";
const ISLAND: &str = "o---o---o---o\n|           |\no   o   o   o\n|           |\no   o   o   o\n\
                      |           |\no---o---o---o\n";

fn workspace() -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.write("in/world.wld", WORLD);
    temp.write("in/island.txt", ISLAND);
    temp.write("in/ros/map.yaml", "image: map.pgm\nresolution: 0.4\norigin: [-1, -1, 0.3]\n");
    temp.write("in/ros/map.pgm", format!("P2 5 4 255 0 {}", "254 ".repeat(19)));
    temp.write("in/small.room", ".....\n.....\n..S..\n....#\n");
    temp
}

fn notes(temp: &TempWorkspace, arguments: &str) -> String {
    let output = temp.output(arguments);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notes}");
    notes
}

#[test]
fn info_describes_a_file_and_follows_the_flags() {
    let temp = workspace();
    let info = temp.json("map info in/island.txt");
    let keys = ["format", "width_mm", "wall_length_mm", "robot", "along_wall"];
    let expected = json!(["micromouse-text", 540.0, 2160.0, "micromouse", false]);
    assert_eq!(json!(keys.map(|key| &info[key])), expected);
    let info =
        temp.json("map info in/island.txt --cell-size 400 --start 200,600,-90 --goal 900,900");
    assert_eq!(info["start"], json!({ "x": 200.0, "y": 600.0, "heading": 270.0 }));
    assert_eq!((&info["goal"]["x"], &info["along_wall"]), (&json!(1000.0), &json!(true)));
    assert_eq!(temp.json("map info in/ros/map.yaml --start -500,-300")["start"]["x"], -500.0);
    temp.refuses("map info in/island.txt --robot eyebot", 1, &["island.txt", "168", "--cell-size"]);
    for flag in ["--start 1", "--goal nan,1", "--cell-size 0", "--wall-thickness -1"] {
        temp.refuses(&format!("map info in/world.wld {flag}"), 2, &[&flag[..6]]);
    }
    temp.refuses("evolve --start 1,1", 2, &["--map"]);
}

#[test]
fn convert_keeps_the_map_and_overwrites_nothing() {
    let temp = workspace();
    temp.run("map convert in/island.txt a.maz --cell-size 400 --wall-thickness 0");
    temp.run("map convert a.maz b.wld");
    temp.run("map convert b.wld c.MAZ");
    temp.run("map convert b.wld d.svg");
    for key in ["start", "goal", "wall_length_mm"] {
        assert_eq!(temp.json("map info a.maz")[key], temp.json("map info b.wld")[key]);
    }
    assert_eq!(temp.json("map info c.MAZ")["wall_length_mm"], 4800.0);
    assert_eq!(temp.read("a.maz"), temp.read("c.MAZ"));
    assert!(temp.read("d.svg").starts_with("<svg"));
    temp.refuses("map convert in/world.wld in/world.wld", 1, &["exists"]);
    temp.refuses("map convert in/world.wld e.maz", 1, &["no grid"]);
    temp.refuses("map convert in/world.wld e.png", 2, &[".maz, .wld or .svg"]);
    assert_eq!(temp.read("in/world.wld"), WORLD);
}

#[test]
fn a_folder_s_run_repeats_after_the_folder_has_gone() {
    for task in ["goal", "walls"] {
        let temp = workspace();
        temp.write("in/README.md", ISLAND);
        let first = format!("evolve --robot micromouse --map in --task {task} {SHORT} --out first");
        let said = notes(&temp, &first);
        assert!(said.contains("skipped what is no map: README.md\n"), "{said}");
        assert_eq!(said.contains("island.txt: warning: the goal can't be reached"), task == "goal");
        std::fs::remove_dir_all(temp.path("in")).unwrap();

        assert!(!notes(&temp, "evolve first --out second").contains("is marked"));
        for file in ["experiment.toml", "summary.json"] {
            assert_eq!(temp.read(&format!("first/{file}")), temp.read(&format!("second/{file}")));
        }
        // What the folder keeps gives way to a change.
        temp.refuses("verify first --robot eyebot", 1, &["island.txt", "--cell-size"]);
        temp.refuses("run first --map world.wld --start 10,500", 1, &["10 mm from a wall"]);
    }
}

#[test]
fn a_broken_map_in_a_folder_is_an_error() {
    let temp = workspace();
    temp.write("in/broken.maz", "");
    temp.refuses("evolve --robot khepera --map in", 1, &["broken.maz", "empty"]);
}

#[test]
fn an_entry_takes_the_same_keys_as_the_flags() {
    let temp = workspace();
    let entry = "{ file = 'in/world.wld', start = [500, 500, 0], goal = [950, 0, 1200, 900] }";
    temp.write("mine.toml", format!("extends = 'wyns-1'\nmaps = [{entry}]"));
    temp.write("program", "Fwd");
    assert_eq!(temp.json("run program --experiment mine.toml")["moves"], 5);
    temp.write("mine.toml", "extends = 'wyns-1'\nmaps = [{ file = 'a', start = [1] }]");
    temp.refuses("evolve mine.toml", 1, &["mine.toml:2:", "X,Y"]);
}

#[test]
fn any_robot_follows_walls_in_generated_rooms() {
    let temp = workspace();
    for robot in ["eyebot", "micromouse", "khepera"] {
        let run = temp.json(&format!("evolve --robot {robot} --task walls {SHORT}"));
        assert_eq!(run["verification"]["on"], "rooms");
        assert!(run["verification"]["mean_coverage"].as_f64() > Some(0.05), "{run}");
    }
}

#[test]
fn the_point_robot_takes_only_rooms() {
    let temp = workspace();
    temp.write("program", "(MF)");
    assert_eq!(temp.json("run program --experiment ron --map in/small.room")["wall_tiles"], 14);
    temp.refuses("evolve ron --map in/world.wld", 1, &["EyeSim world", "--robot"]);
    temp.refuses("evolve ron --start 1,1", 1, &["point robot"]);
}

#[test]
fn an_unusable_name_is_traced_to_its_line() {
    let temp = TempWorkspace::default();
    let robot = temp.run("init eyebot");
    let line = robot.lines().position(|line| line.contains("\"Right\"")).unwrap() + 1;
    let place = format!("bot.toml:{line}:");
    for (name, cause) in [("left", "is taken"), ("While", "is taken"), ("a b", "can't be a name")] {
        temp.write("bot.toml", robot.replace("\"Right\"", &format!("{name:?}")));
        temp.refuses("evolve --robot bot.toml", 1, &[&place, "sensors.2.name", cause]);
    }
}

#[test]
fn a_robot_s_fault_is_never_laid_on_the_robot_that_it_replaces() {
    let temp = TempWorkspace::default();
    temp.write("bot.toml", "");
    temp.refuses("evolve --robot bot.toml", 1, &["bot.toml: ", "missing key"]);
    let lines = [
        "diameter = 100",
        "clearance = 10",
        "sensors = [{ name = 'Side', y = 80, range = 500 }]",
        "actions = [{ name = 'Go', distance = 50 }]",
    ];
    temp.write("bot.toml", lines.join("\r"));
    temp.refuses("evolve --robot bot.toml", 1, &["bot.toml:3:", "outside the body"]);
}
