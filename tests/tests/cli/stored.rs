//! Run folders of each format, which every later version must open. Never write them anew.

use std::fs;

use serde_json::Value;
use thigmo_tests::{TempWorkspace, root};

fn stored(path: &str) -> std::path::PathBuf {
    root().join("tests/stored").join(path)
}

/// A workspace with a copy of the stored folder as `run`.
fn workspace_with(name: &str) -> TempWorkspace {
    let temp = TempWorkspace::default();
    for file in fs::read_dir(stored(name)).unwrap().map(Result::unwrap) {
        temp.write(&format!("run/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    temp
}

/// A later version may add keys.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    for (key, value) in then.as_object().unwrap() {
        assert_eq!(&now[key], value, "{key}");
    }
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
    let temp = workspace_with("format-1/stopped");
    temp.run("report run");
    assert!(temp.read("run/report.html").contains("own.maz"));

    let summary = temp.json("resume run");
    assert_eq!(summary["generations"], 60);
    assert_begins_with(
        &temp,
        &fs::read_to_string(stored("format-1/stopped-generations.csv")).unwrap(),
    );
    assert_keeps(&temp.json("verify run"), &summary["verification"]);
}
