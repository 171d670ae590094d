//! A run that is stopped, extended or damaged.

use std::{fs, process::Stdio, time::Duration};

use thigmo_tests::TempWorkspace;

const SMALL: &str = "--seed 3 --set evolution.population=40 --set evolution.generations=10";

fn results(temp: &TempWorkspace, folder: &str) -> [String; 2] {
    ["best.sexpr", "generations.csv"].map(|file| temp.read(&format!("{folder}/{file}")))
}

#[test]
fn experiment_5_with_18_more_generations_is_experiment_6() {
    let temp = TempWorkspace::default();
    temp.run(&format!("evolve wyns-6 {SMALL} --out six"));
    temp.run(&format!("evolve wyns-5 {SMALL} --out five --threads 1"));
    assert_eq!(temp.json("resume five --generations 7 --threads 3")["generations"], 17);
    assert_eq!(temp.json("resume five --generations 11")["generations"], 28);
    assert_eq!(results(&temp, "five"), results(&temp, "six"));

    assert_eq!(temp.json("resume five")["generations"], 28);
    temp.run("evolve five --out again");
    assert_eq!(results(&temp, "again"), results(&temp, "six"));
}

/// Starts a run without end in `run`, waits for `file` there, and kills it after `meanwhile`.
fn kill_once_it_has<T>(temp: &TempWorkspace, file: &str, meanwhile: impl FnOnce() -> T) -> T {
    let endless = format!("evolve ron {SMALL} --set evolution.extra_generations=999999 --out run");
    let mut writer = Killed(temp.command(&endless).stdout(Stdio::null()).spawn().unwrap());
    while !temp.path("run").join(file).exists() {
        assert!(writer.0.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    meanwhile()
}

/// Ends its process even if the test fails.
struct Killed(std::process::Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_folder_has_one_writer_and_needs_no_checkpoint() {
    let temp = TempWorkspace::default();
    let second = kill_once_it_has(&temp, "experiment.toml", || temp.output("resume run"));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another process"));

    let _ = fs::remove_file(temp.path("run/checkpoint.bin"));
    temp.write("run/experiment.toml", temp.read("run/experiment.toml").replace("999999", "0"));
    temp.run("resume run");
    temp.run(&format!("evolve ron {SMALL} --out alone"));
    assert_eq!(results(&temp, "run"), results(&temp, "alone"));
}

#[test]
fn a_killed_run_ends_as_one_left_alone() {
    let temp = TempWorkspace::default();
    kill_once_it_has(&temp, "checkpoint.bin", || ());
    let endless = temp.read("run/experiment.toml");

    // A plan that ends too soon is refused, and that tells how far the run has got.
    temp.write("run/experiment.toml", endless.replace("999999", "0"));
    let refusal = String::from_utf8(temp.output("resume run").stderr).unwrap();
    let (_, reached) = refusal.split_once("the run has had ").unwrap();
    let (reached, _) = reached.split_once('.').unwrap();
    temp.write("run/experiment.toml", endless.replace("999999", reached));
    temp.run("resume run --threads 3");
    temp.run(&format!(
        "evolve ron {SMALL} --set evolution.extra_generations={reached} --out alone"
    ));
    assert_eq!(results(&temp, "run"), results(&temp, "alone"));
}

#[test]
fn a_bad_checkpoint_is_named_and_left_as_it_is() {
    let temp = TempWorkspace::default();
    temp.run(&format!("evolve ron {SMALL} --out run"));
    let (good, settings) =
        (fs::read(temp.path("run/checkpoint.bin")).unwrap(), temp.read("run/experiment.toml"));
    let changed = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
    for (bad, cause) in [
        (Vec::new(), "cut short"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (changed(good.len() / 2), "damaged"),
        (changed(9), "a newer Thigmo"),
        (b"generation,stage".to_vec(), "not a Thigmo checkpoint"),
    ] {
        temp.write("run/checkpoint.bin", &bad);
        temp.refuses("resume run", 1, &["checkpoint.bin", cause]);
        temp.refuses("resume run --generations 5", 1, &["checkpoint.bin", cause]);
        assert_eq!(fs::read(temp.path("run/checkpoint.bin")).unwrap(), bad);
        assert_eq!(temp.read("run/experiment.toml"), settings);
    }
}

#[test]
fn changed_settings_are_refused_and_a_changed_layout_is_not() {
    let temp = TempWorkspace::default();
    temp.run(&format!("evolve ron {SMALL} --out run"));
    let settings = temp.read("run/experiment.toml");
    temp.write("run/experiment.toml", settings.replace("size = 5", "size = 6"));
    temp.refuses("resume run", 1, &["`evolution.tournament_size` was 5 and is now 6"]);
    temp.write("run/experiment.toml", format!("\u{feff}# mine\n{settings}").replace('\n', "\r\n"));
    assert_eq!(temp.json("resume run")["generations"], 10);
}

#[test]
fn what_cannot_go_on_is_refused() {
    let temp = TempWorkspace::default();
    temp.refuses("resume nowhere", 1, &["nowhere", "no run folder"]);
    temp.run(&format!("evolve ron {SMALL} --set evolution.target_cost=1 --out done"));
    temp.refuses("resume done --generations 0", 2, &["--generations"]);
    temp.refuses("resume done --generations 5", 1, &["target_cost"]);
}
