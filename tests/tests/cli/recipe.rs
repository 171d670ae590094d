//! The default recipe's commands: seeding, simplifying, verifying and advice.

use thigmo_tests::TempWorkspace;

const FOLLOWER: &str = "(IfLess 176 Front
  (Progn2 Fwd (Progn2 (IfLess Left 208 Skip TurnL) (IfLess Left 128 TurnR (IfLess Left 166 Skip TurnL))))
  (Progn2 (While Front 233 TurnR) (Progn2 TurnR TurnR)))";

#[test]
fn the_small_presets_reach_their_marks() {
    let temp = TempWorkspace::default();
    let room = temp.json("evolve room --seed 1");
    assert_eq!(room["tiles"], 56);
    assert!(room["nodes"].as_u64().unwrap() <= 30);
    let corridor = temp.json("evolve corridor-90 --seed 1");
    assert!(corridor["verification"]["solved"].as_u64().unwrap() >= 990);
    assert!(corridor["episodes"].as_u64().unwrap() <= 45_000);
}

#[test]
fn the_winner_is_simplified_and_smaller_ones_are_listed() {
    let temp = TempWorkspace::default();
    let summary = temp.json("evolve wyns-5 --seed 1 --out run");
    let again = temp.json("simplify run");
    assert_eq!((&again["nodes"], &again["nodes_before"]), (&summary["nodes"], &summary["nodes"]));
    let smaller = summary["smaller"].as_array().unwrap();
    assert!(
        smaller.len() > 1
            && smaller.last().unwrap()["nodes"].as_u64().unwrap()
                < summary["nodes"].as_u64().unwrap()
    );
    for pair in smaller.windows(2) {
        assert!(
            ["nodes", "fitness"]
                .iter()
                .all(|key| pair[0][key].as_f64().unwrap() < pair[1][key].as_f64().unwrap())
        );
    }
}

#[test]
fn a_given_program_seeds_a_run_and_an_untyped_one_is_explained() {
    let temp = TempWorkspace::default();
    temp.write("mine", FOLLOWER);
    let short = "--seed 1 --set evolution.generations=2 --set evolution.populations=1";
    assert!(
        temp.json(&format!("evolve --from mine {short}"))["verification"]["solved"].as_u64()
            > Some(950)
    );
    temp.write("untyped", "(IfLess Fwd Low TurnL TurnR)");
    temp.refuses("evolve --from untyped", 1, &["untyped", "language.typed=false"]);
}

#[test]
fn the_default_controller_finds_a_wall_in_a_hall_and_keeps_to_it_in_a_wide_maze() {
    let temp = TempWorkspace::default();
    let summary = temp.json("evolve --seed 1 --out run");
    assert!(summary["nodes"].as_u64().unwrap() <= 40);
    assert!(summary["verification"]["solved"].as_u64().unwrap() >= 990);
    // Larger than any hall of training, so that no wall is in sight of the start.
    let rows = format!("|{}|\n", " ".repeat(31)).repeat(15);
    temp.write("hall.maz", format!("{}\n{rows}|{}_|\n", " _".repeat(16), "_ ".repeat(15)));
    let any_way = "--set verification.episodes=100 --set verification.variation.start_turn=180";
    let hall = format!("--experiment corridor --map hall.maz {any_way}");
    let solved = |call: &str| temp.json(&format!("verify {call}"))["solved"].as_u64().unwrap();
    assert!(solved(&format!("run {hall}")) >= 95);
    assert!(solved("run --on mazes --maps 100 --set verification.variation.width=[2,2]") >= 95);
    temp.write("plain", FOLLOWER);
    assert_eq!(solved(&format!("plain {hall}")), 0);
}

#[test]
fn the_opening_follows_from_the_robot_and_gives_way_to_what_it_would_hinder() {
    let temp = TempWorkspace::default();
    temp.write("mine", FOLLOWER);
    let short = "--seed 1 --set evolution.generations=1 --set evolution.populations=2 \
                 --set evolution.final_choice=false --set verification.episodes=4";
    let program = |changes: &str| {
        let summary = temp.json(&format!("evolve {short} {changes}"));
        summary["program"].as_str().unwrap().to_owned()
    };
    for (changes, opening) in [
        ("", "(IfLess 378 Left (IfLess Front Left TurnR Fwd) "),
        ("--set robot.sensors.Front.y=-20", "(IfLess 378 Right (IfLess Front Right TurnL Fwd) "),
        (
            r#"--set language.leave_out=["Left"]"#,
            "(IfLess 378 Right (IfLess Front Right TurnL Fwd) ",
        ),
        ("--set robot.sensors.Front.range=300", "(IfLess 378 Left (IfLess Front 270 TurnR Fwd) "),
        ("--map v1", "(IfLess 378 Left (IfLess Front Left TurnR Fwd) "),
        ("--robot khepera", "(IfLess 108 Left (IfLess FrontR Left TurnR Fwd) "),
    ] {
        assert!(program(changes).starts_with(opening), "{changes}: {}", program(changes));
    }
    for changes in [
        "--set language.opening=false",
        "--map v1 --only-maps",
        "--from mine",
        "--task walls",
        "--set conditions.turn=90",
        r#"--set robot.sensors.Left.angle=32 --set language.leave_out=["Front","Right"]"#,
        r#"--set language.leave_out=["Front"]"#,
    ] {
        assert!(!program(changes).starts_with("(IfLess 378"), "{changes}");
    }
    temp.refuses("evolve --set evolution.max_nodes=9", 2, &["written part", "14 nodes"]);
}

#[test]
fn only_the_cells_along_a_halls_walls_are_tiles_to_visit() {
    let temp = TempWorkspace::default();
    let search = "(IfLess 300 Left (IfLess Front Left TurnR Fwd)";
    temp.write("mine", format!("{search} (While -1 Left {FOLLOWER}))"));
    let toured = temp.json("verify mine --experiment corridor --task walls --on halls --maps 100");
    assert!(toured["solved"].as_u64().unwrap() >= 90, "{toured}");
}

#[test]
fn stress_gives_a_noiseless_robot_many_episodes_where_they_differ() {
    let temp = TempWorkspace::default();
    temp.write("mine", FOLLOWER);
    let table = temp.json("verify mine --experiment wyns-1 --map v1 --stress");
    for row in table["stress"].as_array().unwrap() {
        let varies = row["condition"].as_str().unwrap().contains(" up to ")
            || row["condition"] == "noise x 2, bias 5%";
        assert_eq!(row["episodes"], if varies { 200 } else { 1 }, "{row}");
    }
}

#[test]
fn each_named_failure_replays_as_one() {
    let temp = TempWorkspace::default();
    temp.write("mine", "(IfLess Front Med (IfLess Left Right TurnR TurnL) Fwd)");
    let verified = temp.json("verify mine --experiment wyns-5 --on mazes --maps 40");
    let failed: Vec<_> = verified["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|f| f["seed"].as_u64().unwrap())
        .collect();
    assert!((1..40).contains(&failed.len()));
    for seed in 0..40 {
        let solved =
            temp.json(&format!("run mine --experiment wyns-5 --on mazes --seed {seed}"))["solved"]
                .clone();
        assert_eq!(solved, !failed.contains(&seed));
    }
}

#[test]
fn stress_shows_what_a_narrow_corridor_costs() {
    let temp = TempWorkspace::default();
    temp.write("mine", FOLLOWER);
    let table = temp.json("verify mine --experiment corridor --maps 100 --stress");
    let collisions = |condition: &str| {
        let mut rows = table["stress"].as_array().unwrap().iter();
        rows.find(|row| row["condition"] == condition).unwrap()["mean_collisions"].as_f64().unwrap()
    };
    assert!(collisions("cells of 288 mm") > collisions("cells of 400 mm"));
    temp.write("turn", "(TL)");
    temp.refuses("verify turn --experiment ron --stress", 2, &["robots with a body"]);
}

#[test]
fn stress_names_the_fault_and_the_sensor_that_are_to_blame() {
    let temp = TempWorkspace::default();
    temp.write("mine", FOLLOWER);
    let verify = "verify mine --experiment corridor --maps 100 --stress";
    let blind = format!("{verify} --set robot.sensors.Left.dropouts=0.5");
    let blame = &temp.json(&blind)["blame"];
    let culprits = blame["culprits"].as_array().unwrap().iter();
    let names =
        std::collections::BTreeSet::from_iter(culprits.map(|it| it["fault"].as_str().unwrap()));
    assert_eq!(names, ["dropouts", "the errors of Left"].into(), "{blame}");
    assert!(temp.json(verify).get("blame").is_none());
}

#[test]
fn a_poor_run_says_so_and_what_to_try() {
    let output =
        TempWorkspace::default().output("evolve wyns-1 --seed 1 --set evolution.generations=1");
    let advice = String::from_utf8_lossy(&output.stderr);
    assert!(
        advice.contains("this controller is poor") && advice.contains("thigmo resume"),
        "{advice}"
    );
}

#[test]
fn each_kind_of_map_in_a_batch_is_trained_on_with_either_task() {
    let short = "--set evolution.generations=2 --set evolution.populations=1 --set evolution.play_offs=[] \
                 --set evolution.racing=[{share=1,batches=1}] --set evolution.final_choice=false \
                 --set verification.episodes=4";
    for task in ["goal", "walls"] {
        let history = |kind: &str| {
            let (temp, batch) =
                (TempWorkspace::default(), format!("training.batch={{rooms=1,{kind}=2}}"));
            let summary = temp
                .json(&format!("evolve --seed 1 --out run --task {task} --set {batch} {short}"));
            assert_eq!(summary["episodes"], 2 * 100 * 3);
            assert_eq!(summary["verification"]["mean_coverage"].is_number(), task == "walls");
            temp.read("run/generations.csv")
        };
        let histories = ["corridors", "depth_first", "prim", "halls", "hard"].map(history);
        assert_eq!(std::collections::BTreeSet::from_iter(&histories).len(), histories.len());
    }
}
