//! Whole runs: the default one, on one thread and two, and with ten times as much of something.

use std::ops::Range;

use anyhow::Result;

use super::{
    median, table, time,
    workspace::{Cost, Finished, OUT, TempWorkspace},
};

pub fn bare(temp: &TempWorkspace, seeds: Range<u32>) -> Result<()> {
    let runs = seeds.map(|seed| evolve(temp, "", seed)).collect::<Result<Vec<_>>>()?;
    let (mut solved, mut collisions, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    for run in &runs {
        solved.push(
            100.0 * run.number("/verification/solved")? / run.number("/verification/episodes")?,
        );
        collisions.push(run.number("/verification/mean_collisions")?);
        nodes.push(run.number("/nodes")?);
    }
    let worst = solved.iter().copied().fold(100.0, f64::min);
    let [solved, collisions, nodes] = [solved, collisions, nodes].map(median);
    let result = format!(
        "{solved:.1}% of unseen maps (worst {worst:.1}%), {collisions:.2} collisions, {nodes} nodes"
    );
    let [time, cpu, memory] = Cost::median(&runs).cells();
    let row = [runs.len().to_string(), time, cpu, memory, result];
    let header = ["Seeds", "Time", "CPU time", "Peak memory", "Result"];
    table("A bare `thigmo evolve`: medians", header, vec![row]);
    Ok(())
}

pub fn threads(temp: &TempWorkspace, seed: u32) -> Result<()> {
    let mut rows = Vec::new();
    for preset in ["corridor", "wyns-15deg", "ron"] {
        let calls = [1, 2].map(|threads| format!("{preset} --threads {threads}"));
        let [one, two] = pair(temp, &calls, seed)?.map(|(cost, _)| cost.seconds);
        rows.push([format!("`{preset}`"), time(one), time(two), format!("{:.2}", one / two)]);
    }
    table(
        format!("Two threads against one: seed {seed}"),
        ["Work", "One", "Two", "Times as fast"],
        rows,
    );
    Ok(())
}

pub fn tenfold(temp: &TempWorkspace, seed: u32) -> Result<()> {
    for (out, count, side) in [("few", 3, 20), ("many", 30, 20), ("large", 3, 63)] {
        temp.thigmo(&format!("map generate maze --count {count} --side {side} --out {out}"))?;
    }
    let short = "corridor --set evolution.generations=18";
    // The limit is set, or it would grow with the area.
    let on_maps = "wyns-15deg --set evolution.generations=20 --set fitness.limit=500 --map";
    let cases = [
        ("Population, `ron`", "ron --set evolution.population=".into(), ["1000", "10000"]),
        ("Population, `corridor`", format!("{short} --set evolution.population="), ["100", "1000"]),
        ("Generations, `ron`", "ron --set evolution.generations=".into(), ["60", "600"]),
        ("Generations, `corridor`", "corridor --set evolution.generations=".into(), ["18", "180"]),
        ("Maps, `wyns-15deg`", format!("{on_maps} "), ["few", "many"]),
        ("Area, `wyns-15deg`", format!("{on_maps} "), ["few", "large"]),
    ];
    let mut rows = Vec::new();
    for (name, call, values) in cases {
        let [(small, few), (large, many)] =
            pair(temp, &values.map(|value| format!("{call}{value}")), seed)?;
        let (slower, work) = (large.seconds / small.seconds, many / few);
        let [slower, work, each] = [slower, work, slower / work].map(|ratio| format!("{ratio:.2}"));
        let times = format!("{} to {}", time(small.seconds), time(large.seconds));
        let memory = format!("{:.0} to {:.0} MB", small.megabytes, large.megabytes);
        rows.push([name.into(), times, slower, work, each, memory]);
    }
    let header = [
        "Ten times the",
        "Time",
        "Times the time",
        "Times the episodes",
        "Times the time an episode",
        "Peak memory",
    ];
    table(format!("Ten times as much: seed {seed}"), header, rows);
    Ok(())
}

/// The median cost and the episodes of two calls, run in turn: once, and on while they are quick.
fn pair(temp: &TempWorkspace, calls: &[String; 2], seed: u32) -> Result<[(Cost, f64); 2]> {
    let (mut runs, mut seconds) = ([Vec::new(), Vec::new()], 0.0);
    while seconds < 1.0 {
        for (call, runs) in calls.iter().zip(&mut runs) {
            let run = evolve(temp, call, seed)?;
            seconds += run.cost.seconds;
            runs.push(run);
        }
    }
    let [first, second] =
        runs.map(|runs| anyhow::Ok((Cost::median(&runs), runs[0].number("/episodes")?)));
    Ok([first?, second?])
}

fn evolve(temp: &TempWorkspace, words: &str, seed: u32) -> Result<Finished> {
    temp.thigmo(&format!("evolve {words} --seed {seed} --out {OUT}"))
}
