//! A user's maps add to the default's training, and floor plans are part of it.

use serde_json::json;

use crate::map_files::with_cases;

const SHORT: &str = "--seed 1 --set evolution.generations=2 --set evolution.populations=1 \
                     --set evolution.play_offs=[] --set evolution.racing=[{share=1,batches=1}] \
                     --set evolution.final_choice=false --set verification.episodes=8";

#[test]
fn one_maze_makes_a_controller_for_that_maze_and_for_others() {
    let run = with_cases().json("evolve --map one-maze.maz --seed 1");
    assert_eq!(run["also"][0]["on"], "mazes");
    for figure in [&run["verification"], &run["unseen"], &run["also"][0]] {
        assert!(figure["solved"].as_u64() >= Some(990), "{figure}");
    }
    assert!(run["verification"]["mean_collisions"].as_f64() < Some(0.1), "{run}");
}

#[test]
fn one_flag_trains_on_the_user_s_maps_alone() {
    let temp = with_cases();
    let evolve = |flags| temp.json(&format!("evolve {SHORT} {flags}"));
    let [plain, beside, alone] =
        ["", "--map one-maze.maz", "--map one-maze.maz --only-maps"].map(evolve);
    let cases = [&plain, &beside, &alone].map(|run| run["episodes"].as_u64().unwrap() / 200);
    assert_eq!(cases, [8, 10, 8]);
    let has_opening =
        |run: &serde_json::Value| run["program"].as_str().unwrap().starts_with("(IfLess 378 Left");
    assert!(has_opening(&beside) && !has_opening(&alone));
    temp.refuses("evolve --only-maps", 2, &["--only-maps", "none is given"]);
}

#[test]
fn a_stuck_episode_ends_early_and_names_the_sensor_that_would_help() {
    let temp = with_cases();
    temp.write("blind", "Fwd");
    let verify = "verify blind --robot eyebot --map hall.yaml --maps 20";
    let [early, late] =
        ["", "--set fitness.give_up=false"].map(|set| temp.json(&format!("{verify} {set}")));
    assert!(
        early["mean_moves"].as_f64() < Some(600.0) && late["mean_moves"].as_f64() > Some(6000.0)
    );
    let failed = 20 - late["solved"].as_u64().unwrap() as usize;
    let causes = |verified: &serde_json::Value| {
        let failures = verified["failures"].as_array().unwrap();
        Vec::from_iter(failures.iter().map(|failure| failure["cause"].clone()))
    };
    assert_eq!((causes(&early), causes(&late)), (vec![json!("stuck"); failed], causes(&early)));
    assert!(temp.run(verify).contains("\"lidar\""));
    assert!(!temp.run(&verify.replace("eyebot", "turtlebot3")).contains("\"lidar\""));
    assert!(!temp.run(&verify.replace("hall.yaml", "one-maze.maz")).contains("\"lidar\""));
}

#[test]
fn a_robot_with_a_lidar_trains_and_is_verified_on_plans() {
    let temp = with_cases();
    let run = temp.json(&format!("evolve --robot turtlebot3 --drive steps {SHORT} --out run"));
    assert_eq!(run["also"].as_array().unwrap().last().unwrap()["on"], "plans");
    assert_eq!(temp.json("resume run --generations 1")["generations"], 3);
    assert_eq!(temp.json("verify run --on plans --maps 4")["on"], "plans");
    temp.refuses("evolve --set training.batch.plans=1", 2, &["lidar"]);
    temp.refuses("verify run --task walls --on plans", 2, &["--on"]);
}

#[test]
fn a_smooth_run_adds_floor_plans_and_the_user_s_maps_to_its_own() {
    let temp = with_cases();
    let cases = |flags: &str| {
        let run = temp.json(&format!("evolve {SHORT} --set evolution.refinement=false {flags}"));
        run["episodes"].as_u64().unwrap() / 100
    };
    // The newer robots drive smoothly unless told, and a proximity sensor can't see a speck.
    let flags = ["--robot epuck", "--robot epuck --map one-maze.maz", "--robot turtlebot3"];
    assert_eq!(flags.map(cases), [8, 9, 10]);
}

#[test]
fn a_program_s_words_decide_how_its_robot_drives() {
    let temp = with_cases();
    temp.write("steps", "TurnL");
    temp.write("still", "(Drive 0 0)");
    for robot in ["eyebot", "turtlebot3"] {
        let verify = |program| temp.json(&format!("verify {program} --robot {robot} --maps 2"));
        assert!(verify("steps")["mean_steering"].is_null());
        assert_eq!(verify("still")["mean_steering"], 0.0);
    }
    temp.refuses("verify steps --robot turtlebot3 --drive smooth", 1, &["TurnL"]);
    temp.write("ahead", "(Drive 100 0)");
    let failures = temp.json("verify ahead --robot eyebot --maps 30")["failures"].clone();
    assert!(
        failures.as_array().unwrap().iter().all(|it| it["cause"] != "turned-back"),
        "{failures}"
    );
}
