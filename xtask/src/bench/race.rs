//! Thigmo and its peers in turn, on the same work.

use std::{fs, process::Command};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Arguments, Part, median,
    moves::Timed,
    peers::{Deap, Ecj},
    proof, table, time,
    workspace::{self, Cost, Finished, OUT, TempWorkspace},
};

const TASKS: [(Part, &str); 4] = [
    (Part::Ron, "ron"),
    (Part::Wyns5, "wyns-5"),
    (Part::Wyns15deg, "wyns-15deg"),
    (Part::Ant, "ant"),
];
const HEADER: [&str; 9] = [
    "Work",
    "Side",
    "Seeds",
    "Time",
    "CPU time",
    "Peak memory",
    "Times ours",
    "Memory, times ours",
    "Result",
];
/// The heap limits that ECJ is tried with, in MB.
const HEAPS: [u32; 12] = [16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 4096];
/// A heap fits if the runs take at most this many times as long as without a limit.
const FITTING_SLOWDOWN: f64 = 1.25;

/// One side's runs of a task, in the order of their seeds.
#[derive(Default)]
struct Side {
    runs: Vec<Finished>,
    /// Tiles, pellets or training fitness.
    scores: Vec<f64>,
    /// In the corridors, the share of unseen maps that each winner solves.
    solved: Vec<f64>,
}

pub fn race(temp: &TempWorkspace, parts: &[Part], arguments: &Arguments) -> Result<Vec<Timed>> {
    let tasks = Vec::from_iter(TASKS.into_iter().filter(|(part, _)| parts.contains(part)));
    if tasks.is_empty() {
        return Ok(Vec::new());
    }
    let ecj = Ecj::find(temp)?;
    let deap = if parts.contains(&Part::Ron) { Deap::find(temp)? } else { None };
    if let Some(ecj) = &ecj {
        proof::room(temp, "ECJ", |program| ecj.run("score", "ron", &format!("{program} ron")))?;
        proof::corridors(temp, ecj)?;
    }
    if let Some(deap) = &deap {
        proof::room(temp, "DEAP", |program| deap.run(&format!("score {program}")))?;
    }
    let (mut rows, mut timed) = (Vec::new(), Vec::new());
    for (part, task) in tasks {
        let deap = deap.as_ref().filter(|_| part == Part::Ron);
        let race = Race { temp, part, task };
        let sides = race.run(ecj.as_ref(), deap, arguments)?;
        rows.extend(race.rows(&sides, ecj.as_ref(), arguments)?);
        timed.extend((part != Part::Ant).then(|| race.timed(&sides, arguments)).transpose()?);
    }
    table(format!("Beside the peers: medians from seed {}", arguments.first_seed), HEADER, rows);
    Ok(timed)
}

struct Race<'a> {
    temp: &'a TempWorkspace,
    part: Part,
    task: &'static str,
}

impl Race<'_> {
    /// Ours, ECJ's and DEAP's.
    fn run(
        &self,
        ecj: Option<&Ecj<'_>>,
        deap: Option<&Deap<'_>>,
        arguments: &Arguments,
    ) -> Result<[Side; 3]> {
        let Self { temp, task, .. } = *self;
        let ant =
            (self.part == Part::Ant).then(|| workspace::build("--example", "ant")).transpose()?;
        let [mut ours, mut in_ecj, mut in_deap] = <[Side; 3]>::default();
        for seed in arguments.seeds() {
            let run = match &ant {
                Some(ant) => {
                    temp.run(Command::new(ant).arg(seed.to_string()).env("RAYON_NUM_THREADS", "2"))
                }
                None => temp.thigmo(&format!("evolve {task} --seed {seed} --out {OUT}")),
            };
            self.judge(run?, &mut ours)?;
            if let Some(ecj) = ecj {
                self.judge(ecj.run("evolve", task, &seed.to_string())?, &mut in_ecj)?;
            }
            if let Some(deap) = deap.filter(|_| Some(in_deap.runs.len()) != arguments.deap_seeds) {
                self.judge(deap.run(&format!("evolve {seed} 60"))?, &mut in_deap)?;
            }
        }
        Ok([ours, in_ecj, in_deap])
    }

    fn rows(
        &self,
        [ours, in_ecj, in_deap]: &[Side; 3],
        ecj: Option<&Ecj<'_>>,
        arguments: &Arguments,
    ) -> Result<Vec<[String; 9]>> {
        let mut rows = vec![self.row("Thigmo", ours, ours)];
        if let Some(ecj) = ecj {
            rows.push(self.row("ECJ", in_ecj, ours));
            if arguments.warm_seeds > 0 {
                rows.push(self.warm_row(ecj, arguments, ours)?);
            }
            let (heap, within) = self.in_fitting_heap(ecj, arguments, in_ecj)?;
            rows.push(self.row(&format!("ECJ, `-Xmx{heap}m`"), &within, ours));
        }
        rows.extend((!in_deap.runs.is_empty()).then(|| self.row("DEAP", in_deap, ours)));
        Ok(rows)
    }

    fn timed(&self, [ours, in_ecj, in_deap]: &[Side; 3], arguments: &Arguments) -> Result<Timed> {
        let winner = |run: &Finished| -> Result<String> {
            Ok(run.json()?["program"].as_str().context("no program")?.into())
        };
        let winners = ours.runs.iter().map(winner).collect::<Result<Vec<_>>>()?;
        let mut peers = Vec::new();
        for (name, side) in [("ECJ", in_ecj), ("DEAP", in_deap)] {
            let moves = side.runs.iter().map(|run| run.number("/moves"));
            peers.extend((!side.runs.is_empty()).then_some((name, moves.collect::<Result<_>>()?)));
        }
        Ok(Timed { preset: self.task, ours: arguments.seeds().zip(winners).collect(), peers })
    }

    /// The least heap that fits, and the runs with it. Without a limit, a JVM takes the memory that
    /// the machine has to spare, not what it needs. `free` are the runs without one.
    fn in_fitting_heap(
        &self,
        ecj: &Ecj<'_>,
        arguments: &Arguments,
        free: &Side,
    ) -> Result<(u32, Side)> {
        let seconds = |runs: &[Finished]| runs.iter().map(|run| run.cost.seconds).sum::<f64>();
        'heaps: for heap in HEAPS {
            let mut side = Side::default();
            for seed in arguments.seeds() {
                // This seed has run without a limit, so a failure is for want of memory.
                let Ok(run) = ecj.evolve_within(heap, self.task, seed) else { continue 'heaps };
                self.judge(run, &mut side)?;
                if seconds(&side.runs) > FITTING_SLOWDOWN * seconds(&free.runs) {
                    continue 'heaps;
                }
            }
            return Ok((heap, side));
        }
        bail!("ECJ fails or slows down in `{}` under every heap limit", self.task)
    }

    /// Every side's winner is run by Thigmo, so that one yardstick serves for all.
    fn judge(&self, run: Finished, side: &mut Side) -> Result<()> {
        if self.part == Part::Ant {
            let eaten =
                run.output.rsplit_once("eats ").and_then(|(_, rest)| rest.split(' ').next());
            side.scores
                .push(eaten.map_or_else(|| run.number("/hits"), |eaten| Ok(eaten.parse()?))?);
        } else {
            let result = run.json()?;
            fs::write(self.temp.path("winner"), result["program"].as_str().context("no program")?)?;
            if self.part == Part::Ron {
                let claimed = run.number("/tiles").or_else(|_| run.number("/hits"))?;
                let tiles = self.temp.thigmo("run winner --experiment ron")?.number("/tiles")?;
                ensure!(tiles == claimed, "we give {tiles} tiles to {result}");
                side.scores.push(tiles);
            } else {
                let verify = format!("verify winner --experiment {} --seed 0", self.task);
                let verified = self.temp.thigmo(&verify)?;
                side.solved.push(verified.number("/solved")? / verified.number("/episodes")?);
                side.scores.push(run.number("/fitness")?);
            }
        }
        side.runs.push(run);
        Ok(())
    }

    /// Ratios are against our runs of the same seeds.
    fn row(&self, name: &str, side: &Side, ours: &Side) -> [String; 9] {
        let seeds = side.runs.len();
        let (cost, our) = (Cost::median(&side.runs), Cost::median(&ours.runs[..seeds]));
        let [time, cpu, memory] = cost.cells();
        let score = median(side.scores.iter().copied());
        let reach = |best: f64| side.scores.iter().filter(|&&score| score == best).count();
        let result = match self.part {
            Part::Ron => format!("{score} tiles; {} reach 56", reach(56.0)),
            Part::Ant => format!("{score} pellets; {} reach 89", reach(89.0)),
            _ => {
                let solved = 100.0 * median(side.solved.iter().copied());
                format!("fitness {score:.3}; {solved:.0}% of unseen maps")
            }
        };
        let [slower, larger] = [cost.seconds / our.seconds, cost.megabytes / our.megabytes]
            .map(|ratio| format!("{ratio:.1}"));
        [
            format!("`{}`", self.task),
            name.into(),
            seeds.to_string(),
            time,
            cpu,
            memory,
            slower,
            larger,
            result,
        ]
    }

    /// The runs follow an untimed one in the same JVM, and are timed from inside it.
    fn warm_row(&self, ecj: &Ecj<'_>, arguments: &Arguments, ours: &Side) -> Result<[String; 9]> {
        let seeds = std::iter::once(arguments.first_seed)
            .chain(arguments.seeds().take(arguments.warm_seeds));
        let seeds = Vec::from_iter(seeds.map(|seed| seed.to_string()));
        let runs = ecj.run("evolve", self.task, &seeds.join(" "))?.values()?;
        let times = Vec::from_iter(runs.iter().skip(1).filter_map(|run| run["seconds"].as_f64()));
        ensure!(times.len() + 1 == seeds.len(), "ECJ did not time every seed");
        let (count, seconds) = (times.len(), median(times));
        let slower = format!("{:.1}", seconds / Cost::median(&ours.runs[..count]).seconds);
        let task = format!("`{}`", self.task);
        Ok([&task, "ECJ, warm", &count.to_string(), &time(seconds), "", "", &slower, "", ""]
            .map(String::from))
    }
}
