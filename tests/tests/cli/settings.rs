//! A setting does what it says, or the user is told.

use thigmo_tests::{TempWorkspace, root};
use toml::Table;

const SHORT: &str = "--seed 1 --set evolution.generations=2 --set evolution.population=10 \
                     --set verification.episodes=2";

/// The settings that a run of `experiment` records.
fn recorded(temp: &TempWorkspace, experiment: &str) -> Table {
    let run = temp.json(&format!("evolve {experiment} {SHORT}"));
    temp.read(&format!("{}/experiment.toml", run["out"].as_str().unwrap())).parse().unwrap()
}

fn workspace_with(case: &str) -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.write(case, std::fs::read(root().join("tests/cases/settings").join(case)).unwrap());
    temp
}

/// The keys of a table of numbers that are not 0.
fn used(table: &toml::Value) -> Vec<&str> {
    let is_used =
        |value: &toml::Value| value.as_integer() != Some(0) && value.as_float() != Some(0.0);
    let entries = table.as_table().unwrap().iter().filter(|(_, value)| is_used(value));
    entries.map(|(key, _)| key.as_str()).collect()
}

#[test]
fn a_batch_replaces_the_one_below_it() {
    let temp = workspace_with("own-batch.toml");
    let from_file = recorded(&temp, "own-batch.toml")["training"].clone();
    assert_eq!(used(&from_file["batch"]), ["corridors"]);
    assert_eq!(from_file["batch"]["corridors"].as_integer(), Some(4));
    assert_eq!(
        from_file,
        recorded(&temp, "corridor --set training.batch={corridors=4}")["training"]
    );

    // One key of it can still be changed alone.
    let changed = recorded(&temp, "corridor --set training.batch.corridors=4");
    assert!(used(&changed["training"]["batch"]).len() > 1);
}

#[test]
fn operators_replace_those_below_them_and_other_tables_merge() {
    let temp = TempWorkspace::default();
    temp.write("mine.toml", "extends = 'wyns-5'\n[evolution.operators]\nsubtree = 1");
    let (mine, mut preset) = (recorded(&temp, "mine.toml"), recorded(&temp, "wyns-5"));
    assert_eq!(used(&mine["evolution"]["operators"]), ["subtree"]);
    preset["evolution"]["operators"] = mine["evolution"]["operators"].clone();
    assert_eq!(mine["evolution"], preset["evolution"]);
}

#[test]
fn false_takes_an_optional_setting_away() {
    let temp = TempWorkspace::default();
    let optional = "extends = 'wyns-5'
        fitness = { base_reward = 2, goal_reward = 3 }
        training.variation = { echo_limit = [20, 30], flawless_sensor = 0 }
        verification.variation = { echo_limit = [20, 30], flawless_sensor = 0 }
        [evolution]
        populations = 2
        stall = { generations = 9 }
        migration = { every = 2, migrants = 1 }
        play_offs = [{ at = 1, keep = 1, batches = 1 }]
        refinement = { pruning = {}, tuning = { generations = 1 } }";
    temp.write("mine.toml", optional);
    let with = recorded(&temp, "mine.toml");
    for key in [
        "evolution.stall",
        "evolution.migration",
        "evolution.refinement",
        "evolution.refinement.pruning",
        "evolution.refinement.tuning",
        "fitness.base_reward",
        "fitness.goal_reward",
        "training.variation.echo_limit",
        "verification.variation.flawless_sensor",
    ] {
        let without = recorded(&temp, &format!("mine.toml --set {key}=false"));
        let has = |settings: &toml::Table| {
            let mut parts = key.split('.');
            let section = settings.get(parts.next().unwrap()).unwrap();
            parts.try_fold(section, |value, part| value.get(part)).is_some()
        };
        assert!(has(&with) && !has(&without), "{key}");
    }
}

#[test]
fn a_complete_robot_is_a_new_robot_and_a_part_changes_the_one_below() {
    let temp = workspace_with("own-robot.toml");
    let file = temp.read("own-robot.toml");
    temp.write("alone/own-robot.toml", file.split_once("[robot]").unwrap().1);
    let robot = recorded(&temp, "own-robot.toml")["robot"].clone();
    assert_eq!(robot["name"].as_str(), Some("own-robot"));
    assert!(robot.get("thresholds").is_none_or(|named| named.as_table().unwrap().is_empty()));
    assert_eq!(robot, recorded(&temp, "corridor --robot alone/own-robot.toml")["robot"]);

    temp.write("part.toml", "extends = 'corridor'\n[robot]\nclearance = 21");
    let mut eyebot = recorded(&temp, "corridor")["robot"].clone();
    eyebot["clearance"] = 21.0.into();
    assert_eq!(recorded(&temp, "part.toml")["robot"], eyebot);
}

#[test]
fn a_change_without_effect_is_refused_by_name() {
    let temp = TempWorkspace::default();
    for (experiment, change, because) in [
        ("ron", "conditions.sensor_noise=3", "point robot"),
        ("ron", "verification.on=mazes", "only in rooms"),
        ("corridor", "fitness.finish_pass=true", "disc robot"),
        ("corridor", "fitness.tile_size=300", "walls"),
        ("corridor", "training.corridor_set=1", "no schedule"),
        ("corridor", "robot.thresholds.Low=90", "`language.numbers`"),
        ("wyns-5", "robot.actions.TurnL.angle=30", "`conditions.turn`"),
        ("wyns-5", "robot.sensors.Left.range=500", "`conditions.ideal_sensors`"),
        ("wyns-5", "training.batch.prim=2", "`training.schedule`"),
        ("wyns-5", "fitness.collision_cost=1", "`wyns` formula"),
        ("wyns-5 --set evolution.selection=lexicase", "evolution.tournament_size=3", "tournament"),
        ("ron --set evolution.selection=nsga2", "evolution.tournament_size=3", "tournament"),
        ("ron --set evolution.selection=nsga2", "evolution.elites=3", "NSGA-II"),
    ] {
        let (set, vary) = (format!("--set {change}"), format!("--vary {change}"));
        temp.refuses(&format!("evolve {experiment} {set}"), 2, &[&set, "no effect", because]);
        for change in [set, vary] {
            temp.refuses(&format!("study {experiment} --seeds 2 {change}"), 2, &[&change, because]);
        }
    }
    temp.refuses("evolve ron --seed 1 --set seed=2", 2, &["--set seed=2", "another seed"]);
    let both = "--set evolution.elites=1 --vary evolution.elites=2,3";
    temp.refuses(&format!("study ron --seeds 1 {both}"), 2, &["--set evolution.elites=1"]);
    assert!(temp.list("").is_empty());

    temp.write("program", "Fwd");
    for command in ["run", "verify", "simplify", "export --to c"] {
        let call = format!("{command} program --robot eyebot --set evolution.elites=1");
        temp.refuses(&call, 2, &["--set evolution.elites=1", "for evolving"]);
    }
}

#[test]
fn a_varied_key_must_matter_to_each_experiment_and_a_set_one_to_some() {
    let temp = TempWorkspace::default();
    let study = "study ron wyns-5 --seeds 2 --slurm 1";
    temp.refuses(&format!("{study} --vary conditions.sensor_noise=0,3"), 2, &["point robot"]);
    temp.run(&format!("{study} --set conditions.sensor_noise=3 --out a"));
    let selections = "--vary evolution.selection=tournament,lexicase";
    temp.run(&format!("{study} {selections} --set evolution.tournament_size=3 --out b"));
}

#[test]
fn a_line_without_effect_gets_a_warning_and_a_preset_s_own_lines_get_none() {
    let temp = TempWorkspace::default();
    temp.write("mine.toml", "extends = 'ron'\n[conditions]\nsensor_noise = 3");
    let notes = temp.notes(&format!("evolve mine.toml {SHORT} --out run"));
    assert!(notes.contains("warning: conditions.sensor_noise: this has no effect"), "{notes}");
    assert!(notes.contains("mine.toml:3:"), "{notes}");
    assert!(!temp.notes("evolve run").contains("no effect"));

    for preset in ["corridor", "corridor-90", "room", "rooms", "ron", "wyns-1", "wyns-15deg"] {
        temp.write("mine.toml", temp.run(&format!("init {preset}")));
        assert_eq!(
            temp.notes(&format!("study mine.toml --seeds 1 --slurm 1 --out {preset}-s")),
            ""
        );
    }
}

#[test]
fn conditions_that_change_another_robot_say_so_and_how_to_stop_them() {
    let temp = TempWorkspace::default();
    temp.write("rover.toml", temp.run("init micromouse"));
    temp.write("mine.toml", "extends = 'wyns-5'\nrobot = 'rover.toml'");
    let notes = |experiment: &str| temp.notes(&format!("evolve {experiment} {SHORT}"));
    for changed in ["wyns-5 --robot rover.toml", "wyns-5 --set robot=rover.toml", "mine.toml"] {
        let notes = notes(changed);
        assert!(notes.contains("its turns are 90 degrees (conditions.turn)"), "{notes}");
        assert!(notes.contains("--set 'conditions={}'"), "{notes}");
    }
    for kept in ["wyns-5", "corridor --robot rover.toml", "mine.toml --set conditions={}"] {
        assert!(!notes(kept).contains("changes the robot"), "{kept}");
    }
    assert!(recorded(&temp, "mine.toml --set conditions={}")["conditions"].get("turn").is_none());
}

#[test]
fn a_name_may_look_like_any_other_value() {
    let temp = TempWorkspace::default();
    for name in ["2024", "1.50", "true", "2024-05-01", "0x10", "inf"] {
        assert_eq!(recorded(&temp, &format!("ron --set name={name}"))["name"].as_str(), Some(name));
    }
    let named = recorded(&temp, "wyns-5 --set robot.name=007");
    assert_eq!(named["robot"]["name"].as_str(), Some("007"));
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let temp = TempWorkspace::default();
    for (line, cause) in [
        ("extends =\u{a0}'ron'", "U+00A0"),
        ("extends\u{a0}= 'ron'", "U+00A0"),
        ("extends = \u{201c}ron\u{201d}", "U+201C"),
        ("seed = \u{2212}1", "U+2212"),
    ] {
        temp.write("mine.toml", line);
        temp.refuses("evolve mine.toml", 1, &["mine.toml:1:", cause]);
    }
}

#[cfg(unix)]
#[test]
fn a_suggested_command_can_be_pasted() {
    let temp = TempWorkspace::default();
    let evolve = || {
        let mut command = temp.command(&format!("evolve wyns-5 {SHORT} --out"));
        String::from_utf8(command.arg("Ann's run; $HOME").output().unwrap().stderr).unwrap()
    };
    // The first is advice on a poor run, and the second a refusal to overwrite it.
    for notes in [evolve(), evolve()] {
        let suggested = notes.split('`').find(|part| part.starts_with("thigmo resume"));
        let script = format!("thigmo() {{ \"$0\" \"$@\"; }}; {}", suggested.expect(&notes));
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(thigmo_tests::binary()).current_dir(temp.path(""));
        assert!(shell.output().unwrap().status.success(), "{script}");
    }
}
