//! Each of the 41 values of the corridor paper's Table 1 against the spread of our replications.

use anyhow::{Context, Result};
use thigmo_task::statistics::Sample;

use super::{
    columns::{self, COLUMNS, Column},
    procedure::TABLE_1,
    reading::Reading,
    table::Table,
};

/// A published value agrees if it lies between these quantiles of ours. There is no further margin.
const RANGE: [f64; 2] = [0.05, 0.95];
/// The values that don't. People edit this file; no task does.
pub const KNOWN: &str = "known-differences.csv";

/// The paper's table, and our [results](columns::results) under one reading.
pub struct Comparison<'a> {
    pub reading: Reading,
    pub published: &'a Table,
    pub results: &'a Table,
}

/// Our median and range for one cell of the paper's table.
struct Spread {
    text: String,
    /// On which side of that range the paper's value lies, if outside.
    paper_is: Option<&'static str>,
}

impl Comparison<'_> {
    /// Each published row above our medians and ranges, and a note on how to read them.
    pub fn table(&self) -> Result<(Table, String)> {
        let table = columns::paired(self.published, &TABLE_1, |nr, column| {
            let Spread { text, paper_is } = self.spread(nr, column)?;
            Ok(text + paper_is.map_or("", |_| " *"))
        })?;
        let cells = TABLE_1.iter().flat_map(|nr| COLUMNS.iter().map(move |column| (nr, column)));
        let values = cells.map(|(nr, column)| self.published.cell(nr, column.key));
        let values = values.filter(|value| !matches!(value, Ok(""))).count();
        let inside = values - self.differences()?.len();
        let note = format!(
            "Ours are medians, with the 5th to the 95th percentile. A star marks a range that misses \
             the paper's value.\nOf the {values} values, {inside} lie inside our range."
        );
        Ok((table, note))
    }

    /// A line for each published value outside our range, as [`KNOWN`] lists them.
    fn differences(&self) -> Result<Vec<Vec<String>>> {
        let mut lines = Vec::new();
        for nr in TABLE_1 {
            for column in &COLUMNS {
                let side = self.spread(nr, column)?.paper_is;
                let line = side.map(|side| [self.reading.name(), nr, column.key, side]);
                lines.extend(line.map(|line| line.map(String::from).into()));
            }
        }
        Ok(lines)
    }

    /// Where `known` is wrong. It must be right both ways, or it would come to excuse anything.
    pub fn faults(&self, known: &Table) -> Result<Vec<String>> {
        let found = self.differences()?;
        let listed = known.rows.iter().filter(|line| line[0] == self.reading.name());
        let lacking = found.iter().filter(|line| !known.rows.contains(line));
        let stale = listed.filter(|line| !found.contains(line));
        let lacking = lacking.map(|line| format!("{KNOWN} lacks `{}`", line.join(",")));
        let stale = stale.map(|line| format!("{KNOWN} has `{}`, which is not so", line.join(",")));
        Ok(lacking.chain(stale).collect())
    }

    fn spread(&self, nr: &str, column: &Column) -> Result<Spread> {
        let place = self.results.header.iter().position(|key| key == column.key);
        let place = place.with_context(|| format!("our results lack {}", column.key))?;
        // Set 0 is the one draw of `--quick`, and no replication.
        let lines = self.results.rows.iter().filter(|line| line[0] == nr && line[1] != "0");
        let cells = lines.map(|line| &line[place]).filter(|cell| !cell.is_empty());
        let ours: Sample = cells.map(|cell| cell.parse::<f64>()).collect::<Result<_, _>>()?;
        let (median, [low, high]) = (ours.median(), RANGE.map(|share| ours.quantile(share)));
        let paper = self.published.cell(nr, column.key)?;
        let paper_is = match paper.parse::<f64>() {
            _ if paper.is_empty() => None,
            Ok(paper) if (low..=high).contains(&paper) => None,
            paper => Some(if paper? < low { "lower" } else { "higher" }),
        };
        let text = match column.is_count {
            _ if median.is_nan() => String::new(),
            // Rounded inwards, the ends hold the same whole numbers.
            true => format!("{median} ({}-{})", low.ceil().min(median), high.floor().max(median)),
            false => format!("{median:.3} ({low:.3}-{high:.3})"),
        };
        Ok(Spread { text, paper_is })
    }
}

#[test]
fn every_published_value_is_checked_and_the_list_must_be_right_both_ways() {
    let published = Table::read(&super::figures("published/table1.csv")).unwrap();
    let mut same = published.clone();
    same.header[1] = "Maps".into();
    let faults = |results: &Table, known: &[[&str; 4]]| {
        let known = Table::new([""; 4], known.iter().map(|line| line.map(String::from)));
        let reading = Reading::Presets;
        Comparison { reading, published: &published, results }.faults(&known).unwrap()
    };
    assert!(faults(&same, &[]).is_empty());
    assert_eq!(faults(&same, &[["presets", "1", "Coll.", "lower"]]).len(), 1);

    let mut checked = 0;
    for (line, nr) in TABLE_1.into_iter().enumerate() {
        for key in COLUMNS.map(|column| column.key) {
            let (mut results, place) = (same.clone(), same.header.iter().position(|it| it == key));
            results.rows[line][place.unwrap()] = "9999".into();
            checked += faults(&results, &[["stalling", nr, key, "lower"]]).len();
            let is_blank = published.cell(nr, key).unwrap().is_empty();
            assert_eq!(faults(&results, &[["presets", nr, key, "lower"]]).is_empty(), !is_blank);
        }
    }
    assert_eq!(checked, 41);
}
