//! No figure misleads: unseen ones stand beside trained ones, and failures have their causes.

use std::fs;

use serde_json::Value;
use thigmo_tests::{TempWorkspace, root};

const SHORT: &str = "--set evolution.generations=3 --set evolution.populations=2 \
                     --set evolution.final_choice=false --set verification.episodes=30";
const FOLLOWER: &str = "follower.sexpr --experiment corridor";

fn with_cases() -> TempWorkspace {
    let temp = TempWorkspace::default();
    for folder in ["tests/cases/scores", "environments/mazes"] {
        for file in fs::read_dir(root().join(folder)).unwrap().map(Result::unwrap) {
            temp.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    temp
}

fn keys(value: &Value) -> Vec<&String> {
    value.as_object().unwrap().keys().collect()
}

#[test]
fn a_figure_of_training_maps_has_an_unseen_one_beside_it_everywhere() {
    let temp = with_cases();
    let on = "--map maze-1-1.maz --set verification.on=mazes";
    let run = temp.json(&format!("evolve --seed 1 --out run {on} {SHORT}"));
    let (trained, unseen) = (&run["verification"], &run["unseen"]);
    assert_eq!((&trained["maps"], &unseen["on"]), (&"trained-on".into(), &"mazes".into()));
    assert_eq!(keys(trained), keys(unseen));
    assert_eq!(&temp.json("verify run")["unseen"], unseen);
    assert_eq!(&temp.json("export run --to c")["unseen"], unseen);
    let headline = format!("Solved {} of 30 unseen mazes", unseen["solved"]);
    let source = temp.run("export run --to c");
    assert!(source.find(&headline).unwrap() < source.find("seen in training").unwrap());
    assert!(temp.read("run/report.html").contains("of unseen mazes solved"));

    // The same walls under another name were still trained on.
    temp.write("copy.maz", temp.read("maze-1-1.maz"));
    assert!(temp.json("verify run --map copy.maz")["unseen"].is_object());
    let other = temp.json("verify run --map maze-1-2.maz");
    assert!(other["maps"] == "given" && other["unseen"].is_null());

    let study = temp.json(&format!("study corridor --seeds 1 --out study {on} {SHORT}"));
    let share = |figure: &Value| figure["solved"].as_f64().unwrap() / 30.0;
    assert_eq!(study["variants"][0]["score"]["median"], share(unseen));
    assert_eq!(study["variants"][0]["other_scores"]["trained"]["median"], share(trained));
    assert!(temp.read("study/runs.csv").lines().next().unwrap().contains(",score_trained"));
}

#[test]
fn a_corridor_of_the_schedule_counts_as_trained_on() {
    let temp = with_cases();
    let maps = |map| temp.json(&format!("verify follower.sexpr --experiment wyns-5 --map {map}"));
    assert_eq!((&maps("1b")["maps"], &maps("v1")["maps"]), (&"trained-on".into(), &"given".into()));
}

#[test]
fn held_out_maps_give_the_unseen_figure_and_never_train() {
    let temp = with_cases();
    for map in ["maze-1-1.maz", "maze-1-2.maz"] {
        temp.write(&format!("all/{map}"), temp.read(map));
    }
    let run =
        temp.json(&format!("evolve --seed 1 --out run --map all --hold-out maze-1-2.maz {SHORT}"));
    assert_eq!(run["unseen"]["maps"], "held-out");
    let alone = format!("evolve --seed 1 --map maze-1-1.maz {SHORT}");
    assert_eq!(temp.json(&alone)["program"], run["program"]);
    fs::remove_file(temp.path("maze-1-2.maz")).unwrap();
    assert_eq!(temp.json("verify run")["unseen"], run["unseen"]);
    let trained = r#"verify run --set verification.maps=["maze-1-1.maz"]"#;
    temp.refuses(trained, 2, &["maze-1-1.maz", "was trained on"]);
}

#[test]
fn the_default_verifies_on_mazes_too() {
    let temp = with_cases();
    let verified = temp.json(&format!("verify {FOLLOWER} --set verification.episodes=50"));
    assert_eq!(
        (&verified["on"], &verified["also"][0]["on"]),
        (&"corridors".into(), &"mazes".into())
    );
    let short = format!("evolve corridor --seed 1 {SHORT} --set evolution.generations=1");
    assert!(temp.run(&short).contains("unseen mazes"));
}

#[test]
fn a_robot_that_is_pinned_is_said_to_be_stuck_and_where() {
    let (temp, route) = (with_cases(), "--start 300,900,0 --goal 1750,950 --maps 50");
    assert_eq!(temp.json(&format!("verify {FOLLOWER} --map no-speck.yaml {route}"))["solved"], 50);
    let call = format!("verify {FOLLOWER} --map speck.yaml {route}");
    let verified = temp.json(&call);
    assert_eq!(
        (&verified["episodes"], &verified["failures"][0]["cause"]),
        (&50.into(), &"stuck".into())
    );
    let (at, seed) = (&verified["failures"][0]["at"], &verified["failures"][0]["seed"]);
    let words = format!("Stuck near ({}, {})", at[0].as_f64().unwrap(), at[1].as_f64().unwrap());
    assert!(temp.run(&call).contains(&words));
    let replay =
        format!("run {FOLLOWER} --map speck.yaml --start 300,900,0 --goal 1750,950 --seed {seed}");
    assert!(temp.run(&replay).contains(&words));
}

#[test]
fn the_move_limit_follows_the_size_of_a_turn() {
    let verified = with_cases().json("verify fine-turns.sexpr --robot fine-turns.toml --maps 200");
    assert_eq!(verified["solved"], 200);
}

#[test]
fn a_slip_in_the_robot_s_turns_is_named_before_the_run() {
    let temp = with_cases();
    for (robot, cause) in
        [("no-turn", "can't turn"), ("radians", "radians"), ("same-turns", "both turn by")]
    {
        temp.refuses(&format!("evolve --robot {robot}.toml --out run"), 1, &[cause]);
        temp.refuses(
            &format!("study corridor --seeds 1 --robot {robot}.toml --out run"),
            1,
            &[cause],
        );
        assert!(!temp.path("run").exists());
    }
}

#[test]
fn advice_never_offers_a_seed_where_none_would_help() {
    let temp = with_cases();
    for (change, cause) in [
        ("--set evolution.max_nodes=14", "max_nodes"),
        (r#"--set language.leave_out=["Front","Left","Right"]"#, "any sensor"),
    ] {
        let advice = temp.notes(&format!("evolve --seed 1 {SHORT} {change}"));
        assert!(advice.contains(cause) && advice.contains("poor"), "{advice}");
        assert!(!advice.contains("--seed"), "{advice}");
    }
}

#[test]
fn a_study_states_its_rule_and_what_its_nodes_are() {
    let text = with_cases().run("study ron --seeds 2 --set evolution.generations=2");
    assert!(text.contains("every wall tile of the room that it trained in"), "{text}");
    assert!(text.contains("after simplifying"), "{text}");
}

#[test]
fn stress_changes_the_width_only_of_maps_with_cells() {
    let temp = with_cases();
    let has_widths = |maps: &str| {
        let table = temp.run(&format!("verify {FOLLOWER} --stress --maps 4 {maps}"));
        table.contains("cells of") || table.contains("widths")
    };
    assert!(
        has_widths("--on mazes") && !has_widths("--on rooms") && !has_widths("--map speck.yaml")
    );
}
