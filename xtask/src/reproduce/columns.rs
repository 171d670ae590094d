//! The results that the corridor paper gives for each experiment, and ours for the same.

use super::{procedure::Row, table::Table};

pub struct Column {
    /// The paper's header, which the files in `figures` use too.
    pub key: &'static str,
    /// A header for those who don't have the paper.
    pub title: &'static str,
    /// A count, or else a fitness.
    pub is_count: bool,
    pub figure: fn(&Row) -> Option<f64>,
}

pub const COLUMNS: [Column; 7] = [
    fitness("Best", "Training fitness (best run)", |row| Some(row.best().fitness)),
    fitness("Mean", "Training fitness (mean of 3 runs)", Row::mean),
    count("/15", "Training maps solved (of 15)", |row| Some(row.best().training_solved as f64)),
    count("/5", "Test maps solved (of 5)", |row| Some(row.best().solved() as f64)),
    count("Coll.", "Test collisions", |row| Some(row.best().collisions().into())),
    count("Moves", "Test moves", |row| Some(row.best().moves().into())),
    fitness("Fitness", "Test fitness", |row| Some(row.best().verified_fitness)),
];

const fn fitness(
    key: &'static str,
    title: &'static str,
    figure: fn(&Row) -> Option<f64>,
) -> Column {
    Column { key, title, is_count: false, figure }
}

const fn count(key: &'static str, title: &'static str, figure: fn(&Row) -> Option<f64>) -> Column {
    Column { key, title, is_count: true, figure }
}

impl Column {
    /// `row`'s figure with the paper's digits, or nothing if it has none.
    pub fn text(&self, row: &Row) -> String {
        let digits = if self.is_count { 0 } else { 5 };
        (self.figure)(row).map(|figure| format!("{figure:.digits$}")).unwrap_or_default()
    }
}

/// A line for each of `rows`, which starts with its experiment and its set of maps.
pub fn results<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Table {
    let header = ["Nr", "Maps"].into_iter().chain(COLUMNS.map(|column| column.key));
    let line = |row: &Row| {
        let figures = COLUMNS.iter().map(|column| column.text(row));
        [row.nr.into(), row.set.to_string()].into_iter().chain(figures).collect()
    };
    Table { header: header.map(String::from).collect(), rows: rows.into_iter().map(line).collect() }
}

/// For each of `experiments`, the paper's row and then one with the cells that `ours` gives.
pub fn paired(
    published: &Table,
    experiments: &[&'static str],
    ours: impl Fn(&'static str, &Column) -> anyhow::Result<String>,
) -> anyhow::Result<Table> {
    let header = ["Experiment", "Source"].into_iter().chain(COLUMNS.map(|column| column.title));
    let mut table = Table { header: header.map(String::from).collect(), rows: Vec::new() };
    for &nr in experiments {
        let [mut theirs, mut own] = ["paper", "ours"].map(|source| vec![nr.into(), source.into()]);
        for column in &COLUMNS {
            theirs.push(published.cell(nr, column.key)?.into());
            own.push(ours(nr, column)?);
        }
        table.rows.extend([theirs, own]);
    }
    Ok(table)
}
