//! The table that sets smaller programs beside the winner.

use thigmo_task::{Smaller, Summary};

use crate::words::{grouped, percent};

/// How many of the smaller programs are shown, spread evenly over their list.
const SHOWN: usize = 10;

/// The smaller programs to show, the largest first.
pub(super) fn shown(summary: &Summary) -> Vec<&Smaller> {
    let every = summary.smaller.len().div_ceil(SHOWN).max(1);
    summary.smaller.iter().rev().step_by(every).collect()
}

pub(super) struct Table {
    pub header: Vec<String>,
    /// For the winner and each of [`shown`], as the player has them, or none at all.
    pub rows: Vec<Vec<String>>,
}

pub(super) fn table(summary: &Summary, move_name: &str) -> Table {
    let (won, smaller) = (&summary.assessment.verification, shown(summary));
    let column =
        |first: Option<f64>, of: fn(&Smaller) -> Option<f64>, show: &dyn Fn(f64) -> String| {
            let cells = [first].into_iter().chain(smaller.iter().map(|&small| of(small)));
            cells.map(|cell| cell.map(show)).collect::<Option<Vec<_>>>()
        };
    let fixed = |digits: usize| move |value: f64| format!("{value:.digits$}");
    let counts =
        smaller.iter().map(|it| ((it.solved * f64::from(it.episodes)).round() as u32, it.episodes));
    let solved = [(won.solved, won.episodes)].into_iter().chain(counts);
    let solved = solved
        .map(|(solved, all)| format!("{} of {}", grouped(solved.into()), grouped(all.into())));
    let unseen = summary.assessment.unseen.as_ref().map(|unseen| unseen.score());
    // Only a robot with a body has a time, and only that one can collide.
    let collisions = won.mean_seconds.and(Some(won.mean_collisions));
    let moves = format!("{}{}s", move_name[..1].to_uppercase(), &move_name[1..]);
    let columns = [
        ("Nodes", column(Some(summary.nodes as f64), |it| Some(it.nodes as f64), &fixed(0))),
        ("Episodes solved", Some(solved.collect())),
        ("Wall tiles", column(won.mean_coverage, |it| it.mean_coverage, &percent)),
        ("Collisions", column(collisions, |it| Some(it.mean_collisions), &fixed(2))),
        ("Seconds", column(won.mean_seconds, |it| it.mean_seconds, &fixed(0))),
        (moves.as_str(), column(Some(won.mean_moves), |it| Some(it.mean_moves), &fixed(0))),
        ("Score on unseen maps", column(unseen, |it| it.unseen, &percent)),
    ];
    let (header, columns): (_, Vec<Vec<_>>) =
        columns.into_iter().filter_map(|(name, cells)| Some((name.to_owned(), cells?))).unzip();
    let row = |row: usize| columns.iter().map(|cells| cells[row].clone()).collect();
    Table { header, rows: (0..=smaller.len()).filter(|_| !smaller.is_empty()).map(row).collect() }
}
