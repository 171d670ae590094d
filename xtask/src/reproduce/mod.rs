//! Both papers' results beside ours, and the regression check on them.
//!
//! `figures/published` has the papers' numbers, which no task writes. `figures/ours` has this
//! code's at fixed seeds.

mod agreement;
mod claims;
mod page;
mod procedure;
pub mod recipe;
pub mod room;
mod table;
pub mod table1;
mod wall_following;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use thigmo_task::statistics::wilson;

pub use table::Table;

/// What both tasks take.
#[derive(Default, clap::Args)]
pub struct Options {
    /// Compare with the published and the committed figures, and fail if they differ
    #[arg(long, conflicts_with = "bless")]
    check: bool,
    /// Rewrite our own committed figures, and check the published ones
    #[arg(long)]
    bless: bool,
    /// Where to write the files [default: target/reproduction]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["check", "bless"])]
    out: Option<PathBuf>,
}

/// Prints tables as they come, and saves, checks or blesses each.
struct Report {
    options: Options,
    markdown: String,
    /// Each table that was shown, between its title and its note.
    shown: Vec<(String, Table, String)>,
    faults: Vec<String>,
}

impl Report {
    fn new(options: Options) -> Self {
        Self { options, markdown: String::new(), shown: Vec::new(), faults: Vec::new() }
    }

    fn is_checking(&self) -> bool {
        self.options.check || self.options.bless
    }

    /// Shows `table` under `title`, with `note` after it. `name` is for its CSV file.
    fn show(&mut self, name: &str, title: &str, table: Table, note: &str) -> anyhow::Result<()> {
        let section = format!("## {title}\n\n{}\n\n{note}\n\n", table.markdown());
        std::io::stdout().write_all(section.as_bytes())?;
        self.markdown += &section;
        self.shown.push((title.into(), table.clone(), note.into()));
        self.keep(name, table)
    }

    /// Takes `table` as a CSV file, without showing it.
    fn keep(&mut self, name: &str, table: Table) -> anyhow::Result<()> {
        let committed = format!("ours/{name}.csv");
        if self.options.bless {
            save(&figures(&committed), &table.csv())?;
        } else if !self.options.check {
            save(&self.folder().join(format!("{name}.csv")), &table.csv())?;
        } else if let Some(change) = table.change_from(&Table::read(&figures(&committed))?) {
            self.faults.push(format!("{committed}: {change}. If that is meant, run --bless"));
        }
        Ok(())
    }

    /// Gives the check's result, or else saves all that was shown as `name.md`.
    fn finish(self, name: &str) -> anyhow::Result<()> {
        if self.is_checking() {
            ensure!(self.faults.is_empty(), "the figures differ:\n- {}", self.faults.join("\n- "));
            eprintln!("The figures agree.");
        } else {
            save(&self.folder().join(format!("{name}.md")), &self.markdown)?;
            eprintln!("The files are in {}", self.folder().display());
        }
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        self.options.out.clone().unwrap_or(crate::root().join("target/reproduction"))
    }
}

fn save(file: &Path, text: &str) -> anyhow::Result<()> {
    let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(file, text)).with_context(|| file.display().to_string())
}

fn figures(file: &str) -> PathBuf {
    crate::root().join("xtask/figures").join(file)
}

/// A count with the interval of its share, such as `84 of 100 (76% to 90%)`.
fn share_text(count: usize, of: usize) -> String {
    let [low, high] = wilson(count as u64, of as u64).map(|share| 100.0 * share);
    format!("{count} of {of} ({low:.0}% to {high:.0}%)")
}
