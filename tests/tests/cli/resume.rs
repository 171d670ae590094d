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
    // The paper takes the last winner, whether or not it beats an earlier one.
    let last = ["five/best-28.sexpr", "five/generations.csv"].map(|file| temp.read(file));
    assert_eq!(last, results(&temp, "six"));

    assert_eq!(temp.json("resume five")["generations"], 28);
    temp.run("evolve five --out again");
    assert_eq!(results(&temp, "again"), results(&temp, "six"));
}

const FALLS_BACK: &str = "evolve wyns-5 --set evolution.generations=8 --set verification.episodes=200 --seed 3 \
     --set fitness.collisions_once=false";

#[test]
fn a_worse_winner_does_not_take_over() {
    let temp = TempWorkspace::default();
    let before = temp.json(&format!("{FALLS_BACK} --out run"));
    let winner = temp.read("run/best.sexpr");
    let after = temp.json("resume run --generations 3");
    assert_eq!(after["rematch"]["taken_over"], false);
    assert_eq!(after["generations"], 11);
    for key in ["program", "nodes", "fitness", "verification"] {
        assert_eq!(after[key], before[key], "{key}");
    }
    assert_eq!([temp.read("run/best.sexpr"), temp.read("run/best-8.sexpr")], [&*winner; 2]);
    let solved = |program: &str| temp.json(&format!("verify {program}"))["solved"].as_u64();
    assert_eq!([solved("run"), solved("run/best-11.sexpr")], [Some(86), Some(18)]);
    // The choice is not made on the episodes that are reported.
    assert_ne!(after["rematch"]["earlier"]["mean_moves"], before["verification"]["mean_moves"]);

    let page = temp.read("run/report.html");
    temp.run("report run");
    assert_eq!(temp.read("run/report.html"), page);
    assert_eq!(temp.json("resume run"), after);
    assert_eq!(temp.json("resume run --generations 1")["rematch"]["earlier"]["generations"], 8);

    // Without a rematch, as in Table 1's row 6, the last winner stands.
    temp.run(&format!("{FALLS_BACK} --set evolution.extra_generations=3 --out paper"));
    assert_eq!(temp.read("paper/best.sexpr"), temp.read("run/best-11.sexpr"));
}

#[test]
fn a_plan_that_is_lengthened_by_hand_keeps_its_winner_too() {
    let temp = TempWorkspace::default();
    let before = temp.json(&format!("{FALLS_BACK} --out run"));
    let plan = temp.read("run/experiment.toml");
    temp.write(
        "run/experiment.toml",
        plan.replace("extra_generations = 0", "extra_generations = 3"),
    );
    let after = temp.json("resume run");
    assert_eq!((&after["generations"], &after["program"]), (&11.into(), &before["program"]));
}

#[test]
fn a_better_winner_takes_over_and_the_earlier_one_is_kept() {
    let temp = TempWorkspace::default();
    temp.run("evolve ron --seed 1 --set evolution.generations=1 --out run");
    let winner = temp.read("run/best.sexpr");
    let rematch = &temp.json("resume run --generations 9")["rematch"];
    assert_eq!(rematch["taken_over"], true);
    assert!(rematch["latest"]["score"].as_f64() > rematch["earlier"]["score"].as_f64());
    assert_eq!(temp.read("run/best-1.sexpr"), winner);
    assert_eq!(temp.read("run/best.sexpr"), temp.read("run/best-10.sexpr"));
    assert_eq!(temp.json("resume run --generations 1")["rematch"]["earlier"]["generations"], 10);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_without_locks_will_do() {
    let temp = TempWorkspace::default();
    temp.write(
        "no-locks.c",
        "#include <errno.h>\nint flock(int f, int o) { errno = E; return -1; }",
    );
    for cause in ["ENOSYS", "ENOLCK", "EOPNOTSUPP"] {
        let mut cc = std::process::Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "no-locks.so", "no-locks.c", &format!("-DE={cause}")]);
        assert!(cc.current_dir(temp.path("")).status().unwrap().success());
        for call in [format!("evolve ron {SMALL} --out {cause}"), format!("resume {cause}")] {
            let output = temp.command(&call).env("LD_PRELOAD", temp.path("no-locks.so")).output();
            let output = output.unwrap();
            let notes = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() && notes.contains("has no locks"), "{call}: {notes}");
        }
    }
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
