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
    let run = temp.json(&format!("evolve --robot turtlebot3 {SHORT} --out run"));
    assert_eq!(run["also"].as_array().unwrap().last().unwrap()["on"], "plans");
    assert_eq!(temp.json("resume run --generations 1")["generations"], 3);
    assert_eq!(temp.json("verify run --on plans --maps 4")["on"], "plans");
    temp.refuses("evolve --set training.batch.plans=1", 2, &["lidar"]);
    temp.refuses("verify run --task walls --on plans", 2, &["--on"]);
}
