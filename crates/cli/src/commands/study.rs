//! `thigmo study`

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use tabled::{builder::Builder, settings::Style};
use thigmo_experiment::study::{
    Comparison, Design, Estimate, Group, Record, Shard, Study, StudySummary, Test, success_rule,
};

use crate::{
    arguments::{Changes, TrainingMaps},
    messages::{WrongCall, counted, quoted},
    output,
    output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo study wyns-4 wyns-5 --seeds 30
  thigmo study ron --seeds 50 --vary evolution.population=250,500,1000 --out sizes
  thigmo study --out sizes                                 go on with that study
  thigmo study corridor --seeds 500 --slurm 20 | sbatch    as 20 tasks on a cluster")]
pub struct Arguments {
    /// Presets or experiment files [default: those of the study in --out]
    #[arg(value_name = "EXPERIMENT", required_unless_present = "out", requires = "seeds")]
    experiments: Vec<String>,
    /// How many runs to make of each experiment with each combination of values
    #[arg(long, value_name = "N", requires = "experiments", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// The first of the seeds, which are consecutive
    #[arg(long, value_name = "N", default_value_t = 1, requires = "experiments")]
    first_seed: u64,
    /// Try each value of a setting, as in --vary evolution.population=100,200
    #[arg(long, value_name = "KEY=A,B", requires = "experiments")]
    vary: Vec<String>,
    /// A short name for each variant: the experiments in order, with the last --vary changing fastest
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "experiments")]
    names: Vec<String>,
    /// Let each seed draw its own training corridors, and compare the runs of one seed as a pair
    #[arg(long, requires = "experiments")]
    paired: bool,
    /// The study's folder; runs that it has are not made again [default: studies/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Make only part I of N, counting from 1; the last to finish writes the results
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Only set the folder up, and print an sbatch script that runs it as at most N tasks
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    slurm: Option<u32>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    training: TrainingMaps,
}

/// Slurm's default `MaxArraySize` is 1,001, and an index must be lower.
const MAX_TASKS: usize = 1000;

#[derive(serde::Serialize)]
struct Studied<'a> {
    out: std::borrow::Cow<'a, str>,
    runs: usize,
    /// How many of them this call made.
    made: usize,
    complete: bool,
    #[serde(flatten)]
    summary: Option<&'a StudySummary>,
}

pub fn study(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let (shard, slurm) =
        (arguments.shard.unwrap_or(Shard::ALL), arguments.slurm.map(|n| n as usize));
    let study = set_up(arguments)?;
    let (out, runs) = (study.path().to_string_lossy(), study.plan().runs());
    let jobs = study.missing(shard);
    if let Some(asked) = slurm {
        study.check_can_make(&jobs)?;
        let tasks = asked.min(runs).min(MAX_TASKS);
        if tasks < asked {
            output::note(format_args!(
                "note: the script has {}: at most one for each run, and at most the \
                 {MAX_TASKS} that Slurm takes by default",
                counted(tasks, "task")
            ));
        }
        output::spared(study.ledger());
        let script = sbatch_script(study.path(), tasks)?;
        let json = serde_json::json!({ "out": out, "runs": runs, "script": script });
        return output.result(&json, || script.clone());
    }

    let style = ProgressStyle::with_template("{bar:30} run {pos}/{len}, {eta} to go")?;
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
    bar.tick();
    study.run(&jobs, || bar.inc(1))?;
    bar.finish_and_clear();
    output::spared(study.ledger());
    let records = study.all_runs()?;
    let summary = records.as_ref().map(|runs| {
        let summary = study.write_results(runs)?;
        super::report::write_study(&study, runs, &summary).map(|_| summary)
    });
    let summary = summary.transpose()?;

    let (made, summary) = (jobs.len(), summary.as_ref());
    let studied = Studied { out: out.clone(), runs, made, complete: summary.is_some(), summary };
    output.result(&studied, || match summary.zip(records.as_ref()) {
        Some((summary, records)) => {
            format!(
                "{}\n{}, {made} of them new. The files are in {out}",
                describe(summary, records),
                counted(runs, "run")
            )
        }
        None => {
            format!(
                "Made {made} of the {} in {out}. Other shards are still to finish.",
                counted(runs, "run")
            )
        }
    })
}

fn set_up(arguments: Arguments) -> anyhow::Result<Study> {
    let Arguments {
        experiments,
        seeds,
        first_seed,
        vary,
        names,
        paired,
        out,
        changes,
        training,
        ..
    } = arguments;
    let is_unchanged = changes.is_empty() && training.is_empty();
    let changes = training.apply(changes.request(None));
    match (seeds, out) {
        (Some(seeds), out) => {
            let design = Design { experiments, changes, vary, first_seed, seeds, names, paired };
            Ok(Study::create(&design, out.as_deref(), output::notes)?)
        }
        (None, Some(out)) if is_unchanged => Ok(Study::open(&out)?),
        _ => {
            Err(WrongCall("--set, --robot, --map and the like need an EXPERIMENT to change".into())
                .into())
        }
    }
}

/// The folder holds all the settings, so two quoted paths are all of the user's that is in it.
fn sbatch_script(folder: &Path, tasks: usize) -> anyhow::Result<String> {
    let word = |path: PathBuf| {
        let text = path.to_str().with_context(|| format!("{} is not UTF-8", path.display()))?;
        anyhow::Ok(quoted(text))
    };
    let (thigmo, folder) = (word(std::env::current_exe()?)?, word(std::path::absolute(folder)?)?);
    Ok(format!(
        r#"#!/bin/sh
#SBATCH --job-name=thigmo-study
#SBATCH --array=1-{tasks}
#SBATCH --cpus-per-task=1

# Options of sbatch override those above. If task 3 is lost: sbatch --array=3 THIS_SCRIPT
exec {thigmo} study --out {folder} \
  --shard "$SLURM_ARRAY_TASK_ID/{tasks}" --threads "${{SLURM_CPUS_PER_TASK:-1}}"
"#
    ))
}

/// A header and its rows.
type Table = (Vec<String>, Vec<Vec<String>>);

pub fn comparisons_note(summary: &StudySummary) -> &'static str {
    match summary.paired {
        true => {
            "Each cell has the mean difference between runs with one seed. A is the share of seeds in \
             which the variant\nis the higher. p is from Wilcoxon's signed-rank test with Holm's \
             correction, and * marks p < 0.05."
        }
        false => {
            "A is the chance that a run of the variant is the higher; 0.5 is no difference.\np is from \
             a Mann-Whitney test with Holm's correction, and * marks p < 0.05."
        }
    }
}

pub fn results_note(runs: &[Vec<Record>]) -> String {
    format!(
        "Medians, with 95% intervals. The score is of maps that training never met: the share \
         solved,\nor the share of wall tiles visited. Nodes are counted after simplifying.\n\
         A success {}.",
        success_rule(runs)
    )
}

fn describe(summary: &StudySummary, runs: &[Vec<Record>]) -> String {
    let mut text =
        format!("{}\n\n{}\n\n{}\n", summary.answer, draw(results(summary)), results_note(runs));
    if !summary.comparisons.is_empty() {
        text += &format!("\n{}\n\n{}\n", draw(comparisons(summary)), comparisons_note(summary));
    }
    text
}

pub fn results(summary: &StudySummary) -> Table {
    let others = BTreeSet::from_iter(summary.variants.iter().flat_map(|it| it.other_scores.keys()));
    let title = |name: &&String| match name.as_str() {
        Record::TRAINED => "On training maps".into(),
        kind => format!("On {kind}"),
    };
    let show = |Estimate { median, interval }, digits| match interval {
        Some([low, high]) => format!("{median:.digits$} ({low:.digits$}-{high:.digits$})"),
        None => format!("{median:.digits$}"),
    };
    let row = |group: &Group| {
        let [low, high] = group.success_interval.map(|share| 100.0 * share);
        let successes = format!("{}/{} ({low:.0}-{high:.0}%)", group.successes, group.runs);
        let other = |&name| group.other_scores.get(name).map_or("".into(), |&it| show(it, 3));
        let first = [group.label.clone(), successes, show(group.score, 3)].into_iter();
        first
            .chain(others.iter().map(other))
            .chain([show(group.fitness, 3), show(group.nodes, 0)])
            .collect()
    };
    let first = ["Variant", "Successes", "Score"].map(String::from).into_iter();
    let header = first.chain(others.iter().map(title)).chain(["Fitness".into(), "Nodes".into()]);
    (header.collect(), summary.variants.iter().map(row).collect())
}

pub fn comparisons(summary: &StudySummary) -> Table {
    let row = |comparison: &Comparison| {
        let [score, fitness, nodes] =
            comparison.tests.map(|Test { effect, difference, p_holm, .. }| {
                let p = if p_holm < 0.001 { "<0.001".into() } else { format!("{p_holm:.3}") };
                let difference = difference.map(|by| format!("{by:+.3}, ")).unwrap_or_default();
                format!(
                    "{difference}A {effect:.2}, p {p}{}",
                    if p_holm < Test::LEVEL { " *" } else { "" }
                )
            });
        vec![comparison.variant.clone(), comparison.against.clone(), score, fitness, nodes]
    };
    let header = ["Variant", "Against", "Score", "Fitness", "Nodes"].map(String::from);
    (header.into(), summary.comparisons.iter().map(row).collect())
}

fn draw((header, rows): Table) -> String {
    Builder::from_iter(std::iter::once(header).chain(rows)).build().with(Style::psql()).to_string()
}
