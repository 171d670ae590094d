//! The values of a figure's SMIL animations. Each list has one for every tick of one shared loop.

use thigmo_sexpr::Tree;

use crate::{
    outline::{Outline, Tenths, crosses},
    trace::Trace,
    trial::Trial,
    words::printable,
};

const FRAMES_PER_SECOND: f32 = 16.0;
const LONGEST_SECONDS: f32 = 30.0;
const MOST_FRAMES: usize = 2_000;
/// The loop rests on the last frame for this long.
const REST_SECONDS: f32 = 1.5;
/// A listing's font, in pixels.
const LETTER: f32 = 8.4;
const LINE: f32 = 21.0;
const MOST_LINES: usize = 40;

pub(crate) struct Animation {
    pub seconds: f32,
    /// A robot that skips moves jumps, since gliding would take it through walls.
    pub blending: &'static str,
    pub places: String,
    pub headings: String,
    /// For each sensor, its readings.
    pub readings: Vec<String>,
    pub trail_length: Tenths,
    /// How much of the trail is still to come.
    pub trail_left: String,
    /// What appears along the way: its class, its outline, and the share of the loop before it.
    pub marks: Vec<(&'static str, Outline, f32)>,
    /// `None` if the program is too long to stand beside the map.
    pub listing: Option<Listing>,
}

/// The program's text, and a light that moves to each action as it runs.
pub(crate) struct Listing {
    pub width: f32,
    pub height: f32,
    /// The left edge, baseline, width and text of each line.
    pub lines: Vec<(Tenths, Tenths, Tenths, String)>,
    pub light_places: String,
    pub light_widths: String,
}

impl Animation {
    /// `arm` is the size of a collision's cross.
    pub fn new(trial: &Trial<'_>, tree: &Tree, trace: &Trace, arm: f32) -> Self {
        let (steps, axes) = (&trace.steps, trial.scene.axes);
        let every = steps.len().div_ceil(MOST_FRAMES);
        let frames = (steps.len() - 1).div_ceil(every) + 1;
        let rate = FRAMES_PER_SECOND.max(frames as f32 / LONGEST_SECONDS);
        let count = frames + (REST_SECONDS * rate) as usize;
        let ticks = Ticks { count, every, steps: steps.len() };

        let (mut headings, mut lengths) = (Vec::<f32>::new(), Vec::<f32>::new());
        let (mut heading, mut length) = (trial.scene.start.heading, 0.0);
        let mut before = steps[0].standing.at;
        for step in steps {
            // The short way round, or the robot would spin where headings wrap.
            let turn = axes.degrees(step.standing.heading) - heading;
            heading += (turn + 180.0).rem_euclid(360.0) - 180.0;
            length += (step.standing.at - before).length();
            before = step.standing.at;
            headings.push(heading);
            lengths.push(length);
        }

        let share = |step: usize| step.div_ceil(every) as f32 / (count - 1) as f32;
        let tiles = trace.won.iter().enumerate().map(|(before, &tile)| {
            let step = steps.partition_point(|step| step.standing.tiles as usize <= before);
            ("won", Outline::of_rects([tile]), share(step))
        });
        let mut hits = Vec::from_iter(trace.collisions());
        hits.dedup_by_key(|step| step.div_ceil(every));
        let hits = hits.into_iter().map(|step| {
            ("cross", crosses([steps[step].standing.at].into_iter(), arm), share(step))
        });
        let readings = |sensor| ticks.list(|step| Tenths::from(trace.readings(step)[sensor]));
        Self {
            seconds: count as f32 / rate,
            blending: if every == 1 { "linear" } else { "discrete" },
            places: ticks.list(|step| pair(steps[step].standing.at.x, steps[step].standing.at.y)),
            headings: ticks.list(|step| Tenths::from(headings[step])),
            readings: (0..trace.readings(0).len()).map(readings).collect(),
            trail_length: length.into(),
            trail_left: ticks.list(|step| Tenths::from(length - lengths[step])),
            marks: tiles.chain(hits).collect(),
            listing: Listing::new(trial, tree, trace, ticks),
        }
    }
}

impl Listing {
    fn new(trial: &Trial<'_>, tree: &Tree, trace: &Trace, ticks: Ticks) -> Option<Self> {
        let text = trial.recipe.language().text(tree);
        if text.lines.len() > MOST_LINES {
            return None;
        }
        let printed = Vec::from_iter(text.to_string().lines().map(printable));
        let width = |text: &str| text.chars().count() as f32 * LETTER;
        let line = |(row, line): (usize, &String)| {
            let (words, baseline) = (line.trim_start(), row as f32 * LINE + 15.0);
            let left = width(line) - width(words);
            (left.into(), baseline.into(), width(words).into(), words.into())
        };
        // The action is the last node that ran and has a line. The start lights nothing.
        let lit = |step: usize| {
            let row =
                |&node: &u16| text.lines.iter().rposition(|it| it.nodes.contains(&node.into()));
            trace.paths[trace.steps[step].path].iter().rev().find_map(row)
        };
        let place = |step| {
            let row = lit(step).unwrap_or(0);
            pair(width(&printed[row]) - width(printed[row].trim_start()) - 4.0, row as f32 * LINE)
        };
        let light_width =
            |step| Tenths::from(lit(step).map_or(0.0, |row| width(&text.lines[row].words) + 8.0));
        Some(Self {
            width: printed.iter().map(|line| width(line)).fold(0.0, f32::max),
            height: printed.len() as f32 * LINE,
            lines: printed.iter().enumerate().map(line).collect(),
            light_places: ticks.list(place),
            light_widths: ticks.list(light_width),
        })
    }
}

#[derive(Clone, Copy)]
struct Ticks {
    count: usize,
    /// The steps from one tick to the next.
    every: usize,
    steps: usize,
}

impl Ticks {
    fn list<T: ToString>(self, value: impl Fn(usize) -> T) -> String {
        let values =
            (0..self.count).map(|tick| value((tick * self.every).min(self.steps - 1)).to_string());
        values.collect::<Vec<_>>().join(";")
    }
}

fn pair(x: f32, y: f32) -> String {
    format!("{} {}", Tenths::from(x), Tenths::from(y))
}
