//! Faults that users of other evolutionary tools have reported.

use thigmo_tests::TempWorkspace;

/// The fitness in each generation of a population that is one unchanging program.
fn fitness_of_one(temp: &TempWorkspace, experiment: &str, program: &str) -> Vec<String> {
    let alone = "[evolution]\npopulation = 1\ngenerations = 4\n\
                 operators = { reproduction = 1, crossover = 0, subtree = 0 }";
    temp.write("alone.toml", format!("{experiment}\nverification.episodes = 1\n{alone}"));
    temp.write("program", program);
    let summary = temp.json("evolve alone.toml --seed 1 --from program");
    let table = temp.read(&format!("{}/generations.csv", summary["out"].as_str().unwrap()));
    table.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().into()).collect()
}

#[test]
fn a_program_is_scored_again_when_the_maps_change() {
    let temp = TempWorkspace::default();
    temp.write("a", "...\n...\n.S.\n");
    temp.write("b", ".....\n.....\n.....\n.....\n..S..\n");
    let [a, b, both] = [["a", "a"], ["b", "b"], ["a", "b"]].map(|stages| {
        let stages = stages.map(|map| format!("{{ share = 1, cases = ['{map}'] }}")).join(",");
        let experiment =
            format!("extends = 'ron'\nmaps = ['a', 'b']\ntraining.schedule = [{stages}]");
        fitness_of_one(&temp, &experiment, "(MF)")
    });
    assert_ne!(a[3], b[3]);
    assert_eq!(both, [&a[..2], &b[2..]].concat());
}

#[test]
fn a_program_is_scored_again_when_the_noise_changes() {
    let temp = TempWorkspace::default();
    temp.write("hall.maz", " _________\n|R________|\n");
    let [quiet, noisy] = [0, 10].map(|noise| {
        let experiment = format!(
            "robot = 'eyebot'\nmaps = ['hall.maz']\n\
             conditions = {{ sensor_noise = {noise}, motor_noise = {noise} }}"
        );
        let mut fitness = fitness_of_one(&temp, &experiment, "(IfLess Left Right Skip Fwd)");
        fitness.dedup();
        fitness.len()
    });
    assert!(quiet == 1 && noisy > 1, "{quiet} and {noisy} values");
}

#[test]
fn a_program_that_never_moves_ends() {
    let temp = TempWorkspace::default();
    for program in ["S3", "(WHILE S6 S3 S3)", "(WHILE S3 S6 S3)"] {
        temp.write("program", program);
        assert_eq!(temp.json("run program --experiment ron")["steps"], 0, "{program}");
        assert_eq!(temp.json("verify program --experiment ron")["mean_moves"], 0.0, "{program}");
    }
    for program in ["Front", "Skip", "(While Low High Skip)"] {
        temp.write("program", program);
        assert_eq!(temp.json("run program --experiment wyns-1")["moves"], 500, "{program}");
        assert_eq!(temp.json("verify program --experiment wyns-1 --maps 3")["mean_moves"], 500.0);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_save_leaves_the_old_checkpoint() {
    let temp = TempWorkspace::default();
    temp.run("evolve ron --seed 1 --set evolution.generations=2 --out run");
    let before = std::fs::read(temp.path("run/checkpoint.bin")).unwrap();

    // A limit on file size that experiment.toml fits and the checkpoint doesn't, as on a full disk.
    let fails_at = |file: &str, more: &str| {
        let script = format!(r#"trap '' XFSZ; ulimit -f 16; exec "$0" resume "$1" {more}"#);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(thigmo_tests::binary()).arg(temp.path("run"));
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(file));
        assert_eq!(std::fs::read(temp.path("run/checkpoint.bin")).unwrap(), before);
    };
    let settings = temp.read("run/experiment.toml");
    fails_at("checkpoint.bin", "");
    // A run whose winner can't be kept is not extended.
    fails_at("earlier-winner.bin", "--generations 1");
    assert_eq!(temp.read("run/experiment.toml"), settings);
    assert_eq!(temp.json("resume run --generations 1")["generations"], 3);
}
