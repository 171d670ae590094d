//! Web pages, each one file with its style, its script and its data inside.

mod episode;
mod overview;
mod pack;
mod program;
mod replay;
mod replays;
mod run;
mod study;

use askama::Template;
use serde::Serialize;

pub use overview::{Overview, Spread};
pub use run::run_page;

use crate::layer::Layer;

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
    include_str!("../../page/stage.js"),
    include_str!("../../page/clock.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/chart.js"),
    include_str!("../../page/run.js"),
    include_str!("../../page/study.js"),
    include_str!("../../page/main.js"),
);

/// What `page.html` needs, whatever the page is of.
struct Shell<D: Serialize> {
    /// What kind of page it is, above the title.
    kicker: String,
    title: String,
    facts: Vec<Fact>,
    /// The first program's text, for a reader without scripts.
    program: String,
    layers: Vec<Layer>,
    data: D,
}

/// A headline figure.
struct Fact {
    value: String,
    label: String,
    detail: String,
}

impl Fact {
    fn new(value: impl ToString, label: impl ToString, detail: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), detail: detail.to_string() }
    }
}

fn render(page: &impl Template) -> String {
    page.render().expect("a page's data is plain, and a string takes any write")
}
