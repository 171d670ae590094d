//! The speed of Thigmo: beside ECJ and DEAP, whose tasks are in `bench/`.

mod commands;
mod inputs;
mod kernel;
mod moves;
mod peers;
mod proof;
mod race;
mod scale;
pub mod workspace;

use std::{fmt::Display, ops::Range, path::PathBuf};

use clap::{ValueEnum, value_parser};
use tabled::{builder::Builder, settings::Style};

use workspace::TempWorkspace;

#[derive(clap::Args)]
#[command(after_help = "Environment:
  ECJ_CLASSPATH  a built ECJ, as a jar or a class folder with its parameter files
  DEAP_PYTHON    a Python that has bench/deap/requirements.txt installed

Examples:
  ECJ_CLASSPATH=ecj.jar cargo xtask bench
  cargo xtask bench --only kernel --map office.yaml")]
pub struct Arguments {
    /// Run only these parts
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Part>,
    /// How many runs each side makes
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    seeds: u32,
    /// The first of the seeds, which are consecutive
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(..=1_000_000_000))]
    first_seed: u32,
    /// How many of those seeds ECJ runs again in a warm JVM
    #[arg(long, value_name = "N", default_value_t = 10)]
    warm_seeds: usize,
    /// How many of those seeds DEAP runs, at minutes each [default: all]
    #[arg(long, value_name = "N")]
    deap_seeds: Option<usize>,
    /// Time the kernel on this map too
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<String>,
    /// Time this `thigmo`, in place of a release build of the checkout
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

impl Arguments {
    fn seeds(&self) -> Range<u32> {
        self.first_seed..self.first_seed + self.seeds
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The room, beside ECJ and DEAP
    Ron,
    /// The corridors at 90 degrees, beside ECJ
    #[value(name = "wyns-5")]
    Wyns5,
    /// The corridors at 15 degrees, beside ECJ
    #[value(name = "wyns-15deg")]
    Wyns15deg,
    /// The engine alone, beside ECJ's own ant
    Ant,
    /// A bare `thigmo evolve`
    Evolve,
    /// Two threads against one
    Threads,
    /// Ten times the population, the generations, the maps and the area
    Scale,
    /// The quick commands
    Commands,
    /// Large inputs
    Wide,
    /// The stepping and the smooth kernel on one core
    // It is last since it grows this process, and no child's peak memory reads below its parent's.
    Kernel,
}

pub fn bench(arguments: &Arguments) -> anyhow::Result<()> {
    let mut parts = Part::value_variants().to_vec();
    parts.retain(|part| arguments.only.is_empty() || arguments.only.contains(part));
    let temp = TempWorkspace::new(arguments.binary.as_deref())?;
    let timed = race::race(&temp, &parts, arguments)?;
    parts.iter().try_for_each(|part| match part {
        Part::Ron | Part::Wyns5 | Part::Wyns15deg | Part::Ant => Ok(()),
        Part::Evolve => scale::bare(&temp, arguments.seeds()),
        Part::Threads => scale::threads(&temp, arguments.first_seed),
        Part::Scale => scale::tenfold(&temp, arguments.first_seed),
        Part::Commands => commands::quick(&temp),
        Part::Wide => commands::wide(&temp, arguments.first_seed),
        Part::Kernel => kernel::rates(&temp, &arguments.maps),
    })?;
    // Counting grows this process, as the kernel does.
    moves::print(&timed)
}

/// Prints a Markdown table under a heading.
fn table<const N: usize>(title: impl Display, header: [&str; N], rows: Vec<[String; N]>) {
    let rows = std::iter::once(header.map(String::from)).chain(rows);
    println!("### {title}\n\n{}\n", Builder::from_iter(rows).build().with(Style::markdown()));
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    thigmo_task::statistics::Sample::from_iter(values).median()
}

fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}
