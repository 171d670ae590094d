//! The table of every run's generations.

use std::path::PathBuf;

use csv::StringRecord;

use super::{Record, Study, Variant, as_text};
use crate::files;

/// Those of a run's own `generations.csv`.
const COLUMNS: [&str; 10] = [
    "generation",
    "stage",
    "programs",
    "episodes",
    "best_fitness",
    "median_fitness",
    "best_nodes",
    "mean_nodes",
    "mean_depth",
    "entropy",
];

impl Study {
    pub(super) fn generations_file(&self, variant: &Variant, seed: u64) -> PathBuf {
        self.folder(variant).join(format!("{seed}.csv"))
    }

    /// `generations.csv`.
    pub(super) fn generations_table(&self, runs: &[Vec<Record>]) -> Vec<u8> {
        let (plan, mut table) = (&self.plan, csv::Writer::from_writer(Vec::new()));
        let mut write = |first: [&str; 2], varied: &[String], seed: &str, row: &StringRecord| {
            let names = first.into_iter().chain(varied.iter().map(String::as_str));
            let cells = names.chain([seed]).chain(row);
            table.write_record(cells.map(as_text)).expect("memory takes any write");
        };
        write(["variant", "experiment"], &plan.keys, "seed", &COLUMNS[..].into());
        for (variant, runs) in plan.variants.iter().zip(runs) {
            let label = plan.label(variant);
            for run in runs {
                for row in self.stored_rows(variant, run).unwrap_or_else(|| recorded_rows(run)) {
                    let seed = run.seed.to_string();
                    write([&label, &variant.experiment], &variant.values, &seed, &row);
                }
            }
        }
        table.into_inner().expect("memory takes any write")
    }

    fn stored_rows(&self, variant: &Variant, run: &Record) -> Option<Vec<StringRecord>> {
        let bytes = files::read(&self.generations_file(variant, run.seed)).ok()?;
        let mut table = csv::Reader::from_reader(&bytes[..]);
        let has_columns = table.headers().ok()?.iter().eq(COLUMNS);
        let rows = table.into_records().collect::<Result<Vec<_>, _>>().ok()?;
        (has_columns && rows.len() == run.best_fitness.len()).then_some(rows)
    }
}

/// The few columns that a record has by itself, as in a study of format 1.
fn recorded_rows(run: &Record) -> Vec<StringRecord> {
    let row = |generation: usize| {
        let cells = COLUMNS.map(|column| match column {
            "generation" => generation.to_string(),
            "best_fitness" => run.best_fitness[generation].to_string(),
            "best_nodes" => run.best_nodes[generation].to_string(),
            _ => String::new(),
        });
        StringRecord::from_iter(cells)
    };
    (0..run.best_fitness.len()).map(row).collect()
}
