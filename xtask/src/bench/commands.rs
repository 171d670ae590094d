//! Single commands, on ordinary inputs and on large ones.

use std::fs;

use anyhow::Result;

use super::{
    inputs, table,
    workspace::{Cost, OUT, TempWorkspace},
};

pub fn quick(temp: &TempWorkspace) -> Result<()> {
    inputs::office(&temp.path("campus.yaml"), 2000)?;
    let calls = [
        ("33 nodes", "run wall-follower.sexpr --experiment corridor"),
        ("33 nodes", "simplify wall-follower.sexpr --experiment corridor"),
        ("33 nodes", "export wall-follower.sexpr --experiment corridor --to arduino"),
        ("67 nodes, in the room", "run ron-generation-26.sexpr --experiment ron"),
        ("A corridor", "map info 5a.maz"),
        ("A 2,000 x 2,000 ROS map", "map info campus.yaml"),
    ];
    time_each(temp, "The quick commands: medians of 5", &calls, 5)
}

pub fn wide(temp: &TempWorkspace, seed: u32) -> Result<()> {
    fs::write(temp.path("large.sexpr"), inputs::program(5000, seed))?;
    temp.thigmo(&format!("map generate maze --side 64 --seed {seed} --out maze"))?;
    let maze = format!("maze/maze-{seed}-1.maz");
    let evolve = |words: &str, population: u32, generations: u32| {
        format!(
            "{words} --set evolution.population={population} --set evolution.generations={generations} --out {OUT}"
        )
    };
    let seeded = |words: String| format!("{words} --seed {seed}");
    let calls = [
        ("A 64 x 64 maze", &format!("map info {maze}")[..]),
        ("A 64 x 64 maze", &format!("run wall-follower.sexpr --experiment corridor --map {maze}")),
        (
            "A 64 x 64 maze, 100 programs, 10 generations",
            &seeded(evolve(
                &format!("evolve wyns-15deg --map {maze} --set fitness.limit=10000"),
                100,
                10,
            )),
        ),
        ("100,000 programs, 10 generations of `ron`", &seeded(evolve("evolve ron", 100_000, 10))),
        (
            "100,000 programs, 2 generations of `wyns-5`",
            &seeded(evolve("evolve wyns-5 --set training.schedule=standard", 100_000, 2)),
        ),
        ("5,000 nodes", "run large.sexpr --experiment corridor"),
        ("5,000 nodes", "simplify large.sexpr --experiment corridor"),
        ("5,000 nodes", "export large.sexpr --experiment corridor --to c"),
        (
            "10,000 runs of `ron`, 10 programs, 2 generations",
            &evolve(&format!("study ron --seeds 10000 --first-seed {seed}"), 10, 2),
        ),
    ];
    time_each(temp, "Large inputs: one run each", &calls, 1)
}

fn time_each(
    temp: &TempWorkspace,
    title: &str,
    calls: &[(&str, &str)],
    repeats: usize,
) -> Result<()> {
    let mut rows = Vec::new();
    for &(input, words) in calls {
        let runs = (0..repeats).map(|_| temp.thigmo(words)).collect::<Result<Vec<_>>>()?;
        let [time, cpu, memory] = Cost::median(&runs).cells();
        let length = if words.starts_with("map") { 2 } else { 1 };
        let command = Vec::from_iter(words.split(' ').take(length)).join(" ");
        rows.push([format!("`{command}`"), input.into(), time, cpu, memory]);
    }
    table(title, ["Command", "Input", "Time", "CPU time", "Peak memory"], rows);
    Ok(())
}
