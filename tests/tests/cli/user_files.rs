//! No command replaces what a user wrote or changed.

use thigmo_tests::TempWorkspace;

const EVOLVE: &str =
    "evolve ron --seed 3 --set evolution.population=40 --set evolution.generations=4";
const STUDY: &str = "study ron --set evolution.population=20 --set evolution.generations=2";

fn evolved() -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.run(&format!("{EVOLVE} --out run"));
    temp
}

/// Adds a line to each file, and gives what they then hold.
fn edit<const N: usize>(temp: &TempWorkspace, files: [&str; N]) -> [String; N] {
    files.map(|file| {
        temp.write(file, temp.read(file) + "; mine\n");
        temp.read(file)
    })
}

#[test]
fn edited_results_stay_and_the_new_ones_go_beside_them() {
    let (temp, untouched) = (evolved(), evolved());
    let files = ["run/best.sexpr", "run/generations.csv", "run/summary.json", "run/report.html"];
    let edited = edit(&temp, files);
    for call in ["resume run", "resume run --generations 2", "resume run --generations 1"] {
        let notes = temp.notes(call);
        assert_eq!(untouched.notes(call).matches("note:").count(), 0);
        assert_eq!(files.map(|file| temp.read(file)), edited);
        for file in files {
            let new = file.replace('.', ".new.");
            assert!(notes.contains(&new["run/".len()..]), "{call}: {notes}");
            assert_eq!(temp.read(&new), untouched.read(file), "{call}: {file}");
        }
    }
}

#[test]
fn a_file_that_was_put_beside_an_edited_one_is_kept_too_once_it_is_edited() {
    let temp = evolved();
    let page = temp.read("run/report.html");
    let first = edit(&temp, ["run/report.html"]);
    temp.run("report run");
    let second = edit(&temp, ["run/report.new.html"]);
    let written = temp.json("report run");
    assert_eq!(
        [[temp.read("run/report.html")], [temp.read("run/report.new.html")]],
        [first, second]
    );
    assert_eq!(temp.read(written["report"].as_str().unwrap()), page);
}

#[test]
fn a_file_with_the_name_of_a_kept_winner_stays() {
    let temp = evolved();
    let winner = temp.read("run/best.sexpr");
    temp.write("run/best-4.sexpr", "(MF)\n");
    temp.run("resume run --generations 1");
    assert_eq!(temp.read("run/best-4.sexpr"), "(MF)\n");
    assert_eq!(temp.read("run/best-4.new.sexpr"), winner);
}

#[cfg(unix)]
#[test]
fn a_link_is_not_written_through() {
    let temp = evolved();
    std::fs::rename(temp.path("run/generations.csv"), temp.path("paper.csv")).unwrap();
    std::os::unix::fs::symlink("../paper.csv", temp.path("run/generations.csv")).unwrap();
    let before = temp.read("paper.csv");
    temp.run("resume run --generations 1");
    assert_eq!(temp.read("paper.csv"), before);
    assert!(temp.path("run/generations.csv").is_symlink());
}

#[test]
fn extending_changes_one_number_of_the_experiment_file() {
    let temp = evolved();
    let stored = temp.read("run/experiment.toml");
    let noted = stored.replace("extra_generations = 0", "extra_generations   = 0 # so far");
    let mine = format!("\u{feff}# Für Tabelle 2\n{noted}# The end").replace('\n', "\r\n");
    temp.write("run/experiment.toml", &mine);
    temp.run("resume run --generations 12");
    assert_eq!(temp.read("run/experiment.toml"), mine.replace("0 # so far", "12 # so far"));

    let temp = evolved();
    temp.write(
        "run/experiment.toml",
        format!("# mine\n{stored}").replace("extra_gen", "#extra_gen"),
    );
    assert_eq!(temp.json("resume run --generations 2")["generations"], 6);
    assert_eq!(
        temp.read("run/experiment.toml").matches('#').count(),
        2 + stored.matches('#').count()
    );
}

#[test]
fn a_folder_with_an_experiment_of_the_user_s_is_no_run() {
    let temp = TempWorkspace::default();
    let files = [("mine/experiment.toml", "extends = 'ron' # mine"), ("mine/best.sexpr", "(MF)")];
    files.iter().for_each(|(file, text)| temp.write(file, text));
    for call in ["resume mine", "resume mine --generations 1", "report mine"] {
        temp.refuses(call, 1, &["no run was begun here", "`thigmo evolve mine`"]);
    }
    temp.refuses("evolve mine --out mine", 1, &["not empty"]);
    temp.refuses("study ron --seeds 1 --out mine", 1, &["no study.json"]);
    assert_eq!(temp.list("mine"), ["best.sexpr", "experiment.toml"]);
    files.iter().for_each(|(file, text)| assert_eq!(temp.read(file), *text));
}

#[test]
fn a_copy_of_a_run_s_experiment_gives_no_right_to_the_files_beside_it() {
    let temp = evolved();
    temp.write("mine/experiment.toml", temp.read("run/experiment.toml"));
    let files =
        ["mine/best.sexpr", "mine/generations.csv", "mine/summary.json", "mine/report.html"];
    files.iter().for_each(|file| temp.write(file, "mine\n"));
    temp.run("resume mine");
    assert_eq!(files.map(|file| temp.read(file)), ["mine\n"; 4]);
    assert_eq!(temp.read("mine/best.new.sexpr"), temp.read("run/best.sexpr"));
}

#[test]
fn a_study_s_edited_results_stay() {
    let temp = TempWorkspace::default();
    temp.run(&format!("{STUDY} --seeds 2 --out s"));
    let files = ["s/runs.csv", "s/summary.json", "s/report.html"];
    let edited = edit(&temp, files);
    temp.run("report s");
    assert!(temp.notes(&format!("{STUDY} --seeds 3 --out s")).contains("runs.new.csv"));
    assert_eq!(files.map(|file| temp.read(file)), edited);
    assert_eq!(temp.read("s/runs.new.csv").lines().count(), 1 + 3);

    let variant = format!("s/runs/{}", temp.list("s/runs")[0]);
    temp.refuses(&format!("resume {variant}"), 1, &["no run was begun here"]);
}

#[test]
fn a_study_keeps_a_copy_of_an_edited_file_that_it_must_write_again() {
    let temp = TempWorkspace::default();
    temp.run(&format!("{STUDY} --seeds 1 --out s"));
    let record = format!("s/runs/{}/1.json", temp.list("s/runs")[0]);
    let [edited] = edit(&temp, [&record]);
    let plan = temp.read("s/study.json").replacen('{', "{ \"note\": \"mine\",", 1);
    temp.write("s/study.json", &plan);
    assert_eq!(temp.json(&format!("{STUDY} --seeds 2 --out s"))["made"], 2);
    assert_eq!(temp.read(&record.replace(".json", ".old.json")), edited);
    assert_eq!(temp.read("s/study.old.json"), plan);
}

#[test]
fn an_edited_manual_page_stays() {
    let temp = TempWorkspace::default();
    temp.run("man --out man");
    let page = temp.read("man/thigmo-run.1");
    let edited = edit(&temp, ["man/thigmo-run.1"]);
    assert_eq!(temp.notes("man --out man").lines().count(), 1);
    assert_eq!([temp.read("man/thigmo-run.1")], edited);
    assert_eq!(temp.read("man/thigmo-run.new.1"), page);
}

#[test]
fn a_file_that_is_named_as_an_output_stays() {
    let temp = evolved();
    temp.run("map generate maze --seed 1 --out maps");
    for (call, file) in [
        ("run run --svg mine", "mine"),
        ("run run --html mine", "mine"),
        ("run run --trace mine", "mine"),
        ("export run --to c --out mine", "mine"),
        ("evolve ron --out mine", "mine"),
        ("study ron --seeds 1 --out mine", "mine"),
        ("man --out mine", "mine"),
        ("map convert maps/maze-1-1.maz mine.wld", "mine.wld"),
        ("map generate maze --seed 1 --out maps", "maps/maze-1-1.maz"),
    ] {
        temp.write(file, "mine\n");
        temp.refuses(call, 1, &[file.rsplit('/').next().unwrap()]);
        assert_eq!(temp.read(file), "mine\n", "{call}");
    }
}
