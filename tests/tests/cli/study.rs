//! Studies: whole, continued, and in shards.

use std::{fs, process::Stdio};

use thigmo_tests::TempWorkspace;

const SHORT: &str = "--set evolution.generations=4 --set verification.episodes=20";
const SIZES: &str = "--vary evolution.population=10,30";

fn results(temp: &TempWorkspace, folder: &str) -> [String; 3] {
    ["runs.csv", "generations.csv", "summary.json"]
        .map(|file| temp.read(&format!("{folder}/{file}")))
}

/// The folder of the only variant of the study in `s`.
fn only_variant(temp: &TempWorkspace) -> String {
    let entry = fs::read_dir(temp.path("s/runs")).unwrap().next().unwrap().unwrap();
    format!("s/runs/{}", entry.file_name().to_str().unwrap())
}

#[test]
fn each_row_is_the_single_run_with_its_seed() {
    let temp = TempWorkspace::default();
    temp.run(&format!(
        "study ron wyns-5 corridor --seeds 2 --first-seed 7 {SIZES} {SHORT} --out s"
    ));
    let table = temp.read("s/runs.csv");
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(rows.len(), 1 + 3 * 2 * 2);
    let generations = temp.read("s/generations.csv");
    for row in &rows[1..] {
        let cell = |name| row[rows[0].iter().position(|&column| column == name).unwrap()];
        let [experiment, size, seed] = ["experiment", "evolution.population", "seed"].map(cell);
        assert!(["7", "8"].contains(&seed));
        let changes = format!("--seed {seed} --set evolution.population={size} {SHORT}");
        let single = temp.json(&format!("evolve {experiment} {changes}"));
        assert_eq!(single["program"], cell("program"));
        let own = temp.read(&format!("{}/generations.csv", single["out"].as_str().unwrap()));
        let starts = std::iter::repeat(format!("{},{experiment},{size},{seed}", cell("variant")));
        let header = "variant,experiment,evolution.population,seed".to_string();
        for (start, line) in [header].into_iter().chain(starts).zip(own.lines()) {
            assert!(generations.lines().any(|row| row == format!("{start},{line}")), "{line}");
        }
        for name in ["generations", "episodes", "fitness", "nodes"] {
            assert_eq!(single[name].as_f64(), cell(name).parse().ok(), "{name}");
        }
        for name in ["solved", "mean_moves", "mean_collisions"] {
            let unseen = single.get("unseen").unwrap_or(&single["verification"]);
            assert_eq!(unseen[name].as_f64(), cell(name).parse().ok(), "{name}");
        }
    }
}

#[test]
fn a_clear_difference_is_found_and_corrected_for_three_tests() {
    let temp = TempWorkspace::default();
    let study =
        temp.json(&format!("study ron --seeds 8 --vary evolution.population=1,500 {SHORT}"));
    assert_eq!(study["out"].as_str().unwrap().replace('\\', "/"), "studies/ron-population");
    assert_eq!(study["variants"][0]["successes"], 0);
    let pair = &study["comparisons"][0];
    assert_eq!(pair["variant"], "ron evolution.population=500");
    // Two of the 12,870 ways to split 16 runs are this lopsided.
    let (test, p) = (&pair["tests"][0], 2.0 / 12870.0);
    assert_eq!([&test["effect"], &test["p"], &test["p_holm"]], [1.0, p, 3.0 * p]);
    let answer = study["answer"].as_str().unwrap();
    assert!(
        answer.starts_with("ron evolution.population=500 is ahead of ron evolution.population=1")
    );
    assert!(answer.ends_with("scores higher (p < 0.001)."), "{answer}");
}

#[test]
fn variants_can_be_named_and_renamed_without_new_runs() {
    let temp = TempWorkspace::default();
    let study = format!("study ron --seeds 1 {SIZES} {SHORT} --out s");
    temp.refuses(&format!("{study} --names a,a"), 2, &["--names", "population=10; ron"]);
    temp.run(&format!("{study} --names few,many"));
    assert_eq!(temp.json(&study)["variants"][1]["label"], "many");
    let renamed = temp.json(&format!("{study} --names small,large"));
    assert_eq!((&renamed["made"], &renamed["variants"][1]["label"]), (&0.into(), &"large".into()));
    assert!(temp.run("study --out s").lines().next().unwrap().contains("large"));
    assert!(temp.read("s/runs.csv").ends_with(",large\n"));
}

#[test]
fn paired_runs_share_their_seed_s_corridors_and_are_compared_seed_by_seed() {
    let temp = TempWorkspace::default();
    let study = format!("study wyns-5 --seeds 3 {SIZES} {SHORT} --out s");
    let summary = temp.json(&format!("{study} --paired"));
    let fitness = |size: u32, seed: u32| {
        let changes =
            format!("--set evolution.population={size} --set training.corridor_set={seed}");
        temp.json(&format!("evolve wyns-5 --seed {seed} {changes} {SHORT}"))["fitness"].as_f64()
    };
    let differences = [1, 2, 3].map(|seed| fitness(30, seed).unwrap() - fitness(10, seed).unwrap());
    let found = summary["comparisons"][0]["tests"][1]["difference"].as_f64().unwrap();
    assert!((found - differences.iter().sum::<f64>() / 3.0).abs() < 1e-8);
    temp.refuses(&study, 1, &["pairs its runs"]);
    temp.refuses("study ron --seeds 2 --paired", 2, &["--paired", "corridors"]);
}

#[test]
fn only_what_is_missing_is_made() {
    let temp = TempWorkspace::default();
    let study = |rest: &str| temp.json(&format!("study ron {SHORT} {rest}"))["made"].clone();
    assert_eq!(study("--seeds 2 --vary evolution.population=30 --out s"), 2);
    let variant = only_variant(&temp);
    assert_eq!(study(&format!("--seeds 3 {SIZES} --out s")), 4);
    assert_eq!(study(&format!("--seeds 3 {SIZES} --out s")), 0);
    fs::remove_file(temp.path(&format!("{variant}/1.json"))).unwrap();
    temp.write(&format!("{variant}/2.json"), "{\"seed\":2,");
    assert_eq!(temp.json("study --out s")["made"], 2);
    study(&format!("--seeds 3 {SIZES} --out whole --threads 1"));
    assert_eq!(results(&temp, "s"), results(&temp, "whole"));
}

#[test]
fn different_settings_are_never_mixed() {
    let temp = TempWorkspace::default();
    let file = "extends = 'ron'\nevolution = { population = 20, generations = 2 }";
    temp.write("mine.toml", file);
    temp.run("study mine.toml --seeds 2 --out s");
    let before = results(&temp, "s");
    temp.refuses("study ron --seeds 2 --out s", 1, &["has `mine`", "never mixed"]);
    temp.refuses("study mine.toml --seeds 2 --out s --set evolution.elites=1", 1, &["elites"]);
    temp.write("mine.toml", file.replace("20", "21"));
    temp.refuses("study mine.toml --seeds 3 --out s", 1, &["population` was 20 and is now 21"]);
    let kept = format!("{}/experiment.toml", only_variant(&temp));
    fs::remove_file(temp.path(&kept.replace("experiment.toml", "2.json"))).unwrap();
    temp.write(&kept, temp.read(&kept).replace("= 20", "= 21"));
    temp.refuses("study --out s", 1, &["experiment.toml", "has changed"]);
    temp.write(
        "s/study.json",
        temp.read("s/study.json").replace("version\": \"", "version\": \"9"),
    );
    temp.refuses("study --out s", 1, &["Thigmo 9"]);
    assert_eq!(results(&temp, "s"), before);
    temp.refuses("study ron --seeds 1 --out .", 1, &["no study.json"]);
}

#[test]
fn shards_that_start_together_add_up_to_the_whole() {
    let temp = TempWorkspace::default();
    let study = format!("study ron wyns-5 --seeds 3 {SIZES} {SHORT}");
    let shard =
        |i| temp.command(&format!("{study} --out s --shard {i}/5")).stdout(Stdio::null()).spawn();
    for mut shard in [1, 2, 4, 5].map(|i| shard(i).unwrap()) {
        assert!(shard.wait().unwrap().success());
    }
    assert!(!temp.path("s/runs.csv").exists());
    assert_eq!(temp.json("study --out s --shard 1/5")["complete"], false);
    assert_eq!(temp.json("study --out s --shard 3/5")["made"], 2);
    temp.run(&format!("{study} --out whole"));
    assert_eq!(results(&temp, "s"), results(&temp, "whole"));
}

#[cfg(unix)]
#[test]
fn the_slurm_script_runs_anywhere_and_keeps_a_folder_s_name_as_text() {
    let (temp, elsewhere) = (TempWorkspace::default(), TempWorkspace::default());
    let name = "it's \"é\" $(touch x) `touch y`;\n#SBATCH --array=9 %j\\";
    let study = format!("study ron --seeds 3 {SIZES} {SHORT}");
    let printed = temp.command(&format!("{study} --slurm 2 --out")).arg(name).output().unwrap();
    elsewhere.write("job.sh", printed.stdout);
    assert!(elsewhere.read("job.sh").contains("\n#SBATCH --array=1-2\n"));
    for task in ["1", "2"] {
        let mut shell = std::process::Command::new("sh");
        shell.arg("job.sh").current_dir(elsewhere.path("")).env("SLURM_ARRAY_TASK_ID", task);
        assert!(shell.output().unwrap().status.success());
    }
    assert_eq!(fs::read_dir(elsewhere.path("")).unwrap().count(), 1);
    temp.run(&format!("{study} --out whole"));
    assert_eq!(results(&temp, name), results(&temp, "whole"));
}

#[test]
fn a_slurm_array_has_no_idle_task_and_fits_the_default_limit() {
    let temp = TempWorkspace::default();
    for (seeds, tasks) in [(2, 2), (3000, 1000)] {
        let script = temp.run(&format!("study ron --seeds {seeds} --slurm 5000 --out s{seeds}"));
        assert!(script.contains(&format!("\n#SBATCH --array=1-{tasks}\n")), "{script}");
        assert!(script.contains(&format!("$SLURM_ARRAY_TASK_ID/{tasks}\"")), "{script}");
    }
}

#[test]
fn a_name_does_not_become_a_formula() {
    let temp = TempWorkspace::default();
    temp.run(&format!("study ron --seeds 1 {SIZES} {SHORT} --set name==SUM(A1) --out s"));
    assert!(temp.read("s/runs.csv").contains("\n'=SUM(A1),10,1,"));
}

#[test]
fn a_wrong_call_is_refused_before_anything_is_written() {
    let temp = TempWorkspace::default();
    let huge = "--vary a=1,2,3,4,5,6,7,8,9,10,11 --vary b=1,2,3,4,5,6,7,8,9,10";
    for (call, cause) in [
        ("ron", "--seeds"),
        ("ron --seeds 0", "--seeds"),
        ("ron --seeds 1000001", "1000000 runs"),
        ("ron --seeds 2 --first-seed 9223372036854775807", "last seed"),
        (&format!("ron --seeds 1 {huge} --vary c=1,2,3,4,5,6,7,8,9,10"), "1000 combinations"),
        ("ron ron --seeds 1", "twice"),
        ("ron --seeds 1 --vary evolution.elites=1,1", "twice"),
        ("ron --seeds 1 --vary evolution.elites=1 --vary evolution.elites=2", "twice"),
        ("ron --seeds 1 --vary evolution.elites", "KEY=A,B"),
        ("ron --seeds 1 --vary evolution.elites=1,", "empty"),
        ("ron --seeds 1 --vary evolution.population=5,0", "--vary evolution.population=0"),
        ("ron --seeds 1 --vary seed=1,2", "--first-seed"),
        ("ron --seeds 1 --shard 0/2", "from 1 to N"),
        ("--out s --set evolution.elites=1", "EXPERIMENT"),
    ] {
        temp.refuses(&format!("study {call}"), 2, &[cause]);
    }
    assert_eq!(fs::read_dir(temp.path("")).unwrap().count(), 0);
}
