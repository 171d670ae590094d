//! `thigmo export`

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use atomic_write_file::AtomicWriteFile;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use thigmo_experiment::{Experiment, Exported, RunFolder, Summary};
use thigmo_export::{TARGETS, Target, is_unedited, targets};
use thigmo_sexpr::Tree;
use thigmo_task::verify::Assessment;

use crate::{
    arguments::Program,
    output::{EpisodeBar, Output},
};

/// No export is as large as this.
const MAX_BYTES: u64 = 128 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo export first
  thigmo export first --to arduino --out robot/robot.ino
  thigmo export first --to c > controller.c
  thigmo export first --to dot | dot -Tsvg -o tree.svg")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// What to write; without it, the formats that suit the robot are listed
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = target_parser())]
    to: Option<&'static dyn Target>,
    /// The file to write; it may replace an export that was not edited [default: standard output]
    #[arg(long, value_name = "FILE", requires = "to")]
    out: Option<PathBuf>,
    /// Replace that file whatever it holds
    #[arg(long, requires = "out")]
    force: bool,
    /// The controller stops after this many actions or ticks [default: 10000 or more; in a room, its limit]
    #[arg(long, value_name = "N", requires = "to", value_parser = clap::value_parser!(u32).range(1..))]
    max_actions: Option<u32>,
}

fn target_parser() -> impl TypedValueParser<Value = &'static dyn Target> {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.name()))
        .map(|name| targets::named(&name).expect("clap has checked the name"))
}

pub fn export(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let Arguments { program, to, out, force, max_actions } = arguments;
    let (mut experiment, tree) = program.load()?;
    let Some(to) = to else { return list_targets(&experiment, &tree, output) };
    let bar = EpisodeBar::watch(&mut experiment);
    let recorded = recorded(&program, &experiment, &tree);
    let assessment = recorded.unwrap_or_else(|| experiment.verifier().assess(&tree));
    drop(bar);
    let Exported { source, nodes, max_actions, with_own_sensors, .. } = experiment
        .export(&tree, &assessment, to, max_actions)
        .with_context(|| format!("can't export to {}", to.name()))?;
    if let Some(path) = &out {
        write(path, &source, force).with_context(|| path.display().to_string())?;
    }
    let mut json = json!({
        "to": to.name(), "out": out.as_deref().map(Path::to_string_lossy), "nodes": nodes,
        "max_actions": max_actions, "source": source, "with_own_sensors": with_own_sensors,
    });
    if let (Value::Object(json), Value::Object(figures)) = (&mut json, json!(assessment)) {
        json.extend(figures);
    }
    output.result(&json, || match (out, with_own_sensors) {
        (Some(path), Some(own)) => format!(
            "With the robot's own sensors, in place of the experiment's ideal ones:\n{own}\nWrote {}",
            path.display()
        ),
        (Some(path), None) => format!("{assessment}\nWrote {}", path.display()),
        (None, _) => source,
    })
}

fn list_targets(experiment: &Experiment, tree: &Tree, output: &Output) -> anyhow::Result<()> {
    let (mut names, mut refusals) = (Vec::new(), serde_json::Map::new());
    let mut text = String::from("These suit the robot:\n");
    for (target, refusal) in experiment.targets(tree)? {
        let name = target.name();
        if let Some(refusal) = refusal {
            refusals.insert(name.into(), refusal.to_string().into());
        } else {
            names.push(name);
            text += &format!("  --to {name:10}{}\n", target.about());
        }
    }
    if !refusals.is_empty() {
        text += "Ask for another to learn why it doesn't.";
    }
    output.result(&json!({ "targets": names, "refused": refusals }), || text)
}

/// The figures in the program's run folder, if they are still those of this program and robot.
fn recorded(program: &Program, experiment: &Experiment, tree: &Tree) -> Option<Assessment> {
    let is_as_run = program.experiment.is_none() && program.changes.is_empty();
    let folder = if program.path.is_dir() { &program.path } else { program.path.parent()? };
    let written = |name| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok();
    if !is_as_run || written(RunFolder::EXPERIMENT)? >= written(RunFolder::SUMMARY)? {
        return None;
    }
    let summary: Summary =
        serde_json::from_slice(&fs::read(folder.join(RunFolder::SUMMARY)).ok()?).ok()?;
    (summary.program == experiment.language().set().compact(tree)).then_some(summary.assessment)
}

fn write(path: &Path, source: &str, force: bool) -> anyhow::Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            // A sketch has to be in a folder of its own name.
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        Err(error) => bail!(error),
        Ok(found) if !found.is_file() => {
            bail!("this is not a plain file; give --out a file's name")
        }
        Ok(found) if force || found.len() == 0 => {}
        Ok(_) => {
            let mut old = Vec::new();
            fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut old)?;
            if !str::from_utf8(&old).is_ok_and(is_unedited) {
                bail!("this file is no export, or has been edited since; --force replaces it");
            }
        }
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(source.as_bytes())?;
    Ok(file.commit()?)
}
