//! Known programs give their known results.

use thigmo_tests::{TempWorkspace, root};

fn workspace_with(program: &str) -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.write(
        "program",
        std::fs::read(root().join(format!("environments/programs/{program}.sexpr"))).unwrap(),
    );
    temp
}

#[test]
fn rons_five_programs_score_as_published() {
    for (generation, tiles) in [(0, 24), (4, 37), (5, 49), (22, 55), (26, 56)] {
        let temp = workspace_with(&format!("ron-generation-{generation}"));
        assert_eq!(temp.json("run program --experiment ron")["tiles"], tiles);
    }
}

#[test]
fn the_point_robot_is_known_in_any_letter_case() {
    let temp = workspace_with("ron-generation-4");
    assert_eq!(temp.json("run program --experiment ron --robot POINT")["tiles"], 37);
    temp.refuses("map info ron --robot POINT", 2, &["disc robot"]);
}

#[test]
fn both_corridor_fixtures_solve_every_corridor_without_a_collision() {
    for program in ["open-side", "left-wall"] {
        let verified =
            workspace_with(program).json("verify program --experiment wyns-1 --maps 1000");
        assert_eq!(
            (&verified["solved"], &verified["mean_collisions"]),
            (&1000.into(), &0.0.into())
        );
        assert!((140.0..149.0).contains(&verified["mean_moves"].as_f64().unwrap()), "{verified}");
    }
}

#[test]
fn the_paper_s_presets_count_a_collision_once_and_can_stall() {
    let temp = TempWorkspace::default();
    temp.write("program", "Fwd");
    let run = |rest: &str| {
        let end = temp.json(&format!("run program --map 5a --set fitness.limit=500 {rest}"));
        ["moves", "bumps", "collisions"].map(|key| end[key].as_u64().unwrap())
    };
    let [_, bumps, _] = run("--experiment wyns-1");
    assert_eq!(run("--experiment wyns-1"), [500, bumps, 1]);
    assert_eq!(run("--experiment wyns-1 --set fitness.collisions_once=false"), [500, bumps, bumps]);
    assert_eq!(run("--experiment corridor-90"), [500, bumps, bumps]);
    assert_eq!(run("--experiment wyns-1 --set fitness.stalls=true"), [501 - bumps, 1, 0]);
}
