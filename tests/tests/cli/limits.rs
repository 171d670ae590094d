//! Numbers that make no sense, and input past the limits of `docs/limits.md`.

use thigmo_tests::TempWorkspace;
use toml::Value;

/// Sets every optional number, so that the run's `experiment.toml` has them all.
const EVERY_NUMBER: &str = r#"
extends = "corridor"
maps = [{ file = "my.maz", limit = 50, start = [180, 180, 90], goal = [900, 180], cell_size = 360, wall_thickness = 2 }]
conditions = { turn = 15 }
fitness = { limit = 50, tile_size = 360 }
verification = { episodes = 2 }
training = { schedule = [{ share = 1, cases = ["my.maz"] }] }
evolution = { population = 6, populations = 2, generations = 2, target_cost = 0.001, final_choice = { batches = 1 } }
"#;
/// Sets the numbers that those don't have.
const EVERY_SMOOTH_NUMBER: &str = r#"
drive = "smooth"
[robot]
body = { length = 120, width = 110, axle = 60 }
clearance = 10
wheels = { base = 100, top_speed = 300, tick = 40 }
timing = { speed = 100, turn_rate = 90, pause = 10 }
sensors = [
  { name = "Front", kind = "sonar", range = 900, beam = 30, echo_limit = 40, dropouts = 0.1, period = 40 },
  { name = "Left", kind = "lidar", angle = 90, beam = 40, min_range = 30, range = 900 },
]
[fitness]
limit = 20
clearance_cost = 1
steering_cost = 0.1
give_up = { moves = 5, per_tile = 1 }
weights = { time = 0.1, contacts = 0.1, clearance = 0.1 }
[training]
batch = { prim = 1, halls = 1 }
any_heading = 0.5
halls_after = 0.5
variation = { mismatch = 0.1, sag = 0.1, dropouts = [1, 2], echo_limit = [20, 40], flawless_sensor = 0 }
[evolution]
population = 4
populations = 2
generations = 2
max_nodes = 30
operators = { jitter = 1, blend = 1 }
stall = { generations = 5, tolerance = 0.1 }
migration = { every = 1, migrants = 1 }
play_offs = [{ at = 1, keep = 1, batches = 1 }]
refinement = { pruning = {}, tuning = { samples = 4, generations = 1 } }
[verification]
episodes = 2
"#;
const MAZE: &str = " _____\n|  _  |\n|S|___|\n";

/// The dotted key of every number under `value`.
fn numbers(key: &str, value: &Value) -> Vec<String> {
    let under = |(part, value): (String, &Value)| numbers(&format!("{key}.{part}"), value);
    match value {
        Value::Integer(_) | Value::Float(_) => vec![key[1..].into()],
        Value::Table(table) => table.iter().map(|(k, v)| (k.clone(), v)).flat_map(under).collect(),
        Value::Array(items) => (0..).map(|n| n.to_string()).zip(items).flat_map(under).collect(),
        _ => Vec::new(),
    }
}

/// The last name in `key`, as `width` in `variation.width.0`.
fn name(key: &str) -> &str {
    key.rsplit('.').find(|part| part.parse::<u32>().is_err()).unwrap()
}

/// The numbers of the run folder `first`, which it makes from `experiment`.
fn first_run(temp: &TempWorkspace, experiment: &str) -> Vec<String> {
    temp.write("all.toml", experiment);
    temp.run("evolve all.toml --seed 1 --out first");
    numbers("", &Value::Table(temp.read("first/experiment.toml").parse().unwrap()))
}

#[test]
fn every_numeric_setting_refuses_nonsense_by_name_and_survives_zero() {
    let temp = TempWorkspace::default();
    temp.write("my.maz", MAZE);
    let mut keys = first_run(&temp, EVERY_NUMBER);
    // `placed` is written by the run, and the other sensors and actions are like the first.
    let is_repeat = |key: &str| {
        key.starts_with("robot.") && [".1.", ".2.", ".3."].iter().any(|n| key.contains(n))
    };
    keys.retain(|key| !key.contains(".placed.") && !is_repeat(key));
    assert!(keys.len() > 90, "{keys:?}");
    try_nonsense(&temp, &keys);
}

#[test]
fn so_does_every_number_of_a_smooth_robot_with_a_body_and_cones() {
    let temp = TempWorkspace::default();
    let keys = first_run(&temp, EVERY_SMOOTH_NUMBER);
    assert!(keys.len() > 80, "{keys:?}");
    try_nonsense(&temp, &keys);
}

fn try_nonsense(temp: &TempWorkspace, keys: &[String]) {
    let mut faults = Vec::new();
    for key in keys {
        let signed =
            ["x", "y", "angle", "distance", "start", "goal", "target_cost"].contains(&name(key));
        for value in ["nan", "inf", "-inf", "-1", "0"] {
            let output = temp.output(&format!("evolve first --threads 1 --set {key}={value}"));
            let echo = format!("--set {key}={value}");
            let message = String::from_utf8_lossy(&output.stderr).replace(&echo, "");
            let may_run = value == "0" || value == "-1" && signed;
            let is_right = match output.status.code() {
                Some(0) => may_run,
                Some(1 | 2) => may_run || message.contains(name(key)),
                _ => false,
            };
            faults.extend(
                (!is_right).then(|| format!("{key}={value}: {}, {message}", output.status)),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_numeric_flag_refuses_nonsense_by_name() {
    let temp = TempWorkspace::default();
    temp.write("my.maz", MAZE);
    temp.write("program", "Fwd");
    let program = |command| format!("{command} program --experiment wyns-1");
    // Those after the semicolon take zero.
    for (command, flags) in [
        ("evolve", "threads; seed"),
        ("resume run", "generations;"),
        (&program("run"), "; seed"),
        (&program("verify"), "maps; seed"),
        (&program("export --to c"), "max-actions;"),
        ("study ron", "seeds;"),
        ("study ron --seeds 1", "slurm shard; first-seed"),
        ("map info my.maz", "cell-size; wall-thickness"),
        ("map generate maze", "count category side cell-size; seed"),
    ] {
        let (positive, unsigned) = flags.split_once(';').unwrap();
        for flag in positive.split_whitespace().chain(unsigned.split_whitespace()) {
            let zero = positive.split(' ').any(|known| known == flag).then_some("0");
            for value in ["nan", "inf", "-inf", "-1"].into_iter().chain(zero) {
                let value = if flag == "shard" { format!("{value}/2") } else { value.into() };
                temp.refuses(&format!("{command} --{flag}={value}"), 2, &[&format!("--{flag}")]);
            }
        }
    }
    for flag in ["--start", "--goal"] {
        for value in ["nan,1", "1,inf", "-inf,1"] {
            temp.refuses(&format!("map info my.maz {flag}={value}"), 2, &[flag]);
        }
    }
}

#[test]
fn settings_that_together_would_exhaust_memory_are_refused() {
    let temp = TempWorkspace::default();
    for (preset, changes, cause) in [
        ("ron", "evolution.population=1000001", "1000000"),
        ("corridor", "evolution.population=100000", "evolution.populations"),
        ("ron", "evolution.population=100000 evolution.first_trees.depth=[12,12]", "nodes"),
        (
            "ron",
            "evolution.population=100000 evolution.new_subtrees={method='full',depth=[12,12]}",
            "nodes",
        ),
        ("corridor", "training.batch.prim=900 evolution.racing.1.batches=1000", "cases at once"),
        (
            "corridor",
            "training.batch.prim=200 evolution.final_choice.batches=1000",
            "cases at once",
        ),
        ("corridor", "training.batch.prim=200 evolution.play_offs.0.batches=1000", "cases at once"),
        ("rooms", "training.batch.rooms=1000", "cases at once"),
        ("corridor", "evolution.population=50000 training.batch.prim=200", "episodes at once"),
    ] {
        let output =
            temp.output(&format!("evolve {preset} --set {}", changes.replace(' ', " --set ")));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{changes}: {message}"
        );
    }
    assert!(!temp.path("runs").exists());

    temp.write("program", "(MF)");
    temp.write("huge.toml", "extends = 'ron'\nevolution.population = 1000000");
    temp.run("run program --experiment huge.toml");
}

#[test]
fn lists_of_settings_have_an_end() {
    let temp = TempWorkspace::default();
    for (key, item, count, cause) in [
        ("evolution.play_offs", "{ at = 1, keep = 1, batches = 1 },", 1001, "1000"),
        ("fitness.objectives", "'size',", 2, "only once"),
    ] {
        temp.write("long.toml", format!("extends = 'ron'\n{key} = [{}]", item.repeat(count)));
        temp.refuses("evolve long.toml", 1, &[key, cause]);
    }
}

#[test]
fn files_past_a_limit_are_refused_with_that_limit() {
    let temp = TempWorkspace::default();
    let wide = (0..16).fold("Fwd".into(), |tree: String, _| format!("(Progn2 {tree} {tree})"));
    let (run, info) = ("run file --experiment corridor", "map info file");
    for (call, text, limit) in [
        (run, " ".repeat((32 << 20) + 1), "32 MB"),
        (run, "(Progn2 Fwd ".repeat(100_000), "255"),
        (run, wide, "65535"),
        ("evolve file", format!("a = [{}]", "1,".repeat(1_500_000)), "3000000"),
        ("evolve file", format!("a = {}", "[".repeat(100_000)), "recursion"),
        ("evolve file", "extends = 'file'".into(), "`extends`"),
        (info, "0 0 1 1 1 1\n2000 2000 1 1 1 1".into(), "4000000"),
        (info, "0 0 500001 0".into(), "500000 mm"),
        (info, "0 0 1 1\n".repeat(500_010), "500000 walls"),
        (info, "S.\n".to_owned() + &"..\n".repeat(64), "64"),
    ] {
        temp.write("file", text);
        temp.refuses(call, 1, &["file", limit]);
    }
}

#[test]
fn the_deepest_program_passes_through_every_command() {
    let temp = TempWorkspace::default();
    let nest = |rest, level| format!("(IfLess Left {} (Progn2 TurnL {rest}) Fwd)", 100 + level);
    temp.write("program", (0..127).fold("Fwd".into(), nest));
    for command in ["run --html page.html", "verify --maps 2", "simplify"] {
        temp.run(&format!("{command} program --experiment corridor"));
    }
    for format in ["c", "arduino", "rust", "python", "dot"] {
        let output = temp.output(&format!("export program --experiment corridor --to {format}"));
        // Python can't indent so deep.
        assert_eq!(output.status.code(), Some((format == "python").into()), "{format}: {output:?}");
    }
}
