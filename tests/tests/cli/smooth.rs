//! Smooth driving: how it is chosen, and every command on its runs.

use thigmo_tests::TempWorkspace;

const SMALL: &str = "--seed 1 --set evolution.population=12 --set evolution.populations=2 \
    --set evolution.generations=4 --set evolution.play_offs=[{at=0.5,keep=1,batches=1}] \
    --set evolution.refinement={pruning={},tuning={samples=4,generations=2}} \
    --set evolution.final_choice={finalists=2,batches=1} --set verification.episodes=10";

const WHEELED: &str = r#"
diameter = 120
clearance = 25
cell_size = 250
wheels = { base = 100, top_speed = 400 }
sensors = [
  { name = "Front", kind = "tof", x = 50, range = 1000, noise = 0.02 },
  { name = "Left", x = 25, y = 40, angle = 90, range = 1000, noise = 0.02 },
]
"#;
const ACTIONS: &str = r#"actions = [
  { name = "Fwd", distance = 70 }, { name = "TurnL", angle = 15 }, { name = "TurnR", angle = -15 },
]
"#;
/// For the EyeBot.
const FOLLOWER: &str = "(Blend Front 181 181 (Drive 0 -100)
    (Blend (Ahead Left 78) 97 203 (Drive 100 -31) (Drive 100 38)))";

#[test]
fn the_robot_chooses_the_drive_unless_the_flag_does() {
    let temp = TempWorkspace::default();
    temp.write("wheels.toml", WHEELED);
    temp.write("both.toml", format!("{WHEELED}{ACTIONS}"));
    temp.write("keen.toml", format!("{WHEELED}{ACTIONS}prefers = 'smooth'"));
    for (arguments, preset) in [
        ("", "corridor"),
        ("--drive smooth", "smooth"),
        ("--robot wheels.toml", "smooth"),
        ("--robot both.toml", "corridor"),
        ("--robot keen.toml", "smooth"),
        ("--set robot=keen.toml", "smooth"),
        ("--robot keen.toml --drive steps", "corridor"),
        ("corridor --robot keen.toml", "corridor"),
    ] {
        let summary = temp.json(&format!("evolve {arguments} {SMALL}"));
        assert_eq!(summary["experiment"], preset, "{arguments}");
        assert_eq!(summary["program"].as_str().unwrap().contains("(Drive"), preset == "smooth");
    }
}

#[test]
fn a_drive_that_cannot_be_had_is_refused_with_the_reason() {
    let temp = TempWorkspace::default();
    let wheelless = WHEELED.replace("wheels =", "# wheels =");
    temp.write("wheels.toml", WHEELED);
    temp.write("legs.toml", format!("{wheelless}{ACTIONS}"));
    temp.write("none.toml", wheelless);
    temp.write("sideless.toml", WHEELED.replace("angle = 90", "angle = 0"));
    temp.refuses("evolve --robot wheels.toml --drive steps", 1, &["only `wheels`"]);
    temp.refuses("evolve --robot legs.toml --drive smooth", 1, &["it takes `wheels`"]);
    temp.refuses("evolve --robot none.toml", 1, &["`actions`", "`wheels`"]);
    temp.refuses("evolve pd --robot sideless.toml", 1, &["looks to a side"]);
    temp.refuses("evolve ron --drive smooth", 2, &["--drive", "`ron`"]);
    temp.refuses("evolve smooth --set language.loops=true", 2, &["driving by steps"]);
    temp.refuses("evolve --set fitness.steering_cost=1", 2, &["smooth driving"]);
    temp.refuses("evolve smooth --set language.leave_out=['Blend']", 2, &["without `Blend`"]);
}

#[test]
fn a_run_is_the_same_on_any_threads_across_a_resume_and_in_a_study() {
    let temp = TempWorkspace::default();
    let more = "--set evolution.extra_generations=2";
    let whole = temp.json(&format!("evolve smooth {SMALL} {more} --threads 3 --out whole"));
    temp.run(&format!("evolve smooth {SMALL} --threads 1 --out parts"));
    temp.run("resume parts --generations 2");
    assert_eq!(temp.read("parts/generations.csv"), temp.read("whole/generations.csv"));
    assert_eq!(temp.read("parts/best-6.sexpr"), temp.read("whole/best.sexpr"));
    assert!(temp.read("whole/report.html").contains("left wheel %"));

    let small = SMALL.replace("--seed", "--seeds 1 --first-seed");
    temp.run(&format!("study smooth pd {small} {more} --out study"));
    let runs = temp.read("study/runs.csv");
    assert!(runs.contains(whole["program"].as_str().unwrap()) && runs.contains("(Ahead Left"));
}

#[test]
fn a_written_follower_is_run_verified_stressed_and_simplified() {
    let temp = TempWorkspace::default();
    temp.write("p", FOLLOWER);
    let verified = temp.json("verify p --drive smooth --maps 20 --stress");
    assert!(verified["untouched"].as_u64() >= Some(19));
    assert!(verified["mean_steering"].as_f64().unwrap() > 0.0);
    let stress = verified["stress"].as_array().unwrap();
    assert!(stress.iter().any(|row| row["mean_seconds"] != verified["mean_seconds"]));

    let episode =
        temp.json("run p --drive smooth --trace t.csv --svg t.svg --animate --html t.html");
    let ticks = episode["moves"].as_f64().unwrap();
    assert!((episode["seconds"].as_f64().unwrap() - 0.05 * ticks).abs() < 0.001);
    assert_eq!(temp.read("t.csv").lines().count(), ticks as usize + 2);

    temp.write("ram", "(Blend Front 900 950 (Drive 150 0) (Drive 0 0))");
    assert!(temp.run("simplify ram --drive smooth").trim().ends_with("\n(Drive 100 0)"));
    assert_eq!(temp.json("run ram --drive smooth")["cause"], "stuck");
}

#[test]
fn advice_on_a_poor_smooth_run_speaks_of_no_steps() {
    let temp = TempWorkspace::default();
    temp.write("p", FOLLOWER);
    temp.write("spin", "(Drive 0 50)");
    let only = "--seed 1 --set evolution.population=1 --set evolution.populations=1 \
        --set evolution.elites=0 --set evolution.generations=1 --set evolution.refinement=false \
        --set evolution.play_offs=[] --set evolution.final_choice=false --set verification.episodes=20";
    for (start, remedy) in [("spin", "`top_speed`"), ("p --set fitness.limit=100", "more ticks")] {
        let advice = temp.notes(&format!("evolve smooth --from {start} {only}"));
        assert!(advice.contains("is poor") && advice.contains(remedy), "{advice}");
        assert!(!advice.contains("moves"), "{advice}");
    }
}

#[test]
fn it_evolves_for_any_body_sensor_map_and_task() {
    let temp = TempWorkspace::default();
    temp.run("map generate maze --side 3 --cell-size 700 --count 2 --out mazes");
    for arguments in [
        "--robot car",
        "--robot create",
        "--robot turtlebot3 --map mazes",
        "--robot micromouse --task walls",
    ] {
        let summary = temp.json(&format!("evolve --drive smooth {arguments} {SMALL}"));
        assert!(summary["verification"]["mean_steering"].is_f64(), "{arguments}");
        let has_tiles = summary["verification"]["mean_coverage"].is_f64();
        assert_eq!(has_tiles, arguments.contains("walls"));
    }
}
