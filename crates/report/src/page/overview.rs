//! A page that sets many runs side by side.

use askama::Template;
use serde::Serialize;
use thigmo_sexpr::Tree;
use thigmo_task::{replay::Scene, statistics::Sample};
use thigmo_world::Map;

use super::{
    Commands, Fact, Lead, Shell, render,
    replays::{Budget, Entry, Replays, frames_in},
};
use crate::{Trial, figure::placed, layer::Layer, words::printable};

/// More lines than this can't be told apart.
pub(super) const MOST_CURVES: usize = 14;
const CURVE_POINTS: usize = 250;
/// The dots of one chart. A setting with more runs than its share shows evenly spaced quantiles.
const DOTS: usize = 10_000;
/// For each episode.
const REPLAY_BYTES: usize = 100_000;
const QUARTILES: [f64; 3] = [0.25, 0.5, 0.75];

/// A page in the making. Its first two tables stand at the top, and then come the charts, the replays,
/// the other tables and the gallery.
#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview {
    shell: Shell<Data>,
    tables: Vec<Table>,
    /// The heading of each chart, and the class by which the script finds it.
    charts: Vec<(Heading, &'static str)>,
    gallery: Option<(Heading, Vec<Thumbnail>)>,
}

/// One setting's row in a chart of spreads.
#[derive(Clone, Debug)]
pub struct Spread {
    /// What to call it.
    pub name: String,
    /// A figure of each of its runs.
    pub values: Vec<f64>,
    /// A paper's value, to mark among them.
    pub published: Option<f64>,
}

struct Heading {
    title: String,
    note: String,
}

struct Table {
    heading: Heading,
    header: Vec<String>,
    classes: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

struct Thumbnail {
    name: String,
    layer: Layer,
    start: String,
}

#[derive(Default, Serialize)]
struct Data {
    replays: Replays,
    study: Charts,
}

#[derive(Default, Serialize)]
struct Charts {
    curves: Vec<Vec<Band>>,
    spreads: Vec<Vec<Strip>>,
}

#[derive(Serialize)]
struct Band {
    name: String,
    x: Vec<usize>,
    low: Vec<f32>,
    y: Vec<f32>,
    high: Vec<f32>,
    /// How many of its runs reached each generation.
    running: Vec<usize>,
}

#[derive(Serialize)]
struct Strip {
    name: String,
    values: Vec<f32>,
    quartiles: [f32; 3],
    published: Option<f64>,
}

impl Overview {
    /// An empty page, with `kicker` in small print above its title.
    pub fn new(kicker: &str, title: &str) -> Self {
        let (facts, lead, program, layers, data) = Default::default();
        let shell = Shell {
            kicker: kicker.into(),
            title: title.into(),
            facts,
            lead,
            program,
            layers,
            data,
        };
        Self { shell, tables: Vec::new(), charts: Vec::new(), gallery: None }
    }

    /// Adds a headline figure.
    pub fn fact(&mut self, value: impl ToString, label: &str, detail: &str) {
        self.shell.facts.push(Fact::new(value, label, detail));
    }

    /// Sets what a reader should know first.
    pub fn lead(&mut self, words: &str) {
        self.shell.lead = Some(Lead { words: words.replace('`', "'"), is_warning: false });
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, title: &str, note: &str, header: Vec<String>, rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            let classes = (0..header.len()).map(|column| column_class(&rows, column)).collect();
            self.tables.push(Table { heading: Heading::new(title, note), header, classes, rows });
        }
    }

    /// Adds a chart of each setting's median by generation, with a band over the middle half of its
    /// runs. A run that ends early keeps its last value.
    pub fn curves(&mut self, title: &str, settings: Vec<(String, Vec<Vec<f32>>)>) {
        self.noted_curves(title, "", settings);
    }

    pub(super) fn noted_curves(
        &mut self,
        title: &str,
        note: &str,
        settings: Vec<(String, Vec<Vec<f32>>)>,
    ) {
        let mut note = format!("{note} Medians, with a band over the middle half of the runs.");
        let is_ragged = |runs: &Vec<Vec<f32>>| runs.iter().any(|run| run.len() != runs[0].len());
        if settings.iter().any(|(_, runs)| is_ragged(runs)) {
            note += " A run that has ended counts with its last value.";
        }
        if settings.len() > MOST_CURVES {
            note += &format!(" The first {MOST_CURVES} of {} settings are drawn.", settings.len());
        }
        let bands = Vec::from_iter(settings.into_iter().take(MOST_CURVES).filter_map(Band::of));
        if !bands.is_empty() {
            self.shell.data.study.curves.push(bands);
            self.charts.push((Heading::new(title, &note), "curves"));
        }
    }

    /// Adds a chart with a dot for each value, and a box over the middle half of each setting's.
    pub fn spreads(&mut self, title: &str, note: &str, mut settings: Vec<Spread>) {
        settings.retain(|setting| !setting.values.is_empty());
        if !settings.is_empty() {
            let dots = (DOTS / settings.len()).clamp(5, 300);
            let strips = settings.into_iter().map(|setting| Strip::of(setting, dots));
            self.shell.data.study.spreads.push(strips.collect());
            self.charts.push((Heading::new(title, note), "strips"));
        }
    }

    /// Adds replays of `tree` in `trials`, which are of one experiment. Panics if there are none.
    pub fn replay(&mut self, label: String, trials: &[Trial<'_>], tree: &Tree) {
        self.repeatable_replay(label, trials, tree, None);
    }

    pub(super) fn repeatable_replay(
        &mut self,
        label: String,
        trials: &[Trial<'_>],
        tree: &Tree,
        commands: Option<Commands>,
    ) {
        let frames = frames_in(REPLAY_BYTES, &trials[0]);
        let budget = Budget { each: frames, total: frames, bytes: REPLAY_BYTES * trials.len() };
        let entry = Entry { label, generation: None, tree };
        self.shell.data.replays.add(trials, vec![entry], budget, commands);
    }

    /// Shows small pictures of named maps.
    pub fn gallery(&mut self, title: &str, note: &str, maps: &[(String, Map)]) {
        let thumbnail = |(name, map): &(String, Map)| {
            let scene = Scene::of_map(map, None);
            Thumbnail {
                layer: Layer::of(&scene),
                start: placed(scene.start),
                name: printable(name),
            }
        };
        self.gallery = Some((Heading::new(title, note), maps.iter().map(thumbnail).collect()));
    }

    /// The finished page.
    pub fn page(mut self) -> String {
        self.shell.layers = self.shell.data.replays.layers();
        render(&self)
    }
}

impl Heading {
    fn new(title: &str, note: &str) -> Self {
        Self { title: title.into(), note: note.into() }
    }
}

/// A column of words is set left, and one of numbers right.
fn column_class(rows: &[Vec<String>], column: usize) -> &'static str {
    let mut cells = rows.iter().filter_map(|row| row.get(column));
    let is_words = column == 0 || cells.any(|cell| cell.starts_with(char::is_alphabetic));
    if is_words { "words" } else { "numbers" }
}

impl Band {
    fn of((name, runs): (String, Vec<Vec<f32>>)) -> Option<Self> {
        let last = runs.iter().map(Vec::len).max()?.checked_sub(1)?;
        let x = Vec::from_iter((0..last).step_by(1 + last / CURVE_POINTS).chain([last]));
        let sample = |&generation: &usize| {
            let values = runs.iter().filter_map(|run| run.get(generation).or(run.last()));
            values.map(|&value| f64::from(value)).collect::<Sample>()
        };
        let samples = Vec::from_iter(x.iter().map(sample));
        let [low, y, high] =
            QUARTILES.map(|share| samples.iter().map(|of| of.quantile(share) as f32).collect());
        let running =
            x.iter().map(|&at| runs.iter().filter(|run| run.len() > at).count()).collect();
        Some(Self { name, x, low, y, high, running })
    }
}

impl Strip {
    fn of(Spread { name, mut values, published }: Spread, dots: usize) -> Self {
        let sample = Sample::from_iter(values.iter().copied());
        if values.len() > dots {
            values = (0..dots).map(|dot| sample.quantile(dot as f64 / (dots - 1) as f64)).collect();
        }
        let values = values.into_iter().map(|value| value as f32).collect();
        let quartiles = QUARTILES.map(|share| sample.quantile(share) as f32);
        Self { name, values, quartiles, published }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_band_has_the_quartiles_and_a_short_run_keeps_its_last_value() {
        let runs = vec![vec![0.0, 2.0, 4.0], vec![4.0], vec![2.0, 6.0, 12.0]];
        let band = super::Band::of((String::new(), runs)).unwrap();
        assert_eq!((band.x, band.y), (vec![0, 1, 2], vec![2.0, 4.0, 4.0]));
        assert_eq!((band.low, band.high), (vec![1.0, 3.0, 4.0], vec![3.0, 5.0, 8.0]));
        assert_eq!(band.running, [3, 2, 2]);
    }
}
