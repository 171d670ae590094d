//! Run folders and studies of each format, which every later version must open. Never write them anew.

use std::fs;

use serde_json::Value;
use thigmo_tests::{TempWorkspace, root};

fn stored(path: &str) -> std::path::PathBuf {
    root().join("tests/stored").join(path)
}

/// A workspace with a copy of the stored folder as `run`.
fn workspace_with(name: &str) -> TempWorkspace {
    let temp = TempWorkspace::default();
    copy(&stored(name), &temp, "run");
    temp
}

fn copy(folder: &std::path::Path, temp: &TempWorkspace, to: &str) {
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", file.file_name().display());
        match file.path().is_dir() {
            true => copy(&file.path(), temp, &to),
            false => temp.write(&to, fs::read(file.path()).unwrap()),
        }
    }
}

/// A later version may add keys.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    assert!(holds(now, then), "{now:#} lacks some of {then:#}");
}

fn assert_begins_with(temp: &TempWorkspace, generations: &str) {
    let now = temp.read("run/generations.csv");
    assert!(now.starts_with(generations) && now.len() > generations.len(), "{now}");
}

#[test]
fn a_finished_run_replays_reports_and_goes_on() {
    for name in ["format-1/finished-ron", "format-1/finished-wyns", "format-2/finished-nsga2"] {
        let temp = workspace_with(name);
        let summary: Value = serde_json::from_str(&temp.read("run/summary.json")).unwrap();
        let generations = temp.read("run/generations.csv");
        assert_keeps(&temp.json("verify run"), &summary["verification"]);
        let replayed = temp.json("run run");
        match summary.get("tiles") {
            Some(tiles) => assert_eq!(&replayed["tiles"], tiles),
            None => assert_eq!(replayed["solved"], true),
        }
        temp.run("report run");
        assert!(temp.read("run/report.html").contains("</html>"));

        assert_eq!(temp.json("resume run")["program"], summary["program"]);
        assert_eq!(temp.read("run/generations.csv"), generations);
        let extended = temp.json("resume run --generations 2");
        assert_eq!(extended["generations"], summary["generations"].as_u64().unwrap() + 2);
        assert_begins_with(&temp, &generations);
    }
}

#[test]
fn a_stopped_run_reports_and_finishes() {
    for (name, named, generations) in [
        ("format-1/stopped", "own.maz", 60),
        ("format-2/stopped-steps", "own.maz", 12),
        ("format-2/stopped-smooth", "rover", 12),
    ] {
        let temp = workspace_with(name);
        temp.run("report run");
        assert!(temp.read("run/report.html").contains(named));

        let summary = temp.json("resume run");
        assert_eq!(summary["generations"], generations);
        let so_far = fs::read_to_string(stored(&format!("{name}-generations.csv"))).unwrap();
        assert_begins_with(&temp, &so_far);
        assert_keeps(&temp.json("verify run"), &summary["verification"]);
    }
}

#[test]
fn the_first_release_s_programs_drive_as_they_did() {
    let temp = TempWorkspace::default();
    copy(&stored("files-0.1.0"), &temp, ".");
    let results: Value = serde_json::from_str(&temp.read("results.json")).unwrap();
    assert_eq!(results.as_object().unwrap().len(), 4);
    for (call, then) in results.as_object().unwrap() {
        assert_keeps(&temp.json(call), then);
    }
}

#[test]
fn the_first_release_s_robots_keep_every_figure_and_evolve_by_steps() {
    let temp = TempWorkspace::default();
    copy(&stored("files-0.1.0"), &temp, ".");
    let read = |file: &str| as_floats(temp.read(file).parse::<toml::Table>().unwrap().into());
    let short = "--seed 1 --set evolution.population=8 --set evolution.generations=2 \
                 --set evolution.final_choice=false --set verification.episodes=2";
    for robot in ["eyebot", "khepera", "micromouse"] {
        let file = format!("{robot}.toml");
        let summary =
            temp.json(&format!("evolve corridor.toml --robot {file} {short} --out {robot}"));
        assert!(summary["program"].as_str().unwrap().contains("Fwd"));
        assert_keeps(&read(&format!("{robot}/experiment.toml"))["robot"], &read(&file));
        assert_eq!(temp.json(&format!("evolve --robot {file} {short}"))["experiment"], "corridor");
    }
}

/// With every number as a robot holds it, so that 90 equals 90.0.
fn as_floats(value: toml::Value) -> Value {
    match value {
        toml::Value::Integer(number) => (number as f32).into(),
        toml::Value::Float(number) => (number as f32).into(),
        toml::Value::Array(items) => items.into_iter().map(as_floats).collect(),
        toml::Value::Table(keys) => {
            keys.into_iter().map(|(key, it)| (key, as_floats(it))).collect()
        }
        other => other.to_string().into(),
    }
}

#[test]
fn an_edited_winner_stays_in_a_folder_that_has_no_record_of_its_files() {
    let temp = workspace_with("format-1/finished-ron");
    let mine = temp.read("run/best.sexpr") + "; mine\n";
    temp.write("run/best.sexpr", &mine);
    temp.run("resume run --generations 2");
    assert_eq!(temp.read("run/best.sexpr"), mine);
    let new = Vec::from_iter(temp.list("run").into_iter().filter(|name| name.contains(".new.")));
    assert_eq!(new, ["best.new.sexpr"]);
}

/// Each value of `then`, at any depth, is in `now`.
fn holds(now: &Value, then: &Value) -> bool {
    match then {
        Value::Object(keys) => keys.iter().all(|(key, value)| holds(&now[key], value)),
        Value::Array(items) => items.iter().enumerate().all(|(at, item)| holds(&now[at], item)),
        _ => now == then,
    }
}

/// The rows of a table without quotes, each as an object.
fn rows(table: &str) -> Value {
    let header = Vec::from_iter(table.lines().next().unwrap().split(','));
    let row = |line: &str| Value::from_iter(header.iter().copied().zip(line.split(',')));
    table.lines().skip(1).map(row).collect()
}

#[test]
fn a_study_opens_whole_and_its_runs_repeat() {
    let temp = workspace_with("format-1/study");
    let summary: Value = serde_json::from_str(&temp.read("run/summary.json")).unwrap();
    let table = rows(&temp.read("run/runs.csv"));
    assert_eq!(table.as_array().unwrap().len(), 16);

    temp.run("report run");
    assert!(temp.read("run/report.html").contains("own evolution.population=40"));
    let opened = temp.json("study --out run");
    assert_eq!((&opened["made"], &opened["complete"]), (&0.into(), &true.into()));
    // A score of training maps now stands beside an unseen one.
    for (now, then) in
        opened["variants"].as_array().unwrap().iter().zip(summary["variants"].as_array().unwrap())
    {
        assert_eq!(now["other_scores"].get("trained").unwrap_or(&now["score"]), &then["score"]);
        assert!(["label", "runs", "fitness", "nodes"].iter().all(|&key| now[key] == then[key]));
    }
    let mut unseen = 0;
    for (now, then) in
        rows(&temp.read("run/runs.csv")).as_array().unwrap().iter().zip(table.as_array().unwrap())
    {
        if now["score_trained"] == "" {
            assert!(holds(now, then), "{now:#}");
            continue;
        }
        assert_eq!(now["score_trained"], then["score"]);
        assert!(
            ["seed", "episodes", "fitness", "nodes", "tiles", "program"]
                .iter()
                .all(|&key| now[key] == then[key])
        );
        unseen += usize::from(now["score"] != then["score"]);
    }
    assert!(unseen > 0);
    assert_eq!(rows(&temp.read("run/runs.old.csv")), table);
    assert!(temp.list("run").iter().all(|name| !name.contains(".new.")));

    for variant in temp.list("run/runs") {
        let again = temp.json(&format!("evolve run/runs/{variant}/experiment.toml --seed 2"));
        let record = temp.read(&format!("run/runs/{variant}/2.json"));
        assert!(record.contains(&again["program"].to_string()), "{variant}");
    }
}
