//! Web pages, each one file with its style, its script and its data inside.

mod ancestry;
mod decisions;
mod episode;
mod failures;
mod history;
mod overview;
mod pack;
mod program;
mod replay;
mod replays;
mod run;
mod sample;
mod smaller;
mod steering;
mod study;

use askama::Template;
use serde::Serialize;

pub use overview::{Overview, Spread};
pub use replays::Commands;
pub use run::{RunNotes, run_page};

use crate::{
    layer::Layer,
    words::{grouped, noun_for},
};

const STYLE: &str = concat!(
    include_str!("../../page/page.css"),
    include_str!("../../page/replay.css"),
    include_str!("../../page/chart.css"),
);

/// The files share one scope. `main.js` comes last, since it starts the others.
const SCRIPT: &str = concat!(
    include_str!("../../page/dom.js"),
    include_str!("../../page/data.js"),
    include_str!("../../page/listing.js"),
    include_str!("../../page/layout.js"),
    include_str!("../../page/tree.js"),
    include_str!("../../page/sensors.js"),
    include_str!("../../page/stage.js"),
    include_str!("../../page/clock.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/chart.js"),
    include_str!("../../page/steering.js"),
    include_str!("../../page/run.js"),
    include_str!("../../page/ancestry.js"),
    include_str!("../../page/study.js"),
    include_str!("../../page/main.js"),
);

/// What `page.html` needs, whatever the page is of.
struct Shell<D: Serialize> {
    /// What kind of page it is, above the title.
    kicker: String,
    title: String,
    facts: Vec<Fact>,
    lead: Option<Lead>,
    /// The first program's text, for a reader without scripts.
    program: String,
    layers: Vec<Layer>,
    data: D,
}

/// What a reader should know first. Backticks in it mark code.
struct Lead {
    words: String,
    is_warning: bool,
}

/// A headline figure.
struct Fact {
    value: String,
    label: String,
    detail: String,
}

impl Fact {
    fn count(count: u64, noun: &str, detail: impl ToString) -> Self {
        Self::new(grouped(count), noun_for(count, noun), detail)
    }

    fn new(value: impl ToString, label: impl ToString, detail: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), detail: detail.to_string() }
    }
}

fn render(page: &impl Template) -> String {
    page.render().expect("a page's data is plain, and a string takes any write")
}
