//! Both papers' results beside ours, and the regression check on them.
//!
//! `figures/published` has the papers' numbers, which no task writes. `figures/ours` has this
//! code's at fixed seeds.

mod agreement;
mod claims;
mod procedure;
pub mod room;
mod table;
pub mod table1;
mod wall_following;

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use thigmo_experiment::statistics::wilson;

use table::Table;

/// What both tasks take.
#[derive(clap::Args)]
pub struct Options {
    /// Compare with the published and the committed figures, and fail if they differ
    #[arg(long, conflicts_with = "bless")]
    check: bool,
    /// Rewrite our own committed figures, and check the published ones
    #[arg(long)]
    bless: bool,
    /// Where to write the Markdown and the CSV [default: target/reproduction]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["check", "bless"])]
    out: Option<PathBuf>,
}

/// Prints tables as they come, and then either saves or checks them.
struct Report {
    options: Options,
    markdown: String,
    tables: Vec<(&'static str, Table)>,
    faults: Vec<String>,
}

impl Report {
    fn new(options: Options) -> Self {
        Self { options, markdown: String::new(), tables: Vec::new(), faults: Vec::new() }
    }

    fn is_checking(&self) -> bool {
        self.options.check || self.options.bless
    }

    /// Shows `table` under `title`, with `note` after it. `name` is for its CSV file.
    fn show(
        &mut self,
        name: &'static str,
        title: &str,
        table: Table,
        note: &str,
    ) -> anyhow::Result<()> {
        let section = format!("## {title}\n\n{}\n\n{note}\n\n", table.markdown());
        std::io::stdout().write_all(section.as_bytes())?;
        self.markdown += &section;
        self.keep(name, table);
        Ok(())
    }

    /// Adds a CSV file that is too long to show.
    fn keep(&mut self, name: &'static str, table: Table) {
        self.tables.push((name, table));
    }

    /// Saves all as `name.md` and CSV files, or else checks or blesses the tables.
    fn finish(mut self, name: &str) -> anyhow::Result<()> {
        if !self.is_checking() {
            let folder = self.options.out.unwrap_or(crate::root().join("target/reproduction"));
            let files =
                self.tables.iter().map(|(name, table)| (format!("{name}.csv"), table.csv()));
            for (file, text) in files.chain([(format!("{name}.md"), self.markdown)]) {
                fs::create_dir_all(&folder)
                    .and_then(|()| fs::write(folder.join(&file), text))
                    .with_context(|| folder.join(&file).display().to_string())?;
            }
            eprintln!("The Markdown and the CSV are in {}", folder.display());
            return Ok(());
        }
        for (name, table) in &self.tables {
            let file = format!("ours/{name}.csv");
            if self.options.bless {
                fs::write(figures(&file), table.csv())?;
            } else if let Some(change) = table.change_from(&Table::read(&figures(&file))?) {
                self.faults.push(format!("{file}: {change}. If that is meant, run --bless"));
            }
        }
        ensure!(self.faults.is_empty(), "the figures differ:\n- {}", self.faults.join("\n- "));
        eprintln!("The figures agree.");
        Ok(())
    }
}

fn figures(file: &str) -> PathBuf {
    crate::root().join("xtask/figures").join(file)
}

/// A count with the interval of its share, such as `84 of 100 (76% to 90%)`.
fn share_text(count: usize, of: usize) -> String {
    let [low, high] = wilson(count as u64, of as u64).map(|share| 100.0 * share);
    format!("{count} of {of} ({low:.0}% to {high:.0}%)")
}
