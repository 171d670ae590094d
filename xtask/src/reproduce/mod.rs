//! Both papers' results beside ours, and the regression check on them.
//!
//! `figures/published` has the papers' numbers, which no task writes. `figures/ours` has this
//! code's at fixed seeds.

mod agreement;
mod claims;
mod columns;
mod page;
mod procedure;
mod reading;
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

/// Makes a `wyns-*` preset count collisions as the default recipe does, at each move.
pub const EACH_MOVE: &str = "fitness.collisions_once=false";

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

/// Prints tables as they come, saves them, and checks or blesses those that are pinned.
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

    /// Shows `table` under `title`, with `note` after it. `name` is for its CSV file.
    fn show(&mut self, name: &str, title: &str, table: Table, note: &str) -> anyhow::Result<()> {
        let section = format!("## {title}\n\n{}\n\n{note}\n\n", table.markdown());
        std::io::stdout().write_all(section.as_bytes())?;
        self.markdown += &section;
        self.save(name, &table)?;
        self.shown.push((title.into(), table, note.into()));
        Ok(())
    }

    /// Writes `table` as a CSV file, unless this is a check.
    fn save(&self, name: &str, table: &Table) -> anyhow::Result<()> {
        let file = self.folder().join(format!("{name}.csv"));
        if self.options.check { Ok(()) } else { save(&file, &table.csv()) }
    }

    /// Makes `table` a committed figure, which a check compares and a blessing rewrites.
    fn pin(&mut self, name: &str, table: &Table) -> anyhow::Result<()> {
        let file = format!("ours/{name}.csv");
        if self.options.bless {
            save(&figures(&file), &table.csv())?;
        } else if self.options.check {
            self.compare(&file, table, &Table::read(&figures(&file))?);
        }
        Ok(())
    }

    fn compare(&mut self, file: &str, table: &Table, committed: &Table) {
        if let Some(change) = table.change_from(committed) {
            self.faults.push(format!("{file}: {change}. If that is meant, run --bless"));
        }
    }

    /// Saves all that was shown as `name.md`, and gives the result of a check or a blessing.
    fn finish(self, name: &str) -> anyhow::Result<()> {
        if !self.options.check {
            save(&self.folder().join(format!("{name}.md")), &self.markdown)?;
            eprintln!("The files are in {}", self.folder().display());
        }
        if self.options.check || self.options.bless {
            ensure!(self.faults.is_empty(), "the figures differ:\n- {}", self.faults.join("\n- "));
            eprintln!("The figures agree.");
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
