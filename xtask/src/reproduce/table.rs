//! Tables of text, as Markdown and CSV.

use std::path::Path;

use anyhow::Context;
use tabled::{builder::Builder, settings::Style};

/// Every row is as long as the header.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<const N: usize>(
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let rows = rows.into_iter().map(Vec::from).collect();
        Self { header: header.map(String::from).into(), rows }
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let mut reader = csv::Reader::from_path(path)?;
            let header = reader.headers()?.iter().map(String::from).collect();
            csv::Result::Ok(Self { header, rows: reader.deserialize().collect::<Result<_, _>>()? })
        };
        read().with_context(|| path.display().to_string())
    }

    /// The cell under `column`, in the row that starts with `first`.
    pub fn cell(&self, first: &str, column: &str) -> anyhow::Result<&str> {
        let place = self.header.iter().position(|name| name == column);
        let cell = self.rows.iter().find(|row| row[0] == first).zip(place);
        cell.map(|(row, place)| &*row[place]).with_context(|| format!("no {column} for {first}"))
    }

    pub fn markdown(&self) -> String {
        Builder::from_iter(self.lines()).build().with(Style::markdown()).to_string()
    }

    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.lines().for_each(|line| writer.write_record(line).expect("rows are equally long"));
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("it is text")
    }

    /// The first line that is not as in `committed`, in words.
    pub fn change_from(&self, committed: &Self) -> Option<String> {
        let (was, is) = (committed.rows.len(), self.rows.len());
        match committed.lines().zip(self.lines()).find(|(was, is)| was != is) {
            Some((was, is)) => Some(format!("`{}` is now `{}`", was.join(","), is.join(","))),
            None => (was != is).then(|| format!("it had {was} rows and now has {is}")),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }
}

#[test]
fn a_changed_digit_and_a_lost_row_are_both_changes() {
    let table = |cells: &[&str]| Table::new(["Best"], cells.iter().map(|&cell| [cell.into()]));
    let committed = table(&["0.91", "0.92"]);
    assert_eq!(committed.change_from(&committed), None);
    assert_eq!(table(&["0.91", "0.93"]).change_from(&committed).unwrap(), "`0.92` is now `0.93`");
    assert!(table(&["0.91"]).change_from(&committed).is_some());
}
