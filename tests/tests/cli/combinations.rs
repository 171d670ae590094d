//! Where features meet, no option is dropped and no result is mislabelled.

use thigmo_tests::TempWorkspace;

const SHORT: &str = "--set evolution.generations=2";

#[test]
fn a_run_folder_may_have_the_name_of_a_built_in_room() {
    let temp = TempWorkspace::default();
    let first = temp.json(&format!("evolve ron --seed 1 {SHORT} --out ron"));
    assert_eq!(temp.json(&format!("evolve ron --seed 1 {SHORT}"))["program"], first["program"]);
    temp.refuses("verify ron --on mazes", 2, &["only in rooms"]);
    temp.refuses("run ron --on corridors", 2, &["only in rooms"]);
}

#[test]
fn an_export_is_verified_on_the_map_as_it_was_asked_for() {
    let temp = TempWorkspace::default();
    temp.run(&format!("evolve wyns-5 --seed 1 --map 1a {SHORT} --out run"));
    let exported = temp.json("export run --to c --cell-size 200")["verification"].clone();
    let figures =
        |of: serde_json::Value| ["solved", "mean_moves", "mean_bumps"].map(|key| of[key].clone());
    assert_eq!(figures(exported.clone()), figures(temp.json("verify run --cell-size 200")));
    assert_ne!(figures(exported), figures(temp.json("verify run")));
}

#[test]
fn a_study_keeps_every_setting_and_seed() {
    let temp = TempWorkspace::default();
    let study = format!("study wyns-5 {SHORT} --vary robot=eyebot,khepera --out study");
    temp.run(&format!("{study} --set robot.clearance=5 --seeds 2"));
    for variant in temp.path("study/runs").read_dir().unwrap() {
        let settings = std::fs::read_to_string(variant.unwrap().path().join("experiment.toml"));
        assert!(settings.unwrap().contains("clearance = 5.0"));
    }
    let later = temp.output(&format!("{study} --set robot.clearance=5 --seeds 2 --first-seed 3"));
    assert!(String::from_utf8_lossy(&later.stderr).contains("seeds 1 to 2"));
    temp.refuses("study wyns-5 --seeds 1 --map 1a --vary maps=[\"2a\"],[\"3a\"]", 2, &["--map"]);
}

#[test]
fn a_disc_robot_in_the_room_follows_its_walls() {
    let temp = TempWorkspace::default();
    temp.run(&format!("evolve ron --robot eyebot --seed 1 {SHORT} --out run"));
    assert_eq!(temp.json("run run")["wall_tiles"], 56);
}

#[test]
fn a_run_can_start_from_a_program_that_is_deeper_than_it_would_breed() {
    let temp = TempWorkspace::default();
    temp.write("deep", format!("{}Fwd{}", "(Progn2 Fwd ".repeat(20), ")".repeat(20)));
    temp.run(&format!("evolve wyns-5 --seed 1 --from deep {SHORT} --out run"));
    assert!(temp.read("run/experiment.toml").contains("max_depth = 21"));
}

#[test]
fn a_maze_with_one_wall_is_refused_in_any_format() {
    let temp = TempWorkspace::default();
    temp.write("one.num", "0 0 00 0 0 1");
    temp.refuses("map info one.num --task walls", 1, &["fewer than two walls"]);
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    let temp = TempWorkspace::default();
    temp.refuses("evolve --map v1 --task walls --goal 100,100", 2, &["--goal", "--task goal"]);
    temp.refuses("map info ron --task walls --goal 100,100", 2, &["--goal"]);
    temp.refuses(
        "evolve ron --set training.schedule=[{share=1,cases=['hall']}]",
        2,
        &["`hall`", "ron"],
    );
    temp.refuses("map generate room --side 4", 2, &["--side", "mazes"]);
    temp.refuses("map generate room --cell-size 400", 2, &["--cell-size"]);
    temp.refuses("map generate maze --category 2", 2, &["--category", "corridors"]);
}
