//! Runs repeat, and their folders stand alone.

use thigmo_tests::TempWorkspace;

const SHORT: &str = "--seed 3 --set evolution.generations=6";

#[test]
fn any_number_of_threads_writes_the_same_files() {
    for preset in ["ron", "wyns-15deg", "corridor"] {
        let temp = TempWorkspace::default();
        let files = [1, 2, 3, 8].map(|threads| {
            temp.run(&format!("evolve {preset} {SHORT} --threads {threads} --out {threads}"));
            ["best.sexpr", "generations.csv", "summary.json"]
                .map(|file| temp.read(&format!("{threads}/{file}")))
        });
        assert!(files.iter().all(|other| *other == files[0]), "{preset}");
    }
}

#[test]
fn what_init_prints_is_the_preset() {
    let temp = TempWorkspace::default();
    let ours = ["corridor", "corridor-90", "room", "rooms", "ron"].map(String::from);
    let wyns = ["1", "2", "3", "4", "5", "6", "15deg"].map(|number| format!("wyns-{number}"));
    for preset in ours.iter().chain(&wyns).map(String::as_str) {
        temp.write("mine.toml", temp.run(&format!("init {preset}")));
        let [built_in, printed] = [preset, "mine.toml"].map(|experiment| {
            let out = temp
                .json(&format!("evolve {experiment} --seed 1 --set evolution.generations=1"))["out"]
                .clone();
            temp.read(&format!("{}/experiment.toml", out.as_str().unwrap()))
        });
        assert_eq!(built_in, printed);
    }
}

#[test]
fn a_run_repeats_and_replays_after_its_map_has_gone() {
    let temp = TempWorkspace::default();
    temp.write("my.maz", " _____\r\n|  _  |\r\n|S|___|\r\n");
    let output = temp.output(&format!("evolve --map my.maz {SHORT} --out first"));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("cell (1, 0), the farthest from the start by route")
    );
    assert!(String::from_utf8_lossy(&output.stdout).contains("seen in training"));
    std::fs::remove_file(temp.path("my.maz")).unwrap();

    temp.run("evolve first/experiment.toml --out second");
    assert_eq!(temp.read("first/summary.json"), temp.read("second/summary.json"));
    let summary: serde_json::Value =
        serde_json::from_str(&temp.read("first/summary.json")).unwrap();
    assert_eq!(temp.json("verify first")["mean_moves"], summary["verification"]["mean_moves"]);
    assert_eq!(temp.json("run first"), temp.json("run first/best.sexpr"));
}

#[test]
fn no_run_overwrites_another() {
    let temp = TempWorkspace::default();
    let outs = [(); 2].map(|()| temp.json(&format!("evolve ron {SHORT}"))["out"].clone());
    assert_ne!(outs[0], outs[1]);
    temp.refuses(&format!("evolve ron --out {}", outs[0].as_str().unwrap()), 1, &["not empty"]);
}

#[test]
fn generated_maps_can_be_verified_on() {
    let temp = TempWorkspace::default();
    temp.run("map generate corridor --count 12 --seed 4 --out maps");
    temp.write("program", "(ifless front med (IFLESS Left Right (TurnR) turnl) Fwd) ; pasted");
    let verified = temp.json("verify program --experiment wyns-1 --map maps");
    assert_eq!((&verified["episodes"], &verified["solved"]), (&12.into(), &12.into()));
}
