//! `thigmo export`

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use atomic_write_file::AtomicWriteFile;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use thigmo_experiment::{Experiment, RunFolder, Summary, Verification, World};
use thigmo_export::{Export, TARGETS, Target, is_unedited, targets};
use thigmo_sexpr::Tree;

use super::verify;
use crate::{arguments::Program, output::Output};

/// Enough for a disc robot to tour a large maze.
const DEFAULT_ACTIONS: u32 = 10_000;
/// No export is as large as this.
const MAX_BYTES: u64 = 128 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo export first --to arduino --out robot/robot.ino
  thigmo export first --to c > controller.c
  thigmo export first --to dot | dot -Tsvg -o tree.svg")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = target_parser())]
    to: &'static dyn Target,
    /// The file to write; it may replace an export that was not edited [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file whatever it holds
    #[arg(long, requires = "out")]
    force: bool,
    /// The controller stops after this many actions [default: 10000 or more; in a room, its limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_actions: Option<u32>,
}

fn target_parser() -> impl TypedValueParser<Value = &'static dyn Target> {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.name()))
        .map(|name| targets::named(&name).expect("clap has checked the name"))
}

pub fn export(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let Arguments { program, to, out, force, max_actions } = arguments;
    let (experiment, tree) = program.load()?;
    let (language, settings) = (experiment.language(), experiment.settings());
    let recorded = recorded(&program, &experiment, &tree);
    let tree = thigmo_controller::simplify(language, &tree);
    let verification = recorded.unwrap_or_else(|| experiment.verify(&tree, &experiment.suite()));
    let figures = match (experiment.world(), verification.mean_coverage) {
        (World::Room(_), Some(share)) if verification.episodes == 1 => format!(
            "Visited {:.1}% of its room's wall tiles in {} steps.",
            100.0 * share,
            verification.mean_moves
        ),
        _ => verify::describe(&verification, program.changes.keeps_maps()),
    };
    let mut notes = vec![format!("Experiment: {}, seed {}.", settings.name, settings.seed)];
    notes.extend(figures.lines().map(String::from));

    let robot = match experiment.world() {
        World::Disc(world) => Some(world.robot()),
        World::Room(_) => None,
    };
    let max_actions = max_actions.unwrap_or_else(|| default_actions(&experiment));
    let source = Export { language, robot, tree: &tree, max_actions, notes: &notes }
        .to(to)
        .with_context(|| format!("can't export to {}", to.name()))?;
    if let Some(path) = &out {
        write(path, &source, force).with_context(|| path.display().to_string())?;
    }
    let json = json!({
        "to": to.name(), "out": out.as_deref().map(Path::to_string_lossy), "nodes": tree.size(),
        "max_actions": max_actions, "verification": verification, "source": source,
    });
    output.result(&json, || match out {
        Some(path) => format!("{figures}\nWrote {}", path.display()),
        None => source,
    })
}

/// The figures in the program's run folder, if they are still those of this program and robot.
fn recorded(program: &Program, experiment: &Experiment, tree: &Tree) -> Option<Verification> {
    let is_as_run = program.experiment.is_none() && program.changes.is_empty();
    let folder = if program.path.is_dir() { &program.path } else { program.path.parent()? };
    let written = |name| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok();
    if !is_as_run || written(RunFolder::EXPERIMENT)? >= written(RunFolder::SUMMARY)? {
        return None;
    }
    let summary: Summary =
        serde_json::from_slice(&fs::read(folder.join(RunFolder::SUMMARY)).ok()?).ok()?;
    (summary.program == experiment.language().set().compact(tree)).then_some(summary.verification)
}

/// The point robot's limit is part of its task. A disc robot's only keeps it from running for ever.
fn default_actions(experiment: &Experiment) -> u32 {
    let suite = experiment.suite();
    let maps = experiment.settings().maps.len().max(1) as u64;
    let limits = (0..maps).filter_map(|seed| match experiment.room(&suite, seed) {
        Some((_, limit)) => Some(limit.steps),
        None => Some(experiment.setup(&suite, seed)?.episode().limit.max(DEFAULT_ACTIONS)),
    });
    limits.max().unwrap_or(DEFAULT_ACTIONS)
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
