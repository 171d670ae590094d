//! Each fitness value of the corridor paper against the spread of our replications.

use thigmo_task::statistics::Sample;

use super::{
    Report, figures,
    procedure::{EXPERIMENTS, Row},
    table::Table,
};

/// A published value agrees if it lies between these quantiles of ours. There is no further margin.
const TOLERANCE: [f64; 2] = [0.05, 0.95];
/// The values that don't, each with a word on how. People edit this file; no task does.
const KNOWN: &str = "known-differences.csv";

type Figure = fn(&Row) -> Option<f64>;

const COLUMNS: [(&str, Figure); 3] = [
    ("Best", |row| Some(row.best().fitness)),
    ("Mean", Row::mean),
    ("Fitness", |row| Some(row.best().verified_fitness())),
];

pub fn report(report: &mut Report, rows: &[Row], published: &Table) -> anyhow::Result<()> {
    let (known, mut lines) = (Table::read(&figures(KNOWN))?, Vec::new());
    for nr in EXPERIMENTS {
        for (column, figure) in COLUMNS {
            let paper = published.cell(nr, column)?;
            if paper.is_empty() {
                continue;
            }
            let ours: Sample = rows.iter().filter(|row| row.nr == nr).filter_map(figure).collect();
            let [low, high] = TOLERANCE.map(|share| ours.quantile(share));
            let is_known =
                known.rows.iter().any(|row| row.starts_with(&[nr.into(), column.into()]));
            let verdict = verdict((low..=high).contains(&paper.parse()?), is_known);
            if let Err(fault) = verdict {
                let values = format!("the paper has {paper}, and we have {low:.5} to {high:.5}");
                report
                    .faults
                    .push(format!("{column} of experiment {nr} {fault} ({KNOWN}): {values}"));
            }
            let [low, high] = [low, high].map(|end| format!("{end:.5}"));
            let verdict = verdict.unwrap_or_else(|fault| fault).into();
            lines.push([nr.into(), column.into(), paper.into(), low, high, verdict]);
        }
    }
    let table = Table::new(["Nr", "Column", "Paper", "Ours from", "to", "Verdict"], lines);
    let note = "A published value agrees if it lies between the 5th and the 95th percentile of our replications.";
    report.show("agreement", "The paper's fitness values", table, note)
}

/// The list must be right both ways, or it would come to excuse anything.
fn verdict(agrees: bool, is_known: bool) -> Result<&'static str, &'static str> {
    match (agrees, is_known) {
        (true, false) => Ok("agrees"),
        (false, true) => Ok("known difference"),
        (false, false) => Err("differs, and is not listed"),
        (true, true) => Err("agrees, but is listed as a difference"),
    }
}
