//! Run folders that version 0.1.0 wrote, which every later version must open. Never write them anew.

use std::fs;

use serde_json::Value;
use thigmo_tests::{Desk, root};

fn stored(path: &str) -> std::path::PathBuf {
    root().join("tests/stored/format-1").join(path)
}

/// A desk with a copy of the stored folder as `run`.
fn desk_with(name: &str) -> Desk {
    let desk = Desk::default();
    for file in fs::read_dir(stored(name)).unwrap().map(Result::unwrap) {
        desk.write(&format!("run/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    desk
}

/// A later version may add keys.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    for (key, value) in then.as_object().unwrap() {
        assert_eq!(&now[key], value, "{key}");
    }
}

fn assert_begins_with(desk: &Desk, generations: &str) {
    let now = desk.read("run/generations.csv");
    assert!(now.starts_with(generations) && now.len() > generations.len(), "{now}");
}

#[test]
fn a_finished_run_replays_reports_and_goes_on() {
    for name in ["finished-ron", "finished-wyns"] {
        let desk = desk_with(name);
        let summary: Value = serde_json::from_str(&desk.read("run/summary.json")).unwrap();
        let generations = desk.read("run/generations.csv");
        assert_keeps(&desk.json("verify run"), &summary["verification"]);
        let replayed = desk.json("run run");
        match summary.get("tiles") {
            Some(tiles) => assert_eq!(&replayed["tiles"], tiles),
            None => assert_eq!(replayed["solved"], true),
        }
        desk.run("report run");
        assert!(desk.read("run/report.html").contains("</html>"));

        assert_eq!(desk.json("resume run")["program"], summary["program"]);
        assert_eq!(desk.read("run/generations.csv"), generations);
        let extended = desk.json("resume run --generations 2");
        assert_eq!(extended["generations"], summary["generations"].as_u64().unwrap() + 2);
        assert_begins_with(&desk, &generations);
    }
}

#[test]
fn a_stopped_run_reports_and_finishes() {
    let desk = desk_with("stopped");
    desk.run("report run");
    assert!(desk.read("run/report.html").contains("own.maz"));

    let summary = desk.json("resume run");
    assert_eq!(summary["generations"], 60);
    assert_begins_with(&desk, &fs::read_to_string(stored("stopped-generations.csv")).unwrap());
    assert_keeps(&desk.json("verify run"), &summary["verification"]);
}
