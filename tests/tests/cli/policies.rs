//! The engine's policies and the fitness's weights, from an experiment file.

use thigmo_tests::TempWorkspace;

const SHORT: &str = "extends = \"corridor-90\"\nseed = 1\n[verification]\nepisodes = 20\n";

fn evolve(settings: &str) -> serde_json::Value {
    let temp = TempWorkspace::default();
    temp.write("mine.toml", format!("{SHORT}{settings}"));
    temp.json("evolve mine.toml")
}

#[test]
fn nsga2_gives_a_front_on_which_no_program_beats_another() {
    let summary = evolve(
        "[fitness]\nobjectives = [\"size\", \"time\", \"clearance\"]\n\
         [evolution]\nselection = \"nsga2\"",
    );
    let costs = |entry: &serde_json::Value| {
        let objectives = ["size", "time", "clearance"].map(|name| &entry["objectives"][name]);
        let mut costs = Vec::from(objectives.map(|cost| cost.as_f64().unwrap()));
        assert_eq!(costs[0], entry["nodes"].as_f64().unwrap());
        costs.push(-entry["fitness"].as_f64().unwrap());
        costs
    };
    let front = Vec::from_iter(summary["front"].as_array().unwrap().iter().map(costs));
    assert!(front.len() > 1);
    for (a, b) in front.iter().flat_map(|a| front.iter().map(move |b| (a, b))) {
        assert!(a == b || a.iter().zip(b).any(|(ours, theirs)| ours > theirs), "{a:?} beats {b:?}");
    }
}

#[test]
fn a_run_says_why_it_stopped() {
    assert_eq!(evolve("")["stopped"], "generations");
    let temp = TempWorkspace::default();
    let stalled = "evolve ron --seed 1 --out run --set evolution.population=20 \
                   --set evolution.stall={generations=3}";
    assert!(temp.run(stalled).contains("progress has stalled"));
    assert!(temp.read("run/summary.json").contains("\"stalled\""));
    temp.refuses("resume run --generations 5", 1, &["progress has stalled"]);
}

#[test]
fn each_policy_and_weight_changes_the_run() {
    let history = |change: &str| {
        let temp = TempWorkspace::default();
        temp.run(&format!(
            "evolve --seed 1 --out run --set evolution.generations=4 --set evolution.populations=2 \
             --set evolution.play_offs=[] --set evolution.final_choice=false \
             --set verification.episodes=4 {change}"
        ));
        temp.read("run/generations.csv")
    };
    let plain = history("");
    for change in [
        "evolution.selection=epsilon-lexicase",
        "evolution.migration={every=1,migrants=20}",
        "fitness.weights.time=0.01",
        "fitness.weights.turns=0.01",
        "fitness.weights.contacts=0.01",
    ] {
        assert_ne!(history(&format!("--set {change}")), plain, "{change}");
    }
}

#[test]
fn a_weight_on_clearance_adds_the_winner_s_to_its_fitness() {
    let fitness = |settings| evolve(settings)["fitness"].as_f64().unwrap();
    assert!(fitness("[fitness.weights]\nclearance = 0.01") > fitness("") + 0.1);
}
